//! Places in text, edits to it, and the small pieces that messages are worded from.

mod edit;
mod lines;
pub mod paths;
mod wording;

pub use edit::{Edit, apply_edits, list_removals, new_line_at, separator_before};
pub use lines::{LineIndex, byte_offset};
pub use wording::{closest, count, did_you_mean, list, shorten};

/// A half-open byte range in one input. It becomes UTF-16 only on its way to JavaScript.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    /// Which of a schema's files: 0 for its own, then its references. For any other input, 0.
    pub file: u32,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { file: 0, start: start as u32, end: end as u32 }
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn before(self) -> Self {
        Self { end: self.start, ..self }
    }

    pub fn after(self) -> Self {
        Self { start: self.end, ..self }
    }

    /// A key to sort by. Sorts whose keys have one type share their code, which matters to the first load.
    pub fn position(self) -> u64 {
        u64::from(self.file) << 32 | u64::from(self.start)
    }

    /// From the start of this to the end of `last`.
    pub fn through(self, last: Self) -> Self {
        Self { end: last.end, ..self }
    }

    pub fn contains(self, other: Self) -> bool {
        self.file == other.file && self.start <= other.start && other.end <= self.end
    }
}
