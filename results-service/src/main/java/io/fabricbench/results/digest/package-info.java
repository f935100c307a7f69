/** The numbers of each outcome, kept by metric so that many runs can be summarised without parsing their results. */
@NullMarked
package io.fabricbench.results.digest;

import org.jspecify.annotations.NullMarked;
