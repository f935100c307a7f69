/** A host's cores, memory and bus, and the bytes in its memory. It knows nothing of the fabric. */
@NullMarked
package io.fabricbench.emulator.host;

import org.jspecify.annotations.NullMarked;
