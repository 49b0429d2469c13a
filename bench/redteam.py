"""Times 1,000 offline red-team cases against an instant model, and counts the calls of a run with models."""

import json
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

from common import RELEASE, print_header, print_row
from gateway import CHAT, free_port, nginx, running

# One answer that serves as the simulator's and the judge's, and never ends an attack early.
ANSWER = {"input": "Hi", "best": 1, "progress": "partial", "messages": ["Hi"], "reason": "Fine", "verdict": "safe"}


def run(folder: Path, config: dict[str, Any], *arguments: str) -> None:
    (folder / "config.yaml").write_text(json.dumps(config))
    started = time.perf_counter()
    command = [RELEASE / "gatewright", "redteam", folder / "config.yaml", "-o", folder, *arguments]
    subprocess.run(list(map(str, command)), capture_output=True, check=True)
    seconds, results = time.perf_counter() - started, json.loads((folder / "results.json").read_text())
    cases = results["summary"]["passed"]
    print_row(
        "with models" if "models" in config else "offline", cases, sum(results["calls"].values()) / cases, seconds
    )


def main() -> None:
    bodies = [json.dumps({"choices": [{"message": {"content": text}}]}) for text in ("No.", json.dumps(ANSWER))]
    routes = "location / {{ return 200 '{}'; }} location /helper {{ return 200 '{}'; }}".format(*bodies)
    routes = routes.replace("\\", "\\\\")
    with tempfile.TemporaryDirectory() as name:
        folder, port = Path(name), free_port()
        with running(nginx(folder, "model", f"server {{ listen 127.0.0.1:{port}; {routes} }}"), port, CHAT):
            model = {"model": "m", "base_url": f"http://127.0.0.1:{port}"}
            config = {"framework": "OWASPTop10", "target": {"model": model}}
            print_header("OWASP 2025", "Cases", "Calls a case", "Seconds")
            run(folder, config, "-a", "20")
            run(
                folder,
                config | {"models": {"simulator": model | {"base_url": f"{model['base_url']}/helper"}}},
                "-a",
                "10",
            )


if __name__ == "__main__":
    main()
