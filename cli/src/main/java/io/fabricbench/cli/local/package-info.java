/** The commands that need no server. */
@NullMarked
package io.fabricbench.cli.local;

import org.jspecify.annotations.NullMarked;
