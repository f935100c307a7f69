name: IBM HPS bandwidth, FIFO against RDMA
description: How much bandwidth does RDMA gain over copying through FIFOs, and how much CPU time does it give back?
tags: [papers, hps, bandwidth]
system:
  profile: ibm-hps-2004
workload:
  kind: osu_bw
  sizes: [4KiB, 16KiB, 64KiB, 128KiB, 256KiB, 1MiB, 4MiB]
  window: 8
sweep:
  workload.kind: [osu_bw, osu_bibw]
  system.mpi.bulk_transfer: [fifo, rdma]
references: # published without a size, and marked at the largest
  - label: One way
    metric: bandwidth_mb_s
    value: 1800
    size: 4MiB
    where: {system.profile: ibm-hps-2004, workload.kind: osu_bw, system.mpi.bulk_transfer: rdma}
    source: Govindaraju et al., HiPC 2004
    fitted: true
  - label: Both ways
    metric: bandwidth_mb_s
    value: 2900
    size: 4MiB
    where: {system.profile: ibm-hps-2004, workload.kind: osu_bibw, system.mpi.bulk_transfer: rdma}
    source: Govindaraju et al., HiPC 2004
    fitted: true
