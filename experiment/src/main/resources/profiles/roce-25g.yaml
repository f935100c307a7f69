description: RoCEv2 on 25 Gb/s Ethernet with PFC and DCQCN. The hosts and cards of ib-edr, on their second port.
base: ib-edr
sources:
  - "Fitted, without an optimiser, to osu_latency on the AlaSKA cluster, as published by StackHPC (github.com/stackhpc/hpc-tests, 2020)"
specification:
  transport: {framing_bytes: 82}
  fabric:
    link: {rate: 25Gb/s}
    routing: ecmp
    flow_control: pfc
fitted:
  fabric:
    switch: {latency: 420ns}
assumed:
  transport: {mtu: 4096, congestion_control: dcqcn}
  fabric:
    switch: {radix: 64, buffer: 256KiB, ecn_min: 40KiB, ecn_max: 160KiB, ecn_probability: 0.2}
