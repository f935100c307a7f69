/** Benchmark output: reading what is posted as {@code fabricbench import} does, and serving it again. */
@NullMarked
package io.fabricbench.gateway.measurement;

import org.jspecify.annotations.NullMarked;
