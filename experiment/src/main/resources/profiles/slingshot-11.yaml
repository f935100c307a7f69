description: HPE Slingshot 11, 200 Gb/s, with tags matched on the adapter, in Grace Hopper nodes with MPICH over libfabric. Its own protocol and congestion control are not modelled; `selective` is the nearest transport.
specification:
  bus: {kind: pcie-4.0-x16}
  adapter: {tag_matching: true}
  fabric:
    link: {rate: 200Gb/s}
    switch: {radix: 64, forwarding: cut_through}
    routing: adaptive
    flow_control: credit
assumed:
  host:
    post_time: 200ns
    piece_time: 5ns
    poll_time: 100ns
    receive_post_time: 100ns
    copy_block_time: 10ns
    copy_rate: 14GB/s
    reduce_rate: 10GB/s
    memory_rate: 300GB/s
    shared_memory_latency: 300ns
    registration_time: 10us
    registration_page_time: 100ns
  bus: {latency: 500ns, max_payload: 512, max_read_request: 4096}
  adapter: {latency: 150ns, inline_limit: 192, message_time: 10ns, send_buffer: 128KiB}
  transport: {kind: selective, mtu: 2048, framing_bytes: 62, timeout: 1ms}
  fabric:
    link: {latency: 15ns}
    switch: {latency: 350ns, buffer: 256KiB}
  mpi: {eager_limit: 16KiB, rendezvous: read, header_bytes: 10, send_time: 200ns, receive_time: 120ns, match_time: 80ns, search_time: 5ns, receive_buffers: 4096}
