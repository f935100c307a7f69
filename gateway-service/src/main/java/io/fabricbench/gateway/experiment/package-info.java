/** The routes that list, show, cancel, retry and delete experiments, and the documents that describe one. */
@NullMarked
package io.fabricbench.gateway.experiment;

import org.jspecify.annotations.NullMarked;
