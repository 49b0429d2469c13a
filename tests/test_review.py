"""Calls that wait for a person."""

import json
import re
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import CARD, ROOT, Upstream, ask, chunk, completion, eventually, pieces, run, says, user

POLICY = """
tools:
  - {name: 'drop_*', action: block}
  - {name: send_money, when: 'args.amount > 100', action: review}
"""


def calls(name, **arguments):
    def script(request):
        call = {"id": "c1", "type": "function", "function": {"name": name, "arguments": json.dumps(arguments)}}
        if not request.get("stream"):
            return completion({"content": f"At {time.time()}.", "tool_calls": [call]}, finish="tool_calls")
        head = {**call, "index": 0, "function": {"name": name[:4], "arguments": ""}}
        rest = [{"name": name[4:]}, *({"arguments": piece} for piece in pieces(json.dumps(arguments)))]
        deltas = [head, *({"index": 0, "function": each} for each in rest)]
        return [*(chunk({"tool_calls": [delta]}) for delta in deltas), chunk({}, "tool_calls"), "[DONE]"]

    return script


def held(client, stream=False):
    """The id of the review that withholds the reply, or None if it came through."""
    message = ask(client, user("Pay them."), stream).choices[0].message
    found = re.search(r"[Rr]eview (\w{16})", message.content or "")
    assert not (found and message.tool_calls)
    return found and found[1]


def review(gateway, *args):
    return run("review", *args, "--audit", gateway.audit)


def test_an_approval_is_for_that_call_once_and_that_client(serve, upstream, stream):
    gateway = serve(POLICY)
    upstream.script = calls("drop_table")
    assert not ask(gateway.client, user("Go"), stream).choices[0].message.tool_calls
    upstream.script = calls("send_money", amount=500, to="ann.lee@fastmail.com", card=CARD)
    first = held(gateway.client, stream)
    assert first and held(gateway.client, stream) == first
    listing = review(gateway, "list")[1]
    assert all(part in listing for part in (first, "500", "fastmail.com")) and "ann.lee" not in listing
    assert CARD not in listing and review(gateway, "approve", first)[0] == 0

    assert held(gateway.client.with_options(api_key="another"), stream) not in (None, first)
    upstream.script = calls("send_money", amount=501, to="ann.lee@fastmail.com", card=CARD)
    assert held(gateway.client, stream) not in (None, first)
    upstream.script = calls("send_money", card=CARD, to="ann.lee@fastmail.com", amount=500)
    with ThreadPoolExecutor(8) as pool:
        outcomes = list(pool.map(lambda _: held(gateway.client, stream), range(8)))
    assert outcomes.count(None) == 1 and first not in outcomes
    assert {"id": first, "ruling": "approved"} in [record["post_gen"].get("review") for record in gateway.records()]
    assert review(gateway, "approve", first)[0] == 2


def test_denial_and_expiry(serve, upstream):
    gateway = serve(POLICY)
    upstream.script = calls("send_money", amount=500)
    review(gateway, "deny", held(gateway.client))
    assert "was denied" in ask(gateway.client, user("Again"), False).choices[0].message.content
    assert "Nothing waits" in review(gateway, "list")[1]
    gateway = serve(POLICY + "review: {expires_after_seconds: 1}")
    upstream.script = calls("send_money", amount=600)
    review(gateway, "approve", first := held(gateway.client))
    eventually(lambda: '"expired"' in review(gateway, "list", "--all", "--format", "json")[1])
    assert held(gateway.client) not in (None, first)


def test_a_webhook_is_told_and_a_waiting_request_goes_on(serve, upstream, monkeypatch):
    monkeypatch.setenv("GATEWRIGHT_ADMIN_TOKEN", "admin-word")
    webhook, upstream.script = Upstream(), calls("send_money", amount=500)
    gateway = serve(POLICY + f"review: {{wait_seconds: 50, webhook: '{webhook.url}/new'}}")
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(held, gateway.client)
        item = eventually(lambda: webhook.requests)[0].body
        path = f"/v1/reviews/{item['id']}/approve"
        for token in ("", "Bearer wrong"):
            assert gateway.request(b"", path, {"authorization": token})[0] == 401
        admin = {"authorization": "Bearer admin-word"}
        assert json.loads(gateway.request(None, "/v1/reviews", admin)[2])["data"] == [item]
        assert gateway.request(b"", path, admin)[0] == 200
        assert waiting.result() is None and len(webhook.requests) == 1


@pytest.mark.parametrize("role", ["user", "assistant"])
def test_text_can_be_reviewed_too(serve, upstream, stream, role):
    gateway = serve(f"roles: {{{role}: [word]}}\nscanners: {{word: {{type: regex, patterns: [Pay], action: review}}}}")
    upstream.script = says("You can Pay by card.")
    review(gateway, "approve", held(gateway.client, stream))
    assert ask(gateway.client, user("Pay them."), stream).choices[0].message.content == "You can Pay by card."


@pytest.mark.parametrize("version", [1, 2])
def test_a_log_of_an_older_format_opens_whole(tmp_path, version):
    with sqlite3.connect(tmp_path / "old.db") as old:
        for migration in sorted((ROOT / "crates/audit/src/migrations/sqlite").iterdir())[:version]:
            old.executescript(migration.read_text())
        old.executescript(f"PRAGMA application_id = 0x47575254; PRAGMA user_version = {version}")
        record = (ROOT / "tests/records/format-1.json").read_text()
        old.execute("INSERT INTO records VALUES (1, 'a', 'b', 'redact', ?)", [record])
    assert json.loads(run("audit", "export", "--audit", tmp_path / "old.db")[1]) == json.loads(record)
    assert run("review", "list", "--audit", tmp_path / "old.db")[0] == 0
    assert run("audit", "replay", "--audit", tmp_path / "old.db")[1].startswith("Of 1 request")
    with sqlite3.connect(tmp_path / "old.db") as migrated:
        assert migrated.execute("SELECT count FROM tallies WHERE kind = 'action'").fetchall() == [(1,), (1,)]
