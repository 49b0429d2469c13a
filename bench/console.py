"""Times what the console's pages ask for, on a log of a million records that are copies of two thousand real ones."""

import argparse
import contextlib
import json
import os
import secrets
import sqlite3
import subprocess
import tempfile
import time
import urllib.request
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from common import print_header, print_row, rows, texts
from gateway import CHAT, free_port, gatewright, running, scripted_model

REAL, COPIES, HOURS = 2000, 500, 30 * 24


def multiply(audit: str) -> None:
    """Copies the records, and gives each hour of a month the counts of the real ones."""
    now = datetime.now(UTC)
    script = "BEGIN; CREATE TEMPORARY TABLE real_records AS SELECT * FROM records;"
    script += (
        "CREATE TEMPORARY TABLE real_tallies AS SELECT kind, name, max(count) AS n FROM tallies GROUP BY kind, name;"
    )
    for copy in range(1, COPIES):
        script += f"""INSERT INTO records (request_id, time, final_action, record)
            SELECT '{copy}-' || request_id, time, final_action, record FROM real_records;"""
    for hour in range(2, HOURS):
        start = f"{now - timedelta(hours=hour):%Y-%m-%dT%H}"
        script += f"INSERT INTO tallies SELECT 60, '{start}', kind, name, n FROM real_tallies;"
    if "://" in audit:
        script = f"SET search_path = gatewright; {script} COMMIT; ANALYZE;"
        subprocess.run(["psql", "-q", "-v", "ON_ERROR_STOP=1", audit], input=script, text=True, check=True)
    else:
        with contextlib.closing(sqlite3.connect(audit)) as database:
            database.executescript(f"{script} COMMIT;")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the labelled corpora")
    parser.add_argument("--audit", help="the URL of an empty Postgres database, in place of a temporary SQLite file")
    args = parser.parse_args()
    os.environ["GATEWRIGHT_ADMIN_TOKEN"] = token = secrets.token_hex()
    model_port, port = free_port(), free_port()

    def call(path: str, body: object = None) -> Any:
        data = json.dumps(body).encode() if body else None
        request = urllib.request.Request(f"http://127.0.0.1:{port}{path}", data, {"authorization": f"Bearer {token}"})
        with urllib.request.urlopen(request) as response:
            return json.load(response)

    with tempfile.TemporaryDirectory() as folder, running(scripted_model(Path(folder), model_port), model_port, CHAT):
        audit = args.audit or f"{folder}/audit.db"
        with running(gatewright(f"127.0.0.1:{model_port}", port, audit), port, "/healthz"):
            attacks = [row["text"] for row in rows(args.data / "injection/dev/deepset.jsonl.gz") if row["label"]][:100]
            for text in texts(args.data, "prose", 400, REAL - len(attacks)) + attacks:
                call(CHAT, {"model": "m", "messages": [{"role": "user", "content": text}]})
            multiply(audit)
            newest = call("/v1/admin/records")["data"][0]["request_id"]
            queries = ["text=", "before=500000", "action=block", "action=review", "rule=injection/model", "text=water"]
            paths = [f"admin/overview?range={name}" for name in ("day", "month")] + [
                f"admin/records/{newest}",
                "reviews",
            ]
            print_header("Asked for", "Slowest of five, ms")
            for path in paths + [f"admin/records?{query}" for query in [*queries, "text=nowhere-at-all", "text=score"]]:
                times = []
                for _ in range(5):
                    started = time.perf_counter()
                    call(f"/v1/{path}")
                    times.append((time.perf_counter() - started) * 1e3)
                print_row(path, max(times))
            started, before = time.perf_counter(), REAL * COPIES + 1
            while before:
                before = call(f"/v1/admin/records?text=nowhere-at-all&before={before}")["next"]
            print_row("a search of the whole log, once", round((time.perf_counter() - started) * 1e3))


if __name__ == "__main__":
    main()
