create table measurements (
    id         uuid primary key,
    sequence   bigint generated always as identity unique,
    owner      text not null,
    name       text not null,
    created_at timestamptz not null default now(),
    benchmarks text[] not null,
    row_count  integer not null,
    notes      text[] not null,
    file_text  text not null
);

create table measurement_rows (
    measurement_id uuid not null references measurements on delete cascade,
    row_index      integer not null,
    benchmark      text not null,
    nodes          integer,
    ranks_per_node integer,
    size_bytes     bigint not null,
    value          double precision not null,
    unit           text not null,
    primary key (measurement_id, row_index)
);

create table profiles (
    -- The name in lower case, with _ for each -.
    folded_name text collate "C" primary key,
    -- It holds the profile's files, in file_links, as an experiment's id does.
    id          uuid not null unique,
    name        text not null,
    owner       text not null,
    description text not null,
    updated_at  timestamptz not null default now(),
    -- Its own text, then those of the saved profiles under it, as they were when it was saved.
    texts       text[] not null
);
