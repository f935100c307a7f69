/**
 * Quadrics QsNetII's transport, after Beecroft et al. (IEEE Micro 2005): every packet is acknowledged and retried by
 * the adapter, and broadcasts and network conditionals go to a range of hosts through the switches.
 */
@NullMarked
package io.fabricbench.emulator.transport.elan;

import org.jspecify.annotations.NullMarked;
