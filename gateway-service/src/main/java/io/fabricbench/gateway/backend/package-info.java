/** The connections to the scheduler and the results service, and whether they answer. */
@NullMarked
package io.fabricbench.gateway.backend;

import org.jspecify.annotations.NullMarked;
