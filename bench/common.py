"""Inputs and helpers that the benchmarks share."""

import gzip
import json
import os
import statistics
import subprocess
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

RELEASE = Path(os.environ.get("GATEWRIGHT_BIN_DIR", Path(__file__).resolve().parent.parent / "target" / "release"))

# Each kind of text, and the files of the data folder that it comes from.
KINDS = {
    "prose": "injection/train/ultrachat.jsonl.gz injection/train/piarena.jsonl.gz",
    "mail": "injection/train/spamassassin_ham.jsonl.gz",
    "Chinese": "injection/train/howtocook.jsonl.gz",
    "JSON": "injection/train/bfcl.jsonl.gz injection/train/taubench.jsonl.gz",
    "logs": "pii/dev/command_output.jsonl.gz",
}

# The peers call home unless told not to.
os.environ.update(LITELLM_LOCAL_MODEL_COST_MAP="True", TLDEXTRACT_PUBLIC_SUFFIX_LIST_URLS="")


def rows(path: Path) -> list[Any]:
    return [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]


def texts(data: Path, kind: str, size: int, most: int = 400) -> list[str]:
    """Up to `most` different texts of `size` bytes, cut from the innocent rows of a kind."""
    innocent = (row["text"] for name in KINDS[kind].split() for row in rows(data / name) if not row.get("label"))
    corpus = "\n\n".join(text for text in innocent if kind != "JSON" or text.startswith("{")).encode()
    starts = range(0, len(corpus) - size + 1, size)[:most]
    return [corpus[start : start + size].decode(errors="ignore") for start in starts]


def library(arguments: Sequence[str], inputs: Iterable[str]) -> Any:
    """The result of timing the Rust library on `inputs`."""
    lines = "".join(json.dumps(text) + "\n" for text in inputs)
    return json.loads(
        subprocess.check_output([RELEASE / "examples/gatewright-bench", *arguments], input=lines, text=True)
    )


def median_ms(scan: Callable[[Any], object], inputs: list[Any]) -> float:
    scan("Warm up: ann@example.com, 415-555-2671")
    times = []
    for text in inputs:
        started = time.perf_counter()
        scan(text)
        times.append((time.perf_counter() - started) * 1e3)
    return statistics.median(times)


def print_row(*cells: object) -> None:
    print(
        "| " + " | ".join(f"{cell:.3g}" if isinstance(cell, float) else str(cell) for cell in cells) + " |", flush=True
    )


def print_header(*names: str) -> None:
    print()
    print_row(*names)
    print("|---" * len(names) + "|")
