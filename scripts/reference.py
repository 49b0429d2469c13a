"""Writes docs/reference from the command itself: `python scripts/reference.py target/debug/gatewright`."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).resolve().parent.parent / "docs/reference"
NOTE = "`scripts/reference.py` writes this page."
Ask = Callable[..., str]


def table(header: list[str], rows: list[list[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "".join("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |\n" for line in lines)


def commands(ask: Ask, *path: str) -> Iterator[str]:
    text = "\n".join(line.rstrip() for line in ask(*path, "-h").splitlines())
    yield f"## {' '.join(['gatewright', *path])}\n\n```text\n{text}\n```\n"
    listed = re.search(r"Commands:\n(.*?)\n\n", text, re.S)
    for name in re.findall(r"^  (\S+)", listed[1] if listed else "", re.M):
        if name != "help":
            yield from commands(ask, *path, name)


def choices(schema: dict[str, Any]) -> list[dict[str, Any]]:
    inner = schema.get("anyOf") or schema.get("oneOf")
    return [choice for each in inner for choice in choices(each)] if inner else [schema]


def kinds(schema: dict[str, Any]) -> Iterator[str]:
    for choice in choices(schema):
        values = [choice["const"]] if "const" in choice else choice.get("enum", [])
        types = choice.get("type", [])
        names = [f"`{value}`" for value in values if value] or ([types] if isinstance(types, str) else types)
        yield from ({"array": "list", "object": "map"}.get(name, name) for name in names if name != "null")


def keys(schema: dict[str, Any], prefix: str = "") -> Iterator[list[str]]:
    for choice in choices(schema):
        if isinstance(choice.get("items"), dict):
            yield from keys(choice["items"], prefix.removesuffix(".") + "[].")
        for name, inner in choice.get("properties", {}).items():
            inner = inner if isinstance(inner, dict) else {}
            yield [
                f"`{prefix}{name}`",
                ", ".join(dict.fromkeys(kinds(inner))),
                inner.get("description", "").replace("\n", " "),
            ]
            # The keys of a model and of the scanners stand once, under their own headings.
            if name != "scanners" and (name != "llm" or "$schema" in schema):
                yield from keys(inner, f"{prefix}{name}.")


def policy(ask: Ask) -> Iterator[str]:
    schema, header = json.loads(ask("check", "--schema")), ["Key", "Type", "Meaning"]
    scanners = {name: [row for row in keys(each) if row[0] != "`type`"] for name, each in schema["definitions"].items()}
    shared = scanners["hidden_text"]
    yield table(header, list(keys(schema)))
    yield f"## Every scanner\n\n{table(header, shared)}"
    for name, rows in scanners.items():
        if own := [row for row in rows if row not in shared]:
            yield f"## {name}\n\n{table(header, own)}"


def rules(ask: Ask) -> Iterator[str]:
    rows = [line.split(None, 3) for line in ask("rules", "list").replace("<", "&lt;").splitlines()[1:]]
    for scanner, own in groupby(rows, lambda row: row[0]):
        yield f"## {scanner}\n\n{table(['Rule', 'Category', 'Finds'], [[f'`{row[1]}`', *row[2:]] for row in own])}"


def pages(binary: str | Path) -> dict[Path, str]:
    def ask(*arguments: str) -> str:
        return subprocess.check_output([binary, *arguments], text=True, env={"PATH": os.environ["PATH"]})

    parts = {"cli": ("Commands", commands(ask)), "policy": ("Policy keys", policy(ask)), "rules": ("Rules", rules(ask))}
    return {
        FOLDER / f"{name}.md": "\n".join([f"# {title}\n\n{NOTE}\n", *rest]) for name, (title, rest) in parts.items()
    }


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for path, text in pages(sys.argv[1]).items():
        path.write_text(text)
