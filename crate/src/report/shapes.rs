//! The report as JavaScript receives it.

use super::{Cell, Line, Range, Row};
use crate::compat::{Advice, Change, NotRename, Severity, Verdict};
use crate::dialect::Dialect;
use crate::error::{Error, ErrorKind};
use crate::message::{Framing, Notation};
use crate::schema::Fingerprints;
use serde::Serialize;
use tsify::Tsify;

/// A result that depends on a broken input is absent.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    /// The whole message, with any header.
    pub hex: Option<String>,
    /// What the reader gets, as JSON text. The first record, if the bytes hold several.
    pub resolved: Option<String>,
    /// Every resolved record, if the bytes hold several.
    pub records: Vec<String>,
    pub reader_reads_writer: Option<bool>,
    pub writer_reads_reader: Option<bool>,
    pub verdict: Option<Verdict>,
    pub reverse_verdict: Option<Verdict>,
    /// Whether a verdict of `loses` rests only on a guess that a field was renamed.
    pub guessed: bool,
    pub reverse_guessed: bool,
    /// What to say before the verdict, or in its place.
    pub alerts: Vec<Alert>,
    pub advice: Vec<Advice>,
    pub findings: Vec<FindingView>,
    pub finding_count: usize,
    pub problems: Vec<Problem>,
    pub writer: SchemaSummary,
    pub reader: Option<SchemaSummary>,
    pub record: Option<RecordSummary>,
    pub message: Option<MessageSummary>,
    /// Each message's outcome, if the paste has one on each line.
    pub messages: Vec<Listed>,
    pub message_count: usize,
    pub byte_count: usize,
    pub row_count: usize,
    pub line_count: usize,
    /// The start of the byte table, of the resolved record, and of the hex grid.
    pub rows: Vec<Row>,
    pub lines: Vec<Line>,
    pub cells: Vec<Cell>,
}

#[derive(Serialize, Tsify)]
pub struct Alert {
    pub severity: ProblemSeverity,
    pub message: String,
}

#[derive(Serialize, Tsify)]
pub struct SchemaSummary {
    /// The full name of its top type, or else that type's kind.
    pub name: Option<String>,
    pub fingerprints: Option<Fingerprints>,
    /// What the schema was taken out of, if it came wrapped.
    pub unwrapped: Option<String>,
}

#[derive(Clone, Serialize, Tsify)]
pub struct RecordSummary {
    /// Avro JSON if the record is valid as that, and otherwise plain.
    pub dialect: Dialect,
    pub summary: String,
}

#[derive(Clone, Serialize, Tsify)]
pub struct MessageSummary {
    pub notation: Notation,
    pub framing: Option<Framing>,
    /// The schema id, GUID or fingerprint in the header.
    pub id: Option<String>,
    pub summary: String,
    /// The readings to choose between, when the evidence does not decide.
    pub choices: Vec<Choice>,
}

#[derive(Clone, Serialize, Tsify)]
pub struct Choice {
    pub framing: Framing,
    pub name: &'static str,
    pub json: String,
}

#[derive(Clone, Serialize, Tsify)]
pub struct Listed {
    pub line: usize,
    pub ok: bool,
    /// False if a mistake in a schema leaves open whether it can be read.
    pub checked: bool,
    /// The start of the resolved record, or of the error.
    pub outcome: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum ProblemSeverity {
    Error,
    Warning,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Problem {
    pub severity: ProblemSeverity,
    pub kind: ErrorKind,
    pub message: String,
    /// Where in the user's text.
    pub range: Option<Range>,
    /// Where in the message's bytes.
    pub offset: Option<u32>,
    pub path: Option<String>,
    pub fix: Option<TextFix>,
    /// An error that changes nothing and that Avro Java accepts, so that only strict parsing refuses it.
    pub tolerated: bool,
    /// Whether Confluent's registry refuses a new version for it. Some warnings count, and some errors do not.
    pub refused_by_registry: bool,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct TextFix {
    pub title: String,
    pub edits: Vec<TextEdit>,
}

/// An edit to the text that the problem is in.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct TextEdit {
    pub from: u32,
    pub to: u32,
    pub insert: String,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct FindingView {
    pub rule: &'static str,
    pub severity: Severity,
    pub path: String,
    pub message: String,
    pub change: Option<Change>,
    /// The two fields, if it guesses or asks whether one is the other renamed.
    #[tsify(type = "[string, string] | undefined")]
    pub rename: Option<NotRename>,
    pub writer_range: Range,
    pub reader_range: Range,
}

impl Problem {
    pub fn error(error: &Error, range: Option<Range>) -> Self {
        let (severity, offset) =
            (ProblemSeverity::Error, error.span.filter(|_| range.is_none()).map(|span| span.start));
        Self {
            severity,
            kind: error.kind,
            message: error.message.clone(),
            range,
            offset,
            path: error.path.clone(),
            fix: None,
            tolerated: false,
            refused_by_registry: false,
        }
    }

    pub fn warning(message: String, range: Option<Range>) -> Self {
        Self {
            severity: ProblemSeverity::Warning,
            ..Self::error(&Error::new(ErrorKind::Value, message), range)
        }
    }
}
