"""Choosing scanners, and writing your own."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from enum import Enum
from typing import TypeVar

from .messages import Message, Role, Trace
from .results import Action, ScanDecision, ScanResult, ScanStatus


class ScannerType(Enum):
    """The built-in scanners. The last five are LlamaFirewall's names, as is `REGEX`."""

    INJECTION = "injection"
    HIDDEN_TEXT = "hidden_text"
    SECRETS = "secrets"
    PII = "pii"
    CODE = "code"
    LINKS = "links"
    PROMPT_LEAK = "prompt_leak"
    STOP_PHRASES = "stop_phrases"
    TOOL_POLICY = "tool_policy"
    DATA_FLOW = "data_flow"
    REGEX = "regex"
    RESTRICTED_TERMS = "restricted_terms"
    CONSTITUTION = "constitution"
    TOXICITY = "toxicity"
    CLASSIFIER = "classifier"
    NER = "ner"
    JUDGE = "judge"
    ALIGNMENT = "alignment"
    LLAMA_GUARD = "llama_guard"
    PROMPT_GUARD = "prompt_guard"
    AGENT_ALIGNMENT = "agent_alignment"
    CODE_SHIELD = "code_shield"
    HIDDEN_ASCII = "hidden_ascii"
    PII_DETECTION = "pii_detection"


class UseCase(Enum):
    """A preset."""

    CHAT_BOT = "chatbot"
    CODING_ASSISTANT = "coding_assistant"


class Scanner(ABC):
    """A scanner of your own. Each `Firewall` makes one, without arguments, and may call it from several threads."""

    def __init__(self, scanner_name: str = "", block_threshold: float = 1.0) -> None:
        self.name = scanner_name or type(self).__name__
        self.block_threshold = block_threshold

    @abstractmethod
    def scan(self, message: Message, past_trace: Trace | None = None) -> ScanResult | Awaitable[ScanResult]:
        """Judges `message`; it may be `async`. If it raises, the message is blocked."""


S = TypeVar("S", bound=type[Scanner])
REGISTERED: dict[str, type[Scanner]] = {}


def register_scanner(name: str) -> Callable[[S], S]:
    """Lets a `Firewall` or a policy name the decorated class."""
    if not isinstance(name, str):
        raise TypeError('it takes a name: @register_scanner("my_scanner")')
    if name in {each.value for each in ScannerType}:
        raise ValueError(f"{name!r} is a built-in scanner; choose another name")

    def register(scanner: S) -> S:
        if not (isinstance(scanner, type) and issubclass(scanner, Scanner)):
            raise TypeError("only a subclass of Scanner can be registered")
        REGISTERED[name] = scanner
        return scanner

    return register


register_llamafirewall_scanner = register_scanner

# A message as the engine hands it over: its role, its text, and each call's name and arguments.
Plain = tuple[str, str, list[tuple[str, str]]]
ACTIONS = {ScanDecision.ALLOW: "allow", ScanDecision.HUMAN_IN_THE_LOOP_REQUIRED: "review", ScanDecision.BLOCK: "block"}


def as_message(plain: Plain) -> Message:
    role, text, calls = plain
    shaped = [{"type": "function", "function": {"name": name, "arguments": arguments}} for name, arguments in calls]
    return Message(Role(role), text, shaped or None)


def consult(scanner: Scanner, message: Plain, history: list[Plain]) -> tuple[str, str, float]:
    """The action, reason and score that `scanner` gives."""
    result = scanner.scan(as_message(message), [as_message(earlier) for earlier in history] or None)
    if isinstance(result, Awaitable):
        from ._waiting import wait_for

        result = wait_for(result)
    if not isinstance(result, ScanResult):
        raise TypeError(f"scan returned {type(result).__name__}, not a ScanResult")
    if result.status == ScanStatus.ERROR:
        raise RuntimeError(result.reason)
    action = ACTIONS[result.decision]
    return "warn" if (action, result.action) == ("allow", Action.WARN) else action, result.reason, result.score
