//! Reads the output of `xxd`, `hexdump`, `od` and Wireshark. Every layout of theirs is tried, and those are kept
//! that the offsets and the column of text bear out.

mod lines;
mod numbers;

use super::notation::{LEFT_OUT, Notation::Hexdump, Spelling, Spelt, Standing, Stop};
use crate::limits::MESSAGE_SIZE;
use lines::{Line, split_offset};
use numbers::Numbers;

const LAYOUTS: [Numbers; 6] =
    [Numbers::Decimal, Numbers::Hex, Numbers::HexWords, Numbers::Octal, Numbers::Binary, Numbers::Characters];
const UNFINISHED: &str = "its last line is not whole";

pub fn looks_like_one(text: &str) -> bool {
    let mut lines = text.lines().filter(|line| line.trim() != "*").map(split_offset);
    let Some((offset, has_colon, rest)) = lines.next() else { return false };
    if offset.len() < 4 || !(rest.starts_with(' ') || rest.is_empty() && has_colon) {
        return false;
    }
    // Plain hex can begin with zeros too, but its groups are all of one even length.
    let group = rest.split_whitespace().next().unwrap_or_default();
    let is_start = offset.bytes().all(|digit| digit == b'0') && group.len() != offset.len();
    has_colon
        || offset.len() == 7 && offset.starts_with('0')
        || is_start
            && (rest.starts_with("  ") || lines.next().is_some_and(|(next, ..)| next.len() == offset.len()))
}

struct Dump<'a> {
    lines: Vec<Line<'a>>,
    has_colon: bool,
    cut: Option<&'static str>,
}

struct Read {
    bytes: Vec<u8>,
    /// How many zeros at the end may only fill up the last number.
    padding: usize,
    /// Whether there is a column of text, and whether it shows every byte.
    proof: Option<bool>,
}

/// A failure, with how far it got.
type Failure<'a> = (usize, Stop<'a>);

impl<'a> Dump<'a> {
    fn read(&self, numbers: Numbers, unit: usize, radix: u32) -> Result<Read, Failure<'a>> {
        let (mut bytes, mut previous, mut proof) = (Vec::new(), Vec::new(), None);
        let (mut start, mut repeats) = (None, false);
        for (index, line) in self.lines.iter().enumerate() {
            let fail = |stage, place, why: &str| (3 * index + stage, Hexdump.stop(place, why));
            if line.whole.trim() == "*" {
                repeats = true;
                continue;
            }
            if !self.lines[0].offset.is_empty() {
                let stated = usize::from_str_radix(line.offset, radix).ok();
                if index > 0 && stated == Some(0) {
                    return Err(fail(2, line.offset, "another dump starts here; paste one at a time"));
                }
                let stated = stated.and_then(|stated| stated.checked_sub(*start.get_or_insert(stated)));
                let stated = stated.filter(|&stated| stated <= MESSAGE_SIZE.max);
                let stated = stated.ok_or_else(|| {
                    fail(0, line.whole, "this line does not start with an offset below 64 MiB")
                })?;
                // Copying drops the spaces that end a line of characters.
                if numbers == Numbers::Characters && index > 0 {
                    let spaces =
                        vec![
                            b' ';
                            stated.saturating_sub(bytes.len()).min(16usize.saturating_sub(previous.len()))
                        ];
                    [&mut bytes, &mut previous].into_iter().for_each(|bytes| bytes.extend(&spaces));
                }
                while repeats && bytes.len() < stated && !previous.is_empty() {
                    bytes.extend_from_slice(&previous);
                }
                repeats = false;
                // The last number is filled up with zeros.
                let is_padding = |excess: &[u8]| excess.len() < unit && excess.iter().all(|&byte| byte == 0);
                if !bytes
                    .get(stated..)
                    .is_some_and(|excess| excess.is_empty() || line.rest.is_empty() && is_padding(excess))
                {
                    let why = format!(
                        "this offset does not follow the {} bytes before it, so a line is missing",
                        bytes.len()
                    );
                    return Err(fail(0, line.offset, &why));
                }
                bytes.truncate(stated);
            }
            previous = numbers.bytes(line, unit, self.has_colon).ok_or_else(|| {
                fail(0, line.numbers, "these are not bytes in hex, decimal or octal; use `xxd` or `od -t x1`")
            })?;
            if line.text.is_some() && numbers != Numbers::Characters {
                // The text has no padding, so it may be the shorter.
                let shown = line.shows(&previous).ok_or_else(|| {
                    fail(1, line.whole, "the text on this line does not agree with its numbers; if you changed them, give the hex alone")
                })?;
                proof = Some(shown && proof != Some(false));
            }
            bytes.extend_from_slice(&previous);
        }
        // A decimal that stops short of its column has lost digits.
        let is_short = |last: &&Line| last.pitch() < 4 || !last.numbers.len().is_multiple_of(last.pitch());
        let unclosed = self
            .lines
            .last()
            .filter(|last| !last.offset.is_empty() && !last.numbers.is_empty() && last.text.is_none());
        if let Some(last) = unclosed.filter(is_short).filter(|_| numbers == Numbers::Decimal) {
            return Err((0, Hexdump.stop(last.whole, UNFINISHED)));
        }
        if repeats && self.cut.is_none() {
            return Err((
                usize::MAX,
                Hexdump
                    .stop(self.lines[0].whole, "no offset says how often `*` repeats its line; use `od -v`"),
            ));
        }
        let padding = previous.iter().rev().take(unit - 1).take_while(|&&byte| byte == 0).count();
        Ok(Read { bytes, padding, proof })
    }

    fn spellings(&self) -> Spelt<'a> {
        let first = self.lines.first().ok_or_else(|| Hexdump.stop("", "it has no lines"))?;
        // `od` counts in octal, with seven digits, and the others in hex.
        let radixes: &[u32] = match first.offset.len() {
            7 => &[8, 16, 10],
            _ if self.has_colon => &[16, 10],
            _ => &[16],
        };
        let unknown = Hexdump
            .stop(first.numbers, "these are not bytes in hex, decimal or octal; use `xxd` or `od -t x1`");
        let (mut found, mut failure) = (Vec::new(), (0, unknown));
        for numbers in LAYOUTS {
            let Some(unit) = numbers.unit(first, self.has_colon) else { continue };
            for &radix in radixes {
                match self.read(numbers, unit, radix) {
                    Ok(read) => found.push((numbers, read)),
                    Err(other) if other.0 > failure.0 => failure = other,
                    Err(_) => {}
                }
            }
        }
        let Some(proof) = found.iter().map(|(_, read)| read.proof).max() else { return Err(failure.1) };
        found.retain(|(_, read)| read.proof == proof);
        let cut = self.cut.or((proof == Some(false)
            && found.iter().all(|(numbers, _)| self.has_colon || *numbers == Numbers::Hex))
        .then_some(UNFINISHED));
        // `xxd` reverses its usual pairs only when it is given two options.
        let has_pairs =
            self.has_colon && first.pitch() <= 6 && found.iter().any(|(numbers, _)| *numbers == Numbers::Hex);
        let is_whole = first.offset.bytes().all(|digit| digit == b'0');
        let spellings = found.iter().flat_map(|(numbers, Read { bytes, padding, .. })| {
            let standing = if !is_whole || has_pairs && *numbers == Numbers::HexWords {
                Standing::Remote
            } else {
                Standing::Usual
            };
            (0..=*padding).map(move |zeros| Spelling {
                name: if is_whole { numbers.name() } else { "a dump that lacks its first bytes" },
                ..Hexdump.spelling(bytes[..bytes.len() - zeros].to_vec(), cut).with(standing)
            })
        });
        Ok(spellings.collect())
    }
}

/// Dots at the end are a log's ellipsis, unless the column of text accounts for them.
pub fn read(text: &str) -> Spelt<'_> {
    match (read_lines(text, None), text.strip_suffix("...").or(text.strip_suffix('…'))) {
        (Ok(whole), _) if whole.iter().all(|it| it.cut.is_none()) => Ok(whole),
        (_, Some(start)) => read_lines(start.trim_end(), Some(LEFT_OUT)),
        (whole, None) => whole,
    }
}

fn read_lines<'a>(text: &'a str, cut: Option<&'static str>) -> Spelt<'a> {
    let (width, has_colon, _) = split_offset(text);
    let indent = |line: &str| line.len() - line.trim_start().len();
    // With a second format, `od` prints the same bytes again on a line with no offset.
    let is_repetition = |line: &str| {
        indent(line) >= width.len() && split_offset(line).0.len() != width.len() && line.trim() != "*"
    };
    let lines = text.lines().map(str::trim_end).filter(|line| !line.is_empty() && !is_repetition(line));
    let mut dump = Dump { lines: lines.map(Line::new).collect(), has_colon, cut };
    if let Some(mark) =
        dump.lines.iter().skip(1).position(|line| line.whole.trim_start().starts_with(['.', '…']))
    {
        dump.lines.truncate(mark + 1);
        dump.cut = Some(LEFT_OUT);
    }
    let is_fragment = |line: &mut Line| {
        line.whole.trim() == "*"
            || line.rest.is_empty() && (line.offset.len() < width.len() || has_colon && line.whole.len() > 1)
    };
    while dump.lines.len() > 1 && dump.lines.pop_if(is_fragment).is_some() {
        dump.cut = dump.cut.or(Some(UNFINISHED));
    }
    let has_text = dump.lines.first().is_some_and(|first| first.text.is_some());
    let expects_text = has_text || has_colon && dump.lines.len() == 1;
    let Some(last) = dump.lines.last().filter(|last| last.text.is_none() && !last.rest.is_empty()) else {
        return dump.spellings();
    };
    // The text of nothing but spaces is lost in copying.
    let lacks_text =
        expects_text && !last.numbers.split_whitespace().all(|number| number.split("20").all(str::is_empty));
    match (!lacks_text).then(|| dump.spellings()) {
        Some(Ok(whole)) => Ok(whole),
        whole => {
            dump.lines.last_mut().into_iter().for_each(Line::drop_last_number);
            dump.cut = dump.cut.or(Some(UNFINISHED));
            dump.spellings().or_else(|stop| whole.unwrap_or(Err(stop)))
        }
    }
}

pub fn without_offsets(text: &str) -> Option<Vec<Spelling>> {
    let lines = text.lines().map(str::trim_end).filter(|line| !line.is_empty()).map(Line::bare).collect();
    Dump { lines, has_colon: false, cut: None }.spellings().ok()
}
