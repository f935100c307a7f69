/** An experiment's results: the scheduler's runs joined with the results service's points, as pages of JSON or as CSV. */
@NullMarked
package io.fabricbench.gateway.result;

import org.jspecify.annotations.NullMarked;
