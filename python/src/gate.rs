//! One request's way through the gate.

use gatewright::gate::{Channel, Outcome};
use gatewright_audit::Arrival;
use gatewright_llm::{Asked, Protocol};
use pyo3::{prelude::*, types::PyString};

use crate::{firewall::Engine, invalid, messages::string};

/// Below this many bytes, releasing the interpreter costs more than the scan.
const SHORT_PIECE: usize = 256;

#[pyclass(module = "gatewright._native")]
pub struct Gate {
    open: Option<(gatewright::Gate, Arrival)>,
    /// What to answer in place of the model, if it must not be asked.
    #[pyo3(get)]
    refusal: Option<String>,
    /// The request as the model may have it, if that is not as it came.
    #[pyo3(get)]
    rewritten: Option<String>,
    has_released: bool,
}

#[pymethods]
impl Gate {
    /// Screens `body`, a request in the shape of Chat Completions.
    #[new]
    fn new(py: Python, engine: &Engine, body: &Bound<PyString>) -> PyResult<Self> {
        let (body, arrival) = (string(body)?, Arrival::now());
        py.detach(|| {
            let (asked, request) = Asked::parse(Protocol::Chat, body.as_bytes()).map_err(invalid)?;
            let gate = gatewright::Gate::open(engine.firewall.clone(), &engine.mask_key, request);
            let rewritten = (!gate.rewrites().is_empty())
                .then(|| String::from_utf8(asked.into_upstream(&gate)))
                .transpose()?;
            Ok(Gate { refusal: gate.refusal(), rewritten, open: Some((gate, arrival)), has_released: false })
        })
    }

    /// Takes the next piece of a streamed reply. Gives what may be passed on, and whether to stop reading.
    fn push(&mut self, piece: &Bound<PyString>) -> PyResult<(String, bool)> {
        let (py, piece, gate) = (piece.py(), string(piece)?, self.gate()?);
        let mut push = || gate.push(0, Channel::Text, &piece);
        let release = if piece.len() < SHORT_PIECE { push() } else { py.detach(push) };
        self.has_released |= !release.text.is_empty();
        Ok((release.text, release.stop))
    }

    /// Ends a stream, or takes a `whole` reply. Gives the rest of what may be passed on, or the refusal.
    #[pyo3(signature = (whole = None))]
    fn finish(&mut self, py: Python, whole: Option<&Bound<PyString>>) -> PyResult<String> {
        let (whole, gap, gate) =
            (whole.map(string).transpose()?, if self.has_released { "\n\n" } else { "" }, self.gate()?);
        Ok(py.detach(|| {
            whole.iter().for_each(|text| gate.buffer(0, Channel::Text, text));
            let mut ending = gate.finish(0, Vec::new());
            match ending.refusal {
                _ if !gate.enforcing() => whole.unwrap_or_default(),
                Some(refusal) => format!("{gap}{refusal}"),
                None => std::mem::take(&mut ending.rest[Channel::Text as usize]),
            }
        }))
    }

    /// The record, as JSON. `error` is what the function raised; `is_abandoned` says that its reader left.
    fn close(&mut self, py: Python, error: Option<&Bound<PyString>>, is_abandoned: bool) -> PyResult<String> {
        let (gate, mut arrival) = self.open.take().ok_or_else(|| invalid(CLOSED))?;
        arrival.record.outcome = match error {
            Some(_) => Outcome::UpstreamError,
            None if is_abandoned => Outcome::ClientHungUp,
            None => Outcome::Answered,
        };
        arrival.record.error = error.map(string).transpose()?;
        py.detach(|| serde_json::to_string(&arrival.close(gate))).map_err(invalid)
    }
}

const CLOSED: &str = "the request is over";

impl Gate {
    fn gate(&mut self) -> PyResult<&mut gatewright::Gate> {
        self.open.as_mut().map(|(gate, _)| gate).ok_or_else(|| invalid(CLOSED))
    }
}
