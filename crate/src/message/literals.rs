//! Finds the values in JSON, in a program's printed objects and in logs, each with the name that it stands under.
//! It takes no grammar for granted, since such text is often cut short or has other words around it.

use super::escapes::{Quoted, is_quote};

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
}

#[derive(Default)]
struct Level<'a> {
    name: &'a str,
    path: String,
    is_aside: bool,
    /// The item that a list has reached.
    index: Option<usize>,
}

#[derive(Default)]
pub struct Scan<'a> {
    pub literals: Vec<Literal<'a>>,
    /// Whether it has words that are neither names nor values.
    pub has_prose: bool,
    levels: Vec<Level<'a>>,
    label: Option<&'a str>,
}

/// Past this many bytes, a path stops growing.
const LONGEST_PATH: usize = 200;

/// A name in lower case, without a notation or a plural at its end.
pub fn stem(name: &str) -> String {
    let lower: String =
        name.chars().filter(char::is_ascii_alphanumeric).map(|it| it.to_ascii_lowercase()).collect();
    let stem = ["base64", "b64", "hex", "bytes", "s"].iter().find_map(|end| lower.strip_suffix(end));
    stem.filter(|stem| !stem.is_empty()).unwrap_or(&lower).to_owned()
}

fn is_aside(name: &str) -> bool {
    let stem = stem(name);
    ["key", "header", "attribute", "propertie", "metadata"].iter().any(|word| stem.ends_with(word))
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
    inside.trim_start().strip_prefix(|first: char| first.is_ascii_digit() || first == '-')?;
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
    pub fn new(mut text: &'a str) -> Self {
        let mut scan = Self::default();
        while !text.is_empty() {
            text = &text[scan.step(text)..];
        }
        scan
    }

    /// The place of the next value, which takes the name that came before it.
    fn place(&mut self) -> Level<'a> {
        let (label, outer) = (self.label.take(), self.levels.last());
        let mut path = outer.map(|outer| outer.path.clone()).unwrap_or_default();
        match (label, outer.and_then(|outer| outer.index)) {
            _ if path.len() > LONGEST_PATH => {}
            (Some(label), _) => {
                path.extend([if path.is_empty() { "" } else { "." }, &crate::text::shorten(label, 80)])
            }
            (_, Some(index)) => path += &format!("[{index}]"),
            _ => {}
        }
        let is_aside = label.is_some_and(is_aside) || outer.is_some_and(|outer| outer.is_aside);
        Level {
            name: label.or(outer.map(|outer| outer.name)).unwrap_or_default(),
            path,
            is_aside,
            index: None,
        }
    }

    fn value(&mut self, text: &'a str, kind: Kind) -> usize {
        let Level { name, path, is_aside, .. } = self.place();
        self.literals.push(Literal { text, kind, name, path, is_aside });
        text.len()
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
        let first = text.chars().next().unwrap_or_default();
        match first {
            '[' | '{' | '(' => {
                let level = Level { index: (first == '[').then_some(0), ..self.place() };
                self.levels.push(level);
            }
            ']' | '}' | ')' => (_, self.label) = (self.levels.pop(), None),
            ',' => {
                self.label = None;
                self.levels
                    .last_mut()
                    .into_iter()
                    .flat_map(|level| &mut level.index)
                    .for_each(|index| *index += 1);
            }
            // A terminal's colour code.
            '\u{1b}' => return text.bytes().take(20).position(|byte| byte == b'm').map_or(1, |at| at + 1),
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
        self.value(
            &text[..quoted.length],
            if matches!(quoted.prefix, Some('b' | 'x')) { Kind::Bytes } else { Kind::Quoted },
        );
        if quoted.cut.is_some() && text[quoted.length..].starts_with('\n') {
            self.levels.clear();
        }
        quoted.length
    }

    fn word(&mut self, text: &'a str) -> usize {
        let (run, numbers) = run_length(text);
        let (word, after) = text.split_at(word_length(text));
        let padded = after.trim_start_matches('=');
        let padding = after.len() - padded.len();
        let has_padding = (word.len() + padding).is_multiple_of(4)
            && padded
                .chars()
                .next()
                .is_none_or(|next| next.is_whitespace() || ",;)]}|.\u{1b}".contains(next));
        // A time of day is three numbers.
        if numbers > 3 || numbers > 1 && self.label.is_some() && self.levels.is_empty() {
            return self.value(&text[..run], Kind::Word);
        }
        if word.contains('\\') {
            return self.value(&text[..line_length(text)], Kind::Word);
        }
        if let Some(length) = assignment_length(after).filter(|_| !has_padding || padding == 0) {
            self.label = Some(word);
            return word.len() + length;
        }
        if after.starts_with(['(', '{']) || word == "new" || after.starts_with("[]") {
            return word.len();
        }
        self.has_prose |= self.label.is_none() && self.levels.is_empty();
        let kind = if ["null", "None", "nil"].contains(&word) { Kind::Null } else { Kind::Word };
        let length = self.value(&text[..word.len() + padding], kind);
        // An apostrophe opens no literal.
        length + usize::from(padded.starts_with('\''))
    }
}
