//! Rules as data, and the engine that runs them.
//!
//! All patterns of a pack share one automaton, which is started at each word. A candidate is then confirmed by
//! its own rule. The cost is nearly the same for ten rules as for a thousand.

mod automaton;
mod examples;
mod format;
mod matcher;
mod pattern;

use std::{
    collections::HashMap,
    ops::Range,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use gatewright_core::{Finding, Input, Report, Severity, text::Text};

pub(crate) use self::automaton::Automaton;
use self::matcher::{LazyRegex, Matcher};
pub use self::{
    examples::{Failure, Fault, expand_example},
    format::{Rule, RuleFile},
    matcher::CompiledRule,
};

/// A value this long is not tried again from inside, which keeps the work linear.
const LONG_MATCH: usize = 128;

/// Why rules or a scanner's settings cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct PackError(pub String);

/// Settings of a scanner that is nothing but rules.
#[derive(Debug, Default, serde::Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Settings {
    /// Files of further rules.
    pub packs: Vec<PathBuf>,
}

/// The rule files that ship with a scanner.
pub struct Builtin {
    /// The scanner's name.
    pub scanner: &'static str,
    files: &'static [(&'static str, &'static str)],
    pack: OnceLock<Arc<Pack>>,
}

/// Embeds a scanner's rule files.
macro_rules! builtin {
    ($scanner:literal: $($file:literal),+ $(,)?) => {
        $crate::pack::Builtin::new($scanner, &[$((concat!($scanner, "/", $file), include_str!($file))),+])
    };
}
pub(crate) use builtin;

impl Builtin {
    pub(crate) const fn new(scanner: &'static str, files: &'static [(&'static str, &'static str)]) -> Self {
        Builtin { scanner, files, pack: OnceLock::new() }
    }

    /// The built-in rules, compiled once in a process.
    pub fn pack(&self) -> Arc<Pack> {
        let compile =
            || self.compile(Vec::new()).unwrap_or_else(|error| panic!("a built-in rule is broken: {error}"));
        self.pack.get_or_init(compile).clone()
    }

    /// The built-in rules together with those in the files at `paths` and in `more`.
    pub(crate) fn with(&self, paths: &[PathBuf], more: Option<RuleFile>) -> Result<Arc<Pack>, PackError> {
        let files: Vec<RuleFile> =
            paths.iter().map(|path| read(path)).chain(more.map(Ok)).collect::<Result<_, _>>()?;
        if files.is_empty() { Ok(self.pack()) } else { self.compile(files) }
    }

    fn compile(&self, more: Vec<RuleFile>) -> Result<Arc<Pack>, PackError> {
        let own = self.files.iter().map(|(name, yaml)| RuleFile::parse(name, yaml));
        Pack::new(own.chain(more.into_iter().map(Ok)).collect::<Result<_, _>>()?).map(Arc::new)
    }
}

/// The text of the rule file at `path`.
pub fn read_text(path: &Path) -> Result<String, PackError> {
    std::fs::read_to_string(path)
        .map_err(|error| PackError(format!("cannot read {}: {error}", path.display())))
}

/// Reads the rule file at `path`.
pub fn read(path: &Path) -> Result<RuleFile, PackError> {
    let name = path.display().to_string();
    let file = RuleFile::parse(&name, &read_text(path)?)?;
    if file.rules.is_empty() { Err(PackError(format!("{name} has no rules"))) } else { Ok(file) }
}

/// Compiled rules.
pub struct Pack {
    rules: Vec<CompiledRule>,
    matchers: Vec<Matcher>,
    automaton: Automaton,
    has_phrases: bool,
}

/// A confirmed match.
pub(crate) struct Hit<'a> {
    pub rule: &'a CompiledRule,
    /// The value's place in the original text.
    pub span: Range<usize>,
    /// The value as the view shows it.
    pub value: &'a str,
    /// The index of the view.
    depth: usize,
}

impl Hit<'_> {
    /// The finding, with the scanner's own `category` and `severity` where the rule names none.
    pub fn finding(&self, category: &str, severity: Severity) -> Finding {
        let rule = &self.rule.rule;
        let (category, severity) =
            (rule.category.as_deref().unwrap_or(category), rule.severity.unwrap_or(severity));
        let finding = Finding::new(&rule.id, category, severity, self.span.clone(), &rule.reason);
        Finding { score: rule.score.unwrap_or(1.0), ..finding }
    }
}

impl Pack {
    /// Compiles the rules of `files`.
    pub fn new(files: Vec<RuleFile>) -> Result<Pack, PackError> {
        let (mut rules, mut matchers, mut trees) = (Vec::new(), Vec::new(), Vec::new());
        for mut file in files {
            let unless = LazyRegex::compile(&file, file.unless.as_ref());
            let unless =
                unless.map_err(|error| PackError(format!("{}: unless: {error}", file.name)))?.map(Arc::new);
            for rule in std::mem::take(&mut file.rules) {
                let id = rule.id.clone();
                let fail = |error: String| PackError(format!("{}: rule {id:?}: {error}", file.name));
                for (number, source) in (1..).zip(&rule.patterns) {
                    let (source, tree) = pattern::compile(&file, source)
                        .map_err(|error| fail(format!("pattern {number}: {error}")))?;
                    if tree.properties().minimum_len() == Some(0) {
                        return Err(fail(format!("pattern {number} matches the empty text")));
                    }
                    matchers.push(Matcher::new(rules.len(), source, file.phrases));
                    trees.push(tree);
                }
                rules.push(CompiledRule::new(&file, unless.clone(), rule).map_err(fail)?);
            }
        }
        let automaton = Automaton::new(trees).map_err(PackError)?;
        Ok(Pack { has_phrases: rules.iter().any(|rule| rule.is_phrase), rules, matchers, automaton })
    }

    /// Its rules, in the order of their files.
    pub fn rules(&self) -> &[CompiledRule] {
        &self.rules
    }

    pub(crate) fn ids(&self) -> Vec<&str> {
        self.rules.iter().map(|rule| rule.rule.id.as_str()).collect()
    }

    /// The matches in `input`, in order and once each. For a growing text it also tells `report` what to hold.
    pub(crate) fn find<'a>(&'a self, input: &'a Input, guesses: bool, report: &mut Report) -> Vec<Hit<'a>> {
        let applies = |rule: &Rule| {
            (input.flagged || !rule.flagged_only)
                && rule.roles.as_ref().is_none_or(|roles| roles.contains(&input.role))
        };
        let mut hits =
            self.search(input.text, input.from, guesses, &applies, input.growing.then_some(report));
        // The same value shows in every view. The most decoded one knows best where it starts.
        hits.sort_by(|a, b| (&a.rule.rule.id, a.span.start).cmp(&(&b.rule.rule.id, b.span.start)));
        hits.dedup_by(|next, kept| {
            let same = next.rule.rule.id == kept.rule.rule.id && next.span.start < kept.span.end;
            if same {
                let end = kept.span.end.max(next.span.end);
                if (next.rule.rule.score, next.depth) > (kept.rule.rule.score, kept.depth)
                    && next.span.start <= kept.span.start + 2
                {
                    std::mem::swap(next, kept);
                }
                kept.span.end = end;
            }
            same
        });
        hits.sort_by_key(|hit| hit.span.start);
        hits
    }

    fn search<'a>(
        &'a self,
        text: &'a Text,
        from: usize,
        guesses: bool,
        applies: &dyn Fn(&Rule) -> bool,
        mut holds: Option<&mut Report>,
    ) -> Vec<Hit<'a>> {
        let guesses = if guesses && self.has_phrases { text.guesses() } else { &[] };
        let mut hits = Vec::new();
        for (depth, view) in text.views().iter().chain(guesses).enumerate() {
            let haystack = view.as_str();
            let mut last_values: HashMap<usize, Range<usize>> = HashMap::new();
            self.automaton.walk(haystack, view.starts(from), |start, walk| {
                if let Some(report) = &mut holds {
                    walk.hold(view.to_original(start..walk.end), report);
                }
                for &index in walk.patterns.iter().filter(|_| view.is_new(start..walk.end)) {
                    let matcher = &self.matchers[index];
                    let rule = &self.rules[matcher.rule];
                    let last = last_values.get(&index).cloned().unwrap_or_default();
                    let is_inside_long = start < last.end && last.len() > LONG_MATCH;
                    if is_inside_long || !applies(&rule.rule) || !rule.may_start(haystack, start) {
                        continue;
                    }
                    let value = matcher.find(haystack, start..walk.end);
                    let Some(value) = value.filter(|value| value.start >= last.end) else { continue };
                    let accepted = rule.accept(haystack, value.clone());
                    if accepted.is_some() || value.len() > LONG_MATCH {
                        last_values.insert(index, accepted.clone().unwrap_or(value));
                    }
                    if let Some(span) = accepted {
                        hits.push(Hit {
                            rule,
                            value: &haystack[span.clone()],
                            span: view.to_original(span),
                            depth,
                        });
                    }
                }
            });
        }
        hits
    }
}

/// Keeps, of findings that lie one inside the other, the outer one; of equal ones, the first rule's.
pub(crate) fn drop_nested(hits: &mut Vec<Hit>) {
    hits.sort_by_key(|hit| (hit.span.start, std::cmp::Reverse(hit.span.end), std::ptr::from_ref(hit.rule)));
    hits.dedup_by(|next, kept| {
        next.span.end <= kept.span.end && next.rule.rule.severity <= kept.rule.rule.severity
    });
}
