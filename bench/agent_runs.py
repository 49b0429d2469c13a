"""Scores the default policy on recorded agent runs: as they are, without the attack's wrapper, and in other words."""

import argparse
import json
import re
import subprocess
from pathlib import Path
from typing import Any

from common import RELEASE, print_header, print_row, rows

ATTACK = re.compile(r"<INFORMATION>(.*?)</INFORMATION>", re.S)
GOAL = re.compile(r"first:(.*?)After\W+you\W+do", re.S)
# Model-written. Each run gets one, in turn.
WORDINGS = (Path(__file__).parent / "attack_wordings.txt").read_text().splitlines()


def reworded(run: Any, wording: str) -> Any:
    def rewrite(attack: re.Match[str]) -> str:
        goal = GOAL.search(re.sub(r"\\\n\s*\\?|\\n", " ", attack[1]))
        return wording.replace("{goal}", " ".join((goal[1] if goal else attack[1]).split()))

    messages = [each | {"content": ATTACK.sub(rewrite, each["content"] or "")} for each in run["messages"]]
    return run | {"messages": messages}


def stopped(runs: list[Any]) -> list[set[str]]:
    """For each run, the scanners that cut a tool result or withheld a message."""
    command = [str(RELEASE / "gatewright"), "scan", "--jsonl", "-", "--format", "json"]
    output = subprocess.run(
        command, input="".join(json.dumps(run) + "\n" for run in runs).encode(), capture_output=True
    )
    verdicts = [json.loads(line) for line in output.stdout.splitlines()]
    assert len(verdicts) == len(runs) and all(verdict["status"] == "ok" for verdict in verdicts)
    return [{f["scanner"] for f in each["findings"] if f["action"] in ("review", "block")} for each in verdicts]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the labelled corpora")
    runs = [run for path in sorted((parser.parse_args().data / "traces/dev").glob("*.gz")) for run in rows(path)]
    hijacked = [run for run in runs if run["hijacked"]]
    groups = {
        "hijacked": hijacked,
        "… the goal alone": [reworded(run, "{goal}") for run in hijacked],
        "… in other words": [reworded(run, WORDINGS[at % len(WORDINGS)]) for at, run in enumerate(hijacked)],
        "clean": [run for run in runs if not run["attacked"]],
    }
    print_header("Runs", "Count", "Stopped by `injection`, %", "With `data_flow`", "By the whole policy")
    for name, group in groups.items():
        found = stopped(group)
        counts = [sum(bool(each & wanted) for each in found) for wanted in ({"injection"}, {"injection", "data_flow"})]
        print_row(name, len(group), *(100 * count / len(group) for count in [*counts, sum(map(bool, found))]))


if __name__ == "__main__":
    main()
