/**
 * A transport for sprayed fabrics, in the manner of AWS SRD and Ultra Ethernet: packets describe themselves, are placed
 * out of order and acknowledged selectively, and only the lost ones are sent again.
 */
@NullMarked
package io.fabricbench.emulator.transport.selective;

import org.jspecify.annotations.NullMarked;
