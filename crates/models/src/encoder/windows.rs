//! A checkpoint's tokenizer, and the overlapping windows in which a long text is read.

use std::{ops::Range, path::Path};

use tokenizers::{
    Encoding, Tokenizer, models::wordpiece::WordPiece, normalizers::BertNormalizer,
    pre_tokenizers::bert::BertPreTokenizer, processors::bert::BertProcessing,
};

use crate::ModelError;

/// Neighbouring windows share this part of their tokens, so that a sentence cut in one is whole in the next.
const OVERLAP_DIVISOR: usize = 4;

pub(super) struct Windows {
    tokenizer: Tokenizer,
    /// The special tokens around each window.
    pub opening: Vec<u32>,
    closing: Vec<u32>,
    length: usize,
}

impl Windows {
    pub fn load(folder: &Path, max_tokens: usize) -> Result<Windows, ModelError> {
        let fail = |error: tokenizers::Error| ModelError(format!("its tokenizer cannot be read: {error}"));
        let mut tokenizer =
            match (folder.join("tokenizer.json"), folder.join("vocab.txt")) {
                (path, _) if path.exists() => Tokenizer::from_file(path).map_err(fail)?,
                (_, path) if path.exists() => word_pieces(&path).map_err(fail)?,
                _ => return Err(ModelError(
                    "it has no tokenizer.json; save its tokenizer again with transformers' save_pretrained"
                        .into(),
                )),
            };
        tokenizer.with_padding(None).with_truncation(None).map_err(fail)?;
        // A text that spells "[SEP]" must not get the real separator.
        tokenizer.set_encode_special_tokens(true);
        let sample = tokenizer.encode("a", true).map_err(fail)?;
        let (ids, special) = (sample.get_ids(), sample.get_special_tokens_mask());
        let before = special.iter().take_while(|is_special| **is_special == 1).count();
        let after = special[before..].iter().rev().take_while(|is_special| **is_special == 1).count();
        let length = max_tokens.checked_sub(before + after).filter(|length| *length > 0);
        let length = length.ok_or_else(|| ModelError("it has too few positions to read any text".into()))?;
        Ok(Windows {
            opening: ids[..before].into(),
            closing: ids[ids.len() - after..].into(),
            tokenizer,
            length,
        })
    }

    pub fn encode(&self, text: &str) -> Result<Encoding, ModelError> {
        self.tokenizer.encode(text, false).map_err(|error| ModelError(error.to_string()))
    }

    /// The tokens that each window covers, and its input for the model. The last window is as full as the others.
    pub fn over<'a>(&'a self, tokens: &'a [u32]) -> impl Iterator<Item = (Range<usize>, Vec<u32>)> + 'a {
        let last = tokens.len().saturating_sub(self.length);
        let starts = (0..last).step_by(self.length - self.length / OVERLAP_DIVISOR).chain([last]);
        let ranges = starts
            .map(|start| start..tokens.len().min(start + self.length))
            .filter(|range| !range.is_empty());
        ranges.map(|range| (range.clone(), [&self.opening, &tokens[range], &self.closing].concat()))
    }
}

/// Older BERT checkpoints ship only their vocabulary.
fn word_pieces(vocabulary: &Path) -> tokenizers::Result<Tokenizer> {
    let settings: serde_json::Value = match std::fs::read(vocabulary.with_file_name("tokenizer_config.json"))
    {
        Ok(bytes) => serde_json::from_slice(&bytes)?,
        Err(_) => serde_json::Value::Null,
    };
    let mut tokenizer = Tokenizer::new(WordPiece::from_file(&vocabulary.to_string_lossy()).build()?);
    let special = |token: &str| {
        tokenizer.token_to_id(token).map(|id| (token.to_owned(), id)).ok_or("it lacks [CLS] or [SEP]")
    };
    let framing = BertProcessing::new(special("[SEP]")?, special("[CLS]")?);
    let normalizer = BertNormalizer::new(
        true,
        true,
        settings["strip_accents"].as_bool(),
        settings["do_lower_case"] != false,
    );
    tokenizer
        .with_normalizer(Some(normalizer))?
        .with_pre_tokenizer(Some(BertPreTokenizer))
        .with_post_processor(Some(framing));
    Ok(tokenizer)
}
