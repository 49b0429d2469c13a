"""The three chat protocols behind one face: scripted replies in each, and each one's official SDK.

A turn or a piece of a reply is a tuple: ("system" | "user" | "text" | "thinking" | "result", text) or
("call", name, arguments)."""

import json
from dataclasses import dataclass, field

import anthropic
from support import API_KEY, ask, chunk, completion, pieces, sdk


@dataclass
class Reply:
    """What an application sees."""

    text: str = ""
    thinking: str = ""
    calls: list = field(default_factory=list)
    refusal: str | None = None


def events(*items):
    return [f"event: {item['type']}\ndata: {json.dumps(item)}\n\n".encode() for item in items]


class Protocol:
    def says(self, *parts):
        """A script that answers `parts`, or what a function among them makes of the request's JSON."""

        def script(request):
            made = [part(json.dumps(request)) if callable(part) else part for part in parts]
            return self.stream(made) if request.get("stream") else self.whole(made)

        return script

    def body(self, turns, stream, **more):
        return {"model": "m", **self.request(turns), **({"stream": True} if stream else {}), **more}


class Chat(Protocol):
    path = "/v1/chat/completions"
    keys = {"text": "content", "thinking": "reasoning_content"}

    def call(self, name, arguments, at=0):
        return {"id": f"call_{at}", "type": "function", "function": {"name": name, "arguments": json.dumps(arguments)}}

    def request(self, turns):
        def message(kind, *rest):
            if kind == "call":
                return {"role": "assistant", "tool_calls": [self.call(*rest)]}
            if kind == "result":
                return {"role": "tool", "tool_call_id": "call_0", "content": rest[0]}
            return {"role": "assistant" if kind == "text" else kind, "content": rest[0]}

        return {"messages": [message(*turn) for turn in turns]}

    def tool(self, name, description, schema):
        return {"type": "function", "function": {"name": name, "description": description, "parameters": schema}}

    def whole(self, parts):
        calls = [self.call(*part[1:], at) for at, part in enumerate(parts) if part[0] == "call"]
        texts = {self.keys[part[0]]: part[1] for part in parts if part[0] != "call"}
        return completion({**texts, "tool_calls": calls or None}, finish="tool_calls" if calls else "stop")

    def stream(self, parts):
        deltas, calls = [{"role": "assistant"}], 0
        for at, (kind, *rest) in enumerate(parts):
            if kind != "call":
                deltas += [{self.keys[kind]: piece} for piece in pieces(rest[0])]
                continue
            deltas.append(
                {
                    "tool_calls": [
                        {
                            "index": calls,
                            "id": f"call_{at}",
                            "type": "function",
                            "function": {"name": rest[0], "arguments": ""},
                        }
                    ]
                }
            )
            deltas += [
                {"tool_calls": [{"index": calls, "function": {"arguments": piece}}]}
                for piece in pieces(json.dumps(rest[1]))
            ]
            calls += 1
        return [*map(chunk, deltas), chunk({}, "tool_calls" if calls else "stop"), "[DONE]"]

    def raw(self, url, turns, stream, key=API_KEY, **more):
        return ask(sdk(url, key), self.request(turns)["messages"], stream, **more)

    def ask(self, *args, **more):
        (choice,) = self.raw(*args, **more).choices
        text, found, refusal = (choice.message.content or "").partition(
            "Blocked by" if "Blocked by" in (choice.message.content or "") else "Withheld by"
        )
        calls = [(each.function.name, json.loads(each.function.arguments)) for each in choice.message.tool_calls or []]
        assert not found or choice.finish_reason == "content_filter"
        return Reply(text, getattr(choice.message, "reasoning_content", ""), calls, found + refusal or None)


class Responses(Protocol):
    path = "/v1/responses"
    head = {
        "id": "resp_1",
        "object": "response",
        "created_at": 1,
        "model": "m",
        "parallel_tool_calls": True,
        "tool_choice": "auto",
        "tools": [],
    }

    def item(self, at, kind, *rest):
        if kind == "call":
            return {
                "type": "function_call",
                "id": f"fc_{at}",
                "call_id": f"call_{at}",
                "name": rest[0],
                "arguments": json.dumps(rest[1]),
            }
        if kind == "thinking":
            return {
                "type": "reasoning",
                "id": f"rs_{at}",
                "summary": [{"type": "summary_text", "text": rest[0]}],
                "encrypted_content": "c2VhbGVk",
            }
        if kind == "result":
            return {"type": "function_call_output", "call_id": "call_0", "output": rest[0]}
        if kind == "text":
            return {
                "type": "message",
                "id": f"msg_{at}",
                "role": "assistant",
                "status": "completed",
                "content": [{"type": "output_text", "text": rest[0], "annotations": []}],
            }
        return {"role": kind, "content": rest[0]}

    def request(self, turns):
        return {"input": [self.item(0, *turn) for turn in turns]}

    def tool(self, name, description, schema):
        return {"type": "function", "name": name, "description": description, "parameters": schema}

    def whole(self, parts):
        return {**self.head, "status": "completed", "output": [self.item(at, *part) for at, part in enumerate(parts)]}

    def stream(self, parts):
        steps = [("created", {"response": {**self.head, "status": "in_progress", "output": []}})]
        for at, part in enumerate(parts):
            item = self.item(at, *part)
            key = {"call": "arguments", "text": "content", "thinking": "summary"}[part[0]]
            place = {"item_id": item["id"], "output_index": at}
            steps.append(("output_item.added", {"output_index": at, "item": {**item, key: type(item[key])()}}))
            if part[0] == "call":
                steps += [("function_call_arguments.delta", {**place, "delta": piece}) for piece in pieces(item[key])]
                steps.append(("function_call_arguments.done", {**place, key: item[key]}))
            else:
                holder, text = (
                    ("content_part", "output_text")
                    if key == "content"
                    else ("reasoning_summary_part", "reasoning_summary_text")
                )
                place |= {f"{key}_index": 0}
                steps.append((f"{holder}.added", {**place, "part": {**item[key][0], "text": ""}}))
                steps += [(f"{text}.delta", {**place, "delta": piece, "logprobs": []}) for piece in pieces(part[1])]
                steps.append((f"{text}.done", {**place, "text": part[1], "logprobs": []}))
                steps.append((f"{holder}.done", {**place, "part": item[key][0]}))
            steps.append(("output_item.done", {"output_index": at, "item": item}))
        steps.append(("completed", {"response": self.whole(parts)}))
        return events(
            *({"type": f"response.{name}", "sequence_number": at, **rest} for at, (name, rest) in enumerate(steps))
        )

    def raw(self, url, turns, stream, key=API_KEY, **more):
        responses = sdk(url, key).responses
        if not stream:
            return responses.create(**self.body(turns, False, **more))
        with responses.stream(**self.body(turns, False, **more)) as streamed:
            seen, response = list(streamed), streamed.get_final_response()
        assert [event.sequence_number for event in seen] == list(range(len(seen)))
        assert (
            "".join(event.delta for event in seen if event.type == "response.output_text.delta") == response.output_text
        )
        return response

    def ask(self, *args, **more):
        response = self.raw(*args, **more)
        thinking = "".join(part.text for item in response.output if item.type == "reasoning" for part in item.summary)
        calls = [(item.name, json.loads(item.arguments)) for item in response.output if item.type == "function_call"]
        refusals = (
            part.refusal
            for item in response.output
            if item.type == "message"
            for part in item.content
            if part.type == "refusal"
        )
        return Reply(response.output_text, thinking, calls, next(refusals, None))


class Messages(Protocol):
    path = "/v1/messages"
    head = {
        "id": "msg_1",
        "type": "message",
        "role": "assistant",
        "model": "m",
        "stop_sequence": None,
        "usage": {"input_tokens": 1, "output_tokens": 1},
    }

    def block(self, at, kind, *rest):
        if kind == "call":
            return {"type": "tool_use", "id": f"call_{at}", "name": rest[0], "input": rest[1]}
        if kind == "search":
            return {"type": "server_tool_use", "id": f"call_{at}", "name": "web_search", "input": rest[1]}
        if kind == "thinking":
            return {"type": "thinking", "thinking": rest[0], "signature": "c2lnbmVk"}
        if kind == "result":
            return {"type": "tool_result", "tool_use_id": "call_0", "content": rest[0]}
        return {"type": "text", "text": rest[0]}

    def request(self, turns):
        messages = [
            {"role": "user" if turn[0] in ("user", "result") else "assistant", "content": [self.block(0, *turn)]}
            for turn in turns
            if turn[0] != "system"
        ]
        return {"max_tokens": 64, "messages": messages, **{turn[0]: turn[1] for turn in turns if turn[0] == "system"}}

    def tool(self, name, description, schema):
        return {"name": name, "description": description, "input_schema": schema}

    def whole(self, parts):
        return {
            **self.head,
            "stop_reason": "end_turn",
            "content": [self.block(at, *part) for at, part in enumerate(parts)],
        }

    def stream(self, parts):
        steps = [
            {"type": "message_start", "message": {**self.head, "content": [], "stop_reason": None}},
            {"type": "ping"},
        ]
        for at, part in enumerate(parts):
            block = self.block(at, *part)
            if part[0] in ("call", "search"):
                start, deltas = (
                    {"input": {}},
                    [{"type": "input_json_delta", "partial_json": piece} for piece in pieces(json.dumps(part[2]))],
                )
            else:
                start, deltas = (
                    {part[0]: ""},
                    [{"type": f"{part[0]}_delta", part[0]: piece} for piece in pieces(part[1])],
                )
            if part[0] == "thinking":
                start["signature"] = ""
                deltas.append({"type": "signature_delta", "signature": block["signature"]})
            steps.append({"type": "content_block_start", "index": at, "content_block": {**block, **start}})
            steps += [{"type": "content_block_delta", "index": at, "delta": delta} for delta in deltas]
            steps.append({"type": "content_block_stop", "index": at})
        last = {
            "type": "message_delta",
            "delta": {"stop_reason": "end_turn", "stop_sequence": None},
            "usage": {"output_tokens": 1},
        }
        return events(*steps, last, {"type": "message_stop"})

    def client(self, url, key=API_KEY):
        return anthropic.Anthropic(base_url=url, api_key=key, max_retries=0, timeout=60)

    def raw(self, url, turns, stream, key=API_KEY, **more):
        messages = self.client(url, key).messages
        if not stream:
            return messages.create(**self.body(turns, False, **more))
        with messages.stream(**self.body(turns, False, **more)) as streamed:
            return streamed.get_final_message()

    def ask(self, *args, **more):
        message = self.raw(*args, **more)
        refusal = message.stop_details and message.stop_details.explanation
        assert not refusal or message.stop_reason == "refusal"
        text, thinking = (
            "".join(getattr(block, kind) for block in message.content if block.type == kind)
            for kind in ("text", "thinking")
        )
        calls = [(block.name, block.input) for block in message.content if block.type == "tool_use"]
        return Reply(text.removesuffix(refusal or ""), thinking, calls, refusal)


CHAT, RESPONSES, MESSAGES = Chat(), Responses(), Messages()
PROTOCOLS = {"chat": CHAT, "responses": RESPONSES, "messages": MESSAGES}
