name: Allreduce algorithms
description: Which allreduce algorithm is quickest at each size on 48 nodes?
tags: [cluster, mpi]
system:
  profile: ib-hdr
workload:
  kind: osu_allreduce
  nodes: 48
  sizes: 64..1MiB
sweep:
  system.mpi.collectives.allreduce: [recursive_doubling, rabenseifner, ring]
