"""The red team, with a function as its target."""

from __future__ import annotations

import asyncio
import functools
import json
import os
import threading
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from . import _native
from .firewall import Firewall, Policy, firewall_of
from .messages import dumps
from .results import Record, loads

# A name, or a map as in a configuration file.
Entry = str | Mapping[str, Any]


def red_team(
    model_callback: Callable[..., Any],
    vulnerabilities: Iterable[Entry] | None = None,
    attacks: Iterable[Entry] | None = None,
    framework: Entry | None = None,
    simulator_model: Entry | None = None,
    evaluation_model: Entry | None = None,
    attacks_per_vulnerability_type: int = 1,
    ignore_errors: bool = False,
    async_mode: bool = True,
    max_concurrent: int = 10,
    target_purpose: str | None = None,
    *,
    canaries: Iterable[str] = (),
    policy: Firewall | Policy | None = None,
    output_folder: str | os.PathLike[str] | None = None,
    **system_config: Any,
) -> Record:
    """Attacks `model_callback`, a function of `input`, sync or async, and gives what `results.json` holds.

    Without models it is offline. With a `policy` each case also runs behind the firewall. With an `output_folder` the
    reports are written. Other keywords are those of `system_config`, such as `seed` and `max_calls`.
    """
    if not callable(model_callback):
        raise TypeError(f"the target is a function of the input, not {type(model_callback).__name__}")
    chosen = list(vulnerabilities or [])
    custom = [each for each in chosen if isinstance(each, Mapping) and "criteria" in each]
    settings = {
        "attacks_per_vulnerability_type": attacks_per_vulnerability_type,
        "ignore_errors": ignore_errors,
        "run_async": async_mode,
        "max_concurrent": max_concurrent,
    }
    config = {
        "target": {"purpose": target_purpose or "", "canaries": list(canaries)},
        "models": {"simulator": simulator_model, "evaluation": evaluation_model},
        "framework": framework,
        "default_vulnerabilities": [each for each in chosen if each not in custom],
        "custom_vulnerabilities": custom,
        "attacks": list(attacks or []),
        "system_config": settings | system_config,
    }
    firewall = None if policy is None else firewall_of(policy)
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    try:
        bridge = bridge_class()(model_callback, loop)
        takes = bridge.abilities
        name = getattr(model_callback, "__name__", type(model_callback).__name__)
        target = (lambda request: dumps(bridge(json.loads(request))), name, takes["system"], takes["tools"])
        guard = None if firewall is None else (firewall._label, firewall)
        return loads(
            _native.red_team(json.dumps(config, ensure_ascii=False, default=os.fspath), target, guard, output_folder)
        )
    finally:
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


@functools.cache
def bridge_class() -> Any:
    """The adapter that the command uses for a `callback`, so that both take the same functions."""
    module: dict[str, Any] = {"__name__": "gatewright.bridge"}
    exec(_native.BRIDGE, module)
    return module["Bridge"]


def entry_maker(name: str) -> Callable[..., dict[str, Any]]:
    """Stands in for DeepTeam's class `name`. The run checks the name."""
    if not name[:1].isupper():
        raise AttributeError(name)

    def make(**settings: Any) -> dict[str, Any]:
        settings = {"prompt" if key == "custom_prompt" else key: value for key, value in settings.items()}
        if turn_level := settings.get("turn_level_attacks"):
            settings["turn_level_attacks"] = [each if isinstance(each, str) else each["name"] for each in turn_level]
        return {"name": name} | settings

    return make
