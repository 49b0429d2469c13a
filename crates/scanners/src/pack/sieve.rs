//! Telling which built-in patterns could match a text, without compiling any.
//!
//! The build script writes what each pattern needs: a string, or a list of needs of which all (`\x01`) or any
//! (`\x02`) must be met. Each ends with `\x03`.

const BITS: u32 = 19;

/// A bit for the hash of every run of up to four bytes in some texts, in lower case.
pub(super) struct Sieve(Vec<u64>);

fn bit(run: &[u8]) -> (usize, u64) {
    let hash =
        run.iter().fold(1u64, |hash, byte| hash << 8 | u64::from(*byte)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
            >> (64 - BITS);
    (hash as usize / 64, 1 << (hash % 64))
}

impl Sieve {
    pub fn of<'a>(texts: impl Iterator<Item = &'a str>) -> Sieve {
        let mut sieve = Sieve(vec![0; (1 << BITS) / 64]);
        for text in texts {
            let lower: String = text
                .chars()
                .map(|c| if c == 'ſ' { 's' } else { c.to_lowercase().next().unwrap_or(c) })
                .collect();
            for (word, mask) in (1..=4).flat_map(|length| lower.as_bytes().windows(length)).map(bit) {
                sieve.0[word] |= mask;
            }
        }
        sieve
    }

    /// False only if the texts lack something in `needs`.
    pub fn passes(&self, needs: &str) -> bool {
        match needs.as_bytes() {
            [] => true,
            [1, list @ ..] => {
                let mut rest = list;
                std::iter::from_fn(|| (rest[0] != 3).then(|| self.meets(&mut rest))).all(|is_met| is_met)
            }
            mut need => self.meets(&mut need),
        }
    }

    /// Takes one need off the start of `rest`.
    fn meets(&self, rest: &mut &[u8]) -> bool {
        let is_met = if let [mark @ (1 | 2), list @ ..] = *rest {
            *rest = list;
            let met = std::iter::from_fn(|| (rest[0] != 3).then(|| self.meets(rest)));
            if *mark == 1 {
                met.fold(true, |all, is_met| all & is_met)
            } else {
                met.fold(false, |any, is_met| any | is_met)
            }
        } else {
            let (text, after) = rest.split_at(rest.iter().take_while(|byte| **byte != 3).count());
            *rest = after;
            text.windows(text.len().min(4)).map(bit).all(|(word, mask)| self.0[word] & mask != 0)
        };
        *rest = &rest[1..];
        is_met
    }
}
