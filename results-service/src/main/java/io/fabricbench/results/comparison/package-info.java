/** A candidate against a baseline: which points match, their ratios, where they cross, and what was set differently. */
@NullMarked
package io.fabricbench.results.comparison;

import org.jspecify.annotations.NullMarked;
