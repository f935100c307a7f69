name: Adapter state as peers grow
description: How much transport state does an adapter need for each further peer, with connections and without?
tags: [papers, hps, scale]
system:
  profile: ibm-hps-2004
  fabric: {routing: static}
  mpi:
    collectives: {alltoall: pairwise}
workload:
  kind: osu_alltoall
  sizes: 1KiB
  iterations: 1
sweep:
  system.transport.kind: [connectionless, rc]
  workload.nodes: [8, 16, 32, 64, 160]
