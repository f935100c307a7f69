/** The lease protocol: claiming, renewing, completing, handing back and expiring batches of tasks. */
@NullMarked
package io.fabricbench.scheduler.lease;

import org.jspecify.annotations.NullMarked;
