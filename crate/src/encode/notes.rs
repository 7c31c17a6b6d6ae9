//! What the page learns while a record is encoded: where each value is, and what was filled in or rounded.

use crate::limits::ENCODER_REMARKS;
use crate::limits::EXPLAINED_VALUES;
use crate::text::Span;
use std::ops::Range;

/// Watches the encoder. `()` watches nothing, and compiles to nothing.
pub trait Observer {
    const WATCHING: bool = false;
    fn enter(&mut self, _position: usize, _offset: usize) {}
    fn leave(&mut self, _offset: usize) {}
    fn defaulted(&mut self, _field: &str) {}
    fn rounded(&mut self, _written: Range<usize>, _stored: &str) {}
    fn checkpoint(&self) -> [usize; 3] {
        [0; 3]
    }
    /// Forgets what a union's abandoned branch reported.
    fn rewind(&mut self, _checkpoint: [usize; 3]) {}
}

impl Observer for () {}

#[derive(Clone, Copy)]
pub struct Written {
    pub depth: u32,
    /// Among its record's fields, or its array's or map's items.
    pub position: u32,
    pub span: Span,
}

pub enum Remark {
    Defaulted(String),
    Rounded(Span, String),
}

#[derive(Default)]
pub struct Notes {
    /// In the order of the text.
    pub values: Vec<Written>,
    pub remarks: Vec<Remark>,
    open: Vec<usize>,
}

impl Notes {
    fn remark(&mut self, remark: impl FnOnce() -> Remark) {
        if self.remarks.len() < ENCODER_REMARKS {
            self.remarks.push(remark());
        }
    }

    /// The text of the value that these positions lead to, from the root's 0 downwards.
    pub fn span_at(&self, path: &[u32]) -> Option<Span> {
        let mut values = self.values.iter();
        let mut found = None;
        for (depth, &position) in (0..).zip(path) {
            found = values
                .find(|value| value.depth < depth || value.depth == depth && value.position == position);
            found.filter(|value| value.depth == depth)?;
        }
        found.map(|value| value.span)
    }

    /// The positions that lead to the innermost value around `offset`.
    pub fn path_at(&self, offset: u32) -> Vec<u32> {
        let around = self.values.iter().filter(|value| (value.span.start..=value.span.end).contains(&offset));
        around.map(|value| value.position).collect()
    }
}

impl Observer for Notes {
    const WATCHING: bool = true;

    fn enter(&mut self, position: usize, offset: usize) {
        let depth = self.open.len() as u32;
        self.open.push(self.values.len());
        if self.values.len() < EXPLAINED_VALUES {
            self.values.push(Written { depth, position: position as u32, span: Span::new(offset, offset) });
        }
    }

    fn leave(&mut self, offset: usize) {
        if let Some(value) = self.open.pop().and_then(|index| self.values.get_mut(index)) {
            value.span.end = offset as u32;
        }
    }

    fn defaulted(&mut self, field: &str) {
        self.remark(|| Remark::Defaulted(field.to_owned()));
    }

    fn rounded(&mut self, written: Range<usize>, stored: &str) {
        self.remark(|| Remark::Rounded(Span::new(written.start, written.end), stored.to_owned()));
    }

    fn checkpoint(&self) -> [usize; 3] {
        [self.values.len(), self.remarks.len(), self.open.len()]
    }

    fn rewind(&mut self, [values, remarks, open]: [usize; 3]) {
        self.values.truncate(values);
        self.remarks.truncate(remarks);
        self.open.truncate(open);
    }
}
