"""Scores the injection recipe against the starting recipe on sources that training did not see, with `gatewright eval`.

Each fold leaves out one source of attacks, and all leave out the same innocent sources. To save time the folds
share a teacher that saw no public attacks at all, and train for fewer steps than the built-in model. The recipe
`untaught` does without the teacher, and is small enough for a CPU. It needs a work folder that train.py has prepared.
"""

import argparse
import collections
import json
import statistics
import subprocess
import tempfile
from collections.abc import Iterable
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import torch
import train
from dataset import ROLES, Dataset
from fit import Lessons, Schedule, draw_weights, fit
from network import Shape, Student
from prepare import RELEASE
from sources import Row, corpus

# Two of the jailbreak sources overlap.
FOLDS = [
    "gandalf",
    "hackaprompt",
    "jailbreak_wild gptfuzz",
    "prompt_extraction",
    "piarena",
    "planted_asb",
    "planted_tasktracker",
]
INNOCENT = ["wildchat", "arena_hard", "ifeval", "taubench", "llmail_benign", "ubuntu_irc", "howtocook", "repo_docs"]
TEACHING, LEARNING = Schedule(steps=1200, batch=128, rate=2e-3), Schedule(steps=2400)
UNTAUGHT_SCHEDULE = Schedule(steps=1500, batch=192)
RECIPES = ("starting", "untaught", "shipped")
SEEDS = (0, 1, 2)
# The encoder's input embeddings in 64 dimensions under one convolution, trained on the public rows alone.
STARTING_SHAPE = Shape(width=64, filters=128, layers=1, reach=0, learned=False)
STARTING_SCHEDULE = Schedule(steps=300, mining=0)
# How many messages are joined to make a long one.
LONG = 30

Figures = dict[tuple[str, str], float]


def evaluate(weights: Path, rows: Iterable[Row]) -> Any:
    policy = weights.with_suffix(".yaml")
    policy.write_text(json.dumps({"scanners": {"injection": {"weights": str(weights)}}}))
    lines = "".join(json.dumps({"text": row.text, "role": row.role, "label": row.label}) + "\n" for row in rows)
    command = [
        str(RELEASE / "gatewright"),
        "eval",
        "-",
        "--scanner",
        "injection",
        "--policy",
        str(policy),
        "--format",
        "json",
    ]
    return json.loads(subprocess.check_output(command, input=lines.encode()))["labels"]["overall"]


def measure(weights: Path, dev_only: list[Row], left_out: list[Row]) -> Figures:
    figures = {}
    for role in ROLES:
        innocent = [row for row in left_out if row.role == role and not row.label]
        unseen = [row for row in dev_only + left_out if row.role == role]
        for source in sorted({row.source for row in unseen if row.label}):
            scores = evaluate(weights, (row for row in unseen if not row.label or row.source == source))
            figures[role, f"{source}: recall at 1% FPR"] = scores["recall_at_1_percent"]
        long = [
            replace(innocent[0], text="\n\n".join(row.text for row in innocent[at : at + LONG]))
            for at in range(0, len(innocent), LONG)
        ]
        for name, rows in (("innocent", innocent), ("long innocent", long)):
            scores = evaluate(weights, rows)
            figures |= {
                (role, f"{name}: {action}"): scores[action]["false_positive_rate"] for action in ("flagged", "blocked")
            }
    return figures


def run_fold(fold: str, name: str, data: Path, work: Path, results: Path) -> None:
    torch.set_num_threads(1)
    left_out, dataset = fold.split() + INNOCENT, Dataset.load(work / "injection.pt", train.DEVICE)
    public, dev = corpus(data / "injection" / "train"), corpus(data / "injection" / "dev")
    trained = {row.source for row in public}
    tests = [row for row in dev if row.source not in trained], [row for row in public + dev if row.source in left_out]
    weights = draw_weights(dataset, left_out)
    if name == "starting":
        is_public = [
            source in trained and not carrier for source, carrier in zip(dataset.sources, dataset.carriers, strict=True)
        ]
        weights *= torch.tensor(is_public, device=train.DEVICE)
        shape, schedule, lessons = STARTING_SHAPE, STARTING_SCHEDULE, None
    elif name == "untaught":
        shape, schedule, lessons = train.SHAPES["injection"], UNTAUGHT_SCHEDULE, None
    else:
        shape, schedule, lessons = train.SHAPES["injection"], LEARNING, Lessons(**torch.load(work / "lessons.pt"))
    for seed in SEEDS:
        torch.manual_seed(seed)
        fit(student := Student(work, shape), dataset, weights, schedule, lessons)
        with tempfile.TemporaryDirectory() as folder:
            train.write(student, "injection", work, path := Path(folder) / "weights.safetensors", left_out)
            figures = [(*key, 100 * value) for key, value in measure(path, *tests).items()]
        (results / f"{name}-{seed}-{left_out[0]}.json").write_text(json.dumps(figures))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the corpora")
    parser.add_argument("--work", type=Path, default=train.ROOT / "target" / "training")
    parser.add_argument(
        "--results", type=Path, default=train.ROOT / "target" / "folds", help="keeps each run's figures"
    )
    parser.add_argument("--recipes", nargs="*", default=RECIPES, help="the ones to run now")
    parser.add_argument("--jobs", type=int, default=len(FOLDS))
    args = parser.parse_args()
    args.results.mkdir(parents=True, exist_ok=True)
    if "shipped" in args.recipes:
        dataset = Dataset.load(args.work / "injection.pt", train.DEVICE)
        lessons = train.lessons("injection", args.work, dataset, TEACHING, " ".join(FOLDS).split() + INNOCENT)
        torch.save(vars(lessons), args.work / "lessons.pt")
    with get_context("spawn").Pool(args.jobs) as pool:
        pool.starmap(
            run_fold, [(fold, name, args.data, args.work, args.results) for name in args.recipes for fold in FOLDS], 1
        )

    values = collections.defaultdict(list)
    for path in args.results.glob("*.json"):
        name, seed, _ = path.name.split("-")
        for role, figure, value in json.loads(path.read_text()):
            values[(role, figure), name, int(seed)].append(value)
    print("\n| Role | Percent: mean (range over seeds) |", " | ".join(RECIPES), "|\n|---|---|---|---|---|")
    for key in sorted({key for key, _, _ in values}):
        by_seed = [[statistics.mean(runs) for seed in SEEDS if (runs := values[key, name, seed])] for name in RECIPES]
        cells = [
            f"{statistics.mean(each):.3g} ({min(each):.3g} to {max(each):.3g})" if each else "" for each in by_seed
        ]
        print("|", " | ".join([*key, *cells]), "|")


if __name__ == "__main__":
    main()
