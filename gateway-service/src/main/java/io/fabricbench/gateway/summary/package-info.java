/** Charts, tables and comparisons. The results service computes them, and the records here describe its documents. */
@NullMarked
package io.fabricbench.gateway.summary;

import org.jspecify.annotations.NullMarked;
