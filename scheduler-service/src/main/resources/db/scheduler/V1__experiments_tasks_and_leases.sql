-- A transaction that changes a task locks its experiment's row first, and moves the counts there with it.
create table experiments (
    id                 uuid primary key,
    sequence           bigint generated always as identity unique,
    kind               text not null,
    owner              text not null,
    name               text not null,
    description        text not null,
    tags               text[] not null,
    idempotency_key    text,
    request_hash       text not null,
    release            text not null,
    release_rank       bigint not null,
    created_at         timestamptz not null default now(),
    finished_at        timestamptz,
    total              integer not null,
    queued             integer not null,
    running            integer not null default 0,
    succeeded          integer not null default 0,
    failed             integer not null default 0,
    cancelled          integer not null default 0,
    reused             integer not null default 0,
    state              text not null generated always as (case
                           when queued = total then 'queued'
                           when queued + running > 0 then 'running'
                           when cancelled > 0 then 'cancelled'
                           when failed > 0 then 'failed'
                           else 'succeeded' end) stored,
    -- For sharing the workers, and for sizing batches.
    served_at          timestamptz not null default now(),
    mean_task_seconds  double precision,
    largest_spec_bytes integer not null,
    unique (owner, idempotency_key),
    check (queued + running + succeeded + failed + cancelled = total),
    check (least(queued, running, succeeded, failed, cancelled, reused, succeeded - reused) >= 0)
);
-- No index names a count, so that moving the counts rewrites no index.
create index experiments_by_state on experiments (state, sequence);
create index experiments_by_owner on experiments (owner, sequence);

create table experiment_sources (
    experiment_id   uuid primary key references experiments on delete cascade,
    file_text       text not null,
    details_json    text not null,
    file_ids        text[] not null,
    spec_dictionary bytea not null
);

create table tasks (
    experiment_id uuid not null references experiments on delete cascade,
    task_index    integer not null,
    state         text not null default 'queued'
                  check (state in ('queued', 'running', 'succeeded', 'failed', 'cancelled')),
    attempt       integer not null default 0,
    lease_id      bigint,
    -- Whether it runs by itself, and how many workers were lost while it did.
    alone         boolean not null default false,
    lost_workers  integer not null default 0,
    reused        boolean not null default false,
    spec_hash     text not null,
    outcome_hash  text,
    model_version text,
    error         text,
    label_json    text not null,
    -- Canonical JSON in UTF-8, as a zlib stream whose preset dictionary is the experiment's spec_dictionary.
    spec          bytea not null,
    primary key (experiment_id, task_index),
    check ((state = 'running') = (lease_id is not null)),
    check ((state = 'succeeded') = (outcome_hash is not null))
);
create index tasks_queued on tasks (experiment_id, task_index) where state = 'queued';
create index tasks_by_lease on tasks (lease_id) where lease_id is not null;

-- One for each batch that a worker holds.
create table leases (
    id            bigint generated always as identity primary key,
    experiment_id uuid not null references experiments on delete cascade,
    worker_id     uuid not null,
    expires_at    timestamptz not null,
    running_index integer,
    progress      double precision not null default 0
);

create table owners (
    name      text primary key,
    served_at timestamptz not null
);

create table workers (
    id            uuid primary key,
    name          text not null,
    release       text not null,
    model_version text not null,
    slots         integer not null,
    kinds         text[] not null,
    started_at    timestamptz not null default now(),
    live_until    timestamptz not null,
    seen_at       timestamptz not null default now()
);

-- Experiments that the results service has yet to be told to forget.
create table tombstones (
    experiment_id uuid primary key,
    due_at        timestamptz not null
);

create table tokens (
    id          uuid primary key,
    secret_hash text not null unique,
    owner       text not null,
    admin       boolean not null,
    created_at  timestamptz not null,
    revoked_at  timestamptz
);
