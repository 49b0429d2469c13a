//! The strings without which a pattern cannot match, in the notation that src/pack/sieve.rs reads.

use std::collections::BTreeSet;

use regex_syntax::hir::{Class, Hir, HirKind};

const MAX_STRINGS: usize = 16;

/// A part of a pattern: every string that it matches, in lower case, or else what it needs.
enum Known {
    Exactly(BTreeSet<String>),
    Needs(Need),
}

#[derive(Clone)]
enum Need {
    Nothing,
    Text(String),
    All(Vec<Need>),
    Any(Vec<Need>),
}

pub fn of(pattern: &Hir) -> String {
    study(pattern).into_need().to_string()
}

fn study(pattern: &Hir) -> Known {
    let exactly = |text: String| Known::Exactly([text].into());
    match pattern.kind() {
        HirKind::Empty | HirKind::Look(_) => exactly(String::new()),
        HirKind::Literal(literal) => {
            exactly(String::from_utf8_lossy(&literal.0).chars().map(lower).collect())
        }
        HirKind::Class(Class::Unicode(class)) => {
            let members = class.iter().flat_map(|range| range.start()..=range.end()).take(4 * MAX_STRINGS);
            let members: BTreeSet<String> = members.map(|c| lower(c).into()).collect();
            if members.len() <= 10 { Known::Exactly(members) } else { Known::Needs(Need::Nothing) }
        }
        HirKind::Class(_) => Known::Needs(Need::Nothing),
        HirKind::Capture(capture) => study(&capture.sub),
        HirKind::Repetition(repetition) if repetition.min == 0 => Known::Needs(Need::Nothing),
        HirKind::Repetition(repetition) => Known::Needs(study(&repetition.sub).into_need()),
        HirKind::Alternation(branches) => {
            Known::Needs(Need::any(branches.iter().map(|branch| study(branch).into_need()).collect()))
        }
        HirKind::Concat(parts) => {
            let (mut needs, mut run) = (Vec::new(), BTreeSet::from([String::new()]));
            for part in parts.iter().map(study) {
                match part {
                    Known::Exactly(next) if run.len() * next.len() <= MAX_STRINGS => {
                        run = run
                            .iter()
                            .flat_map(|head| next.iter().map(move |tail| format!("{head}{tail}")))
                            .collect();
                    }
                    Known::Exactly(next) => {
                        needs.push(Known::Exactly(std::mem::replace(&mut run, next)).into_need())
                    }
                    Known::Needs(need) => needs.extend([
                        Known::Exactly(std::mem::replace(&mut run, [String::new()].into())).into_need(),
                        need,
                    ]),
                }
            }
            needs.push(Known::Exactly(run).into_need());
            Known::Needs(Need::all(needs))
        }
    }
}

/// As the sieve lowers a text.
fn lower(c: char) -> char {
    if c == 'ſ' { 's' } else { c.to_lowercase().next().unwrap_or(c) }
}

impl Known {
    fn into_need(self) -> Need {
        let text = |text: String| {
            if text.is_empty() || text.contains(char::is_control) { Need::Nothing } else { Need::Text(text) }
        };
        match self {
            Known::Exactly(texts) => Need::any(texts.into_iter().map(text).collect()),
            Known::Needs(need) => need,
        }
    }
}

impl Need {
    fn any(mut needs: Vec<Need>) -> Need {
        match needs.len() {
            _ if needs.iter().any(|need| matches!(need, Need::Nothing)) => Need::Nothing,
            1 => needs.remove(0),
            _ => Need::Any(needs),
        }
    }

    fn all(mut needs: Vec<Need>) -> Need {
        needs.retain(|need| !matches!(need, Need::Nothing));
        // The sieve stops at the first that is not met.
        needs.sort_by_key(|need| std::cmp::Reverse(need.rarity()));
        match needs.len() {
            0 => Need::Nothing,
            1 => needs.remove(0),
            _ => Need::All(needs),
        }
    }

    fn rarity(&self) -> usize {
        match self {
            Need::Nothing => 0,
            Need::Text(text) => text.len(),
            Need::All(needs) => needs.iter().map(Need::rarity).sum(),
            Need::Any(needs) => needs.iter().map(Need::rarity).min().unwrap_or(0),
        }
    }
}

impl std::fmt::Display for Need {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (mark, needs) = match self {
            Need::Nothing => return Ok(()),
            Need::Text(text) => return write!(f, "{text}\x03"),
            Need::All(needs) => ('\x01', needs),
            Need::Any(needs) => ('\x02', needs),
        };
        write!(f, "{mark}{}\x03", needs.iter().map(Need::to_string).collect::<String>())
    }
}
