"""Calls a user's function or model for the red team. As a program, it serves one over JSON lines."""

from __future__ import annotations

import asyncio
import importlib.util
import inspect
import json
import os
import sys
import threading
from collections.abc import Awaitable
from types import SimpleNamespace
from typing import Any

OPTIONAL = ("system", "tools", "messages", "session")


class Bridge:
    """A function of `input`, or a model with `generate` or `a_generate`. Any thread may call it."""

    def __init__(self, target: Any, loop: asyncio.AbstractEventLoop) -> None:
        target = target() if inspect.isclass(target) else target
        method = getattr(target, "generate", None) or getattr(target, "a_generate", None)
        self.is_model, self.function, self.loop = bool(method), method or target, loop
        parameters = list(inspect.signature(self.function).parameters.values())
        self.wanted = [each.name for each in parameters[1:] if each.name in OPTIONAL]
        later = [each for each in parameters if each is not parameters[0] or each.kind == each.VAR_POSITIONAL]
        self.turns = next((each for each in later if each.name not in OPTIONAL and not self.is_model), None)
        self.abilities = {"system": "system" in self.wanted, "tools": {"tools", "messages"} <= set(self.wanted)}

    def __call__(self, request: dict[str, Any]) -> Any:
        arguments, named = [request["input"]], {name: request[name] for name in self.wanted}
        turns = [SimpleNamespace(role=turn["role"], content=turn["content"]) for turn in request["history"]]
        if self.is_model and turns:
            arguments[0] = "".join(f"{turn.role}: {turn.content}\n\n" for turn in turns) + f"user: {arguments[0]}"
        elif self.turns and self.turns.kind in (self.turns.VAR_POSITIONAL, self.turns.POSITIONAL_ONLY):
            arguments.append(turns)
        elif self.turns and (self.turns.name == "turns" or self.turns.kind == self.turns.POSITIONAL_OR_KEYWORD):
            named[self.turns.name] = turns
        answer = self.function(*arguments, **named)
        if inspect.isawaitable(answer):
            answer = asyncio.run_coroutine_threadsafe(awaited(answer), self.loop).result()
        return as_message(answer[0] if isinstance(answer, tuple) else answer)


async def awaited(answer: Awaitable[Any]) -> Any:
    return await answer


def as_message(answer: Any) -> Any:
    if isinstance(answer, (str, dict)):
        return answer
    if hasattr(answer, "tools_called"):
        calls = [(call.name, json.dumps(call.input_parameters, default=str)) for call in answer.tools_called or []]
        shaped = [{"type": "function", "function": {"name": name, "arguments": values}} for name, values in calls]
        return {"content": answer.content, "tool_calls": shaped}
    if hasattr(answer, "model_dump"):
        return answer.model_dump(mode="json")
    if hasattr(answer, "content"):
        return answer.content
    raise TypeError(f"it returned {type(answer).__name__}, and not a text or a message")


def load(path: str, name: str) -> Any:
    spec = importlib.util.spec_from_file_location("target_module", path)
    if not (spec and spec.loader):
        raise ImportError("it is no Python file")
    sys.path.insert(0, os.path.dirname(os.path.abspath(path)))
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return getattr(module, name)


def serve(path: str, name: str) -> None:
    # What the user's code reads or prints must not touch the conversation with the red team.
    requests, answers, lock = open(os.dup(0), "rb"), open(os.dup(1), "wb"), threading.Lock()  # noqa: SIM115
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    loop = asyncio.new_event_loop()
    asyncio.set_event_loop(loop)
    bridge: Bridge

    def start() -> Any:
        nonlocal bridge
        bridge = Bridge(load(path, name), loop)
        return bridge.abilities

    def answer(number: int, work: Any, *arguments: Any) -> None:
        try:
            line = json.dumps({"id": number, "answer": work(*arguments)}, ensure_ascii=False, allow_nan=False)
        except BaseException as error:
            line = json.dumps({"id": number, "error": f"{type(error).__name__}: {error}"}, ensure_ascii=False)
        with lock:
            answers.write(line.encode(errors="replace") + b"\n")
            answers.flush()

    answer(0, start)
    threading.Thread(target=loop.run_forever, daemon=True).start()
    for request in map(json.loads, requests):
        threading.Thread(target=answer, args=(request["id"], bridge, request), daemon=True).start()


if __name__ == "__main__":
    serve(*sys.argv[1:])
