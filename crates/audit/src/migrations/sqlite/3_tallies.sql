CREATE TABLE tallies (
    minutes INTEGER NOT NULL,
    start TEXT NOT NULL,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (minutes, start, kind, name)
) STRICT, WITHOUT ROWID;

CREATE INDEX records_by_action ON records (final_action, sequence) WHERE final_action != 'allow';

CREATE INDEX reviews_pending ON reviews (expires) WHERE status = 'pending';

CREATE TABLE traces (
    id TEXT PRIMARY KEY,
    time TEXT NOT NULL,
    verdict TEXT NOT NULL,
    spans INTEGER NOT NULL,
    summary TEXT NOT NULL,
    report TEXT NOT NULL
) STRICT;

CREATE INDEX traces_by_verdict ON traces (verdict, id);
CREATE INDEX traces_by_time ON traces (time);
