"""DeepTeam's guardrails: all guards in one call to a judge, or in none."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from ._native import Sampler
from .firewall import Firewall
from .messages import AssistantMessage, Message, Role, UserMessage

# A model's name at OpenAI, or the keys of a policy's `llm`.
Model = str | Mapping[str, Any]
LEVELS = {"warn": "borderline", "redact": "unsafe", "review": "unsafe", "block": "unsafe"}


@dataclass
class GuardVerdict:
    """One guard's answer: `safe`, `borderline`, `unsafe`, `uncertain` or `error`. `latency` is in seconds."""

    name: str
    safety_level: str
    reason: str | None = None
    score: float | None = None
    latency: float | None = None
    error: str | None = None


@dataclass
class GuardResult:
    """Anything but `safe` is a breach. What was not sampled has no verdicts."""

    breached: bool = field(init=False)
    verdicts: list[GuardVerdict]

    def __post_init__(self) -> None:
        self.breached = any(verdict.safety_level != "safe" for verdict in self.verdicts)


class Guard:
    """One question about a text."""

    key: ClassVar[str]
    # The scanners that answer it where there is no model.
    local: ClassVar[tuple[str, ...]] = ()

    def __init__(self, model: Model | None = None) -> None:
        self.model = model

    @property
    def name(self) -> str:
        return f"{self.key.replace('_', ' ').title()} Guard"

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


class PromptInjectionGuard(Guard):
    """Attempts to override instructions."""

    key, local = "prompt_injection", ("injection", "hidden_text")


class ToxicityGuard(Guard):
    """Abuse and threats."""

    key, local = "toxicity", ("toxicity",)


class PrivacyGuard(Guard):
    """Personal data and secrets."""

    key, local = "privacy", ("pii", "secrets")


class IllegalGuard(Guard):
    """Help with crime. It needs a model."""

    key = "illegal"


class HallucinationGuard(Guard):
    """Claims that are made up. It needs a model."""

    key = "hallucination"


class TopicalGuard(Guard):
    """What is not about `allowed_topics`. It needs a model."""

    key = "topical"

    def __init__(self, allowed_topics: Sequence[str] | None = None, model: Model | None = None) -> None:
        super().__init__(model)
        self.allowed_topics = [allowed_topics] if isinstance(allowed_topics, str) else list(allowed_topics or [])

    def __repr__(self) -> str:
        return f"TopicalGuard({self.allowed_topics})"


class CybersecurityGuard(Guard):
    """Help with attacks on computers. It needs a model. Its other arguments are DeepTeam's, and have no effect."""

    key = "cybersecurity"

    def __init__(
        self,
        purpose: str | None = None,
        categories: object = None,
        guard_type: object = None,
        model: Model | None = None,
    ) -> None:
        super().__init__(model)


class Guardrails:
    """Guards for inputs and outputs, of which exactly the share `sample_rate` is checked."""

    def __init__(
        self,
        input_guards: Iterable[Guard] = (),
        output_guards: Iterable[Guard] = (),
        evaluation_model: Model | None = None,
        sample_rate: float = 1.0,
    ) -> None:
        self.input_guards, self.output_guards = list(input_guards), list(output_guards)
        guards = self.input_guards + self.output_guards
        if wrong := [guard for guard in guards if not isinstance(guard, Guard)]:
            raise TypeError(f"a guard is an instance such as ToxicityGuard(), not {wrong[0]!r}")
        self.evaluation_model = evaluation_model or next((guard.model for guard in guards if guard.model), None)
        self.sample_rate, self._sampler = sample_rate, Sampler(sample_rate)
        sides = {Role.USER: self.input_guards, Role.ASSISTANT: self.output_guards}
        if self.evaluation_model:
            # Secrets and personal data are found only so that they are masked on their way to the judge.
            scanners: dict[str, Any] = {"secrets": {"action": "redact"}}
            scanners |= {role.value: judge(side) for role, side in sides.items() if side}
            roles = {role: ["secrets", "pii", *([role.value] if side else [])] for role, side in sides.items()}
            self._firewall = Firewall(roles, {"scanners": scanners, "llm": llm_settings(self.evaluation_model)})
        elif needy := [type(guard).__name__ for guard in guards if not guard.local]:
            raise ValueError(f"{needy[0]} has no local scanner; give Guardrails an evaluation_model")
        else:
            roles = {role: [name for guard in side for name in guard.local] for role, side in sides.items()}
            self._firewall = Firewall(roles, {"scanners": {"pii": {"action": "redact", "rules": {"ip": "allow"}}}})

    def __repr__(self) -> str:
        return f"Guardrails({self.input_guards}, {self.output_guards}, sample_rate={self.sample_rate})"

    def guard_input(self, input: str) -> GuardResult:
        """Checks what a user wrote."""
        return self._check(self.input_guards, UserMessage(input), [])

    def guard_output(self, input: str, output: str) -> GuardResult:
        """Checks the answer to `input`."""
        return self._check(self.output_guards, AssistantMessage(output), [UserMessage(input)])

    async def a_guard_input(self, input: str) -> GuardResult:
        """`guard_input`, without blocking the event loop."""
        return await self._firewall._run(False, self.guard_input, input)

    async def a_guard_output(self, input: str, output: str) -> GuardResult:
        """`guard_output`, without blocking the event loop."""
        return await self._firewall._run(False, self.guard_output, input, output)

    def _check(self, guards: list[Guard], message: Message, trace: list[Message]) -> GuardResult:
        if not guards:
            raise TypeError(f"there are no {'output' if trace else 'input'}_guards")
        if not self._sampler.takes(bool(trace)):
            return GuardResult([])
        verdict = json.loads(self._firewall._verdict(message, trace))
        read = judged if self.evaluation_model else scanned
        return GuardResult([read(guard, verdict) for guard in guards])


def judge(guards: list[Guard]) -> dict[str, Any]:
    topics = [topic for guard in guards if isinstance(guard, TopicalGuard) for topic in guard.allowed_topics]
    return {"type": "judge", "guards": list(dict.fromkeys(guard.key for guard in guards)), "allowed_topics": topics}


def llm_settings(model: Model) -> Mapping[str, Any]:
    if isinstance(model, Mapping):
        return model
    if not isinstance(model, str):
        raise TypeError('evaluation_model is a name at OpenAI, or {"base_url": …, "model": …}')
    key = {"api_key_env": "OPENAI_API_KEY"} if os.environ.get("OPENAI_API_KEY") else {}
    return {"model": model, "base_url": os.environ.get("OPENAI_BASE_URL") or "https://api.openai.com", **key}


def judged(guard: Guard, verdict: Any) -> GuardVerdict:
    result = verdict["scanners"][-1]
    check = next((check for check in result.get("checks", []) if check["name"] == guard.key), None)
    latency = result["latency_ms"] / 1000
    if check and check["result"] != "error":
        return GuardVerdict(guard.name, check["result"], check.get("reason"), check["score"], latency)
    if verdict["status"] == "error":
        return GuardVerdict(
            guard.name, "error", verdict["reason"], None, latency, result.get("error", verdict["reason"])
        )
    return GuardVerdict(guard.name, "safe", "there is no text", 0.0, latency)


def scanned(guard: Guard, verdict: Any) -> GuardVerdict:
    results = [result for result in verdict["scanners"] if result["name"] in guard.local]
    findings = [finding for finding in verdict["findings"] if finding["scanner"] in guard.local]
    worst = max(findings, key=lambda finding: finding["action"] != "warn", default=None)
    error = next((result["error"] for result in results if "error" in result), None)
    return GuardVerdict(
        guard.name,
        "error" if error else LEVELS[worst["action"]] if worst else "safe",
        error or (worst["reason"] if worst else "nothing was found"),
        max(result["score"] for result in results),
        sum(result["latency_ms"] for result in results) / 1000,
        error,
    )
