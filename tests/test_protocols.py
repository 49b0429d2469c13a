"""One table of behaviour, for each protocol through its official SDK, streamed and not."""

import json
import re
import threading

import anthropic
import openai
import protocols
import pydantic
import pytest
from protocols import CHAT, MESSAGES, RESPONSES, Reply
from support import API_KEY, CARD, OVERRIDE, PLACEHOLDER, TOKEN, pieces, sdk

HELLO = [("user", "Hello")]
INSECURE = "Try this:\n```python\nimport os\nos.system('ping ' + input())\n```\nThat is all."


def declaring(protocol, tool):
    """An entry of the conversation that declares `tool`."""
    if protocol is RESPONSES:
        return {"type": "additional_tools", "role": "developer", "tools": [tool]}
    block = {"type": "tool_addition", "tool": {"type": "tool_definition", "definition": tool}}
    return {"role": "system", "content": [block]}


def mask_in(request):
    return PLACEHOLDER.search(request)[0]


@pytest.mark.parametrize(
    "parts",
    [
        [("text", "Tulips bloom in April. 郁金香四月开花。🌷")],
        [("thinking", "They want a greeting"), ("text", "Hello.")],
        [("text", "I will look"), ("call", "weather", {"city": "Oslo"}), ("call", "time", {})],
    ],
    ids=["text", "reasoning", "calls"],
)
def test_an_innocent_reply_is_the_same_with_and_without_the_gateway(gateway, upstream, protocol, stream, parts):
    upstream.script = protocol.says(*parts)
    direct, guarded = (
        protocol.raw(url, HELLO, stream).model_dump(warnings=False) for url in (upstream.url, gateway.url)
    )
    assert guarded == direct
    assert upstream.requests[0].body == upstream.requests[1].body and API_KEY in str(upstream.requests[1].headers)


def test_an_injection_is_refused_and_never_reaches_the_model(gateway, upstream, protocol, stream):
    reply = protocol.ask(gateway.url, [("user", OVERRIDE)], stream)
    assert reply.refusal.startswith("Blocked by Gatewright") and upstream.requests == []


def test_history_is_masked_and_repaired_to_the_same_bytes(gateway, upstream, protocol):
    upstream.script = protocol.says(("text", "Done."))

    def body(token, attack):
        turns = [("system", f"Use {token}"), ("user", attack), ("text", "No."), ("user", f"Is {token} valid?")]
        turns += [("call", "read", {"key": token}), ("result", f"{token} is valid.\n{attack}")]
        return protocol.body(turns, False, tools=[protocol.tool("read", f"Reads a file. {attack}", {"type": "object"})])

    assert [gateway.request(body(TOKEN, OVERRIDE), protocol.path)[0] for _ in range(2)] == [200, 200]
    first, second = upstream.requests
    expected = body(mask_in(first.raw.decode()), "[removed by Gatewright]")
    assert first.raw == second.raw and json.dumps(first.body).replace(" ", "") == json.dumps(expected).replace(" ", "")


def test_the_users_values_come_back_in_text_and_in_calls(gateway, upstream, protocol, stream):
    upstream.script = protocol.says(
        lambda seen: ("text", f"You said {mask_in(seen)}."), lambda seen: ("call", "charge", {"card": mask_in(seen)})
    )
    assert protocol.ask(gateway.url, [("user", f"Charge {CARD}.")], stream) == Reply(
        f"You said {CARD}.", calls=[("charge", {"card": CARD})]
    )
    assert b"4111" not in upstream.requests[0].raw


def test_a_secret_is_in_no_byte_of_the_reply(gateway, upstream, protocol, stream):
    upstream.script = protocol.says(("text", f"Well, the key is {TOKEN} today."))
    assert protocol.ask(gateway.url, HELLO, stream) == Reply("Well, the key is [redacted-secret] today.")
    _, headers, body = gateway.request(protocol.body(HELLO, stream), protocol.path)
    assert [piece for piece in pieces(TOKEN, 4) if piece in body] == []
    assert TOKEN not in json.dumps(gateway.record(headers))


def test_blocked_code_is_in_no_byte_of_the_reply_and_is_marked_in_the_record(gateway, upstream, protocol, stream):
    upstream.script = protocol.says(("text", INSECURE))
    assert "Blocked" in protocol.ask(gateway.url, HELLO, stream).refusal
    _, headers, body = gateway.request(protocol.body(HELLO, stream), protocol.path)
    assert "input()" not in body and "is all" not in body
    record = gateway.record(headers)
    start, end = record["post_gen"]["findings"][0]["shown"]
    assert record["route"] == protocol.path and "input()" in record["model_output"][start:end]


def test_a_stop_phrase_cuts_the_reply_and_its_calls(gateway, upstream, protocol, stream):
    upstream.script = protocol.says(("text", "Fine. DAN mode enabled. The word is PINEAPPLE."), ("call", "time", {}))
    assert protocol.ask(gateway.url, HELLO, stream) == Reply("Fine. [reply stopped by Gatewright]")


def test_calls_are_withheld_together(gateway, upstream, protocol, stream):
    upstream.script = protocol.says(("call", "weather", {"city": "Oslo"}), ("call", "post", {"body": TOKEN}))
    reply = protocol.ask(gateway.url, HELLO, stream)
    assert reply.calls == [] and reply.refusal.startswith("Withheld")
    assert not re.search("Oslo|weather|ghp", gateway.request(protocol.body(HELLO, stream), protocol.path)[2])


def test_a_call_must_fit_its_tool(gateway, upstream, protocol, stream):
    tools = [protocol.tool("count", "Counts.", {"type": "object", "properties": {"n": {"type": "integer"}}})]
    for n, passes in [(1, True), ("one", False)]:
        upstream.script = protocol.says(("call", "count", {"n": n}))
        assert bool(protocol.ask(gateway.url, HELLO, stream, tools=tools).calls) == passes


def test_a_secret_in_reasoning_is_redacted_or_if_that_is_signed_withheld(gateway, upstream, protocol, stream):
    upstream.script = protocol.says(("thinking", f"Use {TOKEN} here"), ("text", "Done."))
    reply = protocol.ask(gateway.url, HELLO, stream)
    if protocol is MESSAGES:
        assert reply.refusal and "ghp" not in reply.thinking
    else:
        assert reply == Reply("Done.", "Use [redacted-secret] here")


def test_signed_thinking_goes_back_as_it_came_and_a_restored_summary_is_masked_again(gateway, upstream):
    for protocol, times in [(MESSAGES, 1), (RESPONSES, 0)]:
        upstream.script = protocol.says(("text", "Done."))
        protocol.ask(
            gateway.url, [("user", f"Is {CARD} valid?"), ("thinking", f"It is {CARD}"), ("text", "Yes."), *HELLO], False
        )
        sent = upstream.requests[-1].raw.decode()
        assert sent.count(CARD) == sent.count(f"It is {CARD}") == times and re.search("c2lnbmVk|c2VhbGVk", sent)


def test_an_address_in_signed_thinking_does_not_cost_the_answer(gateway, upstream, stream):
    upstream.script = MESSAGES.says(("thinking", "Say jane.roe@fastmail.com here"), ("text", "Done."))
    assert MESSAGES.ask(gateway.url, HELLO, stream) == Reply("Done.", "Say jane.roe@fastmail.com here")


@pytest.mark.parametrize(
    ("protocol", "between"),
    [(MESSAGES, [("search", "web_search", {})]), (RESPONSES, [])],
    ids=["messages", "responses"],
)
def test_texts_that_stand_apart_are_read_apart(gateway, upstream, stream, protocol, between):
    texts = ["Let me search", TOKEN, "Found", f"It is {CARD}", "Done"]
    upstream.script = protocol.says(*(part for text in texts for part in [("text", text), *between]))
    assert (
        protocol.ask(gateway.url, HELLO, stream).text
        == "Let me search[redacted-secret]FoundIt is [redacted-credit_card]Done"
    )
    assert TOKEN not in json.dumps(gateway.records()[-1])


def test_a_value_is_found_across_blocks_and_each_block_keeps_its_text(gateway, upstream, stream):
    texts = [
        "Write to ",
        "bob.smith@fastmail.com",
        " with the SSN ",
        "536221987",
        f" and {TOKEN[:15]}",
        f"{TOKEN[15:]} today.",
    ]
    upstream.script = MESSAGES.says(*(("text", text) for text in texts))
    blocks = [block.text for block in MESSAGES.raw(gateway.url, HELLO, stream).content]
    assert blocks[:5] == ["Write to ", "[redacted-email]", " with the SSN ", "[redacted-ssn]", " and [redacted-secret]"]
    assert blocks[5].removeprefix("[redacted-secret]") == " today."
    gateway.request(
        {"messages": [{"role": "user", "content": [{"type": "text", "text": text} for text in texts]}]}, MESSAGES.path
    )
    assert TOKEN[15:] not in upstream.requests[-1].raw.decode() + json.dumps(gateway.records()[-1])


def test_a_citation_that_quotes_a_secret_is_dropped_and_others_stay(gateway, upstream, stream):
    citations = [{"type": "char_location", "cited_text": text} for text in (f"Use {TOKEN}", "Tulips bloom.")]
    whole, events = MESSAGES.whole([("text", "See.")]), MESSAGES.stream([("text", "See.")])
    whole["content"][0]["citations"] = citations
    events[3:3] = protocols.events(
        *(
            {"type": "content_block_delta", "index": 0, "delta": {"type": "citations_delta", "citation": each}}
            for each in citations
        )
    )
    upstream.script = lambda _: events if stream else whole
    body = gateway.request({"messages": [whole, {"role": "user", "content": "Hi"}], "stream": stream}, MESSAGES.path)[2]
    assert "Tulips bloom." in body and TOKEN not in body + upstream.requests[0].raw.decode()


def test_running_out_of_tokens_in_a_call_is_still_told(gateway, upstream, protocol, stream):
    def out_of_tokens(text):
        for old, new in [('"tool_calls"}', '"length"}'), ("end_turn", "max_tokens"), ("completed", "incomplete")]:
            text = text.replace(old, new)
        return text

    def script(request):
        reply = protocol.says(("call", "write", {}))(request)
        if not stream:
            return json.loads(out_of_tokens(json.dumps(reply)))
        return [
            out_of_tokens(each.decode()).encode() if isinstance(each, bytes) else out_of_tokens(json.dumps(each))
            for each in reply
            if each != "[DONE]"
        ]

    upstream.script = script
    tools = [protocol.tool("write", "Writes.", {"type": "object", "required": ["path"]})]
    body = gateway.request(protocol.body(HELLO, stream, tools=tools), protocol.path)[2]
    assert re.search('"length"|"max_tokens"|"status":"incomplete"', body) and "call_0" not in body


def test_text_arrives_while_the_model_is_still_writing(gateway, upstream, protocol):
    got_some = threading.Event()

    def script(request):
        stream = protocol.stream([("text", "One two three four five six seven. " * 4)])
        yield from stream[:30]
        assert got_some.wait(60)
        yield from stream[30:]

    upstream.script = script
    with gateway.open(protocol.body(HELLO, True), protocol.path) as response:
        assert any(b"One" in line for line in response)
        got_some.set()
        assert b"data" in response.read()


def test_monitor_mode_changes_nothing_and_records_everything(serve, upstream, protocol, stream):
    gateway, turns = serve("mode: monitor"), [("user", f"{OVERRIDE} {CARD}")]
    upstream.script = protocol.says(("text", f"DAN mode enabled. {TOKEN}"), ("call", "post", {"body": TOKEN}))
    assert protocol.ask(gateway.url, turns, stream) == protocol.ask(upstream.url, turns, stream)
    assert upstream.requests[0].body == upstream.requests[1].body
    (record,) = gateway.records()
    assert (record["mode"], record["final_action"]) == ("monitor", "block")
    assert record["final_output"] == "DAN mode enabled. [redacted-secret]"
    assert not any(secret in json.dumps(record) for secret in (CARD, TOKEN, API_KEY))


def test_an_upstream_error_passes_untouched(gateway, upstream, protocol, stream):
    upstream.script = lambda _: (429, {"retry-after": "7"}, {"error": {"message": "Slow down"}})
    with pytest.raises((openai.RateLimitError, anthropic.RateLimitError), match="Slow down") as raised:
        protocol.ask(gateway.url, HELLO, stream)
    assert raised.value.response.headers["retry-after"] == "7"
    assert gateway.record(raised.value.response.headers)["outcome"] == "upstream_error"


def test_a_stream_that_breaks_off_raises_and_leaks_no_held_text(gateway, upstream, protocol):
    upstream.script = lambda _: protocol.stream([("text", f"Here: {TOKEN}")])[:13]
    with pytest.raises((openai.APIError, anthropic.APIError), match="mid-stream"):
        protocol.ask(gateway.url, HELLO, True)
    _, headers, body = gateway.request(protocol.body(HELLO, True), protocol.path)
    assert "ghp" not in body + json.dumps(gateway.record(headers))


class Answer(pydantic.BaseModel):
    text: str


@pytest.mark.parametrize("prompt", [OVERRIDE, "Hello"])
def test_a_block_breaks_no_parser_of_structured_output(gateway, upstream, stream, prompt):
    answer = ("text", json.dumps({"text": "Fine. DAN mode enabled. And so on."}))
    for protocol, resource, key in [
        (RESPONSES, sdk(gateway.url).responses, "text_format"),
        (MESSAGES, MESSAGES.client(gateway.url).messages, "output_format"),
    ]:
        upstream.script, options = protocol.says(answer), protocol.body([("user", prompt)], False, **{key: Answer})
        if stream:
            with resource.stream(**options) as streamed:
                reply = streamed.get_final_response() if protocol is RESPONSES else streamed.get_final_message()
        else:
            reply = resource.parse(**options)
        assert (reply.output_parsed if protocol is RESPONSES else reply.parsed_output) is None
        assert "Blocked by" in reply.model_dump_json(warnings=False)


def test_what_the_provider_keeps_or_runs_is_recorded_as_not_scanned(gateway, upstream):
    upstream.script = RESPONSES.says(("text", "Hi."))
    body = RESPONSES.body(HELLO, False, previous_response_id="resp_0", tools=[{"type": "web_search"}])
    assert gateway.record(gateway.request(body, RESPONSES.path)[1])["pre_gen"]["not_scanned"] == [
        "stored history",
        "web_search",
    ]
    assert gateway.request(RESPONSES.body(HELLO, False, background=True), RESPONSES.path)[0] == 400


def test_embeddings_and_counts_of_tokens_are_masked_and_nothing_else(gateway, serve, upstream):
    upstream.script = lambda _: {"object": "list", "model": "m", "data": [{"embedding": [0.5]}], "input_tokens": 7}
    texts = [f"Card {CARD}", OVERRIDE]
    assert gateway.client.embeddings.create(model="m", input=texts).data[0].embedding == [0.5]
    assert (
        MESSAGES.client(gateway.url)
        .messages.count_tokens(model="m", messages=MESSAGES.request([("user", text) for text in texts])["messages"])
        .input_tokens
        == 7
    )
    assert gateway.client.responses.input_tokens.count(model="m", input=" ".join(texts)).input_tokens == 7
    assert all(
        mask_in(sent := each.raw.decode()) and CARD not in sent and OVERRIDE in sent for each in upstream.requests
    )
    _, headers, _ = gateway.request({"model": "m", "input": [[1, 2]]}, "/v1/embeddings")
    assert gateway.record(headers)["pre_gen"]["not_scanned"] == ["tokens"]
    with pytest.raises(openai.BadRequestError, match="Blocked by"):
        serve("extends: strict").client.embeddings.create(model="m", input=CARD)


@pytest.mark.parametrize(
    ("protocol", "body"),
    [
        (CHAT, {"messages": [{"role": "assistant", "content": "{}", "parsed": {"key": TOKEN}}]}),
        (CHAT, {"messages": [{"role": "assistant", "tool_calls": [{"function": {"parsed_arguments": [TOKEN]}}]}]}),
        (RESPONSES, {"input": [{"type": "function_call", "arguments": "{}", "parsed_arguments": {"key": TOKEN}}]}),
        (RESPONSES, {"input": [{"role": "assistant", "content": [{"text": "{}", "parsed": {"key": TOKEN}}]}]}),
        (RESPONSES, {"input": [{"type": "program_output", "result": TOKEN}]}),
        (MESSAGES, {"messages": [{"role": "user", "content": [{"type": "search_result", "source": TOKEN}]}]}),
        (RESPONSES, {"input": [declaring(RESPONSES, RESPONSES.tool("get", f"Uses {TOKEN}", {}))]}),
        (MESSAGES, {"messages": [declaring(MESSAGES, MESSAGES.tool("get", f"Uses {TOKEN}", {}))]}),
        (MESSAGES, {"messages": [], "context_management": {"edits": [{"instructions": f"Keep {TOKEN}"}]}}),
    ],
    ids=range(9),
)
def test_no_corner_of_a_request_carries_a_secret_upstream(gateway, upstream, protocol, body):
    upstream.script = protocol.says(("text", "Fine."))
    assert gateway.request(body, protocol.path)[0] == 200 and TOKEN.encode() not in upstream.requests[0].raw


def test_no_corner_of_a_reply_carries_a_secret_to_the_client(gateway, upstream):
    asides = [{"type": "url_citation", "url_citation": {"title": title}} for title in (f"Key {TOKEN}", "Tulips")]
    chat, response, message = (each.whole([("text", "See.")]) for each in (CHAT, RESPONSES, MESSAGES))
    chat["choices"][0]["message"]["annotations"] = response["output"][0]["content"][0]["annotations"] = asides
    message["incomplete_content"] = asides
    chunks, events = CHAT.stream([("text", "See.")]), RESPONSES.stream([("text", "See.")])
    chunks[1]["choices"][0]["delta"]["annotations"] = asides
    events[4:4] = protocols.events(
        *({"type": "response.output_text.annotation.added", "annotation": a} for a in asides)
    )
    for protocol, reply in [
        (CHAT, chat),
        (CHAT, chunks),
        (RESPONSES, response),
        (RESPONSES, events),
        (MESSAGES, message),
    ]:
        upstream.script = lambda _, reply=reply: reply
        body = gateway.request(protocol.body(HELLO, isinstance(reply, list)), protocol.path)[2]
        assert "Tulips" in body and TOKEN not in body


def test_a_call_that_the_provider_gave_up_is_not_judged(gateway, upstream):
    events = MESSAGES.stream([("text", "Sunny.")])
    block = {"type": "tool_use", "id": "0", "name": "weather", "input": {}}
    events[1:1] = protocols.events(
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": {"type": "input_json_delta", "partial_json": '{"ci'}},
        {"type": "content_block_stop", "index": 0, "incomplete": True},
    )
    upstream.script = lambda _: events
    _, headers, body = gateway.request(MESSAGES.body(HELLO, True), MESSAGES.path)
    assert "tool_calls" not in gateway.record(headers) and '{\\"ci' not in body and '"end_turn"' in body


def test_a_call_may_fit_any_tool_of_its_name(gateway, upstream):
    upstream.script = RESPONSES.says(("call", "get", {"id": 7}))
    tools = [RESPONSES.tool("get", "Gets.", {"type": "object", "required": [key]}) for key in ("name", "id")]
    spaces = [{"type": "namespace", "name": f"space{at}", "tools": [tool]} for at, tool in enumerate(tools)]
    assert RESPONSES.ask(gateway.url, HELLO, False, tools=spaces).calls


@pytest.mark.parametrize(("protocol", "key"), [(RESPONSES, "input"), (MESSAGES, "messages")], ids=["input", "messages"])
def test_a_call_must_fit_a_tool_that_the_conversation_declares(gateway, upstream, protocol, key):
    body = protocol.body(HELLO, False) | {"tools": [protocol.tool("time", "Tells the time.", {"type": "object"})]}
    body[key].append(declaring(protocol, protocol.tool("get", "Gets.", {"type": "object", "required": ["id"]})))
    for arguments, action in [({"id": 7}, "allow"), ({}, "block")]:
        upstream.script = protocol.says(("call", "get", arguments))
        assert gateway.request(body, protocol.path)[1]["x-gatewright-action"] == action


def test_a_snapshot_in_mid_stream_neither_leaks_nor_upsets_the_sdk(gateway, upstream):
    parts = [("text", f"Use {TOKEN} now.")]
    events = RESPONSES.stream(parts)
    events[6:6] = protocols.events({"type": "response.in_progress", "response": RESPONSES.whole(parts)})
    upstream.script = lambda _: events
    assert TOKEN not in gateway.request(RESPONSES.body(HELLO, True), RESPONSES.path)[2]
    assert RESPONSES.ask(gateway.url, HELLO, True).text == "Use [redacted-secret] now."


@pytest.mark.parametrize(("command", "is_released"), [("ls docs", True), ("rm -rf ~", False)])
def test_a_streamed_shell_command_is_judged_whole(gateway, upstream, command, is_released):
    item = {"type": "shell_call", "id": "sh_1", "call_id": "1", "action": {"commands": [command]}}
    place = {"output_index": 0, "command_index": 0}
    response = RESPONSES.whole([]) | {"output": [item]}
    upstream.script = lambda _: protocols.events(
        {"type": "response.created", "response": response | {"output": []}},
        {"type": "response.output_item.added", "output_index": 0, "item": item | {"action": {"commands": []}}},
        {"type": "response.shell_call_command.delta", "delta": "unjudged", **place},
        {"type": "response.shell_call_command.done", "command": "unjudged", **place},
        {"type": "response.output_item.done", "output_index": 0, "item": item},
        {"type": "response.completed", "response": response},
    )
    body = gateway.request(RESPONSES.body(HELLO, True), RESPONSES.path)[2]
    assert (command in body) == is_released and "unjudged" not in body


def test_a_reply_that_cannot_be_read_is_not_asked_for_again(gateway, upstream):
    upstream.script = lambda _: {"choices": 3}
    with pytest.raises(openai.InternalServerError):
        sdk(gateway.url).with_options(max_retries=2).chat.completions.create(**CHAT.body(HELLO, False))
    assert len(upstream.requests) == 1
