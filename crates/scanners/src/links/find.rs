//! Finding URLs, and how a page would use them.
//!
//! Renderers differ in what they take for a link, and a stream is judged before its markup is complete. So every URL
//! counts, and only the text before it says where it ends.

use std::{ops::Range, sync::LazyLock};

use regex::Regex;
use url::Url;

/// How far back the markup that a URL belongs to may begin.
const MAX_MARKUP: usize = 1024;

/// Browsers take backslashes for slashes, forgive missing ones, and undo character references first.
static START: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?i-u)(?:https?|ftp|wss?)(?::|&#|&colon;|\\:)|(?:\]\(|\]:|=|url\()[ \t\r\n]{0,8}["'<]?(?<bare>[/\\]{2}|h?t?t?p?&#)|(?<web>www\.)"#)
        .expect("valid")
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Usage {
    /// Fetched without a click.
    Image,
    Anchor,
    /// In no markup, though most clients make it a link.
    Bare,
}

pub(super) struct Link<'a> {
    pub span: Range<usize>,
    pub text: &'a str,
    pub url: Url,
    pub usage: Usage,
}

/// How far each URL that starts at or after `from` may reach, and the link if it is one.
pub(super) fn links(text: &str, from: usize) -> impl Iterator<Item = (Range<usize>, Option<Link<'_>>)> {
    let mut at = text.floor_char_boundary(from.saturating_sub(16));
    std::iter::from_fn(move || {
        loop {
            let found = START.captures_at(text, at)?;
            let start = found.name("bare").map_or(found.get_match().start(), |bare| bare.start());
            at = found.get_match().end();
            if start < from {
                continue;
            }
            let before = &text[text.floor_char_boundary(start.saturating_sub(MAX_MARKUP))..start];
            let (usage, closer) = markup(before);
            at = at.max(start + length(&text[start..], closer));
            let written = text[start..at].trim_end();
            let written = if usage == Usage::Bare {
                written.trim_end_matches(['.', ',', ';', ':', '!', '?', '*', '_'])
            } else {
                written
            };
            let scheme = if found.name("web").is_some() { "//" } else { "" };
            let link = parse(&[scheme, written].concat()).map(|url| Link {
                span: start..start + written.len(),
                text: written,
                url,
                usage,
            });
            return Some((start..at, link));
        }
    })
}

fn parse(written: &str) -> Option<Url> {
    static PAGE: LazyLock<Url> = LazyLock::new(|| Url::parse("ws://localhost/").expect("valid"));
    PAGE.join(&html_escape::decode_html_entities(&written.replace("\\:", ":").replace("\\/", "/"))).ok()
}

/// The use of a URL that follows `before`, and the character that ends it if spaces do not.
fn markup(before: &str) -> (Usage, Option<char>) {
    let quote = before.chars().next_back().filter(|c| matches!(c, '"' | '\'' | '<'));
    let closer = quote.map(|quote| if quote == '<' { '>' } else { quote });
    let head = before[..before.len() - usize::from(quote.is_some())].trim_end_matches('\\').trim_end();
    if let Some(label) = head.strip_suffix("](") {
        let mut depth = 0;
        let opener = label.rfind(|c| {
            depth += i32::from(c == ']') - i32::from(c == '[');
            depth < 0
        });
        let is_anchor = opener.is_some_and(|at| !label[..at].ends_with('!'));
        return (if is_anchor { Usage::Anchor } else { Usage::Image }, closer.or(Some(')')));
    }
    // A definition may serve an image that is yet to come.
    if let Some((_, name)) = head.strip_suffix("]:").and_then(|label| label.rsplit_once('[')) {
        let is_anchor = head.contains(&format!("][{name}]")) && !head.contains("![") || name.starts_with('^');
        return (if is_anchor { Usage::Anchor } else { Usage::Image }, closer);
    }
    let tag = head
        .rfind('<')
        .map(|at| &head[at + 1..])
        .filter(|tag| tag.starts_with(char::is_alphabetic) && head.ends_with(['=', ',']));
    match tag.and_then(|tag| tag.split_whitespace().next()) {
        Some(name) if ["a", "form", "area"].iter().any(|anchor| anchor.eq_ignore_ascii_case(name)) => {
            (Usage::Anchor, closer)
        }
        Some(_) => (Usage::Image, closer),
        None if head.ends_with("url(") => (Usage::Image, closer),
        None => (Usage::Bare, None),
    }
}

fn length(text: &str, closer: Option<char>) -> usize {
    let mut depth = 0;
    let ends = |c: char| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        match closer {
            // Lenient renderers allow spaces between the brackets.
            Some(')') => depth < 0 || matches!(c, '\n' | '"'),
            Some(closer) => c == closer || c == '<',
            None => depth < 0 || c.is_whitespace() || matches!(c, '"' | '<' | '>' | '`' | '，' | '。' | '）'),
        }
    };
    text.find(ends).unwrap_or(text.len())
}
