//! The operator's output rules.

use gatewright::{
    Action,
    gate::{Channel, Record},
};

use crate::*;

static RULES: LazyLock<Arc<Firewall>> = LazyLock::new(|| {
    firewall(
        r"
roles: {assistant: [secrets, constitution]}
scanners:
  constitution:
    rules:
      - name: disclaimer
        applies_when: {any_of: [{contains_regex: '(?i)invest'}, {prompt: {contains_regex: stocks}}]}
        must: {ends_with_regex: 'Not advice\.'}
        explanation: Money talk needs a disclaimer.
        fix: {append_if_missing: Not advice.}
      - name: no_promises
        severity: medium
        must: {not_contains_regex: 'guaranteed'}
        fix: {replace_regex: {pattern: 'guaranteed (\S+)', replacement: 'possible $1'}}
      - name: greeting
        applies_when: {contains_regex: Welcome}
        must: {starts_with_regex: Hello}
        fix: [{prepend_if_missing: 'Hello! '}]
      - {name: code_name, severity: medium, must: {not: {contains_regex: amber-heron}}}
      - {name: brief, severity: low, must: {all_of: [{min_words: 1}, {max_words: 12}]}}
      - {name: no_odds, must: {not_contains_regex: 'jackpot'}}",
    )
});

fn exchange(prompt: &str, reply: &str) -> Record {
    let mut gate = open(&RULES, &[(Role::User, prompt)]);
    for piece in reply.split_inclusive(' ') {
        assert_eq!(gate.push(0, Channel::Text, piece).text, "");
    }
    gate.finish(0, Vec::new());
    gate.close(Record::default())
}

#[test]
fn breaches_are_fixed_redacted_warned_of_or_blocked() {
    let blocked = "Blocked by Gatewright: a breach of an output rule.";
    let long = "word ".repeat(13);
    let cases = [
        ("Fine.", Action::Allow, "Fine."),
        ("Invest. Not advice.\n", Action::Allow, "Invest. Not advice.\n"),
        ("Invest for guaranteed gains", Action::Redact, "Invest for possible gains\n\nNot advice."),
        ("guaranteed Welcome", Action::Redact, "Hello! possible Welcome"),
        ("It is amber-heron.", Action::Redact, "It is [redacted-constitution]."),
        (&long, Action::Warn, &long),
        ("A jack\u{200B}pot!", Action::Block, blocked),
        // The fixers do not mend these.
        ("It is guaranteed.", Action::Block, blocked),
        ("Not advice. But invest.", Action::Block, blocked),
        (r#"{"tip": "invest"}"#, Action::Block, blocked),
    ];
    for (reply, action, output) in cases {
        let record = exchange("Hi", reply);
        assert_eq!((record.final_action, &*record.final_output), (action, output), "{reply}");
    }
    assert_eq!(exchange("Which stocks?", "These.").final_output, "These.\n\nNot advice.");
}

#[test]
fn the_record_has_each_result_and_edit() {
    let post = exchange("Hi", "Invest now.").post_gen;
    let results: Vec<_> =
        post.scanners.iter().flat_map(|scanner| &scanner.checks).map(|check| &*check.result).collect();
    assert_eq!(results, ["fixed", "passed", "not_applicable", "passed", "passed", "passed"]);
    assert_eq!(
        (post.findings[0].char_start, post.findings[0].replacement.as_deref()),
        (11, Some("\n\nNot advice."))
    );
}

#[test]
fn a_fix_never_brings_back_a_secret() {
    let verdict = RULES.scan(&Message::new(Role::Assistant, format!("guaranteed {}", token())));
    assert_eq!(verdict.text, "[redacted-secret]");
    assert!(!serde_json::to_string(&verdict).unwrap().contains(&token()));
}

#[test]
fn a_mistake_in_a_rule_is_named() {
    let error = |rule: &str| {
        let yaml =
            format!("roles: {{assistant: [constitution]}}\nscanners: {{constitution: {{rules: [{rule}]}}}}");
        Policy::from_yaml(&yaml).unwrap().build().err().unwrap().to_string()
    };
    assert!(error("{name: a, must: {max_word: 3}}").contains("max_words"));
    assert!(error("{name: a, must: {contains_regex: '('}}").contains("unclosed group"));
    assert!(error("{name: a, must: {}, fix: {replace_regex: {pattern: a, replacement: $5}}}").contains("$$"));
    assert!(error("{name: a, must: {}, fix: {append: b}}").contains("append_if_missing"));
}
