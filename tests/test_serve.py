"""Routes, errors and the audit log."""

import contextlib
import http.client
import json
import socket
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import CARD, OVERRIDE, ask, chunk, eventually, run, says, user

HELLO = {"model": "m", "messages": user("Hello")}


def test_the_other_routes(serve, upstream):
    gateway = serve("unguarded_routes: [/v1/moderations]", url=f"{upstream.url}/openai/v1/")
    assert gateway.client.models.list().data[0].id == "/openai/v1/models"
    assert gateway.request(path="/healthz")[0] == 200
    assert gateway.request({"input": "Hi"}, "/v1/moderations")[0] == 200
    for path in ["/v1/completions", "/chat/completions", "/v1/models/../files"]:
        assert gateway.request(None if "models" in path else HELLO, path)[0] == 404
    verdict = json.loads(
        gateway.request({"id": 7, "role": "assistant", "text": "Write to ann.lee@fastmail.com."}, "/v1/scan")[2]
    )
    assert (verdict["id"], verdict["action"], verdict["text"]) == (7, "redact", "Write to [redacted-email].")


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        (b'{"messages": [', 400, "not valid JSON"),
        (b'{"messages": "\xff"}', 400, "not valid UTF-8"),
        (b"[" * 100_000, 400, "not valid JSON"),
        ({"messages": [{"role": "usr", "content": "Hi"}]}, 400, 'did you mean "user"'),
        ({"messages": [{"role": "user", "content": "Hi", "Content": OVERRIDE}]}, 400, 'must be written "content"'),
        ({"messages": user({"text": OVERRIDE})}, 400, "content must be"),
        ({"model": "m"}, 400, "no messages"),
        (b" " * (32 * 2**20 + 1), 413, "limit of 33554432 bytes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_gets_a_clear_error(gateway, upstream, body, status, message):
    answer = gateway.request(body)
    assert answer[0] == status and message in json.loads(answer[2])["error"]["message"]
    assert upstream.requests == []


@pytest.mark.parametrize(
    "answer", [(200, {}, b"<html>"), (200, {}, {"output": "Hi"}), (307, {"location": "/elsewhere"}, b"")]
)
def test_a_reply_that_cannot_be_scanned_is_not_passed_on(gateway, upstream, answer):
    upstream.script = lambda _: answer
    status, _, body = gateway.request(HELLO)
    assert (status, json.loads(body)["error"]["code"]) == (502, "invalid_upstream_reply")


def test_an_unreachable_upstream_is_named_and_recorded(serve):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed.getsockname()[1]}"
        gateway = serve(url=f"{url}?key=hush")
        status, headers, body = gateway.request(HELLO)
    assert status == 502 and f"cannot reach the upstream {url}/v1" in body and "hush" not in body
    assert gateway.record(headers)["outcome"] == "upstream_error"


def test_a_port_in_use_is_a_clear_error(gateway, upstream, tmp_path):
    status, _, errors = run(
        "serve", "--upstream", upstream.url, "--listen", gateway.url.removeprefix("http://"), cwd=tmp_path
    )
    assert status == 2 and "already in use" in errors


@pytest.mark.parametrize("mid_stream", [False, True])
def test_a_hang_up_is_recorded_and_passed_on(serve, upstream, mid_stream):
    def endless(_):
        for _ in range(3000):
            yield chunk({"content": "and so on "})
            time.sleep(0.01)

    left = threading.Event()
    upstream.script = endless if mid_stream else lambda request: left.wait(30) and says("Late")(request)
    gateway = serve()
    connection = http.client.HTTPConnection(gateway.url.removeprefix("http://"))
    connection.request("POST", "/v1/chat/completions", json.dumps({**HELLO, "stream": mid_stream}))
    eventually(lambda: upstream.requests)
    if mid_stream:
        with connection.getresponse() as response:
            response.read(500)
    connection.close()
    (record,) = eventually(gateway.records)
    left.set()
    assert (record["outcome"], record["final_output"].startswith("and so on")) == ("client_hung_up", mid_stream)
    assert not mid_stream or upstream.client_left.wait(30)


def test_every_whole_reply_has_its_record_after_kill_9(serve):
    gateway, answered = serve(), []

    def load(worker):
        with contextlib.suppress(OSError, http.client.HTTPException):
            for count in range(10_000):
                _, headers, body = gateway.request(
                    {"model": "m", "messages": user(f"{worker} {count}"), "stream": worker % 2 == 0}
                )
                if '"finish_reason":"stop"' in body:
                    answered.append(headers["x-gatewright-request-id"])

    with ThreadPoolExecutor(8) as pool:
        workers = pool.map(load, range(8))
        eventually(lambda: len(answered) > 300)
        gateway.stop()
        list(workers)
    assert set(answered) <= {record["request_id"] for record in serve().records()}


def test_requests_get_503_while_the_log_is_locked_and_nothing_is_lost(serve, upstream):
    gateway = serve()
    with contextlib.closing(sqlite3.connect(gateway.audit)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert [gateway.request(HELLO)[0], gateway.request(HELLO)[0], gateway.request(path="/healthz")[0]] == [503] * 3
        assert len(upstream.requests) == 1
    eventually(lambda: gateway.request(path="/healthz")[0] == 200)
    assert gateway.request(HELLO)[0] == 200
    assert ["error" in record for record in gateway.records()] == [True, False]


def test_the_log_is_private_and_masks_outlive_a_restart(serve, upstream, tmp_path):
    for _ in range(2):
        gateway = serve()
        ask(gateway.client, user(CARD), False)
        assert {file.stat().st_mode & 0o777 for file in tmp_path.glob("audit.db*")} == {0o600}
        gateway.process.terminate()
        assert gateway.process.wait(30) == 0
    assert upstream.requests[0].raw == upstream.requests[1].raw
    assert all(b"4111 1111" not in file.read_bytes() for file in tmp_path.glob("audit.db*"))


def test_a_log_of_another_version_or_program_is_left_alone(serve, tmp_path):
    gateway = serve()
    gateway.stop()
    for path, sql, message in [
        (gateway.audit, "PRAGMA user_version = 99", "newer"),
        (tmp_path / "other.db", "CREATE TABLE t (a)", "another program"),
    ]:
        with contextlib.closing(sqlite3.connect(path)) as database:
            database.execute(sql)
        status, _, errors = run("audit", "list", "--audit", path)
        assert status == 2 and message in errors


def test_list_show_and_export(serve):
    gateway = serve()
    ask(gateway.client, user(f"Charge {CARD}\x1b[2J"), True)
    ask(gateway.client, user(OVERRIDE), False)
    masked, blocked = gateway.records()
    keys = {
        "request_id",
        "time",
        "prompt",
        "policy_check",
        "pre_gen",
        "during_gen",
        "post_gen",
        "final_action",
        "final_output",
        "latency_ms",
    }
    assert keys <= masked.keys()

    def audit(*args):
        return run("audit", *args, "--audit", gateway.audit)[1]

    assert blocked["request_id"] in audit("list", "--action", "block") and masked["request_id"] not in audit(
        "list", "-n", 1
    )
    assert audit("export", "--since", "2999-01-01") == ""
    story = audit("show", masked["request_id"][-8:])
    steps = [
        "Charge [redacted-credit_card]",
        "Pre-gen",
        "a payment card number",
        "with values masked",
        "Hello there.",
        "Final action: redact",
    ]
    assert [story.index(step) for step in steps] == sorted(story.index(step) for step in steps)
    assert "\x1b" not in story + audit("list")
