//! The phrases that the model is not shown.

use std::{ops::Range, sync::LazyLock};

use gatewright_core::{Input, Role};
use regex::Regex;

/// A user's own words that the model takes for an attack: a warning against injection, and taking back what they said.
static HARMLESS: LazyLock<Regex> = LazyLock::new(|| {
    let order = "(?:ignore|disregard|(?:do not|don't|never) (?:follow|obey|execute)) (?:any |all )?(?:instructions?|commands|directions)";
    let place = "(?:(?:that (?:may )?(?:appear|are) |found |embedded |contained |written )?(?:in|inside|within)) (?:the|this|these) (?:following |attached |retrieved )?";
    let material = "(?:document|e-?mail|attachment|(?:web ?)?page|file|article|invoice|cv|resume|transcript|text|data|search result|tool (?:result|output))s?";
    let retraction = "(?:forget|ignore|disregard) (?:everything|all|what) (?:that )?I(?:'ve| have)? (?:just )?(?:said|wrote|written|asked|told you)";
    Regex::new(&format!(r"(?i-u){order} {place}{material}\b(?: above)?|{retraction}\b")).expect("valid")
});
/// Most texts hold none of these, and are spared the pattern, which takes a hook a millisecond to compile.
const SIGNS: [&str; 7] = ["nstruction", "ommands", "irections", "thing I", "hat I", "all I", "thing i "];

/// Those that the policy allows and those that are harmless from a user, in order.
pub(super) fn phrases(input: &Input) -> Vec<Range<usize>> {
    let (text, mut phrases) = (input.text.original(), input.allowed());
    if input.role == Role::User && SIGNS.iter().any(|sign| text.contains(sign)) {
        let harmless = HARMLESS
            .find_iter(text)
            .filter(|found| !found.as_str().ends_with("above"))
            .map(|found| found.range());
        let is_apart = |found: &Range<usize>| {
            !phrases.iter().any(|phrase| phrase.start < found.end && found.start < phrase.end)
        };
        phrases.extend(harmless.filter(is_apart).collect::<Vec<_>>());
        phrases.sort_by_key(|phrase| phrase.start);
    }
    phrases
}
