//! Pairs a writer's fields with a reader's, by name and by the reader's aliases.

use super::build::Builder;
use super::{Member, Members, Mismatch, Origin, Sides};
use crate::json::Snippet;
use crate::schema::{PLACEHOLDER, Record, Use};

impl Builder<'_> {
    pub fn members(
        &mut self,
        sides: Sides,
        writer: &Record,
        reader: &Record,
        causes: &mut Vec<Mismatch>,
    ) -> Members {
        self.size += reader.fields.len();
        let (readers, mut defaulted) = match sides {
            Sides::Both => pair(writer, reader, causes),
            _ => ((0..writer.fields.len() as u32).map(Some).collect(), Vec::new()),
        };
        if self.plan.pardons().is_some() {
            let taken: hashbrown::HashSet<u32> = readers.iter().flatten().copied().collect();
            defaulted = (0..reader.fields.len() as u32).filter(|index| !taken.contains(index)).collect();
        }
        let in_order = readers.iter().flatten().is_sorted();
        let mut defaulted = defaulted.into_iter().peekable();
        let mut origins = Vec::with_capacity(readers.len());
        for (writer, reader) in (0..).zip(readers) {
            while let Some(earlier) = defaulted.next_if(|&default| Some(default) < reader) {
                origins.push(Origin::Default { reader: earlier });
            }
            origins
                .push(reader.map_or(Origin::Dropped { writer }, |reader| Origin::Written { writer, reader }));
        }
        origins.extend(defaulted.map(|reader| Origin::Default { reader }));
        let list = origins.into_iter().map(|origin| {
            let written = origin.writer().map(|index| &writer.fields[index]);
            let read = origin.reader().map(|index| &reader.fields[index]);
            let step = match (written, read) {
                (Some(written), Some(read)) => self.step(sides, written.of, read.of),
                (Some(written), None) => self.step(Sides::Writer, written.of, written.of),
                (None, Some(read)) if self.plan.pardons().is_some() && read.default_bytes().is_none() => {
                    let nothing = Use { node: PLACEHOLDER, ..read.of };
                    self.step(Sides::Reader, nothing, nothing)
                }
                (None, read) => read.map_or(0, |read| self.step(Sides::Reader, read.of, read.of)),
            };
            let opening = if origin.reader() == Some(0) { "{" } else { "," };
            Member {
                step,
                origin,
                key: read.map(|read| Snippet::quoted(opening, &read.name, ":")).unwrap_or_default(),
            }
        });
        Members { list: list.collect(), in_order, reader_fields: reader.fields.len() }
    }
}

/// For each of the writer's fields the reader's field that takes it, and the reader's fields left to default.
fn pair(writer: &Record, reader: &Record, causes: &mut Vec<Mismatch>) -> (Vec<Option<u32>>, Vec<u32>) {
    let mut readers: Vec<Option<u32>> = vec![None; writer.fields.len()];
    let by_name: Vec<Option<usize>> =
        reader.fields.iter().map(|field| writer.position(&field.name)).collect();
    for (index, written) in (0..).zip(&by_name) {
        written.iter().for_each(|&written| readers[written] = Some(index));
    }
    let mut defaulted = Vec::new();
    for ((index, field), mut source) in (0..).zip(&reader.fields).zip(by_name) {
        let mut collides = false;
        for written in field.aliases.iter().filter_map(|alias| writer.position(alias)) {
            if source.is_none() && readers[written].is_none() {
                (source, readers[written]) = (Some(written), Some(index));
            } else if source != Some(written) && !collides {
                causes.push(Mismatch::Alias { reader: index, writer: written as u32 });
                collides = true;
            }
        }
        match (source, field.default_bytes()) {
            (None, Some(_)) => defaulted.push(index),
            (None, None) if !collides => causes.push(Mismatch::Field { reader: index }),
            _ => {}
        }
    }
    (readers, defaulted)
}
