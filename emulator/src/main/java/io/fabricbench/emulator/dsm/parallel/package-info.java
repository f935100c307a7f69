/** A parallel program as loops and serial sections, and the styles that share those among processors. */
@NullMarked
package io.fabricbench.emulator.dsm.parallel;

import org.jspecify.annotations.NullMarked;
