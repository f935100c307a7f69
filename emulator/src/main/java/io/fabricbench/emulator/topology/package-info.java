/**
 * The shapes of fabrics and the routes through them. A shape answers by arithmetic, so checking one builds nothing. A
 * new shape is one class and a line in {@link io.fabricbench.emulator.topology.Topologies}.
 */
@NullMarked
package io.fabricbench.emulator.topology;

import org.jspecify.annotations.NullMarked;
