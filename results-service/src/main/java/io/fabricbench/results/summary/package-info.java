/** The gRPC face of aggregation and comparison. */
@NullMarked
package io.fabricbench.results.summary;

import org.jspecify.annotations.NullMarked;
