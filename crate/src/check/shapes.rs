//! A check's result as JavaScript receives it. Text, JSON, annotations and Markdown are all made from this.

use super::Direction;
use super::patch::Patch;
use crate::case::Case;
use crate::changes::{Effect, SchemaChange};
use crate::compat::{Fix, RegistryAnswer, Severity};
use crate::error::Remedy;
use crate::locate::ProblemSeverity;
use serde::Serialize;
use tsify::Tsify;

#[derive(Default, Serialize, Tsify)]
pub struct CheckReport {
    pub ok: bool,
    /// What was checked, to go before "passes" or "fails".
    pub subject: String,
    /// How many changes, breaks, losses and mistakes there are, as a sentence.
    pub tally: String,
    pub remarks: Vec<String>,
    pub rollout: Vec<Rollout>,
    /// Whom each of a change's two effects is on.
    #[tsify(type = "[string, string]")]
    pub readers: [&'static str; 2],
    /// A finding is in each comparison that it reaches.
    pub comparisons: Vec<PairView>,
    /// Each finding once, but for the notes that only repeat a change's effect.
    pub causes: Vec<Cause>,
    /// Each change since the latest version, once.
    pub changes: Vec<ReportedChange>,
    pub mistakes: Vec<ReportedMistake>,
    /// The schemas that came, went or moved, or that could not be compared.
    pub schemas: Vec<SchemaEvent>,
}

#[derive(Serialize, Tsify)]
pub struct Rollout {
    pub message: String,
    /// The schemas that it is for, if others differ.
    pub schemas: Vec<String>,
}

#[derive(Serialize, Tsify)]
pub struct PairView {
    pub title: String,
    /// What the report calls the schema: its type, or its file if that is not enough.
    pub label: String,
    pub file: String,
    /// The full name of the new schema's root, if it has one.
    #[serde(rename = "type")]
    pub name: Option<String>,
    /// The position of the old version or the base. A consumer has none.
    pub version: Option<usize>,
    pub direction: Direction,
    pub ok: bool,
    /// Whether the reader can read everything that the writer can write, by the specification.
    pub compatible: bool,
    pub registry: Option<RegistryAnswer>,
    pub findings: Vec<CheckedFinding>,
    pub changes: Vec<SchemaChange>,
    /// What shows its first failure on the page, if cases were asked for.
    pub case: Option<Case>,
}

#[derive(Serialize, Tsify)]
pub struct CheckedFinding {
    pub rule: &'static str,
    pub severity: Severity,
    /// A note neither fails nor needs to be allowed.
    pub fails: bool,
    pub allowed: bool,
    /// What to give to `--allow` to accept it.
    pub allowance: Option<String>,
    pub path: String,
    pub message: String,
    /// The place is in the new version.
    pub file: String,
    pub line: u32,
    pub column: u32,
    /// A record, in Avro JSON, that shows it, and its part at fault.
    pub witness: Option<String>,
    pub excerpt: Option<String>,
    /// Edits to the new version, best first, and the lines that the first one changes.
    pub fixes: Vec<Fix>,
    pub patches: Vec<Patch>,
}

#[derive(Serialize, Tsify)]
pub struct Cause {
    /// Positions of the comparison that is nearest to it, and of its finding there.
    pub comparison: usize,
    pub finding: usize,
    pub change: Option<SchemaChange>,
    /// The other schemas that it reaches, and the titles of the other comparisons that have it.
    pub reaches: Vec<String>,
    pub also: Vec<String>,
    /// The same for causes that have one rule and one outcome in one direction.
    pub group: usize,
}

#[derive(Serialize, Tsify)]
pub struct ReportedChange {
    pub change: SchemaChange,
    #[tsify(type = "[Effect, Effect]")]
    pub effects: [Effect; 2],
    pub file: String,
    pub line: u32,
    pub column: u32,
    /// The schemas that it reaches, beside the type that it is in.
    pub reaches: Vec<String>,
}

#[derive(Serialize, Tsify)]
pub struct ReportedMistake {
    pub severity: ProblemSeverity,
    pub fails: bool,
    pub message: String,
    /// What could be supplied to get past it.
    pub remedy: Option<Remedy>,
    pub file: String,
    /// Absent for a mistake in bytes.
    pub line: Option<u32>,
    pub column: Option<u32>,
    /// The same for mistakes of one kind and one outcome.
    pub group: usize,
}

#[derive(Clone, Copy, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum SchemaEventKind {
    Added,
    Removed,
    Moved,
    /// A new file that is the next version of one that stays.
    Continued,
    /// The old version has a mistake that leaves its bytes undefined, so there is nothing to compare with.
    Repaired,
}

#[derive(Serialize, Tsify)]
pub struct SchemaEvent {
    pub kind: SchemaEventKind,
    pub file: String,
    #[serde(rename = "type")]
    pub name: Option<String>,
    /// The old file, if it is another.
    pub from: Option<String>,
}
