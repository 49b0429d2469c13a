CREATE TABLE reviews (
    id TEXT PRIMARY KEY,
    time TEXT NOT NULL,
    expires TEXT NOT NULL,
    status TEXT NOT NULL,
    lifetime_seconds INTEGER NOT NULL,
    client TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    request_id TEXT NOT NULL,
    reason TEXT NOT NULL,
    summary TEXT NOT NULL
) STRICT;

CREATE INDEX reviews_by_fingerprint ON reviews (fingerprint, client);

CREATE TABLE tool_pins (
    server TEXT NOT NULL,
    tool TEXT NOT NULL,
    digest TEXT NOT NULL,
    PRIMARY KEY (server, tool)
) STRICT;
