//! The primitives of Protobuf's binary encoding. Each read is given only the bytes up to its message's end.

use super::fault::{Fault, Faulty, Why};
use crate::limits::PROTOBUF_DEPTH;
use crate::schema::tagged::{Field, Of, Scalar};
use std::ops::Range;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Wire {
    #[default]
    Varint = 0,
    Fixed64 = 1,
    Sized = 2,
    /// No schema that we read has groups, but an unknown field can be one.
    Group = 3,
    GroupEnd = 4,
    Fixed32 = 5,
}

pub const UNKNOWN: u32 = u32::MAX;

/// A tag and its value.
#[derive(Clone, Copy, Debug, Default)]
pub struct Record {
    pub number: u32,
    pub wire: Wire,
    /// Where the tag starts, and then the value, after any length.
    pub start: u32,
    pub from: u32,
    pub to: u32,
    /// For a number.
    pub bits: u64,
    /// The position of the field that takes it, or `UNKNOWN`.
    pub(super) field: u32,
    /// A later record takes its place.
    pub(super) is_replaced: bool,
}

impl Wire {
    #[inline]
    pub fn of(of: Of) -> Self {
        match of {
            Of::Message(_) | Of::Scalar(Scalar::String | Scalar::Bytes) => Self::Sized,
            Of::Scalar(Scalar::Fixed32 | Scalar::Sfixed32 | Scalar::Float) => Self::Fixed32,
            Of::Scalar(Scalar::Fixed64 | Scalar::Sfixed64 | Scalar::Double) => Self::Fixed64,
            _ => Self::Varint,
        }
    }

    pub fn written_by(field: &Field) -> Self {
        if field.is_packed { Self::Sized } else { Self::of(field.of) }
    }

    /// A list of numbers is read packed or not, whichever was written.
    #[inline]
    pub fn suits(self, field: &Field) -> bool {
        self == Self::of(field.of) || self == Self::Sized && field.is_repeated()
    }

    pub fn name(self) -> &'static str {
        ["varint", "8 bytes", "length-prefixed", "group", "end of a group", "4 bytes"][self as usize]
    }
}

impl Record {
    /// The whole of a message, as if it were a field.
    pub fn whole(bytes: Range<usize>) -> Self {
        let (from, to) = (bytes.start as u32, bytes.end as u32);
        Self { wire: Wire::Sized, start: from, from, to, ..Self::default() }
    }

    pub fn bytes(&self) -> Range<usize> {
        self.start as usize..self.to as usize
    }

    #[inline]
    pub fn value(&self) -> Range<usize> {
        self.from as usize..self.to as usize
    }
}

/// As in Google's libraries, bits past the 64th are ignored.
#[inline(always)]
pub fn varint(bytes: &[u8], at: usize) -> Faulty<(u64, usize)> {
    let mut value = 0;
    for index in 0..10 {
        let Some(&byte) = bytes.get(at + index) else { return Err(Fault::cut(bytes, at, index as u64 + 1)) };
        value |= u64::from(byte & 0x7f) << (7 * index);
        if byte < 0x80 {
            return Ok((value, at + index + 1));
        }
    }
    Err(Fault::new(at, Why::LongVarint))
}

/// The field's number, its wire type, and where the tag ends.
#[inline(always)]
pub fn tag(bytes: &[u8], at: usize) -> Faulty<(u32, Wire, usize)> {
    let (tag, end) = varint(bytes, at)?;
    let wire = match tag & 7 {
        _ if tag < 8 || tag > u32::MAX.into() || end - at > 5 => {
            return Err(Fault::new(at, Why::FieldNumber(tag >> 3)));
        }
        0 => Wire::Varint,
        1 => Wire::Fixed64,
        2 => Wire::Sized,
        3 => Wire::Group,
        4 => Wire::GroupEnd,
        5 => Wire::Fixed32,
        other => return Err(Fault::new(at, Why::WireType(other))),
    };
    Ok(((tag >> 3) as u32, wire, end))
}

/// The value at `at`, as a record with no tag.
#[inline(always)]
pub fn value(bytes: &[u8], at: usize, number: u32, wire: Wire) -> Faulty<Record> {
    let rest = bytes.get(at..).unwrap_or_default();
    let (bits, from, to) = match wire {
        Wire::Varint => varint(bytes, at).map(|(bits, end)| (bits, at, end))?,
        Wire::Fixed64 => {
            (u64::from_le_bytes(*rest.first_chunk().ok_or_else(|| Fault::cut(bytes, at, 8))?), at, at + 8)
        }
        Wire::Fixed32 => (
            u32::from_le_bytes(*rest.first_chunk().ok_or_else(|| Fault::cut(bytes, at, 4))?).into(),
            at,
            at + 4,
        ),
        Wire::Sized => match varint(bytes, at)? {
            (length, from) if length > (bytes.len() - from) as u64 => {
                return Err(Fault::cut(bytes, from, length));
            }
            (length, from) => (length, from, from + length as usize),
        },
        Wire::Group => (0, at, end_of_group(bytes, at, number)?),
        Wire::GroupEnd => return Err(Fault::new(at - 1, Why::StrayGroupEnd)),
    };
    Ok(Record {
        number,
        wire,
        start: at as u32,
        from: from as u32,
        to: to as u32,
        bits,
        field: UNKNOWN,
        is_replaced: false,
    })
}

#[cold]
#[inline(never)]
fn end_of_group(bytes: &[u8], mut at: usize, number: u32) -> Faulty<usize> {
    let mut open = vec![number];
    while !open.is_empty() {
        let (number, wire, end) = tag(bytes, at)?;
        at = match wire {
            Wire::Group if open.len() >= PROTOBUF_DEPTH.max => {
                return Err(Fault::new(at, Why::Limit(PROTOBUF_DEPTH)));
            }
            Wire::Group => {
                open.push(number);
                end
            }
            Wire::GroupEnd if open.pop() == Some(number) => end,
            _ => value(bytes, end, number, wire)?.to as usize,
        };
    }
    Ok(at)
}

/// The numbers in a packed run, up to the first that cannot be read.
#[inline(always)]
pub fn packed(bytes: &[u8], run: Record, wire: Wire) -> impl Iterator<Item = Faulty<Record>> {
    let (bytes, mut at) = (&bytes[..run.to as usize], run.from as usize);
    std::iter::from_fn(move || {
        let item = (at < bytes.len()).then(|| value(bytes, at, run.number, wire))?;
        at = item.as_ref().map_or(usize::MAX, |item| item.to as usize);
        Some(item)
    })
}

#[inline(always)]
pub fn write_varint(out: &mut Vec<u8>, mut value: u64) {
    while value >= 0x80 {
        out.push(value as u8 | 0x80);
        value >>= 7;
    }
    out.push(value as u8);
}

#[inline(always)]
pub fn write_tag(out: &mut Vec<u8>, number: u32, wire: Wire) {
    write_varint(out, u64::from(number) << 3 | wire as u64);
}

#[inline(always)]
pub fn write_number(out: &mut Vec<u8>, wire: Wire, bits: u64) {
    match wire {
        Wire::Fixed32 => out.extend_from_slice(&(bits as u32).to_le_bytes()),
        Wire::Fixed64 => out.extend_from_slice(&bits.to_le_bytes()),
        _ => write_varint(out, bits),
    }
}

#[inline]
pub fn write_sized(out: &mut Vec<u8>, bytes: &[u8]) {
    write_varint(out, bytes.len() as u64);
    crate::buffer::append(out, bytes);
}

/// Leaves one byte for a length that is not known yet, and returns where.
#[inline(always)]
pub fn open_length(out: &mut Vec<u8>) -> usize {
    out.push(0);
    out.len() - 1
}

#[inline]
pub fn close_length(out: &mut Vec<u8>, at: usize) {
    let (end, length) = (out.len(), out.len() - at - 1);
    if length < 0x80 {
        return out[at] = length as u8;
    }
    write_varint(out, length as u64);
    let (size, mut encoded) = (out.len() - end, [0; 10]);
    encoded[..size].copy_from_slice(&out[end..]);
    out.truncate(end);
    crate::wire::replace(out, at..at + 1, &encoded[..size]);
}
