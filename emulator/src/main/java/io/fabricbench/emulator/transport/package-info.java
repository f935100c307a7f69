/**
 * What every transport offers to software (send, write, read and atomics, through endpoints), and the parts that
 * transports share. Each transport is a package below this one.
 */
@NullMarked
package io.fabricbench.emulator.transport;

import org.jspecify.annotations.NullMarked;
