//! Turns bytes written as text back into bytes. Some text can be read in several ways; `judge` chooses.

use super::escapes::{self, Quoted};
use super::{digits, dump};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Notation {
    /// Digits with any usual separators or `0x`.
    Hex,
    /// The output of `xxd`, `hexdump` or `od`.
    Hexdump,
    /// Standard or URL-safe.
    Base64,
    /// A Python literal, a JSON string, or any text with `\x` escapes.
    Escapes,
    /// Numbers, signed as Java prints them or unsigned.
    Array,
    /// As Node prints a `Buffer`.
    Buffer,
}

/// How likely a spelling is, by the look of the text alone.
#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    Usual,
    /// As good as usual, where no usual one gives a record.
    Second,
    /// Possible, as base64 is for hex digits. It needs a believable header, or the user's word.
    Remote,
    /// The text may well be another that was cut short, so only the user's word will do.
    Suspect,
}

/// One way of reading a text.
#[derive(Clone)]
pub struct Spelling {
    pub notation: Notation,
    pub name: &'static str,
    pub bytes: Vec<u8>,
    /// What shows that the text was cut short. `bytes` are then those that are certain.
    pub cut: Option<&'static str>,
    pub standing: Standing,
}

/// Where in the text reading stopped, and why.
pub(super) struct Stop<'a> {
    pub notation: Notation,
    pub place: &'a str,
    pub why: String,
}

pub(super) type Spelt<'a, T = Vec<Spelling>> = Result<T, Stop<'a>>;

pub(super) const LEFT_OUT: &str = "the tool that printed the bytes left some out";

impl Notation {
    pub fn name(self) -> &'static str {
        match self {
            Self::Hex => "hex",
            Self::Hexdump => "a hex dump",
            Self::Base64 => "base64",
            Self::Escapes => "escaped text",
            Self::Array => "an array of numbers",
            Self::Buffer => "a Node Buffer",
        }
    }

    pub(super) fn spelling(self, bytes: Vec<u8>, cut: Option<&'static str>) -> Spelling {
        Spelling { notation: self, name: self.name(), bytes, cut, standing: Standing::Usual }
    }

    pub(super) fn stop(self, place: &str, why: impl Into<String>) -> Stop<'_> {
        Stop { notation: self, place, why: why.into() }
    }
}

impl Spelling {
    pub(super) fn with(self, standing: Standing) -> Self {
        Self { standing, ..self }
    }

    pub(super) fn is_usual(&self) -> bool {
        self.standing == Standing::Usual
    }
}

pub(super) fn trimmed(text: &str) -> &str {
    text.trim_matches(|character: char| character.is_whitespace() || character == '\u{feff}')
}

/// What comes before the mark with which a log shortens a value, if there is one.
pub(super) fn before_ellipsis(text: &str) -> Option<&str> {
    let word = ["truncated", "TRUNCATED"]
        .map(|word| Some(text[..text.find(word)?].strip_suffix(['[', '(', '<'])?.len()));
    [text.find("..."), text.find('…')].into_iter().chain(word).flatten().min().map(|at| &text[..at])
}

/// Every way of reading all of `text`, the likeliest first, and no two alike.
pub(super) fn spellings(text: &str, wanted: Option<Notation>) -> Spelt<'_> {
    spellings_within(text, wanted, 0)
}

/// `layers` of quotes and escapes have been taken off already.
pub(super) fn spellings_within(text: &str, wanted: Option<Notation>, layers: usize) -> Spelt<'_> {
    let (is_indented, whole, text) =
        (text.trim_start_matches(['\r', '\n']).starts_with(' '), text, trimmed(text));
    let (pieces, length) = Quoted::pieces(text);
    let is_escaped = text.contains('\\') || wanted == Some(Notation::Escapes);
    let mut found = if wanted.map_or_else(|| dump::looks_like_one(text), |it| it == Notation::Hexdump) {
        dump::read(text)
    } else if let (pieces @ [_, .., last], true) = (&pieces[..], length == text.len()) {
        let joined: String = pieces.iter().map(|piece| piece.inside).collect();
        let spelt = escapes::read(&Quoted { inside: &joined, ..*last }, wanted, layers);
        spelt.map_err(|stop| stop.notation.stop(text, stop.why))
    } else if let Some(quoted) = Quoted::whole(text).or_else(|| is_escaped.then(|| Quoted::bare(text))) {
        escapes::read(&quoted, wanted, layers)
    } else {
        digits::read(text, wanted)
    };
    // `od -An` leaves its offsets out, and starts each line with a space.
    let columns = (is_indented
        && wanted.is_none_or(|it| it == Notation::Hexdump)
        && layers == 0
        && !dump::looks_like_one(text))
    .then(|| dump::without_offsets(whole));
    if let Some(columns) = columns.flatten() {
        found = Ok(found.ok().filter(|_| wanted.is_none()).into_iter().flatten().chain(columns).collect());
    }
    let mut distinct: Vec<Spelling> = Vec::new();
    for spelling in found? {
        if !distinct
            .iter()
            .any(|other| other.bytes == spelling.bytes && other.cut.is_some() == spelling.cut.is_some())
        {
            distinct.push(spelling);
        }
    }
    if let ([only], Some(_)) = (&mut distinct[..], wanted) {
        only.standing = Standing::Usual;
    }
    Ok(distinct)
}
