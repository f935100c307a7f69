/**
 * Home-based lazy release consistency with several writers to a page: faults, twins, diffs, write notices and vector
 * time. How these travel is left to a {@link io.fabricbench.emulator.dsm.lazy.Link}.
 */
@NullMarked
package io.fabricbench.emulator.dsm.lazy;

import org.jspecify.annotations.NullMarked;
