/** InfiniBand's and RoCE's reliable connection: ordered delivery, cumulative acknowledgements and go-back-N. */
@NullMarked
package io.fabricbench.emulator.transport.rc;

import org.jspecify.annotations.NullMarked;
