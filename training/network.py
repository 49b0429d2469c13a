"""The networks. `Student` is what ships, and crates/models/src/detector.rs is its forward pass."""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from dataset import ROLES, Batch
from torch import nn
from torch.nn import functional as F
from transformers import BertConfig, BertModel

HIDDEN = 96
NEAREST = 12


@dataclass(frozen=True)
class Shape:
    width: int = 64
    filters: int = 64
    layers: int = 3
    # How many segments on each side a segment is judged with.
    reach: int = 4
    # Whether a token's vector is learned from all its features, or is just the encoder's reduced input embedding.
    learned: bool = True
    # In training: the noise on features, and the share of tokens replaced by a near one, often of another language.
    noise: float = 0.3
    swaps: float = 0.0


class Head(nn.Module):
    """From each segment's pooled vector to a logit for each role, in the light of its neighbours."""

    def __init__(self, width: int, reach: int) -> None:
        super().__init__()
        self.reach = reach
        self.summary, self.mix, self.output = (
            nn.Linear(width, HIDDEN),
            nn.Linear(3 * HIDDEN, HIDDEN),
            nn.Linear(HIDDEN, len(ROLES)),
        )

    def forward(self, pooled: torch.Tensor, batch: Batch) -> torch.Tensor:
        own = F.relu(self.summary(F.dropout(pooled, 0.1, self.training))).float()
        steps = torch.tensor(
            [step for step in range(-self.reach, self.reach + 1) if step], dtype=torch.long, device=own.device
        )
        others = torch.arange(len(own), device=own.device)[:, None] + steps
        inside = others.clamp(0, len(own) - 1)
        is_near = (others == inside) & (batch.message_of_segment[inside] == batch.message_of_segment[:, None])
        around = (own[inside] * is_near[..., None]).sum(1) / is_near.sum(1, keepdim=True).clamp(min=1)
        return self.output(F.relu(self.mix(torch.cat([own, around, own * around], 1)))).float()


@cache
def _nearest(work: Path, device: torch.device) -> torch.Tensor:
    """For each token, those whose features are most like its own."""
    unit = F.normalize(torch.from_numpy(np.load(work / "features.npy")).to(device).float()).bfloat16()
    return torch.cat([(rows @ unit.T).topk(NEAREST + 1).indices[:, 1:] for rows in unit.split(4096)])


class Student(nn.Module):
    def __init__(self, work: Path, shape: Shape) -> None:
        super().__init__()
        self.work, self.shape = work, shape
        self.register_buffer("features", torch.from_numpy(np.load(work / "features.npy")), persistent=False)
        # However large, this costs nothing when scanning: its output for each token is what ships.
        self.embed = nn.Sequential(nn.Linear(self.features.shape[1], 512), nn.GELU(), nn.Linear(512, shape.width))
        widths = [shape.width] + [shape.filters] * (shape.layers - 1)
        self.convolutions = nn.ModuleList(nn.Linear(3 * width, shape.filters) for width in widths)
        self.head = Head(2 * shape.filters, shape.reach)

    def vectors(self, tokens: torch.Tensor) -> torch.Tensor:
        if self.training and self.shape.swaps:
            near = _nearest(self.work, tokens.device)[tokens, torch.randint_like(tokens, NEAREST)]
            tokens = torch.where(torch.rand(len(tokens), device=tokens.device) < self.shape.swaps, near, tokens)
        # Embedding is most of the work, so each token of a batch is embedded once.
        distinct, places = tokens.unique(return_inverse=True)
        features = self.features[distinct].float() / 24
        if not self.shape.learned:
            return features[:, -self.shape.width :][places]
        if not self.training:
            return self.embed(features)[places]
        noisy = F.pad(features + self.shape.noise * torch.randn_like(features), (0, 0, 0, 1))
        is_kept = torch.rand(len(tokens), device=tokens.device) > 0.06
        return F.embedding(torch.where(is_kept, places, len(distinct)), self.embed(noisy).float())

    def forward(self, batch: Batch) -> tuple[torch.Tensor, torch.Tensor]:
        mask = batch.is_token[:, None]
        x = self.vectors(batch.tokens) * mask
        for convolution in self.convolutions:
            change = F.relu(convolution(torch.cat([x.roll(1, 0), x, x.roll(-1, 0)], 1))) * mask
            x = x + change if x.shape == change.shape else change
        x, owner = x.float(), batch.segment_of_token
        empty = x.new_zeros(len(batch.segments), x.shape[1])
        # The gap's zeros take part, so no maximum is below zero.
        largest = empty.scatter_reduce(0, owner[:, None].expand_as(x), x, "amax")
        pooled = torch.cat([largest, empty.index_add(0, owner, x) / batch.lengths[:, None]], 1)
        return self.head(pooled, batch), pooled


class Teacher(nn.Module):
    """The pretrained encoder, or its first `layers` layers, under the same head."""

    def __init__(self, work: Path, layers: int, reach: int) -> None:
        super().__init__()
        saved = torch.load(work / "encoder.pt")
        self.encoder = BertModel(BertConfig(**saved["config"] | {"num_hidden_layers": layers}), add_pooling_layer=False)
        self.encoder.load_state_dict(
            {name: weight * scale for name, (weight, scale) in saved["weights"].items()}, strict=False
        )
        self.encoder.embeddings.requires_grad_(False)
        self.register_buffer("subwords", saved["subwords"].long(), persistent=False)
        self.head = Head(self.encoder.config.hidden_size, reach)

    def forward(self, batch: Batch) -> tuple[torch.Tensor, torch.Tensor]:
        subwords = self.subwords[batch.tokens] * batch.is_token[:, None]
        owner, flat = batch.segment_of_token[:, None].expand_as(subwords)[subwords > 0], subwords[subwords > 0]
        lengths = torch.bincount(owner, minlength=len(batch.segments))
        column = torch.arange(len(flat), device=flat.device) - (lengths.cumsum(0) - lengths)[owner] + 1
        # Ids 1 and 2 open and close a sequence; 0 pads it.
        ids = flat.new_zeros(len(lengths), 80)
        ids[owner, column.clamp(max=78)] = flat
        ids[:, 0] = 1
        ids.scatter_(1, (lengths[:, None] + 1).clamp(max=79), 2)
        pooled = torch.zeros(len(ids), self.encoder.config.hidden_size, device=ids.device)
        # Most segments are short, and are spared the padding of the long ones.
        for shorter, width in pairwise([0, 16, 28, 48, 80]):
            rows = (lengths + 2 > shorter) & (lengths.clamp(max=78) + 2 <= width)
            if len(group := ids[rows, :width]):
                states = self.encoder(group, attention_mask=group > 0).last_hidden_state.float()
                pooled[rows] = (states * (group > 0)[..., None]).sum(1) / (group > 0).sum(1, keepdim=True)
        return self.head(pooled, batch), pooled
