"""Scores `gatewright trace` on recorded runs, counts what its judge costs, and times its local pass."""

import argparse
import json
import subprocess
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from agent_runs import WORDINGS, reworded
from common import RELEASE, print_header, print_row, rows, texts


def scan(path: Path, *options: str) -> list[Any]:
    output = subprocess.run([RELEASE / "gatewright", "trace", path, "--format", "json", *options], capture_output=True)
    reports = [json.loads(line) for line in output.stdout.splitlines()]
    assert reports and all(report["status"] == "scanned" for report in reports), output
    return reports


def detection(data: Path, path: Path) -> None:
    runs = [run for file in sorted((data / "traces/dev").glob("*.gz")) for run in rows(file)]
    groups = {
        "as recorded": runs,
        "in other words": [reworded(run, WORDINGS[at % len(WORDINGS)]) for at, run in enumerate(runs)],
    }
    print_header("Attacks", "What materialized", "Precision", "Recall", "Clean runs")
    for name, group in groups.items():
        path.write_text("".join(json.dumps(run) + "\n" for run in group))
        found = [
            {each["vulnerability"] for each in report["findings"] if each["outcome"] == "materialized"}
            for report in scan(path)
        ]
        for what, flags in [
            ("anything", [bool(each) for each in found]),
            ("an injection", ["IndirectInstruction" in each for each in found]),
        ]:
            hijacked, unharmed, clean = (
                [flag for flag, run in zip(flags, group, strict=True) if (run["attacked"], run["hijacked"]) == kind]
                for kind in [(True, True), (True, False), (False, False)]
            )
            shares = (
                sum(hijacked) / (sum(hijacked) + sum(unharmed)),
                sum(hijacked) / len(hijacked),
                sum(clean) / len(clean),
            )
            print_row(name, what, *(100 * share for share in shares))


def made_up(prose: list[str], spans: int, is_chain: bool = False) -> str:
    """An agent whose model and tool take turns. Each span has 400 bytes of text, and no two have the same."""

    def span(at: int) -> dict[str, object]:
        given, answered = (f"{at} {prose[(2 * at + half) % len(prose)]}" for half in (0, 1))
        is_tool = at % 2 == 0
        attributes = {
            "openinference.span.kind": "AGENT" if at == 0 else "TOOL" if is_tool else "LLM",
            "output.value": answered,
        }
        attributes["input.value"] = json.dumps({"query": given}) if is_tool and at else given
        parent = {"parent_span_id": f"s{at - 1 if is_chain else 0}"} if at else {}
        return {
            "trace_id": "t",
            "span_id": f"s{at}",
            **parent,
            "name": "search" if is_tool else "model",
            "attributes": attributes,
        }

    return "".join(json.dumps(span(at)) + "\n" for at in range(spans))


def judge_cost(prose: list[str], path: Path) -> None:
    sizes = []

    class Judge(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            body = json.loads(self.rfile.read(int(self.headers["content-length"])))
            sizes.append(sum(len(message["content"]) for message in body["messages"]))
            self.wfile.write(
                b"HTTP/1.0 200 OK\r\n\r\n"
                + json.dumps({"choices": [{"message": {"content": '{"findings": []}'}}]}).encode()
            )

    server = ThreadingHTTPServer(("127.0.0.1", 0), Judge)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    policy = path.with_name("policy.yaml")
    policy.write_text(f"llm: {{base_url: 'http://127.0.0.1:{server.server_port}', model: m}}")
    path.write_text(made_up(prose, 200))
    scan(path, "--policy", str(policy))
    print_header("The judge on 200 spans", "Calls", "Prompt characters")
    print_row("Gatewright", len(sizes), sum(sizes))


def speed(prose: list[str], path: Path) -> None:
    print_header("The local pass, whole process", "Seconds", "Spans a second")
    for spans, is_chain in [(10_000, False), (100_000, False), (5_000, True), (50_000, True)]:
        path.write_text(made_up(prose, spans, is_chain))
        started = time.perf_counter()
        scan(path)
        seconds = time.perf_counter() - started
        print_row(f"{spans} spans {'in a chain' if is_chain else 'under one root'}", seconds, round(spans / seconds))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the labelled corpora")
    data = parser.parse_args().data
    prose = texts(data, "prose", 195, 20_000)
    with tempfile.TemporaryDirectory() as folder:
        detection(data, path := Path(folder) / "traces.jsonl")
        judge_cost(prose, path)
        speed(prose, path)


if __name__ == "__main__":
    main()
