/** Benchmark output that users have posted, with the rows that were read from it. */
@NullMarked
package io.fabricbench.results.measurement;

import org.jspecify.annotations.NullMarked;
