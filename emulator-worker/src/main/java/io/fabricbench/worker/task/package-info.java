/** What a kind of task must offer for a worker to carry it out. */
@NullMarked
package io.fabricbench.worker.task;

import org.jspecify.annotations.NullMarked;
