//! Tells a file that is a message from one that spells a message in text. Almost any text also reads as a run
//! of Avro numbers, so what looks like text is taken for raw bytes only if it is exactly one record.

use super::{Entry, Evidence, Framing, Judge, Message, Notation};
use crate::error::{Error, ErrorKind};
use crate::limits::MESSAGE_SIZE;
use base64::Engine;
use serde::Serialize;
use tsify::Tsify;

/// `bytes` and `notation` are as in a case.
#[derive(Serialize, Tsify)]
pub struct MessageFile {
    pub bytes: String,
    pub notation: Option<Notation>,
    pub warning: Option<String>,
}

/// Terminals leave escape codes in captured text.
fn is_printed(byte: u8) -> bool {
    !byte.is_ascii_control() || b"\t\r\n\x1b".contains(&byte)
}

fn looks_like_utf16(file: &[u8]) -> bool {
    let (pairs, _) = file.as_chunks::<2>();
    [u16::from_le_bytes, u16::from_be_bytes].iter().any(|unit| {
        let mut units = pairs.iter().map(|pair| unit(*pair));
        let ascii = units.clone().filter(|&unit| unit < 0x80).count();
        pairs.len() >= 2
            && ascii * 3 >= pairs.len() * 2
            && units.all(|unit| unit > 0xff || is_printed(unit as u8))
    })
}

/// In any encoding, and whatever mark some tool has ended it with.
fn looks_like_text(file: &[u8]) -> bool {
    let body = &file[..file.iter().rposition(|byte| ![0, 0x1a].contains(byte)).map_or(0, |last| last + 1)];
    !body.is_empty() && body.iter().all(|&byte| is_printed(byte)) || looks_like_utf16(file)
}

impl MessageFile {
    fn raw(file: &[u8], warning: Option<&str>) -> Result<Self, Error> {
        MESSAGE_SIZE.check(file.len())?;
        let base64 = base64::engine::general_purpose::STANDARD.encode(file);
        // Quotes make even an empty message something to decode.
        let bytes = if file.is_empty() { "\"\"".to_owned() } else { base64 };
        Ok(Self { bytes, notation: Some(Notation::Base64), warning: warning.map(str::to_owned) })
    }

    /// A `notation` says that the file is text.
    pub fn read(
        file: &[u8],
        writer: Option<&dyn Evidence>,
        notation: Option<Notation>,
        framing: Option<Framing>,
    ) -> Result<Self, Error> {
        let text = std::str::from_utf8(file).ok().filter(|_| !looks_like_utf16(file));
        if notation.is_none() && !looks_like_text(file) {
            return Self::raw(file, None);
        }
        let is_record = |writer: &dyn Evidence| {
            writer.fit(&Notation::Base64.spelling(file.to_vec(), None), framing).is_one_record
        };
        if notation.is_none() && writer.is_some_and(is_record) {
            let ascii: String = file
                .iter()
                .filter(|&&byte| byte.is_ascii() && is_printed(byte))
                .map(|&byte| char::from(byte))
                .collect();
            // Whole hex that is no record may be a message that was cut short.
            let counts = |Message { spelling, fit, .. }: &Message| {
                !spelling.bytes.is_empty()
                    && (fit.is_one_record
                        || file.is_ascii() && spelling.notation == Notation::Hex && spelling.cut.is_none())
            };
            let paste = Judge { whole: &ascii, writer, notation: None, framing }.paste();
            let entries = paste.map(|paste| paste.entries).unwrap_or_default();
            let spelt = || entries.iter().filter_map(Entry::read);
            if let Some(text) = text.filter(|_| spelt().any(|it| it.fit.is_whole && it.fit.has_header)) {
                return Ok(Self { bytes: text.to_owned(), notation, warning: None });
            }
            let spells_a_message = spelt().any(counts);
            if spells_a_message {
                return Err(Error::new(
                    ErrorKind::Ambiguous,
                    "This reads both as raw bytes and as text that spells bytes.",
                ));
            }
            let warning = "This is printable text, but is a record only as raw bytes, and was read so.";
            return Self::raw(file, text.map(|_| warning));
        }
        match text {
            Some(text) => Ok(Self { bytes: text.to_owned(), notation, warning: None }),
            None => Err(Error::new(
                ErrorKind::Syntax,
                "This looks like text, but it is not UTF-8. Save it as UTF-8.",
            )),
        }
    }
}
