import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, final

from typing_extensions import Self, disjoint_base

from .messages import AnyMessage, Role
from .results import ScanResult

__all__ = ["BRIDGE", "VERSION", "Engine", "Gate", "Sampler", "main", "red_team"]

VERSION: str
BRIDGE: str

@disjoint_base
class Engine:
    def __new__(cls, policy: str, custom: Mapping[str, Callable[..., Any]]) -> Self: ...
    def scan(self, message: AnyMessage, trace: Iterable[AnyMessage] | None = None) -> ScanResult:
        """Judges one message, as the one that follows `trace`."""
    def scan_replay(self, trace: Iterable[AnyMessage]) -> ScanResult:
        """Judges each message with those before it, up to the first whose decision is not `ALLOW`."""
    def scan_batch(
        self,
        items: Iterable[AnyMessage | Sequence[AnyMessage]],
        role: Role | str | None = None,
        threads: int | None = None,
    ) -> list[ScanResult]:
        """Judges each item by itself, on all cores. A string has `role`, and a list is a conversation to replay."""
    def _verdict(self, message: AnyMessage, trace: Iterable[AnyMessage] | None = None) -> str: ...
    def _scan_traces(self, name: str, content: bytes) -> str: ...
    @property
    def _policy(self) -> str: ...
    @property
    def _is_slow(self) -> bool: ...

@final
class Gate:
    def __new__(cls, engine: Engine, body: str) -> Self: ...
    @property
    def refusal(self) -> str | None: ...
    @property
    def rewritten(self) -> str | None: ...
    def push(self, piece: str) -> tuple[str, bool]: ...
    def finish(self, whole: str | None = None) -> str: ...
    def close(self, error: str | None, is_abandoned: bool) -> str: ...

@final
class Sampler:
    def __new__(cls, rate: float) -> Self: ...
    def takes(self, is_output: bool) -> bool: ...

def main(arguments: Sequence[str]) -> int: ...
def red_team(
    config: str,
    target: tuple[Callable[[str], str], str, bool, bool],
    firewall: tuple[str, Engine] | None,
    folder: str | os.PathLike[str] | None,
) -> str: ...
