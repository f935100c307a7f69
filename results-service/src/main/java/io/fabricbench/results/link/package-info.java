/** The links from experiments to what they use, and the freeing of what has none. */
@NullMarked
package io.fabricbench.results.link;

import org.jspecify.annotations.NullMarked;
