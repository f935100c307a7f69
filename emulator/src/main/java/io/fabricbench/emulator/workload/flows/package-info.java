/** Traffic as network simulators have it: RDMA writes between hosts, with no MPI and no warm-up. */
@NullMarked
package io.fabricbench.emulator.workload.flows;

import org.jspecify.annotations.NullMarked;
