/** The results service: outcomes, files, and the links that keep them. */
@NullMarked
package io.fabricbench.results;

import org.jspecify.annotations.NullMarked;
