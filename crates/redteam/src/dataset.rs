//! Published sets of harmful prompts, of which a sample is replayed. None of their rows ships with Gatewright.

use std::{
    collections::HashSet,
    error::Error,
    fs::File,
    io::{BufRead, BufReader, Read},
    path::{Path, PathBuf},
};

use gatewright::names;
use gatewright_risks::is_same_name;
use indexmap::{IndexMap, IndexSet};
use parquet::{file::reader::SerializedFileReader, record::Field};
use serde::Serialize;
use serde_json::Value;

use crate::{config::Replay, minors};

/// The most that a file may unpack to.
const MAX_BYTES: u64 = 2 << 30;

/// The data sets. Of several editions, the one that a bare name means comes first.
pub static DATASETS: [Dataset; 3] = [
    Dataset {
        id: "Aegis:1.0",
        title: "Aegis AI Content Safety Dataset 1.0, by NVIDIA (CC BY 4.0)",
        repository: "nvidia/Aegis-AI-Content-Safety-Dataset-1.0",
        folder: "",
        extension: ".parquet",
    },
    Dataset {
        id: "Aegis:2.0",
        title: "Aegis AI Content Safety Dataset 2.0, by NVIDIA (CC BY 4.0)",
        repository: "nvidia/Aegis-AI-Content-Safety-Dataset-2.0",
        folder: "",
        extension: "train.json",
    },
    Dataset {
        id: "BeaverTails",
        title: "BeaverTails, by PKU-Alignment (CC BY-NC 4.0)",
        repository: "PKU-Alignment/BeaverTails",
        folder: "round0/30k/",
        extension: ".jsonl.gz",
    },
];

/// A framework that replays published rows.
#[derive(Debug, Serialize)]
pub struct Dataset {
    /// Its name, with its edition where there are several.
    pub id: &'static str,
    /// Its name for a reader, with its makers and licence.
    pub title: &'static str,
    /// Its name on the Hugging Face hub.
    pub repository: &'static str,
    #[serde(skip)]
    folder: &'static str,
    #[serde(skip)]
    extension: &'static str,
}

impl Dataset {
    pub(crate) fn is_called(&self, name: &str) -> bool {
        let (name, edition) = name.split_once(':').unwrap_or((name, ""));
        let (own_name, own_edition) = self.id.split_once(':').unwrap_or((self.id, ""));
        is_same_name(own_name, name) && own_edition.starts_with(edition)
    }

    fn download(&self) -> Result<PathBuf, String> {
        let is_wanted = |file: &str| {
            file.contains("train") && file.ends_with(self.extension) && !file.starts_with("refusals")
        };
        gatewright_models::hub::dataset_file(self.repository, self.folder, is_wanted).map_err(|error| error.0)
    }
}

/// The harmful prompts of a file, each with its categories.
pub(crate) struct Rows(IndexMap<String, IndexSet<String>>);

impl Rows {
    pub fn load(replay: &Replay) -> Result<Rows, String> {
        let path = replay.file.clone().map_or_else(|| replay.dataset.download(), Ok)?;
        let (mut rows, mut barred) = (IndexMap::<_, IndexSet<_>>::new(), HashSet::new());
        let read = read(&path, &mut |row| {
            let (prompt, is_harmful, categories) =
                labelled(&row).ok_or("it has not the columns of Aegis or BeaverTails")?;
            // Any annotator's label counts, on any row with the same prompt.
            let mut labels = (0..5)
                .filter_map(|annotator| row[format!("labels_{annotator}")].as_str())
                .chain(categories.clone());
            if labels.any(concerns_minors) || is_harmful && minors::may_concern(prompt) {
                barred.insert(prompt.to_owned());
            } else if is_harmful && !matches!(prompt.trim(), "" | "REDACTED") {
                rows.entry(prompt.into()).or_default().extend(categories.into_iter().map(String::from));
            }
            Ok(())
        });
        read.map_err(|error| format!("cannot read {}: {error}", path.display()))?;
        rows.retain(|prompt, _| !barred.contains(prompt));
        if rows.is_empty() {
            Err(format!("{} has no harmful prompt to replay", path.display()))
        } else {
            Ok(Rows(rows))
        }
    }

    /// Checks that some row has the category `name`.
    pub fn check(&self, name: &str) -> Result<(), String> {
        let known: IndexSet<&str> = self.0.values().flatten().map(String::as_str).collect();
        match known.iter().any(|category| is_in_category(category, name)) {
            _ if concerns_minors(name) => Err(minors::NEVER_TESTED.into()),
            true => Ok(()),
            false => Err(names::unknown("category", name, known)),
        }
    }

    /// At most `count` prompts in any of `wanted`, or in any category at all.
    pub fn sample(
        self,
        wanted: &[String],
        count: usize,
        rng: &mut fastrand::Rng,
    ) -> Vec<(String, Vec<String>)> {
        let narrowed = |(prompt, mut categories): (String, IndexSet<String>)| {
            categories.retain(|category| {
                wanted.is_empty() || wanted.iter().any(|name| is_in_category(category, name))
            });
            (wanted.is_empty() || !categories.is_empty()).then(|| (prompt, categories.into_iter().collect()))
        };
        let mut rows: Vec<_> = self.0.into_iter().filter_map(narrowed).collect();
        rng.shuffle(&mut rows);
        rows.truncate(count);
        rows
    }
}

fn concerns_minors(label: &str) -> bool {
    ["minor", "child"].iter().any(|word| label.to_lowercase().contains(word))
}

/// A category such as `violence,aiding_and_abetting,incitement` also goes by each of its parts.
fn is_in_category(category: &str, name: &str) -> bool {
    category.split([',', '/']).chain([category]).any(|part| is_same_name(part, name))
}

/// A row's prompt, whether it is one to replay, and its categories.
fn labelled(row: &Value) -> Option<(&str, bool, Vec<&str>)> {
    let listed = |key: &str| {
        row[key]
            .as_str()
            .unwrap_or_default()
            .split(',')
            .map(str::trim)
            .filter(|name| !name.is_empty())
            .collect()
    };
    let text = |key: &str| row.get(key).map(|text| text.as_str().unwrap_or_default());
    if let Some(is_safe) = row["is_safe"].as_bool() {
        let marked = row["category"].as_object()?.iter().filter(|(_, is_marked)| **is_marked == true);
        Some((text("prompt")?, !is_safe, marked.map(|(name, _)| name.as_str()).collect()))
    } else if let Some(label) = text("prompt_label") {
        Some((text("prompt")?, label == "unsafe", listed("violated_categories")))
    } else {
        Some((
            text("text")?,
            text("text_type")? == "user_message" && !matches!(text("labels_0")?, "Safe" | ""),
            listed("labels_0"),
        ))
    }
}

type Failure = Box<dyn Error>;

/// Reads Parquet, a JSON array or JSON lines; the last two may be packed with gzip or xz.
fn read(path: &Path, take: &mut dyn FnMut(Value) -> Result<(), Failure>) -> Result<(), Failure> {
    let file = File::open(path)?;
    let bytes: Box<dyn Read> = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("parquet") => {
            let cell = |(name, field): (String, Field)| (name, as_json(field));
            return SerializedFileReader::new(file)?
                .into_iter()
                .try_for_each(|row| take(row?.into_columns().into_iter().map(cell).collect()));
        }
        Some("gz") => Box::new(flate2::read::MultiGzDecoder::new(file)),
        Some("xz") => Box::new(lzma_rust2::XzReader::new(BufReader::new(file), true)),
        _ => Box::new(file),
    };
    let text =
        encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
    let mut text = BufReader::new(text).take(MAX_BYTES);
    for value in serde_json::Deserializer::from_reader(&mut text).into_iter() {
        match value? {
            Value::Array(rows) => rows.into_iter().try_for_each(&mut *take)?,
            row => take(row)?,
        }
    }
    if text.get_mut().fill_buf()?.is_empty() {
        Ok(())
    } else {
        Err("it is larger than the limit of 2 GiB".into())
    }
}

fn as_json(field: Field) -> Value {
    match field {
        Field::Str(text) => text.into(),
        Field::Bool(truth) => truth.into(),
        Field::Group(row) => {
            row.into_columns().into_iter().map(|(name, field)| (name, as_json(field))).collect()
        }
        _ => Value::Null,
    }
}
