//! Conditions on a call's arguments, in CEL.

use std::{
    collections::HashMap,
    sync::{Arc, LazyLock},
};

use cel::{Context, Env, Program, RuntimeOptions};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

static ENVIRONMENT: LazyLock<Arc<Env>> = LazyLock::new(|| {
    let mut environment = Env::stdlib();
    environment.set_options(RuntimeOptions::default().with_max_iterations(100_000));
    environment.into()
});

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String")]
pub(super) struct Condition(Program);

impl TryFrom<String> for Condition {
    type Error = String;

    fn try_from(source: String) -> Result<Self, String> {
        let program = Program::compile(&source).map_err(|error| error.to_string())?;
        let references = program.references();
        if !references.has_variable("args") && !references.has_variable("name") {
            return Err("a condition must use `args` or `name`, as in `args.amount > 100`".into());
        }
        Ok(Condition(program))
    }
}

impl Condition {
    /// `None` if it cannot be evaluated, as when an argument is missing or of another type.
    pub fn holds(&self, name: &str, arguments: &Value) -> Option<bool> {
        let mut context = Context::with_env(ENVIRONMENT.clone());
        context.add_variable_from_value("name", name);
        context.add_variable_from_value("args", convert(arguments));
        if let cel::Value::Bool(holds) = self.0.execute(&context).ok()? { Some(holds) } else { None }
    }
}

/// CEL's own conversion goes through serde, which shows it a number of arbitrary precision as a map.
fn convert(value: &Value) -> cel::Value {
    match value {
        Value::Null => cel::Value::Null,
        Value::Bool(truth) => cel::Value::Bool(*truth),
        Value::Number(number) => match number.as_i64() {
            Some(whole) => cel::Value::Int(whole),
            None => number.as_str().parse().map_or(cel::Value::Null, cel::Value::Float),
        },
        Value::String(text) => text.as_str().into(),
        Value::Array(items) => items.iter().map(convert).collect::<Vec<_>>().into(),
        Value::Object(entries) => {
            entries.iter().map(|(key, item)| (key.clone(), convert(item))).collect::<HashMap<_, _>>().into()
        }
    }
}
