-- A database as release 0.2.0 leaves it, with a measurement, a saved profile and a task of each kind, from
-- pg_dump --inserts --no-owner. It is never edited.
CREATE SCHEMA results;
CREATE SCHEMA scheduler;
CREATE TABLE results.file_chunks (
    file_id text NOT NULL COLLATE pg_catalog."C",
    offset_bytes bigint NOT NULL,
    content bytea NOT NULL
);
CREATE TABLE results.file_links (
    experiment_id uuid NOT NULL,
    file_id text NOT NULL COLLATE pg_catalog."C",
    linked_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE results.files (
    id text NOT NULL COLLATE pg_catalog."C",
    size_bytes bigint NOT NULL,
    uploaded_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE results.flyway_schema_history (
    installed_rank integer NOT NULL,
    version character varying(50),
    description character varying(200) NOT NULL,
    type character varying(20) NOT NULL,
    script character varying(1000) NOT NULL,
    checksum integer,
    installed_by character varying(100) NOT NULL,
    installed_on timestamp without time zone DEFAULT now() NOT NULL,
    execution_time integer NOT NULL,
    success boolean NOT NULL
);
CREATE TABLE results.forgotten_experiments (
    experiment_id uuid NOT NULL,
    forgotten_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE results.measurement_rows (
    measurement_id uuid NOT NULL,
    row_index integer NOT NULL,
    benchmark text NOT NULL,
    nodes integer,
    ranks_per_node integer,
    size_bytes bigint NOT NULL,
    value double precision NOT NULL,
    unit text NOT NULL
);
CREATE TABLE results.measurements (
    id uuid NOT NULL,
    sequence bigint NOT NULL,
    owner text NOT NULL,
    name text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    benchmarks text[] NOT NULL,
    row_count integer NOT NULL,
    notes text[] NOT NULL,
    file_text text NOT NULL
);
ALTER TABLE results.measurements ALTER COLUMN sequence ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME results.measurements_sequence_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE results.outcome_digests (
    hash text NOT NULL COLLATE pg_catalog."C",
    outline text NOT NULL,
    bottlenecks text NOT NULL,
    figures bytea NOT NULL
);
CREATE TABLE results.outcome_links (
    experiment_id uuid NOT NULL,
    hash text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE results.outcomes (
    hash text NOT NULL COLLATE pg_catalog."C",
    model_version text NOT NULL,
    size_bytes integer NOT NULL,
    stored_at timestamp with time zone DEFAULT now() NOT NULL,
    result_json text NOT NULL
);
CREATE TABLE results.profiles (
    folded_name text NOT NULL COLLATE pg_catalog."C",
    id uuid NOT NULL,
    name text NOT NULL,
    owner text NOT NULL,
    description text NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    texts text[] NOT NULL
);
CREATE TABLE scheduler.experiment_sources (
    experiment_id uuid NOT NULL,
    file_text text NOT NULL,
    details_json text NOT NULL,
    file_ids text[] NOT NULL,
    spec_dictionary bytea NOT NULL
);
CREATE TABLE scheduler.experiments (
    id uuid NOT NULL,
    sequence bigint NOT NULL,
    kind text NOT NULL,
    owner text NOT NULL,
    name text NOT NULL,
    description text NOT NULL,
    tags text[] NOT NULL,
    idempotency_key text,
    request_hash text NOT NULL,
    release text NOT NULL,
    release_rank bigint NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    finished_at timestamp with time zone,
    total integer NOT NULL,
    queued integer NOT NULL,
    running integer DEFAULT 0 NOT NULL,
    succeeded integer DEFAULT 0 NOT NULL,
    failed integer DEFAULT 0 NOT NULL,
    cancelled integer DEFAULT 0 NOT NULL,
    reused integer DEFAULT 0 NOT NULL,
    state text GENERATED ALWAYS AS (
CASE
    WHEN (queued = total) THEN 'queued'::text
    WHEN ((queued + running) > 0) THEN 'running'::text
    WHEN (cancelled > 0) THEN 'cancelled'::text
    WHEN (failed > 0) THEN 'failed'::text
    ELSE 'succeeded'::text
END) STORED NOT NULL,
    served_at timestamp with time zone DEFAULT now() NOT NULL,
    mean_task_seconds double precision,
    largest_spec_bytes integer NOT NULL,
    CONSTRAINT experiments_check CHECK ((((((queued + running) + succeeded) + failed) + cancelled) = total)),
    CONSTRAINT experiments_check1 CHECK ((LEAST(queued, running, succeeded, failed, cancelled, reused, (succeeded - reused)) >= 0))
);
ALTER TABLE scheduler.experiments ALTER COLUMN sequence ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME scheduler.experiments_sequence_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE scheduler.flyway_schema_history (
    installed_rank integer NOT NULL,
    version character varying(50),
    description character varying(200) NOT NULL,
    type character varying(20) NOT NULL,
    script character varying(1000) NOT NULL,
    checksum integer,
    installed_by character varying(100) NOT NULL,
    installed_on timestamp without time zone DEFAULT now() NOT NULL,
    execution_time integer NOT NULL,
    success boolean NOT NULL
);
CREATE TABLE scheduler.leases (
    id bigint NOT NULL,
    experiment_id uuid NOT NULL,
    worker_id uuid NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    running_index integer,
    progress double precision DEFAULT 0 NOT NULL
);
ALTER TABLE scheduler.leases ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME scheduler.leases_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE scheduler.owners (
    name text NOT NULL,
    served_at timestamp with time zone NOT NULL
);
CREATE TABLE scheduler.tasks (
    experiment_id uuid NOT NULL,
    task_index integer NOT NULL,
    state text DEFAULT 'queued'::text NOT NULL,
    attempt integer DEFAULT 0 NOT NULL,
    lease_id bigint,
    alone boolean DEFAULT false NOT NULL,
    lost_workers integer DEFAULT 0 NOT NULL,
    reused boolean DEFAULT false NOT NULL,
    spec_hash text NOT NULL,
    outcome_hash text,
    model_version text,
    error text,
    label_json text NOT NULL,
    spec bytea NOT NULL,
    CONSTRAINT tasks_check CHECK (((state = 'running'::text) = (lease_id IS NOT NULL))),
    CONSTRAINT tasks_check1 CHECK (((state = 'succeeded'::text) = (outcome_hash IS NOT NULL))),
    CONSTRAINT tasks_state_check CHECK ((state = ANY (ARRAY['queued'::text, 'running'::text, 'succeeded'::text, 'failed'::text, 'cancelled'::text])))
);
CREATE TABLE scheduler.tokens (
    id uuid NOT NULL,
    secret_hash text NOT NULL,
    owner text NOT NULL,
    admin boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    revoked_at timestamp with time zone
);
CREATE TABLE scheduler.tombstones (
    experiment_id uuid NOT NULL,
    due_at timestamp with time zone NOT NULL
);
CREATE TABLE scheduler.workers (
    id uuid NOT NULL,
    name text NOT NULL,
    release text NOT NULL,
    model_version text NOT NULL,
    slots integer NOT NULL,
    kinds text[] NOT NULL,
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    live_until timestamp with time zone NOT NULL,
    seen_at timestamp with time zone DEFAULT now() NOT NULL
);
INSERT INTO results.file_chunks VALUES ('sha256:27cd51dbdd09539e1c8df0eeb447da946fbb4e7df8492c099a2ca7c9f3cbcbc7', 0, '\x7377697463682073300a686f737420610a686f737420620a6c696e6b20612073300a6c696e6b20622073300a');
INSERT INTO results.file_links VALUES ('e300c5de-3796-488f-9994-23d577c70d2d', 'sha256:27cd51dbdd09539e1c8df0eeb447da946fbb4e7df8492c099a2ca7c9f3cbcbc7', '2026-12-25 15:25:50.720256+00');
INSERT INTO results.file_links VALUES ('3b305894-9c57-44c2-aacb-4eadc21b4b70', 'sha256:27cd51dbdd09539e1c8df0eeb447da946fbb4e7df8492c099a2ca7c9f3cbcbc7', '2026-12-25 15:25:52.536408+00');
INSERT INTO results.file_links VALUES ('ad3d40c8-955b-4e6a-9fb6-e53374ce828b', 'sha256:27cd51dbdd09539e1c8df0eeb447da946fbb4e7df8492c099a2ca7c9f3cbcbc7', '2026-12-25 15:25:58.875844+00');
INSERT INTO results.file_links VALUES ('aebdc87d-b77f-428c-b89c-965d4b4d4c1b', 'sha256:27cd51dbdd09539e1c8df0eeb447da946fbb4e7df8492c099a2ca7c9f3cbcbc7', '2026-12-25 15:26:01.079211+00');
INSERT INTO results.files VALUES ('sha256:27cd51dbdd09539e1c8df0eeb447da946fbb4e7df8492c099a2ca7c9f3cbcbc7', 44, '2026-12-25 15:25:47.718319+00');
INSERT INTO results.flyway_schema_history VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"results"', NULL, 'fabricbench', '2026-12-25 15:25:04.672808', 0, true);
INSERT INTO results.flyway_schema_history VALUES (1, '1', 'outcomes and files', 'SQL', 'V1__outcomes_and_files.sql', -131716086, 'fabricbench', '2026-12-25 15:25:05.491683', 300, true);
INSERT INTO results.flyway_schema_history VALUES (2, '2', 'measurements and profiles', 'SQL', 'V2__measurements_and_profiles.sql', 2090382297, 'fabricbench', '2026-12-25 15:25:06.408388', 76, true);
INSERT INTO results.flyway_schema_history VALUES (3, '3', 'outcome digests', 'SQL', 'V3__outcome_digests.sql', 785847967, 'fabricbench', '2026-12-25 15:27:42.544469', 145, true);
INSERT INTO results.measurement_rows VALUES ('fe1652d4-9013-49d8-8a36-7401af7780f3', 0, 'osu_latency', 2, 1, 1, 1.61, 'us');
INSERT INTO results.measurement_rows VALUES ('fe1652d4-9013-49d8-8a36-7401af7780f3', 1, 'osu_latency', 2, 1, 2, 1.6, 'us');
INSERT INTO results.measurement_rows VALUES ('fe1652d4-9013-49d8-8a36-7401af7780f3', 2, 'osu_latency', 2, 1, 4, 1.6, 'us');
INSERT INTO results.measurement_rows VALUES ('fe1652d4-9013-49d8-8a36-7401af7780f3', 3, 'osu_latency', 2, 1, 8, 1.61, 'us');
INSERT INTO results.measurement_rows VALUES ('fe1652d4-9013-49d8-8a36-7401af7780f3', 4, 'osu_allreduce', NULL, NULL, 8, 5.2, 'us');
INSERT INTO results.measurements OVERRIDING SYSTEM VALUE VALUES ('fe1652d4-9013-49d8-8a36-7401af7780f3', 1, 'local', 'Größe', '2026-12-25 15:25:46.578707+00', '{osu_latency,osu_allreduce}', 5, '{"osu_allreduce does not say how many ranks ran; give `nodes` and `ranks_per_node`"}', '# OSU MPI Latency Test v5.9
# Size Latency (us)
1 1.61
2 1.60
4 1.60
8 1.61
# OSU MPI Allreduce Latency Test v5.9
# Size Avg Latency(us)
8 5.20
');
INSERT INTO results.outcome_links VALUES ('3b305894-9c57-44c2-aacb-4eadc21b4b70', 'f0131d8ed5ff88faa5d2134dff09ad39fcde4cf8324518b61e0ed7edd7e67dff');
INSERT INTO results.outcome_links VALUES ('ad3d40c8-955b-4e6a-9fb6-e53374ce828b', '2ae1354deb9c2d98dda470ae4de6adf8d60614592f193bb4b66f4d7bf5b9eeb1');
INSERT INTO results.outcome_links VALUES ('aebdc87d-b77f-428c-b89c-965d4b4d4c1b', '59ce53ba7827ca0775a5605420faa724e82cf7f108aa2f2bd079fe13add51135');
INSERT INTO results.outcomes VALUES ('f0131d8ed5ff88faa5d2134dff09ad39fcde4cf8324518b61e0ed7edd7e67dff', '2', 691, '2026-12-25 15:25:57.51724+00', '[{"size_bytes":8,"latency_us":1.031905,"breakdown_us":{"host_cpu":0.16245,"memory":0.021076,"bus":0.642459,"adapter":0.0824,"link":0.00352,"cable":0.03,"switch":0.09},"bottleneck":"latency","utilisation_percent":{"host_cpu":10.22,"memory":1.02,"registration":0.0,"bus":0.42,"adapter":0.48,"link":0.29,"fabric":0.0},"bytes_delivered":64,"bytes_verified":0,"bytes_copied":128,"packets_delivered":8,"packets_dropped":0,"packets_resent":0,"packets_out_of_order":0,"packets_stale":0,"packets_marked":0,"pause_frames":0,"timeouts":0,"failovers":0,"receiver_not_ready":0,"descriptors":8,"interrupts":0,"registrations":0,"adapter_cache_misses":0,"cpu_busy_us":1.687808,"connection_state_bytes":256}]');
INSERT INTO results.outcomes VALUES ('2ae1354deb9c2d98dda470ae4de6adf8d60614592f193bb4b66f4d7bf5b9eeb1', '2', 1044, '2026-12-25 15:26:02.380373+00', '{"healthy":true,"summary":"Healthy for ib-edr: osu_latency takes 1.60 us at 4B, 1.6 times the expected 1.03 us.","notes":["Left out osu_allreduce: a collective''s time depends more on the MPI library than on the path between two nodes."],"findings":["The topology file does not give the rate of every cable between a and b, so it cannot clear them. The output of ibnetdiscover does."],"figures":[{"benchmark":"osu_latency","workload":"osu_latency","nodes":2,"ranks_per_node":1,"unit":"us","kind":"latency","size_bytes":4,"measured":1.6,"expected":1.02521,"state":"healthy"}],"curves":[{"benchmark":"osu_latency","workload":"osu_latency","nodes":2,"ranks_per_node":1,"unit":"us","points":[{"size_bytes":1,"measured":1.61,"expected":1.020191},{"size_bytes":2,"measured":1.6,"expected":1.021864},{"size_bytes":4,"measured":1.6,"expected":1.02521},{"size_bytes":8,"measured":1.61,"expected":1.031905}]}],"causes":[],"next_measurement":"Run osu_bw or ib_write_bw with messages of 1MiB and more: these sizes are too small to show a slow bus or link."}');
INSERT INTO results.outcomes VALUES ('59ce53ba7827ca0775a5605420faa724e82cf7f108aa2f2bd079fe13add51135', '2', 5353, '2026-12-25 15:26:55.747037+00', '{"base":"rack-4","profile":"description: \"Calibrated from rack-4.\"\nsources:\n  - \"Fitted to osu_latency: error 0.1% at the median and 0.6% at the 90th percentile\"\nspecification:\n  bus:\n    kind: pcie-3.0-x16\n  adapter:\n    max_sge: 30\n  transport:\n    kind: rc\n    outstanding_reads: 16\n    mtu: 4KiB\n    framing_bytes: 26B\n  fabric:\n    link:\n      rate: 100Gb/s\n    switch:\n      radix: 36\n      forwarding: cut_through\n    routing: static\n    flow_control: credit\nfitted:\n  host:\n    post_time: 45ns\n    copy_rate: 119Gb/s\n  bus:\n    efficiency: 0.958\n    latency: 584ns\n  adapter:\n    inline_limit: 188B\n    inline_rate: 6.03Gb/s\n    latency: 37.2ns\n  mpi:\n    eager_limit: 16KiB\n    send_buffer_time: 34ns\n    rendezvous: read\n    rendezvous_time: 1.19us\n    send_time: 47.1ns\n    receive_time: 26.2ns\n    match_time: 36.6ns\nassumed:\n  host:\n    piece_time: 5ns\n    poll_time: 25ns\n    receive_post_time: 10ns\n    copy_block_time: 10ns\n    reduce_rate: 40Gb/s\n    memory_rate: 400Gb/s\n    shared_memory_latency: 350ns\n    shared_memory_rate: 56Gb/s\n    registration_time: 10us\n    registration_page_time: 100ns\n  bus:\n    max_payload: 256B\n    max_read_request: 512B\n  adapter:\n    message_time: 10ns\n    context_cache: 1024\n    translation_cache: 16384\n    miss_time: 50ns\n  transport:\n    ack_every: 8\n  fabric:\n    topology:\n      kind: file\n      file: \"sha256:27cd51dbdd09539e1c8df0eeb447da946fbb4e7df8492c099a2ca7c9f3cbcbc7\"\n    link:\n      latency: 15ns\n    switch:\n      latency: 90ns\n      buffer: 64KiB\n  mpi:\n    header_bytes: 10B\n    search_time: 5ns\n    receive_buffers: 4096\n","notes":["osu_allreduce is left out: its counts of nodes and ranks are not known; give --nodes and --ranks-per-node.","No streaming bandwidth was measured, so the profile''s message rate is a guess. Add osu_bw."],"curves":[{"benchmark":"osu_latency","workload":"osu_latency","nodes":2,"ranks_per_node":1,"unit":"us","fitted":true,"median_error_percent":0.1318121118012494,"p90_error_percent":0.6404413043478331,"base_median_error_percent":36.028937500000005,"points":[{"size_bytes":1,"measured":1.61,"base":1.020191,"model":1.596191,"error_percent":-0.8577018633540434,"outlier":false},{"size_bytes":2,"measured":1.6,"base":1.021864,"model":1.597864,"error_percent":-0.1335000000000086,"outlier":false},{"size_bytes":4,"measured":1.6,"base":1.02521,"model":1.60121,"error_percent":0.07562500000000139,"outlier":false},{"size_bytes":8,"measured":1.61,"base":1.031905,"model":1.607905,"error_percent":-0.1301242236024902,"outlier":false}]}],"parameters":[{"path":"system.bus.efficiency","base":"0.958","value":"0.958","state":"undetermined","needs":null},{"path":"system.adapter.latency","base":"31.2ns","value":"37.2ns","state":"fitted","needs":null},{"path":"system.bus.latency","base":"302ns","value":"584ns","state":"fitted","needs":null},{"path":"system.fabric.switch.latency","base":"90ns","value":"90ns","state":"undetermined","needs":null},{"path":"system.adapter.inline_rate","base":"6.03Gb/s","value":"6.03Gb/s","state":"undetermined","needs":null},{"path":"system.mpi.send_buffer_time","base":"34ns","value":"34ns","state":"undetermined","needs":null},{"path":"system.mpi.zero_copy_time","base":"0ns","value":"0ns","state":"undetermined","needs":null},{"path":"system.mpi.rendezvous_time","base":"1.19us","value":"1.19us","state":"undetermined","needs":null},{"path":"system.mpi.send_time","base":"47.1ns","value":"47.1ns","state":"undetermined","needs":null},{"path":"system.mpi.receive_time","base":"26.2ns","value":"26.2ns","state":"undetermined","needs":null},{"path":"system.mpi.match_time","base":"36.6ns","value":"36.6ns","state":"undetermined","needs":null},{"path":"system.host.copy_rate","base":"119Gb/s","value":"119Gb/s","state":"undetermined","needs":null},{"path":"system.host.post_time","base":"45ns","value":"45ns","state":"undetermined","needs":null},{"path":"system.host.poll_time","base":"25ns","value":"25ns","state":"undetermined","needs":null},{"path":"system.host.receive_post_time","base":"10ns","value":"10ns","state":"undetermined","needs":null},{"path":"system.mpi.eager_limit","base":"16KiB","value":"16KiB","state":"undetermined","needs":null},{"path":"system.mpi.copy_limit","base":null,"value":null,"state":"undetermined","needs":null},{"path":"system.mpi.segment_size","base":null,"value":null,"state":"undetermined","needs":null},{"path":"system.mpi.rendezvous","base":"read","value":"read","state":"undetermined","needs":null},{"path":"system.mpi.rendezvous_window","base":null,"value":null,"state":"undetermined","needs":null},{"path":"system.adapter.inline_limit","base":"188B","value":"188B","state":"undetermined","needs":null},{"path":"system.transport.mtu","base":"4KiB","value":"4KiB","state":"undetermined","needs":null},{"path":"system.adapter.message_time","base":"10ns","value":"10ns","state":"undetermined","needs":"osu_mbw_mr with many pairs"},{"path":"system.adapter.total_rate","base":null,"value":null,"state":"undetermined","needs":"osu_bibw"},{"path":"system.host.shared_memory_latency","base":"350ns","value":"350ns","state":"undetermined","needs":"osu_latency within one node"},{"path":"system.host.shared_memory_rate","base":"56Gb/s","value":"56Gb/s","state":"undetermined","needs":"osu_latency within one node"}]}');
INSERT INTO results.profiles VALUES ('rack_4', 'e300c5de-3796-488f-9994-23d577c70d2d', 'rack-4', 'local', '', '2026-12-25 15:25:50.720256+00', '{"base: cabled","base: ib-edr
assumed:
  fabric:
    topology: {kind: file, file: \"sha256:27cd51dbdd09539e1c8df0eeb447da946fbb4e7df8492c099a2ca7c9f3cbcbc7\"}
"}');
INSERT INTO scheduler.experiment_sources VALUES ('3b305894-9c57-44c2-aacb-4eadc21b4b70', '{system: {profile: rack-4}, workload: {kind: osu_latency, sizes: 8}}', '{"parameter_paths":[]}', '{sha256:27cd51dbdd09539e1c8df0eeb447da946fbb4e7df8492c099a2ca7c9f3cbcbc7}', '\x7b226661756c7473223a5b5d2c2273656564223a312c2273797374656d223a7b2261646170746572223a7b22636861696e65645f6576656e7473223a66616c73652c22636f6e746578745f6279746573223a3235362c22636f6e746578745f6361636865223a313032342c2264657363726970746f725f70757368223a747275652c22646d615f74696d65223a302c226576656e745f74696d65223a302c22696e6c696e655f6c696d6974223a3138382c22696e6c696e655f72617465223a363033303030303030302c226c6174656e6379223a33313230302c226d617463685f74696d65223a302c226d61785f736765223a33302c226d6573736167655f74696d65223a31303030302c226d6973735f74696d65223a35303030302c226d6d75223a66616c73652c226f75745f6f665f6f72646572223a66616c73652c227261696c73223a312c2272656f726465725f77696e646f77223a3531322c2273656e645f627566666572223a36353533362c227368617265645f627573223a66616c73652c2273686f72745f6d6573736167655f6c696d6974223a3235362c2273686f72745f6d6573736167655f756e6974223a66616c73652c227461675f6d61746368696e67223a66616c73652c227472616e736c6174696f6e5f6361636865223a31363338342c227472616e736c6174696f6e5f7265616368223a36353533367d2c22627573223a7b22656666696369656e6379223a302e3935382c226b696e64223a22706369652d332e302d783136222c226c6174656e6379223a3330323030302c226d61785f7061796c6f6164223a3235362c226d61785f726561645f72657175657374223a3531327d2c22666162726963223a7b22646561646c6f636b5f61766f6964616e6365223a747275652c22666c6f775f636f6e74726f6c223a22637265646974222c226c696e6b223a7b226c6174656e6379223a31353030302c2272617465223a3130303030303030303030307d2c227265726f7574655f64656c6179223a3130303030303030302c22726f75746573223a22616c6c222c22726f7574696e67223a22737461746963222c22737769746368223a7b2262726f616463617374223a747275652c22627566666572223a36353533362c2265636e5f70726f626162696c697479223a312e302c22666f7277617264696e67223a226375745f7468726f756768222c226c6174656e6379223a39303030302c227261646978223a33367d2c22746f706f6c6f6779223a7b2266696c65223a227368613235363a32376364353164626464303935333965316338646630656562343437646139343666626234653764663834393263303939613263613763396633636263626337222c226b696e64223a2266696c65227d2c227669727475616c5f6c616e6573223a387d2c22686f7374223a7b22636f70795f626c6f636b5f74696d65223a31303030302c22636f70795f72617465223a3131393030303030303030302c226b65726e656c223a7b2263616c6c5f74696d65223a3530303030302c226661756c745f74696d65223a323030303030302c22696e746572727570745f74696d65223a343030303030302c227061636b65745f74696d65223a313030303030302c22736f636b65745f627566666572223a313034383537367d2c226d656d6f72795f72617465223a3430303030303030303030302c226e756d615f6c6174656e6379223a302c22706167655f73697a65223a343039362c2270696563655f74696d65223a353030302c22706f6c6c5f74696d65223a32353030302c22706f73745f74696d65223a34353030302c22726563656976655f706f73745f74696d65223a31303030302c227265647563655f72617465223a34303030303030303030302c22726567697374726174696f6e5f706167655f74696d65223a3130303030302c22726567697374726174696f6e5f74696d65223a31303030303030302c227368617265645f6d656d6f72795f6c6174656e6379223a3335303030302c227368617265645f6d656d6f72795f72617465223a35363030303030303030307d2c226d7069223a7b2262756c6b5f7472616e73666572223a2272646d61222c22636f6c6c65637469766573223a7b22616c6c676174686572223a226175746f222c22616c6c726564756365223a226175746f222c22616c6c746f616c6c223a226175746f222c2262617272696572223a226175746f222c226263617374223a226175746f222c22726564756365223a226175746f222c227265647563655f73636174746572223a226175746f227d2c2264617461747970655f71756575655f6465707468223a343039362c2264617461747970655f736368656d65223a226175746f222c2264617461747970655f7365676d656e74223a31363338342c2265616765725f6c696d6974223a31363338342c22667261676d656e745f73697a65223a383139322c226865616465725f6279746573223a31302c226d617463685f74696d65223a33363630302c226e6f64655f61776172655f6c696d6974223a36353533362c22726563656976655f62756666657273223a343039362c22726563656976655f74696d65223a32363230302c2272656e64657a766f7573223a2272656164222c2272656e64657a766f75735f74696d65223a313139303030302c227365617263685f74696d65223a353030302c2273656e645f6275666665725f74696d65223a33343030302c2273656e645f74696d65223a34373130302c227374726970655f73697a65223a31363338342c227a65726f5f636f70795f74696d65223a307d2c227472616e73706f7274223a7b2261636b5f6576657279223a382c22646371636e223a7b2261646469746976655f696e637265617365223a34303030303030302c22616c7068615f696e74657276616c223a35353030303030302c22666173745f7265636f766572795f7374657073223a352c226761696e223a302e30303339303632352c2268797065725f696e637265617365223a3230303030303030302c22696e6372656173655f6279746573223a31303438353736302c22696e6372656173655f696e74657276616c223a35353030303030302c226d696e5f72617465223a3130303030303030302c226e6f746963655f696e74657276616c223a35303030303030307d2c2266697273745f73657175656e6365223a302c226672616d696e675f6279746573223a32362c226b696e64223a227263222c226d7475223a343039362c226e6f745f72656164795f64656c6179223a3634303030303030302c226e6f745f72656164795f72657472696573223a22756e6c696d69746564222c226f75747374616e64696e675f7265616473223a31362c2272657472696573223a372c2274696d656f7574223a36373130383836343030302c2277696e646f77223a7b2262616e6477696474685f64656c61795f70726f6475637473223a312e357d7d7d2c22766572696679223a66616c73652c22776f726b6c6f6164223a7b226b696e64223a226f73755f6c6174656e6379222c22706c6163656d656e74223a22626c6f636b222c2272616e6b735f7065725f6e6f6465223a312c2273697a6573223a5b385d2c227761726d7570223a317d7d');
INSERT INTO scheduler.experiment_sources VALUES ('ad3d40c8-955b-4e6a-9fb6-e53374ce828b', '{measurements: [fe1652d4-9013-49d8-8a36-7401af7780f3], profile: ib-edr, topology: ''sha256:27cd51dbdd09539e1c8df0eeb447da946fbb4e7df8492c099a2ca7c9f3cbcbc7'', hosts: [a, b]}', '{"set":{},"hosts":{"topology":"sha256:27cd51dbdd09539e1c8df0eeb447da946fbb4e7df8492c099a2ca7c9f3cbcbc7","hosts":["a","b"]}}', '{sha256:27cd51dbdd09539e1c8df0eeb447da946fbb4e7df8492c099a2ca7c9f3cbcbc7}', '\x7b2272656c65617365223a22302e322e30222c2274657374626564223a7b226e616d65223a2269622d656472222c226275696c745f696e223a747275652c2270726f66696c65223a226465736372697074696f6e3a205c22496e66696e6942616e64204544522c203130302047622f732e20436f6e6e656374582d3420626568696e64205043496520332e302078313620696e2042726f616477656c6c2058656f6e732c2077697468204f70656e204d5049206f766572205543582e5c225c6e736f75726365733a5c6e20202d205c2243616c6962726174656420746f206f73755f6c6174656e637920616e64206f73755f6277206f6e2074686520416c61534b4120636c75737465722c206173207075626c697368656420627920537461636b48504320286769746875622e636f6d2f737461636b6870632f6870632d74657374732c2032303230295c225c6e20202d205c22536861726564206d656d6f727920697320617373756d65642066726f6d206f6e652d6e6f6465206f73755f6c6174656e6379206f6e2058656f6e732c206173207265706f72746564206174206769746875622e636f6d2f6f70656e2d6d70692f6f6d70692f6973737565732f3534393020616e64202f373738345c225c6e73706563696669636174696f6e3a5c6e20206275733a5c6e202020206b696e643a20706369652d332e302d7831365c6e2020616461707465723a5c6e202020206d61785f7367653a2033305c6e20207472616e73706f72743a5c6e202020206b696e643a2072635c6e202020206f75747374616e64696e675f72656164733a2031365c6e202020206d74753a20344b69425c6e202020206672616d696e675f62797465733a203236425c6e20206661627269633a5c6e202020206c696e6b3a5c6e202020202020726174653a2031303047622f735c6e202020207377697463683a5c6e20202020202072616469783a2033365c6e202020202020666f7277617264696e673a206375745f7468726f7567685c6e20202020726f7574696e673a207374617469635c6e20202020666c6f775f636f6e74726f6c3a206372656469745c6e6669747465643a5c6e2020686f73743a5c6e20202020706f73745f74696d653a2034356e735c6e20202020636f70795f726174653a2031313947622f735c6e20206275733a5c6e202020206c6174656e63793a203330326e735c6e20202020656666696369656e63793a20302e3935385c6e2020616461707465723a5c6e202020206c6174656e63793a2033312e326e735c6e20202020696e6c696e655f6c696d69743a20313838425c6e20202020696e6c696e655f726174653a20362e303347622f735c6e20206d70693a5c6e2020202065616765725f6c696d69743a2031364b69425c6e2020202073656e645f6275666665725f74696d653a2033346e735c6e2020202072656e64657a766f75733a20726561645c6e2020202072656e64657a766f75735f74696d653a20312e313975735c6e2020202073656e645f74696d653a2034372e316e735c6e20202020726563656976655f74696d653a2032362e326e735c6e202020206d617463685f74696d653a2033362e366e735c6e617373756d65643a5c6e2020686f73743a5c6e2020202070696563655f74696d653a20356e735c6e20202020706f6c6c5f74696d653a2032356e735c6e20202020726563656976655f706f73745f74696d653a2031306e735c6e20202020636f70795f626c6f636b5f74696d653a2031306e735c6e202020207265647563655f726174653a20343047622f735c6e202020206d656d6f72795f726174653a2034303047622f735c6e202020207368617265645f6d656d6f72795f6c6174656e63793a203335306e735c6e202020207368617265645f6d656d6f72795f726174653a20353647622f735c6e20202020726567697374726174696f6e5f74696d653a20313075735c6e20202020726567697374726174696f6e5f706167655f74696d653a203130306e735c6e20206275733a5c6e202020206d61785f7061796c6f61643a20323536425c6e202020206d61785f726561645f726571756573743a20353132425c6e2020616461707465723a5c6e202020206d6573736167655f74696d653a2031306e735c6e20202020636f6e746578745f63616368653a20313032345c6e202020207472616e736c6174696f6e5f63616368653a2031363338345c6e202020206d6973735f74696d653a2035306e735c6e20207472616e73706f72743a5c6e2020202061636b5f65766572793a20385c6e20206661627269633a5c6e202020206c696e6b3a5c6e2020202020206c6174656e63793a2031356e735c6e202020207377697463683a5c6e2020202020206c6174656e63793a2039306e735c6e2020202020206275666665723a2036344b69425c6e20206d70693a5c6e202020206865616465725f62797465733a203130425c6e202020207365617263685f74696d653a20356e735c6e20202020726563656976655f627566666572733a20343039365c6e222c22736574223a5b5d7d2c22726f7773223a5b7b2262656e63686d61726b223a226f73755f6c6174656e6379222c226e6f646573223a322c2272616e6b735f7065725f6e6f6465223a312c2273697a655f6279746573223a312c2276616c7565223a312e36312c22756e6974223a227573227d2c7b2262656e63686d61726b223a226f73755f6c6174656e6379222c226e6f646573223a322c2272616e6b735f7065725f6e6f6465223a312c2273697a655f6279746573223a322c2276616c7565223a312e362c22756e6974223a227573227d2c7b2262656e63686d61726b223a226f73755f6c6174656e6379222c226e6f646573223a322c2272616e6b735f7065725f6e6f6465223a312c2273697a655f6279746573223a342c2276616c7565223a312e362c22756e6974223a227573227d2c7b2262656e63686d61726b223a226f73755f6c6174656e6379222c226e6f646573223a322c2272616e6b735f7065725f6e6f6465223a312c2273697a655f6279746573223a382c2276616c7565223a312e36312c22756e6974223a227573227d2c7b2262656e63686d61726b223a226f73755f616c6c726564756365222c226e6f646573223a6e756c6c2c2272616e6b735f7065725f6e6f6465223a6e756c6c2c2273697a655f6279746573223a382c2276616c7565223a352e322c22756e6974223a227573227d5d2c22686f737473223a7b22746f706f6c6f6779223a227368613235363a32376364353164626464303935333965316338646630656562343437646139343666626234653764663834393263303939613263613763396633636263626337222c22686f737473223a5b2261222c2262225d7d7d');
INSERT INTO scheduler.experiment_sources VALUES ('aebdc87d-b77f-428c-b89c-965d4b4d4c1b', '{measurements: [fe1652d4-9013-49d8-8a36-7401af7780f3], profile: rack-4}', '{"set":{},"hosts":null}', '{sha256:27cd51dbdd09539e1c8df0eeb447da946fbb4e7df8492c099a2ca7c9f3cbcbc7}', '\x7b2272656c65617365223a22302e322e30222c2274657374626564223a7b226e616d65223a227261636b2d34222c226275696c745f696e223a66616c73652c2270726f66696c65223a226465736372697074696f6e3a205c225c225c6e736f75726365733a5c6e20202d205c2243616c6962726174656420746f206f73755f6c6174656e637920616e64206f73755f6277206f6e2074686520416c61534b4120636c75737465722c206173207075626c697368656420627920537461636b48504320286769746875622e636f6d2f737461636b6870632f6870632d74657374732c2032303230295c225c6e20202d205c22536861726564206d656d6f727920697320617373756d65642066726f6d206f6e652d6e6f6465206f73755f6c6174656e6379206f6e2058656f6e732c206173207265706f72746564206174206769746875622e636f6d2f6f70656e2d6d70692f6f6d70692f6973737565732f3534393020616e64202f373738345c225c6e73706563696669636174696f6e3a5c6e20206275733a5c6e202020206b696e643a20706369652d332e302d7831365c6e2020616461707465723a5c6e202020206d61785f7367653a2033305c6e20207472616e73706f72743a5c6e202020206b696e643a2072635c6e202020206f75747374616e64696e675f72656164733a2031365c6e202020206d74753a20344b69425c6e202020206672616d696e675f62797465733a203236425c6e20206661627269633a5c6e202020206c696e6b3a5c6e202020202020726174653a2031303047622f735c6e202020207377697463683a5c6e20202020202072616469783a2033365c6e202020202020666f7277617264696e673a206375745f7468726f7567685c6e20202020726f7574696e673a207374617469635c6e20202020666c6f775f636f6e74726f6c3a206372656469745c6e6669747465643a5c6e2020686f73743a5c6e20202020706f73745f74696d653a2034356e735c6e20202020636f70795f726174653a2031313947622f735c6e20206275733a5c6e202020206c6174656e63793a203330326e735c6e20202020656666696369656e63793a20302e3935385c6e2020616461707465723a5c6e202020206c6174656e63793a2033312e326e735c6e20202020696e6c696e655f6c696d69743a20313838425c6e20202020696e6c696e655f726174653a20362e303347622f735c6e20206d70693a5c6e2020202065616765725f6c696d69743a2031364b69425c6e2020202073656e645f6275666665725f74696d653a2033346e735c6e2020202072656e64657a766f75733a20726561645c6e2020202072656e64657a766f75735f74696d653a20312e313975735c6e2020202073656e645f74696d653a2034372e316e735c6e20202020726563656976655f74696d653a2032362e326e735c6e202020206d617463685f74696d653a2033362e366e735c6e617373756d65643a5c6e2020686f73743a5c6e2020202070696563655f74696d653a20356e735c6e20202020706f6c6c5f74696d653a2032356e735c6e20202020726563656976655f706f73745f74696d653a2031306e735c6e20202020636f70795f626c6f636b5f74696d653a2031306e735c6e202020207265647563655f726174653a20343047622f735c6e202020206d656d6f72795f726174653a2034303047622f735c6e202020207368617265645f6d656d6f72795f6c6174656e63793a203335306e735c6e202020207368617265645f6d656d6f72795f726174653a20353647622f735c6e20202020726567697374726174696f6e5f74696d653a20313075735c6e20202020726567697374726174696f6e5f706167655f74696d653a203130306e735c6e20206275733a5c6e202020206d61785f7061796c6f61643a20323536425c6e202020206d61785f726561645f726571756573743a20353132425c6e2020616461707465723a5c6e202020206d6573736167655f74696d653a2031306e735c6e20202020636f6e746578745f63616368653a20313032345c6e202020207472616e736c6174696f6e5f63616368653a2031363338345c6e202020206d6973735f74696d653a2035306e735c6e20207472616e73706f72743a5c6e2020202061636b5f65766572793a20385c6e20206661627269633a5c6e20202020746f706f6c6f67793a5c6e2020202020206b696e643a2066696c655c6e20202020202066696c653a205c227368613235363a323763643531646264643039353339653163386466306565623434376461393436666262346537646638343932633039396132636137633966336362636263375c225c6e202020206c696e6b3a5c6e2020202020206c6174656e63793a2031356e735c6e202020207377697463683a5c6e2020202020206c6174656e63793a2039306e735c6e2020202020206275666665723a2036344b69425c6e20206d70693a5c6e202020206865616465725f62797465733a203130425c6e202020207365617263685f74696d653a20356e735c6e20202020726563656976655f627566666572733a20343039365c6e222c22736574223a5b5d7d2c22726f7773223a5b7b2262656e63686d61726b223a226f73755f6c6174656e6379222c226e6f646573223a322c2272616e6b735f7065725f6e6f6465223a312c2273697a655f6279746573223a312c2276616c7565223a312e36312c22756e6974223a227573227d2c7b2262656e63686d61726b223a226f73755f6c6174656e6379222c226e6f646573223a322c2272616e6b735f7065725f6e6f6465223a312c2273697a655f6279746573223a322c2276616c7565223a312e362c22756e6974223a227573227d2c7b2262656e63686d61726b223a226f73755f6c6174656e6379222c226e6f646573223a322c2272616e6b735f7065725f6e6f6465223a312c2273697a655f6279746573223a342c2276616c7565223a312e362c22756e6974223a227573227d2c7b2262656e63686d61726b223a226f73755f6c6174656e6379222c226e6f646573223a322c2272616e6b735f7065725f6e6f6465223a312c2273697a655f6279746573223a382c2276616c7565223a312e36312c22756e6974223a227573227d2c7b2262656e63686d61726b223a226f73755f616c6c726564756365222c226e6f646573223a6e756c6c2c2272616e6b735f7065725f6e6f6465223a6e756c6c2c2273697a655f6279746573223a382c2276616c7565223a352e322c22756e6974223a227573227d5d2c22686f737473223a6e756c6c7d');
INSERT INTO scheduler.experiments OVERRIDING SYSTEM VALUE VALUES ('3b305894-9c57-44c2-aacb-4eadc21b4b70', 1, 'run', 'local', 'osu_latency on rack-4', '', '{}', NULL, 'f442a36d10250300d9e8c98b21295e557bd60cf0d92b79cc603d567a323cd8c5', '0.2.0', 200000, '2026-12-25 15:25:52.576401+00', '2026-12-25 15:25:57.576836+00', 1, 0, 0, 1, 0, 0, 0, DEFAULT, '2026-12-25 15:25:52.772722+00', 3.358526332, 2692);
INSERT INTO scheduler.experiments OVERRIDING SYSTEM VALUE VALUES ('ad3d40c8-955b-4e6a-9fb6-e53374ce828b', 2, 'diagnosis', 'local', 'Größe on ib-edr', 'ib-edr', '{fe1652d4-9013-49d8-8a36-7401af7780f3}', NULL, '8388106d4312946643bcfb1e44f731246c50739261846206c442d2898d483a07', '0.2.0', 200000, '2026-12-25 15:25:58.901523+00', '2026-12-25 15:26:02.412461+00', 1, 0, 0, 1, 0, 0, 0, DEFAULT, '2026-12-25 15:25:58.996671+00', 3.222284116, 2480);
INSERT INTO scheduler.experiments OVERRIDING SYSTEM VALUE VALUES ('aebdc87d-b77f-428c-b89c-965d4b4d4c1b', 3, 'calibration', 'local', 'Größe on rack-4', 'rack-4', '{fe1652d4-9013-49d8-8a36-7401af7780f3}', NULL, '75226014c315e78cdfc599b5275f840b2544fc1a7966808bb658356d5032e8cf', '0.2.0', 200000, '2026-12-25 15:26:01.119999+00', '2026-12-25 15:26:55.781754+00', 1, 0, 0, 1, 0, 0, 0, DEFAULT, '2026-12-25 15:26:01.307196+00', 54.262706098, 2403);
INSERT INTO scheduler.flyway_schema_history VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"scheduler"', NULL, 'fabricbench', '2026-12-25 15:25:04.647796', 0, true);
INSERT INTO scheduler.flyway_schema_history VALUES (1, '1', 'experiments tasks and leases', 'SQL', 'V1__experiments_tasks_and_leases.sql', -1511365647, 'fabricbench', '2026-12-25 15:25:05.521734', 423, true);
INSERT INTO scheduler.owners VALUES ('local', '2026-12-25 15:26:01.307196+00');
INSERT INTO scheduler.tasks VALUES ('3b305894-9c57-44c2-aacb-4eadc21b4b70', 0, 'succeeded', 1, NULL, false, 0, false, 'bec6b9333a1f82505dc8ba02b39730de62decd28684c3eefbc5520d9101c0614', 'f0131d8ed5ff88faa5d2134dff09ad39fcde4cf8324518b61e0ed7edd7e67dff', '2', NULL, '{"case":null,"parameters":{},"seed":1}', '\x78bb79e05e89edd63101000000c2a0e0965f094f48c1c4522cc5522cc5522cc5522cc5522c1fb10c79e05e89');
INSERT INTO scheduler.tasks VALUES ('ad3d40c8-955b-4e6a-9fb6-e53374ce828b', 0, 'succeeded', 1, NULL, false, 0, false, '4e3f8298bae8cc0f3b82094177403a669aec177a6a7a26c41c86c58866c8ad66', '2ae1354deb9c2d98dda470ae4de6adf8d60614592f193bb4b66f4d7bf5b9eeb1', '2', NULL, '{}', '\x78bbdc842641ab1e6da88d36d4461b6aa30db5d186da68436db4a136da501b6da80dce861a00dc842641');
INSERT INTO scheduler.tasks VALUES ('aebdc87d-b77f-428c-b89c-965d4b4d4c1b', 0, 'succeeded', 1, NULL, false, 0, false, '0e4177df36843167a65930ef22754ffcdb7482d20ec874ccafccb3126d00d2ba', '59ce53ba7827ca0775a5605420faa724e82cf7f108aa2f2bd079fe13add51135', '2', NULL, '{}', '\x78bb7e2a0d45ab1e6d5b8db6ad46db56a36dabd1b6d568db6ab46d35dab61a6d5b51ad6d05007e2a0d45');
SELECT pg_catalog.setval('results.measurements_sequence_seq', 1, true);
SELECT pg_catalog.setval('scheduler.experiments_sequence_seq', 3, true);
SELECT pg_catalog.setval('scheduler.leases_id_seq', 3, true);
ALTER TABLE ONLY results.file_chunks
    ADD CONSTRAINT file_chunks_pkey PRIMARY KEY (file_id, offset_bytes);
ALTER TABLE ONLY results.file_links
    ADD CONSTRAINT file_links_pkey PRIMARY KEY (experiment_id, file_id);
ALTER TABLE ONLY results.files
    ADD CONSTRAINT files_pkey PRIMARY KEY (id);
ALTER TABLE ONLY results.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);
ALTER TABLE ONLY results.forgotten_experiments
    ADD CONSTRAINT forgotten_experiments_pkey PRIMARY KEY (experiment_id);
ALTER TABLE ONLY results.measurement_rows
    ADD CONSTRAINT measurement_rows_pkey PRIMARY KEY (measurement_id, row_index);
ALTER TABLE ONLY results.measurements
    ADD CONSTRAINT measurements_pkey PRIMARY KEY (id);
ALTER TABLE ONLY results.measurements
    ADD CONSTRAINT measurements_sequence_key UNIQUE (sequence);
ALTER TABLE ONLY results.outcome_digests
    ADD CONSTRAINT outcome_digests_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY results.outcome_links
    ADD CONSTRAINT outcome_links_pkey PRIMARY KEY (experiment_id, hash);
ALTER TABLE ONLY results.outcomes
    ADD CONSTRAINT outcomes_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY results.profiles
    ADD CONSTRAINT profiles_id_key UNIQUE (id);
ALTER TABLE ONLY results.profiles
    ADD CONSTRAINT profiles_pkey PRIMARY KEY (folded_name);
ALTER TABLE ONLY scheduler.experiment_sources
    ADD CONSTRAINT experiment_sources_pkey PRIMARY KEY (experiment_id);
ALTER TABLE ONLY scheduler.experiments
    ADD CONSTRAINT experiments_owner_idempotency_key_key UNIQUE (owner, idempotency_key);
ALTER TABLE ONLY scheduler.experiments
    ADD CONSTRAINT experiments_pkey PRIMARY KEY (id);
ALTER TABLE ONLY scheduler.experiments
    ADD CONSTRAINT experiments_sequence_key UNIQUE (sequence);
ALTER TABLE ONLY scheduler.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);
ALTER TABLE ONLY scheduler.leases
    ADD CONSTRAINT leases_pkey PRIMARY KEY (id);
ALTER TABLE ONLY scheduler.owners
    ADD CONSTRAINT owners_pkey PRIMARY KEY (name);
ALTER TABLE ONLY scheduler.tasks
    ADD CONSTRAINT tasks_pkey PRIMARY KEY (experiment_id, task_index);
ALTER TABLE ONLY scheduler.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (id);
ALTER TABLE ONLY scheduler.tokens
    ADD CONSTRAINT tokens_secret_hash_key UNIQUE (secret_hash);
ALTER TABLE ONLY scheduler.tombstones
    ADD CONSTRAINT tombstones_pkey PRIMARY KEY (experiment_id);
ALTER TABLE ONLY scheduler.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (id);
CREATE INDEX file_links_by_file ON results.file_links USING btree (file_id);
CREATE INDEX flyway_schema_history_s_idx ON results.flyway_schema_history USING btree (success);
CREATE INDEX outcome_links_by_hash ON results.outcome_links USING btree (hash);
CREATE INDEX experiments_by_owner ON scheduler.experiments USING btree (owner, sequence);
CREATE INDEX experiments_by_state ON scheduler.experiments USING btree (state, sequence);
CREATE INDEX flyway_schema_history_s_idx ON scheduler.flyway_schema_history USING btree (success);
CREATE INDEX tasks_by_lease ON scheduler.tasks USING btree (lease_id) WHERE (lease_id IS NOT NULL);
CREATE INDEX tasks_queued ON scheduler.tasks USING btree (experiment_id, task_index) WHERE (state = 'queued'::text);
ALTER TABLE ONLY results.file_chunks
    ADD CONSTRAINT file_chunks_file_id_fkey FOREIGN KEY (file_id) REFERENCES results.files(id) ON DELETE CASCADE;
ALTER TABLE ONLY results.file_links
    ADD CONSTRAINT file_links_file_id_fkey FOREIGN KEY (file_id) REFERENCES results.files(id);
ALTER TABLE ONLY results.measurement_rows
    ADD CONSTRAINT measurement_rows_measurement_id_fkey FOREIGN KEY (measurement_id) REFERENCES results.measurements(id) ON DELETE CASCADE;
ALTER TABLE ONLY results.outcome_digests
    ADD CONSTRAINT outcome_digests_hash_fkey FOREIGN KEY (hash) REFERENCES results.outcomes(hash) ON DELETE CASCADE;
ALTER TABLE ONLY results.outcome_links
    ADD CONSTRAINT outcome_links_hash_fkey FOREIGN KEY (hash) REFERENCES results.outcomes(hash);
ALTER TABLE ONLY scheduler.experiment_sources
    ADD CONSTRAINT experiment_sources_experiment_id_fkey FOREIGN KEY (experiment_id) REFERENCES scheduler.experiments(id) ON DELETE CASCADE;
ALTER TABLE ONLY scheduler.leases
    ADD CONSTRAINT leases_experiment_id_fkey FOREIGN KEY (experiment_id) REFERENCES scheduler.experiments(id) ON DELETE CASCADE;
ALTER TABLE ONLY scheduler.tasks
    ADD CONSTRAINT tasks_experiment_id_fkey FOREIGN KEY (experiment_id) REFERENCES scheduler.experiments(id) ON DELETE CASCADE;
