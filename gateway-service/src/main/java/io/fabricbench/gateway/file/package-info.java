/** Uploaded files, which the results service stores under their SHA-256. */
@NullMarked
package io.fabricbench.gateway.file;

import org.jspecify.annotations.NullMarked;
