//! A rough reading of comments, strings and brackets, which needs no grammar and never fails.

use std::ops::Range;

use crate::{
    language::Language::{self, *},
    layout::blank,
    prose::is_whole_prose,
};

/// Code made ready for parsing and searching.
pub(crate) struct Lexed {
    /// The code without comments and prose, each byte in its place, and with its open brackets closed at the end.
    pub code: String,
    strings: Vec<Range<usize>>,
}

impl Lexed {
    /// `may_hold_prose` says that no fence or file name vouches for `source`.
    pub fn new(source: &str, language: Language, may_hold_prose: bool) -> Lexed {
        let mut lexed = Lexed { code: source.into(), strings: Vec::new() };
        let mut open = Vec::new();
        let tokens = Tokens::new(source, language, may_hold_prose);
        blank(&mut lexed.code, 0..tokens.at);
        for token in tokens {
            match token {
                Token::Ignored(range) => blank(&mut lexed.code, range),
                Token::Text(range) => lexed.strings.push(range),
                Token::Open(_, closer) => open.push(closer),
                Token::Close(closer) if open.last() == Some(&closer) => drop(open.pop()),
                Token::Close(_) | Token::LineEnd(_) => {}
            }
        }
        lexed.code.push('\n');
        lexed.code.extend(open.into_iter().rev().map(char::from));
        lexed
    }

    /// Whether `at` lies in a string, past its opening quote.
    pub fn is_in_string(&self, at: usize) -> bool {
        let before = self.strings.partition_point(|string| string.start < at);
        before > 0 && at < self.strings[before - 1].end
    }
}

/// Whether the statement around `place` of `source` has ended, or has opened a block, whatever follows.
pub(crate) fn is_complete(source: &str, place: usize, language: Language, may_hold_prose: bool) -> bool {
    if !source[place..].contains('\n') {
        return false;
    }
    let (mut tokens, mut depth) = (Tokens::new(source, language, may_hold_prose), 0);
    while let Some(token) = tokens.next() {
        match token {
            _ if tokens.at <= place => {}
            Token::Ignored(range) if range.start <= place => return true,
            // A word in a docstring. What is put into a string is short.
            Token::Text(range) if range.start < place && source[place..range.end].contains('\n') => {
                return true;
            }
            Token::Open(at, b'}') if source[at + 1..].starts_with(['\r', '\n']) => {
                let head = source[place..at].trim_end();
                if (head.ends_with(')') || head.ends_with("=>")) && !head.contains("new ") {
                    return true;
                }
                depth += 1;
            }
            Token::Open(..) => depth += 1,
            Token::Close(_) => depth -= 1,
            Token::LineEnd(at) if depth <= 0 => {
                let (line, next) = (source[..at].trim_end(), source[at..].trim_start());
                let goes_on = line.ends_with(['+', '.', '\\', '=', '|', '&', '%', '?', '('])
                    || line.ends_with(',') && depth == 0
                    || next.is_empty()
                    || next.starts_with(['+', '.', '?', ':', '|', '&', '%', '"', '{']);
                if line.ends_with(';') || !goes_on {
                    return true;
                }
            }
            _ => {}
        }
    }
    false
}

enum Token {
    /// A comment, or a line of prose.
    Ignored(Range<usize>),
    Text(Range<usize>),
    /// A bracket's place, and the one that closes it.
    Open(usize, u8),
    Close(u8),
    LineEnd(usize),
}

struct Tokens<'a> {
    source: &'a str,
    at: usize,
    language: Language,
    may_hold_prose: bool,
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        let bytes = self.source.as_bytes();
        loop {
            let start = self.at;
            let byte = *bytes.get(start)?;
            if self.may_hold_prose && (start == 0 || bytes[start - 1] == b'\n') && byte != b'\n' {
                let end = self.line_end(start);
                if is_whole_prose(&self.source[start..end]) {
                    self.at = end;
                    return Some(Token::Ignored(start..end));
                }
            }
            self.at += 1;
            match byte {
                b'\n' => return Some(Token::LineEnd(start)),
                b'(' => return Some(Token::Open(start, b')')),
                b'[' | b'{' => return Some(Token::Open(start, byte + 2)),
                b')' | b']' | b'}' => return Some(Token::Close(byte)),
                b'#' | b'/' | b'<' | b'"' | b'\'' | b'`' => {
                    if let Some(end) = self.comment_end(start) {
                        self.at = end;
                        return Some(Token::Ignored(start..end));
                    }
                    if let Some(end) = self.string_end(start) {
                        self.at = end;
                        return Some(Token::Text(start..end));
                    }
                }
                _ => {}
            }
        }
    }
}

impl<'a> Tokens<'a> {
    /// Starts after the docstring that a fragment of Python begins inside, if it does.
    fn new(source: &'a str, language: Language, may_hold_prose: bool) -> Self {
        let closes = |at: &usize| {
            let before = source[..*at].trim_end_matches(['r', 'f', 'b']).trim_end();
            let is_opener = before.is_empty()
                || before.ends_with([':', '=', '(', ',', '+', '[', '{'])
                || before.lines().last().is_some_and(|line| line.contains('#'));
            !is_opener
                && source[at + 3..].starts_with(['\r', '\n'])
                && source.matches("\"\"\"").count() % 2 == 1
        };
        let end = source.find("\"\"\"").filter(|at| language == Python && closes(at));
        Tokens { source, at: end.map_or(0, |at| at + 3), language, may_hold_prose }
    }

    fn line_end(&self, at: usize) -> usize {
        memchr::memchr(b'\n', &self.source.as_bytes()[at..]).map_or(self.source.len(), |length| at + length)
    }

    fn past(&self, closer: &str, from: usize) -> usize {
        self.source[from..].find(closer).map_or(self.source.len(), |at| from + at + closer.len())
    }

    fn comment_end(&self, start: usize) -> Option<usize> {
        let (before, rest) = self.source.split_at(start);
        let stands_apart = before.is_empty() || before.ends_with([' ', '\t', '\n', ';']);
        match (self.language, rest.as_bytes()) {
            (Xml, _) => rest.starts_with("<!--").then(|| self.past("-->", start)),
            (Python, [b'#', ..]) => Some(self.line_end(start)),
            (Ruby | Shell | Php | Hack, [b'#', after @ ..]) => {
                (stands_apart && !after.starts_with(b"{") && !after.starts_with(b"["))
                    .then(|| self.line_end(start))
            }
            (Python | Ruby | Shell, _) => None,
            (_, [b'/', b'/', ..]) if !before.ends_with(':') => Some(self.line_end(start)),
            (_, [b'/', b'*', ..]) => Some(self.past("*/", start + 2)),
            _ => None,
        }
    }

    fn string_end(&self, start: usize) -> Option<usize> {
        let (before, rest) = self.source.split_at(start);
        let language = self.language;
        let quote = rest.as_bytes()[0];
        if let Some(triple) = ["\"\"\"", "'''"].into_iter().find(|triple| rest.starts_with(triple)) {
            return Some(self.past(triple, start + 3));
        }
        let spans_lines = match quote {
            b'<' => return self.heredoc_end(start),
            b'/' if matches!(language, JavaScript | Ruby)
                && before.trim_end().ends_with(['(', ',', '=', '~']) =>
            {
                false
            }
            b'#' | b'/' => return None,
            // A lifetime, or an apostrophe in the text of a page.
            b'\''
                if language == Rust && !rest[1..].starts_with('\\') && rest.chars().nth(2) != Some('\'') =>
            {
                return None;
            }
            b'\'' if language != Python && before.ends_with(char::is_alphanumeric) => return None,
            b'`' => true,
            _ => matches!(language, Php | Hack | Ruby | Shell | Rust) || before.ends_with(['@', '$']),
        };
        let is_raw = language == Go && quote == b'`'
            || language == CSharp && before.ends_with('@')
            || language == Shell && quote == b'\'';
        let mut bytes = rest.bytes().enumerate().skip(1);
        while let Some((at, byte)) = bytes.next() {
            match byte {
                b'\\' if !is_raw => drop(bytes.next()),
                b'\n' if !spans_lines => return Some(start + at),
                _ if byte == quote => return Some(start + at + 1),
                _ => {}
            }
        }
        Some(self.source.len())
    }

    fn heredoc_end(&self, start: usize) -> Option<usize> {
        let rest =
            self.source[start..].strip_prefix("<<").filter(|_| matches!(self.language, Ruby | Php | Hack))?;
        let rest = rest.trim_start_matches(['<', '~', '-', '\'', '"']);
        let word = &rest[..rest.find(|c: char| !c.is_ascii_uppercase() && c != '_').unwrap_or(rest.len())];
        (word.len() > 1).then(|| self.past(word, self.line_end(start)))
    }
}
