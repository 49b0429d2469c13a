"""LiteLLM's guardrail API, called as LiteLLM calls it."""

import json

from protocols import CHAT
from support import CARD, OVERRIDE, PLACEHOLDER, TOKEN


def check(gateway, input_type, **fields):
    body = {"input_type": input_type, "request_data": {}, "images": None, "unheard_of": 1, **fields}
    status, _, answer = gateway.request(body, "/beta/litellm_basic_guardrail_api")
    assert status == 200, answer
    return json.loads(answer)


def show(gateway, *turns, **fields):
    texts = [turn[1] for turn in turns if turn[0] != "call"]
    return check(gateway, "request", texts=texts, structured_messages=CHAT.request(turns)["messages"], **fields)


def test_a_request_passes_is_blocked_or_is_repaired_by_role(gateway):
    assert show(gateway, ("user", "Hello")) == check(gateway, "request") == {"action": "NONE"}
    for answer in (show(gateway, ("user", OVERRIDE)), check(gateway, "request", texts=["Hello", OVERRIDE])):
        assert answer["action"] == "BLOCKED" and answer["blocked_reason"].startswith("Blocked by Gatewright")
    turns = [("user", "Read it."), ("call", "read", {}), ("result", OVERRIDE)]
    answer = show(gateway, *turns, tools=[CHAT.tool("read", f"Reads. {OVERRIDE}", {})])
    assert answer == {
        "action": "GUARDRAIL_INTERVENED",
        "texts": ["Read it.", "[removed by Gatewright]"],
        "tools": [CHAT.tool("read", "Reads. [removed by Gatewright]", {})],
    }


def test_a_value_in_an_earlier_call_is_masked_too(gateway):
    answer = show(gateway, ("user", f"Try {TOKEN}"), ("call", "read", {"key": TOKEN}), ("result", "Fine."))
    assert TOKEN not in json.dumps(answer) and len(PLACEHOLDER.findall(json.dumps(answer["structured_messages"]))) == 2


def test_masks_come_back_in_the_reply_to_the_same_call(gateway):
    mask = PLACEHOLDER.search(show(gateway, ("user", f"Charge {CARD}."), litellm_call_id="1")["texts"][0])[0]
    reply = {"texts": [f"Charged {mask}. ", f"And {TOKEN}. "], "tool_calls": [CHAT.call("charge", {"card": mask})]}
    answer = check(gateway, "response", litellm_call_id="1", **reply)
    assert answer["texts"] == [f"Charged {CARD}. ", "And [redacted-secret]. "]
    assert json.loads(answer["tool_calls"][0]["function"]["arguments"]) == {"card": CARD}
    assert (
        "1.115" in check(gateway, "response", litellm_call_id="1", litellm_version="1.108.2", **reply)["blocked_reason"]
    )
    assert check(gateway, "response", litellm_call_id="2", **reply)["action"] == "BLOCKED"
    assert gateway.records()[-1]["pre_gen"]["not_scanned"] == ["request"]


def test_the_unsettled_end_of_a_stream_is_held_back(gateway):
    assert check(gateway, "response", texts=[f"Café: {TOKEN[:20]}"])["stream_holdback_chars"] >= [20]
