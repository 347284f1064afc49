//! JSON Schemas of the TOML files, from which editors complete and explain keys.

use serde_json::{Map, Value, json};

use super::keys::{self, Key, Kind};
use crate::content::model::{MAX_NUMBER, Rules};

const DIALECT: &str = "http://json-schema.org/draft-07/schema#";

/// The schema of `factions/ID.toml`.
pub(crate) fn faction() -> Value {
    document("A Kharnage faction", table(keys::FACTION))
}

/// The schema of `kharnage.toml`.
pub(crate) fn project() -> Value {
    document("A Kharnage project's settings", table(keys::PROJECT))
}

/// One schema that accepts both kinds of file.
pub(crate) fn either() -> Value {
    let both = json!({
        "anyOf": [{ "$ref": "#/definitions/faction" }, { "$ref": "#/definitions/project" }],
        "definitions": { "faction": table(keys::FACTION), "project": table(keys::PROJECT) },
    });
    document("A Kharnage faction, or a project's settings", both)
}

fn document(title: &str, body: Value) -> Value {
    joined(json!({ "$schema": DIALECT, "title": title }), body)
}

fn joined(mut first: Value, second: Value) -> Value {
    if let (Some(first), Value::Object(second)) = (first.as_object_mut(), second) {
        first.extend(second);
    }
    first
}

/// No key is required, as `extends` may supply any.
fn table(keys: &[Key]) -> Value {
    let mut properties = Map::new();
    for key in keys {
        let schema = joined(json!({ "description": key.about }), value(key.kind));
        for name in [key.name].into_iter().chain(key.alias) {
            properties.insert(name.to_owned(), schema.clone());
        }
    }
    json!({ "type": "object", "properties": properties, "additionalProperties": false })
}

fn value(kind: Kind) -> Value {
    let list = |item| json!({ "type": "array", "items": value(item) });
    match kind {
        Kind::Number(least, most) => {
            json!({ "type": "integer", "minimum": least, "maximum": most })
        }
        Kind::Numbers(least, most) => list(Kind::Number(least, most)),
        Kind::Bool => json!({ "type": "boolean" }),
        Kind::Text => json!({ "type": "string" }),
        Kind::Texts => list(Kind::Text),
        Kind::OneOf(words) => json!({ "type": "string", "enum": words }),
        Kind::Icons => {
            let number = value(Kind::Number(0, MAX_NUMBER));
            let usual = Rules::default().icons.into_iter();
            let usual: Map<_, _> = usual.map(|icon| (icon, number.clone())).collect();
            json!({ "type": "object", "properties": usual, "additionalProperties": number })
        }
        Kind::Counters => {
            json!({ "type": "object", "additionalProperties": value(Kind::Number(0, MAX_NUMBER)) })
        }
        Kind::Table(keys) => table(keys),
        Kind::Tables(keys) => json!({ "type": "object", "additionalProperties": table(keys) }),
    }
}
