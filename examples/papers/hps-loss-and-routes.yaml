name: Connectionless against rc and selective
description: What do more routes and more loss cost a transport that repeats transfers, one that goes back, and one that repeats packets?
tags: [papers, hps, transport, faults]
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
