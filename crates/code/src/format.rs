//! Rule files as they are written.

use std::sync::OnceLock;

use gatewright_core::Severity;
use regex::Regex;
use regex_automata::{Anchored, hybrid::dfa::DFA, util::start};
use serde::Deserialize;

use crate::{
    language::Language,
    value::{Context, Origin},
};

/// One YAML file of rules for code.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RuleFile {
    /// None stands for all.
    pub languages: Vec<Language>,
    #[serde(default)]
    pub flow: Vec<Fact>,
    #[serde(default)]
    pub rules: Vec<Rule>,
}

/// What some functions or variables do with values.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Fact {
    pub is: Role,
    pub names: Vec<String>,
    /// For a sanitiser or a check; all but `size` unless given.
    #[serde(default, rename = "for")]
    pub contexts: Vec<Context>,
    /// For a source that fills its arguments, the first of them.
    pub into: Option<usize>,
    /// It holds only for calls with an argument whose text this is found in.
    pub text: Option<Pattern>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Role {
    Request,
    Input,
    /// Text in a function's head that makes all its parameters request data.
    Handler,
    /// Text in a parameter's declaration that makes it request data.
    RequestParameter,
    Constant,
    Sanitiser,
    Check,
    Carrier,
    Formatter,
    Mapper,
    Lookup,
    Decoder,
    Appender,
    Writer,
}

/// A weakness, how to see it, and examples.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    /// The name in findings and in a policy's overrides. Several rules may share one.
    pub id: String,
    /// The number of the weakness in the CWE list.
    pub cwe: u32,
    /// How much harm it can do.
    pub severity: Severity,
    /// What is wrong, as a noun phrase.
    pub reason: String,
    /// What to do instead, in one line.
    pub fix: String,
    #[serde(default)]
    pub(crate) languages: Vec<Language>,

    #[serde(default)]
    pub(crate) call: Vec<String>,
    #[serde(default)]
    pub(crate) assign: Vec<String>,
    #[serde(default)]
    pub(crate) read: Vec<String>,
    #[serde(default)]
    pub(crate) compare: Vec<String>,
    #[serde(default)]
    pub(crate) returns: bool,
    #[serde(default)]
    pub(crate) indexes: bool,
    pub(crate) pattern: Option<Pattern>,
    /// The words that a match of `pattern` starts with.
    #[serde(default)]
    pub(crate) words: Vec<String>,

    #[serde(default)]
    pub(crate) except: Vec<String>,
    #[serde(default)]
    pub(crate) context: Context,
    #[serde(default)]
    pub(crate) args: Vec<Condition>,
    pub(crate) value: Option<Condition>,
    pub(crate) code: Option<Pattern>,
    pub(crate) not_code: Option<Pattern>,
    pub(crate) within: Option<Pattern>,
    pub(crate) unless: Option<Pattern>,
    pub(crate) then: Option<Sequel>,
    pub(crate) blocks_from: Option<Origin>,

    /// Code that it must find.
    #[serde(default)]
    pub hits: Vec<String>,
    /// Sound code that no rule with its id may find.
    #[serde(default)]
    pub passes: Vec<String>,
}

/// What must happen after a call for it to be a finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Sequel {
    ArgumentUsed,
    ResultUnchecked,
}

/// What a value must be like. All that is given must hold.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Condition {
    /// Positions and names of arguments, or `receiver`; any argument unless given.
    #[serde(default)]
    pub at: Vec<String>,
    #[serde(default)]
    pub missing: bool,
    pub from: Option<Origin>,
    pub built: Option<bool>,
    pub literal: Option<bool>,
    pub list: Option<bool>,
    pub below: Option<u64>,
    pub text: Option<Pattern>,
    pub not_text: Option<Pattern>,
    pub code: Option<Pattern>,
    pub not_code: Option<Pattern>,
    pub defined: Option<Pattern>,
    pub not_defined: Option<Pattern>,
}

impl Rule {
    pub(crate) fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.args.iter().chain(&self.value)
    }

    /// The furthest origin that a condition asks for.
    pub(crate) fn origin(&self) -> Option<Origin> {
        self.conditions().filter_map(|condition| condition.from).max()
    }

    pub(crate) fn patterns(&self) -> impl Iterator<Item = &Pattern> {
        let of_conditions = self.conditions().flat_map(|condition| {
            let Condition { text, not_text, code, not_code, defined, not_defined, .. } = condition;
            [text, not_text, code, not_code, defined, not_defined]
        });
        let own = [&self.pattern, &self.code, &self.not_code, &self.within, &self.unless];
        own.into_iter().chain(of_conditions).flatten()
    }
}

/// A regular expression that is compiled when it is first needed, as most never are.
#[derive(Debug, Deserialize)]
#[serde(from = "String")]
pub(crate) struct Pattern {
    source: String,
    compiled: OnceLock<Regex>,
    automaton: OnceLock<Option<Box<DFA>>>,
}

impl From<String> for Pattern {
    fn from(source: String) -> Self {
        Pattern { source, compiled: OnceLock::new(), automaton: OnceLock::new() }
    }
}

impl Pattern {
    /// Code is written in ASCII, and the classes of Unicode are slow to compile and to run.
    fn in_ascii(&self) -> String {
        const CLASSES: [(&str, &str); 4] =
            [(r"\w", "[0-9A-Za-z_]"), (r"\d", "[0-9]"), (r"\s", r"[\x20\t\r\n]"), (r"\b", r"(?-u:\b)")];
        let in_ascii = |part: &str| {
            CLASSES.iter().fold(part.to_owned(), |part, (class, ascii)| part.replace(class, ascii))
        };
        self.source.split(r"\\").map(in_ascii).collect::<Vec<_>>().join(r"\\")
    }

    pub fn compile(&self) -> Result<Regex, regex::Error> {
        Regex::new(&self.in_ascii())
    }

    /// Whether a match at the start of `text` could reach past its end.
    pub fn may_go_on(&self, text: &str) -> bool {
        let walk = |dfa: &DFA| {
            let mut cache = dfa.create_cache();
            let start = dfa.start_state(&mut cache, &start::Config::new().anchored(Anchored::Yes)).ok()?;
            text.bytes()
                .try_fold(start, |state, byte| dfa.next_state(&mut cache, state, byte).ok())
                .map(|state| !state.is_dead())
        };
        self.automaton
            .get_or_init(|| DFA::new(&self.in_ascii()).ok().map(Box::new))
            .as_deref()
            .and_then(walk)
            .unwrap_or(true)
    }

    pub fn regex(&self) -> &Regex {
        self.compiled
            .get_or_init(|| self.compile().expect("patterns are checked when they are loaded or tested"))
    }

    pub fn is_in(&self, text: &str) -> bool {
        self.regex().is_match(text)
    }
}
