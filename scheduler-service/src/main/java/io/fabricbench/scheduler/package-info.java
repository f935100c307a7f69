/** The scheduler: experiments, their tasks, and the leases under which workers run them. */
@NullMarked
package io.fabricbench.scheduler;

import org.jspecify.annotations.NullMarked;
