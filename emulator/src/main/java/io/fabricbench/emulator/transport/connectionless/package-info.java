/**
 * Reliable RDMA over unreliable, unordered datagrams, after IBM's High Performance Switch (Govindaraju et al., HiPC
 * 2004; Sivaram et al., Hot Interconnects 2005). An adapter ({@code Rail}) knows no peer: it has FIFOs, a pool of
 * contexts and a DMA engine. Order, retries and failover belong to each process's {@code Software}.
 */
@NullMarked
package io.fabricbench.emulator.transport.connectionless;

import org.jspecify.annotations.NullMarked;
