//! Deflate, raw as in container files or inside zlib's wrapper as in Glue's messages.

use crate::limits::Limit;
use zlib_rs::{DeflateConfig, Inflate, InflateFlush, Status};

pub const WINDOW_BITS: u8 = 15;

#[derive(Clone, Copy, PartialEq)]
pub enum Wrapper {
    None,
    Zlib,
}

pub fn deflate(data: &[u8], wrapper: Wrapper) -> Vec<u8> {
    let mut out = vec![0; zlib_rs::compress_bound(data.len())];
    let window_bits = i32::from(WINDOW_BITS) * if wrapper == Wrapper::Zlib { 1 } else { -1 };
    let length =
        zlib_rs::compress_slice(&mut out, data, DeflateConfig { window_bits, ..Default::default() }).0.len();
    out.truncate(length);
    out
}

/// Whether the stream was whole. A raw one may be flushed and never finished, which Avro Java accepts.
/// `out` gets as much as came out, up to one byte past `limit`.
pub fn inflate(data: &[u8], wrapper: Wrapper, limit: Limit, out: &mut Vec<u8>) -> bool {
    let mut stream = Inflate::new(wrapper == Wrapper::Zlib, WINDOW_BITS);
    loop {
        let (read, written) = (stream.total_in() as usize, stream.total_out() as usize);
        out.resize((2 * written).max(6 * data.len()).clamp(1024, limit.max + 1), 0);
        let status = stream.decompress(&data[read..], &mut out[written..], InflateFlush::NoFlush);
        let is_full = stream.total_out() as usize == out.len() && out.len() <= limit.max;
        if !(is_full && matches!(status, Ok(Status::Ok | Status::BufError))) {
            out.truncate(stream.total_out() as usize);
            let is_flushed =
                wrapper == Wrapper::None && status.is_ok() && data.ends_with(&[0, 0, 0xff, 0xff]);
            return is_flushed || status == Ok(Status::StreamEnd);
        }
    }
}
