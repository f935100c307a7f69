-- A database as release 0.1.0 leaves it, with rows in every table, from pg_dump --inserts --no-owner.
-- It is never edited. A release that adds a migration adds a dump of its own.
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
INSERT INTO results.file_chunks VALUES ('sha256:d92db6170d02424a8f397cc4ddca928717621cd6da25548671b5eb476b31abec', 0, '\x4e6f64657320320a436f6e6e656374696f6e7320310a302d3e3120737461727420302073697a6520343039360a');
INSERT INTO results.file_links VALUES ('dec855dd-fe84-452b-a527-f766923ac3ff', 'sha256:d92db6170d02424a8f397cc4ddca928717621cd6da25548671b5eb476b31abec', '2026-12-25 11:55:18.583666+00');
INSERT INTO results.files VALUES ('sha256:d92db6170d02424a8f397cc4ddca928717621cd6da25548671b5eb476b31abec', 45, '2026-12-25 11:55:17.646423+00');
INSERT INTO results.flyway_schema_history VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"results"', NULL, 'fabricbench', '2026-12-25 11:55:12.65378', 0, true);
INSERT INTO results.flyway_schema_history VALUES (1, '1', 'outcomes and files', 'SQL', 'V1__outcomes_and_files.sql', -131716086, 'fabricbench', '2026-12-25 11:55:12.728103', 29, true);
INSERT INTO results.forgotten_experiments VALUES ('063ad1bc-b1a7-4c60-9503-8267a02e785e', '2026-12-25 11:55:18.480051+00');
INSERT INTO results.outcome_links VALUES ('dec855dd-fe84-452b-a527-f766923ac3ff', '31c8dccf3ebd13b40f9578047a9986dd21dacf02759e6369e4c70fb9512b3df6');
INSERT INTO results.outcome_links VALUES ('232aa69f-1d35-4f6a-af48-b005d4bf0476', '31c8dccf3ebd13b40f9578047a9986dd21dacf02759e6369e4c70fb9512b3df6');
INSERT INTO results.outcome_links VALUES ('7ee706a3-db67-4e0e-92e8-86c2b3954887', 'f0b31b69073ef96fd7296757cf96e0962efcd73822b0262a4f748c611d2ab081');
INSERT INTO results.outcomes VALUES ('31c8dccf3ebd13b40f9578047a9986dd21dacf02759e6369e4c70fb9512b3df6', '1', 12, '2026-12-25 11:55:18.686104+00', '[{"seed":0}]');
INSERT INTO results.outcomes VALUES ('f0b31b69073ef96fd7296757cf96e0962efcd73822b0262a4f748c611d2ab081', '1', 12, '2026-12-25 11:55:19.204043+00', '[{"seed":5}]');
INSERT INTO scheduler.experiment_sources VALUES ('dec855dd-fe84-452b-a527-f766923ac3ff', 'name: Größe
', '{}', '{sha256:d92db6170d02424a8f397cc4ddca928717621cd6da25548671b5eb476b31abec}', '\x7b2273656564223a307d');
INSERT INTO scheduler.experiment_sources VALUES ('232aa69f-1d35-4f6a-af48-b005d4bf0476', '', '', '{}', '\x7b2273656564223a307d');
INSERT INTO scheduler.experiments OVERRIDING SYSTEM VALUE VALUES ('dec855dd-fe84-452b-a527-f766923ac3ff', 2, 'run', 'team-a', 'Größe', 'one of each ending', '{paper}', 'key-1', 'request-1', '0.1.0', 100000, '2026-12-25 11:55:18.591409+00', '2026-12-25 11:55:18.767403+00', 3, 0, 0, 1, 1, 1, 0, DEFAULT, '2026-12-25 11:55:18.732386+00', 0.01, 21);
INSERT INTO scheduler.experiments OVERRIDING SYSTEM VALUE VALUES ('232aa69f-1d35-4f6a-af48-b005d4bf0476', 3, 'run', 'team-b', 'unfinished', '', '{}', NULL, '', '0.1.0', 100000, '2026-12-25 11:55:18.786926+00', NULL, 3, 1, 1, 1, 0, 0, 1, DEFAULT, '2026-12-25 11:55:18.902913+00', NULL, 21);
INSERT INTO scheduler.flyway_schema_history VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"scheduler"', NULL, 'fabricbench', '2026-12-25 11:55:16.56087', 0, true);
INSERT INTO scheduler.flyway_schema_history VALUES (1, '1', 'experiments tasks and leases', 'SQL', 'V1__experiments_tasks_and_leases.sql', -1511365647, 'fabricbench', '2026-12-25 11:55:16.576297', 27, true);
INSERT INTO scheduler.leases OVERRIDING SYSTEM VALUE VALUES (3, '232aa69f-1d35-4f6a-af48-b005d4bf0476', '6f7b6ca7-7ab6-44dc-b547-b00efa075811', '2026-12-25 12:55:18.937517+00', 1, 0.5);
INSERT INTO scheduler.owners VALUES ('team-b', '2026-12-25 11:55:18.902913+00');
INSERT INTO scheduler.owners VALUES ('team-a', '2026-12-25 11:55:19.168505+00');
INSERT INTO scheduler.tasks VALUES ('dec855dd-fe84-452b-a527-f766923ac3ff', 0, 'succeeded', 1, NULL, false, 0, false, '4734a650cee2f68be7111d938cfc811b4ef4c03f4defec396334fe38aad1bc18', '31c8dccf3ebd13b40f9578047a9986dd21dacf02759e6369e4c70fb9512b3df6', '1', NULL, '{"n":0}', '\x78bb12ca0348ab86b30012ca0348');
INSERT INTO scheduler.tasks VALUES ('dec855dd-fe84-452b-a527-f766923ac3ff', 1, 'failed', 1, NULL, false, 0, false, 'f170f81cb9391e6ad7c5c6356d39eed2fe28ced05fceebbfde5bd7ca6d40692a', NULL, '1', 'rank 0 waits for rank 1', '{"n":1}', '\x78bb12ca0348ab86b20c6b0112cc0349');
INSERT INTO scheduler.tasks VALUES ('dec855dd-fe84-452b-a527-f766923ac3ff', 2, 'cancelled', 1, NULL, false, 0, false, 'd8d77cad7a945c7414edb365c943b7df89ef68bb56f405437a217cb91725fed2', NULL, NULL, NULL, '{"n":2}', '\x78bb12ca0348ab86b28c6a0112ce034a');
INSERT INTO scheduler.tasks VALUES ('232aa69f-1d35-4f6a-af48-b005d4bf0476', 2, 'queued', 0, NULL, false, 0, false, 'f3a1d04835757c6ed7c7d39e677be9b2763a15be310adab1378a827ae0ec6890', NULL, NULL, NULL, '{"n":2}', '\x78bb12ca0348ab86b24c6a0112d2034c');
INSERT INTO scheduler.tasks VALUES ('232aa69f-1d35-4f6a-af48-b005d4bf0476', 0, 'succeeded', 0, NULL, false, 0, true, '4734a650cee2f68be7111d938cfc811b4ef4c03f4defec396334fe38aad1bc18', '31c8dccf3ebd13b40f9578047a9986dd21dacf02759e6369e4c70fb9512b3df6', '1', NULL, '{"n":0}', '\x78bb12ca0348ab86b30012ca0348');
INSERT INTO scheduler.tasks VALUES ('232aa69f-1d35-4f6a-af48-b005d4bf0476', 1, 'running', 1, 3, false, 0, false, '28d5e395c8803363fcc8feb950d61506fa8a40c34b56ccca699b19e3ffcaaa32', NULL, NULL, NULL, '{"n":1}', '\x78bb12ca0348ab86b28c6b0112d0034b');
INSERT INTO scheduler.tokens VALUES ('b30978cd-daa3-4985-bf5b-748e9b419262', 'c141aba259aecb2e08028dedf3bfddfb1c17edb7b6385c57341269a7f86dea24', 'team-a', true, '2026-12-25 11:55:18.962105+00', NULL);
INSERT INTO scheduler.tokens VALUES ('016695d3-f534-4ef3-a860-0c137647cd5d', 'ea8024ab4062a98170760adaf6f4c759eff0af9f4a02a2400fce188875718af4', 'team-b', true, '2026-12-25 11:55:19.057539+00', '2026-12-25 11:55:19.099468+00');
INSERT INTO scheduler.tombstones VALUES ('7ee706a3-db67-4e0e-92e8-86c2b3954887', '2026-12-25 11:55:19.267767+00');
INSERT INTO scheduler.workers VALUES ('6f7b6ca7-7ab6-44dc-b547-b00efa075811', 'worker-1', '0.1.0', '1', 1, '{run}', '2026-12-25 11:55:17.713779+00', '2026-12-25 12:55:18.934872+00', '2026-12-25 11:55:18.934872+00');
SELECT pg_catalog.setval('scheduler.experiments_sequence_seq', 4, true);
SELECT pg_catalog.setval('scheduler.leases_id_seq', 4, true);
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
ALTER TABLE ONLY results.outcome_links
    ADD CONSTRAINT outcome_links_pkey PRIMARY KEY (experiment_id, hash);
ALTER TABLE ONLY results.outcomes
    ADD CONSTRAINT outcomes_pkey PRIMARY KEY (hash);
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
ALTER TABLE ONLY results.outcome_links
    ADD CONSTRAINT outcome_links_hash_fkey FOREIGN KEY (hash) REFERENCES results.outcomes(hash);
ALTER TABLE ONLY scheduler.experiment_sources
    ADD CONSTRAINT experiment_sources_experiment_id_fkey FOREIGN KEY (experiment_id) REFERENCES scheduler.experiments(id) ON DELETE CASCADE;
ALTER TABLE ONLY scheduler.leases
    ADD CONSTRAINT leases_experiment_id_fkey FOREIGN KEY (experiment_id) REFERENCES scheduler.experiments(id) ON DELETE CASCADE;
ALTER TABLE ONLY scheduler.tasks
    ADD CONSTRAINT tasks_experiment_id_fkey FOREIGN KEY (experiment_id) REFERENCES scheduler.experiments(id) ON DELETE CASCADE;
