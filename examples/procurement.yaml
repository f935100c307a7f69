name: A fabric for 256 nodes
description: >-
  Which fabric is quick enough for a weather code on 256 nodes of 128 cores, and what does it cost?
  A step computes, exchanges halos, sums a residual and transposes its grid.
  The prices and the power are invented: put in your own quotes.
  The times have no range, as the profile was fitted to no cluster.
tags: [design]
system:
  profile: ib-ndr200            # 200 Gb/s to each node, on switches of 128 such ports
  host: {cores: 128}
  adapter: {out_of_order: true}
  fabric: {routing: adaptive}
  prices: {adapter: 900, switch: 28000, host_cable: 250, switch_cable: 1400}    # invented
  power: {adapter: 20, switch: 750, switch_cable: 18}                           # invented
workload:
  kind: application
  nodes: 256
  ranks_per_node: 8             # of 16 threads each; more ranks take longer to emulate
  iterations: 1
  warmup: 1                     # registers the buffers
  steps:
    - {kind: compute, time: 4ms}
    - {kind: halo, grid: [8, 256], size: 64KiB, periodic: true}
    - {kind: allreduce, size: 8}
    - {kind: alltoall, size: 1MiB, grid: [8, 256], along: 0}
fidelity: flow
cases:                          # a cable of 400 Gb/s takes two ports
  - name: Fat tree 1:1
    set:
      system.fabric.topology: {kind: fat_tree, hosts: 256, hosts_per_leaf: 64, uplinks: 32, uplink_rate: 400Gb/s}
  - name: Fat tree 2:1
    set:
      system.fabric.topology: {kind: fat_tree, hosts: 256, hosts_per_leaf: 64, uplinks: 16, uplink_rate: 400Gb/s}
  - name: Dragonfly+            # the leaves of the 2:1 tree, in two groups
    set:
      system.fabric.topology:
        kind: dragonfly_plus
        groups: 2
        leaves_per_group: 2
        spines_per_group: 1
        hosts_per_leaf: 64
        local_links: 16
        global_links_per_spine: 32
        uplink_rate: 400Gb/s
charts:
  - {title: How long does a step take?, metric: iteration_us}
