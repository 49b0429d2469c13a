"""The firewall."""

from __future__ import annotations

import functools
import json
import os
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar, overload

from ._native import Engine
from .messages import AnyMessage, Message, Role, as_list, dumps, role_name
from .results import Record, ScanDecision, ScanResult, loads
from .scanners import REGISTERED, Scanner, ScannerType, UseCase, consult

if TYPE_CHECKING:
    from typing_extensions import Self

    from .gate import AsyncStream, Reply, Stream

P = ParamSpec("P")
T = TypeVar("T")
M = TypeVar("M", bound=AnyMessage)
Policy = str | os.PathLike[str] | Mapping[str, Any]
Scanners = Mapping[Role, Sequence[ScannerType | str]] | Mapping[str, Sequence[ScannerType | str]]
OnRecord = Callable[[Record], object] | None

RENAMED = {ScannerType.PROMPT_GUARD: "injection", ScannerType.HIDDEN_ASCII: "hidden_text"}
# LlamaFirewall's scanners stop whatever they find, where ours would only warn of some of it.
BORROWED: dict[str, dict[str, Any]] = {
    "code_shield": {"type": "code", "action": "block"},
    "pii_detection": {"type": "pii", "action": "redact"},
    "agent_alignment": {"type": "alignment"},
}
# Where LlamaFirewall's alignment check goes.
TOGETHER = {
    "base_url": "https://api.together.xyz/v1",
    "model": "meta-llama/Llama-4-Maverick-17B-128E-Instruct-FP8",
    "api_key_env": "TOGETHER_API_KEY",
}
# A shorter text is scanned sooner than a thread is woken.
SHORT_TEXT = 4096


class Firewall(Engine):
    """A compiled policy. Build it once, and share it between threads.

    `policy` is a preset, a file or a dict. `scanners` replaces its scanners: a role that it leaves out has none.
    """

    _label: str
    _custom: dict[str, Scanner]

    def __new__(cls, scanners: Scanners | None = None, policy: Policy | None = None) -> Self:
        if scanners is not None and not isinstance(scanners, Mapping):
            raise TypeError("`scanners` maps roles to lists of scanners; give a preset or a file as `policy=`")
        document: dict[str, Any]
        document = dict(policy) if isinstance(policy, Mapping) else {"extends": os.fspath(policy or "default")}
        if scanners:
            roles = {role_name(role): [name_of(each) for each in as_list(listed)] for role, listed in scanners.items()}
            borrowed = {name: BORROWED[name] for names in roles.values() for name in names if name in BORROWED}
            document["roles"] = {role.value: [] for role in Role} | roles
            document["scanners"] = borrowed | dict(document.get("scanners") or {})
            if policy is None and "agent_alignment" in borrowed and os.environ.get(TOGETHER["api_key_env"]):
                document["llm"] = TOGETHER
        label = "custom" if scanners or isinstance(policy, Mapping) else document["extends"]
        return cls._build(json.dumps(document, ensure_ascii=False, default=os.fspath), label, REGISTERED)

    @classmethod
    def _build(cls, policy: str, label: str, classes: Mapping[str, type[Scanner]]) -> Self:
        custom: dict[str, Scanner] = {}

        def make(name: str) -> Callable[..., Any]:
            custom[name] = classes[name]()
            return functools.partial(consult, custom[name])

        self = Engine.__new__(cls, policy, {name: functools.partial(make, name) for name in classes})
        self._label, self._custom = label, custom
        return self

    @classmethod
    def from_usecase(cls, usecase: UseCase) -> Self:
        """The firewall of the preset `chat_bot` or `coding_assistant`."""
        return cls(policy=UseCase(usecase).name.lower())

    def __reduce__(self) -> tuple[Any, ...]:
        return self._build, (self._policy, self._label, {name: type(each) for name, each in self._custom.items()})

    @property
    def scanners(self) -> dict[Role, list[str]]:
        """The names of each role's scanners."""
        return {Role(role): names for role, names in json.loads(self._policy)["roles"].items()}

    def __repr__(self) -> str:
        roles = "".join(f", {role.value}={names}" for role, names in self.scanners.items() if names)
        return f"Firewall(policy={self._label!r}{roles})"

    def scan_replay_build_trace(
        self, message: M, stored_trace: Sequence[M] | None = None
    ) -> tuple[ScanResult, list[M]]:
        """Judges `message` after `stored_trace`, and gives a copy of that with the message if it was allowed."""
        trace = as_list([] if stored_trace is None else stored_trace)
        result = self.scan(message, trace)
        return result, [*trace, message] if result.decision == ScanDecision.ALLOW else trace

    async def scan_async(self, message: AnyMessage, trace: Iterable[AnyMessage] | None = None) -> ScanResult:
        """`scan`, without blocking the event loop."""
        text = message.content if isinstance(message, Message) and not message.tool_calls else message
        return await self._run(
            trace is None and isinstance(text, str) and len(text) < SHORT_TEXT, self.scan, message, trace
        )

    async def scan_replay_async(self, trace: Iterable[AnyMessage]) -> ScanResult:
        """`scan_replay`, without blocking the event loop."""
        return await self._run(False, self.scan_replay, trace)

    async def scan_replay_build_trace_async(
        self, message: M, stored_trace: Sequence[M] | None = None
    ) -> tuple[ScanResult, list[M]]:
        """`scan_replay_build_trace`, without blocking the event loop."""
        return await self._run(False, self.scan_replay_build_trace, message, stored_trace)

    async def _run(self, is_short: bool, function: Callable[..., T], *arguments: object) -> T:
        if is_short and not self._is_slow:
            return function(*arguments)
        from ._waiting import off_loop

        return await off_loop(function, *arguments)

    @overload
    def guard(self, function: Callable[P, str], on_record: OnRecord = None) -> Callable[P, Reply]: ...
    @overload
    def guard(self, function: Callable[P, Iterator[str]], on_record: OnRecord = None) -> Callable[P, Stream]: ...
    @overload
    def guard(
        self, function: Callable[P, AsyncIterator[str]], on_record: OnRecord = None
    ) -> Callable[P, AsyncStream]: ...
    @overload
    def guard(
        self, function: Callable[P, Awaitable[str]], on_record: OnRecord = None
    ) -> Callable[P, Awaitable[Reply]]: ...
    def guard(self, function: Callable[..., Any], on_record: OnRecord = None) -> Callable[..., Any]:
        """Puts the gate around `function`, whose first argument is a prompt or a list of messages.

        It gets them masked, or is not called at all. What it returns or yields comes back guarded, with the request's
        `record`, which `on_record` gets too.
        """
        from .gate import guarded

        return guarded(self, function, on_record)

    def scan_traces(self, source: Any) -> list[Record]:
        """A report on each trace in `source`: a file's path, its bytes, or its JSON as Python objects."""
        if isinstance(source, str) and source.lstrip().startswith(("{", "[")):
            source = source.encode(errors="replace")
        if isinstance(source, str | os.PathLike):
            import gzip

            with (gzip.open if os.fspath(source).lower().endswith(".gz") else open)(source, "rb") as file:
                return loads(self._scan_traces(os.path.basename(source), file.read()))
        return loads(
            self._scan_traces("trace", source if isinstance(source, bytes) else dumps(source).encode(errors="replace"))
        )

    def scan_trace(self, source: Any) -> Record:
        """The report on the one trace in `source`."""
        reports = self.scan_traces(source)
        if len(reports) != 1:
            raise ValueError(f"it holds {len(reports)} traces; scan_traces gives a report on each")
        return reports[0]


LlamaFirewall = Firewall


def name_of(scanner: ScannerType | str) -> str:
    if not isinstance(scanner, ScannerType | str):
        raise TypeError(f"a scanner is a ScannerType or a registered name, not {scanner!r}")
    return RENAMED.get(scanner, scanner.value) if isinstance(scanner, ScannerType) else scanner


@functools.cache
def default_firewall() -> Firewall:
    return Firewall()


def firewall_of(policy: Firewall | Policy | None) -> Firewall:
    return default_firewall() if policy is None else policy if isinstance(policy, Firewall) else Firewall(policy=policy)


def scan_trace(source: Any, policy: Firewall | Policy | None = None) -> Record:
    """Finds the step of an agent's run that leaked or was hijacked. See `Firewall.scan_trace`."""
    return firewall_of(policy).scan_trace(source)


def scan_traces(source: Any, policy: Firewall | Policy | None = None) -> list[Record]:
    """Like `scan_trace`, for any number of traces."""
    return firewall_of(policy).scan_traces(source)
