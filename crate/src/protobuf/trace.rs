//! What the decoder made of each record, as the lines of an indented JSON text.

use super::wire::Record;
use crate::decode::NONE;
use crate::limits::EXPLAINED_VALUES;
use crate::schema::tagged::TypeId;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Root,
    Field,
    Item(u32),
    Entry(u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Read,
    /// The message has no value for the field.
    Absent,
    Unknown,
    Replaced,
    /// The message has no value for a field that is required.
    Missing,
}

#[derive(Clone, Debug)]
pub struct Value {
    pub place: Place,
    pub outcome: Outcome,
    /// The message that it is in. For a map's value, that is the entry.
    pub owner: TypeId,
    /// Its last record. One that is absent has only a number.
    pub record: Record,
    /// How many records it was merged from.
    pub parts: u32,
    pub bytes: Range<u32>,
    pub parent: u32,
    pub depth: u32,
    /// The line that closes it, or its own if it has nothing inside. `NONE` if reading stopped in it.
    pub last: u32,
    pub is_closing: bool,
    pub has_comma: bool,
    /// Offsets in the trace's text of a map's key, of its JSON, and of the end of that.
    text: [u32; 3],
}

#[derive(Default)]
pub struct Trace {
    pub values: Vec<Value>,
    text: Vec<u8>,
    /// Each value that is open, with the last line so far that a comma would follow.
    open: Vec<(u32, u32)>,
}

impl Value {
    pub fn new(place: Place, outcome: Outcome, owner: TypeId, record: Record) -> Self {
        let (parent, last, bytes) = (NONE, NONE, record.start..record.to);
        Self {
            place,
            outcome,
            owner,
            record,
            parts: 1,
            bytes,
            parent,
            depth: 0,
            last,
            is_closing: false,
            has_comma: false,
            text: [0; 3],
        }
    }

    pub fn is_dropped(&self) -> bool {
        matches!(self.outcome, Outcome::Unknown | Outcome::Replaced)
    }
}

impl Trace {
    pub fn is_full(&self) -> bool {
        self.values.len() >= EXPLAINED_VALUES
    }

    pub(super) fn enter(&mut self, value: Value, key: &[u8]) {
        if self.is_full() {
            return;
        }
        let (parent, before) = self.open.last().copied().unwrap_or((NONE, NONE));
        if let Some(before) = self.values.get_mut(before as usize) {
            before.has_comma |= !value.is_dropped();
        }
        let (start, depth) = (self.text.len() as u32, self.open.len() as u32);
        self.text.extend_from_slice(key);
        self.open.push((self.values.len() as u32, NONE));
        self.values.push(Value {
            parent,
            depth,
            text: [start, self.text.len() as u32, self.text.len() as u32],
            ..value
        });
    }

    pub(super) fn leave(&mut self, json: &[u8]) {
        let Some((index, _)) = self.open.pop().filter(|_| !self.is_full()) else { return };
        let (index, is_leaf) = (index as usize, index as usize + 1 == self.values.len());
        if is_leaf {
            self.text.extend_from_slice(json);
            self.values[index].text[2] = self.text.len() as u32;
        }
        let last = self.values.len() as u32 - u32::from(is_leaf);
        self.values[index].last = last;
        if !is_leaf {
            self.values.push(Value { is_closing: true, ..self.values[index].clone() });
        }
        if let Some((_, before)) = self.open.last_mut().filter(|_| !self.values[index].is_dropped()) {
            *before = last;
        }
    }

    fn slice(&self, from: u32, to: u32) -> &str {
        std::str::from_utf8(&self.text[from as usize..to as usize]).unwrap_or_default()
    }

    pub fn key_of(&self, value: &Value) -> &str {
        self.slice(value.text[0], value.text[1])
    }

    /// Nothing for a value that has lines inside it.
    pub fn json_of(&self, value: &Value) -> &str {
        self.slice(value.text[1], value.text[2])
    }

    pub fn parent_of(&self, value: &Value) -> Option<&Value> {
        self.values.get(value.parent as usize)
    }
}
