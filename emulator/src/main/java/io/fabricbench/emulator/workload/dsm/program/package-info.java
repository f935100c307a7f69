/**
 * The shared-memory programs. None lets the number of nodes change the order of its arithmetic, so each gives the same
 * bits on any number.
 */
@NullMarked
package io.fabricbench.emulator.workload.dsm.program;

import org.jspecify.annotations.NullMarked;
