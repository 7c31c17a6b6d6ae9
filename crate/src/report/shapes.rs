//! The report as JavaScript receives it.

use super::{Cell, Line, Row};
use crate::compat::{Advice, Verdict};
use crate::dialect::Dialect;
use crate::locate::{Contents, FindingView, Problem, ProblemSeverity};
use crate::message::{Framing, Notation};
use crate::schema::Fingerprints;
use serde::Serialize;
use tsify::Tsify;

/// What can be megabytes long, and so is fetched apart from the summary.
#[derive(Serialize, Tsify)]
pub struct Output {
    /// The whole message, with any header.
    pub hex: Option<String>,
    /// What the reader gets, as JSON text. The first record, if the bytes hold several.
    pub resolved: Option<String>,
    /// Every resolved record, if the bytes hold several.
    pub records: Vec<String>,
}

/// A result that depends on a broken input is absent.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    /// Whether there are bytes, and whether the reader gets a record from them.
    pub has_message: bool,
    pub is_resolved: bool,
    /// Whether the lines go on past the value that stops the reader, and mark each such value.
    pub shows_every_fault: bool,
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
    /// Each message's outcome, if the paste is a list, and the same for only those that fail.
    pub messages: Vec<Listed>,
    pub failures: Vec<Listed>,
    pub failure_count: usize,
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
    /// The full name of its top type, or else that type's kind. Absent while a mistake leaves the bytes undefined.
    pub name: Option<String>,
    #[tsify(type = "\"Avro\" | \"Protobuf\"")]
    pub language: &'static str,
    /// Only an Avro schema has them.
    pub fingerprints: Option<Fingerprints>,
    /// What the schema was taken out of, if it came wrapped.
    pub unwrapped: Option<String>,
    pub contents: Contents,
}

#[derive(Clone, Serialize, Tsify)]
pub struct RecordSummary {
    /// Avro JSON if the record is valid as that, and otherwise plain.
    pub dialect: Dialect,
    pub summary: String,
}

#[derive(Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct MessageSummary {
    pub notation: Notation,
    pub framing: Option<Framing>,
    /// The schema id, GUID or fingerprint in the header.
    pub id: Option<String>,
    pub summary: String,
    /// The readings to choose between, when the evidence does not decide.
    pub choices: Vec<ReadingChoice>,
    /// Whether the bytes are a container file, and whether their text was cut short.
    pub is_container: bool,
    pub is_cut: bool,
}

/// One of its last three members is given, and choosing it is setting that in the case.
#[derive(Clone, Serialize, Tsify)]
pub struct ReadingChoice {
    pub name: String,
    pub json: String,
    pub framing: Option<Framing>,
    pub notation: Option<Notation>,
    pub bytes: Option<String>,
}

#[derive(Clone, Serialize, Tsify)]
pub struct Listed {
    /// Its position in the list, from 0.
    pub index: usize,
    pub line: usize,
    /// The path of the member that held it, in a tool's output.
    pub member: Option<String>,
    /// The schema id, GUID or fingerprint in its header.
    pub id: Option<String>,
    pub ok: bool,
    /// False if a mistake in a schema leaves open whether it can be read.
    pub checked: bool,
    /// The start of the resolved record, or of the error.
    pub outcome: String,
}
