name: Three networks of 2004 and 2005
description: How do IBM HPS, Quadrics QsNetII and InfiniBand SDR compare in latency, bandwidth and overlap?
tags: [papers, hps, qsnet]
system:
  profile: qsnet2-2005
workload: {kind: osu_latency}
sweep:
  system.profile: [ibm-hps-2004, qsnet2-2005, ib-sdr-2004]
  workload:
    - {kind: osu_latency, sizes: [8, 512, 4KiB, 64KiB]}
    - {kind: osu_bw, sizes: [4KiB, 64KiB, 4MiB], window: 16}
    - {kind: overlap, sizes: [1MiB]}
