//! What the fuzz targets share.

use std::sync::{Arc, LazyLock};

use gatewright::{
    Firewall, Gate, Policy,
    gate::{MaskKey, Request},
};

/// Without the models, whose instrumented arithmetic would take nearly all of the time.
const RULES_ONLY: &str = "extends: default\ncache_size: 0\nscanners: {injection: {rules: {model: allow}}}";

pub static POLICY: LazyLock<Policy> = LazyLock::new(|| Policy::from_yaml(RULES_ONLY).unwrap());
pub static FIREWALL: LazyLock<Arc<Firewall>> = LazyLock::new(|| POLICY.build().unwrap().into());

pub fn open(request: Request) -> Gate {
    Gate::open(FIREWALL.clone(), &MaskKey::new(b"fuzz"), request)
}
