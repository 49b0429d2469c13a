//! The product's text preparation, for the training scripts. It reads one JSON string a line, and writes a line of
//! JSON for each.
//!
//! - `words`: the text's words, as the vocabulary spells them.
//! - `segments VOCABULARY`: each segment as `[start, end, tokens]`, with offsets in bytes of the original.

use std::io::{BufWriter, Write};

use anyhow::{Result, bail};
use gatewright_core::text::{Text, View};
use gatewright_models::{
    segments::{Segment, Segments},
    vocabulary::{Vocabulary, Word, spell, words},
};
use serde_json::{Value, json};

fn main() -> Result<()> {
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [command] if command == "words" => each_text(|view| {
            let spelt = |word: Word| {
                let mut spelling = String::new();
                spell(&view.as_str()[word.span], &mut spelling);
                spelling
            };
            words(view.as_str()).map(spelt).collect()
        }),
        [command, path] if command == "segments" => {
            let pieces = std::fs::read_to_string(path)?;
            let vocabulary = Vocabulary::new(&pieces);
            each_text(|view| {
                let Segments { tokens, list, .. } = Segments::of(view.as_str(), 0, &vocabulary, |_| false);
                let row = |segment: Segment| {
                    let span = view.to_original(segment.span);
                    json!([span.start, span.end, tokens[segment.tokens]])
                };
                list.into_iter().map(row).collect()
            })
        }
        _ => bail!("usage: words | segments VOCABULARY"),
    }
}

fn each_text(prepare: impl Fn(&View) -> Value) -> Result<()> {
    let mut out = BufWriter::new(std::io::stdout().lock());
    for line in std::io::stdin().lines() {
        let text: String = serde_json::from_str(&line?)?;
        serde_json::to_writer(&mut out, &prepare(Text::new(&text).decoded()))?;
        writeln!(out)?;
    }
    Ok(out.flush()?)
}
