/** The emulator's entry point: what a run may say, and the calls that check, outline and run it. */
@NullMarked
package io.fabricbench.emulator;

import org.jspecify.annotations.NullMarked;
