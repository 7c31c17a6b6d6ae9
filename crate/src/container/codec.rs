//! The six block codecs.

use crate::deflate::{Wrapper, deflate, inflate};
use crate::error::{Error, ErrorKind};
use crate::limits::BLOCK_SIZE;
use crate::text::list;
use std::io::Read;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Codec {
    Null,
    Deflate,
    Snappy,
    Bzip2,
    Xz,
    Zstandard,
}

const NAMES: [&str; 6] = ["null", "deflate", "snappy", "bzip2", "xz", "zstandard"];

impl Codec {
    const ALL: [Self; 6] = [Self::Null, Self::Deflate, Self::Snappy, Self::Bzip2, Self::Xz, Self::Zstandard];
    const WRITABLE: usize = 3;

    pub fn name(self) -> &'static str {
        NAMES[self as usize]
    }

    pub fn for_reading(name: &str) -> Result<Self, Error> {
        Self::among(name, NAMES.len(), "read")
    }

    pub fn for_writing(name: &str) -> Result<Self, Error> {
        Self::among(name, Self::WRITABLE, "written")
    }

    fn among(name: &str, count: usize, verb: &str) -> Result<Self, Error> {
        let found = NAMES[..count].iter().position(|known| *known == name).map(|index| Self::ALL[index]);
        found.ok_or_else(|| {
            Error::new(
                ErrorKind::Usage,
                format!(
                    "The codec `{name}` cannot be {verb}; {} can.",
                    list(NAMES[..count].iter().copied(), "and")
                ),
            )
        })
    }

    pub fn compress(self, data: &[u8]) -> Vec<u8> {
        match self {
            Self::Deflate => deflate(data, Wrapper::None),
            Self::Snappy => {
                let mut out = snap::raw::Encoder::new().compress_vec(data).unwrap_or_default();
                out.extend_from_slice(&crc32fast::hash(data).to_be_bytes());
                out
            }
            _ => data.to_vec(),
        }
    }

    /// Replaces `out` with the block's records. On failure it holds as much as came out.
    pub fn decompress(self, data: &[u8], out: &mut Vec<u8>) -> Result<(), Error> {
        out.clear();
        let mut drain =
            |stream: &mut dyn Read| stream.take(BLOCK_SIZE.max as u64 + 1).read_to_end(out).is_ok();
        let whole = match self {
            Self::Null => {
                out.extend_from_slice(data);
                true
            }
            Self::Deflate => inflate(data, Wrapper::None, BLOCK_SIZE, out),
            Self::Snappy => unsnap(data, out)?,
            Self::Bzip2 => drain(&mut bzip2::bufread::MultiBzDecoder::new(data)),
            Self::Xz => {
                drain(&mut lzma_rust2::XzReader::new_mem_limit(data, true, (BLOCK_SIZE.max / 1024) as u32))
            }
            Self::Zstandard => {
                let mut rest = data;
                let mut whole = true;
                while whole && !rest.is_empty() && out.len() <= BLOCK_SIZE.max {
                    whole = unzstd(&mut rest, out);
                }
                whole
            }
        };
        BLOCK_SIZE.check(out.len())?;
        if whole {
            Ok(())
        } else {
            Err(Error::new(ErrorKind::Malformed, format!("Its {} data is damaged.", self.name())))
        }
    }
}

fn unsnap(data: &[u8], out: &mut Vec<u8>) -> Result<bool, Error> {
    let Some((body, checksum)) = data.split_last_chunk() else { return Ok(false) };
    let length = snap::raw::decompress_len(body).unwrap_or(0);
    BLOCK_SIZE.check(length)?;
    out.resize(length, 0);
    let whole = snap::raw::Decoder::new().decompress(body, out).is_ok()
        && crc32fast::hash(out) == u32::from_be_bytes(*checksum);
    if !whole {
        out.clear();
    }
    Ok(whole)
}

/// Reads one frame.
fn unzstd(rest: &mut &[u8], out: &mut Vec<u8>) -> bool {
    // A skippable frame is a magic number, a length, and bytes that are not data (RFC 8878, 3.1.2).
    if let [0x50..=0x5f, 0x2a, 0x4d, 0x18, a, b, c, d, ref frame @ ..] = **rest {
        return frame.get(u32::from_le_bytes([a, b, c, d]) as usize..).map(|after| *rest = after).is_some();
    }
    let Ok(mut frame) =
        ruzstd::decoding::StreamingDecoder::new_with_max_window_size(rest, BLOCK_SIZE.max as u64)
    else {
        return false;
    };
    let room = (BLOCK_SIZE.max + 1 - out.len()) as u64;
    (&mut frame).take(room).read_to_end(out).is_ok()
        && frame
            .decoder
            .get_checksum_from_data()
            .is_none_or(|stated| Some(stated) == frame.decoder.get_calculated_checksum())
}
