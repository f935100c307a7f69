/**
 * A network adapter, between a host's bus and a port of the fabric: doorbells, DMA, its message rate and caches, and
 * the order in which its connections send. What packets mean is left to transports.
 */
@NullMarked
package io.fabricbench.emulator.adapter;

import org.jspecify.annotations.NullMarked;
