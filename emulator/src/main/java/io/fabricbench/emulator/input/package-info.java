/** What the files that a run names contain, once read. The readers live outside the emulator. */
@NullMarked
package io.fabricbench.emulator.input;

import org.jspecify.annotations.NullMarked;
