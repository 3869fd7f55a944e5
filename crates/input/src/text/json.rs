//! What task lists and saved plans share of JSON.

use std::borrow::Cow;

use serde_json::value::RawValue;

use super::InputError;

pub(crate) const SAVE_ADVICE: &str = "save it as JSON in UTF-8";

/// Whole numbers up to here are exact in floating point.
const EXACT_FLOAT: f64 = (1u64 << 53) as f64;

/// An id or a color, which may be written as a string or a number. `7`, `7.0` and `"7"` are one.
pub(crate) fn name(value: &RawValue) -> Option<Cow<'_, str>> {
    let raw = value.get();
    match raw.as_bytes().first()? {
        b'"' if !raw.bytes().any(|byte| byte == b'\\') => Some(raw[1..raw.len() - 1].into()),
        b'"' => serde_json::from_str(raw).ok().map(Cow::Owned),
        b'-' | b'0'..=b'9' if raw.contains(['.', 'e', 'E']) => {
            let whole =
                raw.parse().ok().filter(|n: &f64| n.fract() == 0.0 && n.abs() < EXACT_FLOAT);
            Some(whole.map_or(raw.into(), |number| number.to_string().into()))
        }
        b'-' | b'0'..=b'9' => Some(raw.into()),
        _ => None,
    }
}

/// Puts the line first, as in every other message.
pub(crate) fn error(error: &serde_json::Error) -> InputError {
    let (line, column) = (error.line(), error.column());
    let message = error.to_string();
    let cause = message.trim_end_matches(&format!(" at line {line} column {column}"));
    let cause = if error.is_eof() {
        "the JSON ends too soon; is the file empty or cut short, or a bracket left open?".to_owned()
    } else if error.is_syntax() {
        format!("the JSON is not valid at column {column}: {cause}")
    } else {
        // It may quote a value of any length.
        cause.chars().take(200).collect()
    };
    InputError::on_line(line.max(1), cause)
}
