/** The worker: a process that pulls tasks from the scheduler and carries them out. */
@NullMarked
package io.fabricbench.worker;

import org.jspecify.annotations.NullMarked;
