"""What a scan gives."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from enum import Enum
from typing import Any


class ScanDecision(Enum):
    """Whether the message may pass as it is."""

    ALLOW = "allow"
    HUMAN_IN_THE_LOOP_REQUIRED = "human_in_the_loop_required"
    BLOCK = "block"


class ScanStatus(Enum):
    """Whether the scanners read the message. It is `SKIPPED` if its role has none."""

    SUCCESS = "success"
    ERROR = "error"
    SKIPPED = "skipped"


class Action(str, Enum):
    """What the policy does, weakest first. Each equals its name in lower case."""

    ALLOW = "allow"
    WARN = "warn"
    REDACT = "redact"
    REVIEW = "review"
    BLOCK = "block"

    def __str__(self) -> str:
        return self.value


@dataclass(slots=True)
class Finding:
    """One thing that a scanner found, at `text[start:end]`, or in the argument of a call at the JSON pointer `path`."""

    scanner: str
    rule: str
    category: str
    severity: str
    action: Action
    score: float
    start: int
    end: int
    reason: str
    message: int = field(default=0, repr=False)
    path: str | None = field(default=None, repr=False)
    cwe: str | None = field(default=None, repr=False)
    line: int | None = field(default=None, repr=False)
    fix: str | None = field(default=None, repr=False)


@dataclass(slots=True, repr=False)
class ScanResult:
    """A verdict. `text` is what may be passed on: the text, the redacted text or a refusal.

    Where `action` is `redact`, `decision` is `BLOCK`, since the message may not pass as it came.
    """

    decision: ScanDecision
    reason: str = ""
    score: float = 0.0
    status: ScanStatus = ScanStatus.SUCCESS
    action: Action | None = None
    text: str = ""
    findings: list[Finding] = field(default_factory=list)
    error: str | None = None
    not_scanned: list[str] = field(default_factory=list)

    def __repr__(self) -> str:
        # The text is left out, since a repr ends up in logs.
        parts = [f"decision={self.decision}", f"action={self.action}", f"score={self.score:.2f}"]
        parts += [f"{name}={value!r}" for name in ("reason", "error", "not_scanned") if (value := getattr(self, name))]
        return f"ScanResult({', '.join(parts)}, findings={[f'{each.scanner}/{each.rule}' for each in self.findings]})"


class Record(dict[str, Any]):
    """JSON as the command line prints it: an audit record, a trace's report or a run's results. Keys are attributes."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"it has no {name!r}, only: {', '.join(self)}")
        return self[name]


def loads(text: str) -> Any:
    return json.loads(text, object_hook=Record)
