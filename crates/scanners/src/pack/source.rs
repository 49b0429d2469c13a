//! Where rules come from: the binary, or a user's files.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use super::{Pack, PackError, RuleFile};

/// The rule files that ship with a scanner.
pub struct Builtin {
    /// The scanner's name.
    pub scanner: &'static str,
    /// Each file's name and YAML.
    files: &'static [(&'static str, &'static str)],
    /// The same as JSON without examples, and a line for each pattern that says what it needs.
    json: &'static str,
    needs: &'static str,
    pack: OnceLock<Arc<Pack>>,
}

/// Embeds what the build script made of a scanner's rule files.
macro_rules! builtin {
    ($scanner:literal) => {
        include!(concat!(env!("OUT_DIR"), "/", $scanner, ".rs"))
    };
}
pub(crate) use builtin;

impl Builtin {
    pub(crate) const fn new(
        scanner: &'static str,
        files: &'static [(&'static str, &'static str)],
        json: &'static str,
        needs: &'static str,
    ) -> Self {
        Builtin { scanner, files, json, needs, pack: OnceLock::new() }
    }

    /// The built-in rules with their examples, checked and compiled.
    pub fn pack(&self) -> Arc<Pack> {
        self.compile(Vec::new()).unwrap_or_else(|error| panic!("a built-in rule is broken: {error}"))
    }

    /// The built-in rules together with those in the files at `paths` and in `more`.
    pub(crate) fn with(&self, paths: &[PathBuf], more: Option<RuleFile>) -> Result<Arc<Pack>, PackError> {
        let files: Vec<RuleFile> =
            paths.iter().map(|path| read(path)).chain(more.map(Ok)).collect::<Result<_, _>>()?;
        if files.is_empty() {
            Ok(self.pack.get_or_init(|| self.prepared().into()).clone())
        } else {
            self.compile(files)
        }
    }

    fn prepared(&self) -> Pack {
        let files: Vec<(String, RuleFile)> =
            serde_json::from_str(self.json).expect("the build script wrote it");
        Pack::unchecked(
            files.into_iter().map(|(name, file)| RuleFile { name, ..file }).collect(),
            self.needs.lines().collect(),
        )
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

#[cfg(test)]
mod tests {
    use std::sync::atomic::Ordering;

    use gatewright_core::text::Text;

    use crate::{
        BUILTIN_RULES,
        pack::{Pack, expand_example},
    };

    #[test]
    fn sifting_loses_no_match() {
        for builtin in BUILTIN_RULES {
            let (whole, sifted) = (builtin.pack(), builtin.prepared());
            for example in whole.rules.iter().flat_map(|rule| &rule.rule.hits).map(|hit| expand_example(hit))
            {
                let found = |pack: &Pack, text: &str| {
                    pack.compiled.store(0, Ordering::Relaxed);
                    let text = Text::new(text);
                    pack.search(&text, gatewright_core::Role::Tool, 0, true, &|_| true, None)
                        .iter()
                        .map(|hit| (hit.rule.rule.id.clone(), hit.span.clone()))
                        .collect::<std::collections::HashSet<_>>()
                };
                for text in [example.to_uppercase(), example] {
                    assert_eq!(found(&sifted, &text), found(&whole, &text), "{text}");
                }
            }
        }
    }
}
