/** What commands print: tables, results in each format, and progress. */
@NullMarked
package io.fabricbench.cli.output;

import org.jspecify.annotations.NullMarked;
