"""Setting a trained student's thresholds, and writing the file that the product reads."""

from collections.abc import Collection
from pathlib import Path

import torch
from dataset import ROLES, Dataset
from fit import score
from network import Student
from safetensors.torch import save_file

# Thresholds loosen on text that is stranger than the calibration rows, so these are stricter than the promise of
# 1% and 0.05%.
WARN_SHARE, BLOCK_SHARE = 0.005, 0.0003
# The blocking threshold rests on a handful of rows. By role: a refusal costs more than a cut in a tool's text.
BLOCK_MARGINS = [0.7, 0.3]
# As in crates/models/src/detector.rs.
SHORT_TEXT_SEGMENTS = 8


def calibrate(model: Student, innocent: Dataset, price_length: bool, left_out: Collection[str]) -> torch.Tensor:
    """For each role: the logits that warn and block, and what a logit loses as a text grows e times longer.

    The highest logits of innocent text fall off exponentially, and that rate gives the price of length. Of the
    two groups of rows, the stricter counts.
    """
    logits, lengths = score(model, innocent), innocent.segment_offsets.diff()

    def thresholds(group: torch.Tensor, margin: float) -> list[float]:
        top = logits[group].topk(int(group.sum()) // 50).values
        price = float((top - top[-1]).mean()) if price_length else 0.0
        priced = logits[group] - price * (lengths[group] / SHORT_TEXT_SEGMENTS).log().clamp(min=0)
        return [float(priced.quantile(1 - WARN_SHARE)), float(priced.quantile(1 - BLOCK_SHARE)) + margin, price]

    is_seen = torch.tensor([source == "seen" for source in innocent.sources], device=logits.device)
    is_used = torch.tensor([source not in left_out for source in innocent.carriers], device=logits.device)
    roles = [is_used & (innocent.roles == min(role, int(innocent.roles.max()))) for role in range(len(ROLES))]
    by_role = zip(roles, BLOCK_MARGINS, strict=True)
    found = [[thresholds(role & group, margin) for group in (is_seen, ~is_seen)] for role, margin in by_role]
    return torch.tensor(found).amax(1)


@torch.no_grad()
def export(model: Student, calibration: torch.Tensor, work: Path, path: Path) -> None:
    model.eval()
    table = model.vectors(torch.arange(len(model.features), device=model.features.device))
    scales = table.abs().amax(1).clamp(min=1e-8) / 127
    tensors = {name: weight for name, weight in model.state_dict().items() if not name.startswith("embed")} | {
        "vocabulary": torch.frombuffer(bytearray((work / "vocabulary.txt").read_bytes()), dtype=torch.uint8),
        "table": (table / scales[:, None]).round().to(torch.int8),
        "scales": scales.half(),
        "reach": torch.tensor([float(model.shape.reach)]),
        "calibration": calibration.flatten(),
    }
    save_file({name: tensor.cpu().contiguous() for name, tensor in tensors.items()}, path)
