//! JSON as text: reading records without building a tree, writing values, and laying text out.
//! Nothing here knows Avro's types.

mod cursor;
mod escapes;
mod java;
mod layout;
mod loose;
mod number;
#[cfg(feature = "full")]
pub mod parts;
mod snippet;
#[cfg(feature = "full")]
mod splitter;
mod syntax;
mod write;

pub use cursor::{Cursor, SyntaxFault};
pub use escapes::{short_escape, unicode_escape};
pub use java::{distinct_members, java_double, java_json, java_number, java_quote, member, same_json};
pub use layout::format;
pub use loose::{Conversion, convert};
pub use number::{Inexact, Number};
pub use snippet::Snippet;
#[cfg(feature = "full")]
pub use splitter::Splitter;
pub use syntax::{as_text, explain_syntax, looks_like_yaml, odd_spaces, parse_document, span_of};
pub use write::{
    quote, write_escaped_latin1, write_float, write_integer, write_latin1, write_str, write_utf8,
};

use wide::u8x16;

/// How many bytes at the start of `source` a JSON string can hold as they are, up to `most`, and whether any
/// of those is beyond ASCII. It looks at sixteen at a time.
#[inline(always)]
fn plain_run(source: &[u8], most: usize) -> (usize, bool) {
    /// A quote stands in for each byte that is missing, and so ends the run.
    #[inline(never)]
    fn padded(rest: &[u8]) -> [u8; 16] {
        std::array::from_fn(|index| rest.get(index).copied().unwrap_or(b'"'))
    }
    let (mut length, mut beyond_ascii) = (0, 0);
    loop {
        let rest = source.get(length..).unwrap_or_default();
        let bytes = u8x16::from_array(rest.first_chunk().copied().unwrap_or_else(|| padded(rest)));
        let control = bytes.min(u8x16::splat(0x1f)).simd_eq(bytes);
        let special =
            (control | bytes.simd_eq(u8x16::splat(b'"')) | bytes.simd_eq(u8x16::splat(b'\\'))).to_bitmask();
        if special != 0 || most - length <= 16 {
            let last = (special | 1 << (most - length).min(16)).trailing_zeros();
            return (length + last as usize, beyond_ascii | bytes.to_bitmask() & ((1 << last) - 1) != 0);
        }
        beyond_ascii |= bytes.to_bitmask();
        length += 16;
    }
}
