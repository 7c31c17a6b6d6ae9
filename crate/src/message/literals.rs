//! Finds the values in JSON, in a program's printed objects and in logs, each with the name that it stands under.
//! It takes no grammar for granted, since such text is often cut short or has other words around it.

use super::escapes::{Quoted, is_quote};
use crate::text::shorten;

/// How Java starts the address that it prints for an array of bytes.
pub const JAVA_ADDRESS: &str = "[B@";
/// How `psql` starts a row when it prints each column on a line, after its name and a bar.
pub const PSQL_RECORD: &str = "-[ RECORD";

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// A literal that can only be bytes, such as `b'…'`.
    Bytes,
    Quoted,
    Numbers,
    Word,
    Null,
}

pub struct Literal<'a> {
    pub text: &'a str,
    pub kind: Kind,
    /// The nearest name around it, and all of them as a path.
    pub name: &'a str,
    pub path: String,
    /// Whether it is in a message's key, headers or the like.
    pub is_aside: bool,
    pub unit: Unit,
    /// Whether no bracket is around it.
    pub is_outermost: bool,
}

impl<'a> Literal<'a> {
    pub fn name_after(&mut self, heading: &'a str) {
        (self.name, self.path, self.is_aside) = (heading, heading.to_owned(), is_aside(heading));
    }
}

/// What is likely to hold one message: an item of a list or, in the list 0, a row of the text.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Unit {
    pub list: usize,
    pub index: usize,
}

#[derive(Default)]
struct Level<'a> {
    name: &'a str,
    path: String,
    is_aside: bool,
    unit: Unit,
    /// If so, `unit` is the item that it has reached.
    is_list: bool,
}

#[derive(Default)]
pub struct Scan<'a> {
    pub literals: Vec<Literal<'a>>,
    /// Whether it has words that are neither names nor values.
    pub has_prose: bool,
    /// Where something that was opened is never closed.
    pub breaks: Vec<(Unit, &'a str)>,
    levels: Vec<Level<'a>>,
    label: Option<&'a str>,
    row: usize,
    /// Whether a bar follows each name, and a row has many lines.
    has_bars: bool,
    lists: usize,
    /// Whether the last word, which opens a bracket, names a header or the like.
    is_call_aside: bool,
}

/// Past this many bytes, a path stops growing.
const LONGEST_PATH: usize = 200;

/// A name in lower case, without a notation or a plural at its end.
fn stem(name: &str) -> String {
    let lower: String =
        name.chars().filter(char::is_ascii_alphanumeric).map(|it| it.to_ascii_lowercase()).collect();
    let stem = ["base64", "b64", "hex", "bytes", "s"].iter().find_map(|end| lower.strip_suffix(end));
    stem.filter(|stem| !stem.is_empty()).unwrap_or(&lower).to_owned()
}

/// Whether tools call a message so.
pub fn is_message_name(name: &str) -> bool {
    ends_in(name, &["value", "payload", "data", "body", "byte"])
}

/// Whether they do so at times.
pub fn is_loose_name(name: &str) -> bool {
    ends_in(name, &["message", "msg", "content", "raw", "hex", "base64"])
}

pub fn is_null(word: &str) -> bool {
    ["null", "NULL", "None", "nil"].contains(&word)
}

fn ends_in(name: &str, words: &[&str]) -> bool {
    let stem = stem(name);
    words.iter().any(|word| stem.ends_with(word))
}

fn is_aside(name: &str) -> bool {
    ends_in(name, &["key", "header", "attribute", "propertie", "metadata"])
}

fn is_delimiter(character: char) -> bool {
    character.is_whitespace() || is_quote(character) || ",;()[]{}<>:=|\u{1b}".contains(character)
}

fn word_length(text: &str) -> usize {
    text.find(is_delimiter).unwrap_or(text.len())
}

fn line_length(text: &str) -> usize {
    text.find(['\r', '\n']).unwrap_or(text.len())
}

/// The length of the list of numbers that `text` starts with, in brackets.
fn list_length(text: &str) -> Option<usize> {
    let inside = text.strip_prefix(['[', '{'])?;
    inside.trim_start().strip_prefix(|first: char| matches!(first, '0'..='9' | 'A'..='F' | '-'))?;
    let is_other = |it: char| !(it.is_ascii_hexdigit() || it.is_whitespace() || "xX,-".contains(it));
    let end = inside.find(is_other).unwrap_or(inside.len());
    match &inside[end..] {
        "" => Some(text.len()),
        rest if rest.starts_with([']', '}']) => Some(end + 2),
        rest if rest.starts_with("...") || rest.starts_with('…') => {
            Some(1 + end + rest.find([']', '}', '\n']).map_or(rest.len(), |at| at + 1))
        }
        _ => None,
    }
}

/// The length of the short numbers that `text` starts with, with no brackets, and how many they are.
fn run_length(text: &str) -> (usize, usize) {
    let (mut end, mut at, mut count) = (0, 0, 0);
    loop {
        let word = &text[at..at + word_length(&text[at..])];
        let digits = word.trim_start_matches('-').trim_start_matches("0x").trim_end_matches(['.', '…']);
        if word.is_empty() || digits.len() > 4 || !digits.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return (end, count);
        }
        (end, count) = (at + word.len(), count + 1);
        at = text.len() - text[end..].trim_start_matches([' ', ',', ':']).len();
    }
}

/// How much of `text` is the colon or equals sign after a name.
fn assignment_length(text: &str) -> Option<usize> {
    let rest = text.trim_start_matches(' ');
    let after = rest.strip_prefix("=>").or_else(|| rest.strip_prefix([':', '=']))?;
    (!after.starts_with([':', '='])).then_some(text.len() - after.len())
}

impl<'a> Scan<'a> {
    pub fn new(whole: &'a str) -> Self {
        let (mut scan, mut text) = (Self::default(), whole);
        while !text.is_empty() {
            text = &text[scan.step(text)..];
        }
        scan.break_off(whole.trim_end());
        scan
    }

    /// Notes that `text` ends with brackets still open, if it does.
    fn break_off(&mut self, text: &'a str) {
        let end = &text[text.floor_char_boundary(text.len().saturating_sub(1))..];
        self.breaks.extend(self.levels.last().map(|level| (level.unit, end)));
        self.levels.clear();
    }

    /// The place of the next value, which takes the name that came before it.
    fn place(&mut self) -> Level<'a> {
        let (label, outer) = (self.label.take(), self.levels.last());
        let mut path = outer.map(|outer| outer.path.clone()).unwrap_or_default();
        match (label, outer.filter(|outer| outer.is_list)) {
            _ if path.len() > LONGEST_PATH => {}
            (Some(label), _) => path.extend([if path.is_empty() { "" } else { "." }, &shorten(label, 80)]),
            (_, Some(list)) => path += &format!("[{}]", list.unit.index),
            _ => {}
        }
        let is_aside = label.is_some_and(is_aside) || outer.is_some_and(|outer| outer.is_aside);
        // A single letter is a type's tag, as in DynamoDB's JSON.
        let name = label.filter(|label| label.len() > 1 || outer.is_none()).or(outer.map(|outer| outer.name));
        let unit = outer.map_or(Unit { list: 0, index: self.row }, |outer| outer.unit);
        Level { name: name.unwrap_or_default(), path, is_aside, unit, is_list: false }
    }

    fn value(&mut self, text: &'a str, kind: Kind) -> usize {
        let Level { name, path, is_aside, unit, .. } = self.place();
        self.literals.push(Literal {
            text,
            kind,
            name,
            path,
            is_aside,
            unit,
            is_outermost: self.levels.is_empty(),
        });
        text.len()
    }

    fn open(&mut self, is_list: bool) {
        let mut level = Level { is_list, ..self.place() };
        level.is_aside |= std::mem::take(&mut self.is_call_aside);
        if is_list {
            self.lists += 1;
            level.unit = Unit { list: self.lists, index: 0 };
        }
        self.levels.push(level);
    }

    /// Takes what `text` starts with, and returns its length.
    fn step(&mut self, text: &'a str) -> usize {
        if let Some(quoted) = Quoted::at_start(text) {
            return self.quoted(text, &quoted);
        }
        if let Some(length) = list_length(text) {
            return self.value(&text[..length], Kind::Numbers);
        }
        if text.starts_with("<Buffer") {
            return self.value(&text[..text.find(['>', '\n']).map_or(text.len(), |at| at + 1)], Kind::Bytes);
        }
        if let Some(address) = text.strip_prefix(JAVA_ADDRESS) {
            return self.value(&text[..JAVA_ADDRESS.len() + word_length(address)], Kind::Bytes);
        }
        if text.starts_with(PSQL_RECORD) {
            (self.has_bars, self.row) = (true, self.row + 1);
            return line_length(text);
        }
        let first = text.chars().next().unwrap_or_default();
        match (first, self.levels.last_mut()) {
            ('[' | '{' | '(', _) => self.open(first == '['),
            (']' | '}' | ')', _) => (_, self.label) = (self.levels.pop(), None),
            (',', level) => {
                self.label = None;
                level.into_iter().for_each(|level| level.unit.index += usize::from(level.is_list));
            }
            ('\n', None) if !self.has_bars => self.row += 1,
            // A terminal's colour code.
            ('\u{1b}', _) => {
                return text.bytes().take(20).position(|byte| byte == b'm').map_or(1, |at| at + 1);
            }
            _ if !is_delimiter(first) => return self.word(text),
            _ => {}
        }
        first.len_utf8()
    }

    fn quoted(&mut self, text: &'a str, quoted: &Quoted<'a>) -> usize {
        if let Some(length) = assignment_length(&text[quoted.length..]) {
            self.label = Some(quoted.inside);
            return quoted.length + length;
        }
        let length =
            if self.levels.is_empty() { quoted.length } else { Quoted::pieces(text).1.max(quoted.length) };
        self.value(
            &text[..length],
            if matches!(quoted.prefix, Some('b' | 'x')) { Kind::Bytes } else { Kind::Quoted },
        );
        if quoted.cut.is_some() && text[length..].starts_with('\n') {
            self.break_off(&text[..length]);
        }
        length
    }

    fn word(&mut self, text: &'a str) -> usize {
        let (run, numbers) = run_length(text);
        let (word, after) = text.split_at(word_length(text));
        let padded = after.trim_start_matches('=');
        let padding = after.len() - padded.len();
        let is_end = |next: char| next.is_whitespace() || ",;)]}|.\u{1b}".contains(next);
        let has_padding = padding > 0
            && (word.len() + padding).is_multiple_of(4)
            && padded.chars().next().is_none_or(is_end);
        // A time of day is three numbers.
        if numbers > 3 || numbers > 1 && self.label.is_some() && self.levels.is_empty() {
            return self.value(&text[..run], Kind::Word);
        }
        if word.contains('\\') {
            let line = &text[..line_length(text)];
            return self.value(line.split(" |").next().unwrap_or(line), Kind::Word);
        }
        let is_number = word.bytes().all(|byte| byte.is_ascii_digit());
        let introduces = is_message_name(word) && after.starts_with(" [")
            || self.has_bars && after.trim_start_matches(' ').starts_with('|');
        if let Some(length) =
            assignment_length(after).filter(|_| !has_padding && !is_number).or(introduces.then_some(1))
        {
            self.label = Some(word);
            return word.len() + length;
        }
        if let Some(length) = list_length(after).filter(|_| word == "byte") {
            return self.value(&text[..word.len() + length], Kind::Numbers);
        }
        if after.starts_with(['(', '{', '[']) || word == "new" {
            self.is_call_aside = is_aside(word);
            return word.len();
        }
        // The rules of a table.
        if !word.contains(|character: char| character.is_alphanumeric()) {
            return word.len();
        }
        self.has_prose |= self.label.is_none() && self.levels.is_empty();
        let length =
            self.value(&text[..word.len() + padding], if is_null(word) { Kind::Null } else { Kind::Word });
        // An apostrophe opens no literal.
        length + usize::from(padded.starts_with('\''))
    }
}
