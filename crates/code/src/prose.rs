//! Telling a line of prose from a line of code.

use gatewright_core::text::is_unspaced;

/// Words that stand beside a name in some language.
#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "abstract", "and", "as", "assert", "async", "await", "bool", "boolean", "case", "char", "class", "const",
    "def", "defer", "do", "double", "echo", "elif", "else", "elsif", "enum", "eval", "except", "exec", "export",
    "extends", "extern", "final", "float", "fn", "for", "from", "fun", "func", "function", "global", "go",
    "guard", "if", "impl", "implements", "import", "in", "inline", "instanceof", "int", "interface", "internal",
    "is", "lambda", "let", "local", "long", "match", "mut", "namespace", "new", "not", "of", "or", "out", "override",
    "print", "private", "protected", "pub", "public", "puts", "raise", "readonly", "ref", "return", "short",
    "signed", "static", "string", "struct", "sudo", "synchronized", "then", "throw", "throws", "try", "type",
    "typedef", "typeof", "unless", "unsafe", "unsigned", "until", "use", "using", "val", "var", "virtual",
    "void", "volatile", "when", "while", "with", "yield",
];

/// Words that stand beside another in no language.
#[rustfmt::skip]
const ENGLISH: &[&str] = &[
    "allows", "also", "always", "an", "are", "avoid", "be", "because", "but", "calling", "can", "could",
    "dangerous", "has", "instead", "into", "like", "may", "must", "never", "prefer", "should", "such", "than",
    "that", "the", "uses", "was", "which", "will", "would", "you", "your",
];

/// Whether `line` reads as a sentence outside its quotes and comments. More text never makes it code again.
pub(crate) fn is_prose(line: &str) -> bool {
    let line = line.trim_start();
    let mut rest = line.trim_start_matches(['-', '*', '#', '>', ' ']);
    if line.starts_with(['#', '<']) && !line.starts_with("##") {
        return false;
    }
    // How many words, and how many that are no keywords, came last with only spaces between them.
    let (mut words, mut names) = (0, 0);
    let mut last_is_english = false;
    while let Some(first) = rest.chars().next() {
        if is_unspaced(first) {
            return true;
        }
        let is_in_word = |c: char| c.is_alphanumeric() && !is_unspaced(c) || c == '_';
        let (word, after) = rest.split_at(rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()));
        if word.is_empty() {
            let opens_span = first == '`' && names > 0 && line[..line.len() - rest.len()].ends_with(' ');
            let opens_line = first == '`' && rest.len() == line.trim_start_matches(['-', '*', ' ']).len();
            if opens_span || opens_line && !rest.contains("#{") {
                return true;
            }
            if first == '#' || rest.starts_with("//") || rest.starts_with("/*") || rest.starts_with("%w") {
                return false;
            }
            rest = &rest[first.len_utf8()..];
            if matches!(first, '"' | '\'' | '`') {
                rest = rest.split_once(first).map_or("", |(_, after)| after);
            }
            if first != ' ' {
                (words, names, last_is_english) = (0, 0, false);
            }
            continue;
        }
        // What a word is counts only beside another.
        let has_neighbour = words > 0 || after.starts_with(' ');
        let is_english =
            has_neighbour && word.len() <= 9 && ENGLISH.iter().any(|known| known.eq_ignore_ascii_case(word));
        let is_plain = word.chars().all(char::is_alphabetic) && !word.chars().skip(1).any(char::is_uppercase);
        let is_keyword = has_neighbour && KEYWORDS.binary_search(&word).is_ok();
        let follows_name = names > 0;
        names = if is_plain && !is_keyword { names + 1 } else { 0 };
        let is_contraction = ["'t ", "'s ", "'ll ", "'re "].iter().any(|ending| after.starts_with(ending));
        let opens_sentence = after.len() + word.len() == line.len() && ["Use", "Do", "Try"].contains(&word);
        if names >= 3
            || follows_name && is_english
            || words > 0 && last_is_english && !is_keyword
            || word.len() > 1 && is_contraction
            || opens_sentence && after.starts_with(' ')
        {
            return true;
        }
        (words, last_is_english, rest) = (words + 1, is_english, after);
    }
    false
}

/// Like [`is_prose`], for a line that has ended: no statement ends as a sentence does.
pub(crate) fn is_whole_prose(line: &str) -> bool {
    let line = line.trim();
    let ends_sentence = line.strip_suffix(['.', '?', '!']).is_some_and(|rest| rest.ends_with([')', '`']));
    ends_sentence && line.starts_with(char::is_uppercase) && !line.contains('=') || is_prose(line)
}
