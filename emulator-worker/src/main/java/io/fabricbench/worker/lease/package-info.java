/** The worker's side of the lease protocol: claiming, heartbeats, reporting and draining. */
@NullMarked
package io.fabricbench.worker.lease;

import org.jspecify.annotations.NullMarked;
