description: AWS Elastic Fabric Adapter, 200 Gb/s, in hpc7g instances. Its own protocol, SRD, is not modelled; `selective` is the nearest transport.
specification:
  fabric:
    link: {rate: 200Gb/s}
    routing: spray
    flow_control: none
assumed:
  host:
    post_time: 200ns
    piece_time: 5ns
    poll_time: 100ns
    receive_post_time: 50ns
    copy_block_time: 10ns
    copy_rate: 20GB/s
    reduce_rate: 10GB/s
    memory_rate: 200GB/s
    shared_memory_latency: 300ns
    registration_time: 10us
    registration_page_time: 100ns
  bus: {kind: pcie-5.0-x16, latency: 400ns, max_payload: 256, max_read_request: 512}
  adapter: {latency: 2500ns, inline_limit: 24, max_sge: 2, message_time: 30ns, send_buffer: 256KiB}
  transport: {kind: selective, mtu: 8192, framing_bytes: 110, timeout: 1ms}
  fabric:
    link: {latency: 100ns}
    switch: {radix: 64, latency: 600ns, forwarding: store_and_forward, buffer: 1MiB, ecn_min: 100KiB, ecn_max: 400KiB, ecn_probability: 0.2}
  mpi: {eager_limit: 64KiB, segment_size: 8KiB, rendezvous: read, header_bytes: 16, send_time: 200ns, receive_time: 120ns, match_time: 120ns, search_time: 5ns, receive_buffers: 4096}
