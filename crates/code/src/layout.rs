//! Cutting a text into pieces that are each of one language and small enough to parse quickly.

use std::{borrow::Cow, ops::Range, sync::LazyLock};

use regex::Regex;

use crate::language::Language;

/// A piece ends at the next top-level definition past this size; at an indented one, past a multiple of it.
const SOFT_LIMIT: usize = 4 << 10;
/// Recovering from syntax errors takes more than linear time, so no piece is longer.
const HARD_LIMIT: usize = 32 << 10;
const MAX_NESTING: usize = 4;

/// A fenced block, a here-document, a script element, a diff, or the whole text.
#[derive(Clone, Debug, Default)]
pub(crate) struct Block {
    pub start: usize,
    pub language: Option<Language>,
    pub is_diff: bool,
    closer: Closer,
}

#[derive(Clone, Debug, Default, PartialEq)]
enum Closer {
    #[default]
    EndOfText,
    Fence(String),
    Line(String),
    Script,
    EndOfDiff,
}

/// Where the next piece starts, and the blocks that are open there.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    at: usize,
    blocks: Vec<Block>,
}

pub(crate) struct Piece {
    pub range: Range<usize>,
    pub block: Block,
    /// Whether more text could not make it longer.
    pub is_closed: bool,
}

impl Layout {
    pub fn new(start: usize, language: Option<Language>) -> Layout {
        Layout { at: start, blocks: vec![Block { start, language, ..Block::default() }] }
    }

    /// The next piece of `text`. The layout moves past it only if it is closed.
    pub fn next(&mut self, text: &str) -> Piece {
        let start = self.at;
        let block = self.blocks[self.blocks.len() - 1].clone();
        let end = self.find_end(text, &block);
        Piece { range: start..end.unwrap_or(text.len()), block, is_closed: end.is_some() }
    }

    fn find_end(&mut self, text: &str, block: &Block) -> Option<usize> {
        let start = self.at;
        let limit = text.floor_char_boundary(start + HARD_LIMIT);
        let mut seams = Seams::default();
        let mut at = start;
        for line in text[start..limit].split_inclusive('\n') {
            let end = at + line.len();
            if let Some((depth, skip)) = self.closed_by(line) {
                self.blocks.truncate(depth);
                self.at = at + skip.end;
                return Some(at + skip.start);
            }
            if let Some((inner, skip)) = block.opened_by(line).filter(|_| self.blocks.len() < MAX_NESTING) {
                if block.closer == Closer::EndOfDiff {
                    self.blocks.pop();
                }
                self.at = at + skip.end;
                self.blocks.push(Block { start: self.at, ..inner });
                return Some(at + skip.start);
            }
            if seams.precedes(line, at - start) {
                self.at = at;
                return Some(at);
            }
            at = end;
        }
        (limit < text.len()).then(|| {
            let half = text.floor_char_boundary(start + HARD_LIMIT / 2);
            let seam = ["\n\n", "\n", ";", " "].iter().find_map(|seam| text[half..limit].rfind(seam));
            self.at = seam.map_or(limit, |seam| half + seam + 1);
            self.at
        })
    }

    /// How many blocks stay open after `line` closes one, and the part of the line that belongs to neither side.
    fn closed_by(&self, line: &str) -> Option<(usize, Range<usize>)> {
        self.blocks.iter().enumerate().find_map(|(depth, block)| {
            let skip = match &block.closer {
                Closer::EndOfText => None,
                Closer::Fence(marks) => {
                    let rest = without_margin(line).strip_prefix(marks)?;
                    rest.trim_start_matches(&marks[..1]).trim().is_empty().then_some(0..line.len())
                }
                Closer::Line(word) => (line.trim() == word).then_some(0..line.len()),
                Closer::Script => line.find("</script").map(|at| at..at + 1),
                Closer::EndOfDiff => {
                    (!line.starts_with(['+', '-', ' ', '@', '\\', '\r', '\n'])).then_some(0..0)
                }
            };
            Some((depth, skip?))
        })
    }
}

fn without_margin(line: &str) -> &str {
    line.trim_start_matches([' ', '\t', '>'])
}

static HEREDOC: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"^(?:\$ )?[ -~&&[^(<]]*<<-? ?['"]?([A-Z_]{2,})['"]?(?: [ -~]*)?\r?\n"#).expect("valid")
});

impl Block {
    /// The block that `line` opens inside this one, and the part of the line that belongs to neither.
    fn opened_by(&self, line: &str) -> Option<(Block, Range<usize>)> {
        let whole = 0..line.len();
        let block = |language, is_diff, closer| Block { start: 0, language, is_diff, closer };
        let is_whole = line.ends_with('\n');
        if self.language.is_some_and(|language| language != Language::Shell) && !self.is_diff {
            return None;
        }
        let headers = ["+++ ", "*** Update File: ", "*** Add File: "];
        if let Some(file) = headers.iter().find_map(|header| line.strip_prefix(header)).filter(|_| is_whole) {
            let language = file.split_whitespace().next().and_then(Language::named);
            return Some((block(language, true, Closer::EndOfDiff), whole));
        }
        if self.is_diff {
            return None;
        }
        if line.starts_with("@@ ") && is_whole {
            return Some((block(None, true, Closer::EndOfDiff), whole));
        }
        let text = without_margin(line);
        let text =
            text.trim_start_matches(|c: char| c.is_ascii_digit() || matches!(c, '.' | '-' | '*' | ' '));
        if is_whole && (text.starts_with("```") || text.starts_with("~~~")) {
            let info = text.trim_start_matches(&text[..1]);
            let mut words = info.split(|c: char| c.is_whitespace() || ":,{}=\"".contains(c));
            let language = words.clone().find_map(Language::named);
            let is_diff = words.any(|word| word == "diff" || word == "patch");
            let closer = Closer::Fence(text[..text.len() - info.len()].into());
            return (!info.contains('`')).then(|| (block(language, is_diff, closer), whole));
        }
        memchr::memchr(b'<', line.as_bytes())?;
        if line.contains("<<")
            && let Some(heredoc) = HEREDOC.captures(line)
        {
            let language = line.split([' ', '>', '\n', '"', '\'']).find_map(Language::named);
            return Some((block(language, false, Closer::Line(heredoc[1].into())), line.len()..line.len()));
        }
        let tag =
            line.find("<script").filter(|at| line[..*at].trim().is_empty() || line[..*at].ends_with('>'))?;
        let end = tag + line[tag..].find('>')? + 1;
        Some((block(Some(Language::JavaScript), false, Closer::Script), end..end))
    }
}

/// Finds the places between definitions.
#[derive(Default)]
struct Seams {
    follows_blank: bool,
    last_indent: usize,
    last_closes: bool,
    is_in_docstring: bool,
    is_in_comment: bool,
}

impl Seams {
    /// Whether a piece that has reached `size` should end before `line`.
    fn precedes(&mut self, line: &str, size: usize) -> bool {
        let text = line.trim_ascii();
        if text.is_empty() {
            self.follows_blank = true;
            return false;
        }
        let margin = line.bytes().take_while(|byte| matches!(byte, b' ' | b'\t'));
        let indent: usize = margin.map(|byte| if byte == b'\t' { 4 } else { 1 }).sum();
        let follows_block = self.last_indent > indent || self.last_indent == indent && self.last_closes;
        let is_quoted = self.is_in_docstring || self.is_in_comment;
        let is_seam = self.follows_blank && follows_block && !is_quoted && size >= SOFT_LIMIT * (1 + indent);
        if memchr::memchr3(b'"', b'\'', b'*', text.as_bytes()).is_some() {
            self.is_in_docstring ^= (text.matches("\"\"\"").count() + text.matches("'''").count()) % 2 == 1;
            self.is_in_comment = (self.is_in_comment || text.starts_with("/*")) && !text.contains("*/");
        }
        (self.follows_blank, self.last_indent) = (false, indent);
        self.last_closes = text.starts_with('}') || text == "end";
        is_seam
    }
}

impl Piece {
    /// Its text, of the same length, without what a diff removes and without line numbers and prompts.
    pub fn code<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let text = &text[self.range.clone()];
        let mut code = Cow::Borrowed(text);
        let mut at = 0;
        for line in text.split_inclusive('\n') {
            let margin = match line.as_bytes()[0] {
                b'-' | b'@' | b'\\' if self.block.is_diff => line.trim_end().len(),
                b'+' if self.block.is_diff => 1,
                _ => margin(line),
            };
            if margin > 0 {
                blank(code.to_mut(), at..at + margin);
            }
            at += line.len();
        }
        code
    }

    /// Whether the line around `at` of `text` is one that a diff only shows for context.
    pub fn is_context(&self, text: &str, span: &Range<usize>) -> bool {
        let start =
            || text[self.range.start..span.start].rfind('\n').map_or(0, |at| at + 1) + self.range.start;
        self.block.is_diff && !text[start()..span.end].lines().any(|line| line.starts_with('+'))
    }
}

/// The length of the line number, prompt or quotation mark that `line` starts with.
pub(crate) fn margin(line: &str) -> usize {
    let text = line.trim_start_matches(' ');
    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let marks: &[&str] = if after_digits.len() < text.len() {
        &["\t", "→", "|", " |"]
    } else {
        &[">>> ", "... ", "> ", "$ "]
    };
    marks.iter().find_map(|mark| after_digits.strip_prefix(mark)).map_or(0, |rest| line.len() - rest.len())
}

/// Puts spaces in `range` of `text`, so that every place stays where it was.
pub(crate) fn blank(text: &mut String, range: Range<usize>) {
    let spaces: String =
        text[range.clone()].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
    text.replace_range(range, &spaces);
}
