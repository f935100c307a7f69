package io.fabricbench.emulator.host;

import io.fabricbench.emulator.engine.Time;
import io.fabricbench.emulator.parameter.Parameter;
import io.fabricbench.emulator.parameter.Settings;

/** The values under {@code system.host.kernel}. Only sockets and shared memory enter the kernel. */
public record KernelSpec(long callPs, long interruptPs, long packetPs, long faultPs, long socketBufferBytes) {
    private static final Parameter<Long> CALL = Parameter.cost(
                    "call_time", "CPU time for a system call that sends, receives or protects pages")
            .orElse(500 * Time.NANOSECOND);
    private static final Parameter<Long> INTERRUPT = Parameter.cost(
                    "interrupt_time", "CPU time to take an interrupt and to wake the process that it is for")
            .orElse(4 * Time.MICROSECOND);
    private static final Parameter<Long> PACKET = Parameter.cost(
                    "packet_time", "CPU time in the network stack for each packet sent or received, copying aside")
            .orElse(Time.MICROSECOND);
    private static final Parameter<Long> FAULT = Parameter.cost(
                    "fault_time", "CPU time to hand a page fault to the process and to resume it")
            .orElse(2 * Time.MICROSECOND);
    private static final Parameter<Long> SOCKET_BUFFER = Parameter.size(
                    "socket_buffer",
                    "The most that a socket has unacknowledged; at least one packet",
                    1,
                    Parameter.MAX_BYTES)
            .orElse(1L << 20);

    static final Parameter<Settings> PARAMETER = Parameter.group(
            "kernel",
            "The operating system, for transport `sockets` and workload `dsm`; the defaults are those of a recent server",
            CALL,
            INTERRUPT,
            PACKET,
            FAULT,
            SOCKET_BUFFER);

    static KernelSpec of(Settings kernel) {
        return new KernelSpec(
                kernel.get(CALL),
                kernel.get(INTERRUPT),
                kernel.get(PACKET),
                kernel.get(FAULT),
                kernel.get(SOCKET_BUFFER));
    }
}
