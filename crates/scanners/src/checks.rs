//! Tests of a matched value that a pattern cannot make: checksums and the like.

use std::{net::Ipv6Addr, ops::Range};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use serde::Deserialize;

/// A test that a rule can name.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Check {
    /// A mailbox before the matched `@domain`, and a real top-level domain.
    Email,
    /// Seven to fifteen digits.
    Phone,
    /// Luhn's checksum on twelve or more digits.
    Luhn,
    /// An IBAN's layout and checksum.
    Iban,
    /// An IPv6 address.
    Ipv6,
    /// A JSON header that names an algorithm.
    Jwt,
    /// Letters and digits that change kind as often as random ones do, unlike a name made of words.
    Random,
    /// The US bank routing checksum.
    UsRouting,
    /// The UK's NHS number.
    UkNhs,
    /// China's resident identity number.
    CnResidentId,
    /// Verhoeff's checksum, which India's Aadhaar uses.
    Verhoeff,
    /// Brazil's CPF.
    BrCpf,
    /// Germany's tax identification number.
    DeTaxId,
    /// France's social security number.
    FrNir,
    /// Spain's DNI and NIE.
    EsDni,
    /// Italy's fiscal code.
    ItFiscalCode,
    /// Poland's PESEL.
    PlPesel,
    /// The Netherlands' BSN.
    NlBsn,
}

impl Check {
    /// The span of the value that passes, which may differ from the matched one.
    pub(crate) fn apply(self, text: &str, span: Range<usize>) -> Option<Range<usize>> {
        match self {
            Check::Email => email(text, span),
            // A pattern cannot tell a last group from the number or word that follows.
            Check::Phone | Check::Luhn | Check::Iban => {
                let shorter =
                    text[span.clone()].rmatch_indices([' ', '\r', '\n']).map(|(at, _)| span.start + at);
                let mut spans = [span.end].into_iter().chain(shorter).map(|end| span.start..end);
                spans.find(|span| self.passes(&text[span.clone()]))
            }
            _ => self.passes(&text[span.clone()]).then_some(span),
        }
    }

    fn passes(self, value: &str) -> bool {
        let digits: Vec<u32> = value.chars().filter_map(|c| c.to_digit(10)).collect();
        let weighted =
            |weights: &[u32]| digits.iter().zip(weights).map(|(digit, weight)| digit * weight).sum::<u32>();
        let last = value.chars().last().unwrap_or(' ').to_ascii_uppercase();
        let letter = |table: &[u8], index: u64| char::from(table[index as usize % table.len()]);
        match (self, digits.len()) {
            (Check::Phone, 7..=15) => true,
            (Check::Luhn, 12..) => luhn(&digits),
            (Check::Iban, _) => {
                value.replace([' ', '-', '\r', '\n'], "").to_uppercase().parse::<iban::Iban>().is_ok()
            }
            (Check::Ipv6, _) => value.parse::<Ipv6Addr>().is_ok(),
            (Check::Jwt, _) => names_an_algorithm(value),
            (Check::Random, _) => looks_random(value),
            (Check::UsRouting, 9) => weighted(&[3, 7, 1, 3, 7, 1, 3, 7, 1]) % 10 == 0,
            (Check::UkNhs, 10) => weighted(&[10, 9, 8, 7, 6, 5, 4, 3, 2, 1]) % 11 == 0,
            (Check::CnResidentId, 17 | 18) => {
                last == letter(
                    b"10X98765432",
                    weighted(&[7, 9, 10, 5, 8, 4, 2, 1, 6, 3, 7, 9, 10, 5, 8, 4, 2]).into(),
                )
            }
            (Check::Verhoeff, _) => verhoeff(&digits),
            (Check::BrCpf, 11) => {
                let weights = [11, 10, 9, 8, 7, 6, 5, 4, 3, 2];
                [weighted(&weights[1..]), weighted(&weights)].map(|sum| sum * 10 % 11 % 10) == digits[9..]
                    && digits.iter().any(|digit| *digit != digits[0])
            }
            (Check::DeTaxId, 11) => {
                let product =
                    digits[..10].iter().fold(10, |product, digit| ((digit + product + 9) % 10 + 1) * 2 % 11);
                (11 - product) % 10 == digits[10]
            }
            (Check::FrNir, 14 | 15) => {
                // Corsica's departments count as numbers.
                let number =
                    value.replace([' ', '.'], "").replace("2A", "19").replace("2B", "18").parse::<u64>();
                number.is_ok_and(|number| 97 - number / 100 % 97 == number % 100)
            }
            (Check::EsDni, 7 | 8) => {
                let prefix = value.chars().next().and_then(|first| "XYZ".find(first)).unwrap_or(0) as u64;
                last == letter(
                    b"TRWAGMYFPDXBNJZSQVHLCKE",
                    digits.iter().fold(prefix, |n, d| n * 10 + u64::from(*d)),
                )
            }
            (Check::ItFiscalCode, _) => last == fiscal_code_letter(value),
            (Check::PlPesel, 11) => weighted(&[1, 3, 7, 9, 1, 3, 7, 9, 1, 3, 1]) % 10 == 0,
            (Check::NlBsn, 9) => weighted(&[9, 8, 7, 6, 5, 4, 3, 2]) % 11 == digits[8],
            _ => false,
        }
    }
}

fn luhn(digits: &[u32]) -> bool {
    let term =
        |(index, digit): (usize, &u32)| if index % 2 == 1 { digit * 2 % 10 + digit / 5 } else { *digit };
    digits.iter().rev().enumerate().map(term).sum::<u32>() % 10 == 0
}

/// Multiplies in the dihedral group of order ten, permuting each digit once more than the last.
fn verhoeff(digits: &[u32]) -> bool {
    let permute = |digit: u32, _| [1, 5, 7, 6, 2, 8, 3, 0, 9, 4][digit as usize];
    let multiply =
        |a: u32, b: u32| (if a < 5 { a + b } else { a + 10 - b }) % 5 + 5 * u32::from((a < 5) != (b < 5));
    digits
        .iter()
        .rev()
        .enumerate()
        .map(|(index, digit)| (0..index % 8).fold(*digit, permute))
        .fold(0, multiply)
        == 0
}

fn fiscal_code_letter(code: &str) -> char {
    const ODD_PLACES: [u8; 26] =
        [1, 0, 5, 7, 9, 13, 15, 17, 19, 21, 2, 4, 18, 20, 11, 3, 6, 8, 12, 14, 16, 10, 22, 25, 24, 23];
    let ranks =
        code.chars().filter_map(|c| c.to_digit(36)).map(|rank| if rank < 10 { rank } else { rank - 10 });
    let terms = ranks
        .take(15)
        .enumerate()
        .map(|(at, rank)| if at % 2 == 0 { ODD_PLACES[rank as usize].into() } else { rank });
    char::from(b'A' + (terms.sum::<u32>() % 26) as u8)
}

fn names_an_algorithm(token: &str) -> bool {
    let header = URL_SAFE_NO_PAD
        .decode(token.split('.').next().unwrap_or_default().trim_end_matches('='))
        .unwrap_or_default();
    serde_json::from_slice::<serde_json::Value>(&header).is_ok_and(|header| header.get("alg").is_some())
}

fn looks_random(value: &str) -> bool {
    let kind = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_uppercase());
    let symbols: Vec<u8> = value.bytes().filter(u8::is_ascii_alphanumeric).collect();
    // A capital before small letters is only the start of a word.
    let is_change = |pair: &&[u8]| {
        kind(&pair[0]) != kind(&pair[1]) && !(pair[0].is_ascii_uppercase() && pair[1].is_ascii_lowercase())
    };
    let changes = symbols.windows(2).filter(is_change).count();
    let has_digit = symbols.iter().any(u8::is_ascii_digit);
    changes >= 3 && changes * if has_digit { 5 } else { 4 } >= symbols.len()
}

/// Patterns start at the `@`, since every word could begin a mailbox.
fn email(text: &str, domain: Range<usize>) -> Option<Range<usize>> {
    let in_mailbox = |byte: &u8| byte.is_ascii_alphanumeric() || b"._%+-".contains(byte);
    let before = &text.as_bytes()[..domain.start];
    let mut start = domain.start - before.iter().rev().take(64).take_while(|byte| in_mailbox(byte)).count();
    if before[..start].ends_with(b"O'") || before[..start].ends_with(b".o'") {
        start =
            start - 2 - before[..start - 2].iter().rev().take(32).take_while(|byte| in_mailbox(byte)).count();
    }
    // The letter of an escape such as \n is no part of the mailbox.
    start += usize::from(before[..start].ends_with(b"\\") && start < domain.start);
    start += before[start..].iter().take_while(|byte| !byte.is_ascii_alphanumeric()).count();
    let word = before[start.saturating_sub(128)..start]
        .rsplit(|byte| !in_mailbox(byte) && !b":/".contains(byte))
        .next()?;
    let is_login =
        word.windows(3).rposition(|w| w == b"://").is_some_and(|at| !word[at + 3..].contains(&b'/'));

    let shorter = text[domain.clone()].rmatch_indices('.').map(|(at, _)| domain.start + at);
    let end = [domain.end].into_iter().chain(shorter.take(1)).find(|end| {
        let host = text[domain.start + 1..*end].to_ascii_lowercase();
        let is_private =
            [".example", ".test", ".invalid", ".internal", ".corp"].iter().any(|tld| host.ends_with(tld));
        host.contains('.')
            && (is_private || psl::suffix(host.as_bytes()).is_some_and(|suffix| suffix.is_known()))
    })?;
    // `ssh deploy@host` and `deploy@host:/srv` name an account, and `self.w@h.to(cpu)` multiplies.
    let is_account =
        text[..start].ends_with("ssh ") || [":/", ":~"].iter().any(|next| text[end..].starts_with(next));
    let is_code = text[start..].starts_with("self.");
    (start < domain.start && !is_login && !is_account && !is_code).then_some(start..end)
}

/// Shannon entropy, in bits a byte.
pub(crate) fn entropy(value: &str) -> f32 {
    let mut counts = [0u32; 256];
    value.bytes().for_each(|byte| counts[usize::from(byte)] += 1);
    let shares = counts.iter().filter(|count| **count > 0).map(|count| *count as f32 / value.len() as f32);
    shares.map(|share| -share * share.log2()).sum()
}

/// Whether the digits at either end of `span` run on, as in a version, a decimal or a longer serial number.
pub(crate) fn is_part_of_a_number(text: &str, span: &Range<usize>) -> bool {
    let bytes = text.as_bytes();
    let joined =
        |range: Range<usize>| matches!(bytes.get(range), Some([b'0'..=b'9', b'.' | b'-', b'0'..=b'9']));
    let is_number = !text[span.clone()].contains(|c: char| c.is_ascii_lowercase());
    is_number
        && (span.start >= 2 && joined(span.start - 2..span.start + 1)
            || joined(span.end.max(1) - 1..span.end + 2))
}
