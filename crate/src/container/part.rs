//! One of the files that were joined, or the only one, and how its blocks are found again after damage.

use super::Header;
use super::block::Plans;
use super::header::MAGIC;
use super::iceberg::Manifest;
use crate::limits::BLOCK_SIZE;
use crate::schema::Kind;
use crate::wire::{Input, WireFault};
use memchr::memmem::find;
use std::rc::Rc;

pub const SYNC: usize = 16;

/// What a header says, made ready for reading.
pub struct Opened {
    pub header: Header,
    pub plans: Plans,
    pub manifest: Option<Manifest>,
}

#[derive(Clone)]
pub struct Part {
    pub opened: Rc<Opened>,
    pub first_block: u64,
    pub sync: [u8; SYNC],
}

/// Whether a whole block or the file's end comes next, or `None` if it is too early to say. Records of a
/// fixed width decode from any bytes, so only this shows that a block with a damaged marker has not shifted.
fn starts_with_block(bytes: &[u8], sync: &[u8], ended: bool) -> Option<bool> {
    let mut input = Input::new(bytes);
    match input.length().and_then(|_| input.length()) {
        Ok(size) if size <= BLOCK_SIZE.max as u64 => {
            let marker = input.rest().get(size as usize..size as usize + SYNC);
            marker.map(|marker| marker == sync).or(ended.then_some(false))
        }
        Err(WireFault::Truncated { .. }) => ended.then_some(bytes.is_empty()),
        _ => Some(false),
    }
}

/// Markers are random. Data that merely repeats itself has few different bytes.
fn is_varied(marker: &[u8]) -> bool {
    (0..marker.len()).filter(|&at| !marker[..at].contains(&marker[at])).count() >= SYNC / 2
}

/// A crash can leave zeros in place of a file's end, and zeros are valid records of most schemas.
pub fn without_zero_fill(data: &[u8]) -> &[u8] {
    let kept = data.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    if data.len() - kept >= SYNC { &data[..kept] } else { data }
}

impl Part {
    /// What another file starts with. Where a value could hold a whole file, only the same header will do.
    fn next_file(&self) -> &[u8] {
        let header = &self.opened.header;
        if header.schema.nodes().iter().any(|node| matches!(node.kind, Kind::Bytes)) {
            &header.bytes
        } else {
            MAGIC
        }
    }

    /// Where reading can resume in `bytes`: after a marker, or where another file starts.
    pub fn resumption(&self, bytes: &[u8]) -> Option<usize> {
        let marker = find(bytes, &self.sync);
        find(&bytes[..marker.unwrap_or(bytes.len())], self.next_file()).or(marker.map(|at| at + SYNC))
    }

    /// Whether a block that does not end in the marker still ends where it says, going by what comes `after`.
    pub fn place(&self, after: &[u8], is_first: bool, ended: bool) -> Option<Place> {
        let Some((marker, following)) = after.split_first_chunk::<SYNC>() else {
            return Some(if self.sync.starts_with(after) { Place::Right } else { Place::Wrong });
        };
        let is_alike =
            marker.iter().zip(&self.sync).filter(|(a, b)| a == b).count() >= SYNC / 2 && is_varied(marker);
        Some(if following.starts_with(MAGIC) || starts_with_block(following, &self.sync, ended)? {
            Place::Right
        } else if (is_alike || is_first && is_varied(marker)) && starts_with_block(following, marker, ended)?
        {
            Place::OtherMarker(*marker)
        } else if is_alike {
            Place::Right
        } else {
            Place::Wrong
        })
    }
}

pub enum Place {
    Right,
    Wrong,
    /// Right, and the next block ends in the same marker as it does.
    OtherMarker([u8; SYNC]),
}
