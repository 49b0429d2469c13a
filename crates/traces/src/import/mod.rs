//! Reading traces, whose format is told from their content.

mod content;
mod deepeval;
mod langfuse;
mod otel;
mod transcript;

use indexmap::IndexMap;
use opentelemetry_proto::tonic::trace::v1::TracesData;
use prost::Message;
use serde_json::Value;

use crate::{Kind, Span, Trace};

/// How deep JSON may nest. A tree of spans takes two levels for each of its own.
const MAX_NESTING: usize = 250_000;
/// JSON that nests deeper than this is read on a thread with this much stack for each level.
const PLAIN_NESTING: usize = 100;
const STACK_FOR_A_LEVEL: usize = 4 << 10;

/// Why a file holds no traces that can be read.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ImportError(String);

/// The spans read so far, by trace. One trace may be spread over several files or exports.
#[derive(Default)]
pub struct Import {
    traces: IndexMap<String, Vec<Span>>,
    /// How many spans have been read.
    count: usize,
}

impl Import {
    /// Reads OTLP protobuf, or one or more JSON values in UTF-8. `name` stands in for the id of a trace that has none.
    pub fn read(&mut self, name: &str, bytes: &[u8]) -> Result<(), ImportError> {
        let before = self.count;
        self.read_any(name, bytes)?;
        if self.count == before { Err(ImportError("it holds no spans".into())) } else { Ok(()) }
    }

    /// Like [`Import::read`], for an export that may be empty.
    pub fn read_any(&mut self, name: &str, bytes: &[u8]) -> Result<(), ImportError> {
        let text = std::str::from_utf8(bytes).map(|text| text.trim_start_matches('\u{FEFF}'));
        // Protobuf may start with the bytes of a line break and a brace, but is then no JSON.
        let export = (bytes.first() == Some(&b'\n')).then(|| TracesData::decode(bytes).ok()).flatten();
        match (
            export.filter(|export| export.resource_spans.iter().any(|each| !each.scope_spans.is_empty())),
            text,
        ) {
            (Some(export), _) => self.take(name, serde_json::to_value(export).expect("it is plain data")),
            (None, Ok(text)) => self.read_json(name, text),
            (None, Err(_)) => Err(ImportError("it is neither UTF-8 text nor OTLP protobuf".into())),
        }
    }

    /// Each trace's id and spans, in the order that they were first met.
    pub fn into_spans(self) -> impl Iterator<Item = (String, Vec<Span>)> {
        self.traces.into_iter()
    }

    /// The traces, in the order that they were first met.
    pub fn finish(self) -> Vec<Trace> {
        self.into_spans().map(|(id, spans)| Trace::new(id, spans)).collect()
    }

    fn read_json(&mut self, name: &str, text: &str) -> Result<(), ImportError> {
        let mut read = || {
            let mut values = serde_json::Deserializer::from_str(text);
            values.disable_recursion_limit();
            for (number, value) in (1..).zip(values.into_iter()) {
                let value = value.map_err(|error| ImportError(format!("not valid JSON: {error}")))?;
                self.take(&format!("{name}:{number}"), value)?;
            }
            Ok(())
        };
        match nesting(text) {
            ..=PLAIN_NESTING => read(),
            depth @ ..=MAX_NESTING => std::thread::scope(|scope| {
                let thread = std::thread::Builder::new()
                    .stack_size((1 << 20) + depth * STACK_FOR_A_LEVEL)
                    .spawn_scoped(scope, read);
                thread
                    .map_err(|error| ImportError(format!("it nests too deeply to be read: {error}")))?
                    .join()
                    .expect("reading does not panic")
            }),
            _ => Err(ImportError(format!("it nests deeper than the limit of {MAX_NESTING} levels"))),
        }
    }

    fn take(&mut self, name: &str, value: Value) -> Result<(), ImportError> {
        let readers = [otel::read, deepeval::read, langfuse::read, transcript::read];
        if readers.iter().any(|read| read(name, &value, self)) {
            return Ok(());
        }
        let wrapper = ["data", "traces", "spans", "trace", "result"]
            .into_iter()
            .find(|key| value[key].is_array() || value[key].is_object());
        match (wrapper, value) {
            (Some(key), mut value) => self.take(name, value[key].take()),
            (_, Value::Array(items)) => (1..)
                .zip(items)
                .try_for_each(|(number, item)| self.take(&format!("{name:.200}.{number}"), item)),
            _ => Err(ImportError(format!(
                "{name} is no trace of OpenTelemetry, DeepEval or Langfuse, and no chat transcript"
            ))),
        }
    }

    fn add(&mut self, trace: &str, span: Span) {
        self.count += 1;
        match self.traces.get_mut(trace) {
            Some(spans) => spans.push(span),
            None => drop(self.traces.insert(trace.into(), vec![span])),
        }
    }
}

fn nesting(json: &str) -> usize {
    let (mut depth, mut deepest, mut is_in_string, mut bytes) = (0usize, 0, false, json.bytes());
    while let Some(byte) = bytes.next() {
        match (byte, is_in_string) {
            (b'\\', true) => drop(bytes.next()),
            (b'"', _) => is_in_string = !is_in_string,
            (b'[' | b'{', false) => (depth, deepest) = (depth + 1, deepest.max(depth + 1)),
            (b']' | b'}', false) => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    deepest
}

/// The first of `keys` that `value` has. Exporters spell the same thing in several ways.
fn any<'a>(value: &'a Value, keys: &[&str]) -> &'a Value {
    keys.iter().map(|key| &value[key]).find(|found| !found.is_null() && *found != "").unwrap_or(&Value::Null)
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

/// A string as it is, and anything else as JSON.
fn text(value: &Value) -> Option<String> {
    match value {
        Value::Null => None,
        Value::String(text) => Some(text.clone()).filter(|text| !text.is_empty()),
        _ => Some(value.to_string()),
    }
}

/// Only the order of a trace's times matters, so a number is taken in whatever unit it has.
fn time(value: &Value) -> i128 {
    let text = text(value).unwrap_or_default();
    let stamp = || {
        text.parse::<jiff::Timestamp>()
            .or_else(|_| format!("{text}Z").parse())
            .ok()
            .map(jiff::Timestamp::as_nanosecond)
    };
    let number = || {
        text.parse::<i128>()
            .ok()
            .map(|whole| whole.saturating_mul(1_000_000))
            .or(text.parse::<f64>().ok().map(|number| (number * 1e6) as i128))
    };
    number().or_else(stamp).unwrap_or(0)
}

/// Keeps what a trace itself holds, as `own`: in its root if it has just one, and else in a new root above them.
fn with_own_content(spans: &mut Vec<Span>, own: Span) {
    let mut roots: Vec<&mut Span> = spans.iter_mut().filter(|span| span.parent.is_none()).collect();
    let is_empty = own.input.is_empty() && own.output.is_empty() && own.context.is_empty();
    let fits = |root: &Span| {
        [(&root.input, &own.input), (&root.output, &own.output)]
            .iter()
            .all(|(known, own)| known.is_empty() || own.is_empty() || known == own)
    };
    match &mut roots[..] {
        [_, ..] if is_empty => {}
        [root] if fits(root) && !matches!(root.kind, Kind::Tool | Kind::Retriever) => {
            for (known, own) in [(&mut root.input, own.input), (&mut root.output, own.output)]
                .into_iter()
                .filter(|(known, _)| known.is_empty())
            {
                *known = own;
            }
            root.context.extend(own.context);
        }
        _ => {
            roots.iter_mut().for_each(|root| root.parent = Some(own.id.clone()));
            spans.push(Span { kind: Kind::Other, ..own });
        }
    }
}
