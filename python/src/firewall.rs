//! A compiled policy, which `gatewright.Firewall` extends.

use std::{
    collections::HashMap,
    sync::{Arc, OnceLock},
};

use gatewright::{Firewall, Policy, Registry, Role, Verdict, gate::MaskKey};
use gatewright_traces::{Import, TraceScanner};
use pyo3::{
    prelude::*,
    types::{PyList, PyString, PyTuple},
};

use crate::{
    batch,
    custom::Custom,
    invalid,
    messages::{Read, helper},
    results::scan_result,
};

#[pyclass(frozen, subclass, module = "gatewright._native")]
pub struct Engine {
    pub policy: Policy,
    pub firewall: Arc<Firewall>,
    pub mask_key: MaskKey,
    traces: OnceLock<Result<TraceScanner, String>>,
}

type Judged<'py> = (Verdict, Option<Bound<'py, PyString>>, Vec<String>);

#[pymethods]
impl Engine {
    /// `custom` has, for each scanner that is written in Python, what makes it.
    #[new]
    fn new(py: Python, policy: &str, custom: HashMap<String, Py<PyAny>>) -> PyResult<Self> {
        let build = || {
            let policy = Policy::from_yaml(policy)?;
            let registry = custom.into_iter().fold(Registry::default(), |registry, (name, make)| {
                registry.with(&name, move |_: HashMap<String, ()>| Custom::new(&make))
            });
            policy.build_with(&registry).map(|firewall| (policy, firewall.into()))
        };
        let ((policy, firewall), mut secret) = (py.detach(build).map_err(invalid)?, [0; 32]);
        getrandom::fill(&mut secret).map_err(invalid)?;
        Ok(Engine { policy, firewall, mask_key: MaskKey::new(&secret), traces: OnceLock::new() })
    }

    /// Judges one message, as the one that follows `trace`.
    #[pyo3(signature = (message, trace = None))]
    fn scan<'py>(
        &self,
        message: &Bound<'py, PyAny>,
        trace: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (verdict, original, not_scanned) = self.judge(message, trace)?;
        scan_result(message.py(), verdict, original, not_scanned)
    }

    /// Judges each message with those before it, up to the first whose decision is not `ALLOW`.
    fn scan_replay<'py>(&self, trace: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let Read { messages, not_scanned } = Read::all(trace)?;
        let verdict = trace.py().detach(|| self.firewall.scan_replay(&messages.into_iter().collect()));
        scan_result(trace.py(), verdict, None, not_scanned)
    }

    /// Judges each item by itself, on all cores. A string has `role`, and a list is a conversation to replay.
    #[pyo3(signature = (items, role = None, threads = None))]
    fn scan_batch<'py>(
        &self,
        items: &Bound<'py, PyAny>,
        role: Option<&Bound<'py, PyAny>>,
        threads: Option<usize>,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let py = items.py();
        let role = role.map_or(Ok(Role::User), |role| {
            helper(py, "role_name")?.call1((role,))?.extract::<&str>()?.parse().map_err(invalid)
        })?;
        let (mut reads, mut originals) = (Vec::new(), Vec::new());
        for item in helper(py, "as_list")?.call1((items,))?.try_iter()? {
            let (item, mut read) = (item?, Read::default());
            let original = match item.is_instance_of::<PyList>() || item.is_instance_of::<PyTuple>() {
                true => Read::all(&item).map(|all| read = all).map(|()| None),
                false => read.add(&item, role),
            };
            originals.push(original.map_err(|error| {
                PyErr::from_type(error.get_type(py), format!("item {}: {}", reads.len(), error.value(py)))
            })?);
            reads.push(read);
        }
        let verdicts = batch::map(py, &reads, threads, |read| match &read.messages[..] {
            [message] => self.firewall.scan(message),
            messages => self.firewall.scan_replay(&messages.iter().cloned().collect()),
        })?;
        let all = verdicts.into_iter().zip(originals).zip(reads);
        all.map(|((verdict, original), read)| scan_result(py, verdict, original, read.not_scanned)).collect()
    }

    /// The whole verdict of `scan`, as JSON.
    #[pyo3(signature = (message, trace = None))]
    fn _verdict(&self, message: &Bound<PyAny>, trace: Option<&Bound<PyAny>>) -> PyResult<String> {
        serde_json::to_string(&self.judge(message, trace)?.0).map_err(invalid)
    }

    /// The reports on the traces in `content`, as JSON.
    fn _scan_traces(&self, py: Python, name: &str, content: &[u8]) -> PyResult<String> {
        let build =
            || TraceScanner::sharing(&self.policy, self.firewall.clone()).map_err(|error| error.to_string());
        let (scanner, mut import) =
            (self.traces.get_or_init(build).as_ref().map_err(invalid)?, Import::default());
        let traces = py.detach(|| import.read(name, content).map(|()| import.finish()));
        let traces = traces.map_err(|error| invalid(format!("cannot read {name}: {error}")))?;
        // The global pool has no threads in a forked process.
        let pool = rayon::ThreadPoolBuilder::new().build().map_err(invalid)?;
        serde_json::to_string(&batch::map(py, &traces, None, |trace| pool.install(|| scanner.scan(trace)))?)
            .map_err(invalid)
    }

    /// The policy with all that it extends, as JSON.
    #[getter]
    fn _policy(&self) -> String {
        self.policy.to_json()
    }

    #[getter]
    fn _is_slow(&self) -> bool {
        self.firewall.is_slow()
    }
}

impl Engine {
    /// The verdict, the text that it is about, and what was not scanned.
    fn judge<'py>(
        &self,
        message: &Bound<'py, PyAny>,
        trace: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Judged<'py>> {
        let (mut read, history) = (Read::default(), trace.map(Read::all).transpose()?.unwrap_or_default());
        let original = read.add(message, Role::User)?;
        let verdict = message
            .py()
            .detach(|| self.firewall.scan_after(&read.messages[0], &history.messages.into_iter().collect()));
        Ok((verdict, original, read.not_scanned))
    }
}
