/** Shared memory by requests over sockets, each of which interrupts the node that serves it. */
@NullMarked
package io.fabricbench.emulator.dsm.messages;

import org.jspecify.annotations.NullMarked;
