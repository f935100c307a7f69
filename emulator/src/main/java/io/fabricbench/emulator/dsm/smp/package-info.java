/** A bus-based multiprocessor, whose hardware keeps one memory coherent. */
@NullMarked
package io.fabricbench.emulator.dsm.smp;

import org.jspecify.annotations.NullMarked;
