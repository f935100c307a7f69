/** The {@code serve} command. What it starts lives in the platform module, so that the other commands load no Spring. */
@NullMarked
package io.fabricbench.cli.serve;

import org.jspecify.annotations.NullMarked;
