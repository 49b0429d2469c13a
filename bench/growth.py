"""How the default policy's time grows from 100 KB to 1 MB on shapes that are made to be slow."""

import argparse

from common import library, print_header, print_row
from inputs import SHAPES

# Nothing blocks, so that a stream is read to its end.
POLICY = "action: redact"


def milliseconds(way: str, text: str) -> float:
    if way in ("stream", "echo"):
        return min(library([way, POLICY], [text])["total_ms"] for _ in range(2))
    return library(["scan", POLICY, way], [text] * 2)["least_ms"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shapes", nargs="*", default=list(SHAPES))
    ways = ["user", "assistant", "stream", "echo"]
    print_header("Shape", *(f"As {way}: 1 MB in ms, and growth" for way in ways))
    for name in parser.parse_args().shapes:
        times = [[milliseconds(way, SHAPES[name](size)) for size in (10**5, 10**6)] for way in ways]
        print_row(name, *(f"{large:.0f}, {large / small:.1f}×" for small, large in times))


if __name__ == "__main__":
    main()
