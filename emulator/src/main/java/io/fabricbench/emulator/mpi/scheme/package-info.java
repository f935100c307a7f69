/**
 * How a large message of a derived datatype crosses the network: by packing, by gathering and scattering, or by a mix.
 * After Santhanaraman, Wu, Huang and Panda, "Designing Zero-Copy MPI Derived Datatype Communication over InfiniBand",
 * IJHPCA 2005, as recalled. Here every scheme starts with the same handshake, in which the receiver names it.
 */
@NullMarked
package io.fabricbench.emulator.mpi.scheme;

import org.jspecify.annotations.NullMarked;
