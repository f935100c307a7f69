/** Turns every failure into an RFC 9457 problem document. */
@NullMarked
package io.fabricbench.gateway.problem;

import org.jspecify.annotations.NullMarked;
