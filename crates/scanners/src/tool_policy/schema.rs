//! Holding a call to the JSON Schema that its tool declared.

use std::sync::Arc;

use jsonschema::Validator;
use quick_cache::sync::Cache;
use serde_json::Value;

/// Compiled schemas by their hash. One that does not compile holds a call to nothing.
pub(super) struct Schemas(Cache<blake3::Hash, Option<Arc<Validator>>>);

impl Default for Schemas {
    fn default() -> Self {
        Schemas(Cache::new(512))
    }
}

impl Schemas {
    /// How `arguments`, which are `None` if they are not JSON, break `schema`. It repeats no value.
    pub fn fault(&self, schema: &Value, arguments: Option<&Value>) -> Option<String> {
        schema.as_object()?;
        let Some(arguments) = arguments else { return Some("a call whose arguments are not JSON".into()) };
        let key = blake3::hash(schema.to_string().as_bytes());
        let validator = self.0.get(&key).unwrap_or_else(|| {
            let validator =
                jsonschema::options().should_validate_formats(false).build(schema).ok().map(Arc::new);
            self.0.insert(key, validator.clone());
            validator
        })?;
        let error = validator.validate(arguments).err()?;
        Some(format!(
            "a call whose arguments break its tool's schema at {:.120}",
            error.schema_path().as_str()
        ))
    }
}
