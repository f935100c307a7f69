/** Tasks that are runs of the emulator. */
@NullMarked
package io.fabricbench.worker.emulation;

import org.jspecify.annotations.NullMarked;
