"""The vocabulary, and what a pretrained multilingual encoder knows about each of its pieces."""

import collections
import json
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from prepare import prepare
from transformers import AutoModel, AutoTokenizer

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
WHOLE_WORDS, SIZE = 36_000, 120_000
MEANING_WIDTH, SPELLING_WIDTH = 192, 64
MOST_SUBWORDS = 4
# Latin, Greek, Cyrillic, Hebrew, Arabic, Devanagari, Thai, punctuation, kana, Han and Hangul.
SCRIPTS = re.compile(
    r"[\x21-\u024f\u0370-\u06ff\u0900-\u097f\u0e00-\u0e7f\u2000-\u206f\u3000-\u30ff\u4e00-\u9fff\uac00-\ud7a3]+"
)


def build(texts: Sequence[str], work: Path, device: str) -> None:
    """Writes vocabulary.txt, features.npy, and the encoder in a form that reads the same tokens."""
    tokenizer, encoder = AutoTokenizer.from_pretrained(ENCODER), AutoModel.from_pretrained(ENCODER).eval()
    pieces = _choose(texts, tokenizer)
    (work / "vocabulary.txt").write_text("\n".join(pieces))
    subwords = [ids[:MOST_SUBWORDS] for ids in pieces.values()]
    table = encoder.embeddings.word_embeddings.weight.detach().clone()
    spelling = torch.stack([table[ids].mean(0) for ids in subwords])
    meaning = _meanings(encoder, subwords, tokenizer.cls_token_id, tokenizer.sep_token_id, device)
    features = torch.cat([_principal(meaning, MEANING_WIDTH), _principal(spelling, SPELLING_WIDTH)], 1)
    np.save(work / "features.npy", (features * 24).round().clamp(-127, 127).to(torch.int8).numpy())

    used = [tokenizer.pad_token_id, tokenizer.cls_token_id, tokenizer.sep_token_id]
    used += sorted({id for ids in subwords for id in ids} - set(used))
    index = {id: at for at, id in enumerate(used)}
    padded = [[index[id] for id in ids] + [0] * (MOST_SUBWORDS - len(ids)) for ids in subwords]
    encoder.config.update({"vocab_size": len(used), "pad_token_id": 0})
    weights = encoder.cpu().state_dict() | {"embeddings.word_embeddings.weight": table[used]}
    saved = {"config": encoder.config.to_dict(), "subwords": torch.tensor(padded, dtype=torch.int32)}
    torch.save(saved | {"weights": {name: _compact(weight) for name, weight in weights.items()}}, work / "encoder.pt")


def _choose(texts: Sequence[str], tokenizer: AutoTokenizer) -> dict[str, list[int]]:
    """The corpus's common words whole, then the encoder's pieces: those that the corpus needs, then the likeliest."""
    counts = collections.Counter(word for words in prepare(texts, "words") for word in words)
    plain = [word.removeprefix("_") or "_" for word in counts]
    splits = dict(zip(counts, tokenizer(plain, add_special_tokens=False)["input_ids"], strict=True))
    needed: collections.Counter[int] = collections.Counter()
    for word, ids in splits.items():
        needed.update(dict.fromkeys(ids, counts[word]))
    common = [word for word, count in counts.most_common() if count >= 4 and re.fullmatch(r"_[^\W\d]{2,24}", word)]
    pieces = {"<unknown>": [tokenizer.unk_token_id]} | {
        word: splits[word] for word in common[:WHOLE_WORDS] if splits[word]
    }

    scored = json.loads(tokenizer.backend_tokenizer.to_str())["model"]["vocab"]
    spellings = prepare((piece.removeprefix("▁") for piece, _ in scored), "words")

    def priority(id: int) -> tuple[bool, float]:
        return needed[id] >= 2 or len(scored[id][0]) == 1, scored[id][1]

    for id in sorted(range(len(scored)), key=priority, reverse=True):
        if len(pieces) < SIZE and len(spellings[id]) == 1 and SCRIPTS.fullmatch(word := spellings[id][0]):
            pieces.setdefault(word if scored[id][0].startswith("▁") else word.removeprefix("_") or "_", [id])
    return pieces


def _meanings(encoder: AutoModel, subwords: list[list[int]], first: int, last: int, device: str) -> torch.Tensor:
    """Each piece read as a sentence. Unlike the input embeddings, these agree across languages."""
    meanings = torch.zeros(len(subwords), encoder.config.hidden_size)
    encoder.to(device)
    with torch.inference_mode(), torch.autocast(device, torch.bfloat16):
        for length in range(1, MOST_SUBWORDS + 1):
            rows = torch.tensor([at for at, ids in enumerate(subwords) if len(ids) == length])
            for batch in rows.split(1024):
                ids = torch.tensor([[first, *subwords[at], last] for at in batch], device=device)
                meanings[batch] = encoder(ids).last_hidden_state.mean(1).float().cpu()
    return meanings


def _principal(vectors: torch.Tensor, width: int) -> torch.Tensor:
    """The main components, half whitened."""
    centred = vectors - vectors.mean(0)
    variances, axes = torch.linalg.eigh(centred.T @ centred / len(centred))
    reduced = centred @ (axes[:, -width:] / variances[-width:] ** 0.25).flip(1)
    return reduced / reduced.std()


def _compact(weight: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """Eight bits a weight, with a scale for each row of a matrix."""
    if weight.dim() < 2:
        return weight, torch.ones(())
    scale = weight.abs().amax(1, keepdim=True).clamp(min=1e-8) / 127
    return (weight / scale).round().to(torch.int8), scale
