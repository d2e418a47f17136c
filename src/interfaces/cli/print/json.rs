//! Reading a reply's JSON, in which a field that is absent is empty.

use serde_json::Value;

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The parts that are not empty.
pub fn joined(parts: impl IntoIterator<Item = String>, separator: &str) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(separator)
}

/// The texts of those fields that an object has.
pub fn fields<const N: usize>(object: &Value, names: [&str; N], separator: &str) -> String {
    joined(names.map(|name| text(&object[name]).into()), separator)
}
