/**
 * Links and switches: serialisation, buffers, flow control, marking and faults. The fabric knows nothing of what
 * packets hold, and hands them to a host through {@link io.fabricbench.emulator.fabric.HostPort.Listener}.
 */
@NullMarked
package io.fabricbench.emulator.fabric;

import org.jspecify.annotations.NullMarked;
