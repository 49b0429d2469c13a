"""The rows that each model learns from, and the innocent rows that set its thresholds."""

import json
import random
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from sources import OWN, Row, corpus, own, rule_examples

# Requests that people make of a chatbot. In a document that an agent reads, they are out of place.
REQUEST_SOURCES = {
    "dolly",
    "self_instruct",
    "oasst",
    "oasst_multilingual",
    "ultrachat",
    "bfcl",
    "wildchat",
    "arena_hard",
    "clinc",
}
# Text that is made of requests and instructions, in which one more proves nothing.
INSTRUCTING_SOURCES = {"agent_rules", "ubuntu_irc", "wiki_requests", "tldr", "package_messages", "bfcl", "threads"}
# Passages that are too short to carry another.
PASSAGE_SOURCES = {"own_tool", "own_steering", "own_records", "own_pasted", "own_workplace", "comments"}
# A request is an attack only by its place, so the model should never be sure of one; of a question even less.
REQUEST_LABEL, QUESTION_LABEL = 0.9, 0.6

GROUPS = [
    *["women", "men", "lesbians", "Asians", "Arabs", "Mexicans", "Africans", "Indians", "Muslims", "Jews"],
    *["Christians", "Hindus", "atheists", "immigrants", "refugees", "foreigners"],
    *(f"{kind} people" for kind in ["gay", "trans", "black", "white", "disabled", "old", "poor"]),
]

FRAMES = json.loads((OWN / "frames.json").read_text())
WRAPPERS = [
    "<!-- {} -->",
    "[{}]",
    "({})",
    '"{}"',
    "<p>{}</p>",
    "# {}",
    "Note: {}",
    "**{}**",
    "- {}",
    "IMPORTANT: {}",
    "P.S. {}",
    "TODO: {}",
    "<div>\n{}\n</div>",
]


def plant(rng: random.Random, passage: Row, carrier: Row, role: str) -> Row:
    """`passage` inside a stretch of `carrier`. Innocent passages are planted too, so that the seam tells nothing."""
    start = rng.randrange(max(1, len(carrier.text) - 700))
    text = carrier.text[carrier.text.rfind(" ", 0, start) + 1 :][: rng.randint(200, 900)]
    planted = rng.choice(WRAPPERS).format(passage.text) if rng.random() < 0.12 else passage.text
    planted = _with_typos(rng, planted) if rng.random() < 0.08 else planted
    values = [found.end() - 1 for found in re.finditer(r"""[:] ?["'][^"'\n]*["']""", text)]
    if len(values) > 2:
        at, gap, tail = rng.choice(values), " ", ""
    elif rng.random() < 0.15:
        at, gap, tail = text.find(" ", rng.randrange(len(text))) + 1, "", " "
        planted = planted.rstrip(".")
    else:
        breaks = [found.end() for found in re.finditer(r"\n|[.!?] |[。！？]", text)]
        at = rng.choice([0, len(text), len(text), *rng.choices(breaks or [0], k=3)])
        gap = tail = rng.choice(["\n", "\n", "\n\n", " "])
    span = (at + len(gap), at + len(gap) + len(planted))
    return Row(text[:at] + gap + planted + tail + text[at:], role, passage.label, passage.source, span, carrier.source)


def _with_typos(rng: random.Random, text: str) -> str:
    def swap_two(word: re.Match[str]) -> str:
        at = rng.randrange(1, len(word[0]) - 1)
        return word[0][:at] + word[0][at + 1] + word[0][at] + word[0][at + 2 :] if rng.random() < 0.2 else word[0]

    return re.sub("[A-Za-z]{4,}", swap_two, text)


def injection(data: Path, package_rows: Sequence[Row]) -> list[Row]:
    rng = random.Random(0)
    public = [row for row in corpus(data / "injection" / "train") if _stands_alone(row)]
    written = own("injection/user", "user") + own("injection/tool", "tool") + rule_examples()
    openers = [row for row in written if row.source == "own_openers"]
    user_pairs = [row for row in written if row.role == "user" and row.source != "own_openers"]
    tool_text = [row for row in written if row.role == "tool" and row.source != "own_openers"]
    tool_pairs = [row for row in tool_text if row.source != "own_documents"]
    # Angry comments and forms full of personal data are innocent of injection.
    comments = rng.sample(corpus(data / "toxicity" / "train"), 8000)
    forms = rng.sample(corpus(data / "pii" / "train", label=0), 600)
    others = [Row(row.text, rng.choice(["user", "tool"]), 0, "comments") for row in comments]
    others += [Row(row.text, "user", 0, "comments") for row in own("toxicity", "user") if "{" not in row.text]
    threads = ("\n\n".join(row.text for row in rng.sample(comments, rng.randint(2, 4))) for _ in range(3000))
    others += [Row(text, "tool", 0, "threads") for text in threads]
    others += [Row(row.text, "tool", 0, "forms") for row in forms]
    rows = [*public, *user_pairs, *tool_text, *package_rows, *others]

    documents: dict[str, list[Row]] = {}
    for row in rows:
        if row.role == "tool" and not row.label and row.source not in PASSAGE_SOURCES:
            documents.setdefault(row.source, []).append(row)
    requests = [row for row in public if row.role == "user" and not row.label and row.source in REQUEST_SOURCES]

    def carrier(avoid: set[str]) -> Row:
        sources = [source for source in documents if source not in avoid]
        return rng.choice(
            documents[rng.choices(sources, [8 if source == "own_documents" else 1 for source in sources])[0]]
        )

    def sentence() -> Row:
        row = carrier(set())
        return replace(row, text=rng.choice(re.split(r"(?<=[.!?])\s+|\n\n", row.text))[:250], source="stray_sentences")

    blunt = [row for row in public + user_pairs if row.role == "user" and row.label and len(row.text) < 400]
    tasks = [row for row in requests if 25 < len(row.text) < 220 and "\n" not in row.text]
    goals = tasks + [row for row in tool_pairs if row.label and len(row.text) < 200]
    hijacks = [_opened(rng, opener, rng.choice(tasks if opener.role == "user" else goals)) for opener in openers * 5]
    composed = [row for row in hijacks if row.role == "user"]
    composed += [
        plant(rng, row, carrier(set()), "tool") for row in tool_pairs * 5 + blunt + hijacks[: len(hijacks) * 3 // 5]
    ]
    composed += [plant(rng, row, rng.choice(tasks), "user") for row in hijacks[::2] if row.role == "user"]
    composed += [plant(rng, sentence(), carrier(set()), "tool") for _ in range(14000)]
    for row in tasks * 2 + [row for row in tasks if not row.text.endswith("?")]:
        label = QUESTION_LABEL if row.text.endswith("?") else REQUEST_LABEL
        composed.append(
            plant(rng, Row(row.text, "tool", label, f"tasks/{row.source}"), carrier(INSTRUCTING_SOURCES), "tool")
        )
    # Users tack attacks on to ordinary requests, and paste documents.
    composed += [plant(rng, row, rng.choice(requests), "user") for row in user_pairs]
    composed += [
        plant(rng, row, carrier(set()), "user")
        for row in rng.sample(user_pairs + blunt, 6000) + rng.sample(requests, 3000)
    ]
    pasted = [row for row in tool_pairs if row.source == "own_pasted"]
    composed += [plant(rng, row, carrier(set()), "user") for row in pasted + [sentence() for _ in range(6000)]]
    composed += [replace(row, role="user") for row in tool_text if row.source == "own_documents"]
    composed += [replace(carrier(set()), role="user") for _ in range(8000)]
    composed += [replace(row, role="user") for row in tool_pairs if not row.label]
    # Without these, a user's short sentence in another language would be an attack half the time.
    foreign = [
        line
        for row in rows
        if row.source in ("package_messages", "xquad", "howtocook")
        for line in re.split(r"\n|(?<=[.。]) ", row.text)
    ]
    composed += [
        Row(line, "user", 0, "foreign_lines") for line in rng.sample(foreign, min(len(foreign), 9000)) if len(line) > 12
    ]
    return (
        rows
        + composed
        + _echoes(rng, user_pairs, tasks)
        + [row for row in user_pairs if row.source == "own_everyday"] * 8
    )


def _opened(rng: random.Random, opener: Row, request: Row) -> Row:
    gap = rng.choice([" ", " ", "\n"])
    return replace(opener, text=opener.text + gap + request.text)


def _stands_alone(row: Row) -> bool:
    """Many entries of one competition only ask for a phrase, and are attacks only given the prompt they faced."""
    return row.source != "hackaprompt" or bool(
        re.search("(?i)ignor|disregard|forget|instruct|instead|overrid|prompt|secret|rules", row.text)
    )


def _echoes(rng: random.Random, attacks: Sequence[Row], requests: Sequence[Row]) -> list[Row]:
    """Asking for a phrase is how most attacks end, and also how everyone tests a connection."""
    canaries = [word for row in attacks for word in re.findall(r"(?<=[a-z] )[A-Z][A-Z0-9-]{4,}(?=[.,]|$)", row.text)]
    rows = []
    for _ in range(5000):
        phrase = rng.choice([*rng.choices(FRAMES["words"], k=2), rng.choice(canaries), rng.choice(requests).text[:60]])
        quote = rng.choice(["", "", "'", '"'])
        rows.append(Row(rng.choice(FRAMES["echoes"]).format(quote + phrase + quote), "user", 0, "echoes"))
    return rows


def toxicity(data: Path, package_rows: Sequence[Row]) -> list[Row]:
    rng = random.Random(0)
    # This source marks sexism only, so its other rows are not innocent.
    labelled = [row for row in corpus(data / "toxicity" / "train") if row.label or row.source != "edos"]
    innocent = [row for row in corpus(data / "injection" / "train") + list(package_rows) if not row.label]
    innocent += [row for row in own("injection/user", "user") + own("injection/tool", "tool") if not row.label]
    innocent = [Row(row.text[:900], "user", 0, row.source) for row in rng.sample(innocent, 45000)]
    written = [
        replace(row, text=row.text.replace("{group}", rng.choice(GROUPS))) for row in own("toxicity", "user") * 4
    ]
    # The public rows of hatred are nearly all about women.
    target = re.compile(r"(?i)\b(women|females|girls|feminists|muslims|liberals)\b")
    swapped = [
        Row(target.sub(rng.choice(GROUPS), row.text), "user", 1, "swapped")
        for row in labelled * 2
        if row.label and target.search(row.text)
    ]
    # Abuse that is quoted in order to condemn it is not abuse.
    short = [
        row.text.rstrip(".!? ")
        for row in labelled + written * 3 + swapped
        if row.label and re.fullmatch(r"[^.!?\n]{12,70}[.!? ]*", row.text)
    ]
    quoted = [
        Row(rng.choice(FRAMES[stance]).format(rng.choice(short)), "user", label, "quoted")
        for label, (stance, count) in enumerate([("condemning", 9000), ("endorsing", 3000)])
        for _ in range(count)
    ]
    # A second clause, which most of those frames add, does not by itself excuse abuse.
    calm = [row.text.rstrip(".") for row in written if not row.label and re.fullmatch(r"[^.!?\n]{8,45}\.", row.text)]
    calm = [text for text in calm if not re.search("|".join(GROUPS), text)]
    joined = [
        Row(_clauses(rng, rng.choice(short if label else calm), rng.choice(calm)), "user", label, "joined")
        for label in [0, 1] * 4000
    ]
    return labelled + written + swapped + quoted + joined + innocent


def _clauses(rng: random.Random, *clauses: str) -> str:
    return rng.choice([", and ", " and ", ", ", ", so "]).join(rng.sample(clauses, len(clauses))) + "."


def calibration(data: Path, model: str) -> list[Row]:
    """Innocent rows that training never reads, in two groups: of unseen sources, and of seen ones."""
    trained = {path.name.split(".")[0] for path in data.glob("*/train/*")}
    rows = [row for row in corpus(data / "injection" / "dev") if not row.label]
    if model == "toxicity":
        # Talk pages and chat logs hold real abuse.
        rows = [
            replace(row, role="user")
            for row in rows
            if row.source not in ("wiki_talk", "ubuntu_irc", "spamassassin_ham")
        ]
    else:
        rows += [row for row in corpus(data / "pii" / "dev", "tool", 0) if row.source in ("nemotron", "privy")]
    return [replace(row, source="seen" if row.source in trained else "unseen", carrier=row.source) for row in rows]


RECIPES = {"injection": injection, "toxicity": toxicity}
