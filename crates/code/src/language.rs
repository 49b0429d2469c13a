//! The languages, and how they are named.

use serde::Deserialize;

/// A programming language that rules can be written for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Language {
    Python,
    /// TypeScript too.
    #[serde(alias = "typescript")]
    JavaScript,
    C,
    Cpp,
    Java,
    CSharp,
    Go,
    Php,
    Ruby,
    Rust,
    Shell,
    Kotlin,
    Swift,
    ObjC,
    Hack,
    Xml,
}

use Language::*;

/// Each language with its fence tags and file extensions. Where the evidence is even, the earlier one is guessed.
const NAMES: [(Language, &str); Language::COUNT] = [
    (Python, "python py python2 python3 py3 pyw pyi pycon ipython"),
    (JavaScript, "javascript js jsx mjs cjs node nodejs typescript ts tsx mts cts"),
    (C, "c"),
    (Cpp, "cpp c++ cc cxx h hpp hh hxx ino cu"),
    (Java, "java"),
    (CSharp, "csharp cs c#"),
    (Go, "go golang"),
    (Php, "php phtml"),
    (Ruby, "ruby rb rake"),
    (Rust, "rust rs"),
    (Shell, "shell sh bash zsh ksh console shell-session"),
    (Kotlin, "kotlin kt kts"),
    (Swift, "swift"),
    (ObjC, "objc objective-c objectivec obj-c m mm"),
    (Hack, "hack hacklang"),
    (Xml, "xml plist config xsl xslt"),
];

impl Language {
    pub const COUNT: usize = 16;

    pub fn all() -> impl DoubleEndedIterator<Item = Language> {
        NAMES.into_iter().map(|(language, _)| language)
    }

    /// The language of a fence tag or a file name.
    pub fn named(name: &str) -> Option<Language> {
        let ending = name.rsplit('.').next()?;
        let is_named = |names: &str| names.split(' ').any(|name| name.eq_ignore_ascii_case(ending));
        NAMES.into_iter().find(|(_, names)| is_named(names)).map(|(language, _)| language)
    }

    /// The grammar for `source`. Objective-C and Hack are close enough to C and PHP for their calls to be found.
    pub fn grammar(self, source: &str) -> Option<tree_sitter::Language> {
        let has_php_tags = || source.contains("<?php") || source.contains("<?=");
        let grammar = match self {
            Python => tree_sitter_python::LANGUAGE,
            JavaScript => tree_sitter_typescript::LANGUAGE_TSX,
            C | ObjC => tree_sitter_c::LANGUAGE,
            Cpp => tree_sitter_cpp::LANGUAGE,
            Java => tree_sitter_java::LANGUAGE,
            CSharp => tree_sitter_c_sharp::LANGUAGE,
            Go => tree_sitter_go::LANGUAGE,
            Php if has_php_tags() => tree_sitter_php::LANGUAGE_PHP,
            Php | Hack => tree_sitter_php::LANGUAGE_PHP_ONLY,
            Ruby => tree_sitter_ruby::LANGUAGE,
            Rust => tree_sitter_rust::LANGUAGE,
            Shell => tree_sitter_bash::LANGUAGE,
            Kotlin | Swift | Xml => return None,
        };
        Some(grammar.into())
    }

    /// Whether a call may do without brackets, or have a variable's name before them.
    pub fn has_bare_calls(self) -> bool {
        matches!(self, Ruby | Shell | Php | Hack | Cpp)
    }
}

/// A set of languages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Languages(u16);

impl Languages {
    pub fn contains(self, language: Language) -> bool {
        self.0 >> language as u16 & 1 == 1
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = Language> {
        Language::all().filter(move |language| self.contains(*language))
    }
}

impl FromIterator<Language> for Languages {
    fn from_iter<I: IntoIterator<Item = Language>>(languages: I) -> Self {
        Languages(languages.into_iter().fold(0, |set, language| set | 1 << language as u16))
    }
}
