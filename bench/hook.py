"""Times `hook` as a whole process, and a turn of a long conversation through the gateway's gate."""

import argparse
import json
import os
import subprocess
from pathlib import Path

from common import RELEASE, library, median_ms, print_header, print_row, texts


def hook(event: str) -> None:
    subprocess.run(
        [RELEASE / "gatewright", "hook", "claude-code"], input=event.encode(), capture_output=True, check=True
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the labelled corpora")
    data = parser.parse_args().data
    code = [path.read_text()[:4000] for path in sorted(Path(os.__file__).parent.glob("[a-z]*.py"))[:40]]
    before = {"hook_event_name": "PreToolUse"}
    after = {"hook_event_name": "PostToolUse", "tool_name": "Read"}
    events: dict[str, list[object]] = {
        "a prompt of 200 B": [
            {"hook_event_name": "UserPromptSubmit", "prompt": t} for t in texts(data, "prose", 200, 40)
        ],
        "a command": [
            {**before, "tool_name": "Bash", "tool_input": {"command": f"cd app && cargo test case_{n} | tail -n 20"}}
            for n in range(40)
        ],
        "writing 4 KB of code": [
            {**before, "tool_name": "Write", "tool_input": {"file_path": "a.py", "content": text}} for text in code
        ],
        "reading 4 KB of code": [{**after, "tool_response": text} for text in code],
        "reading 4 KB of prose": [{**after, "tool_response": text} for text in texts(data, "prose", 4000, 40)],
    }
    print_header("`hook`, whole process", "ms")
    for name, each in events.items():
        inputs = [json.dumps(event) for event in each]
        print_row(name, median_ms(lambda event: hook(event if event[0] == "{" else '{"hook_event_name": ""}'), inputs))
    print_header("A turn after 200 messages, 200 KB", "ms")
    for kind in ("prose", "JSON", "mail"):
        print_row(kind, library(["turns", "{}"], texts(data, kind, 2000, 150))["median_ms"])


if __name__ == "__main__":
    main()
