//! What reading a container file meets, and how its losses are worded.

use crate::error::ErrorKind;
use crate::text::count;
use serde::Serialize;
use std::ops::Range;
use tsify::Tsify;

/// Offsets are in the file, once any gzip is off. `block` is where a block starts, which is where `seek` can
/// return to. Rows count from 1, over the records that are given or named as unreadable.
#[derive(Debug, PartialEq, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case")]
#[tsify(rename = "ReaderEvent")]
pub enum Event {
    NeedsInput,
    /// Each file after the first, among files that were joined, has a `note` that says where it starts.
    Header {
        start: u64,
        note: Option<String>,
    },
    /// The output holds this many lines.
    Records {
        count: u64,
        block: u64,
    },
    /// A record that the reader schema cannot read, if `kind` is `resolution`, or else one with an invalid value.
    Unreadable {
        kind: ErrorKind,
        message: String,
        path: Option<String>,
        row: u64,
        block: u64,
    },
    /// The bytes from `start` up to `end` were skipped. `lost` is their count of records, where they state one.
    Damage {
        start: u64,
        end: u64,
        message: String,
        lost: Option<u64>,
        after: u64,
    },
    Done,
}

#[derive(Clone, Copy)]
pub enum Loss {
    Exactly(u64),
    /// The first block's count. The stretch did not end where that block should have, so it may hold others.
    AtLeast(u64),
    Unknown,
}

fn place(after: u64) -> String {
    if after == 0 { "before the first row".to_owned() } else { format!("after row {after}") }
}

impl Event {
    pub(super) fn joined(start: u64, after: u64, has_same_schema: bool) -> Self {
        let schema = if has_same_schema { "the same schema" } else { "another schema" };
        let note = format!("Another file, with {schema}, starts at offset {start}, {}.", place(after));
        Self::Header { start, note: Some(note) }
    }

    pub(super) fn damage(Range { start, end }: Range<u64>, why: &str, loss: Loss, after: u64) -> Self {
        let skipped = if start < end {
            format!("Skipped bytes {start} to {}.", end - 1)
        } else {
            format!("At offset {end}:")
        };
        let records = |lost: u64| count(lost.try_into().unwrap_or(usize::MAX), "record");
        let unknown = (None, format!("An unknown number of records was lost {}", place(after)));
        let (lost, cost) = match loss {
            // Such a count is itself damage.
            Loss::Exactly(lost) | Loss::AtLeast(lost) if lost > u32::MAX.into() => unknown,
            Loss::Exactly(0) => (Some(0), "No record was lost".to_owned()),
            Loss::Exactly(lost) => (Some(lost), format!("That lost {} {}", records(lost), place(after))),
            Loss::AtLeast(lost @ 1..) => {
                (Some(lost), format!("That lost {}, or more, {}", records(lost), place(after)))
            }
            Loss::AtLeast(0) | Loss::Unknown => unknown,
        };
        Self::Damage { start, end, message: format!("{skipped} {why} {cost}."), lost, after }
    }
}
