//! Compiled rules.

use std::sync::OnceLock;

use crate::{
    format::{Fact, Role, Rule, RuleFile},
    language::{Language, Languages},
    names::{Index, Name},
    triggers::Triggers,
};

const BUILT_IN: &str = include_str!(concat!(env!("OUT_DIR"), "/rules.json"));
const WITH_EXAMPLES: &str = include_str!(concat!(env!("OUT_DIR"), "/with-examples.json"));

/// What a rule looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Call,
    Assign,
    Read,
    Compare,
    Return,
    Index,
    Pattern,
}

impl Rule {
    pub(crate) fn names(&self) -> impl Iterator<Item = (Event, Name)> {
        let lists = [
            (Event::Call, &self.call),
            (Event::Assign, &self.assign),
            (Event::Read, &self.read),
            (Event::Compare, &self.compare),
        ];
        let named = lists
            .into_iter()
            .flat_map(|(event, names)| names.iter().map(move |name| (event, Name::new(name))));
        let unnamed = [(self.returns, Event::Return, "return"), (self.indexes, Event::Index, "[")];
        named.chain(
            unnamed.into_iter().filter(|(is_on, ..)| *is_on).map(|(_, event, name)| (event, Name::new(name))),
        )
    }

    fn check(&self) -> Result<(), String> {
        if let Some(error) = self.patterns().find_map(|pattern| pattern.compile().err()) {
            return Err(error.to_string());
        }
        if self.names().any(|(_, name)| name.literal().is_empty()) || self.words.iter().any(String::is_empty)
        {
            return Err("each name needs letters after its last dot".into());
        }
        match (self.names().count(), &self.pattern, self.words.len()) {
            (1.., None, 0) | (0, Some(_), 1..) => Ok(()),
            _ => Err(
                "it needs `call`, `assign`, `read`, `compare`, `returns` or `indexes`, or else `pattern` with `words`"
                    .into(),
            ),
        }
    }
}

/// A rule with the name of its file and the languages that it applies to.
pub(crate) struct Placed<T> {
    pub item: T,
    pub file: String,
    pub languages: Languages,
}

/// The rules and facts of one language, by name.
#[derive(Default)]
pub(crate) struct Dialect {
    /// By [`Event`].
    pub rules: [Index<usize>; Event::Pattern as usize],
    /// The facts that hold for a name that is only read, and those for calls.
    pub sources: Index<usize>,
    pub calls: Index<usize>,
}

/// Rules for insecure code, ready to run.
pub struct Rules {
    pub(crate) rules: Vec<Placed<Rule>>,
    pub(crate) facts: Vec<Placed<Fact>>,
    pub(crate) triggers: Triggers,
    dialects: [OnceLock<Dialect>; Language::COUNT],
}

impl Rules {
    /// The built-in rules with those of `files`, each a name and its YAML. These replace built-in rules of the same id.
    pub fn new(files: &[(String, String)]) -> Result<Rules, String> {
        Rules::load(BUILT_IN, files)
    }

    /// Like [`Rules::new`], with the examples of the built-in rules.
    pub fn with_examples(files: &[(String, String)]) -> Result<Rules, String> {
        Rules::load(WITH_EXAMPLES, files)
    }

    fn load(built_in: &str, files: &[(String, String)]) -> Result<Rules, String> {
        let mut all: Vec<(String, RuleFile)> =
            serde_json::from_str(built_in).map_err(|error| format!("a built-in rule: {error}"))?;
        let built_in = all.len();
        for (name, yaml) in files {
            let options = serde_saphyr::options! { strict_booleans: true };
            let file: RuleFile = serde_saphyr::from_str_with_options(yaml, options)
                .map_err(|error| format!("{name}: {error}"))?;
            check(name, file.rules.iter(), file.flow.iter())?;
            for (_, known) in &mut all[..built_in] {
                known.rules.retain(|rule| file.rules.iter().all(|own| own.id != rule.id));
            }
            all.push((name.clone(), file));
        }
        let (mut rules, mut facts) = (Vec::new(), Vec::new());
        for (name, file) in all {
            let languages = |narrowed: &[Language]| match [narrowed, &file.languages]
                .iter()
                .find(|list| !list.is_empty())
            {
                Some(list) => list.iter().copied().collect(),
                None => Language::all().collect(),
            };
            facts.extend(file.flow.into_iter().map(|item| Placed {
                item,
                file: name.clone(),
                languages: languages(&[]),
            }));
            rules.extend(file.rules.into_iter().map(|item| Placed {
                languages: languages(&item.languages),
                item,
                file: name.clone(),
            }));
        }
        Ok(Rules { triggers: Triggers::new(&rules, &facts), rules, facts, dialects: Default::default() })
    }

    /// Each rule with the name of its file.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Rule)> {
        self.rules.iter().map(|rule| (rule.file.as_str(), &rule.item))
    }

    /// Compiles every pattern. Loading does this only for files that are not built in, since it takes a while.
    pub fn check(&self) -> Result<(), String> {
        self.rules.iter().try_for_each(|rule| check(&rule.file, [&rule.item].into_iter(), [].into_iter()))?;
        self.facts.iter().try_for_each(|fact| check(&fact.file, [].into_iter(), [&fact.item].into_iter()))
    }

    pub(crate) fn dialect(&self, language: Language) -> &Dialect {
        self.dialects[language as usize].get_or_init(|| {
            let mut dialect = Dialect::default();
            for (index, rule) in
                self.rules.iter().enumerate().filter(|(_, rule)| rule.languages.contains(language))
            {
                rule.item.names().for_each(|(event, name)| dialect.rules[event as usize].insert(name, index));
            }
            for (index, fact) in
                self.facts.iter().enumerate().filter(|(_, fact)| fact.languages.contains(language))
            {
                for name in &fact.item.names {
                    match fact.item.is {
                        Role::Handler | Role::RequestParameter => {}
                        Role::Request | Role::Input | Role::Constant
                            if fact.item.into.is_none() && fact.item.text.is_none() =>
                        {
                            dialect.sources.insert(Name::new(name), index);
                        }
                        _ => dialect.calls.insert(Name::new(name), index),
                    }
                }
            }
            dialect
        })
    }
}

fn check<'a>(
    file: &str,
    mut rules: impl Iterator<Item = &'a Rule>,
    facts: impl Iterator<Item = &'a Fact>,
) -> Result<(), String> {
    rules
        .try_for_each(|rule| rule.check().map_err(|error| format!("{file}: rule {:?}: {error}", rule.id)))?;
    let error = facts.filter_map(|fact| fact.text.as_ref()?.compile().err()).next();
    error.map_or(Ok(()), |error| Err(format!("{file}: flow: {error}")))
}
