/** How a parameter is declared, once, with its meaning, unit, range and default; and the resolved values of a run. */
@NullMarked
package io.fabricbench.emulator.parameter;

import org.jspecify.annotations.NullMarked;
