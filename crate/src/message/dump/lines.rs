//! Splits a dump's lines into an offset, numbers and a column of text.

pub struct Line<'a> {
    pub whole: &'a str,
    /// Empty for the `*` that stands for repeated lines, and in a dump with no offsets.
    pub offset: &'a str,
    /// All that follows the offset, and the part of that before any text.
    pub rest: &'a str,
    pub numbers: &'a str,
    pub text: Option<&'a str>,
}

/// The offset, whether a colon follows it, and the rest.
pub fn split_offset(line: &str) -> (&str, bool, &str) {
    let line = line.trim_start().trim_start_matches("0x");
    let (offset, rest) = line.split_at(line.bytes().take_while(u8::is_ascii_hexdigit).count());
    rest.strip_prefix(':').map_or((offset, false, rest), |rest| (offset, true, rest))
}

/// Text with no marks around it starts at the first wide gap after which too little is left to be numbers.
fn split_at_gap(rest: &str, gap: usize) -> Option<(&str, &str)> {
    let (mut digits, mut spaces, mut left) = (0, 0, rest.chars().count());
    for (at, character) in rest.char_indices() {
        // Some tools put a space in the middle of the text.
        if character != ' ' && spaces >= gap && digits > 0 && left <= digits / 2 + digits / 18 {
            return Some(rest.split_at(at));
        }
        (digits, spaces) = if character == ' ' { (digits, spaces + 1) } else { (digits + 1, 0) };
        left -= 1;
    }
    None
}

impl<'a> Line<'a> {
    pub fn bare(whole: &'a str) -> Self {
        Self { whole, offset: "", rest: whole, numbers: whole, text: None }
    }

    pub fn new(whole: &'a str) -> Self {
        let (offset, has_colon, rest) = split_offset(whole);
        let unmarked = match offset.len() {
            _ if has_colon => split_at_gap(rest, 2),
            // These are `od` and `hexdump`, whose numbers have wide gaps, and whose text is always marked.
            6 | 7 => None,
            _ => split_at_gap(rest, 3),
        };
        let marked = || {
            let (numbers, text) = rest.split_once(['|', '>']).filter(|_| !has_colon)?;
            let is_first = unmarked.is_none_or(|(before, _)| numbers.len() <= before.len());
            let closed = text.strip_suffix(['|', '<']);
            (closed.is_some() || is_first && offset.len() > 4).then(|| (numbers, closed.unwrap_or(text)))
        };
        let (numbers, text) =
            marked().or(unmarked).map_or((rest, None), |(numbers, text)| (numbers, Some(text)));
        Self { whole, offset, rest, numbers, text }
    }

    /// Without its last number, which a cut may have shortened.
    pub fn drop_last_number(&mut self) {
        self.numbers = self.numbers.trim_end().rsplit_once(' ').map_or("", |(start, _)| start.trim_end());
        (self.rest, self.text) = (self.numbers, None);
    }

    /// How many columns each number takes.
    pub fn pitch(&self) -> usize {
        let end = |text: &str| {
            let start = text.len() - text.trim_start().len();
            text[start..].find(' ').map_or(text.len(), |length| start + length)
        };
        let first = end(self.numbers);
        let after = self.numbers[first..].trim_end();
        if after.is_empty() { first } else { end(after) }
    }

    /// `None` if the text contradicts the bytes, and otherwise whether it shows them all.
    pub fn shows(&self, bytes: &[u8]) -> Option<bool> {
        let dotted = |character: char| if character.is_ascii_graphic() { character } else { '.' };
        let text: String = self.text?.chars().filter(|&character| character != ' ').map(dotted).collect();
        // Some tools print a space as a dot.
        let printed = [false, true].map(|keeps_spaces| {
            bytes
                .iter()
                .filter(|&&byte| keeps_spaces || byte != b' ')
                .map(|&byte| dotted(byte.into()))
                .collect::<String>()
        });
        printed.iter().filter(|printed| printed.starts_with(&text)).map(|printed| *printed == text).max()
    }
}
