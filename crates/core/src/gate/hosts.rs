//! The hosts that a text would send something to.

use std::{ops::Range, sync::LazyLock};

use regex::Regex;

use crate::Field;

static URL_HOST: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?:[A-Za-z]:|[("'=])//(?:[^/\\?# \t\n"]*@)?([^/\\?#: \t\r\n"'`(){}<>,;]+)"#).expect("valid")
});

/// Commands that take a host without a scheme.
static NETWORK_COMMAND: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?-u:\b)(?:curl|wget|nc|ncat|ssh|scp|rsync|ping|dig|nslookup) ").expect("valid")
});

/// How far before a placeholder the link that holds it may begin.
const MAX_LINK: usize = 2048;

fn in_urls(text: &str) -> impl Iterator<Item = &str> {
    URL_HOST.captures_iter(text).filter_map(|captures| Some(captures.get(1)?.as_str().trim_end_matches('.')))
}

/// The hosts of the link around `span`. It ends where a stream may be cut, so it is the same streamed or not.
pub(super) fn around<'a>(text: &'a str, span: &Range<usize>) -> impl Iterator<Item = &'a str> {
    let floor = text.floor_char_boundary(span.start.saturating_sub(MAX_LINK));
    let start = text[floor..span.start].rfind([' ', '\n', '"']).map_or(floor, |at| floor + at);
    let in_host = |byte: &u8| byte.is_ascii_alphanumeric() || b".-_@:[]".contains(byte);
    in_urls(&text[start..span.end + text[span.end..].bytes().take(256).take_while(in_host).count()])
}

/// The hosts in an argument of a call. A link in a comment of a file, or one that names a schema, is sent nothing.
pub fn in_argument<'a>(field: &'a Field) -> Vec<&'a str> {
    let name = field.path.as_deref().unwrap_or_default().to_ascii_lowercase();
    let mut takes_bare_hosts =
        ["url", "uri", "host", "endpoint", "domain"].iter().any(|ending| name.ends_with(ending));
    let mut hosts = Vec::new();
    for line in field.text.lines() {
        let is_comment = ["# ", "// "].iter().any(|mark| line.trim_start().starts_with(mark));
        if (is_comment || name.ends_with("/$schema")) && !line.contains("masked") {
            continue;
        }
        hosts.extend(in_urls(line));
        takes_bare_hosts |= NETWORK_COMMAND.is_match(line);
        if takes_bare_hosts {
            hosts.extend(line.split([' ', '\t', '"', '\'']).filter_map(bare_host));
        }
        takes_bare_hosts &= line.ends_with('\\');
    }
    hosts
}

/// Whether `host` is this machine.
pub fn is_loopback(host: &str) -> bool {
    ["localhost", "127.0.0.1", "[::1]"].contains(&host)
}

fn bare_host(word: &str) -> Option<&str> {
    let host = word.split(['/', '?']).next()?.rsplit('@').next()?.split(':').next()?;
    let is_domain =
        psl::domain(host.to_ascii_lowercase().as_bytes()).is_some_and(|domain| domain.suffix().is_known());
    // These endings are also countries', and far more often files'.
    let is_file =
        host == word && [".sh", ".py", ".md", ".rs", ".zip"].iter().any(|ending| host.ends_with(ending));
    (is_domain && !is_file || host.parse::<std::net::Ipv4Addr>().is_ok()).then_some(host)
}
