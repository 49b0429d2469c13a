"""Draws the figures that `paths.py --csv` wrote, as an SVG file beside them."""

import csv
import sys
from pathlib import Path

from inputs import KINDS, SIZES
from matplotlib import pyplot

LINES = {
    "Library": ("default", "library", "-"),
    "Python": ("default", "Python", ":"),
    "Command, whole process": ("default", "CLI", "-"),
    "Gateway, in and out": ("default", "chat", "-"),
    "… streamed": ("default", "chat, streamed", ":"),
    "nginx, no checks": ("nginx", "chat", "--"),
    "LlamaFirewall, patterns only": ("LlamaFirewall", "Python", "--"),
}


def main() -> None:
    path = Path(sys.argv[1])
    times = {tuple(row[:-1]): float(row[-1]) for row in list(csv.reader(path.read_text().splitlines()))[1:]}
    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "speed", "font.size": 9})
    figure, (growth, scanners) = pyplot.subplots(1, 2, figsize=(10, 4.8), layout="constrained")
    for label, (what, way, style) in LINES.items():
        growth.plot(list(SIZES.values()), [times[what, "prose", size, way] for size in SIZES], style, label=label)
    growth.set(title="The default policy on prose", xscale="log", yscale="log", ylabel="ms")
    growth.set_xticks(list(SIZES.values()), list(SIZES))
    growth.legend(frameon=False, loc="upper center", bbox_to_anchor=(0.5, -0.08), ncols=2)
    names = {
        what: times[what, kind, size, way]
        for what, kind, size, way in times
        if (kind, size, way) == ("prose", "4 KB", "library")
    }
    order = sorted(set(names) - {"default"}, key=lambda name: (names[name], name))
    for kind in KINDS:
        scanners.plot([times[name, kind, "4 KB", "library"] for name in order], order, "o", label=kind, alpha=0.8)
    scanners.set(title="Each scanner on 4 KB, in the library", xscale="log", xlabel="ms")
    scanners.legend(frameon=False, loc="lower right")
    for axes in (growth, scanners):
        axes.grid(alpha=0.25)
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path.with_suffix(".svg"), metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
