//! Pointing at a byte, a value or a schema field lights up the others. Bytes are what they all have in common.

use super::Shown;
use crate::decode::NONE;
use crate::limits::LIT_VALUES;
use crate::locate::{Pane, schema_range, text_range};
use crate::protobuf::{Node, Place, Value};
use crate::report::Evaluation;
use crate::report::focus::{Focus, Pointer, Target};
use crate::text::{LineIndex, byte_offset};

impl Shown {
    fn is_in_entry(&self, node: &Node) -> bool {
        node.owner.zip(self.writer.as_ref()).is_some_and(|(id, writer)| writer.model.get(id).is_entry)
    }

    /// A node's positions as the encoder counts them. A map's entry has no fields there.
    fn positions(&self, node: u32) -> Vec<u32> {
        let nodes = self.explanation.ancestry(node).filter(|node| !self.is_in_entry(node));
        let mut positions: Vec<u32> =
            nodes.flat_map(|node| node.item.into_iter().chain([node.record.number])).chain([0]).collect();
        positions.reverse();
        positions
    }

    /// The node that is furthest along such positions.
    fn node_at(&self, positions: &[u32]) -> Option<&Node> {
        let (nodes, mut rest, mut parent) = (&self.explanation.nodes, positions.get(1..)?, NONE);
        for (index, node) in (0..).zip(nodes) {
            let (own, is_run) =
                (node.record.number, nodes.get(index as usize + 1).is_some_and(|next| next.is_packed_item));
            rest = match *rest {
                [] => break,
                _ if node.parent != parent => continue,
                _ if self.is_in_entry(node) && own == 2 => rest,
                [number, item, ref rest @ ..] if number == own && node.item == Some(item) => rest,
                [number, ref rest @ ..]
                    if number == own
                        && !self.is_in_entry(node)
                        && (rest.is_empty() || node.item.is_none() && !is_run) =>
                {
                    rest
                }
                _ => continue,
            };
            parent = index;
        }
        nodes.get(parent as usize)
    }
}

impl Evaluation {
    pub(in crate::report) fn tagged_focus(
        &self,
        shown: &Shown,
        Pointer { target, at }: Pointer,
    ) -> Option<Focus> {
        let (view, reader) =
            (shown.view(&self.data.bytes)?, self.reader.as_ref().filter(|_| self.data.sound));
        let values = || {
            view.trace
                .values
                .iter()
                .enumerate()
                .filter(|(_, value)| !value.is_closing && value.place != Place::Root)
        };
        let innermost = |offset: u32| {
            values()
                .filter(|(_, value)| value.bytes.contains(&offset))
                .max_by_key(|(_, value)| (value.depth, value.is_dropped()))
        };
        let written = |value: &Value| view.written(value).map(|(_, field)| field);
        let lit: Vec<(usize, &Value)> = match target {
            Target::Byte => innermost(at).into_iter().collect(),
            Target::Line => view
                .trace
                .values
                .get(at as usize)
                .filter(|it| !it.is_closing && it.place != Place::Root)
                .map(|it| (at as usize, it))
                .into_iter()
                .collect(),
            Target::Record => {
                let node =
                    shown.node_at(&self.data.notes.path_at(byte_offset(&self.case.record, at) as u32))?;
                innermost(node.record.start).into_iter().collect()
            }
            Target::Writer | Target::Reader => {
                let (of_writer, model) =
                    (matches!(target, Target::Writer), |side: usize| view.codecs[side].model);
                let (schema, model) = if of_writer { (&self.writer, model(0)) } else { (reader?, model(1)) };
                let offset = byte_offset(&schema.files[0].given.text, at);
                let mut fields =
                    model.own_types().flat_map(|(_, own)| &own.fields).filter(|field| field.span.file == 0);
                let wanted =
                    fields.find(|field| schema.files[0].outer_span(field.span).range().contains(&offset))?;
                let is_wanted = |(_, value): &(usize, &Value)| {
                    let field = || if of_writer { written(value) } else { view.read(value) };
                    value.place == Place::Field
                        && value.record.number == wanted.number
                        && field().is_some_and(|it| it.span == wanted.span)
                };
                values().filter(is_wanted).take(LIT_VALUES).collect()
            }
        };
        let &(_, first) = lit.first()?;
        let bytes: Vec<(u32, u32)> =
            lit.iter().map(|(_, it)| (it.bytes.start, it.bytes.end)).filter(|(from, to)| from < to).collect();
        let lines = lit
            .iter()
            .map(|&(index, it)| (index as u32, if it.last == NONE { index as u32 } else { it.last } + 1))
            .collect();
        let in_schemas =
            [(Some(&self.writer), written(first), Pane::Writer), (reader, view.read(first), Pane::Reader)];
        let ranges = in_schemas
            .into_iter()
            .filter_map(|(schema, field, pane)| Some(schema_range(schema?, pane, field?.name_span)));
        let in_record = bytes.first().and_then(|&(start, _)| {
            let node = shown
                .explanation
                .pieces
                .get(shown.explanation.pieces.partition_point(|it| it.bytes.end <= start))?
                .node;
            let mut positions = shown.positions(node);
            positions.truncate(
                positions.len()
                    - usize::from(
                        first.place == Place::Field && shown.explanation.nodes[node as usize].item.is_some(),
                    ),
            );
            let lines = self.data.record_lines.get_or_init(|| LineIndex::new(&self.case.record));
            Some(text_range(&self.case.record, lines, Pane::Record, self.data.notes.span_at(&positions)?))
        });
        let offset =
            if matches!(target, Target::Byte) { Some(at) } else { bytes.first().map(|bytes| bytes.0) };
        Some(Focus {
            row: offset.map(|offset| self.row_at(offset)),
            ranges: ranges.chain(in_record).collect(),
            bytes,
            lines,
        })
    }
}
