/** Who is calling, and from where: bearer tokens, OIDC, and the guards that stand in for them on loopback. */
@NullMarked
package io.fabricbench.gateway.access;

import org.jspecify.annotations.NullMarked;
