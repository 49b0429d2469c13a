//! The module `gatewright._native`, which the Python package is the surface of.

mod batch;
mod custom;
mod firewall;
mod gate;
mod messages;
mod redteam;
mod results;

use std::{ffi::OsString, fmt::Display};

use pyo3::{exceptions::PyValueError, prelude::*};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn invalid(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// Runs the command line, and gives its exit status.
#[pyfunction]
fn main(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| gatewright_cli::run(arguments))
}

/// Picks an exact share of inputs, and of outputs.
#[pyclass(frozen, module = "gatewright._native")]
struct Sampler(gatewright_scanners::judge::sampler::Sampler);

#[pymethods]
impl Sampler {
    #[new]
    fn new(rate: f64) -> PyResult<Self> {
        gatewright_scanners::judge::sampler::Sampler::new(rate).map(Sampler).map_err(invalid)
    }

    fn takes(&self, is_output: bool) -> bool {
        self.0.takes(is_output)
    }
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{Sampler, firewall::Engine, gate::Gate, main, redteam::red_team};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const BRIDGE: &str = gatewright_redteam::BRIDGE;
}
