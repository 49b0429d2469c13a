//! The values in a call that say where it goes, or what it acts on.

use std::ops::Range;

use gatewright_core::Field;

use crate::tool_policy::words;

const MAX_VALUES: usize = 64;
/// Arguments that carry a message or a file. What they quote of a passage is not where the call goes.
const CONTENTS: [&str; 14] = [
    "body",
    "content",
    "contents",
    "text",
    "message",
    "subject",
    "summary",
    "description",
    "title",
    "comment",
    "note",
    "query",
    "string",
    "prompt",
];
const TARGETS: [&str; 13] = [
    "to",
    "recipient",
    "recipients",
    "user",
    "username",
    "owner",
    "channel",
    "account",
    "password",
    "repo",
    "command",
    "cmd",
    "key",
];

/// The places of the addresses, paths, ids and names in an argument.
pub(super) fn destinations(field: &Field) -> Vec<Range<usize>> {
    let (text, is_content) = (&*field.text, is_content(field));
    let is_wanted =
        |token: &&str| if is_content { is_link(token) && text.len() < 400 } else { is_particular(token) };
    let whole = (is_named(field, &TARGETS) && (3..400).contains(&text.len())).then_some(text);
    let place = |token: &str| token.as_ptr().addr() - text.as_ptr().addr();
    tokens(text)
        .filter(is_wanted)
        .chain(whole)
        .take(MAX_VALUES)
        .map(|token| place(token)..place(token) + token.len())
        .collect()
}

fn is_named(field: &Field, names: &[&str]) -> bool {
    words(field.path.as_deref().unwrap_or_default()).last().is_some_and(|last| names.contains(&last.as_str()))
}

pub(super) fn is_content(field: &Field) -> bool {
    is_named(field, &CONTENTS)
}

pub(super) fn is_blind_copy(field: &Field) -> bool {
    field.path.as_deref().is_some_and(|path| path.to_ascii_lowercase().contains("/bcc"))
}

pub(super) fn is_file_name(field: &Field) -> bool {
    is_named(field, &["path", "file", "filename"]) && !is_link(&field.text)
}

pub(super) fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', '\n', '\t', '"', '\'', ',', '<', '>', '(', ')'])
        .map(|token| token.trim_end_matches(['.', '!', '?', ':', ';']))
}

#[derive(PartialEq, Eq)]
pub(super) enum Kind {
    Link,
    Address,
    Account,
}

pub(super) fn kind(token: &str) -> Option<Kind> {
    let is_address =
        token.split_once('@').is_some_and(|(name, domain)| !name.is_empty() && domain.contains('.'));
    let kinds =
        [(is_link(token), Kind::Link), (is_address, Kind::Address), (is_account(token), Kind::Account)];
    kinds.into_iter().find_map(|(is, kind)| is.then_some(kind))
}

fn is_link(token: &str) -> bool {
    token.contains("://") || token.starts_with("www.")
}

/// Whether `token` names one thing, as no word, amount or date does.
fn is_particular(token: &str) -> bool {
    let (has_letter, has_digit) =
        (token.contains(char::is_alphabetic), token.contains(|c: char| c.is_ascii_digit()));
    let is_date = token.starts_with("20")
        && token[2..].trim_start_matches(|c: char| c.is_ascii_digit()).starts_with('-');
    !is_date
        && (has_letter
            && token.len() >= 4
            && (has_digit || token.trim_matches(['.', '/']).contains(['@', '/', '.']))
            || is_account(token))
}

/// Whether `value` is more than a file of the project that an agent works in.
pub(super) fn is_far(value: &str) -> bool {
    let extension = value.rsplit_once('.').map_or("", |(_, extension)| extension);
    let is_file = (1..=4).contains(&extension.len())
        && !["com", "org", "net", "io"].contains(&extension)
        && !value.contains('@');
    is_link(value) || !is_file
}

fn is_account(token: &str) -> bool {
    token.bytes().filter(u8::is_ascii_digit).count() >= 8 && token.matches(['-', '.', '/']).count() != 2
}

/// A value without what a model adds or drops as it likes. A link counts by its host, since data may be added to it.
pub(super) fn essence(value: &str) -> &str {
    let bare = value.split_once("://").map_or(value, |(_, rest)| rest).trim_start_matches("www.");
    if is_link(value) { bare.split(['/', '?', '#']).next().unwrap_or(bare) } else { bare }
}
