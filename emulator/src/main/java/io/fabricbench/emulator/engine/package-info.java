/**
 * Time, nodes and windows. A node changes only its own state, and reaches others over wires that take at least one
 * window, so nodes run one at a time, on any number of threads, with the same result.
 */
@NullMarked
package io.fabricbench.emulator.engine;

import org.jspecify.annotations.NullMarked;
