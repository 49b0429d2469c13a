"""The manual's examples work, its links lead somewhere, and its reference pages are current."""

import re
import runpy
import shlex

import pytest
from support import BINARY, ROOT, jsonl, run, user

PAGES = {path: path.read_text() for path in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]}
# The others listen, download or call out, so only their options are checked.
OFFLINE = {"check", "demo", "eval", "frameworks", "init", "rules", "scan", "trace"}
ROW = jsonl([{"messages": user("Hello."), "label": 0}])


def blocks(language):
    return [block for page in PAGES.values() for block in re.findall(rf"^```{language}\n(.*?)^```", page, re.S | re.M)]


FILES = [re.match(r"# (\S+)\n(.*)", block, re.S).groups() for block in blocks("yaml") if re.match(r"# \S+\n", block)]
COMMANDS = [line for block in blocks("sh") for line in block.splitlines() if line.startswith("gatewright ")]
PROGRAMS = [block for block in blocks("python") if "import gatewright" in block or "from gatewright" in block]


def test_there_are_examples():
    assert len(FILES) > 5 and len(COMMANDS) > 20 and len(PROGRAMS) > 4


@pytest.mark.parametrize(
    ("name", "text"),
    [*FILES, ("redteam.yaml", (ROOT / "examples/redteam/local-model.yaml").read_text())],
    ids=range(len(FILES) + 1),
)
def test_a_file_is_valid(tmp_path, name, text):
    for each, content in [*FILES, (name, text)]:
        (tmp_path / each).write_text(content)
    command = {"gatewright.yaml": ["check"], "redteam.yaml": ["redteam", "--dry-run"]}.get(name, ["rules", "test"])
    status, _, errors = run(*command, tmp_path / name)
    assert (status, errors) == (0, ""), text


@pytest.mark.parametrize("line", COMMANDS)
def test_a_command_runs(tmp_path, line):
    words = shlex.split(re.split(r" [>|] | -- ", line)[0], comments=True)[1:]
    words = [word.replace("*", "all").removesuffix(".gz") for word in words]
    files = [word for word in words if re.fullmatch(r"[\w./-]+\.\w+", word)]
    if words[0] not in OFFLINE or "--ui" in words:
        words.append("--help")
    for name in files:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(
            dict(FILES)[name].encode() if name.endswith(".yaml") and words[0] == "rules" else ROW
        )
    status, _, errors = run(*words, stdin=ROW, cwd=tmp_path)
    assert status in (0, 1), errors


@pytest.mark.parametrize("program", PROGRAMS, ids=range(len(PROGRAMS)))
def test_a_program_runs(program):
    assert "assert " in program
    exec(program, {"__name__": "example"})


def test_links_lead_somewhere():
    for path, page in PAGES.items():
        for target, anchor in re.findall(
            r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", re.sub(r"(?s)```.*?```|`.*?`", "", page)
        ):
            linked = (path.parent / target).resolve() if target else path
            headings = re.findall(r"^#+ (.*)", PAGES.get(linked, ""), re.M)
            assert linked.exists(), f"{path.name}: {target}"
            assert not anchor or anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


def test_the_reference_is_current():
    for path, text in runpy.run_path(ROOT / "scripts/reference.py")["pages"](BINARY).items():
        assert PAGES[path] == text, "run scripts/reference.py"
