name: Connectionless against rc and selective
description: >-
  What do more routes and packet loss cost each transport? connectionless repeats a whole transfer, rc goes back to the
  lost packet, and selective repeats only that packet.
tags: [papers, hps, transports, faults]
system:
  profile: ibm-hps-2004
  # The adapter keeps up with its link both ways, so that only the fabric and the transport limit a flow.
  adapter: {total_rate: 4GB/s}
  transport: {timeout: 300us}
workload:
  kind: flows
  pattern: permutation
  nodes: 16
  size: 1MiB
faults:
  - {kind: loss, rate: 0}
sweep:
  system.transport.kind: [connectionless, rc, selective]
  system.fabric.routes: [1, 2, 4]
  faults.0.rate: [0, 0.01]
charts:
  - title: Time until the last flow ends
    metric: completion_us
    axis: system.fabric.routes
    group: system.transport.kind
    kind: bars
    scale: log
