description: RoCEv2 on 100 Gb/s Ethernet with PFC and DCQCN. It has the hosts and cards of ib-edr and the switch latency of roce-25g, and was fitted to no measurement of its own.
base: ib-edr
specification:
  transport: {framing_bytes: 82}
  fabric:
    link: {rate: 100Gb/s}
    routing: ecmp
    flow_control: pfc
assumed:
  transport:
    mtu: 4096
    congestion_control: dcqcn
    dcqcn: {additive_increase: 100Mb/s, hyper_increase: 500Mb/s}
  fabric:
    switch: {radix: 64, latency: 420ns, buffer: 512KiB, ecn_min: 100KiB, ecn_max: 400KiB, ecn_probability: 0.2}
