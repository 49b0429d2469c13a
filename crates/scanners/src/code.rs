//! `code`: insecure code.

use std::{path::PathBuf, sync::LazyLock};

use gatewright_code::{Hit, Matters, Rule, Rules, Stream};
use gatewright_core::{Action, Finding, Input, Medium, Report, Role, ScanError, Scanner, Subject};

use crate::pack::{PackError, Settings, read_text};

/// Each quotation is searched for in the whole request, so they count only this far into a reply.
const QUOTING_BYTES: usize = 256 << 10;

static BUILT_IN: LazyLock<Rules> =
    LazyLock::new(|| Rules::new(&[]).unwrap_or_else(|error| panic!("a built-in rule is broken: {error}")));

/// The built-in rules with their examples, and those of the files at `paths`.
pub fn rules(paths: &[PathBuf]) -> Result<Rules, PackError> {
    Rules::with_examples(&read(paths)?).map_err(PackError)
}

fn read(paths: &[PathBuf]) -> Result<Vec<(String, String)>, PackError> {
    paths.iter().map(|path| Ok((path.display().to_string(), read_text(path)?))).collect()
}

/// Finds weaknesses in code.
pub struct Code {
    /// The built-in rules alone are loaded only when they are first needed.
    own: Option<Rules>,
}

impl Code {
    /// Reads the rule files.
    pub fn new(Settings { packs }: Settings) -> Result<Self, PackError> {
        Ok(Code {
            own: (!packs.is_empty()).then(|| Rules::new(&read(&packs)?).map_err(PackError)).transpose()?,
        })
    }

    fn rule_set(&self) -> &Rules {
        self.own.as_ref().unwrap_or_else(|| &BUILT_IN)
    }
}

/// An agent must be able to read the bug that it is to fix, to think of a way that it then rejects, and to name the
/// code that it replaces.
fn may_block(input: &Input) -> bool {
    let argument = input.text.original()[..input.lead].to_ascii_lowercase();
    !matches!(input.role, Role::Tool | Role::Memory)
        && !matches!(input.medium, Medium::Reasoning | Medium::SignedReasoning)
        && !["old", "search:", "find:", "pattern:"].iter().any(|name| argument.starts_with(name))
}

/// An answer must be able to show the user's own line, to say what is wrong with it.
fn is_quoted(input: &Input, code: &str) -> bool {
    let mut asked = input.history.iter().filter(|turn| turn.role == Role::User).flat_map(|turn| &turn.parts);
    input.is_reply && input.medium == Medium::Text && asked.any(|part| part.text().contains(code))
}

struct Policy<'a>(&'a Input<'a>);

impl Matters for Policy<'_> {
    fn matters(&self, rule: &Rule, blocks: bool) -> bool {
        self.0.action_for(&rule.id).map_or(blocks && may_block(self.0), |action| action >= Action::Redact)
    }
}

/// A call's argument is in the language of the file that the call names, or is a command.
fn language<'a>(input: &Input<'a>) -> Option<&'a str> {
    let argument = input.text.original()[..input.lead].trim_end_matches(": ");
    let is_command = ["command", "cmd"].iter().any(|name| name.eq_ignore_ascii_case(argument));
    if is_command { Some("shell") } else { input.file_name }
}

impl Scanner for Code {
    fn scan(&self, input: &Input, report: &mut Report) -> Result<(), ScanError> {
        let text = &input.whole[input.lead..];
        if input.text.original()[input.lead..].trim_start().is_empty() && !input.growing {
            return Ok(());
        }
        // Where the text that findings point into begins.
        let start = input.whole.len() - input.text.original().len();
        let hits = if input.growing {
            let progress =
                report.memory::<Stream>().advance(self.rule_set(), text, start + input.from, &Policy(input));
            progress.hold_from.into_iter().for_each(|at| report.hold_from(at.saturating_sub(start)));
            progress.hits
        } else {
            self.rule_set().scan(text, language(input))
        };
        let (mut line, mut counted) = (1, 0);
        for Hit { rule, span, is_sure, blocks } in hits {
            line += text[counted.min(span.start)..span.start].matches('\n').count();
            counted = span.start;
            let blocks = blocks
                && may_block(input)
                && !(span.start < QUOTING_BYTES && is_quoted(input, &text[span.clone()]));
            let span = input.lead + span.start - start..input.lead + span.end - start;
            report.findings.push(Finding {
                action: if blocks { Action::Block } else { Action::Warn },
                score: if is_sure { 0.9 } else { 0.6 },
                cwe: Some(format!("CWE-{}", rule.cwe)),
                line: Some(line),
                fix: Some(rule.fix.clone()),
                subject: Subject::Code,
                ..Finding::new(&rule.id, "insecure_code", rule.severity, span, &rule.reason)
            });
        }
        Ok(())
    }

    fn streams(&self) -> bool {
        true
    }

    fn rules(&self) -> Option<Vec<&str>> {
        Some(self.rule_set().iter().map(|(_, rule)| rule.id.as_str()).collect())
    }
}
