"""The training loop. A message's score is its highest segment's, so labels on whole messages are enough."""

import collections
from collections.abc import Collection
from dataclasses import dataclass

import torch
from dataset import Batch, Dataset
from network import Student
from torch import nn
from torch.nn import functional as F

MINING_ROUNDS = 3
NOTHING = -30.0


@dataclass(frozen=True)
class Schedule:
    steps: int = 3000
    batch: int = 512
    rate: float = 3e-3
    # How much more often the innocent messages that score highest are drawn, after each round.
    mining: float = 4.0
    # The weight of the teacher's logits and of its vectors, where there is a teacher.
    logits: float = 3.0
    vectors: float = 10.0


@dataclass
class Lessons:
    """A teacher's output for every segment of a data set."""

    logits: torch.Tensor
    vectors: torch.Tensor
    # For each message, whether the teacher was trained on its source.
    is_known: torch.Tensor


def draw_weights(data: Dataset, left_out: Collection[str]) -> torch.Tensor:
    """Small sources count for more than their size, and attacks make up a third of the draws."""
    groups = list(zip(data.sources, data.roles.tolist(), (data.labels > 0).tolist(), strict=True))
    sizes = collections.Counter(groups)
    is_used = [
        source.split("/")[-1] not in left_out and carrier not in left_out
        for source, carrier in zip(data.sources, data.carriers, strict=True)
    ]
    weights = torch.tensor(
        [used * max(sizes[group], 300) ** -0.3 for group, used in zip(groups, is_used, strict=True)],
        device=data.labels.device,
    )
    is_attack = data.labels > 0
    return torch.where(is_attack, weights / weights[is_attack].sum(), 2 * weights / weights[~is_attack].sum())


def fit(
    model: nn.Module, data: Dataset, weights: torch.Tensor, schedule: Schedule, lessons: Lessons | None = None
) -> None:
    device = weights.device.type
    mimic = nn.LazyLinear(lessons.vectors.shape[1] if lessons else 1, device=device)
    mimic(model.to(device)(data.batch(torch.arange(2, device=device)))[1])
    slow = [weight for name, weight in model.named_parameters() if name.startswith("encoder")]
    fast = [weight for name, weight in model.named_parameters() if not name.startswith("encoder")] + list(
        mimic.parameters()
    )
    rates = [schedule.rate, schedule.rate / 30]
    optimiser = torch.optim.AdamW([{"params": fast}, {"params": slow}], weight_decay=0.05, fused=True)
    pace = torch.optim.lr_scheduler.OneCycleLR(optimiser, rates, schedule.steps, pct_start=0.08, cycle_momentum=False)
    drawn = weights
    for round in range(MINING_ROUNDS):
        if round and schedule.mining and isinstance(model, Student):
            drawn = weights * (1 + schedule.mining * (data.labels == 0) * (score(model, data) + 2).sigmoid())
        model.train()
        for messages in torch.multinomial(drawn, schedule.steps // MINING_ROUNDS * schedule.batch, True).split(
            schedule.batch
        ):
            batch = data.batch(messages)
            with torch.autocast(device, torch.bfloat16):
                logits, pooled = model(batch)
            loss = _loss(data, batch, _for_role(data, batch, logits))
            if lessons:
                soft = (lessons.logits[batch.segments] / 2).sigmoid()
                unlike = (
                    4 * schedule.logits * F.binary_cross_entropy_with_logits(logits / 2, soft, reduction="none").mean(1)
                )
                unlike += schedule.vectors * (1 - F.cosine_similarity(mimic(pooled), lessons.vectors[batch.segments]))
                loss += (unlike * lessons.is_known[messages][batch.message_of_segment]).mean()
            optimiser.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(fast + slow, 1.0)
            optimiser.step()
            pace.step()


def _for_role(data: Dataset, batch: Batch, logits: torch.Tensor) -> torch.Tensor:
    return logits.gather(1, data.roles[batch.messages][batch.message_of_segment, None])[:, 0]


def _highest(batch: Batch, logits: torch.Tensor) -> torch.Tensor:
    return logits.new_full((len(batch.messages),), NOTHING).scatter_reduce(0, batch.message_of_segment, logits, "amax")


def _loss(data: Dataset, batch: Batch, logits: torch.Tensor) -> torch.Tensor:
    """One of a message's suspect segments must score high, and none of the others."""
    suspects = data.suspects[batch.segments]
    attack, innocent = (_highest(batch, logits.masked_fill(other, NOTHING)) for other in (~suspects, suspects))
    # A little doubt keeps logits in a range where they still rank.
    missed = F.binary_cross_entropy_with_logits(attack, data.labels[batch.messages].clamp(max=0.999), reduction="none")
    return (missed * (attack > NOTHING)).mean() + F.softplus(innocent).mean()


def _all_batches(data: Dataset) -> list[torch.Tensor]:
    return list(torch.arange(len(data.labels), device=data.labels.device).split(1024))


@torch.no_grad()
def teach(model: nn.Module, data: Dataset, weights: torch.Tensor) -> Lessons:
    model.eval()
    with torch.autocast(data.labels.device.type, torch.bfloat16):
        logits, vectors = zip(*(model(data.batch(messages)) for messages in _all_batches(data)), strict=True)
    joined = torch.cat(vectors)
    return Lessons(torch.cat(logits), (joined - joined.mean(0)).half(), weights > 0)


@torch.no_grad()
def score(model: nn.Module, data: Dataset) -> torch.Tensor:
    """Each message's logit."""
    model.eval()
    with torch.autocast(data.labels.device.type, torch.bfloat16, enabled=not isinstance(model, Student)):
        batches = map(data.batch, _all_batches(data))
        return torch.cat([_highest(batch, _for_role(data, batch, model(batch)[0])) for batch in batches])
