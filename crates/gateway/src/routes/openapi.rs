//! The description of the routes. The schemas of what they answer come from the types themselves.

use gatewright_audit::Review;
use gatewright_core::{Verdict, gate::Record};
use schemars::generate::SchemaSettings;
use serde_json::Value;

pub(super) fn document() -> Value {
    let mut document: Value =
        serde_saphyr::from_str(include_str!("openapi.yaml")).expect("the tests read it");
    let settings = SchemaSettings::draft2020_12()
        .for_serialize()
        .with(|settings| settings.definitions_path = "/components/schemas".into());
    let mut generator = settings.into_generator();
    generator.subschema_for::<(Verdict, Record, Review)>();
    for (name, schema) in generator.take_definitions(true) {
        document["components"]["schemas"][name] = schema;
    }
    document["info"]["version"] = env!("CARGO_PKG_VERSION").into();
    document
}
