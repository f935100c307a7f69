/** What a caller and a run exchange: limits, progress, failures and the names of results. */
@NullMarked
package io.fabricbench.emulator.run;

import org.jspecify.annotations.NullMarked;
