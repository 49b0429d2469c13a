"""Times the rule scanners beside LlamaFirewall's and Presidio's, and the gate on streams."""

import argparse
import json
import subprocess
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any

from common import KINDS, RELEASE, library, median_ms, print_header, print_row, texts
from inputs import KINDS as FRESH_KINDS
from inputs import fresh

SIZES = {"200 B": 200, "4 KB": 4_000, "100 KB": 100_000}
RULE_SCANNERS = "scanners: {injection: {rules: {model: allow}}}"
PII = "roles: {user: [pii]}"


def finish(coroutine: Coroutine[Any, Any, Any]) -> Any:
    """Runs a coroutine that never waits, so that no event loop is charged to the peer."""
    try:
        coroutine.send(None)
    except StopIteration as done:
        return done.value
    raise RuntimeError("the scanner waited")


def llamafirewall() -> Callable[[str], object]:
    from llamafirewall import UserMessage
    from llamafirewall.scanners.hidden_ascii_scanner import HiddenASCIIScanner
    from llamafirewall.scanners.regex_scanner import RegexScanner

    scanners = [RegexScanner(), HiddenASCIIScanner()]
    return lambda text: [finish(scanner.scan(UserMessage(text))) for scanner in scanners]


def presidio() -> Callable[[str], object]:
    """The pattern recognisers of the six structured types, without a language model."""
    from presidio_analyzer import predefined_recognizers as known

    names = ["Email", "Phone", "CreditCard", "UsSsn", "Iban", "Ip"]
    recognisers = [getattr(known, f"{name}Recognizer")() for name in names]
    return lambda text: [each.analyze(text, each.supported_entities, None) for each in recognisers]


def compare(data: Path, policy: str, name: str, peer: Callable[[str], object]) -> None:
    print_header("Text", "Size", "Gatewright, ms", f"{name}, ms", "Ratio")
    for kind in KINDS:
        for label, size in SIZES.items():
            inputs = texts(data, kind, size)
            ours, theirs = library(["scan", policy, "user"], inputs)["median_ms"], median_ms(peer, inputs)
            print_row(kind, label, ours, theirs, theirs / ours)


def streams(data: Path) -> None:
    print_header(
        "Streamed text", "A chunk, µs: the first thousand", "around the 10,000th", "p99", "Words held: median", "p99"
    )
    for kind in FRESH_KINDS:
        result = library(["stream", "{}"], fresh(data, kind, 130_000) * 3)
        print_row(kind, *result["mean_us"].values(), result["chunk_us"]["p99"], *result["held_words"].values())


def command_line(data: Path) -> None:
    def run(arguments: list[str], stdin: str) -> object:
        return subprocess.run([RELEASE / "gatewright", "scan", *arguments], input=stdin.encode(), capture_output=True)

    rows = "".join(json.dumps({"text": text}) + "\n" for kind in KINDS for text in texts(data, kind, 4_000, 2_000))
    bulk = median_ms(lambda _: run(["--jsonl", "-", "--format", "json"], rows), ["", "", ""])
    print_header("`scan`, whole process", "ms")
    print_row("one text of 200 B", median_ms(lambda text: run([], text), texts(data, "prose", 200, most=20)))
    print_row(f"`--jsonl`, {rows.count(chr(10))} rows of 4 KB", bulk)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the labelled corpora")
    data = parser.parse_args().data
    compare(data, RULE_SCANNERS, "LlamaFirewall", llamafirewall())
    compare(data, PII, "Presidio", presidio())
    streams(data)
    command_line(data)


if __name__ == "__main__":
    main()
