/** API tokens, of which only hashes are kept. */
@NullMarked
package io.fabricbench.scheduler.token;

import org.jspecify.annotations.NullMarked;
