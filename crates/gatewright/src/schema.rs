//! The JSON Schema of policy files, generated from the types that read them.

use schemars::{JsonSchema, generate::SchemaSettings};
use serde_json::{Map, Value, json};

use crate::{
    Registry, Role,
    policy::{Common, PolicyFile},
};

impl Registry {
    /// The JSON Schema of a policy that uses these scanners.
    pub fn schema(&self) -> Value {
        let mut generator =
            SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true).into_generator();
        let common = Common::json_schema(&mut generator).to_value();
        let mut definitions = Map::new();
        for (name, kind) in &self.types {
            let mut schema = (kind.schema)(&mut generator).to_value();
            for (key, property) in common["properties"].as_object().into_iter().flatten() {
                if schema["properties"][key].is_null() {
                    schema["properties"][key] = property.clone();
                }
            }
            schema["properties"]["type"] = json!({"const": name});
            schema["type"] = json!(["object", "null"]);
            definitions.insert(name.clone(), schema);
        }
        let reference = |name: &String| json!({"$ref": format!("#/definitions/{name}")});
        let mut schema = generator.into_root_schema_for::<PolicyFile>().to_value();
        schema["title"] = "Gatewright policy".into();
        schema["properties"]["scanners"] = json!({
            "description": schema["properties"]["scanners"]["description"],
            "type": ["object", "null"],
            "properties": definitions.keys().map(|name| (name.clone(), reference(name))).collect::<Map<_, _>>(),
            "additionalProperties": {"anyOf": definitions.keys().map(reference).collect::<Vec<_>>()},
        });
        schema["properties"]["roles"]["propertyNames"] = json!({"enum": Role::ALL});
        schema["definitions"] = definitions.into();
        schema
    }
}
