description: Omni-Path, 100 Gb/s, behind PCIe 3.0 x16 in Cascade Lake Xeons, with Open MPI. Its own protocol, PSM2, is not modelled; `rc` is the nearest transport.
specification:
  bus: {kind: pcie-3.0-x16}
  transport: {mtu: 8192}
  fabric:
    link: {rate: 100Gb/s}
    switch: {radix: 48, forwarding: cut_through}
    routing: static
    flow_control: credit
assumed:
  host:
    post_time: 150ns
    piece_time: 5ns
    poll_time: 60ns
    receive_post_time: 30ns
    copy_block_time: 10ns
    copy_rate: 9GB/s
    reduce_rate: 7GB/s
    memory_rate: 100GB/s
    shared_memory_latency: 200ns
    registration_time: 10us
    registration_page_time: 100ns
  bus: {latency: 235ns, max_payload: 256, max_read_request: 4096}
  adapter: {latency: 95ns, inline_limit: 12KiB, max_sge: 16, message_time: 6ns}
  transport: {kind: rc, framing_bytes: 56, ack_every: 8}
  fabric:
    link: {latency: 15ns}
    switch: {latency: 110ns, buffer: 128KiB}
  mpi: {eager_limit: 48KiB, header_bytes: 10, send_time: 150ns, receive_time: 80ns, match_time: 100ns, search_time: 5ns, receive_buffers: 4096}
