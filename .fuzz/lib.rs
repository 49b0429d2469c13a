//! What the fuzz targets share.

use std::sync::{Arc, LazyLock};

use gatewright::{
    Firewall, Gate, Policy,
    gate::{MaskKey, Request},
};

pub static POLICY: LazyLock<Policy> =
    LazyLock::new(|| Policy::from_yaml("extends: chat_bot\ncache_size: 0").unwrap());
pub static FIREWALL: LazyLock<Arc<Firewall>> = LazyLock::new(|| POLICY.build().unwrap().into());

pub fn open(request: Request) -> Gate {
    Gate::open(FIREWALL.clone(), &MaskKey::new(b"fuzz"), request)
}
