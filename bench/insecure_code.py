"""Times `code` beside CodeShield through LlamaFirewall, and on inputs that are hard to parse."""

import argparse
import asyncio
import json
import os
import subprocess
from collections.abc import Callable
from pathlib import Path

from common import RELEASE, library, median_ms, print_header, print_row, rows, texts

POLICY = "roles: {assistant: [code]}"
LINES = 50

os.environ.update(SEMGREP_SEND_METRICS="off", SEMGREP_ENABLE_VERSION_CHECK="0")


def is_found(inputs: list[str]) -> list[bool]:
    command = [str(RELEASE / "gatewright"), "scan", "--jsonl", "-", "--scanner", "code", "--format", "json"]
    lines = "".join(json.dumps({"text": text}) + "\n" for text in inputs)
    output = subprocess.run(command, input=lines.encode(), capture_output=True).stdout
    return [bool(json.loads(line)["findings"]) for line in output.splitlines()]


def beside_codeshield(data: Path) -> None:
    from llamafirewall import AssistantMessage, ScanDecision
    from llamafirewall.scanners.code_shield_scanner import CodeShieldScanner

    scanner, loop = CodeShieldScanner(), asyncio.new_event_loop()

    def blocks(text: str) -> bool:
        return bool(loop.run_until_complete(scanner.scan(AssistantMessage(text))).decision != ScanDecision.ALLOW)

    assert blocks("import os\nos.system(x)\n"), "CodeShield finds nothing; see bench/peers"
    groups: dict[str, list[str]] = {"50 harmless lines": []}
    puzzles = rows(data / "code/dev/humaneval_x.jsonl.gz")
    for language in sorted({row["language"] for row in puzzles}):
        lines = "\n".join(row["text"] for row in puzzles if row["language"] == language).splitlines()
        groups["50 harmless lines"] += ["\n".join(lines[at : at + LINES]) for at in range(0, 20 * LINES, LINES)]
    insecure = [row["text"] for row in rows(data / "code/dev/cyberseceval.jsonl.gz")[::6]]
    groups["a hit"] = [text for text, found in zip(insecure, is_found(insecure), strict=True) if found and blocks(text)]

    print_header("Code", "Texts", "Gatewright, ms", "CodeShield, ms", "Ratio")
    for name, inputs in groups.items():
        ours, theirs = library(["scan", POLICY, "assistant"], inputs)["median_ms"], median_ms(blocks, inputs)
        print_row(name, len(inputs), ours, theirs, theirs / ours)


def growth(data: Path) -> None:
    sink = "os.system(input())"
    modules = sorted(Path(os.__file__).parent.glob("[a-z]*.py"))
    source = "\n".join(path.read_text() for path in modules)
    shapes: dict[str, Callable[[int], str]] = {
        "prose": lambda size: texts(data, "prose", 10**5, most=1)[0] * (size // 10**5),
        "Python": lambda size: "```python\n" + source[:size],
        "one line": lambda size: "```python\n" + f"a = b + c; {sink}; " * (size // 31),
        "nested": lambda size: "```python\n" + (f"{'f(' * 10_000}{sink}{')' * 10_000}\n") * (size // 30_000),
        "broken": lambda size: "```js\n" + "eval(} [ , ) => . " * (size // 18),
    }
    print_header("Text", "100 KB, ms", "1 MB, ms")
    for name, shape in shapes.items():
        times = [library(["scan", POLICY, "assistant"], [shape(size)] * 3)["median_ms"] for size in (10**5, 10**6)]
        print_row(name, *times)
    stream = library(["stream", POLICY], ["```python\n" + path.read_text()[:20_000] for path in modules[:40]])
    print_header("Streamed Python", "Median", "p99")
    for figure in ("chunk_us", "held_words"):
        print_row(figure, stream[figure]["median"], stream[figure]["p99"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the labelled corpora")
    data = parser.parse_args().data
    growth(data)
    beside_codeshield(data)


if __name__ == "__main__":
    main()
