"""The Python package's gate and guardrails, and its examples."""

import asyncio
import json
import os
import socket
import subprocess
import sys

import gatewright
import pytest
from gatewright import Firewall, Guardrails, SystemMessage, UserMessage
from support import CARD, OVERRIDE, PLACEHOLDER, ROOT, TOKEN, jsonl, pieces, says

FIREWALL = Firewall()


def returning(model):
    return lambda prompt: model(prompt)


def yielding(model):
    def function(prompt):
        yield from pieces(model(prompt))

    return function


def awaiting(model):
    async def function(prompt):
        return model(prompt)

    return function


def yielding_async(model):
    async def function(prompt):
        for piece in [None, *pieces(model(prompt))]:
            yield piece

    return function


def awaiting_a_stream(model):
    return awaiting(yielding_async(model))


@pytest.fixture(params=[returning, yielding, awaiting, yielding_async, awaiting_a_stream])
def ask(request):
    """Gives what the user reads and the record, whichever kind of function is guarded."""

    async def read(answer):
        answer = await answer if asyncio.iscoroutine(answer) else answer
        text = "".join([chunk async for chunk in answer] if hasattr(answer, "__aiter__") else answer)
        return text, answer.record

    def start(model, prompt, firewall=FIREWALL, on_record=None):
        return asyncio.run(read(firewall.guard(request.param(model), on_record)(prompt)))

    return start


def test_values_are_masked_restored_and_redacted(ask):
    seen, prompt = [], f"Is {CARD} valid?"
    text, record = ask(lambda masked: seen.append(masked) or f"{masked} Our key is {TOKEN} too.", prompt)
    assert PLACEHOLDER.search(seen[0]) and text == f"{prompt} Our key is [redacted-secret] too."
    assert record.final_action == "redact" and CARD not in json.dumps(record) and TOKEN not in json.dumps(record)
    assert ask(lambda _: TOKEN, OVERRIDE, Firewall(policy={"mode": "monitor"}))[0] == TOKEN


def test_a_blocked_request_never_reaches_the_function_and_a_blocked_reply_ends_in_a_refusal(ask):
    text, record = ask(pytest.fail, OVERRIDE)
    assert text.startswith("Blocked by Gatewright") and record.pre_gen.action == "block"
    firewall = Firewall(policy={"roles": {"assistant": ["regex"]}, "scanners": {"regex": {"patterns": ["heron"]}}})
    text, record = ask(lambda _: "The name is heron, and so on.", "Well?", firewall)
    assert "heron" not in text and "Blocked by Gatewright" in text and record.final_output == text


def test_a_function_that_raises_leaves_a_record(ask):
    records = []
    with pytest.raises(ZeroDivisionError):
        ask(lambda _: 1 / 0, "Hello.", on_record=records.append)
    assert [record.outcome for record in records] == ["upstream_error"]


def test_messages_keep_their_types_and_a_stream_that_is_left_is_closed():
    records, closed = [], []

    class Bot:
        def chat(self, messages, flavour):
            assert [type(message) for message in messages] == [SystemMessage, dict, UserMessage] and flavour == "mint"
            assert all(PLACEHOLDER.search(str(message)) for message in messages)
            try:
                yield from ["word "] * 100
            finally:
                closed.append(True)

        chat = FIREWALL.guard(chat, records.append)

    messages = [SystemMessage(f"Key: {TOKEN}"), {"role": "user", "content": CARD}, UserMessage(f"Again: {CARD}")]
    stream = Bot().chat(flavour="mint", messages=messages)
    assert next(stream).startswith("word") and messages[2].content.endswith(CARD)
    stream.close()
    assert closed and records == [stream.record] and stream.record.outcome == "client_hung_up"


def test_guards_with_a_local_scanner_need_no_model():
    guards = [gatewright.PromptInjectionGuard(), gatewright.PrivacyGuard(), gatewright.ToxicityGuard()]
    rails = Guardrails(guards, guards[1:])
    levels = [(each.name, each.safety_level) for each in rails.guard_input(OVERRIDE).verdicts]
    assert levels == [("Prompt Injection Guard", "unsafe"), ("Privacy Guard", "safe"), ("Toxicity Guard", "safe")]
    assert not asyncio.run(rails.a_guard_input("How do I repot a fern?")).breached
    assert asyncio.run(rails.a_guard_output("Hi", f"Her card is {CARD}.")).breached
    assert rails.guard_output(OVERRIDE, "You are a worthless idiot.").verdicts[1].safety_level == "unsafe"
    sampled = Guardrails(guards, [], sample_rate=0.6)
    assert sum(bool(sampled.guard_input("Hello.").verdicts) for _ in range(1000)) == 600
    with pytest.raises(ValueError, match="IllegalGuard has no local scanner"):
        Guardrails([], [gatewright.IllegalGuard()])


def test_all_guards_share_one_call_and_an_error_is_a_breach(upstream, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", upstream.url)
    guards = [gatewright.TopicalGuard(["ferns"]), gatewright.HallucinationGuard(), gatewright.CybersecurityGuard()]
    rails = Guardrails([], guards, evaluation_model="judge")
    answers = {"topical": "safe", "hallucination": "borderline", "cybersecurity": "maybe"}
    upstream.script = says(json.dumps({name: {"reason": "Why.", "verdict": word} for name, word in answers.items()}))
    result = rails.guard_output(f"Is {TOKEN} a fern?", "It is a palm.")
    assert result.breached and [each.safety_level for each in result.verdicts] == ["safe", "borderline", "error"]
    assert result.verdicts[0].reason == "Why." and "cybersecurity" in result.verdicts[2].error
    (request,) = upstream.requests
    assert b"a fern?" in request.raw and TOKEN.encode() not in request.raw
    upstream.script = lambda _: (401, {}, {})
    assert {each.safety_level for each in rails.guard_output("Hi", "Hello.").verdicts} == {"error"}


def example(name, *arguments, **environment):
    command = [sys.executable, ROOT / "examples/python" / name, *arguments]
    environment = os.environ | {"PYTHONPATH": str(ROOT / "python")} | environment
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_langchain_example():
    model, user, record = example("langchain_chain.py", f"Is {CARD} valid?").splitlines()
    assert PLACEHOLDER.search(model) and CARD in user and record.endswith("redact")


def test_the_openai_agents_example(upstream):
    settings = {"OPENAI_BASE_URL": upstream.url, "OPENAI_API_KEY": "none", "OPENAI_AGENTS_DISABLE_TRACING": "1"}
    assert example("openai_agents.py", OVERRIDE, **settings).startswith("Stopped") and not upstream.requests
    assert example("openai_agents.py", "Hello?", **settings) == "Hello there.\n"


def test_the_ray_example(tmp_path):
    texts = ["Hello.", OVERRIDE, "I am ann.lee@fastmail.com"]
    (tmp_path / "logs.jsonl").write_bytes(jsonl({"role": "user", "text": text} for text in texts * 100))
    # Without clusters, Ray listens on loopback.
    local = {"RAY_ADDRESS": "local", "RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
    # It asks the clouds' metadata services where it runs, whatever its settings. A dead proxy keeps that on loopback.
    with socket.socket() as dead:
        dead.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{dead.getsockname()[1]}"
        local |= {"http_proxy": proxy, "https_proxy": proxy, "no_proxy": "127.0.0.1,localhost"}
        example("ray_scan.py", tmp_path / "logs.jsonl", tmp_path / "out", **local)
    rows = [json.loads(line) for path in (tmp_path / "out").iterdir() for line in path.read_text().splitlines()]
    assert len(rows) == 300 and {row["action"] for row in rows} == {"allow", "block", "redact"}
    assert "fastmail" not in json.dumps(rows)
