/**
 * Puts the layers together: plans a run from its settings, builds a cluster for each point, applies faults and gathers
 * the results. Transports and workloads are registered here.
 */
@NullMarked
package io.fabricbench.emulator.cluster;

import org.jspecify.annotations.NullMarked;
