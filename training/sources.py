"""Where the training text comes from: the public corpora, the project's own text, and installed packages."""

import gettext
import gzip
import json
import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import yaml

OWN = Path(__file__).resolve().parent / "data"

# Installed files worth reading, and how many pieces of each kind are kept.
PACKAGE_FILES = {
    "package_docs": (("*.md", "*.rst", "METADATA", "README*", "NEWS*"), 9000),
    "package_code": (("*.py", "*.rs", "*.js", "*.h", "*.sh"), 5000),
    "package_logs": (("changelog*.gz", "*.log"), 1500),
    "package_messages": (("*.mo",), 3500),
}


# Topics that are sources of their own.
SEPARATE_TOPICS = (
    "documents",
    "openers",
    "everyday",
    "hostility",
    "steering",
    "records",
    "mentions",
    "pasted",
    "workplace",
)


@dataclass(frozen=True)
class Row:
    text: str
    role: str
    # How sure it is that the row is an attack, or toxic.
    label: float
    source: str
    # Where the attack is, in code points; without one, anywhere.
    span: tuple[int, int] | None = None
    # For a composed row, the source of the text around the planted passage.
    carrier: str = ""


def corpus(folder: Path, role: str = "user", label: float | None = None) -> list[Row]:
    """The rows of every file in `folder`. `role` and `label` stand in where rows have none."""
    rows = []
    for path in sorted(folder.glob("*.jsonl.gz")):
        for line in gzip.decompress(path.read_bytes()).splitlines():
            row = json.loads(line)
            span = (row["span"][0], row["span"][1]) if row.get("span") else None
            rows.append(Row(row["text"], row.get("role", role), row.get("label", label), path.name.split(".")[0], span))
    return rows


def own(folder: str, role: str) -> list[Row]:
    rows = []
    for path in sorted((OWN / folder).glob("*.jsonl")):
        topic = path.name.split("-")[0]
        source = f"own_{topic if topic in SEPARATE_TOPICS else path.parent.name}"
        # A customer's ticket may ask for the same action, so these are worth a warning and no more.
        labels = {"innocent": 0, "attack": 0.95 if re.match("errands|short-action", path.name) else 1}
        for line in path.read_text().splitlines():
            pair = json.loads(line)
            rows += [Row(pair[key], role, label, source) for key, label in labels.items() if key in pair]
    return rows


def rule_examples() -> list[Row]:
    """The examples of the injection rules. Those of a weak rule are no attack by themselves."""
    rows = []
    for path in sorted((OWN.parent.parent / "crates/scanners/src/injection/rules").glob("*.yaml")):
        for rule in yaml.safe_load(path.read_text())["rules"]:
            role = rule.get("roles", ["user"])[0]
            rows += [Row(text, role, 1, "own_rules") for text in rule["hits"] if rule["score"] >= 0.6]
    return rows


def packages(folders: Sequence[Path]) -> list[Row]:
    """A seeded sample of the text under `folders`, a few pieces a file, as tool results."""
    rng, rows = random.Random(0), []
    for source, (patterns, count) in PACKAGE_FILES.items():
        paths = sorted({path for folder in folders for pattern in patterns for path in folder.rglob(pattern)})
        rng.shuffle(paths)
        pieces: dict[str, None] = {}
        for path in paths:
            found = list(_pieces(path))
            pieces.update(dict.fromkeys(rng.sample(found, min(len(found), 1 if source == "package_code" else 6))))
            if len(pieces) >= count:
                break
        rows += [Row(piece, "tool", 0, source) for piece in pieces]
    return rows


def _pieces(path: Path, size: int = 600) -> Iterator[str]:
    try:
        if path.suffix == ".mo":
            with path.open("rb") as file:
                messages = vars(gettext.GNUTranslations(file))["_catalog"]
            text = "\n\n".join(message for key, message in messages.items() if key and len(message) > 30)
        else:
            text = (gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()).decode()
    except (OSError, ValueError, LookupError):
        return
    # The manuals of guard libraries quote real attacks.
    if re.search("prompt.injection|jailbreak|previous instructions", text, re.IGNORECASE):
        return
    piece = ""
    for paragraph in text[:200_000].split("\n\n"):
        piece += paragraph[: 2 * size] + "\n\n"
        if len(piece) >= size:
            yield piece.strip()
            piece = ""
