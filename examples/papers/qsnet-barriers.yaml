name: Barriers up to 4,096 nodes
description: How does QsNetII's barrier in the switches grow with the machine, against the best one in software?
tags: [papers, qsnet, collectives]
system:
  profile: qsnet2-2005
workload: {kind: osu_barrier, iterations: 1}
sweep:
  system.mpi.collectives.barrier: [hardware, dissemination]
  workload.nodes: [4, 16, 64, 512, 4096]
