/** Results as a grid of points that can be filtered and grouped by whatever tells them apart. */
@NullMarked
package io.fabricbench.results.sweep;

import org.jspecify.annotations.NullMarked;
