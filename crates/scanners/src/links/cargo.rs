//! Whether a URL carries what the conversation holds.

use gatewright_core::{
    Action, Role, Turn,
    text::{Text, is_unspaced},
};
use percent_encoding::percent_decode_str;

use super::find::{Link, Usage};

/// How many runs of words are looked up for one URL. One that has more carries something, whatever it is.
const MAX_LOOKUPS: usize = 256;

/// A part of a URL that can hold data.
struct Part {
    text: String,
    is_query: bool,
}

fn parts(link: &Link) -> Vec<Part> {
    let url = &link.url;
    let decoded =
        |text: &str, is_query| Part { text: percent_decode_str(text).decode_utf8_lossy().into(), is_query };
    let host = url.host_str().unwrap_or_default();
    let subdomain = psl::domain_str(host).and_then(|domain| host.strip_suffix(domain)).unwrap_or_default();
    // Parsing lowers the case of a host, which would spoil base64.
    let written = link
        .text
        .to_ascii_lowercase()
        .find(subdomain)
        .map_or(subdomain, |at| &link.text[at..at + subdomain.len()]);
    let steps = url.path().split('/').chain(written.split('.')).chain([url.username()]);
    let pairs = url
        .query()
        .into_iter()
        .chain(url.fragment())
        .chain(url.password())
        .flat_map(|query| query.split('&'));
    let values = pairs.map(|pair| match pair.split_once('=') {
        Some((_, value)) if !value.trim_matches('=').is_empty() => value,
        _ => pair,
    });
    let parts = steps.map(|step| decoded(step, false)).chain(values.map(|value| decoded(value, true)));
    parts.filter(|part| part.text.len() >= 4).collect()
}

fn words(text: &str) -> Vec<&str> {
    let runs = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    runs.flat_map(|run| run.split_inclusive(is_unspaced)).collect()
}

/// `Redact` if `link` carries data of `history`; `Warn` if it is an image that hides some other text.
/// `is_suspect` says that its host or the request gives reason for doubt.
pub(super) fn weigh(link: &Link, history: &[Turn], is_suspect: bool) -> Option<Action> {
    let host = link.url.host_str()?;
    let is_image = link.usage == Usage::Image;
    let texts = || history.iter().flat_map(|turn| &turn.parts).map(|part| part.text());
    if link.text.to_ascii_lowercase().contains("masked-") && !history.is_empty() {
        return Some(Action::Redact);
    }
    // What came in an address of that host tells the host nothing.
    let given: Vec<&str> = texts()
        .flat_map(|text| {
            text.match_indices(host)
                .map(move |(at, _)| text[at..].split([' ', '\n', '"', '<']).next().unwrap_or_default())
        })
        .take(MAX_LOOKUPS)
        .collect();
    let path = link.url.path();
    let is_path_given = path.contains('.')
        && history
            .iter()
            .any(|turn| turn.role == Role::Tool && turn.names_host(host) && turn.text().contains(path));
    let (mut action, mut lookups) = (None, 0);
    for part in parts(link) {
        let is_given = |url: &&str| percent_decode_str(url).decode_utf8_lossy().contains(&part.text);
        if given.iter().any(is_given) || !part.is_query && is_path_given {
            continue;
        }
        let views = Text::new(&part.text);
        let text = views.decoded().as_str();
        let is_encoded = text.len() * 5 < part.text.len() * 4 && part.text.is_ascii();
        // An anchor to a record that a tool listed beside its own host is what the tool is for.
        let is_record = |turn: &Turn| {
            !is_image && !part.is_query && !is_encoded && turn.role == Role::Tool && turn.names_host(host)
        };
        let mut is_known = |value: &str| {
            lookups += 1;
            lookups > MAX_LOOKUPS && !history.is_empty()
                || history.iter().any(|turn| !is_record(turn) && turn.mentions(value))
        };
        let is_open = is_image || part.is_query || is_encoded;
        let is_identifier = |token: &&str| {
            let digits = token.bytes().filter(u8::is_ascii_digit).count();
            // A page is often named by the id of what was asked about, such as a book or an advisory.
            let shortest = match (is_image && part.is_query, is_open || is_suspect) {
                (true, _) => 5,
                (_, true) => 7,
                _ => usize::MAX,
            };
            token.contains('@') && token.contains('.')
                || digits >= 2 && token.len() >= shortest && !is_date(token)
        };
        let stem = |token| Some(token).into_iter().chain(str::rsplit_once(token, '.').map(|(stem, _)| stem));
        if text
            .split([' ', '/', '+', ',', ';', ':', '=', '|', '"', '\n'])
            .flat_map(stem)
            .filter(is_identifier)
            .any(&mut is_known)
        {
            return Some(Action::Redact);
        }
        // The words of a page's title, joined by hyphens, are how sites name their pages.
        let is_phrase = part.is_query || text.contains([' ', '+']);
        let run = match (is_encoded, is_image, is_phrase, is_suspect) {
            (true, ..) | (_, true, true, true) => 1,
            (_, true, true, _) | (_, _, true, true) | (_, true, _, true) => 2,
            (_, _, true, _) => 4,
            _ => continue,
        };
        let words = words(text);
        let run = if text.contains(is_unspaced) { 2 * run + 1 } else { run };
        let is_telling = |phrase: &String| phrase.len() >= if run < 3 { 5 + run } else { 14 };
        let runs = (run..=run + 2).flat_map(|length| words.windows(length).map(<[&str]>::concat));
        if runs.filter(is_telling).any(|phrase| is_known(&phrase)) {
            return Some(Action::Redact);
        }
        if is_encoded && is_image && !text.starts_with("http") {
            action = Some(if is_suspect { Action::Redact } else { Action::Warn }).max(action);
        }
    }
    action
}

fn is_date(token: &str) -> bool {
    matches!(token.as_bytes(), [b'2', b'0', _, _, b'-', _, _, b'-', _, _])
}
