/**
 * MPI's derived datatypes: how they are written, their bounds, and where each byte of a message lies. Everything is
 * worked out from a type's structure, so that its cost does not grow with the number of blocks.
 */
@NullMarked
package io.fabricbench.emulator.datatype;

import org.jspecify.annotations.NullMarked;
