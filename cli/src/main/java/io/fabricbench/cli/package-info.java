/** The entry point of the fabricbench command: its subcommands, and how failures become messages and exit codes. */
@NullMarked
package io.fabricbench.cli;

import org.jspecify.annotations.NullMarked;
