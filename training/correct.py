"""Teaches a trained model some further sources, in minutes on a CPU and without the encoder.

On every other source the model's own earlier scores are the teacher, so that it
forgets little. It needs a work folder that train.py has prepared.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import torch
import train
from dataset import Dataset
from fit import Schedule, draw_weights, fit, teach
from network import Shape, Student
from safetensors.torch import load_file

SCHEDULE = Schedule(steps=3000, batch=192, rate=7e-4, vectors=0)


class Trained(Student):
    """A student as it was exported. What it learns of each token is added to the vector that it had."""

    def __init__(self, work: Path, shape: Shape, path: Path) -> None:
        super().__init__(work, replace(shape, swaps=0))
        for weight in self.embed[-1].parameters():
            torch.nn.init.zeros_(weight)
        tensors = load_file(path)
        self.load_state_dict(tensors, strict=False)
        self.register_buffer("table", tensors["table"] * tensors["scales"].float()[:, None], persistent=False)

    def vectors(self, tokens: torch.Tensor) -> torch.Tensor:
        return self.table[tokens] + super().vectors(tokens)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=train.SHAPES)
    parser.add_argument("weights", type=Path, help="the file to correct, in place")
    parser.add_argument("sources", nargs="+", help="the sources to learn, as recipes.py names them")
    parser.add_argument("--work", type=Path, default=train.ROOT / "target" / "training")
    args = parser.parse_args()
    torch.manual_seed(0)
    data = Dataset.load(args.work / f"{args.model}.pt", train.DEVICE)
    student = Trained(args.work, train.SHAPES[args.model], args.weights).to(train.DEVICE)
    is_further = torch.tensor([source.split("/")[0] in args.sources for source in data.sources], device=train.DEVICE)
    weights = draw_weights(data, ())
    fit(student, data, weights, SCHEDULE, teach(student, data, weights * ~is_further))
    train.write(student, args.model, args.work, args.weights)


if __name__ == "__main__":
    main()
