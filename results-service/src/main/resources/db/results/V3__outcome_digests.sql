-- The numbers of an outcome by metric, so that a chart of many runs reads one metric and parses no result. A digest
-- holds nothing that its outcome lacks: one that is missing is made when it is first wanted.
create table outcome_digests (
    hash        text collate "C" primary key references outcomes on delete cascade,
    -- JSON: each point's size and job, and the metrics' keys. The runs of a sweep mostly have the same text here.
    outline     text not null,
    -- One for each point, joined by commas.
    bottlenecks text not null,
    -- For each metric in turn, a big-endian double for each point; NaN where the point lacks the metric.
    figures     bytea not null
);
