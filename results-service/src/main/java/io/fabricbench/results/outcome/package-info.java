/** The results of tasks, filed by hash. */
@NullMarked
package io.fabricbench.results.outcome;

import org.jspecify.annotations.NullMarked;
