//! Records what the decoder reads: the values as a tree, and what each run of bytes means.
//! Pieces cover the bytes read with no gap or overlap. On failure those gathered so far are kept,
//! because broken input is what people come here with.

use crate::limits::EXPLAINED_VALUES;
use crate::plan::{Origin, StepId};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Value,
    Length,
    Symbol,
    Branch,
    Count,
    BlockSize,
    KeyLength,
    Key,
    /// Bytes that are not part of a record, such as a header. Whoever adds the piece keeps its words.
    Other(u32),
    /// Part of a message in a tagged format, whose own explanation has the piece at this position.
    #[cfg(feature = "full")]
    Tagged(u32),
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Self::Value | Self::Other(_) => "value",
            #[cfg(feature = "full")]
            Self::Tagged(_) => "value",
            Self::Length => "length",
            Self::Symbol => "symbol index",
            Self::Branch => "union branch",
            Self::Count => "block count",
            Self::BlockSize => "block size",
            Self::KeyLength => "key length",
            Self::Key => "key",
        }
    }

    pub(super) fn expectation(self, label: &str) -> String {
        match self {
            Self::Length => format!("the length of a `{label}`"),
            Self::Branch => format!("the branch index of `{label}`"),
            Self::Count => format!("a block count of `{label}`"),
            Self::BlockSize => format!("a block size of `{label}`"),
            Self::KeyLength | Self::Key => format!("a key of `{label}`"),
            _ => format!("a value of `{label}`"),
        }
    }
}

/// Where a value sits in its parent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Root,
    Field(Origin),
    Item(u32),
    Entry(u32),
}

/// Watches the decoder. `()` watches nothing, and compiles to nothing.
pub trait Observer {
    const WATCHING: bool = false;
    fn enter(&mut self, _place: Place, _step: StepId, _offset: usize) {}
    fn leave(&mut self, _offset: usize) {}
    fn piece(&mut self, _role: Role, _bytes: Range<usize>) {}
    /// The open value is a union, and `step` reads the branch that was written.
    fn branch(&mut self, _step: StepId) {}
    fn tagged(&mut self) {}
    /// The position of the symbol that was written.
    fn symbol(&mut self, _index: u32) {}
    fn key(&mut self, _json: &[u8]) {}
    fn scalar(&mut self, _json: &[u8]) {}
}

impl Observer for () {}

pub const NONE: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub struct Value {
    pub parent: u32,
    /// The index that follows its last descendant.
    pub after: u32,
    pub place: Place,
    /// The step for the type as declared, and the one left after choosing a union's branch.
    pub declared: StepId,
    pub step: StepId,
    pub bytes: Range<u32>,
    pub tagged: bool,
    pub symbol: Option<u32>,
    /// Part of a default, and so of no bytes of the message.
    pub defaulted: bool,
    pub complete: bool,
    /// Offsets in `Trace::text` of its key, its scalar JSON, and the end of that.
    text: [u32; 3],
}

#[derive(Clone, Debug)]
pub struct Piece {
    pub role: Role,
    pub bytes: Range<u32>,
    pub value: u32,
}

#[derive(Default)]
pub struct Trace {
    /// Each value comes before its descendants.
    pub values: Vec<Value>,
    pub pieces: Vec<Piece>,
    text: Vec<u8>,
    open: Vec<u32>,
    /// Set once `EXPLAINED_VALUES` is reached. Nothing is recorded after that.
    pub overflowed: bool,
}

impl Trace {
    fn slice(&self, from: u32, to: u32) -> &str {
        std::str::from_utf8(&self.text[from as usize..to as usize]).unwrap_or_default()
    }

    /// A map entry's key, as JSON.
    pub fn key_of(&self, value: &Value) -> &str {
        self.slice(value.text[0], value.text[1])
    }

    /// Where a value's own bytes start, which for a map's entry is after its key.
    pub fn start_of_value(&self, value: &Value, bytes: &[u8]) -> usize {
        let mut input = crate::wire::Input { bytes, at: value.bytes.start as usize };
        if matches!(value.place, Place::Entry(_)) {
            _ = input.sized();
        }
        input.at
    }

    /// The value as JSON, or nothing for a record, array or map.
    pub fn json_of(&self, value: &Value) -> &str {
        self.slice(value.text[1], value.text[2])
    }

    pub fn value(&self, index: u32) -> &Value {
        &self.values[index as usize]
    }

    /// The values directly inside `parent`, or the records themselves for `NONE`.
    pub fn children(&self, parent: u32) -> impl Iterator<Item = u32> {
        let total = self.values.len() as u32;
        let end = self.values.get(parent as usize).map_or(total, |parent| parent.after.min(total));
        let within = move |index: u32| (index < end).then_some(index);
        std::iter::successors(within(parent.wrapping_add(1)), move |&child| within(self.value(child).after))
    }

    /// The value itself, then each one around it.
    pub fn ancestry(&self, index: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(index), |&index| {
            Some(self.value(index).parent).filter(|&parent| parent != NONE)
        })
    }

    fn current(&mut self) -> Option<&mut Value> {
        self.values.get_mut(*self.open.last().filter(|_| !self.overflowed)? as usize)
    }

    fn append(&mut self, json: &[u8], ends: Range<usize>) {
        let end = (self.text.len() + json.len()) as u32;
        if let Some(value) = self.current() {
            value.text[ends].fill(end);
            self.text.extend_from_slice(json);
        }
    }
}

impl Observer for Trace {
    const WATCHING: bool = true;

    fn enter(&mut self, place: Place, step: StepId, offset: usize) {
        self.overflowed |= self.values.len() >= EXPLAINED_VALUES;
        if self.overflowed {
            return;
        }
        let parent = self.open.last().copied().unwrap_or(NONE);
        let defaulted = matches!(place, Place::Field(Origin::Default { .. }))
            || self.current().is_some_and(|parent| parent.defaulted);
        let (bytes, text) = (offset as u32..offset as u32, [self.text.len() as u32; 3]);
        self.open.push(self.values.len() as u32);
        self.values.push(Value {
            parent,
            after: NONE,
            place,
            declared: step,
            step,
            bytes,
            tagged: false,
            symbol: None,
            defaulted,
            complete: false,
            text,
        });
    }

    fn leave(&mut self, offset: usize) {
        let after = self.values.len() as u32;
        if let Some(value) = self.current() {
            (value.bytes.end, value.after, value.complete) = (offset as u32, after, true);
            self.open.pop();
        }
    }

    fn piece(&mut self, role: Role, bytes: Range<usize>) {
        if !bytes.is_empty() && self.current().is_some_and(|value| !value.defaulted) {
            let value = self.open.last().copied().unwrap_or(NONE);
            self.pieces.push(Piece { role, bytes: bytes.start as u32..bytes.end as u32, value });
        }
    }

    fn branch(&mut self, step: StepId) {
        self.current().into_iter().for_each(|value| value.step = step);
    }

    fn tagged(&mut self) {
        self.current().into_iter().for_each(|value| value.tagged = true);
    }

    fn symbol(&mut self, index: u32) {
        self.current().into_iter().for_each(|value| value.symbol = Some(index));
    }

    fn key(&mut self, json: &[u8]) {
        self.append(json, 1..3);
    }

    fn scalar(&mut self, json: &[u8]) {
        self.append(json, 2..3);
    }
}
