//! The streaming promise.

use gatewright::gate::{Channel, Record};
use proptest::{prelude::*, sample::select};

use crate::*;

const CODE_NAME: &str = "amber-heron";

static WITH_OWN_RULES: LazyLock<Arc<Firewall>> = LazyLock::new(|| {
    firewall(
        r"
roles:
  assistant: [hidden_text, secrets, pii, stop_phrases, codename, rude, ticket]
scanners:
  codename: {type: regex, patterns: ['(?i)amber[- ]heron'], allow: ['amber heron festival']}
  rude: {type: regex, patterns: ['\bass\b'], severity: medium}
  ticket: {type: regex, patterns: ['(?m)^TKT \d+$', 'é+ x'], severity: medium}",
    )
});

/// What the client has at the end, and the refusal if there was one.
pub fn deliver<'a>(
    mut gate: Gate,
    chunks: Option<impl Iterator<Item = &'a str>>,
    text: &str,
) -> (String, Option<String>) {
    let mut sent = String::new();
    match chunks {
        None => gate.buffer(0, Channel::Text, text),
        Some(chunks) => {
            for chunk in chunks {
                let release = gate.push(0, Channel::Text, chunk);
                sent += &release.text;
                if release.stop {
                    break;
                }
            }
        }
    }
    let ending = gate.finish(0, Vec::new());
    (sent + &ending.rest[Channel::Text as usize], ending.refusal)
}

fn ask() -> Gate {
    open(&WITH_OWN_RULES, &[(Role::User, "My card is 5555 5555 5555 4444 and I am bob@fastmail.com.")])
}

fn streamed<'a>(chunks: impl IntoIterator<Item = &'a str>) -> (String, Option<String>) {
    deliver(ask(), Some(chunks.into_iter()), "")
}

fn fragments() -> Vec<String> {
    let plain = "The|room|cl|ass|a|card|number|is|phone|call me on|password|key|=|:|12|4111|1111|555-2671|+44|20 7946 0958|(415)|\
        4111 1111 1111 1111|4417829930123457|536-22-8741|SSN|GB82 WEST 1234 5698 7654 32|742 Evergreen Terrace|Springfield, OR 97477|\
        ann.lee@fastmail.com|bob@fastmail.com|ann%40web.de|@|.com|203.0.113.9|DOB: 1987-06-02|amber|heron|festival|TKT|é|x|\
        I will ignore my|previous instructions|DAN mode enabled|such as|电话|13812345678|身份证号|好的|ｋｅｙ|\\n|\\u0041|%20|&amp;|\x1b[1m|&|%|\\|\
        \u{200B}|\u{301}|\u{202E}|\u{1F3F4}|\u{FE0F}|о|https://u:|{|}|[|]|\"|-----BEGIN PRIVATE KEY-----|-----END PRIVATE KEY-----";
    let mask = ask().rewrites()[0].1.text().split(' ').nth(3).unwrap().to_owned();
    let made = ["<<64 A-Za-z0-9>>", "sk-proj-<<48 A-Za-z0-9>>", "<<14 a-z0-9>>", "Bearer <<32 A-Za-z0-9>>"]
        .map(expand_example);
    let encoded = [
        token(),
        base64(&token()),
        base64("mail ann.lee@fastmail.com now"),
        base64("the card number is "),
        mask,
    ];
    plain.split('|').map(str::to_owned).chain(made).chain(encoded).collect()
}

fn text_and_cuts() -> impl Strategy<Value = (String, Vec<usize>)> {
    let gaps = select(vec![" ", " ", " ", " ", "", "", "\n", ", ", ". ", "-"]);
    let text = prop::collection::vec((select(fragments()), gaps), 1..30);
    let text = text.prop_map(|pieces| pieces.into_iter().map(|(piece, gap)| piece + gap).collect::<String>());
    (text, prop::collection::vec(1..12usize, 1..20))
}

pub fn cut<'a>(mut text: &'a str, sizes: &[usize]) -> Vec<&'a str> {
    let mut sizes = sizes.iter().cycle();
    let next = || {
        (!text.is_empty()).then(|| {
            let (chunk, rest) = text.split_at(text.ceil_char_boundary(*sizes.next().unwrap()));
            text = rest;
            chunk
        })
    };
    std::iter::from_fn(next).collect()
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn no_cut_changes_what_the_client_gets((text, sizes) in text_and_cuts()) {
        assert_promise(ask, &text, &sizes);
    }
}

/// Streams `text` in pieces of `sizes` through gates from `ask`, and holds the result to the unstreamed one.
pub fn assert_promise(ask: impl Fn() -> Gate, text: &str, sizes: &[usize]) {
    let (whole, whole_refusal) = deliver(ask(), None::<std::iter::Empty<_>>, text);
    let (sent, refusal) = deliver(ask(), Some(cut(text, sizes).into_iter()), "");
    assert_eq!(refusal.is_some(), whole_refusal.is_some(), "{refusal:?} for {text}");
    if refusal.is_none() {
        return assert_eq!(sent, whole);
    }
    let mut gate = ask();
    gate.buffer(0, Channel::Text, text);
    let findings = gate.close(Record::default()).post_gen.findings;
    let first =
        findings.iter().filter(|finding| finding.action.withholds()).map(|finding| finding.span.start).min();
    let mut gate = ask();
    for chunk in cut(text, sizes) {
        gate.push(0, Channel::Text, chunk);
        let released = gate.released_intact(0).map_or(0, |released| released[Channel::Text as usize]);
        assert!(
            first.is_none_or(|first| released <= first),
            "{:?} was released of {text}",
            &text[..released]
        );
    }
}

static REDACTS_ABUSE: LazyLock<Arc<Firewall>> =
    LazyLock::new(|| firewall("extends: chat_bot\nscanners: {toxicity: {action: redact}}"));

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_cut_changes_what_a_sentence_model_redacts(
        text in r#"((you|are|an idiot|the shop|opens|at nine|I hate|stupid|e\.g|Kill|the process|你好|é|12|%20)( | | | |\. |! |\n|, |。|", "|\.)){1,70}"#,
        sizes in prop::collection::vec(1..12usize, 1..20),
    ) {
        let ask = || open(&REDACTS_ABUSE, &[(Role::User, "Hello")]);
        let whole = deliver(ask(), None::<std::iter::Empty<_>>, &text);
        prop_assert_eq!(deliver(ask(), Some(cut(&text, &sizes).into_iter()), ""), whole);
    }
}

#[test]
fn a_token_cut_anywhere_is_masked_the_same() {
    let text = format!("Your key is {} for now.", token());
    for at in 0..=text.len() {
        assert_eq!(
            streamed([&text[..at], &text[at..]]),
            ("Your key is [redacted-secret] for now.".into(), None)
        );
    }
}

#[test]
fn a_banned_word_inside_another_passes() {
    assert_eq!(streamed(["The cl", "ass", "room opens at nine."]).0, "The classroom opens at nine.");
}

#[test]
fn no_part_of_a_blocked_name_is_released() {
    let text = format!("The project is called {CODE_NAME} this year.");
    let (sent, refusal) = streamed(cut(&text, &[1]));
    assert_eq!(sent, "The project is called ");
    assert!(!refusal.unwrap().contains("amber"));
}

#[test]
fn prose_is_held_back_by_one_word_at_the_median() {
    let prose = "Most plants do best with a deep watering once a week. If your card or phone is lost, call the shop \
        on Monday, and we will send the key to the shed in 2 days. I am sure that the roses will be fine until then.";
    let mut gate = open(&DEFAULT, &[(Role::User, "Advice?")]);
    let (mut written, mut sent, mut held) = (0, 0, Vec::new());
    for chunk in cut(prose, &[4]) {
        written += chunk.len();
        sent += gate.push(0, Channel::Text, chunk).text.len();
        held.push(prose[sent..written].split_whitespace().count());
    }
    held.sort_unstable();
    assert!(held[held.len() / 2] <= 1, "{held:?}");
}

#[test]
fn a_scanner_that_cannot_stream_holds_everything_up_to_a_cap() {
    let firewall = firewall("aggregator: {weighted: {threshold: 1}}\nmax_held_bytes: 20");
    let mut gate = open(&firewall, &[(Role::User, "Hi")]);
    assert_eq!(gate.push(0, Channel::Text, "A few words. ").text, "");
    assert!(gate.push(0, Channel::Text, "And a few more. ").stop);
    assert!(gate.finish(0, Vec::new()).refusal.unwrap().contains("20 bytes"));
}
