name: Slowdown by flow size
description: At 60% load with Hadoop's flow sizes, how much are short and long flows slowed under DCQCN, a selective transport and Ultra Ethernet?
tags: [cluster, traffic, transports]
system:
  profile: ib-ndr
  network: uet-800g
  fabric:
    link: {rate: 400Gb/s}
    topology: {kind: fat_tree, radix: 8, levels: 2, hosts: 16}
workload: {kind: traffic, distribution: hadoop, load: 0.6, duration: 1ms, flow_rows: true}
cases:
  - name: DCQCN                 # with RoCE's ECMP and PFC; the other two spray their packets
    set: {system.network: roce-400g}
  - name: selective
    set: {system.transport.kind: selective, system.fabric.flow_control: pfc}
  - name: Ultra Ethernet
    set: {system.transport.kind: ultra_ethernet}
charts:
  - title: The 99th percentile of slowdown, over all flows
    metric: slowdown_p99
    axis: case
