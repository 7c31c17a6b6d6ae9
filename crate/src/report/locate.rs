//! Turns spans into ranges that an editor understands. This is the one place where offsets become UTF-16.

use super::{FindingView, Problem, ProblemSeverity, TextEdit, TextFix};
use crate::compat::Finding;
use crate::plan::Plan;
use crate::schema::{Gravity, Schema};
use crate::text::{LineIndex, Span};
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

pub fn text_range(text: &str, lines: &LineIndex, pane: Pane, span: Span) -> Range {
    let (line, column) = lines.line_and_column(text, span.start);
    let (from, to) = (lines.utf16(text, span.start), lines.utf16(text, span.end));
    Range { pane, reference: span.source.checked_sub(1), from, to, line, column }
}

pub fn schema_range(schema: &Schema, pane: Pane, span: Span) -> Range {
    let source = &schema.sources[span.source as usize];
    text_range(&source.text, source.lines(), pane, source.outer_span(span))
}

pub fn schema_problems(schema: &Schema, pane: Pane) -> Vec<Problem> {
    let problems = schema.problems_with_fixes().map(|(problem, fix)| {
        let edit = |edit: &crate::text::Edit| {
            let Range { from, to, .. } = schema_range(schema, pane, edit.span);
            TextEdit { from, to, insert: schema.sources[edit.span.source as usize].outer_edit(edit).text }
        };
        Problem {
            severity: if problem.gravity == Gravity::Warning {
                ProblemSeverity::Warning
            } else {
                ProblemSeverity::Error
            },
            tolerated: problem.gravity == Gravity::Tolerated,
            refused_by_registry: problem.refused_by_registry,
            fix: fix
                .map(|fix| TextFix { title: fix.title.clone(), edits: fix.edits.iter().map(edit).collect() }),
            ..Problem::error(
                &problem.error,
                Some(schema_range(schema, pane, problem.error.span.unwrap_or_default())),
            )
        }
    });
    problems.collect()
}

pub fn finding_view(plan: &Plan, finding: &Finding) -> FindingView {
    FindingView {
        rule: finding.rule.id(),
        severity: finding.rule.severity(),
        path: finding.path.clone(),
        message: finding.message.clone(),
        change: finding.change.clone(),
        rename: finding.rename(plan),
        writer_range: schema_range(&plan.writer, Pane::Writer, finding.writer_span),
        reader_range: schema_range(&plan.reader, Pane::Reader, finding.reader_span),
    }
}
