//! Patterns for the names of functions and variables, and finding those that fit a path.

use foldhash::HashMap;
use wildmatch::WildMatch;

/// `eval` is that name alone, `os.system` ends a path, `.execute` follows any receiver, and `*` is any letters.
#[derive(Debug)]
pub(crate) struct Name {
    pattern: String,
    /// Patterns with a star ignore letter case.
    glob: Option<WildMatch>,
}

impl Name {
    pub fn new(pattern: &str) -> Name {
        let pattern = pattern.replace("::", ".").replace("->", ".");
        let glob = pattern.contains('*').then(|| WildMatch::new_case_insensitive(&format!("*{pattern}")));
        Name { pattern, glob }
    }

    fn last(&self) -> &str {
        last(&self.pattern)
    }

    /// What stands wherever the name does: the longest run of its last part.
    pub fn literal(&self) -> &str {
        self.last().split('*').max_by_key(|run| run.len()).unwrap_or_default()
    }

    /// The part before the last, which must stand somewhere in the code or its imports.
    pub fn qualifier(&self) -> Option<&str> {
        self.pattern.rsplit('.').nth(1).filter(|part| !part.is_empty() && !part.contains('*'))
    }

    /// Whether [`Name::literal`] is a whole word.
    pub fn is_word(&self) -> bool {
        !self.last().contains('*')
    }

    pub fn matches(&self, path: &str) -> bool {
        let is_qualified = self.pattern.contains('.');
        match (&self.glob, path.strip_suffix(&self.pattern)) {
            (Some(glob), _) if is_qualified => glob.matches(path),
            (Some(glob), _) => {
                let name = last(path).trim_start_matches(['$', '@', '_']);
                let head = self.pattern.split('*').next().unwrap_or_default();
                name.get(..head.len()).is_some_and(|start| start.eq_ignore_ascii_case(head))
                    && glob.matches(name)
            }
            (None, Some(before)) => {
                before.is_empty() || is_qualified && (before.ends_with('.') || self.pattern.starts_with('.'))
            }
            (None, None) => false,
        }
    }
}

pub(crate) fn last(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or(path)
}

/// Things by the names that they apply to.
pub(crate) struct Index<T> {
    by_word: HashMap<String, Vec<(Name, T)>>,
    /// Each with its literal in lower case.
    globs: Vec<(String, Name, T)>,
}

impl<T> Default for Index<T> {
    fn default() -> Self {
        Index { by_word: HashMap::default(), globs: Vec::new() }
    }
}

impl<T: Copy + PartialEq> Index<T> {
    pub fn insert(&mut self, name: Name, thing: T) {
        match name.is_word() {
            true => self.by_word.entry(name.last().into()).or_default().push((name, thing)),
            false => self.globs.push((name.literal().to_ascii_lowercase(), name, thing)),
        }
    }

    /// The things whose names fit any of `paths`, once each, and whether they name the last word exactly.
    pub fn find(&self, paths: &[String]) -> Vec<(T, bool)> {
        let mut found = Vec::new();
        for (index, path) in paths.iter().enumerate().filter(|(_, path)| !path.is_empty()) {
            if paths[..index].contains(path) {
                continue;
            }
            let word = last(path);
            let lower = word.to_ascii_lowercase();
            let globs = self
                .globs
                .iter()
                .filter(|(literal, ..)| lower.len() >= literal.len() && lower.contains(literal));
            let exact = self.by_word.get(word).into_iter().flatten().map(|(name, thing)| (name, thing));
            for (name, thing) in exact.chain(globs.map(|(_, name, thing)| (name, thing))) {
                if name.matches(path) && found.iter().all(|(known, _)| known != thing) {
                    found.push((*thing, name.is_word()));
                }
            }
        }
        found
    }
}
