"""The gate around a function."""

from __future__ import annotations

import contextlib
import copy
import functools
import inspect
import json
from collections.abc import (
    AsyncGenerator,
    AsyncIterable,
    AsyncIterator,
    Callable,
    Generator,
    Iterable,
    Iterator,
    Mapping,
)
from typing import Any

from ._native import Gate
from .firewall import SHORT_TEXT, Firewall, OnRecord
from .messages import Message, as_dict, as_list, dumps
from .results import Record, loads


class Exchange:
    """One call of a guarded function. It leaves one record, however it ends."""

    def __init__(self, firewall: Firewall, call: inspect.BoundArguments, on_record: OnRecord) -> None:
        name = next((name for name in call.arguments if name not in ("self", "cls")), None)
        if name is None:
            raise TypeError("a guarded function takes a prompt or a list of messages first")
        is_variadic = call.signature.parameters[name].kind == inspect.Parameter.VAR_POSITIONAL
        prompt = call.arguments[name][0] if is_variadic else call.arguments[name]
        is_one = isinstance(prompt, str | Message | Mapping)
        messages = [prompt] if is_one else as_list(prompt)
        shaped = [as_dict(message) for message in messages]
        self.gate = Gate(firewall, dumps({"messages": shaped}))
        if self.gate.rewritten:
            changed = zip(messages, shaped, json.loads(self.gate.rewritten)["messages"], strict=True)
            messages = [message if before == after else like(message, after) for message, before, after in changed]
        prompt = messages[0] if is_one else messages
        call.arguments[name] = (prompt, *call.arguments[name][1:]) if is_variadic else prompt
        self.firewall, self.call, self.on_record = firewall, call, on_record
        self.closed: str | None = None

    def ask(self, function: Callable[..., Any]) -> Any:
        return function(*self.call.args, **self.call.kwargs)

    @functools.cached_property
    def record(self) -> Record:
        if self.closed is None:
            raise ValueError("a stream has its record once it has ended or been closed")
        return loads(self.closed)

    def close(self, error: BaseException | None = None) -> None:
        """What is no `Exception`, such as a cancellation, means that the reader has left."""
        if self.closed is None:
            failure = f"{type(error).__name__}: {error}" if isinstance(error, Exception) else None
            self.closed = self.gate.close(failure, error is not None)
            if self.on_record:
                self.on_record(self.record)

    @contextlib.contextmanager
    def closing_on_error(self) -> Iterator[None]:
        try:
            yield
        except BaseException as error:
            self.close(error)
            raise

    def answer(self, answer: object) -> Reply | Stream | AsyncStream:
        if isinstance(answer, str):
            text = self.gate.refusal or self.gate.finish(answer)
            self.close()
            return Reply(text, self)
        if isinstance(answer, AsyncIterable):
            return AsyncStream(answer, self)
        if isinstance(answer, Iterator | list):
            return Stream(answer, self)
        raise TypeError(f"a guarded function returns a str or yields strs, not {type(answer).__name__}")

    def push(self, chunk: object) -> tuple[str, bool]:
        if not isinstance(chunk, str | None):
            raise TypeError(f"a guarded function yields strs, not {type(chunk).__name__}")
        return self.gate.push(chunk or "")

    def finish(self) -> str:
        rest = self.gate.refusal or self.gate.finish()
        self.close()
        return rest


def like(original: Any, changed: dict[str, Any]) -> Any:
    """`changed` in the type of `original`."""
    if isinstance(original, str):
        return changed["content"]
    if isinstance(original, Mapping) or "type" not in changed and not isinstance(original, Message):
        return changed
    message = copy.copy(original)
    message.content = changed["content"]
    if calls := changed.get("tool_calls"):
        is_ours = isinstance(original, Message)
        message.tool_calls = (
            calls
            if is_ours
            else [
                call | {"args": json.loads(new["function"]["arguments"])}
                for call, new in zip(original.tool_calls, calls, strict=True)
            ]
        )
    return message


class Reply(str):
    """A guarded answer, or the refusal."""

    _exchange: Exchange

    def __new__(cls, text: str, exchange: Exchange) -> Reply:
        reply = super().__new__(cls, text)
        reply._exchange = exchange
        return reply

    @property
    def record(self) -> Record:
        """The request's audit record."""
        return self._exchange.record

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (str(self),)

    async def __aiter__(self) -> AsyncIterator[str]:
        # A refusal must also do for a caller who expected a stream.
        yield self


class Stream(Iterator[str]):
    """Guarded chunks. A refusal is the last one."""

    def __init__(self, source: Iterable[object], exchange: Exchange) -> None:
        self._exchange, self._chunks = exchange, self._guarded(source, exchange)
        next(self._chunks)

    @staticmethod
    def _guarded(source: Iterable[object], exchange: Exchange) -> Generator[str]:
        with exchange.closing_on_error():
            try:
                # Started this far, it leaves a record even if nobody reads it.
                yield ""
                for chunk in source:
                    text, must_stop = exchange.push(chunk)
                    if text:
                        yield text
                    if must_stop:
                        break
            finally:
                if isinstance(source, Generator):
                    source.close()
            if rest := exchange.finish():
                yield rest

    def __next__(self) -> str:
        return next(self._chunks)

    def close(self) -> None:
        """Stops reading. What is held back is dropped."""
        self._chunks.close()

    @property
    def record(self) -> Record:
        """The request's audit record, once the stream has ended."""
        return self._exchange.record


class AsyncStream(AsyncIterator[str]):
    """Guarded chunks. A refusal is the last one."""

    def __init__(self, source: AsyncIterable[object] | Callable[[], Any], exchange: Exchange | None = None) -> None:
        self._exchange, self._chunks = exchange, self._guarded(source)

    async def _guarded(self, source: Any) -> AsyncGenerator[str]:
        if self._exchange is None:
            self._exchange, source = await source()
        exchange = self._exchange
        with exchange.closing_on_error():
            try:
                async for chunk in source:
                    text, must_stop = exchange.push(chunk)
                    if text:
                        yield text
                    if must_stop:
                        break
            finally:
                if isinstance(source, AsyncGenerator):
                    await source.aclose()
            if rest := await exchange.firewall._run(False, exchange.finish):
                yield rest

    async def __anext__(self) -> str:
        return await anext(self._chunks)

    async def aclose(self) -> None:
        """Stops reading. What is held back is dropped."""
        await self._chunks.aclose()
        if self._exchange:
            self._exchange.close(GeneratorExit())

    @property
    def record(self) -> Record:
        """The request's audit record, once the stream has ended."""
        if self._exchange is None:
            raise ValueError("a stream has its record once it has ended")
        return self._exchange.record


def guarded(firewall: Firewall, function: Callable[..., Any], on_record: OnRecord) -> Callable[..., Any]:
    signature = inspect.signature(function)

    def open_exchange(args: Any, kwargs: Any) -> Exchange:
        return Exchange(firewall, signature.bind(*args, **kwargs), on_record)

    async def open_off_loop(args: Any, kwargs: Any) -> Exchange:
        is_short = all(isinstance(each, str) and len(each) < SHORT_TEXT for each in (*args, *kwargs.values()))
        return await firewall._run(is_short, open_exchange, args, kwargs)

    def plain(*args: Any, **kwargs: Any) -> Any:
        exchange = open_exchange(args, kwargs)
        with exchange.closing_on_error():
            nothing: object = [] if inspect.isgeneratorfunction(function) else ""
            return exchange.answer(nothing if exchange.gate.refusal else exchange.ask(function))

    async def awaiting(*args: Any, **kwargs: Any) -> Any:
        exchange = await open_off_loop(args, kwargs)
        with exchange.closing_on_error():
            answer = "" if exchange.gate.refusal else await exchange.ask(function)
            return await firewall._run(not isinstance(answer, str) or len(answer) < SHORT_TEXT, exchange.answer, answer)

    def yielding(*args: Any, **kwargs: Any) -> AsyncStream:
        async def start() -> tuple[Exchange, AsyncIterable[object]]:
            exchange = await open_off_loop(args, kwargs)
            return exchange, no_chunks() if exchange.gate.refusal else exchange.ask(function)

        return AsyncStream(start)

    wrapper: Callable[..., Any] = plain
    if inspect.isasyncgenfunction(function):
        wrapper = yielding
    elif inspect.iscoroutinefunction(function):
        wrapper = awaiting
    return functools.wraps(function)(wrapper)


async def no_chunks() -> AsyncIterator[str]:
    yield ""
