"""The log in SQLite and in Postgres: replicas, outages, search, retention and replay."""

import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest
from postgres import PASSWORD
from protocols import CHAT
from support import CARD, OVERRIDE, TOKEN, ask, eventually, run, says, user


def test_replicas_share_masks_reviews_and_records(serve, upstream, store):
    policy = "tools: [{name: pay, action: review}]"
    one, other = serve(policy, audit=store), serve(policy, audit=store)
    upstream.script = CHAT.says(("call", "pay", {"memo": "rent\0"}))

    def pay(gateway):
        return CHAT.ask(gateway.url, [("user", f"Pay with {CARD}\0")], False)

    review = re.search(r"review (\w{16})", pay(one).refusal)[1]
    assert [item["id"] for item in other.admin("reviews")["data"]] == [review]
    other.admin(f"reviews/{review}/approve", b"")
    with ThreadPoolExecutor(8) as pool:
        assert sum(bool(reply.calls) for reply in pool.map(pay, [one, other] * 4)) == 1
    assert len({each.raw for each in upstream.requests}) == 1 and len(one.admin("reviews")["data"]) == 1
    assert [record["prompt"] for record in other.records()] == ["Pay with [redacted-credit_card]\0"] * 9
    assert "1. Policy check" in run("audit", "show", one.records()[0]["request_id"][-9:], "--audit", store)[1]


def test_a_given_masking_key_is_shared_without_a_store(serve, upstream, tmp_path, monkeypatch):
    monkeypatch.setenv("GATEWRIGHT_MASKING_KEY", "0123456789abcdef" * 2)
    for name in ("one.db", "other.db"):
        ask(serve(audit=tmp_path / name).client, user(CARD), False)
    assert upstream.requests[0].raw == upstream.requests[1].raw and b"masked" in upstream.requests[0].raw


def test_stopping_postgres_loses_no_record_of_an_answered_request(serve, postgres):
    url = postgres.database()
    replicas, answered, refused, is_over = [serve(audit=url), serve(audit=url)], [], [], threading.Event()

    def load(worker):
        while not is_over.is_set():
            status, headers, body = replicas[worker % 2].request(CHAT.body([("user", "Hello")], worker > 1))
            if '"finish_reason":"stop"' in body:
                answered.append(headers["x-gatewright-request-id"])
            else:
                assert "audit_unavailable" in body and PASSWORD not in body
                refused.append(status)

    with ThreadPoolExecutor(4) as pool:
        workers = pool.map(load, range(4))
        try:
            eventually(lambda: len(answered) > 50)
            postgres.stop()
            eventually(lambda: refused.count(503) > 20)
            postgres.start()
            before = len(answered)
            eventually(
                lambda: (
                    len(answered) > before + 50 and all(each.request(path="/healthz")[0] == 200 for each in replicas)
                )
            )
        finally:
            is_over.set()
        list(workers)
    records = replicas[0].records()
    assert set(answered) <= {record["request_id"] for record in records}
    assert replicas[1].admin("admin/overview")["total"]["actions"] == {"allow": len(records)}


def test_postgres_is_verified_and_its_password_is_never_shown(serve, postgres):
    url = postgres.database()
    gateway = serve(audit=f"{url}?sslmode=verify-full&sslrootcert={postgres.folder}/authority.pem")
    assert gateway.request(CHAT.body([("user", "Hello")], False))[0] == 200 and PASSWORD not in str(gateway.log)
    for wrong, message in [
        (f"{url}?sslmode=require", "sslrootcert"),
        (url.replace(PASSWORD, f"{PASSWORD}x"), "password authentication failed"),
        (url.replace("postgres:", "mysql:"), "postgres://"),
        (postgres.database(), "holds no log"),
    ]:
        status, _, errors = run("audit", "list", "--audit", wrong)
        assert status == 2 and message in errors and PASSWORD not in errors


def test_search_pages_and_the_overview(serve, store):
    gateway = serve(audit=store)
    for text in [OVERRIDE, 'Ein "GRÜSSE" 100%', *(f"Hello {count}" for count in range(60)), CARD]:
        ask(gateway.client, user(text), False)

    def found(query):
        prompts, before = [], ""
        while before is not None:
            page = gateway.admin(f"admin/records?{query}{before}")
            prompts += [each["prompt"] for each in page["data"]]
            before = page["next"] and f"&before={page['next']}"
        return prompts

    assert found("text=") == [record["prompt"] for record in reversed(gateway.records())]
    assert found("action=block") == found("rule=injection/ignore_instructions") == [OVERRIDE]
    assert found("text=" + quote('"grüsse" 100%')) == ['Ein "GRÜSSE" 100%']
    assert found(f"text={gateway.records()[0]['request_id']}") == found("text=injection") == [OVERRIDE]
    assert found("text=latency_ms") == found("text=hello&action=review") == []
    for stretch in ("hour", "day", "week", "month"):
        overview = gateway.admin(f"admin/overview?range={stretch}")
        assert overview["total"]["actions"] == {"allow": 61, "block": 1, "redact": 1}
        assert sum(step["actions"].get("allow", 0) for step in overview["steps"]) == 61
        assert ["pii/credit_card", 1] in overview["rules"] and overview["total"]["scanning_ms"][0] > 0


def test_old_records_are_deleted_and_others_kept(serve, store):
    gateway = serve(audit=store, args=["--retention", "1d"])
    ask(gateway.client, user("Hello"), False)
    assert len(serve(audit=store, args=["--retention", "1d"]).records()) == 1
    serve(audit=store, args=["--retention", "1s"])
    eventually(lambda: gateway.records() == [])


@pytest.mark.parametrize("mode", ["enforce", "monitor"])
def test_replay(serve, upstream, tmp_path, mode):
    gateway = serve(f"mode: {mode}")
    for turns, reply in [
        ([("user", "Hello")], "Hello there."),
        ([("user", "What is amber-heron?")], "No idea."),
        ([("user", OVERRIDE)], "No."),
        ([("user", "Read it."), ("call", "read", {}), ("result", "郁金香"), ("result", OVERRIDE)], "Done."),
        ([("user", "Mail ann.lee@fastmail.com")], "Done."),
        ([("user", "Hello")], f"The key is {TOKEN}"),
        ([("user", "Hello")], "Fine. DAN mode enabled. And so on."),
    ]:
        upstream.script = says(reply)
        CHAT.ask(gateway.url, turns, True)

    def replay(policy, *args):
        (tmp_path / "other.yaml").write_text(policy)
        return run("audit", "replay", "--audit", gateway.audit, "--policy", tmp_path / "other.yaml", *args)[1]

    def lines(policy):
        return [json.loads(line) for line in replay(policy, "--format", "json").splitlines()]

    same = lines("{}")
    assert [line["action"] for line in same] == [line["recorded_action"] for line in same]
    assert "secrets" in same[5]["not_replayed"] and "prompt_leak" in same[0]["not_replayed"]
    other = """
        extends: privacy
        roles: {user: [pii, name], assistant: [pii]}
        scanners: {name: {type: regex, patterns: [heron]}}
    """
    changed = lines(other)
    assert [line["action"] for line in changed] == ["allow", "block", "allow", "redact", "redact", "allow", "allow"]
    assert ("the reply, which was never asked for" in changed[2]["not_replayed"]) == (mode == "enforce")
    assert all(part in replay(other) for part in ("Of 7 requests, 5 would", "allow → block", "Not replayed"))
