//! The bytes of a file that have arrived and are not yet read. Gzip around the whole file is taken off here.

use crate::deflate::WINDOW_BITS;
use zlib_rs::{Inflate, InflateFlush, Status};

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
/// Inflated at one go, so that memory does not depend on how well the file was compressed.
const STEP: usize = 1 << 20;

#[derive(Default)]
struct Gzip {
    /// Absent between members, of which joined files have several.
    member: Option<Inflate>,
    waiting: Vec<u8>,
    is_fed: bool,
    /// Inflated bytes still to pass over, since a stream can be entered only at its start.
    unwanted: u64,
}

#[derive(Default)]
pub struct Source {
    buffer: Vec<u8>,
    /// The unread part of `buffer` starts at `at`, which is `offset` in the file once any gzip is off.
    at: usize,
    pub offset: u64,
    pub ended: bool,
    gzip: Option<Gzip>,
    pub is_gzip_broken: bool,
}

impl Source {
    pub fn rest(&self) -> &[u8] {
        &self.buffer[self.at..]
    }

    pub fn is_gzip(&self) -> bool {
        self.gzip.is_some()
    }

    pub fn advance(&mut self, length: usize) {
        self.at += length;
        self.offset += length as u64;
    }

    pub fn push(&mut self, chunk: &[u8]) {
        if let Some(gzip) = &mut self.gzip {
            return gzip.waiting.extend_from_slice(chunk);
        }
        self.buffer.drain(..std::mem::take(&mut self.at));
        self.buffer.extend_from_slice(chunk);
        if self.offset == 0 && self.buffer.starts_with(&GZIP_MAGIC) {
            self.gzip = Some(Gzip { waiting: std::mem::take(&mut self.buffer), ..Gzip::default() });
        }
    }

    pub fn end(&mut self) {
        *self.gzip.as_mut().map_or(&mut self.ended, |gzip| &mut gzip.is_fed) = true;
    }

    /// The same file from `offset`, and where in the stored file its chunks must start.
    pub fn from(&self, offset: u64) -> (Self, u64) {
        let gzip = self.gzip.as_ref().map(|_| Gzip { unwanted: offset, ..Gzip::default() });
        (Self { offset, gzip, ..Self::default() }, if self.is_gzip() { 0 } else { offset })
    }

    /// Whether it got any further without another chunk.
    pub fn refill(&mut self) -> bool {
        let Some(gzip) = self.gzip.as_mut().filter(|_| !self.ended) else { return false };
        self.buffer.drain(..std::mem::take(&mut self.at));
        let (kept, mut read, mut written) = (self.buffer.len(), 0, 0);
        if gzip.member.is_none() {
            let padding =
                gzip.waiting.iter().take_while(|&&byte| byte == 0 || byte.is_ascii_whitespace()).count();
            gzip.waiting.drain(..padding);
        }
        if gzip.member.is_some() || !gzip.waiting.is_empty() {
            self.buffer.resize(kept + STEP, 0);
            let member = gzip.member.get_or_insert_with(|| Inflate::new(true, 16 + WINDOW_BITS));
            let before = (member.total_in(), member.total_out());
            let status = member.decompress(&gzip.waiting, &mut self.buffer[kept..], InflateFlush::NoFlush);
            (read, written) = (member.total_in() - before.0, member.total_out() - before.1);
            self.buffer.truncate(kept + written as usize);
            gzip.waiting.drain(..read as usize);
            gzip.member.take_if(|_| status == Ok(Status::StreamEnd));
            self.ended = status.is_err();
        }
        let passed = gzip.unwanted.min(written);
        (self.at, gzip.unwanted) = (passed as usize, gzip.unwanted - passed);
        self.ended |= read + written == 0 && gzip.is_fed;
        self.is_gzip_broken = self.ended && gzip.member.is_some();
        self.ended || read + written > 0
    }
}
