name: A global sum on QsNetII
description: Does a profile that was fitted on two nodes predict the 22 µs published for a sum over 2,048 processes?
tags: [papers, qsnet, collectives]
system:
  profile: qsnet2-2005
workload: {kind: osu_allreduce, sizes: [8], nodes: 512, ranks_per_node: 4}
