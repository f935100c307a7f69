/** Uploaded files, named by their SHA-256 and kept in chunks. */
@NullMarked
package io.fabricbench.results.file;

import org.jspecify.annotations.NullMarked;
