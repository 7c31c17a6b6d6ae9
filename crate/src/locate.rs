//! Mistakes and findings as JavaScript receives them, with ranges that an editor understands. This is the one
//! place where offsets become UTF-16.

use crate::compare::Comparison;
use crate::compat::{Change, Finding, NotRename, Severity};
use crate::error::{Error, ErrorKind, Remedy};
use crate::schema::{FileRole, MistakeLevel, Schema, SchemaFile, Syntax, Use};
use crate::syntax::{outer_edit, repair_title};
use crate::text::{Edit, LineIndex, Span};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Pane {
    Writer,
    Reader,
    Record,
    Bytes,
}

/// `from` and `to` count UTF-16 units from 0; `line` and `column` count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
pub struct Range {
    pub pane: Pane,
    /// Which of that side's references the range is in, if not in the schema itself.
    pub reference: Option<u32>,
    pub from: u32,
    pub to: u32,
    pub line: u32,
    pub column: u32,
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
    /// What could be supplied to get past it.
    pub remedy: Option<Remedy>,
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
    /// Whether it may have fixes. Most notes need none.
    pub is_fixable: bool,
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
            remedy: error.remedy,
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

/// What a schema's text holds, as far as choosing its root and its files goes.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Contents {
    /// The full names that the root can be.
    pub types: Vec<String>,
    /// Whether the text is several types side by side, so that a choice of root is worth offering.
    pub lists_types: bool,
    /// What the root is unless one is chosen.
    pub default_root: Option<String>,
    /// The main file, then each reference.
    pub files: Vec<FileView>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct FileView {
    pub syntax: Syntax,
    pub is_used: bool,
    /// The short name of its outermost type, to stand for a file that has no name.
    pub title: Option<String>,
}

pub fn contents(schema: &Schema) -> Contents {
    let is_named = |of: &Use| schema.node(of.node).named().is_some();
    let listed = schema.top.iter().flat_map(|top| schema.branches(top)).filter(|of| is_named(of)).count();
    let file = |file: &SchemaFile| FileView {
        syntax: file.syntax,
        is_used: file.role != FileRole::Unused,
        title: file.title.clone(),
    };
    Contents {
        types: schema.type_names(),
        lists_types: schema.types.len() > 1
            && !schema.is_whole_file()
            && (listed > 1 || schema.files[0].syntax != Syntax::Json),
        default_root: schema.default_root.map(|id| schema.node(id).tag().to_owned()),
        files: schema.files.iter().map(file).collect(),
    }
}

pub fn text_range(text: &str, lines: &LineIndex, pane: Pane, span: Span) -> Range {
    let (line, column) = lines.line_and_column(text, span.start);
    let (from, to) = (lines.utf16(text, span.start), lines.utf16(text, span.end));
    Range { pane, reference: span.file.checked_sub(1), from, to, line, column }
}

pub fn schema_range(schema: &Schema, pane: Pane, span: Span) -> Range {
    let file = schema.file_of(span);
    text_range(&file.given.text, file.lines(), pane, file.outer_span(span))
}

pub fn schema_problems(schema: &Schema, pane: Pane) -> Vec<Problem> {
    let edit = |edit: &Edit| {
        let Range { from, to, .. } = schema_range(schema, pane, edit.span);
        TextEdit { from, to, insert: outer_edit(schema.file_of(edit.span), edit).text }
    };
    let problems = schema.mistakes_with_repairs().map(|(mistake, edits)| {
        let level = mistake.kind.level();
        Problem {
            severity: if level == MistakeLevel::Warning {
                ProblemSeverity::Warning
            } else {
                ProblemSeverity::Error
            },
            tolerated: level == MistakeLevel::Tolerated,
            refused_by_registry: crate::confluent::refuses(schema, mistake),
            fix: edits.map(|edits| TextFix {
                title: repair_title(mistake),
                edits: edits.iter().map(edit).collect(),
            }),
            ..Problem::error(&schema.explain(mistake), Some(schema_range(schema, pane, mistake.span)))
        }
    });
    problems.collect()
}

pub fn finding_view(comparison: &Comparison, finding: &Finding) -> FindingView {
    let [writer, reader] = comparison.schemas();
    FindingView {
        rule: finding.rule.id(),
        severity: finding.rule.severity(),
        path: finding.path.clone(),
        message: finding.message.clone(),
        change: finding.change.clone(),
        rename: comparison.as_avro().and_then(|resolution| finding.rename(&resolution.plan)),
        is_fixable: finding.rule.is_fixable(),
        writer_range: schema_range(writer, Pane::Writer, finding.writer_span),
        reader_range: schema_range(reader, Pane::Reader, finding.reader_span),
    }
}
