/** The live workers and the queue, as the scheduler sees them. */
@NullMarked
package io.fabricbench.gateway.worker;

import org.jspecify.annotations.NullMarked;
