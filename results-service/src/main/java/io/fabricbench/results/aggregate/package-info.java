/** What the dashboard shows of an experiment, however large: its facets, a chart's series and a page of its table. */
@NullMarked
package io.fabricbench.results.aggregate;

import org.jspecify.annotations.NullMarked;
