//! The JSON Schema of the TOML, which editors read for completion and help.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{Schema, json_schema};
use serde_json::Value;

use super::schema::GameKeys;

/// The text of `game.schema.json`.
pub fn json_schema() -> String {
    let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(loosen));
    format!("{:#}\n", settings.into_generator().into_root_schema_for::<GameKeys>().as_value())
}

/// A variant may leave any key to its parent, TOML has no null, and any value may be `"$option"`.
fn loosen(schema: &mut Schema) {
    schema.remove("required");
    schema.remove("format");
    if let Some(Value::Array(types)) = schema.get_mut("type") {
        types.retain(|it| it != "null");
        if let [only] = &types[..] {
            let only = only.clone();
            schema.insert("type".to_owned(), only);
        }
    }
    if let Some(kind @ ("integer" | "boolean")) = schema.get("type").and_then(Value::as_str) {
        let either = json_schema!({ "type": [kind, "string"], "pattern": "^\\$" });
        schema.ensure_object().extend(either.as_object().into_iter().flatten().map(|it| (it.0.clone(), it.1.clone())));
    }
    // The transform goes on into what is added here, which has no `type`.
    if schema.get("type").is_some()
        && let Some(words) = schema.remove("enum")
    {
        schema.insert("anyOf".to_owned(), serde_json::json!([{ "enum": words }, { "pattern": "^\\$" }]));
    }
}
