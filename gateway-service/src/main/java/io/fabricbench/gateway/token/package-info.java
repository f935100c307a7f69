/** API tokens. The scheduler keeps their hashes; the gateway decides who may create and revoke them. */
@NullMarked
package io.fabricbench.gateway.token;

import org.jspecify.annotations.NullMarked;
