/** The commands that call a server's REST API. */
@NullMarked
package io.fabricbench.cli.remote;

import org.jspecify.annotations.NullMarked;
