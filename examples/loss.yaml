name: Go-back-N against selective repeat
description: >-
  How much packet loss can each transport take before its bandwidth falls? rc resends everything after a lost packet,
  and selective only that packet.
tags: [transports, faults]
system:
  profile: ib-edr
  transport: {timeout: 100us}
workload:
  kind: ib_write_bw
  sizes: 1MiB
  iterations: 32
faults:
  - {kind: loss, rate: 0}
sweep:
  system.transport.kind: [rc, selective]
  faults.0.rate: [0, 0.0001, 0.001, 0.01, 0.03]
repeats: 3
charts:
  - title: Bandwidth as loss rises
    metric: bandwidth_mb_s
    axis: faults.0.rate
    group: system.transport.kind
  - title: Packets sent again
    metric: packets_resent
    axis: faults.0.rate
    group: system.transport.kind
