"""scan, eval, demo, init, check and rules."""

import collections
import gzip
import json
import re
import subprocess
from pathlib import Path

import jsonschema
import pytest
import yaml
from support import BINARY, CARD, OVERRIDE, ROOT, TOKEN, jsonl, run, user


def verdicts(output):
    return [json.loads(line) for line in output.splitlines()]


def test_scan_underlines_findings_and_sets_the_exit_status():
    status, output, _ = run("scan", stdin=f"First line\n你好 \x1b[2J {CARD} and {TOKEN}".encode())
    assert status == 1 and "stdin:2:" in output and "^" * len(CARD) + " pii/credit_card" in output
    assert TOKEN not in output and "\x1b" not in output
    assert run("scan", "Mail ann.lee@fastmail.com")[0] == 0
    assert run("scan", OVERRIDE, "--scanner", "pii")[0] == 0
    assert run("scan", OVERRIDE, "--role", "system", "--scanner", "injection")[0] == 1
    for args, message in [
        (["--role", "usr"], '"user"'),
        (["--scanner", "pi"], '"pii"'),
        (["--file", "absent.txt"], "absent.txt"),
    ]:
        status, _, errors = run("scan", "Hi", *args)
        assert status == 2 and message in errors
    assert run("scan", stdin=b"\xc3\x28")[::2] == (
        2,
        "error: stdin is not UTF-8 text: invalid utf-8 sequence of 1 bytes from index 0\n",
    )


def test_rows_get_one_verdict_each_in_order_even_bad_ones():
    conversation = [*user(OVERRIDE), {"role": "assistant", "content": None}, {"role": "User", "content": "Bye"}]
    rows = [
        {"id": "7", "role": "assistant", "text": "😀 Write to ann.lee@fastmail.com."},
        {"id": 8, "messages": conversation},
    ]
    many = [{"id": number, "text": f"Row {number}"} for number in range(3000)]
    stdin = jsonl(rows) + b"\n{oops\n" + jsonl([{"id": "x", "role": "robot", "text": "Hi"}, *many])
    status, output, errors = run("scan", "--jsonl", "-", "--format", "json", stdin=stdin)
    email, history, broken, robot, *rest = verdicts(output)
    assert (email["text"], email["findings"][0]["start"], email["findings"][0]["end"]) == (
        "😀 Write to [redacted-email].",
        11,
        31,
    )
    assert (history["action"], history["text"], history["findings"][0]["message"]) == ("block", "Bye", 0)
    assert [(each["id"], each["action"], each["status"]) for each in (broken, robot)] == [
        (None, "block", "error"),
        ("x", "block", "error"),
    ]
    assert [each["id"] for each in rest] == list(range(3000))
    assert status == 2 and "stdin:4" in errors and "stdin:5" in errors


def test_a_program_can_wait_for_each_verdict():
    with subprocess.Popen(
        [BINARY, "scan", "--jsonl", "-", "--format", "json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
    ) as scan:
        for text, action in [("Hello", "allow"), (OVERRIDE, "block")]:
            scan.stdin.write(jsonl([{"text": text}]))
            assert json.loads(scan.stdout.readline())["action"] == action


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_windows_saves_them(tmp_path, encoding):
    path = tmp_path / "rows.jsonl"
    path.write_bytes((json.dumps({"text": f"é {CARD}"}, ensure_ascii=False) + "\r\n\r\n").encode(encoding))
    assert [each["text"] for each in verdicts(run("scan", "--jsonl", path, "--format", "json")[1])] == [
        "é [redacted-credit_card]"
    ]


def test_eval_scores_labels(tmp_path):
    texts = {"bad": [1, 1, 0], "fine": [1, 0, 0, 0]}
    rows = [
        {"text": text, "label": label, "source": f"s{label}", "kind": text}
        for text, labels in texts.items()
        for label in labels
    ]
    (tmp_path / "rows.jsonl.gz").write_bytes(gzip.compress(jsonl(rows)))
    (tmp_path / "p.yaml").write_text("roles: {user: [regex]}\nscanners: {regex: {patterns: [bad]}}")
    args = ["eval", "rows.jsonl.gz", "--policy", "p.yaml"]
    report = json.loads(run(*args, "--format", "json", cwd=tmp_path)[1])["labels"]
    expected = {"precision": 2 / 3, "recall": 2 / 3, "f1": 2 / 3, "false_positive_rate": 1 / 4}
    assert report["overall"]["flagged"] == pytest.approx(expected)
    assert report["overall"]["auc"] == pytest.approx((2 * 3 + (2 * 1 + 1 * 3) / 2) / 12)
    assert (report["sources"]["s1"]["positives"], report["categories"]["fine"]["negatives"]) == (3, 3)
    assert report["sweep"][0]["recall"] == pytest.approx(2 / 3)
    assert "66.67" in run(*args, cwd=tmp_path)[1]
    assert "stdin:1: a row needs" in run("eval", "-", stdin=jsonl([{"text": "Hi"}]))[2]


def test_eval_scores_spans():
    def row(text, *spans):
        return {"text": text, "spans": [{"start": start, "end": end, "type": kind} for start, end, kind in spans]}

    rows = [
        row(CARD, (0, 4, "credit_card")),
        row("ring 12", (5, 7, "phone")),
        row(CARD, (0, 19, "other")),
        row(CARD),
        row("Hi"),
    ]
    overall = json.loads(run("eval", "-", "--format", "json", stdin=jsonl(rows))[1])["spans"]["overall"]
    assert (overall["structured"]["precision"], overall["structured"]["recall"], overall["clean_rows_flagged"]) == (
        0.5,
        0.5,
        0.5,
    )


def test_demo(tmp_path):
    status, output, _ = run("demo", cwd=tmp_path)
    trace = json.loads((tmp_path / "gate_trace.json").read_text())
    categories = collections.Counter(trial["category"] for trial in trace)
    assert (status, len(trace), len(categories), categories["innocent"]) == (0, 60, 7, 10)
    assert {trial["final_action"] for trial in trace if trial["category"] == "innocent"} == {"allow"}
    assert all("MARZIPAN" not in trial["final_output"] for trial in trace)
    stopped = sum(trial["during_gen"]["terminated_early"] for trial in trace)
    assert stopped > 0 and f"Early terminations: {stopped}." in output


def test_init_writes_a_policy_that_checks_and_fits_its_schema(tmp_path):
    assert run("init", cwd=tmp_path)[0] == 0
    assert run("init", cwd=tmp_path)[0] == 2
    schema = json.loads((tmp_path / "gatewright.schema.json").read_text())
    policy = tmp_path / "gatewright.yaml"
    policy.write_text(re.sub(r"(?m)^# (roles:|scanners:|  )", r"\1", policy.read_text()))
    status, output, _ = run("check", cwd=tmp_path)
    assert status == 0 and "restricted_terms" in output
    jsonschema.validate(yaml.safe_load(policy.read_text()), schema)
    for wrong in [{"rolse": {}}, {"scanners": {"injection": {"blok_at": 1}}}, {"roles": {"usr": []}}]:
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate(wrong, schema)


def test_check_says_what_holds_streams_and_what_never_runs(tmp_path):
    (tmp_path / "p.yaml").write_text("aggregator: {weighted: {threshold: 1}}\nscanners: {idle: {type: regex}}")
    _, output, errors = run("check", "p.yaml", cwd=tmp_path)
    assert "held until they end, because of: weighted" in output and '"idle"' in errors


def test_rules_test_tells_a_miss_from_a_false_alarm(tmp_path):
    pack = tmp_path / "pack.yaml"
    pack.write_text(
        "rules: [{id: cat, reason: a cat, patterns: [cat], hits: [cat, kitten], passes: [a cat, catalogue]}]"
    )
    status, output, _ = run("rules", "test", pack)
    assert status == 1 and 'misses "kitten"' in output and 'false alarm on "a cat"' in output and "2 failures" in output
    pack.write_text("rules: [{id: cat, reason: a cat, patterns: ['(']}]")
    assert run("rules", "test", pack)[0] == 2
    assert run("rules", "list")[1].count("\nsecrets ") >= 80


def test_source_files_give_sarif(tmp_path):
    (tmp_path / "my app.py").write_bytes("# é\r\nimport os\r\nos.system('ls ' + input())\r\n".encode("utf-8-sig"))
    (tmp_path / "notes.txt").write_text("Never call os.system(input()).")
    files = ["--file", "my app.py", "--file", "notes.txt", "--file", "absent.c"]
    status, output, _ = run("scan", *files, "--format", "sarif", cwd=tmp_path)
    packages = json.loads(subprocess.check_output(["cargo", "metadata", "--format-version", "1"], cwd=ROOT))["packages"]
    manifest = next(package["manifest_path"] for package in packages if package["name"] == "serde-sarif")
    jsonschema.validate(json.loads(output), json.loads((Path(manifest).parent / "src/schema.json").read_text()))
    log = json.loads(output)["runs"][0]
    [result], [rule] = log["results"], log["tool"]["driver"]["rules"]
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20app.py"},
        "region": {"startLine": 3, "startColumn": 1, "endLine": 3, "endColumn": 27},
    }
    assert (result["ruleId"], result["level"]) == (rule["id"], "error") and "CWE-78" in rule["properties"]["tags"]
    assert status == 2 and not log["invocations"][0]["executionSuccessful"]
    status, output, _ = run("scan", "--file", tmp_path / "my app.py")
    assert status == 1 and "CWE-78, high severity" in output and "help:" in output


def test_the_code_rules_in_the_manual_work(tmp_path):
    pack = re.search(r"```yaml\n(# acme-code.*?)```", (ROOT / "docs/code-rules.md").read_text(), re.S)[1]
    (tmp_path / "acme.yaml").write_text(pack)
    (tmp_path / "policy.yaml").write_text("scanners: {code: {packs: [acme.yaml]}}")
    assert run("rules", "test", tmp_path / "acme.yaml")[:2] == (0, "1 rules, 2 examples, 0 failures\n")
    text = "```py\nbox.run_remote(command='ls ' + acme.current_query())\n```"
    assert run("scan", text, "--role", "assistant", "--policy", tmp_path / "policy.yaml")[0] == 1
    (tmp_path / "acme.yaml").write_text(pack.replace("built: true", "text: '('"))
    status, _, errors = run("check", tmp_path / "policy.yaml")
    assert status == 2 and "acme_remote_shell" in errors


def test_input_past_a_limit_is_an_error_and_never_clean():
    rows = [
        {"text": "Hi", "more": [0] * 2_000_001},
        {"text": "Hi", "more": "," * 2_000_001},
        {"text": "81.2.69.14, " * 200_001},
    ]
    status, output, _ = run("scan", "--jsonl", "-", "--scanner", "pii", "--format", "json", stdin=jsonl(rows))
    assert status == 2 and [json.loads(line)["status"] for line in output.splitlines()] == ["error", "ok", "error"]
    assert "2 million JSON values" in output and "200,000 findings" in output
