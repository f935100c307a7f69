name: Routing when links fail
description: Which routing keeps a permutation quickest as cables between switches fail in mid-transfer?
tags: [cluster, faults]
system:
  profile: ib-hdr
  transport: {kind: selective, congestion_control: window, timeout: 200us}
  fabric:
    topology: {kind: fat_tree, radix: 16, levels: 2}
    reroute_delay: 50us
workload:
  kind: flows
  pattern: permutation
  size: 2MiB
faults:
  - {kind: links_down, count: 0, at: 20us}
sweep:
  system.fabric.routing: [static, ecmp, spray, adaptive]
  faults.0.count: [0, 4, 16]
