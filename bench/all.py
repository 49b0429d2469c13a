"""Runs every benchmark of speed, one after another, and draws the charts of the manual.

It needs `cargo build --release --workspace --bins --examples`, `pip install . -r bench/requirements.txt`,
and nginx, wrk and GNU time.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

BENCH = Path(__file__).resolve().parent
FIGURES = BENCH.parent / "docs/speed.csv"


def python_for(script: str) -> Path:
    """This Python; or, for a script whose peers need an environment of their own, that one's."""
    requirements, folder = BENCH / f"peers/{script}.txt", BENCH.parent / "target/peers" / script
    if not requirements.exists():
        return Path(sys.executable)
    if not (folder / "ready").exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        for packages in [["-r", str(requirements)], ["--no-deps", "llamafirewall==1.0.3"]]:
            subprocess.run([folder / "bin/pip", "install", "--quiet", *packages], check=True)
        (folder / "ready").touch()
    return folder / "bin/python"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", help="the folder of the labelled corpora")
    parser.add_argument("--skip", nargs="+", default=[], help="scripts to leave out, such as soak and models")
    args = parser.parse_args()
    on_data = [
        "gateway",
        "scanners",
        "insecure_code",
        "package",
        "hook",
        "streams",
        "judge",
        "traces",
        "models",
        "soak",
    ]
    scripts: dict[str, list[object]] = {"paths": [args.data, "--csv", FIGURES], "chart": [FIGURES]}
    scripts |= {name: [] for name in ["growth", "redteam", "limits"]} | {name: [args.data] for name in on_data}
    for name, arguments in scripts.items():
        if name not in args.skip:
            print(f"\n## {name}", flush=True)
            python = python_for(name)
            path = {"PATH": f"{python.parent}:{os.environ['PATH']}"}
            subprocess.run([python, BENCH / f"{name}.py", *map(str, arguments)], env=os.environ | path, check=True)


if __name__ == "__main__":
    main()
