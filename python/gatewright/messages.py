"""Messages, and reading the other shapes that they come in."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Any, Protocol


class Role(Enum):
    """Who wrote a text."""

    SYSTEM = "system"
    USER = "user"
    ASSISTANT = "assistant"
    TOOL = "tool"
    MEMORY = "memory"


@dataclass
class Message:
    """A role and what it wrote. A call is `{"name", "arguments"}`, or in OpenAI's, Anthropic's or LangChain's shape."""

    role: Role
    content: str
    tool_calls: list[dict[str, Any]] | None = None

    def __str__(self) -> str:
        return f"{self.role}: {self.content}"


class SystemMessage(Message):
    """The operator's instructions."""

    def __init__(self, content: str) -> None:
        super().__init__(Role.SYSTEM, content)


class UserMessage(Message):
    """What the user wrote."""

    def __init__(self, content: str) -> None:
        super().__init__(Role.USER, content)


class AssistantMessage(Message):
    """What the model wrote, and the calls that it asks for."""

    def __init__(self, content: str = "", tool_calls: list[dict[str, Any]] | None = None) -> None:
        super().__init__(Role.ASSISTANT, content, tool_calls)


class ToolMessage(Message):
    """What a tool returned."""

    def __init__(self, content: str) -> None:
        super().__init__(Role.TOOL, content)


class MemoryMessage(Message):
    """What the application recalled from earlier conversations."""

    def __init__(self, content: str) -> None:
        super().__init__(Role.MEMORY, content)


class SdkMessage(Protocol):
    """A message of OpenAI's SDK or of LangChain."""

    def model_dump(self) -> dict[str, Any]: ...


Trace = list[Message]
AnyMessage = Message | str | Mapping[str, Any] | SdkMessage


def role_name(role: object) -> str:
    name = getattr(role, "value", role)
    if not isinstance(name, str):
        raise TypeError(f"a role is a Role or its name, not {type(role).__name__}")
    return name


def as_list(messages: Any) -> list[Any]:
    if isinstance(messages, str | bytes | Mapping | Message) or not isinstance(messages, Iterable):
        raise TypeError(f"a list of messages is wanted, not {type(messages).__name__}")
    return list(messages)


def as_dict(message: Any) -> dict[str, Any]:
    """`message` in the shape of Chat Completions."""
    if isinstance(message, str):
        return {"role": "user", "content": message}
    if not isinstance(message, Mapping | Message) and not hasattr(message, "model_dump"):
        raise TypeError(f"a message is a Message, a str or a dict with a role, not {type(message).__name__}")
    fields = fields_of(message)
    # LangChain's messages name their role as their type.
    role = fields.get("role") or str(fields.get("type", "")).removesuffix("MessageChunk")
    if not role or "role" not in fields and "content" not in fields:
        raise ValueError("a message needs a role and content, as in Chat Completions")
    calls = [as_call(call) for call in as_list(fields.get("tool_calls") or [])]
    content = fields.get("content")
    if not isinstance(content, str | list) and (
        content is not None or not (calls or fields.get("refusal") or fields.get("function_call"))
    ):
        raise TypeError(f"a message's content is a str or a list of parts, not {type(content).__name__}")
    return fields | {"role": role_name(role)} | ({"tool_calls": calls} if calls else {})


def fields_of(value: Any) -> dict[str, Any]:
    if hasattr(value, "model_dump"):
        return dict(value.model_dump())
    if not isinstance(value, Mapping | Message):
        raise TypeError(f"{type(value).__name__} cannot stand in a message")
    return dict(value if isinstance(value, Mapping) else vars(value))


def as_call(call: Any) -> dict[str, Any]:
    fields = fields_of(call)
    if "custom" in fields:
        return fields
    function = fields_of(fields.get("function") or fields)
    name = function.pop("name", "")
    # In a shape that nobody knows, all of the call counts as its arguments.
    arguments = next((function[key] for key in ("arguments", "args", "input") if key in function), function)
    text = arguments if isinstance(arguments, str) else json.dumps(arguments, ensure_ascii=False, default=str)
    return {"id": fields.get("id", ""), "type": "function", "function": {"name": name, "arguments": text}}


def dumps(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=fields_of)


def as_json(message: Any) -> str:
    return dumps(as_dict(message))
