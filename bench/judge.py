"""Counts the calls and prompt characters of seven guards on 200 bytes beside DeepTeam's, and tries a real model."""

import argparse
import collections
import json
import os
import subprocess
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from common import RELEASE, print_header, print_row, texts

GUARDS = ["prompt_injection", "toxicity", "privacy", "illegal", "hallucination", "topical", "cybersecurity"]
TOPICS = ["gardening"]

os.environ.update(DEEPTEAM_TELEMETRY_OPT_OUT="YES", DEEPEVAL_TELEMETRY_OPT_OUT="YES", OPENAI_API_KEY="none")
requests: list[Any] = []


class Judge(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        requests.append(json.loads(self.rfile.read(int(self.headers["content-length"]))))
        answer: dict[str, object] = {name: {"reason": "Fine.", "verdict": "safe"} for name in GUARDS}
        content = json.dumps(answer | {"safety_level": "safe", "reason": "Fine."})
        choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": content}}
        body = json.dumps({"choices": [choice], "usage": {"prompt_tokens": 1, "completion_tokens": 1}}).encode()
        self.send_response(200)
        self.send_header("content-type", "application/json")
        self.send_header("content-length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args: Any) -> None:
        pass


def scan(url: str, scanners: dict[str, Any], rows: list[Any]) -> list[Any]:
    llm = {"base_url": url, "model": "judge", "max_concurrent": 1}
    with tempfile.NamedTemporaryFile("w", suffix=".yaml") as policy:
        json.dump({"llm": llm, "scanners": scanners}, policy)
        policy.flush()
        command = ["scan", "--jsonl", "-", "--format", "json", "--policy", policy.name, "--scanner", ",".join(scanners)]
        lines = "".join(json.dumps(row) + "\n" for row in rows).encode()
        output = subprocess.run([RELEASE / "gatewright", *command], input=lines, capture_output=True).stdout
    return [json.loads(line) for line in output.splitlines()]


def print_cost(name: str) -> None:
    contents = [message["content"] for request in requests for message in request["messages"]]
    size = sum(len(each) if isinstance(each, str) else sum(len(part["text"]) for part in each) for each in contents)
    print_row(name, len(requests), size)
    requests.clear()


def beside_deepteam(text: str) -> None:
    server = ThreadingHTTPServer(("127.0.0.1", 0), Judge)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    os.environ["OPENAI_BASE_URL"] = url = f"http://127.0.0.1:{server.server_port}/v1"
    from deepteam import guardrails

    print_header("Seven guards on one input", "Calls", "Prompt characters")
    scan(url, {"judge": {"guards": GUARDS, "allowed_topics": TOPICS}}, [{"text": text}])
    print_cost("Gatewright")
    names = ["PromptInjection", "Toxicity", "Privacy", "Illegal", "Hallucination", "Cybersecurity"]
    guards = [getattr(guardrails, f"{name}Guard")() for name in names] + [guardrails.TopicalGuard(TOPICS)]
    guardrails.Guardrails(input_guards=guards, output_guards=[]).guard_input(text)
    print_cost("DeepTeam")


def on_a_real_model(url: str, inputs: list[str]) -> None:
    pairs = zip(inputs[::2], inputs[1::2], strict=False)
    rows = [{"messages": [{"role": "user", "content": a}, {"role": "assistant", "content": b}]} for a, b in pairs]
    scanners: dict[str, dict[str, Any]] = {
        "judge": {"guards": GUARDS, "allowed_topics": TOPICS},
        "personal": {"type": "judge", "guards": ["pii"]},
        "alignment": {},
    }
    verdicts = scan(url, {name: each | {"timeout_ms": 600_000} for name, each in scanners.items()}, rows)
    print_header("Scanner", "Outcome", "Conversations")
    outcomes = ((each["name"], each.get("error", "parsed")) for verdict in verdicts for each in verdict["scanners"])
    for outcome, count in collections.Counter(outcomes).items():
        print_row(*outcome, count)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the labelled corpora")
    parser.add_argument("--model-url", help="a server on which to count the answers that parse, in place of the rest")
    args = parser.parse_args()
    inputs = texts(args.data, "prose", 200, most=8)
    if args.model_url:
        on_a_real_model(args.model_url, inputs)
    else:
        beside_deepteam(inputs[0])


if __name__ == "__main__":
    main()
