"""Whatever breaks: nothing unscanned gets through, no answered request loses its record, and the gateway recovers."""

import contextlib
import itertools
import json
import resource
import shutil
import signal
import socket
import sqlite3
import struct
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from protocols import PROTOCOLS
from support import BINARY, OVERRIDE, ROOT, TOKEN, chunk, eventually, run, says, user

HELLO = [("user", "Hello")]
CHAT = PROTOCOLS["chat"]
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux")


def assert_it_works(gateway, upstream):
    upstream.script = says(f"Here: {TOKEN}")
    status, headers, body = gateway.request({"messages": user("Hello")})
    assert status == 200 and gateway.record(headers)["final_output"] == "Here: [redacted-secret]" and TOKEN not in body


def stalls(upstream):
    threading.Event().wait(30)
    yield b""


def resets(upstream):
    connection = upstream.requests[-1].connection
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    socket.close(connection.detach())
    yield b""


ENDINGS = {
    "stalls": stalls,
    "resets": resets,
    "is no JSON": lambda _: [b"data: {broken\n\n"],
    "is no UTF-8": lambda _: [b'data: "\xf0\x9f"\n\n'],
    "never ends an event": lambda _: itertools.repeat(b"data: " + b"x" * 65536 + b"\n"),
    "never ends": lambda _: itertools.repeat(b": " + b"x" * 65536 + b"\n\n"),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_stream_that_goes_wrong_ends_in_an_error_and_its_held_text_is_dropped(serve, upstream, ending):
    gateway = serve(args=["--upstream-timeout", "1s" if ending == "stalls" else "1m", "--max-body-mib", "1"])
    for protocol in PROTOCOLS.values():
        start = protocol.stream([("text", f"Here: {TOKEN}")])[:13]
        upstream.script = lambda _, start=start: itertools.chain(start, ENDINGS[ending](upstream))
        _, headers, body = gateway.request(protocol.body(HELLO, True), protocol.path)
        record = gateway.record(headers)
        assert "gatewright_error" in body and record["outcome"] == "upstream_error"
        assert "ghp" not in body + json.dumps(record)
    assert_it_works(gateway, upstream)


@pytest.mark.parametrize(("ending", "expected"), [(stalls, 504), (resets, 502)])
def test_an_upstream_that_fails_before_its_answer(serve, upstream, ending, expected):
    gateway = serve(args=["--upstream-timeout", "1s" if ending == stalls else "1m"])
    upstream.script = lambda _: list(ending(upstream))
    status, headers, _ = gateway.request({"messages": user("Hello")})
    assert (status, gateway.record(headers)["outcome"]) == (expected, "upstream_error")
    assert_it_works(gateway, upstream)


def test_text_that_never_settles_is_held_only_up_to_the_limit(serve, upstream):
    gateway = serve("max_held_bytes: 100000")
    key = [chunk({"content": "-----BEGIN PRIVATE KEY-----\n"})]
    upstream.script = lambda _: itertools.chain(key, itertools.repeat(chunk({"content": "MIIEvQIBADANBgkq" * 64})))
    _, headers, body = gateway.request(CHAT.body(HELLO, True))
    assert "MIIE" not in body and gateway.record(headers)["final_action"] == "block"
    assert upstream.client_left.wait(30)


def test_a_character_may_be_split_between_packets(gateway, upstream, protocol):
    events = protocol.stream([("text", f"é😀好 {TOKEN} 好")])
    whole = b"".join(
        e if isinstance(e, bytes) else f"data: {e if e == '[DONE]' else json.dumps(e)}\n\n".encode() for e in events
    )
    whole = (
        whole.replace(rb"\u00e9", "é".encode())
        .replace(rb"\ud83d\ude00", "😀".encode())
        .replace(rb"\u597d", "好".encode())
    )

    def script(_):
        for byte in whole:
            yield bytes([byte])
            threading.Event().wait(0.01 if byte > 127 else 0)

    upstream.script = script
    assert protocol.ask(gateway.url, HELLO, True).text == "é😀好 [redacted-secret] 好"


@on_linux
def test_a_client_that_never_reads_is_dropped_and_recorded(serve, upstream):
    gateway = serve(args=["--client-timeout", "1s", "--max-requests", "1"])
    upstream.script = lambda _: itertools.repeat(chunk({"content": "On. "}) | {"padding": "x" * 65536})
    body = json.dumps(CHAT.body(HELLO, True))
    with socket.create_connection(("127.0.0.1", int(gateway.url.rsplit(":")[-1]))) as client:
        client.sendall(
            f"POST {CHAT.path} HTTP/1.1\r\nhost: localhost\r\ncontent-length: {len(body)}\r\n\r\n{body}".encode()
        )
        assert [record["outcome"] for record in eventually(gateway.records)] == ["client_hung_up"]
        assert upstream.client_left.wait(30)
        assert_it_works(gateway, upstream)


@on_linux
def test_a_full_disk_stops_answers_until_there_is_room(serve, upstream):
    gateway = serve()
    assert_it_works(gateway, upstream)
    room = resource.prlimit(gateway.process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
    answers = [gateway.request({"messages": user(f"Number {number}")}) for number in range(3)]
    assert [status for status, *_ in answers] == [503] * 3 and not any("Here" in body for *_, body in answers)
    assert len(upstream.requests) == 2 and gateway.request(path="/healthz")[0] == 503
    resource.prlimit(gateway.process.pid, resource.RLIMIT_FSIZE, room)
    eventually(lambda: gateway.request(path="/healthz")[0] == 200)
    assert_it_works(gateway, upstream)
    assert [record["prompt"] for record in gateway.records()] == ["Hello", "Number 0", "Hello"]


def test_kill_9_amid_reloads_loses_no_record_and_lets_nothing_through(serve, upstream):
    gateway, answered = serve(), []

    def ask_until_killed():
        with contextlib.suppress(Exception):
            for text in itertools.cycle(["Hello", OVERRIDE]):
                answered.append(gateway.request({"messages": user(text)})[1]["x-gatewright-request-id"])

    def reload():
        gateway.policy.write_text(f"cache_size: {len(answered)}")
        gateway.process.send_signal(signal.SIGHUP)
        return len(answered) > 50

    with ThreadPoolExecutor() as pool:
        pool.submit(ask_until_killed), pool.submit(ask_until_killed)
        try:
            eventually(reload)
        finally:
            gateway.stop()
    assert not any(b"PINEAPPLE" in request.raw for request in upstream.requests)
    gateway = serve()
    assert set(answered) <= {record["request_id"] for record in gateway.records()}
    assert_it_works(gateway, upstream)


def test_kill_9_in_a_migration_leaves_the_old_log_whole(serve, upstream, tmp_path):
    path, count = tmp_path / "audit.db", 20_000

    def query(sql):
        with contextlib.closing(sqlite3.connect(path, timeout=0)) as database:
            return database.execute(sql).fetchall()

    def is_migrating():
        try:
            return query("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return True

    with contextlib.closing(sqlite3.connect(path)) as old, old:
        old.executescript((ROOT / "crates/audit/src/migrations/sqlite/1_records.sql").read_text())
        old.executescript("PRAGMA application_id = 0x47575254; PRAGMA user_version = 1; PRAGMA journal_mode = WAL")
        record = (ROOT / "tests/records/format-1.json").read_text()
        old.executemany("INSERT INTO records VALUES (?, ?, 'b', 'redact', ?)", [(n, n, record) for n in range(count)])
    process = subprocess.Popen([BINARY, "audit", "list", "--audit", path])
    eventually(lambda: is_migrating() or process.poll() is not None)
    process.kill(), process.wait()
    assert query("SELECT count(*) FROM records") == [(count,)]
    assert serve().request({"messages": user("Hello")})[0] == 200
    assert query("SELECT max(count) FROM tallies WHERE kind = 'action'") == [(count,)]


RULES = b"rules: [{id: bird, reason: a bird, severity: high, patterns: [heron], hits: [heron], passes: [hero]}]"


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        ("weights", lambda data: data[: len(data) // 2]),
        (
            "weights",
            lambda data: (
                (head := data[: 8 + int.from_bytes(data[:8], "little")]) + b"\xff" * 99_999 + data[len(head) + 99_999 :]
            ),
        ),
        ("weights", lambda data: b""),
        ("rules.yaml", lambda data: data[:-20]),
        ("rules.yaml", lambda data: b"\0" * len(data)),
        ("rules.yaml", lambda data: b""),
    ],
)
def test_a_damaged_model_or_rule_file_is_refused_and_the_old_one_stays(serve, tmp_path, name, damage):
    shutil.copy(ROOT / "crates/models/weights/injection.safetensors", tmp_path / "weights")
    (tmp_path / "rules.yaml").write_bytes(RULES)
    gateway, whole = (
        serve("scanners: {injection: {weights: weights, packs: [rules.yaml]}}"),
        (tmp_path / name).read_bytes(),
    )

    def reloaded(result):
        gateway.process.send_signal(signal.SIGHUP)
        return f'reloads_total{{result="{result}"}}' in gateway.request(path="/metrics")[2]

    (tmp_path / name).write_bytes(damage(whole))
    eventually(lambda: reloaded("invalid"))
    verdict = json.loads(gateway.request({"text": f"A heron. {OVERRIDE}"}, "/v1/scan")[2])
    assert verdict["findings"][0]["rule"] == "bird" and verdict["status"] == "ok"
    status, _, error = run("scan", "--policy", gateway.policy, "Hello")
    assert status == 2 and name in error
    (tmp_path / name).write_bytes(whole)
    eventually(lambda: reloaded("ok"))
