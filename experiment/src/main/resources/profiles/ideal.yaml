description: Only a wire. Hosts, buses, adapters and MPI cost no time and no bytes, and no window limits a sender.
assumed:
  bus: {kind: ideal}
  adapter: {send_buffer: 0}
  fabric:
    link: {rate: 100Gb/s, latency: 100ns}
