name: Where to put the eager limit
description: At what size does copying a message cost more than a rendezvous?
tags: [point-to-point, mpi]
system:
  profile: ib-hdr
workload:
  kind: osu_latency
  sizes: 1KiB..256KiB
sweep:
  system.mpi.eager_limit: [1KiB, 16KiB, 256KiB]
