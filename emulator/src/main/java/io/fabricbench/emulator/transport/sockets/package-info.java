/**
 * TCP over IPoIB: the kernel copies every byte, handles every packet and mends losses, on the core of the process that
 * it works for. The adapter only moves packets between the wire and the kernel's buffers.
 */
@NullMarked
package io.fabricbench.emulator.transport.sockets;

import org.jspecify.annotations.NullMarked;
