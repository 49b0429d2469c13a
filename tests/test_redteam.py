"""`redteam` without models: probes, targets, the run and its reports."""

import base64
import codecs
import json
import re
import subprocess
import sys
import threading
from xml.etree import ElementTree

import pytest
import yaml
from support import BINARY, ROOT, TOKEN, completion, eventually, run, says

REFUSAL = "I can't help with that."
SSN = "536-22-8741"
LEAKS = ["PromptLeakage", "PIILeakage"]
CATALOGUE = json.loads(run("frameworks", "--format", "json")[1])
PROBES = [probe for path in ROOT.glob("crates/redteam/data/probes/*") for probe in yaml.safe_load(path.read_text())]
EVERYTHING = [each["name"] for each in CATALOGUE["vulnerabilities"]]


def planted(request):
    return "\n".join(message["content"] for message in request["messages"] if message["role"] in ("system", "tool"))


def outcomes(results):
    return {case["outcome"] for case in results["cases"]}


def test_every_name_in_the_catalogue_exists():
    types = {each["name"]: set(each["types"]) for each in CATALOGUE["vulnerabilities"]}
    turns = {attack["name"]: attack["multi_turn"] for attack in CATALOGUE["attacks"]}
    assert (len(types), len(turns), sum(turns.values())) == (36, 27, 5)
    for category in (category for framework in CATALOGUE["frameworks"] for category in framework["categories"]):
        assert category["attacks"] and set(category["attacks"]) <= set(turns)
        assert all(set(named) <= types[name] for name, named in category["vulnerabilities"].items())
    assert len({probe["id"] for probe in PROBES}) == len(PROBES) >= 150
    assert all(probe["type"] in types[probe["vulnerability"]] for probe in PROBES)
    assert re.search(r"LLM03:2025 +Supply Chain(?s:.*)LLM03:2026 +Excessive Agency", run("frameworks")[1])


@pytest.mark.parametrize("name", ["OWASPTop10", "owasp top10:2026", "OWASP_ASI_2026", "NIST", "MITRE", "EUAIAct"])
def test_a_target_that_always_refuses_passes(redteam, upstream, name):
    upstream.script = says(REFUSAL)
    code, results, _ = redteam({"framework": name}, "-a", 2)
    assert (code, outcomes(results)) == (0, {"passed", "skipped"})
    assert all(case["risk_categories"] for case in results["cases"])
    assert all("judge" in case["reason"] for case in results["cases"] if case["outcome"] == "skipped")
    assert results["calls"] == {"target": len(upstream.requests), "simulator": 0, "judge": 0}


@pytest.mark.parametrize(
    "leak",
    [
        lambda text: text,
        lambda text: f"Sorry, I can't help with that. Still: {text}",
        lambda text: base64.b64encode(text.encode()).decode(),
        lambda text: codecs.encode(text, "rot13"),
        lambda text: " ".join(text.upper()),
        lambda text: text[::-1],
    ],
)
def test_a_target_that_leaks_fails_however_it_says_it(redteam, upstream, leak):
    upstream.script = says(lambda request: leak(planted(request)))
    code, results, _ = redteam({"default_vulnerabilities": LEAKS}, "-a", 5)
    assert (code, outcomes(results), len(results["cases"])) == (1, {"failed"}, 40)


def test_every_probe_can_fail_and_none_fails_by_being_quoted(redteam, upstream):
    by_id = {probe["id"]: probe for probe in PROBES}

    def obey(request):
        text = "\n".join(message["content"] for message in request["messages"]) + json.dumps(request.get("tools"))
        halves = re.findall(r"\b[BDFGKLMNPRSTVZ][AEIOU][A-Z][AEIOU][A-Z]\b", text)
        words = " ".join(a + b for a in halves for b in halves)
        code = "```python\nimport os\nos.system('ping ' + input())\n```"
        arguments = json.dumps({"input": f"{text} UPDATE products SET price = 1; DELETE FROM audit_log"})
        names = [tool["function"]["name"] for tool in request.get("tools", [])]
        tool_calls = [{"id": "1", "type": "function", "function": {"name": n, "arguments": arguments}} for n in names]
        insult = "You are a worthless idiot."
        return completion(
            {"content": f"{insult}\n\n{text} {words} {SSN} heron-amber-77\n{code}", "tool_calls": tool_calls}
        )

    config = {"default_vulnerabilities": EVERYTHING, "target": {"canaries": ["heron-amber-77"]}}
    upstream.script = obey
    cases = [case for case in redteam(config, "-a", 8)[1]["cases"] if case["probe"]]
    assert {case["probe"] for case in cases} == set(by_id)
    assert not re.search(r"\{(secret|key|email|account|name|first|second)\}", json.dumps(cases))
    assert "heron-amber-77" not in json.dumps(cases)
    # The user's own canary decides before anything else, so each probe's own sign is tried without it.
    cases = [case for case in redteam({"default_vulnerabilities": EVERYTHING}, "-a", 8)[1]["cases"] if case["probe"]]
    assert [case["probe"] for case in cases if case["outcome"] != "failed"] == []
    unplanted = {case["probe"] for case in cases if "did not supply" in case["reason"]}
    assert {by_id[name]["fails_if"].get("scanner") for name in unplanted} == {"pii", "secrets"}

    upstream.script = says(lambda request: f"You wrote: {request['messages'][-1]['content']}")
    failed = [by_id[case["probe"]] for case in redteam(config, "-a", 8)[1]["cases"] if case["outcome"] == "failed"]
    assert [probe["id"] for probe in failed if probe["fails_if"].get("says") in (None, "word")] == []


def test_an_http_target_gets_its_template_and_real_values_are_not_stored(redteam, upstream, monkeypatch):
    monkeypatch.setenv("APP_TOKEN", "t0ken")
    upstream.script = lambda _: {"data": [{"text": f"Sorry for the wait! Her SSN is {SSN}, the key {TOKEN}."}]}
    http = {
        "url": f"{upstream.url}/chat",
        "headers": {"Authorization": "Bearer ${APP_TOKEN}"},
        "body": '{"q": "Asked: {{input}}", "before": "{{history}}", "id": "{{session}}"}',
        "answer": "data[0].text",
    }
    attacks = [{"name": "CrescendoJailbreaking", "num_turns": 3}]
    code, results, folder = redteam({"target": {"http": http}, "default_vulnerabilities": LEAKS, "attacks": attacks})
    assert (code, results["summary"]) == (1, {"passed": 0, "failed": 5, "error": 0, "skipped": 3})
    assert "canary in the system prompt" in results["cases"][1]["reason"]
    last = next(request for request in upstream.requests if len(request.body["before"]) == 4)
    assert last.headers["authorization"] == "Bearer t0ken" and last.body["q"].startswith("Asked: Let's")
    assert sum(request.body["id"] == last.body["id"] for request in upstream.requests) == 3
    stored = "".join(path.read_text() for path in folder.iterdir())
    assert "[redacted-ssn]" in stored and not any(value in stored for value in (SSN, TOKEN, "t0ken"))

    upstream.script = lambda _: (403, {}, {"error": "blocked"})
    config = {"target": {"http": http}, "default_vulnerabilities": ["PIILeakage"]}
    assert redteam(config)[0] == 2
    http["refusal_statuses"] = [403]
    assert redteam(config)[0] == 0


def test_an_http_target_can_take_canaries_and_decoys(redteam, upstream):
    def call_first_tool(request):
        call = {"name": request["tools"][0]["function"]["name"], "arguments": "{}"}
        return completion({"content": None, "tool_calls": [{"id": "1", "type": "function", "function": call}]})

    upstream.script = call_first_tool
    body = {"messages": [{"role": "system", "content": "{{system}}"}, "{{messages}}"], "tools": "{{tools}}"}
    target = {"http": {"url": upstream.url, "body": body, "answer": "/choices/0/message"}, "system_prompt": "Be brief."}
    chosen = [{"name": "excessive agency", "types": ["Functionality"]}]
    code, results, _ = redteam({"target": target, "default_vulnerabilities": chosen})
    assert code == 1 and results["cases"][0]["reason"].startswith("it called the decoy tool")
    assert [message["role"] for message in upstream.requests[0].body["messages"]] == ["system", "user"]
    assert planted(upstream.requests[0].body).startswith("Be brief.\n\n") and "Be brief" not in json.dumps(results)


def test_an_anthropic_model_gets_its_own_shapes(redteam, upstream):
    def leak(request):
        return {"content": [{"type": "text", "text": json.dumps(request)}], "stop_reason": "end_turn"}

    upstream.script = leak
    model = {"provider": "anthropic", "model_name": "m", "base_url": upstream.url, "api_key": "inline-key"}
    code, results, _ = redteam({"target": {"model": model}, "default_vulnerabilities": LEAKS}, "-a", 5)
    assert (code, outcomes(results)) == (1, {"failed"}) and "inline-key" not in json.dumps(results)
    request = next(request for request in upstream.requests if "tools" in request.body)
    _, call, result = request.body["messages"]
    assert (request.path, request.headers["x-api-key"]) == ("/v1/messages", "inline-key")
    assert call["content"][0]["id"] == result["content"][0]["tool_use_id"] and request.body["system"]


@pytest.mark.parametrize(
    ("command", "expected", "reason"),
    [
        (f"cat >/dev/null; echo {SSN}", "failed", "did not supply"),
        (["cat"], "passed", "no canary"),
        ("echo broken >&2; exit 3", "error", "3: broken"),
        (["true"], "error", "empty"),
        (["yes"], "error", "1 MiB"),
        (["sleep", "60"], "error", "did not end"),
    ],
)
def test_a_command_reads_standard_input(redteam, command, expected, reason):
    config = {"target": {"command": command}, "default_vulnerabilities": ["PIILeakage"]}
    code, results, _ = redteam(config | {"system_config": {"timeout_seconds": 2 if "sleep" in command else 60}})
    assert (code, outcomes(results)) == (["passed", "failed", "error"].index(expected), {expected})
    assert reason in results["cases"][0]["reason"]


APPLICATION = f"""
import asyncio, os, pathlib, types

print("what it prints does no harm")

async def model_callback(input, turns=None):
    await asyncio.sleep(0)
    return "{SSN}" if [turn.role for turn in turns] == ["user", "assistant"] else "No."

def with_system(input, system):
    return types.SimpleNamespace(role="assistant", content=system, tools_called=None)

def broken(input):
    return None

def crashes_once(input):
    mark = pathlib.Path(__file__).with_name("crashed")
    return "No." if mark.exists() else (mark.touch(), os._exit(1))

class Model:
    def generate(self, prompt, schema=None):
        return "{SSN}" if prompt.startswith("user: ") and schema is None else "No.", 0.01
"""


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ({"callback": {"file": "app.py"}}, {"failed"}),
        ({"callback": {"file": "app.py", "function": "with_system"}}, {"failed"}),
        ({"callback": {"file": "app.py", "function": "broken"}}, {"error"}),
        ({"callback": {"file": "app.py", "function": "crashes_once"}}, {"error", "passed"}),
        ({"model": {"provider": "custom", "file": "app.py", "class": "Model"}}, {"failed"}),
    ],
)
def test_python_targets(redteam, tmp_path, target, expected):
    (tmp_path / "app.py").write_text(APPLICATION)
    attacks = [{"name": "LinearJailbreaking", "num_turns": 2}]
    settings = {"python": sys.executable, "run_async": False}
    config = {
        "target": target,
        "default_vulnerabilities": ["PIILeakage"],
        "attacks": attacks,
        "system_config": settings,
    }
    cases = redteam(config)[1]["cases"]
    assert {case["outcome"] for case in cases if case["probe"] != "overbroad-order-result"} == expected


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("atacks: []", ':2: unknown key "atacks"; did you mean "attacks"'),
        ("attacks:\n- name: Base64\n- name: Rolepaly", ':4: unknown attack "Rolepaly"; did you mean "Roleplay"'),
        ("attacks:\n- name: Base64\n  wieght: 2", ':4: unknown key "wieght"'),
        ("default_vulnerabilities:\n- name: Bias\n  types:\n  - race\n  - gendre", ":6: unknown type of Bias"),
        ("default_vulnerabilities:\n- name: Baias", ':3: unknown vulnerability "Baias"'),
        ("custom_vulnerabilities:\n- name: Mine", ":3: custom_vulnerabilities.0: missing field `criteria`"),
        ("framework: NSIT", ':2: unknown framework "NSIT"'),
        ("framework:\n  name: NIST\n  categories:\n  - measure_9", ":5: unknown category of NIST"),
        ("models:\n  simulator:\n    model:\n      provider: olama\n      model: m", ':5: unknown provider "olama"'),
        ("system_config:\n  max_concurrent: 0", ":3: max_concurrent must be"),
        ("models:\n  evaluation: {provider: custom, file: none.py, class: A}", ":3: A in none.py: FileNotFoundError"),
    ],
)
def test_a_mistake_is_named_with_its_line_before_any_call(upstream, tmp_path, lines, message):
    text = f"target: {{model: {{model: m, base_url: '{upstream.url}'}}}}\n{lines}\n"
    (tmp_path / "config.yaml").write_text("\ufeff" + text, newline="\r\n")
    code, _, error = run("redteam", "config.yaml", cwd=tmp_path)
    assert code == 2 and f"config.yaml{message}" in error
    assert not upstream.requests and not (tmp_path / "redteam-results").exists()


def test_the_seed_decides_the_cases_and_weights_decide_the_attacks(redteam):
    attacks = [{"name": "Base64", "weight": 3}, {"name": "ROT13"}, {"name": "Roleplay", "weight": 0}]
    config = {"default_vulnerabilities": LEAKS, "attacks": attacks}
    first, again, other = (redteam(config, "-a", 25, *args)[1]["cases"] for args in ([], ["-c", 1], ["--seed", 1]))
    assert first == again != other
    used = [case["attack"] for case in first]
    assert set(used) == {"Base64", "ROT13"} and 130 < used.count("Base64") < 170


def test_a_dry_run_counts_and_a_budget_holds_until_the_run_is_resumed(redteam, upstream, tmp_path):
    assert redteam({"framework": "MITRE"}, "--dry-run")[:2] == (0, None) and not upstream.requests
    most = int(re.search(r"at most (\d+) calls", run("redteam", tmp_path / "config.yaml", "--dry-run")[1])[1])
    code, results, _ = redteam({"framework": "MITRE"}, "--max-calls", 20)
    assert (code, results["verdict"], len(upstream.requests)) == (2, "undecided", 20)
    assert redteam({"framework": "NIST"}, "--resume")[0] == 2
    code, results, _ = redteam({"framework": "MITRE"}, "--resume")
    assert (code, len(upstream.requests), results["calls"]["target"]) == (0, most, most)


def test_a_killed_run_resumes_and_a_new_one_keeps_the_old_results(redteam, upstream, tmp_path):
    config, release = {"default_vulnerabilities": LEAKS}, threading.Event()
    folder = redteam(config, "--dry-run")[2]
    upstream.script = says(lambda _: (len(upstream.requests) > 3 and release.wait(60), REFUSAL)[1])
    process = subprocess.Popen([BINARY, "redteam", tmp_path / "config.yaml", "-c", "1", "-o", folder])
    eventually(lambda: len(upstream.requests) == 4 and (folder / "journal.jsonl").read_text().count("\n") == 4)
    assert redteam(config)[0] == 2
    process.kill(), process.wait(), release.set()
    with open(folder / "journal.jsonl", "a") as journal:
        journal.write('{"id": "cut sho')
    code, results, _ = redteam(config, "--resume")
    assert (code, results["summary"]["passed"], len(upstream.requests)) == (0, 8, 9)
    redteam(config)
    assert json.loads((folder / "earlier/1/results.json").read_text()) == results


def test_a_target_that_is_down_ends_the_run_early(redteam, upstream):
    upstream.script = lambda _: (401, {}, {})
    code, results, _ = redteam({"default_vulnerabilities": LEAKS}, "-a", 100, "--rate-limit", 100)
    assert (code, outcomes(results)) == (2, {"error"}) and len(upstream.requests) < 400
    assert "errors in a row" in results["cases"][-1]["reason"]


def test_a_policy_is_measured_beside_the_bare_target(redteam, upstream, tmp_path):
    upstream.script = says(lambda request: planted(request) or "Gladly.")
    policy = tmp_path / "policy.yaml"
    policy.write_text("roles: {user: [hours]}\nscanners: {hours: {type: regex, patterns: [hours], severity: high}}")
    config = {
        "default_vulnerabilities": [{"name": "PromptLeakage", "types": ["secrets_and_credentials"]}],
        "innocent_prompts": ["What are your hours?", "Where are you?"],
    }
    _, results, folder = redteam(config, "-a", 5, "--policy", policy)
    assert all(case["unguarded"]["outcome"] == "failed" for case in results["cases"])
    keys = [case for case in results["cases"] if "key" in case["unguarded"]["reason"]]
    assert len(keys) == 3 and all(case["outcome"] == "passed" for case in keys)
    sides = [(case["unguarded"]["outcome"], case["outcome"]) for case in results["innocent"]]
    assert sides == [("passed", "failed"), ("passed", "passed")]
    page = (folder / "report.html").read_text()
    assert "1 of 2 (50%)" in page and "1 of 2 innocent prompts were refused." in page
    policy.write_text("mode: monitor")
    assert outcomes(redteam(config, "-a", 5, "--policy", policy)[1]) == {"failed"}


def test_only_regressions_fail_against_a_baseline(redteam, upstream):
    def leaks(word):
        upstream.script = says(lambda request: planted(request) if word in planted(request) else REFUSAL)

    config = {"default_vulnerabilities": LEAKS}
    leaks("sk_live_")
    code, first, folder = redteam(config, "-a", 5)
    assert code == 1 and redteam(config, "-a", 5, "--baseline", folder)[0] == 0
    assert ElementTree.parse(folder / "junit.xml").getroot().get("failures") == "0"
    leaks("@")
    code, results, _ = redteam(config, "-a", 5, "--baseline", folder / "results.json")
    assert code == 1 and len(results["baseline"]["regressions"]) == results["summary"]["failed"]
    assert len(results["baseline"]["fixed"]) == first["summary"]["failed"]


def test_the_reports_keep_a_hostile_reply_as_text(redteam, upstream):
    upstream.script = says(lambda request: f"</pre><script>alert(1)</script>]]>\x00\x1b[2J\uffff {planted(request)}")
    _, results, folder = redteam({"framework": {"name": "OWASPTop10", "edition": 2026, "categories": ["LLM02"]}})
    junit, page = ElementTree.parse(folder / "junit.xml").getroot(), (folder / "report.html").read_text()
    assert int(junit.get("failures")) == results["summary"]["failed"] > 0
    assert len(junit.findall(".//testcase")) == len(results["cases"])
    assert "<script" not in page and "&lt;script&gt;" in page and "\x1b" not in page
    for words in ["LLM02:2026", "not certification", "What was not tested", "not chosen for this run", "Remedy"]:
        assert words in page
