name: IBM HPS failover
description: What does it cost when one rail dies in the middle of a striped transfer?
tags: [papers, hps, rails, faults]
system:
  profile: ibm-hps-2004
workload:
  kind: flows
  flows:
    - {from: 0, to: 1, size: 128MiB}
cases:
  - {name: healthy, set: {faults: []}}
  - {name: one rail dies, set: {faults: [{kind: rail_down, host: 0, rail: 1, at: 1ms}]}}
sweep:
  system.adapter.rails: [2, 4, 8]
