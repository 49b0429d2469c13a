"""Calls the product's own text preparation."""

import json
import os
import subprocess
from collections.abc import Iterable
from pathlib import Path
from typing import Any

RELEASE = Path(os.environ.get("GATEWRIGHT_BIN_DIR", Path(__file__).resolve().parent.parent / "target" / "release"))


def prepare(texts: Iterable[str], *arguments: str | Path) -> list[Any]:
    lines = "".join(json.dumps(text) + "\n" for text in texts)
    output = subprocess.check_output([RELEASE / "examples/gatewright-prepare", *arguments], input=lines.encode())
    return [json.loads(line) for line in output.splitlines()]
