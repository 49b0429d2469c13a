"""Times the learned models beside PyTorch and ONNX Runtime, and compares their results with transformers'."""

import argparse
import json
import os
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import onnxruntime
import torch
import transformers
from common import RELEASE, library, median_ms, print_header, print_row, rows, texts
from onnxruntime.quantization import QuantType, quantize_dynamic
from transformers import AutoModelForSequenceClassification, AutoTokenizer

TOXIC_BERT, NER = "unitary/toxic-bert", "dslim/bert-base-NER"
LENGTHS = (32, 128, 512)


def prompt_guard_shape(folder: Path) -> str:
    """Prompt Guard 2 86M's architecture, mDeBERTa-v3-base, with random weights and a vocabulary of its size."""
    if not (folder / "model.safetensors").exists():
        sizes = {"vocab_size": 251_000, "hidden_size": 768, "num_hidden_layers": 12, "num_attention_heads": 12}
        relative = {"relative_attention": True, "pos_att_type": ["p2c", "c2p"], "position_buckets": 256}
        v3 = {"share_att_key": True, "norm_rel_ebd": "layer_norm", "position_biased_input": False}
        config = transformers.DebertaV2Config(**sizes, **relative, **v3, intermediate_size=3072, pooler_hidden_size=768)
        transformers.DebertaV2ForSequenceClassification(config).save_pretrained(folder)
        AutoTokenizer.from_pretrained("FacebookAI/xlm-roberta-base").save_pretrained(folder)
    return str(folder)


def in_onnx(model: Any, path: Path, threads: int) -> Any:
    if not path.exists():
        whole, example = path.with_suffix(".fp32"), torch.ones(1, 16, dtype=torch.long)
        torch.onnx.export(
            model, (example,), whole, input_names=["ids"], dynamic_axes={"ids": {1: "tokens"}}, dynamo=False
        )
        quantize_dynamic(whole, path, weight_type=QuantType.QInt8)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    return onnxruntime.InferenceSession(path, options)


def policy(scanner: str, **settings: object) -> str:
    return json.dumps({"roles": {"user": [scanner]}, "scanners": {scanner: settings}})


def time_model(data: Path, name: str, model_id: str, built_in: str, onnx_path: Path, threads: int) -> None:
    tokenizer = AutoTokenizer.from_pretrained(model_id)
    model = AutoModelForSequenceClassification.from_pretrained(model_id).eval().requires_grad_(False)
    session = in_onnx(model, onnx_path, threads)
    peers: list[Callable[[str], object]] = [
        lambda text: model(tokenizer(text, return_tensors="pt").input_ids),
        lambda text: session.run(None, {"ids": tokenizer(text, return_tensors="np").input_ids}),
    ]
    print_header(
        f"{name}, tokens", "PyTorch, ms", "ONNX Runtime int8", "`classifier`", f"`{built_in}`", "PyTorch / built-in"
    )
    passages = texts(data, "prose", 4_000, most=300)
    for length in LENGTHS:
        cuts = tokenizer(passages, truncation=True, max_length=length, return_offsets_mapping=True).offset_mapping
        inputs = [text[: offsets[-2][1]] for text, offsets in zip(passages, cuts, strict=True)]
        few = inputs[: 9 if length == 512 else 25]
        pytorch, onnx = (median_ms(peer, few) for peer in peers)
        classifier = library(["scan", policy("classifier", model=model_id), "user"], few)["median_ms"]
        ours = library(["scan", policy(built_in), "user"], inputs)["median_ms"]
        print_row(length, pytorch, onnx, classifier, ours, round(pytorch / ours))


def scan(folder: Path, settings: str, inputs: list[str]) -> list[Any]:
    (folder / "policy.yaml").write_text(settings)
    lines = "".join(json.dumps({"text": text}) + "\n" for text in inputs)
    command = ["scan", "--jsonl", "-", "--format", "json", "--policy", str(folder / "policy.yaml")]
    output = subprocess.run([RELEASE / "gatewright", *command], input=lines.encode(), stdout=subprocess.PIPE).stdout
    return [json.loads(line) for line in output.splitlines()]


def agreement(data: Path, folder: Path) -> None:
    def sample(name: str) -> list[str]:
        found = (row["text"] for row in rows(data / name))
        # A text with escapes is also read decoded, which transformers does not do.
        return [text for text in found if len(text) < 400 and text.isascii() and not set(text) & set("\\%&")][:200]

    comments, letters = sample("toxicity/dev/surge.jsonl.gz"), sample("pii/dev/presidio_synth.jsonl.gz")
    scores = [result["score"] for result in transformers.pipeline("text-classification", TOXIC_BERT)(comments)]
    tagged = transformers.pipeline("ner", NER, aggregation_strategy="first")(letters)
    names = {
        (row, each["start"], each["end"])
        for row, found in enumerate(tagged)
        for each in found
        if each["entity_group"] in ("PER", "LOC")
    }
    print_header(
        "Precision",
        "toxic-bert: largest difference",
        "same side of 0.5",
        "bert-base-NER: same entities",
        "other entities",
    )
    for precision in ("fp32", "int8"):
        ours = [
            each["score"]
            for each in scan(folder, policy("classifier", model=TOXIC_BERT, precision=precision), comments)
        ]
        pairs = list(zip(ours, scores, strict=True))
        verdicts = scan(folder, policy("ner", model=NER, min_score=0, precision=precision), letters)
        found = {
            (row, each["start"], each["end"]) for row, verdict in enumerate(verdicts) for each in verdict["findings"]
        }
        agreeing = f"{sum((a >= 0.5) == (b >= 0.5) for a, b in pairs)} of {len(pairs)}"
        print_row(
            precision,
            max(abs(a - b) for a, b in pairs),
            agreeing,
            f"{len(found & names)} of {len(names)}",
            len(found - names),
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the labelled corpora")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument(
        "--work", type=Path, default=Path(tempfile.gettempdir()) / "gatewright-bench", help="keeps the exports"
    )
    parser.add_argument("--only", choices=["speed", "agreement"])
    args = parser.parse_args()
    args.work.mkdir(exist_ok=True)
    torch.set_num_threads(args.threads)
    os.environ["RAYON_NUM_THREADS"] = str(args.threads)
    if args.only != "agreement":
        deberta = prompt_guard_shape(args.work / "deberta")
        time_model(args.data, "mDeBERTa-base", deberta, "injection", args.work / "deberta.onnx", args.threads)
        time_model(args.data, "toxic-bert", TOXIC_BERT, "toxicity", args.work / "bert.onnx", args.threads)
    if args.only != "speed":
        agreement(args.data, args.work)


if __name__ == "__main__":
    main()
