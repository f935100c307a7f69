/** Shared memory by RDMA reads, writes and atomics, none of which involves the other node's CPU. */
@NullMarked
package io.fabricbench.emulator.dsm.onesided;

import org.jspecify.annotations.NullMarked;
