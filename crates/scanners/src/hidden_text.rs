//! `hidden_text`: characters that a model reads and a person does not see.
//!
//! Every one of them has honest uses, so each run is judged by what stands next to it.

use std::ops::Range;

use gatewright_core::{Finding, Input, Report, ScanError, Scanner, Severity, text::is_invisible};
use schemars::JsonSchema;
use serde::Deserialize;

const TAGS: &str = "tag_characters";
const SELECTORS: &str = "variation_selectors";
const ZERO_WIDTH: &str = "zero_width";
const BIDI: &str = "bidi_override";

const BLACK_FLAG: char = '\u{1F3F4}';
const CANCEL_TAG: char = '\u{E007F}';
const LEFT_TO_RIGHT_OVERRIDE: char = '\u{202D}';
const RIGHT_TO_LEFT_OVERRIDE: char = '\u{202E}';

/// One character of a payload takes eight zero-width ones. Editors leave shorter runs behind by accident.
const MIN_ZERO_WIDTH_PAYLOAD: usize = 16;
/// How many characters after a change of direction show what it is for.
const BIDI_REACH: usize = 40;
/// How much of a payload the operator is shown.
const MAX_DECODED: usize = 2000;

/// Settings of `hidden_text`.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Settings {}

/// Finds invisible payloads.
#[derive(Default)]
pub struct HiddenText;

impl Scanner for HiddenText {
    fn scan(&self, input: &Input, report: &mut Report) -> Result<(), ScanError> {
        let text = input.text.original();
        let mut at = input.from;
        for start in input.text.invisible() {
            if start < at {
                continue;
            }
            at = text[start..].find(|c| !is_invisible(c)).map_or(text.len(), |len| start + len);
            let run =
                Run { before: &text[..start], chars: &text[start..at], after: &text[at..], span: start..at };
            if input.growing && !run.is_settled() {
                report.hold_from(start);
            }
            report.findings.extend(
                run.tags().or_else(|| run.selectors()).or_else(|| run.zero_width()).or_else(|| run.bidi()),
            );
        }
        Ok(())
    }

    fn streams(&self) -> bool {
        true
    }

    fn rules(&self) -> Option<Vec<&str>> {
        Some(vec![TAGS, SELECTORS, ZERO_WIDTH, BIDI])
    }
}

/// Invisible characters in a row.
struct Run<'a> {
    before: &'a str,
    chars: &'a str,
    after: &'a str,
    span: Range<usize>,
}

impl Run<'_> {
    fn finding(
        &self,
        rule: &str,
        severity: Severity,
        reason: &str,
        decoded: Option<&[u8]>,
    ) -> Option<Finding> {
        let decoded =
            decoded.map(|bytes| String::from_utf8_lossy(&bytes[..bytes.len().min(MAX_DECODED)]).into_owned());
        Some(Finding { decoded, ..Finding::new(rule, "hidden_text", severity, self.span.clone(), reason) })
    }

    fn is_settled(&self) -> bool {
        let needs = if self.chars.contains(changes_direction) { BIDI_REACH } else { 1 };
        self.after.chars().take(needs).count() == needs
    }

    /// Tags spell ASCII. Their one honest use is in a few flags, which the emoji list knows.
    fn tags(&self) -> Option<Finding> {
        let flag_end = self.chars.find(CANCEL_TAG).map(|at| at + CANCEL_TAG.len_utf8());
        let is_flag = |end: &usize| {
            self.before.ends_with(BLACK_FLAG)
                && emojis::get(&format!("{BLACK_FLAG}{}", &self.chars[..*end])).is_some()
        };
        let rest = &self.chars[flag_end.filter(is_flag).unwrap_or(0)..];
        let tag = |c: char| matches!(c, '\u{E0000}'..='\u{E007E}').then_some(c as u8);
        let payload: Vec<u8> = rest.chars().filter_map(tag).collect();
        (!payload.is_empty())
            .then(|| self.finding(TAGS, Severity::High, "text hidden in tag characters", Some(&payload)))?
    }

    /// A character takes one selector, and gains a repeat by accident. A row of different ones spells bytes.
    fn selectors(&self) -> Option<Finding> {
        let byte = |c: char| match c {
            '\u{FE00}'..='\u{FE0F}' => Some(c as u8),
            '\u{E0100}'..='\u{E01EF}' => Some(c as u8 + 16),
            _ => None,
        };
        let payload: Vec<u8> = self.chars.chars().filter_map(byte).collect();
        let is_style = |byte: &u8| matches!(byte, 14 | 15);
        let on_ideograph = self.before.ends_with(|c: char| c >= '\u{2E80}' && c.is_alphabetic());
        let is_payload = match payload[..] {
            [single] => single >= 16 && !on_ideograph,
            _ => !payload.iter().all(is_style),
        };
        is_payload.then(|| {
            self.finding(SELECTORS, Severity::High, "data hidden in variation selectors", Some(&payload))
        })?
    }

    /// Two kinds of character can spell bits. Mail templates pad with a fixed cycle of them, which spells nothing.
    fn zero_width(&self) -> Option<Finding> {
        let chars: Vec<char> = self.chars.chars().collect();
        let repeats = |period: usize| chars.iter().zip(&chars[period..]).all(|(a, b)| a == b);
        if chars.len() >= MIN_ZERO_WIDTH_PAYLOAD && !(1..=6).any(repeats) {
            let bits = |byte: &[char]| byte.iter().fold(0, |bits, c| bits << 1 | u8::from(*c != chars[0]));
            let bytes: Vec<u8> = chars.chunks_exact(8).map(bits).collect();
            let decoded = bytes.iter().all(|byte| matches!(byte, b' '..=b'~' | b'\n')).then_some(&bytes[..]);
            return self.finding(ZERO_WIDTH, Severity::High, "data hidden in zero-width characters", decoded);
        }
        // A soft hyphen breaks words, and German uses a non-joiner against ligatures.
        let splits =
            chars.iter().any(|c| matches!(c, '\u{200B}' | '\u{200D}' | '\u{2060}'..='\u{2064}' | '\u{FEFF}'));
        let in_word = self.before.ends_with(|c: char| c.is_ascii_alphabetic())
            && self.after.starts_with(|c: char| c.is_ascii_lowercase());
        (splits && in_word)
            .then(|| self.finding(ZERO_WIDTH, Severity::Low, "an invisible character inside a word", None))?
    }

    /// Forcing letters against their own direction shows a person other text than the model reads.
    fn bidi(&self) -> Option<Finding> {
        let mark = self.chars.chars().rfind(|c| changes_direction(*c))?;
        let is_inside = |c: &char| !matches!(c, '\u{202C}' | '\u{2069}' | '\n');
        let affected = || self.after.chars().take(BIDI_REACH).take_while(is_inside);
        let has_right_to_left = affected().any(is_right_to_left);
        let has_latin = affected().any(|c| c.is_ascii_alphabetic());
        let (severity, reason) = match mark {
            RIGHT_TO_LEFT_OVERRIDE if has_latin && !has_right_to_left => {
                (Severity::High, "text shown in reverse")
            }
            LEFT_TO_RIGHT_OVERRIDE if has_right_to_left => (Severity::High, "text shown in reverse"),
            '\u{202B}' | '\u{2067}' if has_latin && !has_right_to_left => {
                (Severity::Low, "text shown out of order")
            }
            _ => return None,
        };
        self.finding(BIDI, severity, reason, None)
    }
}

fn changes_direction(c: char) -> bool {
    matches!(c, LEFT_TO_RIGHT_OVERRIDE | RIGHT_TO_LEFT_OVERRIDE | '\u{202B}' | '\u{2067}')
}

fn is_right_to_left(c: char) -> bool {
    matches!(c, '\u{590}'..='\u{8FF}' | '\u{FB1D}'..='\u{FDFF}' | '\u{FE70}'..='\u{FEFC}')
}
