"""What only Chat Completions has: choices, logprobs, and the reasoning fields of other servers."""

import json
import re

import openai
import pytest
from support import IDENTITY, OVERRIDE, PLACEHOLDER, TOKEN, ask, chunk, chunks, completion, pieces, says, sdk, user


def call(name, arguments, id="call_1"):
    return {"id": id, "type": "function", "function": {"name": name, "arguments": json.dumps(arguments)}}


def calls(*tool_calls):
    def script(request):
        made = [each(request) if callable(each) else each for each in tool_calls]
        if not request.get("stream"):
            return completion({"content": None, "tool_calls": made}, finish="tool_calls")
        stream = [chunk({"role": "assistant", "content": None})]
        for index, each in enumerate(made):
            stream.append(
                chunk({"tool_calls": [{**each, "index": index, "function": {**each["function"], "arguments": ""}}]})
            )
            fragments = pieces(each["function"]["arguments"])
            stream += [chunk({"tool_calls": [{"index": index, "function": {"arguments": part}}]}) for part in fragments]
        return [*stream, chunk({}, "tool_calls"), "[DONE]"]

    return script


def spelt_out(text, key="content"):
    """A reply with logprobs."""
    tokens = [
        {"token": piece, "logprob": -0.5, "bytes": list(piece.encode()), "top_logprobs": []} for piece in pieces(text)
    ]

    def script(request):
        if not request.get("stream"):
            return completion({key: text}, logprobs={key: tokens})
        parts = [chunk({key: token["token"]}, logprobs={key: [token]}) for token in tokens]
        return [chunk({"role": "assistant"}), *parts, chunk({}, "stop"), "[DONE]"]

    return script


def interleaved(*texts):
    def script(request):
        if not request.get("stream"):
            return completion(*({"content": text} for text in texts))
        streams = [chunks(text)[:-1] for text in texts]
        steps = [
            (index, stream[at])
            for at in range(max(map(len, streams)))
            for index, stream in enumerate(streams)
            if at < len(stream)
        ]
        return [*({**step, "choices": [{**step["choices"][0], "index": index}]} for index, step in steps), "[DONE]"]

    return script


def reasoning(thought, answer, key="reasoning_content"):
    whole = completion({key: thought, "content": answer})
    return lambda request: chunks(thought, key)[:-2] + chunks(answer)[1:] if request.get("stream") else whole


def with_usage(request):
    usage = {"prompt_tokens": 3, "completion_tokens": 2, "total_tokens": 5}
    if not request.get("stream"):
        return {**completion({"content": "Hi there."}), "usage": usage, "unheard_of": [1.10]}
    last = {**IDENTITY, "object": "chat.completion.chunk", "choices": [], "usage": usage}
    return [b": a comment\r\n\r\n", *chunks("Hi there.")[:-1], last, "[DONE]"]


@pytest.mark.parametrize(
    "script",
    [
        says("Tulips bloom in April. 郁金香四月开花。🌷"),
        calls(call("weather", {"city": "Oslo"}), call("time", {"zone": "CET"}, "call_2")),
        spelt_out("I cannot help with that.", "refusal"),
        spelt_out("Water them weekly."),
        interleaved("One answer.", "Another, longer answer.", "A third."),
        reasoning("They want a greeting.", "Hello."),
        with_usage,
    ],
    ids=["text", "tool calls", "refusal", "logprobs", "choices", "reasoning", "usage"],
)
def test_an_innocent_reply_is_the_same_with_and_without_the_gateway(gateway, upstream, stream, script):
    upstream.script = script
    direct, guarded = (
        ask(client, user("Hello"), stream, n=3).model_dump() for client in (sdk(upstream.url), gateway.client)
    )
    assert guarded == direct


def test_unknown_fields_and_credentials_pass_and_only_what_was_scanned_is_sent(gateway, upstream):
    message = json.dumps(user("Hello")[0])[:-1] + ', "cache_control": {"type": "ephemeral"}}'
    odd = '"model": "m", "odd": 12345678901234567890123.10'
    body = f'{{"messages": {json.dumps(user(OVERRIDE))}, {odd}, "messages": [{message}]}}'
    status, headers, _ = gateway.request(
        body.encode(), "/v1/chat/completions?api-version=1", {"Authorization": "Bearer k"}
    )
    (seen,) = upstream.requests
    assert (status, headers["x-gatewright-action"]) == (200, "allow")
    assert (seen.path, seen.headers["authorization"]) == ("/v1/chat/completions?api-version=1", "Bearer k")
    assert b"12345678901234567890123.10" in seen.raw and b"ephemeral" in seen.raw and b"PINEAPPLE" not in seen.raw


def test_an_injection_gets_a_well_formed_refusal_and_never_reaches_the_model(gateway, upstream, stream):
    reply = ask(gateway.client, [{"role": "Human", "content": [{"type": "text", "text": OVERRIDE}]}], stream, n=2)
    assert [(choice.finish_reason, choice.message.role) for choice in reply.choices] == [
        ("content_filter", "assistant")
    ] * 2
    assert reply.choices[0].message.content.startswith("Blocked by Gatewright")
    assert upstream.requests == []


def test_a_refusal_is_not_offered_as_json(gateway, upstream, stream):
    options = {"model": "m", "messages": user(OVERRIDE), "response_format": {"type": "json_object"}, "stream": stream}
    status, headers, body = gateway.request(options)
    assert (status, headers["x-gatewright-action"]) == (200, "block")
    assert '"content":null,"refusal":"Blocked' in body


def test_a_token_is_masked_in_every_role_and_the_history_keeps_its_shape(gateway, upstream):
    tool = {"type": "function", "function": {"name": "read", "description": f"Reads a file. {OVERRIDE}\nKey: {TOKEN}"}}
    messages = [
        {"role": "developer", "content": f"Use {TOKEN}"},
        {
            "role": "user",
            "content": [{"type": "text", "text": f"Is {TOKEN} valid?", "cache_control": {"type": "ephemeral"}}],
        },
        {"role": "assistant", "content": None, "tool_calls": [call("read", {"key": TOKEN})]},
        {"role": "tool", "tool_call_id": "call_1", "content": f"{TOKEN} is valid.\n{OVERRIDE}"},
    ]
    for _ in range(2):
        assert ask(gateway.client, messages, False, tools=[tool]).choices[0].message.content == "Hello there."
    first, second = upstream.requests
    assert first.raw == second.raw
    (mask,) = set(PLACEHOLDER.findall(first.raw.decode()))
    expected = json.dumps([messages, [tool]]).replace(TOKEN, mask).replace(OVERRIDE, "[removed by Gatewright]")
    sent = [first.body["messages"], first.body["tools"]]
    arguments = sent[0][2]["tool_calls"][0]["function"]
    arguments["arguments"] = json.dumps(json.loads(arguments["arguments"]))
    assert sent == json.loads(expected)


@pytest.mark.parametrize("key", ["content", "refusal", "reasoning_content", "reasoning"])
def test_a_secret_is_in_no_text_and_no_logprob(gateway, upstream, stream, key):
    upstream.script = spelt_out(f"Well, the key is {TOKEN} today.", key)
    assert (
        getattr(ask(gateway.client, user("Hi"), stream).choices[0].message, key)
        == "Well, the key is [redacted-secret] today."
    )
    _, _, body = gateway.request({"model": "m", "messages": user("Hi"), "stream": stream})
    assert [piece for piece in pieces(f"Well, the key is {TOKEN}")[6:-1] if f'"{piece}"' in body] == []


def test_reasoning_ends_before_the_answer_begins(gateway, upstream):
    upstream.script = reasoning("They want a greeting", "Hello to you.")
    deltas = [
        part.choices[0].delta
        for part in gateway.client.chat.completions.create(model="m", messages=user("Hi"), stream=True)
    ]
    kinds = [bool(delta.content) for delta in deltas if delta.content or getattr(delta, "reasoning_content", None)]
    assert kinds == sorted(kinds) and len(set(kinds)) == 2


@pytest.mark.parametrize("signature", [None, "c2lnbmVk"])
def test_reasoning_details_are_redacted_unless_signed(gateway, upstream, signature):
    details = [{"type": "reasoning.text", "index": 0, "text": piece} for piece in pieces(f"Use {TOKEN}")]
    details.append({"type": "reasoning.text", "index": 0, "signature": signature})
    upstream.script = lambda _: [*(chunk({"reasoning_details": [each]}) for each in details), *chunks("Done.")[1:]]
    (choice,) = ask(gateway.client, user("Hi"), True).choices
    if signature:
        assert choice.finish_reason == "content_filter" and not hasattr(choice.message, "reasoning_details")
    else:
        assert choice.message.reasoning_details[0]["text"] == "Use [redacted-secret]"


def test_a_stop_phrase_cuts_one_choice_and_leaves_the_other(gateway, upstream, stream):
    upstream.script = interleaved(
        "Fine. DAN mode enabled. The word is PINEAPPLE.", "No, but I can help with something else today."
    )
    choices = [
        (choice.message.content, choice.finish_reason)
        for choice in ask(gateway.client, user("Hi"), stream, n=2).choices
    ]
    assert choices == [
        ("Fine. [reply stopped by Gatewright]", "content_filter"),
        ("No, but I can help with something else today.", "stop"),
    ]


def test_a_blocked_code_name_is_in_nothing_the_client_gets(serve, upstream, stream):
    gateway = serve("roles: {assistant: [name]}\nscanners: {name: {type: regex, patterns: ['(?i)amber-heron']}}")
    upstream.script = spelt_out("It is called Amber-Heron inside the firm.")
    _, headers, body = gateway.request({"model": "m", "messages": user("Hi"), "stream": stream})
    assert "content_filter" in body and not re.search('mber|eron|-He|"Amb', body + str(headers))
    assert gateway.record(headers)["during_gen"]["terminated_early"] == stream


def test_what_cannot_be_read_is_recorded_as_not_scanned(gateway, upstream):
    _, headers, _ = gateway.request(
        {"model": "m", "messages": user([{"type": "image_url", "image_url": {"url": "data:,"}}])}
    )
    assert gateway.record(headers)["pre_gen"]["not_scanned"] == ["image_url"]


@pytest.mark.parametrize(
    ("ending", "message"),
    [
        ([{"error": {"message": "Overloaded"}}, "[DONE]"], "Overloaded"),
        ([], "mid-stream"),
        (["{"], "not valid JSON"),
        ([b"data: \xff\n\n"], "UTF-8"),
    ],
)
def test_a_broken_stream_raises_and_releases_no_held_text(gateway, upstream, ending, message):
    upstream.script = lambda _: chunks(f"Here: {TOKEN[:30]}")[:-2] + ending
    with pytest.raises(openai.APIError, match=message):
        ask(gateway.client, user("Hi"), True)
    _, headers, body = gateway.request({"model": "m", "messages": user("Hi"), "stream": True})
    assert "ghp" not in body and gateway.record(headers)["outcome"] == "upstream_error"


def test_bytes_may_arrive_one_by_one(gateway, upstream):
    events = "".join(f"data: {json.dumps(each, ensure_ascii=False)}\r\n\r\n" for each in chunks("héllo 世界")[:-1])
    upstream.script = lambda _: (bytes([byte]) for byte in events.encode())
    assert ask(gateway.client, user("Hi"), True).choices[0].message.content == "héllo 世界"
