/** Experiments as the gateway sees them: reading, cancelling, retrying and deleting. */
@NullMarked
package io.fabricbench.scheduler.experiment;

import org.jspecify.annotations.NullMarked;
