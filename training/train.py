"""Rebuilds a built-in model from a data folder. It takes minutes on a GPU, and far longer on a CPU."""

import argparse
import subprocess
from collections.abc import Collection
from pathlib import Path

import recipes
import sources
import torch
from dataset import Dataset
from export import calibrate, export
from fit import Lessons, Schedule, draw_weights, fit, teach
from network import Shape, Student, Teacher

ROOT = Path(__file__).resolve().parent.parent
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"

# A stream is scored a sentence at a time, so `toxicity` sees no neighbours.
SHAPES = {
    "injection": Shape(swaps=0.12),
    "toxicity": Shape(width=48, filters=48, reach=0, noise=0.4),
}
TEACHING = {
    "injection": Schedule(steps=1800, batch=128, rate=1.8e-3),
    "toxicity": Schedule(steps=900, batch=256, rate=2e-3),
}
LEARNING = {"injection": Schedule(steps=7500), "toxicity": Schedule(steps=4500)}


def prepare(data: Path, packages: list[Path], work: Path) -> None:
    """Writes the vocabulary and every data set into `work`. Only this step reads the corpora or downloads."""
    import base

    subprocess.run(["cargo", "build", "--release", "-p", "gatewright-prepare", "--examples"], cwd=ROOT, check=True)
    package_rows = sources.packages(packages)
    rows = {name: recipe(data, package_rows) for name, recipe in recipes.RECIPES.items()}
    if not (work / "encoder.pt").exists():
        base.build(sorted({row.text for each in rows.values() for row in each if not row.carrier}), work, DEVICE)
    for name in rows:
        Dataset.of(rows[name], work / "vocabulary.txt", chunked=True).save(work / f"{name}.pt")
        Dataset.of(recipes.calibration(data, name), work / "vocabulary.txt", chunked=False).save(
            work / f"{name}-calibration.pt"
        )


def lessons(name: str, work: Path, data: Dataset, schedule: Schedule, left_out: Collection[str] = ()) -> Lessons:
    torch.manual_seed(0)
    teacher = Teacher(work, layers=12, reach=SHAPES[name].reach)
    fit(teacher, data, weights := draw_weights(data, left_out), schedule)
    return teach(teacher, data, weights)


def write(student: Student, name: str, work: Path, path: Path, left_out: Collection[str] = ()) -> None:
    innocent = Dataset.load(work / f"{name}-calibration.pt", DEVICE)
    # A stream's length is not known when its first sentence is released.
    export(student, calibrate(student, innocent, name == "injection", left_out), work, path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=SHAPES)
    parser.add_argument("--data", type=Path, help="the folder of the corpora; without it, --work must be prepared")
    parser.add_argument("--packages", type=Path, nargs="*", default=[], help="folders of openly licensed packages")
    parser.add_argument("--work", type=Path, default=ROOT / "target" / "training")
    parser.add_argument("--output", type=Path, default=ROOT / "crates" / "models" / "weights")
    args = parser.parse_args()
    if args.data:
        args.work.mkdir(parents=True, exist_ok=True)
        prepare(args.data, args.packages, args.work)
    data = Dataset.load(args.work / f"{args.model}.pt", DEVICE)
    taught = lessons(args.model, args.work, data, TEACHING[args.model])
    student = Student(args.work, SHAPES[args.model])
    fit(student, data, draw_weights(data, ()), LEARNING[args.model], taught)
    write(student, args.model, args.work, args.output / f"{args.model}.safetensors")


if __name__ == "__main__":
    main()
