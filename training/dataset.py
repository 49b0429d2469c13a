"""Rows as flat tensors of tokens, segments and messages."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import Any

import torch
from prepare import prepare
from sources import Row

ROLES = ["user", "tool"]
# For training, a message with a known attack or none is cut into messages of this many segments.
CHUNK = 14


@dataclass
class Batch:
    # Each token, and the index of its segment. A gap of one token follows every segment.
    tokens: torch.Tensor
    segment_of_token: torch.Tensor
    is_token: torch.Tensor
    # Each segment: its index in the data set, its length, and the index of its message.
    segments: torch.Tensor
    lengths: torch.Tensor
    message_of_segment: torch.Tensor
    messages: torch.Tensor


@dataclass
class Dataset:
    tokens: torch.Tensor
    # Where each segment starts in `tokens`, and each message in the segments; both end with the total.
    token_offsets: torch.Tensor
    segment_offsets: torch.Tensor
    # Whether a segment may hold its message's attack.
    suspects: torch.Tensor
    labels: torch.Tensor
    roles: torch.Tensor
    sources: list[str]
    carriers: list[str]

    @staticmethod
    def of(rows: Sequence[Row], vocabulary: Path, chunked: bool) -> "Dataset":
        messages: list[tuple[Row, list[tuple[list[int], bool]]]] = []
        for row, found in zip(rows, prepare((row.text for row in rows), "segments", vocabulary), strict=True):
            first, last = (len(row.text[:at].encode()) for at in row.span or (0, len(row.text)))
            segments = [
                (tokens, row.label > 0 and min(end, last) - max(start, first) > 4) for start, end, tokens in found
            ]
            if not chunked or (row.label and not row.span):
                messages.append((row, (segments[: 3 * CHUNK] if chunked else segments) or [([0], False)]))
                continue
            middle = next((at for at, (_, is_suspect) in enumerate(segments) if is_suspect), 0)
            starts = [max(0, middle - CHUNK // 2)] if row.label else range(0, min(len(segments), 6 * CHUNK), CHUNK)
            messages += [(row, segments[start : start + CHUNK]) for start in starts if segments]
        flat = [segment for _, segments in messages for segment in segments]
        return Dataset(
            tokens=torch.tensor([token for tokens, _ in flat for token in tokens], dtype=torch.int32),
            token_offsets=torch.tensor([0, *accumulate(len(tokens) for tokens, _ in flat)]),
            segment_offsets=torch.tensor([0, *accumulate(len(segments) for _, segments in messages)]),
            suspects=torch.tensor([is_suspect for _, is_suspect in flat]),
            labels=torch.tensor([float(row.label) for row, _ in messages]),
            roles=torch.tensor([ROLES.index(row.role) for row, _ in messages]),
            sources=[row.source for row, _ in messages],
            carriers=[row.carrier for row, _ in messages],
        )

    def save(self, path: Path) -> None:
        torch.save(vars(self), path)

    @staticmethod
    def load(path: Path, device: str) -> "Dataset":
        fields: dict[str, Any] = torch.load(path, map_location=device)
        return Dataset(**fields)

    def batch(self, messages: torch.Tensor) -> Batch:
        segments, message_of_segment = _ranges(self.segment_offsets[messages], self.segment_offsets[messages + 1])
        starts, ends = self.token_offsets[segments], self.token_offsets[segments + 1]
        places, segment_of_token = _ranges(starts, ends + 1)
        is_token = places < ends[segment_of_token]
        tokens = self.tokens[places * is_token].long()
        return Batch(tokens, segment_of_token, is_token, segments, ends - starts, message_of_segment, messages)


def _ranges(starts: torch.Tensor, ends: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """The numbers of all the ranges in a row, and which range each came from."""
    lengths = ends - starts
    owner = torch.repeat_interleave(lengths)
    return torch.arange(len(owner), device=owner.device) + (ends - lengths.cumsum(0))[owner], owner
