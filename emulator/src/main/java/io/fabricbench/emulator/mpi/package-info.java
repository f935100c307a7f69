/**
 * MPI point-to-point: tag matching, the eager and rendezvous protocols, shared memory within a node, and the executor
 * that runs a rank's program. A rank makes progress only when it is not computing.
 */
@NullMarked
package io.fabricbench.emulator.mpi;

import org.jspecify.annotations.NullMarked;
