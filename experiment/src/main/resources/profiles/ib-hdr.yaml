description: InfiniBand HDR, 200 Gb/s. ConnectX-6 behind PCIe 4.0 x16 in EPYC virtual machines, with Open MPI over UCX.
sources:
  - "Fitted, without an optimiser, to osu_latency and osu_bw on Azure HBv3, as published by Lawrence Livermore National Laboratory (github.com/converged-computing/performance-study, 2024)"
specification:
  bus: {kind: pcie-4.0-x16}
  adapter: {max_sge: 30}
  transport: {kind: rc, mtu: 4096, framing_bytes: 26, outstanding_reads: 16}
  fabric:
    link: {rate: 200Gb/s}
    switch: {radix: 40, forwarding: cut_through}
    routing: static
    flow_control: credit
fitted:
  host: {copy_rate: 14GB/s, post_time: 130ns}
  bus: {latency: 290ns}
  adapter: {latency: 290ns, inline_limit: 188}
  mpi: {eager_limit: 16KiB, send_time: 55ns, match_time: 35ns}
assumed:
  host:
    piece_time: 5ns
    poll_time: 25ns
    receive_post_time: 10ns
    copy_block_time: 10ns
    reduce_rate: 10GB/s
    memory_rate: 170GB/s
    shared_memory_latency: 200ns
    registration_time: 10us
    registration_page_time: 100ns
  bus: {max_payload: 512, max_read_request: 4096}
  adapter: {message_time: 5ns, context_cache: 2048, translation_cache: 16384, miss_time: 50ns}
  transport: {ack_every: 8}
  fabric:
    link: {latency: 15ns}
    switch: {latency: 130ns, buffer: 128KiB}
  mpi: {header_bytes: 10, receive_time: 25ns, search_time: 5ns, receive_buffers: 4096}
