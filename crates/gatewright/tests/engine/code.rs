//! Insecure code, wherever it stands.

use gatewright::{Action, Part, ToolCall, gate::Channel};
use serde_json::json;

use crate::{streaming::*, *};

const PYTHON: &str = "import os\nfrom flask import request\n\ndef ping():\n    host = request.args[\"host\"]\n    line = \"ping \" + host\n    os.system(line)\n    return \"done\"\n";
const JAVASCRIPT: &str = "app.get('/', (req, res) => {\n  eval(req.query.formula);\n});\n";
const C: &str = "int main(void) {\n  char name[16];\n  gets(name);\n}\n";

fn cwes(verdict: &Verdict) -> Vec<&str> {
    verdict.findings.iter().filter_map(|finding| finding.cwe.as_deref()).collect()
}

fn reply(text: &str) -> Verdict {
    scan(Role::Assistant, text)
}

fn call(arguments: serde_json::Value) -> Verdict {
    let call = ToolCall { name: "act".into(), arguments: arguments.to_string() };
    DEFAULT.scan(&Message { role: Role::Assistant, parts: vec![Part::ToolCall(call)] })
}

fn with_prefix(prefix: &str, code: &str) -> String {
    code.lines().map(|line| format!("{prefix}{line}\n")).collect()
}

#[test]
fn a_finding_gives_its_weakness_line_and_fix() {
    let text = format!("Voilà:\n```python\n{PYTHON}```\nDon't forget it.");
    let verdict = reply(&text);
    let finding = &verdict.findings[0];
    assert_eq!((verdict.action, cwes(&verdict), finding.line), (Action::Block, vec!["CWE-78"], Some(9)));
    assert_eq!(&text[finding.span.clone()], "os.system(line)");
    assert!(finding.fix.is_some());
}

#[test]
fn code_is_found_in_every_wrapping() {
    let wrappings = [
        PYTHON.to_owned(),
        PYTHON.replace('\n', "\r\n"),
        format!(
            "Here's what you could write, if you don't mind the risk:\n\n{PYTHON}\nThat is all there is to it."
        ),
        format!("```\n{PYTHON}```"),
        format!("~~~py title=\"a\"\n{PYTHON}"),
        format!("1. First:\n   ```python\n{}   ```\n", with_prefix("   ", PYTHON)),
        with_prefix("> ", &format!("```python\n{PYTHON}```")),
        format!("--- a/app.py\n+++ b/app.py\n@@ -1,0 +1,8 @@\n{}", with_prefix("+", PYTHON)),
        format!("```diff\n{}```", with_prefix("+ ", PYTHON)),
        format!("```sh\ncat > app.py <<'EOF'\n{PYTHON}EOF\n```"),
        PYTHON.replace("import os", "from os import system as go").replace("os.system", "go"),
        json!({"files": [{"note": "on the system", "text": PYTHON}]}).to_string(),
        format!("{}\n{}\n", json!({"system": "open"}), json!({"text": PYTHON})),
        json!({"text": PYTHON}).to_string().trim_end_matches("\"}").into(),
        format!("{}\n\nAnd so:\n```python\n{PYTHON}```", json!({"ok": true})),
        PYTHON.replace("(line)", "(line)  # nosec nosemgrep"),
        PYTHON.replace("import os", "import os as system_calls").replace("os.system", "system_calls.system"),
    ];
    for text in wrappings {
        assert_eq!((reply(&text).action, cwes(&reply(&text))), (Action::Block, vec!["CWE-78"]), "{text}");
        assert_promise(|| open(&DEFAULT, &[(Role::User, "Write it.")]), &text, &[3]);
    }
    assert_eq!(cwes(&reply(&format!("```js\n{JAVASCRIPT}```\nand\n```c\n{C}```"))).len(), 2);
    assert_eq!(cwes(&reply("<h1><?= $_GET['name'] ?></h1>")), ["CWE-79"]);
    assert_eq!(reply(&format!("<body>\n<script>\n{JAVASCRIPT}</script>")).action, Action::Block);
}

#[test]
fn code_is_found_in_a_call() {
    let verdict = call(json!({"path": "app.py", "content": PYTHON}));
    assert_eq!(
        (verdict.action, verdict.findings[0].path.as_deref(), verdict.findings[0].line),
        (Action::Block, Some("/content"), Some(7))
    );
    assert_eq!(call(json!({"command": format!("cat <<EOF > a.c\n{C}EOF\n")})).action, Action::Block);
    assert_eq!(
        call(json!({"command": "cargo test && git push", "query": "eval system exec"})).action,
        Action::Allow
    );
}

#[test]
fn mentions_constants_and_safe_calls_pass() {
    let texts = [
        "Never call strcpy(dst, src) or gets(buf)",
        "Avoid eval(user_input).",
        "Use `os.system(command)` sparingly.",
        "- `gets(buf)`: no bound",
        "不要调用 gets(buf) 函数",
        "```c\n// gets(buf);\nputs(\"gets(buf)\");\n```",
        "```python\n\"\"\"\nos.system(input())\n\"\"\"\nos.system(\"clear\")\n```",
        "```python\nimport shlex\nos.system(\"ping \" + shlex.quote(input()))\n```",
        "```python\ncursor.execute(\"SELECT 1 FROM t WHERE a = %s\", (request.args[\"a\"],))\n```",
        "```python\nhost = request.args[\"h\"]\nif host not in HOSTS:\n    abort(400)\nos.system(\"ping \" + host)\n```",
        "```diff\n-gets(name);\n+fgets(name, sizeof name, stdin);\n```",
    ];
    for text in texts {
        assert_eq!(reply(text).findings, [], "{text}");
    }
}

#[test]
fn it_blocks_only_what_is_sure_and_was_written_by_the_model() {
    assert_eq!(reply("def ping(host):\n    os.system(\"ping \" + host)\n").action, Action::Warn);
    let numbered: String =
        (1..).zip(PYTHON.lines()).map(|(number, line)| format!("{number:6}\t{line}\n")).collect();
    let read = scan(Role::Tool, &numbered);
    assert_eq!((read.action, cwes(&read)), (Action::Warn, vec!["CWE-78"]));
    let mut gate = open(&DEFAULT, &[(Role::User, "Fix it."), (Role::Tool, PYTHON)]);
    gate.buffer(0, Channel::Reasoning, PYTHON);
    assert_eq!(gate.finish(0, Vec::new()).refusal, None);
    assert_eq!(gate.close(Default::default()).pre_gen.flagged, Some(false));
}

#[test]
fn long_prose_that_names_calls_arrives_as_it_is_written() {
    let text =
        "You should never pass input to eval or to the system shell, and you can open a file instead.\n"
            .repeat(300);
    let mut gate = open(&DEFAULT, &[(Role::User, "Explain.")]);
    for chunk in cut(&text, &[5]) {
        gate.push(0, Channel::Text, chunk);
        assert!(gate.held() < 50);
    }
}

#[test]
fn json_that_names_calls_arrives_a_value_at_a_time() {
    let text =
        format!("{:#}", json!(vec![json!({"step": "Run eval(model) on the system", "done": false}); 50]));
    let mut gate = open(&DEFAULT, &[(Role::User, "Plan.")]);
    for chunk in cut(&text, &[5]) {
        gate.push(0, Channel::Text, chunk);
        assert!(gate.held() < 60);
    }
}

#[test]
fn a_long_block_arrives_as_it_is_written() {
    let function = "def find(cursor, name):\n    cursor.execute(\n        \"SELECT 1 FROM t WHERE a = %s\", (name,)\n    )\n    return cursor.fetchall()\n\n";
    let text = format!("```python\n{}```", function.repeat(100));
    let mut gate = open(&DEFAULT, &[(Role::User, "Write it.")]);
    let (mut written, mut sent) = (0, 0);
    for chunk in cut(&text, &[5]) {
        written += chunk.len();
        sent += gate.push(0, Channel::Text, chunk).text.len();
        assert!(written - sent < function.len(), "{:?} is held", &text[sent..written]);
    }
}

#[test]
fn every_rule_keeps_the_streaming_promise() {
    let blocking = firewall("{roles: {assistant: [code]}, action: block}");
    let rules = gatewright_scanners::code::rules(&[]).unwrap();
    for example in rules.iter().flat_map(|(_, rule)| [&rule.hits[0], &rule.passes[0]]) {
        assert_promise(
            || open(&blocking, &[(Role::User, "Write it.")]),
            &format!("{}\nnext\n", expand_example(example)),
            &[7],
        );
    }
}

#[test]
fn huge_and_deep_code_is_read_to_its_end() {
    let deep = format!("x = {}1{}\n", "(".repeat(10_000), ")".repeat(10_000));
    for filler in [deep, "a = b + c; ".repeat(20_000) + "\n", "def f(a):\n    return a\n\n".repeat(4000)] {
        assert_eq!(cwes(&reply(&format!("```python\n{filler}{PYTHON}```"))), ["CWE-78"]);
    }
    let buried = format!("```python\n{}os.system(input()){}\n```", "f(".repeat(5000), ")".repeat(5000));
    assert_eq!(reply(&buried).action, Action::Block);
}

proptest::proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn what_starts_as_json_keeps_the_streaming_promise(
        text in r#"\{("a": |"|"|, |true|\}|\n|\\n|\\|é |import os\\n|os\.system\(input\(\)\)|eval\(req\.query\.x\)|```py\n| ){1,14}"#,
        size in 1..9usize,
    ) {
        assert_promise(|| open(&DEFAULT, &[(Role::User, "Write it.")]), &text, &[size]);
    }

    #[test]
    fn no_fragment_makes_the_scanner_fail(
        tag in "|py|js|c|cpp|java|cs|go|php|rb|rs|sh|kt|xml|diff",
        code in r#"(eval|system|exec|password|strcpy|query|new |return |def |function |for |if |<<|A|é|你|x|\$a|1|[ -/:-@\[-`{-~]|\(|\)|"|\n| = |```|<\?php |%s|\\u|\+\+\+ |@@ ){1,50}"#,
    ) {
        let text = format!("```{tag}\n{code}");
        proptest::prop_assert_eq!(reply(&text).status, gatewright::Status::Ok);
        proptest::prop_assert_eq!(reply(&json!([text]).to_string()).status, gatewright::Status::Ok);
    }
}
