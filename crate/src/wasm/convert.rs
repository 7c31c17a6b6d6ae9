//! Values and errors on their way to and from JavaScript.

use crate::error::{Error, ErrorKind, Remedy};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const SCHEMA_TEXT: &str = "export type SchemaText = string | { name: string; text: string };";

/// What is thrown. The library turns it into an `AvroError`.
#[derive(Serialize, Tsify)]
pub struct Failure {
    pub kind: ErrorKind,
    pub message: String,
    pub path: Option<String>,
    pub position: Option<Position>,
    pub remedy: Option<Remedy>,
}

/// In text, `offset` and `end` count UTF-16 units and there is a line and a column. In bytes they count bytes.
#[derive(Serialize, Tsify)]
pub struct Position {
    pub offset: u32,
    pub end: u32,
    pub line: Option<u32>,
    pub column: Option<u32>,
    /// Which reference, if the place is not in the schema itself.
    pub reference: Option<u32>,
}

pub fn to_js(value: &impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(value).unwrap_or_else(JsValue::from)
}

pub fn from_js<T: DeserializeOwned>(value: JsValue, what: &str) -> Result<T, JsValue> {
    serde_wasm_bindgen::from_value(value)
        .map_err(|error| not_valid(what, &String::from(js_sys::Error::from(JsValue::from(error)).message())))
}

pub fn not_valid(what: &str, why: &str) -> JsValue {
    Error::new(ErrorKind::Usage, format!("This is not a valid {what}: {why}.")).into()
}

pub fn thrown(error: Error, position: Option<Position>) -> JsValue {
    to_js(&Failure {
        kind: error.kind,
        message: error.message,
        path: error.path,
        position,
        remedy: error.remedy,
    })
}

/// For an error in bytes, or with no place.
impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        let position = error.span.map(|span| Position {
            offset: span.start,
            end: span.end,
            line: None,
            column: None,
            reference: None,
        });
        thrown(error, position)
    }
}

impl From<crate::locate::Range> for Position {
    fn from(range: crate::locate::Range) -> Self {
        Self {
            offset: range.from,
            end: range.to,
            line: Some(range.line),
            column: Some(range.column),
            reference: range.reference,
        }
    }
}
