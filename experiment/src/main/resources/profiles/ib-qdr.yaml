description: InfiniBand QDR, 32 Gb/s, with ConnectX-2 behind PCIe 2.0 x8. It rests on specifications and on EDR's costs, and was fitted to no measurement.
base: ib-edr
specification:
  bus: {kind: pcie-2.0-x8}
  fabric:
    link: {rate: 32Gb/s}
assumed:
  transport: {mtu: 2048}
