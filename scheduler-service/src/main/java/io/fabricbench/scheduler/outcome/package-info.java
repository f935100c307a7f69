/** The scheduler's dealings with the results service: storing, reusing and forgetting. */
@NullMarked
package io.fabricbench.scheduler.outcome;

import org.jspecify.annotations.NullMarked;
