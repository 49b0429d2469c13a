//! Rules as data, and the engine that runs them.
//!
//! All patterns of a pack share one automaton, which is started at each word. A candidate is then confirmed by
//! its own rule. The cost is nearly the same for ten rules as for a thousand.

mod automaton;
mod examples;
mod format;
mod matcher;
mod pattern;
mod sieve;
mod source;

use std::{
    collections::HashMap,
    ops::Range,
    path::PathBuf,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicUsize, Ordering},
    },
};

use gatewright_core::{
    Finding, Input, Report, Role, Severity,
    text::{Text, View},
};

pub(crate) use self::automaton::Automaton;
pub(crate) use self::source::builtin;
pub use self::{
    examples::{Failure, Fault, expand_example},
    format::{Rule, RuleFile},
    matcher::CompiledRule,
    source::{Builtin, read, read_text},
};
use self::{
    matcher::{LazyRegex, Matcher},
    pattern::Syntax,
    sieve::Sieve,
};

/// A value this long is not tried again from inside, which keeps the work linear.
const LONG_MATCH: usize = 128;

/// A longer text holds something of nearly every pattern.
const MAX_SIFTED: usize = 256 << 10;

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

/// Compiled rules.
pub struct Pack {
    rules: Vec<CompiledRule>,
    matchers: Vec<Matcher>,
    automaton: OnceLock<Automaton>,
    /// The patterns that also apply to others than tools, if that leaves any out. Those for tools alone begin with
    /// everyday words, and would slow every walk.
    for_people: OnceLock<Option<(Vec<usize>, Automaton)>>,
    /// For a built-in pack, what each pattern needs. The first few texts are searched for just the patterns that pass.
    needs: Vec<&'static str>,
    /// How many patterns that has compiled so far.
    compiled: AtomicUsize,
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
        let pack = Pack::unchecked(files, Vec::new());
        let (mut trees, mut matchers) = (Vec::new(), pack.matchers.iter());
        for rule in &pack.rules {
            let fail = |error: String| PackError(format!("{}: rule {:?}: {error}", rule.file, rule.rule.id));
            rule.check().map_err(fail)?;
            for (number, matcher) in (1..=rule.rule.patterns.len()).zip(&mut matchers) {
                trees.push(matcher.parse().map_err(|error| fail(format!("pattern {number}: {error}")))?);
            }
        }
        Ok(Pack { automaton: Automaton::new(trees).map_err(PackError)?.into(), ..pack })
    }

    fn unchecked(files: Vec<RuleFile>, needs: Vec<&'static str>) -> Pack {
        let (mut rules, mut matchers) = (Vec::new(), Vec::new());
        for file in files {
            let syntax = Arc::new(Syntax { phrases: file.phrases, terms: file.terms });
            let unless = file.unless.map(|unless| Arc::new(LazyRegex::new(&syntax, &unless)));
            for rule in file.rules {
                matchers
                    .extend(rule.patterns.iter().map(|pattern| Matcher::new(rules.len(), &syntax, pattern)));
                rules.push(CompiledRule::new(&file.name, &syntax, unless.clone(), rule));
            }
        }
        let has_phrases = rules.iter().any(|rule| rule.is_phrase);
        Pack {
            rules,
            matchers,
            automaton: OnceLock::new(),
            for_people: OnceLock::new(),
            needs,
            compiled: AtomicUsize::new(0),
            has_phrases,
        }
    }

    fn automaton_of(&self, patterns: impl Iterator<Item = usize>) -> Automaton {
        let trees = patterns.map(|index| self.matchers[index].parse()).collect::<Result<_, _>>();
        trees.and_then(Automaton::new).unwrap_or_else(|error| panic!("a built-in rule is broken: {error}"))
    }

    /// The automaton for a text of `role`, with the indexes of its patterns unless it has all.
    fn automaton_for(&self, role: Role) -> (Option<&Vec<usize>>, &Automaton) {
        let is_tool = |role: &Role| matches!(role, Role::Tool | Role::Memory);
        let narrow = || {
            let roles = |index: &usize| self.rules[self.matchers[*index].rule].rule.roles.as_ref();
            let chosen: Vec<usize> = (0..self.matchers.len())
                .filter(|index| roles(index).is_none_or(|roles| !roles.iter().all(is_tool)))
                .collect();
            (1..self.matchers.len())
                .contains(&chosen.len())
                .then(|| (chosen.clone(), self.automaton_of(chosen.into_iter())))
        };
        match (!is_tool(&role)).then(|| self.for_people.get_or_init(narrow)) {
            Some(Some((chosen, automaton))) => (Some(chosen), automaton),
            _ => (None, self.automaton.get_or_init(|| self.automaton_of(0..self.matchers.len()))),
        }
    }

    /// The patterns that may match in `views`, until compiling just those has cost as much as compiling all.
    fn sift(&self, views: &[&View], applies: &dyn Fn(&Rule) -> bool) -> Option<Vec<usize>> {
        let is_short = || views.iter().map(|view| view.as_str().len()).sum::<usize>() <= MAX_SIFTED;
        (self.automaton.get().is_none()
            && self.for_people.get().is_none()
            && self.compiled.load(Ordering::Relaxed) < self.matchers.len()
            && is_short())
        .then(|| {
            let sieve = Sieve::of(views.iter().map(|view| view.as_str()));
            let may_match = |index: &usize| {
                applies(&self.rules[self.matchers[*index].rule].rule) && sieve.passes(self.needs[*index])
            };
            let chosen: Vec<usize> = (0..self.matchers.len()).filter(may_match).collect();
            self.compiled.fetch_add(chosen.len() + 2, Ordering::Relaxed);
            chosen
        })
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
        let mut hits = self.search(
            input.text,
            input.role,
            input.from,
            guesses,
            &applies,
            input.growing.then_some(report),
        );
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

    /// Whether a value of a reply is one that the user wrote where no rule knew it. The model has then seen it
    /// unmasked, and only the name that it gives it is new.
    pub(crate) fn is_given_openly(&self, value: &str, input: &Input) -> bool {
        let asked = || input.history.iter().filter(|turn| input.is_reply && turn.role == Role::User);
        let found = || {
            let mut values = Vec::new();
            for part in asked().flat_map(|turn| &turn.parts) {
                let text = Text::new(part.text());
                let hits = self.search(&text, Role::User, 0, false, &|rule| !rule.contact, None);
                values.extend(hits.iter().map(|hit| hit.value.to_owned()));
            }
            values.join(" ")
        };
        asked().any(|turn| turn.mentions(value))
            && asked().next_back().is_some_and(|last| !last.extract(self, found).mentions(value))
    }

    fn search<'a>(
        &'a self,
        text: &'a Text,
        role: Role,
        from: usize,
        guesses: bool,
        applies: &dyn Fn(&Rule) -> bool,
        mut holds: Option<&mut Report>,
    ) -> Vec<Hit<'a>> {
        let guesses = if guesses && self.has_phrases { text.guesses() } else { &[] };
        let mut hits = Vec::new();
        let views: Vec<&View> = text.views().iter().chain(guesses).collect();
        // A growing text may yet get what a pattern needs.
        let chosen = holds.is_none().then(|| self.sift(&views, applies)).flatten();
        let sifted = match &chosen {
            Some(chosen) if chosen.is_empty() => return hits,
            chosen => chosen.as_ref().map(|chosen| self.automaton_of(chosen.iter().copied())),
        };
        let (chosen, automaton) =
            sifted.as_ref().map_or_else(|| self.automaton_for(role), |sifted| (chosen.as_ref(), sifted));
        for (depth, view) in views.into_iter().enumerate() {
            let haystack = view.as_str();
            let mut last_values: HashMap<usize, Range<usize>> = HashMap::new();
            automaton.walk(haystack, view.starts(from), |start, walk| {
                if let Some(report) = &mut holds {
                    walk.hold(view.to_original(start..walk.end), report);
                }
                for &index in walk.patterns.iter().filter(|_| view.is_new(start..walk.end)) {
                    let matcher = &self.matchers[chosen.map_or(index, |chosen| chosen[index])];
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
