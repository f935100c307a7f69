/** What every change to the queue shares: the experiment's lock and counts, stored specs, and waking workers. */
@NullMarked
package io.fabricbench.scheduler.queue;

import org.jspecify.annotations.NullMarked;
