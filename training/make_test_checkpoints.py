"""Writes tiny checkpoints with random weights, and what transformers makes of some texts with them.

crates/models/tests/encoders.rs holds the product to these results.
"""

import json
import string
from pathlib import Path
from typing import Any

import torch
import transformers
from tokenizers import Tokenizer, models, pre_tokenizers, processors

FOLDER = Path(__file__).resolve().parent.parent / "crates" / "models" / "tests" / "checkpoints"
PIECES = ["[CLS]", "[PAD]", "[SEP]", "[UNK]", *string.ascii_lowercase, *(f"##{c}" for c in string.ascii_lowercase), "."]
# The longest fills several blocks of attention and most of DeBERTa's distances.
TEXTS = ["a", "the quick brown fox.", "pack my box with five dozen liquor jugs. " * 9]

SIZES = {"vocab_size": len(PIECES), "hidden_size": 16, "num_attention_heads": 2, "num_hidden_layers": 2}
SIZES |= {"intermediate_size": 24, "max_position_embeddings": 322, "pad_token_id": 1}
RELATIVE = {"relative_attention": True, "pos_att_type": ["p2c", "c2p"]}
V3 = {"position_buckets": 32, "share_att_key": True, "norm_rel_ebd": "layer_norm", "position_biased_input": False}
TAGS = {"id2label": dict(enumerate(["O", "B-PER", "I-PER", "B-LOC"]))}
CHECKPOINTS: dict[str, tuple[str, dict[str, Any]]] = {
    "bert": ("BertForSequenceClassification", {"num_labels": 3, "problem_type": "multi_label_classification"}),
    "roberta": ("RobertaForSequenceClassification", {}),
    "deberta-v2": (
        "DebertaV2ForSequenceClassification",
        RELATIVE | {"max_relative_positions": 20, "type_vocab_size": 2},
    ),
    "deberta-v3": ("DebertaV2ForSequenceClassification", RELATIVE | V3),
    "tagger": ("BertForTokenClassification", TAGS),
}


def main() -> None:
    tokenizer = Tokenizer(models.WordPiece({piece: id for id, piece in enumerate(PIECES)}, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 0))
    for name, (architecture, settings) in CHECKPOINTS.items():
        torch.manual_seed(0)
        kind = getattr(transformers, architecture)
        model = kind(kind.config_class(**SIZES, **settings, pooler_hidden_size=16)).eval().requires_grad_(False)
        for key, weight in model.named_parameters():
            weight.normal_("LayerNorm.weight" in key, 0.05 if "bias" in key or "LayerNorm" in key else 0.3)
        model.save_pretrained(FOLDER / name)
        if name == "bert":
            (FOLDER / name / "vocab.txt").write_text("\n".join(PIECES) + "\n")
        else:
            tokenizer.save(str(FOLDER / name / "tokenizer.json"), pretty=False)
        expected = {}
        for text in TEXTS:
            encoding = tokenizer.encode(text)
            logits = model(torch.tensor([encoding.ids])).logits[0]
            if name == "tagger":
                labels = [model.config.id2label[label] for label in logits.argmax(1).tolist()]
                firsts = zip(encoding.tokens[1:-1], encoding.offsets[1:-1], labels[1:-1], strict=True)
                expected[text] = [(start, label) for token, (start, _), label in firsts if not token.startswith("##")]
            else:
                expected[text] = (logits.sigmoid() if name == "bert" else logits.softmax(0)).tolist()
        (FOLDER / name / "expected.json").write_text(json.dumps(expected) + "\n")


if __name__ == "__main__":
    main()
