//! Compiled rules.

use std::sync::OnceLock;

use crate::{
    format::{Fact, Role, Rule, RuleFile},
    language::{Language, Languages},
    names::{Index, Name},
    triggers::Triggers,
};

const BUILT_IN: [(&str, &str); 14] = {
    macro_rules! files {
        ($($name:literal),+) => { [$((concat!("code/", $name, ".yaml"), include_str!(concat!("../rules/", $name, ".yaml")))),+] };
    }
    files!(
        "common",
        "python",
        "javascript",
        "c",
        "java",
        "csharp",
        "go",
        "php",
        "ruby",
        "rust",
        "shell",
        "kotlin",
        "apple",
        "xml"
    )
};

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
        let (mut rules, mut facts) = (Vec::new(), Vec::new());
        let own = files.iter().map(|(name, yaml)| (name.as_str(), yaml.as_str()));
        for (index, (name, yaml)) in BUILT_IN.into_iter().chain(own).enumerate() {
            let options = serde_saphyr::options! { strict_booleans: true };
            let file: RuleFile = serde_saphyr::from_str_with_options(yaml, options)
                .map_err(|error| format!("{name}: {error}"))?;
            if index >= BUILT_IN.len() {
                check(name, file.rules.iter(), file.flow.iter())?;
                let is_replaced = |rule: &Rule| file.rules.iter().any(|own| own.id == rule.id);
                rules.retain(|rule: &Placed<Rule>| {
                    !is_replaced(&rule.item) || files.iter().any(|own| own.0 == rule.file)
                });
            }
            let languages = |narrowed: &[Language]| match [narrowed, &file.languages]
                .iter()
                .find(|list| !list.is_empty())
            {
                Some(list) => list.iter().copied().collect(),
                None => Language::all().collect(),
            };
            facts.extend(file.flow.into_iter().map(|item| Placed {
                item,
                file: name.into(),
                languages: languages(&[]),
            }));
            rules.extend(file.rules.into_iter().map(|item| Placed {
                languages: languages(&item.languages),
                item,
                file: name.into(),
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
