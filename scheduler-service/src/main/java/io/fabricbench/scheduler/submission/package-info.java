/** Accepting an experiment: all of it or none, once for each idempotency key, and within its owner's limit. */
@NullMarked
package io.fabricbench.scheduler.submission;

import org.jspecify.annotations.NullMarked;
