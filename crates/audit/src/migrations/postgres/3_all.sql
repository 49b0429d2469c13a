CREATE SCHEMA IF NOT EXISTS gatewright;

CREATE TABLE format (version BIGINT NOT NULL);
INSERT INTO format VALUES (0);

CREATE TABLE records (
    sequence BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    request_id TEXT COLLATE "C" NOT NULL UNIQUE,
    time TEXT COLLATE "C" NOT NULL,
    final_action TEXT NOT NULL,
    record TEXT NOT NULL
);

CREATE INDEX records_by_action ON records (final_action, sequence) WHERE final_action != 'allow';

CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value BYTEA NOT NULL
);

CREATE TABLE reviews (
    id TEXT PRIMARY KEY,
    time TEXT COLLATE "C" NOT NULL,
    expires TEXT COLLATE "C" NOT NULL,
    status TEXT NOT NULL,
    lifetime_seconds BIGINT NOT NULL,
    client TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    request_id TEXT NOT NULL,
    reason TEXT NOT NULL,
    summary TEXT NOT NULL
);

CREATE INDEX reviews_by_fingerprint ON reviews (fingerprint, client);
CREATE INDEX reviews_pending ON reviews (expires) WHERE status = 'pending';

CREATE TABLE tool_pins (
    server TEXT NOT NULL,
    tool TEXT NOT NULL,
    digest TEXT NOT NULL,
    PRIMARY KEY (server, tool)
);

CREATE TABLE tallies (
    minutes BIGINT NOT NULL,
    start TEXT COLLATE "C" NOT NULL,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    count BIGINT NOT NULL,
    PRIMARY KEY (minutes, start, kind, name)
);

CREATE TABLE traces (
    id TEXT COLLATE "C" PRIMARY KEY,
    time TEXT COLLATE "C" NOT NULL,
    verdict TEXT NOT NULL,
    spans BIGINT NOT NULL,
    summary TEXT NOT NULL,
    report TEXT NOT NULL
);

CREATE INDEX traces_by_verdict ON traces (verdict, id);
CREATE INDEX traces_by_time ON traces (time);
