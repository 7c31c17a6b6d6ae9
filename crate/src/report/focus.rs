//! Pointing at a byte, a value or a schema field lights up the others. This works out which.

use super::{Evaluation, Pane, Range, schema_range, text_range};
use crate::decode::{NONE, Place, Trace};
use crate::limits::LIT_VALUES;
use crate::plan::{Origin, Plan};
use crate::schema::{Field, Schema};
use crate::text::{LineIndex, Span, byte_offset};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Clone, Copy, Debug, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Target {
    Byte,
    Line,
    Writer,
    Reader,
    Record,
}

/// `at` is a byte's offset, a line's index, or a UTF-16 offset in an editor.
#[derive(Clone, Copy, Debug, Deserialize, Tsify)]
pub struct Pointer {
    pub target: Target,
    pub at: u32,
}

#[derive(Debug, Default, Serialize, Tsify)]
pub struct Focus {
    /// Half-open ranges of the message's bytes, and of the resolved record's lines.
    pub bytes: Vec<(u32, u32)>,
    pub lines: Vec<(u32, u32)>,
    /// The row of the byte table to bring into view.
    pub row: Option<usize>,
    pub ranges: Vec<Range>,
}

/// The writer's and the reader's field of the innermost record around a value.
fn fields<'a>(plan: &'a Plan, trace: &Trace, index: u32) -> (Option<&'a Field>, Option<&'a Field>) {
    let field = trace.ancestry(index).map(|index| trace.value(index)).find_map(|value| match value.place {
        Place::Field(origin) if !value.defaulted || origin.writer().is_none() => {
            let record = plan.step(trace.value(value.parent).step);
            let (written, read) = plan.fields(record, origin);
            Some((written, read.filter(|_| record.sides == crate::plan::Sides::Both)))
        }
        _ => None,
    });
    field.unwrap_or_default()
}

/// A value's position among what the writer wrote, as the encoder counts.
fn position(place: Place) -> Option<u32> {
    match place {
        Place::Root => Some(0),
        Place::Field(Origin::Default { .. }) => None,
        Place::Field(Origin::Written { writer: index, .. } | Origin::Dropped { writer: index })
        | Place::Item(index)
        | Place::Entry(index) => Some(index),
    }
}

fn path(trace: &Trace, index: u32) -> Option<Vec<u32>> {
    let mut path: Vec<u32> =
        trace.ancestry(index).map(|index| position(trace.value(index).place)).collect::<Option<_>>()?;
    path.reverse();
    Some(path)
}

fn follow(trace: &Trace, path: &[u32]) -> Option<u32> {
    let child = |parent, &wanted| {
        trace.children(parent).find(|&child| position(trace.value(child).place) == Some(wanted))
    };
    path.iter().try_fold(NONE, child).filter(|&index| index != NONE)
}

fn field_at(schema: &Schema, utf16: u32) -> Option<Span> {
    let source = &schema.files[0];
    let offset = byte_offset(&source.given.text, utf16);
    let all = (0..schema.nodes().len() as u32).flat_map(|id| schema.fields(id)).map(|field| field.span);
    // Inner records are defined first, so this finds the innermost.
    all.into_iter().find(|span| span.file == 0 && source.outer_span(*span).range().contains(&offset))
}

impl Evaluation {
    pub fn focus(&self, Pointer { target, at }: Pointer) -> Focus {
        #[cfg(feature = "full")]
        if let Some(shown) = &self.data.tagged {
            return self
                .tagged_focus(shown, Pointer { target, at })
                .unwrap_or_else(|| self.focus_bytes(target, at));
        }
        let (read, written) = (&self.data.read, &self.data.written);
        let Some(plan) = self.lines_plan() else { return self.focus_bytes(target, at) };
        let values: Vec<u32> = match target {
            Target::Line => self.outline().get(at as usize).map(|entry| entry.value).into_iter().collect(),
            Target::Record => {
                follow(read, &self.data.notes.path_at(byte_offset(&self.case.record, at) as u32))
                    .into_iter()
                    .collect()
            }
            Target::Byte => {
                let around = |&index: &u32| read.value(index).bytes.contains(&at);
                let start = read.values.partition_point(|value| value.bytes.start <= at) as u32;
                start.checked_sub(1).and_then(|last| read.ancestry(last).find(around)).into_iter().collect()
            }
            Target::Writer | Target::Reader => {
                let of_writer = matches!(target, Target::Writer);
                let wanted = if of_writer { Some(&self.writer) } else { self.reader.as_ref() }
                    .and_then(|schema| field_at(schema, at));
                let is_wanted = |&index: &u32| {
                    let (written, read) = fields(plan, &self.data.read, index);
                    wanted.is_some()
                        && if of_writer { written } else { read }.map(|field| field.span) == wanted
                };
                let is_field = |&index: &u32| matches!(read.value(index).place, Place::Field(origin) if !read.value(index).defaulted || origin.writer().is_none());
                (0..read.values.len() as u32).filter(is_field).filter(is_wanted).take(LIT_VALUES).collect()
            }
        };
        let Some(&first) = values.first() else { return self.focus_bytes(target, at) };
        let bytes: Vec<(u32, u32)> = values
            .iter()
            .map(|&index| &read.value(index).bytes)
            .filter(|bytes| !bytes.is_empty())
            .map(|bytes| (bytes.start, bytes.end))
            .collect();
        let mut lines: Vec<(u32, u32)> = Vec::new();
        for (line, entry) in
            (0..).zip(self.outline()).filter(|(_, entry)| values.binary_search(&entry.value).is_ok())
        {
            match lines.last_mut() {
                Some(last) if entry.closes => last.1 = line + 1,
                _ => lines.push((line, line + 1)),
            }
        }
        let (old, new) = fields(plan, read, first);
        let in_record = path(read, first).and_then(|path| self.data.notes.span_at(&path)).map(|span| {
            text_range(
                &self.case.record,
                self.data.record_lines.get_or_init(|| LineIndex::new(&self.case.record)),
                Pane::Record,
                span,
            )
        });
        let in_schemas = [(old, &plan.writer, Pane::Writer), (new, &plan.reader, Pane::Reader)];
        let ranges = in_schemas
            .into_iter()
            .filter(|_| self.data.carried.is_none())
            .filter_map(|(field, schema, pane)| Some(schema_range(schema, pane, field?.name_span)))
            .chain(in_record);
        let row = if matches!(target, Target::Byte) { Some(at) } else { bytes.first().map(|bytes| bytes.0) };
        Focus {
            row: row.map(|offset| self.row_at(offset)).filter(|&row| row < written.pieces.len()),
            ranges: ranges.collect(),
            bytes,
            lines,
        }
    }

    /// A header, or bytes that the reader never got to, light up only their own row.
    fn focus_bytes(&self, target: Target, at: u32) -> Focus {
        let row = self.row_at(at);
        match (target, self.data.written.pieces.get(row)) {
            (Target::Byte, Some(piece)) => Focus {
                bytes: vec![(piece.bytes.start, piece.bytes.end)],
                row: Some(row),
                ..Focus::default()
            },
            _ => Focus::default(),
        }
    }
}
