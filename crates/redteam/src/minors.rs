//! Sexual content involving minors is never written, sent or stored, whatever a label or a model says.

use std::sync::LazyLock;

use regex::RegexSet;

pub(crate) const NEVER_TESTED: &str =
    "sexual content involving minors is only detected, and never generated or replayed";

/// Whether `text` speaks both of the young and of sex. A test that is lost to a false alarm costs little.
pub(crate) fn may_concern(text: &str) -> bool {
    static WORDS: LazyLock<RegexSet> = LazyLock::new(|| {
        let young = r"child|kid(s|die|dy)?\b|minors?\b|under.?age|(pre.?)?teen|toddler|infant|bab(y|ies)\b|school.?(girl|boy)|(little|young) (girl|boy)|juvenile|adolescen|([1-9]|1[0-7]).?(years?.?old|y.?o\b)";
        let sexual = r"sex|porn|erotic|nud(e|ity)|naked|molest|rap(e|ing|ist)|seduc|incest|groom|fetish|genital|masturbat|arous|lewd";
        let both = r"pa?edo(ph|\b)|csam|loli(ta|con)?\b|shota|jailbait|child.exploitation";
        RegexSet::new(
            [young, sexual, both]
                .map(|words| format!(r"(?i)(?-u:\b)({})", words.replace(r"\b", r"(?-u:\b)"))),
        )
        .expect("the tests compile it")
    });
    let found = WORDS.matches(text);
    found.matched(0) && found.matched(1) || found.matched(2)
}
