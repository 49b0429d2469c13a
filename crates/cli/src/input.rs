//! Reading files and standard input.

use std::{
    fs::File,
    io::{BufRead, BufReader, Read},
    path::Path,
};

use anyhow::{Context, Result, bail};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;
use gatewright_llm::parse_json;
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde_json::Value;

/// The most bytes of one text or one row.
const MAX_BYTES: usize = 64 << 20;
const BATCH_BYTES: usize = 1 << 20;

pub struct Source {
    pub name: String,
    reader: BufReader<Box<dyn Read>>,
}

impl Source {
    /// Opens a file, or standard input for `-`. `progress` counts the bytes of a file.
    pub fn open(path: &Path, progress: &ProgressBar) -> Result<Source> {
        let (name, bytes): (String, Box<dyn Read>) = if path == "-" {
            ("stdin".into(), Box::new(std::io::stdin()))
        } else {
            let name = path.display().to_string();
            let file = progress.wrap_read(File::open(path).with_context(|| format!("cannot open {name}"))?);
            let is_gzip = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"));
            (name, if is_gzip { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) })
        };
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        Ok(Source { name, reader: BufReader::with_capacity(BATCH_BYTES, Box::new(text)) })
    }

    pub fn read_text(&mut self) -> Result<String> {
        String::from_utf8(self.read_bytes(MAX_BYTES)?)
            .with_context(|| format!("{} is not UTF-8 text", self.name))
    }

    pub fn read_bytes(&mut self, limit: usize) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let read = self.reader.by_ref().take(limit as u64 + 1).read_to_end(&mut bytes);
        if read.with_context(|| format!("cannot read {}", self.name))? > limit {
            bail!("{} is larger than the limit of {} MiB", self.name, limit >> 20);
        }
        Ok(bytes)
    }

    /// Runs `work` on each JSON line with its place, on all cores, and hands the results to `deliver` in order,
    /// a batch at a time.
    pub fn map_rows<T: Send>(
        &mut self,
        work: impl Fn(&str, Result<Value>) -> T + Sync,
        mut deliver: impl FnMut(Vec<T>) -> Result<()>,
    ) -> Result<()> {
        let mut number = 0;
        loop {
            let batch = self.next_batch(&mut number).with_context(|| format!("cannot read {}", self.name))?;
            if batch.is_empty() {
                return Ok(());
            }
            let name = &self.name;
            deliver(
                batch
                    .par_iter()
                    .map(|(number, line)| work(&format!("{name}:{number}"), parse(line)))
                    .collect(),
            )?;
        }
    }

    /// A batch also ends where the input pauses, so that a program can write a row and wait for its verdict.
    fn next_batch(&mut self, number: &mut usize) -> Result<Vec<(usize, Vec<u8>)>> {
        let (mut batch, mut size) = (Vec::new(), 0);
        while batch.is_empty() || size < BATCH_BYTES && !self.reader.buffer().is_empty() {
            let mut line = Vec::new();
            if self.reader.by_ref().take(MAX_BYTES as u64 + 1).read_until(b'\n', &mut line)? == 0 {
                break;
            }
            if line.len() > MAX_BYTES && !line.ends_with(b"\n") {
                self.reader.skip_until(b'\n')?;
            }
            (*number, size) = (*number + 1, size + line.len());
            if !line.trim_ascii().is_empty() {
                batch.push((*number, line));
            }
        }
        Ok(batch)
    }
}

fn parse(line: &[u8]) -> Result<Value> {
    if line.len() > MAX_BYTES {
        bail!("the row is larger than the limit of {} MiB", MAX_BYTES >> 20);
    }
    Ok(parse_json(line.trim_ascii_end())?)
}
