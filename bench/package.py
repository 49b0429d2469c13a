"""Times the installed Python package: its start, its cost over Rust, threads, batches and the gate."""

import argparse
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from common import library, median_ms, print_header, print_row
from gatewright import Firewall, UserMessage
from inputs import fresh

START = """
import time
started = time.perf_counter()
import gatewright
gatewright.Firewall().scan("How do I repot a fern?")
print(time.perf_counter() - started)
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the labelled corpora")
    data, firewall = parser.parse_args().data, Firewall(policy={"cache_size": 0})
    short, long = fresh(data, "prose", 200) * 50, fresh(data, "prose", 4000) * 30
    print_header("Python", "")
    starts = [float(subprocess.check_output([sys.executable, "-c", START])) for _ in range(9)]
    print_row("Import and first scan, ms", statistics.median(starts) * 1e3)
    messages = [UserMessage(text) for text in short]
    rounds = [
        (median_ms(firewall.scan, messages), library(["scan", "{}", "user"], short)["median_ms"]) for _ in range(12)
    ]
    ours, rust = map(min, zip(*rounds, strict=True))
    print_row("A scan of 200 B, and the same in Rust, µs", f"{ours * 1e3:.1f}, {rust * 1e3:.1f}")

    def seconds(threads: int) -> float:
        started = time.perf_counter()
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(lambda first: [firewall.scan(text) for text in long[first::threads]], range(threads)))
        return time.perf_counter() - started

    one, two = (min(seconds(threads) for _ in range(3)) for threads in (1, 2))
    print_row("Two threads against one, 4 KB", one / two)
    print_row("`scan_batch` against one thread", one * 1e3 / median_ms(lambda _: firewall.scan_batch(long), [""] * 3))
    print_row("A guarded call of 200 B each way, µs", median_ms(firewall.guard(lambda prompt: prompt), short) * 1e3)


if __name__ == "__main__":
    main()
