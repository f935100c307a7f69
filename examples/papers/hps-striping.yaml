name: IBM HPS striping
description: Can one task keep 8 links busy, by RDMA and by copying?
tags: [papers, hps, rails]
system:
  profile: ibm-hps-2004
workload:
  kind: osu_bibw
  sizes: 8MiB
  window: 4
sweep:
  system.mpi.bulk_transfer: [rdma, fifo]
  system.adapter.rails: [1, 2, 4, 8]
