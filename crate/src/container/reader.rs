//! Reads a container file as its chunks arrive. After damage it resumes at the next sync marker.

use super::block::{Batch, Block, Form, Plans};
use super::event::Loss;
use super::header::MAGIC;
use super::iceberg::Manifest;
use super::part::{Opened, Part, Place, SYNC, without_zero_fill};
use super::source::Source;
use super::{Codec, Event, Header, Table};
use crate::dialect::Dialect;
use crate::error::{Error, ErrorKind};
use crate::limits::BLOCK_SIZE;
use crate::plan::Plan;
use crate::schema::Schema;
use crate::text::count;
use crate::wire::{Input, WireFault};
use memchr::memmem::find;
use std::rc::Rc;

#[derive(Clone, Copy)]
struct Stored {
    /// How many bytes of the file the block takes, with its marker if that is intact.
    length: usize,
    is_marker_intact: bool,
    data_start: u64,
    records: u64,
}

enum State {
    BetweenBlocks,
    InBlock(Stored),
    /// Looking for the next sync marker after damage that began at `start`. `claim` is what the block there
    /// says of its records and its end.
    Resyncing {
        start: u64,
        why: String,
        claim: Option<(u64, u64)>,
    },
}

pub struct Reader {
    source: Source,
    reader_schema: Option<Rc<Schema>>,
    dialect: Dialect,
    form: Form,
    parts: Vec<Part>,
    state: State,
    block: Block,
    rows: u64,
}

impl Reader {
    pub fn new(reader_schema: Option<Rc<Schema>>, dialect: Dialect, form: Form) -> Self {
        let (source, parts, block) = Default::default();
        Self { source, reader_schema, dialect, form, parts, state: State::BetweenBlocks, block, rows: 0 }
    }

    fn opened(&self) -> Option<&Opened> {
        self.parts.last().map(|part| &*part.opened)
    }

    pub fn header(&self) -> Option<&Header> {
        self.opened().map(|opened| &opened.header)
    }

    pub fn own_plan(&self) -> Option<&Plan> {
        self.opened().map(|opened| &opened.plans.own)
    }

    /// The schema of the records that come out.
    pub fn output_schema(&self) -> Option<&Schema> {
        self.reader_schema.as_deref().or(self.header().map(|header| &*header.schema))
    }

    pub fn table(&self) -> Option<Table> {
        let manifest = self.opened()?.manifest.as_ref().filter(|_| self.form == Form::Readable);
        Some(Table::new(self.output_schema()?, manifest))
    }

    pub fn push(&mut self, chunk: &[u8]) {
        self.source.push(chunk);
    }

    pub fn end(&mut self) {
        self.source.end();
    }

    /// Another reader of the same file, from the start of a block or, for 0, of the file. Its chunks must
    /// start at the offset that comes with it.
    pub fn seek(&self, block: u64, form: Form) -> (Self, u64) {
        let part = self.parts.iter().rfind(|part| part.first_block <= block);
        let (source, offset) = self.source.from(block);
        let fresh = Self::new(self.reader_schema.clone(), self.dialect, form);
        (Self { source, parts: part.into_iter().cloned().collect(), ..fresh }, offset)
    }

    /// Replaces `out` with any records. It fails only if the first header cannot be read.
    pub fn next(&mut self, out: &mut Vec<u8>) -> Result<Event, Error> {
        out.clear();
        loop {
            let state = std::mem::replace(&mut self.state, State::BetweenBlocks);
            let event = match (self.parts.last().cloned(), state) {
                (None, _) => Some(self.open().map_err(|error| self.about_gzip(error))?),
                (Some(part), State::BetweenBlocks) => self.enter_block(&part),
                (Some(part), State::InBlock(stored)) => self.read_block(&part, out, stored),
                (Some(part), State::Resyncing { start, why, claim }) => {
                    Some(self.resync(&part, start, why, claim))
                }
            };
            match event {
                Some(Event::NeedsInput) if self.source.refill() => {}
                Some(Event::Done) if std::mem::take(&mut self.source.is_gzip_broken) => {
                    let why = "The gzip around the file is cut short or damaged. If it is damaged, rows that were read may be wrong.";
                    return Ok(self.damage(self.source.offset, why, Loss::Unknown));
                }
                Some(event) => return Ok(event),
                None => {}
            }
        }
    }

    fn about_gzip(&self, error: Error) -> Error {
        match (self.source.is_gzip(), self.source.is_gzip_broken) {
            (false, _) => error,
            (_, true) => Error::new(ErrorKind::Malformed, "This gzip file is cut short or damaged."),
            _ => Error::new(error.kind, format!("With its gzip taken off: {error}")),
        }
    }

    fn open(&mut self) -> Result<Event, Error> {
        let Some(header) = Header::read(self.source.rest(), self.source.ended)? else {
            return Ok(Event::NeedsInput);
        };
        let (start, sync, length) = (self.source.offset, header.sync, header.bytes.len() + SYNC);
        let event = self.header().map_or(Event::Header { start, note: None }, |last| {
            Event::joined(start, self.rows, last.schema.files[0].given == header.schema.files[0].given)
        });
        let opened = match self.parts.last().filter(|last| last.opened.header.bytes == header.bytes) {
            Some(last) => last.opened.clone(),
            None => {
                let plan = |reader| Plan::new(&header.schema, reader);
                let resolving = self.reader_schema.as_ref().map(|reader| plan(Some(reader))).transpose()?;
                let plans = Plans { own: plan(None)?, resolving, dialect: self.dialect };
                Rc::new(Opened { manifest: Manifest::of(&header), header, plans })
            }
        };
        self.source.advance(length);
        self.parts.push(Part { opened, first_block: self.source.offset, sync });
        Ok(event)
    }

    fn damaged(&mut self, why: impl Into<String>, claim: Option<(u64, u64)>) -> Option<Event> {
        self.state = State::Resyncing { start: self.source.offset, why: why.into(), claim };
        None
    }

    fn enter_block(&mut self, part: &Part) -> Option<Event> {
        let (rest, ended, offset) = (self.source.rest(), self.source.ended, self.source.offset);
        // No block starts as a header does, since that would be a negative count.
        if rest.first() == MAGIC.first() && rest.iter().zip(MAGIC).all(|(byte, magic)| byte == magic) {
            return self.open().map_or_else(|error| self.skip_header(&error), Some);
        }
        // A script that joins files may put a line break between them.
        if let Some(line_break) = [&b"\nObj"[..], b"\r\nObj"].iter().find(|start| rest.starts_with(start)) {
            self.source.advance(line_break.len() - 3);
            return None;
        }
        if rest.len() < 5 && !ended {
            return Some(Event::NeedsInput);
        }
        let mut input = Input::new(rest);
        let (records, size) = match input.length().and_then(|count| Ok((count, input.length()?))) {
            Err(WireFault::Truncated { .. }) if !ended => return Some(Event::NeedsInput),
            Err(WireFault::Truncated { .. }) if rest.is_empty() => return Some(Event::Done),
            Err(WireFault::Truncated { .. }) => {
                return self.damaged("The file is cut short, or has stray bytes at its end.", None);
            }
            Err(_) => return self.damaged("The block's count or size is not valid.", None),
            Ok((_, size)) if size > BLOCK_SIZE.max as u64 => {
                return self.damaged(BLOCK_SIZE.error().message, None);
            }
            Ok((records, size)) => (records, size as usize),
        };
        let body = input.rest();
        if body.len() < size + SYNC && !ended {
            return Some(Event::NeedsInput);
        }
        let claim = Some((records, offset + (input.at + size + SYNC) as u64));
        let (mut data, after) = body.split_at(size.min(body.len()));
        let (mut cut, is_marker_intact) = (data.len() < size, after.starts_with(&part.sync));
        let mut filled = 0;
        if !is_marker_intact {
            let place = match part.resumption(data) {
                // The file was cut in this block, and another was joined to it.
                Some(at) if data[at..].starts_with(MAGIC) && find(data, &part.sync).is_none() => {
                    (data, cut) = (&data[..at], true);
                    Some(Place::Right)
                }
                Some(_) => Some(Place::Wrong),
                None if !cut && after.starts_with(&[0; SYNC]) && without_zero_fill(data) != data => {
                    Some(Place::Wrong)
                }
                None => part.place(after, offset == part.first_block, ended),
            };
            match place {
                None => return Some(Event::NeedsInput),
                Some(Place::Wrong) => {
                    return self.damaged("The block does not end where its size says.", claim);
                }
                Some(Place::OtherMarker(marker)) => return self.adopt(part, marker),
                Some(Place::Right) if cut => filled = data.len() - without_zero_fill(data).len(),
                Some(Place::Right) => {}
            }
        }
        let length = input.at + data.len() + if is_marker_intact { SYNC } else { 0 };
        let stored = Stored { length, is_marker_intact, data_start: offset + input.at as u64, records };
        if let (Err(error), false) =
            (part.opened.header.codec.decompress(&data[..data.len() - filled], &mut self.block.data), cut)
        {
            return self.damaged(error.message, claim);
        }
        (self.block.at, self.block.left, self.block.cut, self.block.verified) = (0, records, cut, false);
        self.state = State::InBlock(stored);
        None
    }

    fn skip_header(&mut self, error: &Error) -> Option<Event> {
        self.damaged(format!("Another file starts here, but cannot be read. {error}"), None);
        self.source.advance(1);
        None
    }

    /// Takes the marker that two blocks agree on, in place of the header's.
    fn adopt(&mut self, part: &Part, marker: [u8; SYNC]) -> Option<Event> {
        self.parts.last_mut()?.sync = marker;
        let why =
            "The header's sync marker is damaged: the blocks all end in another, which is used instead.";
        Some(Event::damage(
            part.first_block - SYNC as u64..part.first_block,
            why,
            Loss::Exactly(0),
            self.rows,
        ))
    }

    fn read_block(&mut self, part: &Part, out: &mut Vec<u8>, stored: Stored) -> Option<Event> {
        let (block, Opened { header, plans, manifest }) = (self.source.offset, &*part.opened);
        let finished = self.block.left == 0 && (self.block.verified || self.block.cut);
        let event = match if finished { None } else { Some(self.block.next(plans, self.form, out)) } {
            Some(Ok(Batch::Records(count))) => {
                if let Some(manifest) = manifest.as_ref().filter(|_| self.form == Form::Readable) {
                    *out = manifest.by_column(&String::from_utf8_lossy(out)).into_bytes();
                }
                self.rows += count;
                Event::Records { count, block }
            }
            Some(Ok(Batch::Unreadable(Error { kind, message, path, .. }))) => {
                self.rows += 1;
                Event::Unreadable { kind, message, path, row: self.rows, block }
            }
            _ if self.block.cut => {
                self.source.advance(stored.length);
                let given = stored.records - self.block.left;
                let is_saved = header.codec == Codec::Null && given > 0;
                let start = if is_saved { stored.data_start + self.block.at as u64 } else { block };
                let all = count(stored.records.try_into().unwrap_or(usize::MAX), "record");
                let why = format!("The file is cut short: its last block gave {given} of {all}.");
                return Some(self.damage(start, &why, Loss::AtLeast(self.block.left)));
            }
            Some(Err(error)) => {
                let why = format!("The block's records do not decode (offsets are within its data). {error}");
                return self.damaged(why, Some((stored.records, block + stored.length as u64)));
            }
            None => {
                self.source.advance(stored.length);
                return (!stored.is_marker_intact).then(|| self.skip_marker(part));
            }
        };
        self.state = State::InBlock(stored);
        Some(event)
    }

    fn skip_marker(&mut self, part: &Part) -> Event {
        let (start, rest) = (self.source.offset, self.source.rest());
        let (length, why, loss) = match rest.len() {
            ..SYNC if part.sync.starts_with(rest) => (
                rest.len(),
                "The file is cut short in a sync marker; no record is missing from that block, but others may have followed.",
                Loss::Unknown,
            ),
            length => (length.min(SYNC), "A sync marker is damaged.", Loss::Exactly(0)),
        };
        self.source.advance(length);
        self.damage(start, why, loss)
    }

    fn resync(&mut self, part: &Part, start: u64, why: String, claim: Option<(u64, u64)>) -> Event {
        let rest = self.source.rest();
        match part.resumption(rest) {
            Some(found) => self.source.advance(found),
            None if self.source.ended => self.source.advance(rest.len()),
            None => {
                self.source.advance(rest.len().saturating_sub(part.opened.header.bytes.len().max(SYNC)));
                self.state = State::Resyncing { start, why, claim };
                return Event::NeedsInput;
            }
        }
        let loss = match claim {
            Some((records @ 1.., end)) if end == self.source.offset => Loss::Exactly(records),
            Some((records @ 1.., _)) => Loss::AtLeast(records),
            _ => Loss::Unknown,
        };
        self.damage(start, &why, loss)
    }

    fn damage(&self, start: u64, why: &str, loss: Loss) -> Event {
        Event::damage(start..self.source.offset, why, loss, self.rows)
    }
}
