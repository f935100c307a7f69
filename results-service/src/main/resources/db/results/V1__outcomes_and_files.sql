-- The result is text and not jsonb, which would reorder its keys and rewrite its numbers.
create table outcomes (
    hash          text collate "C" primary key,
    model_version text not null,
    size_bytes    integer not null,
    stored_at     timestamptz not null default now(),
    result_json   text not null
);

create table outcome_links (
    experiment_id uuid not null,
    hash          text collate "C" not null references outcomes,
    primary key (experiment_id, hash)
);
create index outcome_links_by_hash on outcome_links (hash);

create table files (
    id          text collate "C" primary key,
    size_bytes  bigint not null,
    -- The latest upload of these bytes.
    uploaded_at timestamptz not null default now()
);

create table file_chunks (
    file_id      text collate "C" not null references files on delete cascade,
    offset_bytes bigint not null,
    content      bytea not null,
    primary key (file_id, offset_bytes)
);

create table file_links (
    experiment_id uuid not null,
    file_id       text collate "C" not null references files,
    linked_at     timestamptz not null default now(),
    primary key (experiment_id, file_id)
);
create index file_links_by_file on file_links (file_id);

-- Deleted experiments, so that a result that was on its way cannot link to one again.
create table forgotten_experiments (
    experiment_id uuid primary key,
    forgotten_at  timestamptz not null default now()
);
