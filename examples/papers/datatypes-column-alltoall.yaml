name: Sending columns, alltoall
description: Which way of sending an MPI datatype exchanges columns of a 64 × 4096 integer array fastest among 8 nodes?
tags: [papers, datatypes, collectives]
system:
  profile: ib-sdr-2004
  mpi: {eager_limit: 1KiB} # so that every message takes the scheme
workload:
  kind: osu_alltoall
  nodes: 8
  datatype: {kind: columns, rows: 64, row_length: 4096}
sweep:
  system.mpi.datatype_scheme: [pack, pipelined_pack, gather_unpack, pack_scatter, multi_write, sgrs, auto]
  workload.datatype.columns: [8, 32, 128, 512]
charts:
  - title: Time for one alltoall
    metric: latency_us
    axis: workload.datatype.columns
    group: system.mpi.datatype_scheme
    kind: bars
    scale: log
