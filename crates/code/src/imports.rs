//! What imported names stand for.

use std::sync::LazyLock;

use foldhash::HashMap;
use regex::Regex;

use crate::language::Language;

/// Each local name's full path, with dots between its parts.
pub(crate) type Imports = HashMap<String, String>;

/// Compiles a pattern with the groups `module` and `names` when it is first used.
macro_rules! statement {
    ($pattern:literal) => {{
        static STATEMENT: LazyLock<Regex> = LazyLock::new(|| Regex::new($pattern).expect("valid"));
        &STATEMENT
    }};
}

/// Adds the imports of `code`. Syntax trees are no use here, since the top of a file is seldom worth parsing.
pub(crate) fn read(code: &str, language: Language, imports: &mut Imports) {
    let (openers, statement): (&[&str], &Regex) = match language {
        Language::Python => (
            &["from ", "import "],
            statement!(r"^(?:from (?<module>[!-~]+) )?import (?<names>\([^)]*|[^\n;#]+)"),
        ),
        Language::JavaScript => (
            &["import ", "const ", "let ", "var "],
            statement!(
                r#"^[a-z]+ (?<names>[^=;'"()]+?) *(?:from +|= *require\()['"](?<module>[^'"]+)['"](?:[^)]|\)[^.(]|$)"#
            ),
        ),
        Language::Go => (&["import "], statement!(r"^import (?<names>\([^)]*|[^\n]+)")),
        Language::Rust => (&["use "], statement!(r"^use (?:(?<module>[0-9A-Za-z_:]+)::)?(?<names>[^;]+)")),
        Language::Java => (&["import "], statement!(r"^import (?:static )?(?<names>[^;\n]+)")),
        Language::CSharp => {
            (&["using "], statement!(r"^using (?<names>[0-9A-Za-z_]+) *= *(?<module>[!-~]+);"))
        }
        _ => return,
    };
    let mut at = 0;
    for line in code.split_inclusive('\n') {
        let rest = code[at..].trim_start_matches([' ', '\t']);
        at += line.len();
        let is_opener = openers.iter().any(|opener| rest.starts_with(opener));
        let Some(found) =
            is_opener.then(|| statement.captures(&rest[..rest.floor_char_boundary(1024)])).flatten()
        else {
            continue;
        };
        let module = found.name("module").map_or("", |module| module.as_str().trim_start_matches("node:"));
        let mut is_listed = !matches!(language, Language::JavaScript | Language::CSharp);
        for item in found["names"].split([',', '\n']) {
            is_listed |= item.contains('{');
            let item = item.replace("::", ".");
            let words = item.split([' ', '\t', '\r', '(', '{', '}', ':', '"']);
            let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
            let (name, local) = match (language, &words[..]) {
                (Language::Go, [local, name]) => (*name, *local),
                (_, [name, "as", local] | [name, local]) => (*name, *local),
                (Language::Python, [name]) if name.contains('.') => continue,
                (_, [name]) => (*name, name.rsplit(['.', '/']).next().unwrap_or(name)),
                _ => continue,
            };
            let path = [module, if is_listed { name } else { "" }].join(".");
            imports.insert(local.into(), path.replace("::", ".").replace('/', ".").trim_matches('.').into());
        }
    }
}
