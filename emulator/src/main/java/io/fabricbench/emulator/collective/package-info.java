/**
 * MPI's collective operations, as programs of sends, receives and reductions. The root is rank 0, and a reduction adds
 * bytes modulo 256. A new algorithm is one method and a line in {@link io.fabricbench.emulator.collective.Collective}.
 */
@NullMarked
package io.fabricbench.emulator.collective;

import org.jspecify.annotations.NullMarked;
