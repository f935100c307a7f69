/** Takes in an experiment file: validates it, and hands its runs to the scheduler. */
@NullMarked
package io.fabricbench.gateway.submission;

import org.jspecify.annotations.NullMarked;
