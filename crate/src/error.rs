//! The one error type that leaves the engine: a kind to branch on, a sentence, and a place.

use crate::text::Span;
use serde::Serialize;
use std::fmt;
use tsify::Tsify;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum ErrorKind {
    /// Text that is neither JSON nor Avro IDL.
    Syntax,
    /// JSON that is not an Avro schema.
    Schema,
    /// JSON that is not a value of the schema.
    Value,
    /// Input with more than one reading.
    Ambiguous,
    /// Bytes that end too soon.
    Truncated,
    /// Bytes that the writer schema cannot have produced.
    Malformed,
    /// A value that the reader schema cannot read.
    Resolution,
    Limit,
    Link,
    Registry,
    /// An option or argument that makes no sense.
    Usage,
}

/// What the user could supply to get past an error. The page and the command each have their own way to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Remedy {
    References,
    Root,
    Framing,
    Notation,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Error {
    pub kind: ErrorKind,
    pub message: String,
    /// Where in the text or the bytes that were being read.
    pub span: Option<Span>,
    /// Where in the value, by field names: `lines[2].qty`.
    pub path: Option<String>,
    pub remedy: Option<Remedy>,
}

impl Error {
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), span: None, path: None, remedy: None }
    }

    pub fn needing(self, remedy: Remedy) -> Self {
        Self { remedy: Some(remedy), ..self }
    }

    pub fn at(self, span: Span) -> Self {
        Self { span: Some(span), ..self }
    }

    /// Names the value at fault. `steps` run from the innermost outwards, as unwinding collects them.
    pub(crate) fn within(mut self, steps: impl DoubleEndedIterator<Item = String>) -> Self {
        let path: String = steps.rev().collect();
        let path = path.strip_prefix('.').unwrap_or(&path);
        if !path.is_empty() {
            self.message = format!("{}: {}", crate::text::shorten(path, 160), self.message);
            self.path = Some(path.to_owned());
        }
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
