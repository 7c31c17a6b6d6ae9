//! Works out which messages a paste holds: one, one on each line, or those inside a tool's output.

use super::members::members;
use super::notation::trimmed;
use super::{Judge, Message, Notation};
use crate::dialect::InputDialect;
use crate::error::{Error, ErrorKind};
use crate::limits::MESSAGE_SIZE;
use crate::text::Span;

/// The widths at which `base64`, `openssl`, `xxd -p` and their kin start a new line.
const WRAPPED_AT: [usize; 8] = [47, 60, 64, 72, 76, 80, 100, 120];

pub struct Entry {
    /// Where it is in the paste, and on which line, from 1.
    pub span: Span,
    pub line: usize,
    /// The path of the member that it is, if it was inside something.
    pub member: Option<String>,
    /// `None` for a tombstone.
    pub message: Option<Result<Message, Error>>,
}

pub struct Paste {
    /// There is at least one.
    pub entries: Vec<Entry>,
    pub is_list: bool,
}

impl Entry {
    pub fn read(&self) -> Option<&Message> {
        self.message.as_ref()?.as_ref().ok()
    }

    fn is(&self, wanted: impl Fn(&Message) -> bool) -> bool {
        self.read().is_some_and(wanted)
    }
}

/// Without a shell's prompt or Markdown's fences around it.
fn content(mut text: &str) -> &str {
    let is_frame = |line: &str| ["$ ", "```"].iter().any(|start| line.starts_with(start)) || line == "$";
    while let Some((_, rest)) =
        text.split_once('\n').filter(|(first, _)| is_frame(trimmed(first)) || trimmed(first).is_empty())
    {
        text = rest;
    }
    text.trim_end().rsplit_once('\n').filter(|(_, last)| is_frame(last.trim())).map_or(text, |(rest, _)| rest)
}

impl Judge<'_> {
    fn entry(&self, text: &str) -> Entry {
        Entry { span: self.span_of(trimmed(text)), line: 0, member: None, message: Some(self.message(text)) }
    }

    /// The messages inside `text`, or else `direct`, which is the text read as it stands.
    fn inside(&self, text: &str, direct: Entry) -> Vec<Entry> {
        let found = members(text, self);
        let entries = found.into_iter().map(|found| Entry {
            span: self.span_of(found.literal.text),
            line: 0,
            member: Some(found.literal.path),
            message: found.message,
        });
        let entries: Vec<Entry> = entries.collect();
        if entries.is_empty() { vec![direct] } else { entries }
    }

    /// Each line as a message, if that explains the text better than `whole` does.
    fn lines(&self, text: &str, whole: &Entry) -> Option<Vec<Entry>> {
        let lines: Vec<&str> = text.lines().map(trimmed).filter(|line| !line.is_empty()).collect();
        let (last, full) = lines.split_last().filter(|(_, full)| !full.is_empty())?;
        let is_one_thing = |it: &Message| {
            it.spelling.is_container() || matches!(it.spelling.notation, Notation::Hexdump | Notation::Buffer)
        };
        if whole.is(is_one_thing)
            || super::dump::looks_like_one(trimmed(text))
            || full[0].starts_with(['{', '['])
            || full[0].ends_with(['{', '[', '('])
        {
            return None;
        }
        let each: Vec<Entry> = lines.iter().map(|line| self.entry(line)).collect();
        let count = |wanted: fn(&Message) -> bool| each.iter().filter(|entry| entry.is(wanted)).count();
        let width = full[0].len();
        let is_wrapped =
            WRAPPED_AT.contains(&width) && full.iter().all(|line| line.len() == width) && last.len() <= width;
        let is_list = match whole.read().filter(|whole| whole.is_usual) {
            None => count(|line| line.is_usual) * 2 >= each.len(),
            Some(_) if count(|line| line.fit.has_header) * 2 > each.len() => true,
            Some(whole) if whole.fit.is_one_record => false,
            Some(_) if !is_wrapped && count(|line| line.fit.is_whole) > 0 => true,
            Some(whole) if whole.fit.has_header || whole.fit.is_whole => false,
            Some(whole) => {
                !is_wrapped
                    || count(|line| line.fit.is_whole) > 0
                    || last.len() == width && !whole.fit.is_viable
            }
        };
        let found = lines.iter().zip(each).flat_map(|(line, entry)| match entry.is(|it| it.is_usual) {
            true => vec![entry],
            false => self.inside(line, entry),
        });
        is_list.then(|| found.collect())
    }

    /// JSON that is a record, or that has no message in it.
    fn misplaced_json(&self, text: &str, why: &str) -> Error {
        Error::new(
            ErrorKind::Syntax,
            format!("This is JSON, {why}. A record in JSON belongs in the Record tab."),
        )
        .at(self.span_of(text))
    }

    pub fn paste(&self) -> Result<Paste, Error> {
        // No notation takes more than six characters for a byte.
        MESSAGE_SIZE.check(self.whole.len() / 6)?;
        let (text, json) = (content(self.whole), trimmed(content(self.whole)));
        let is_object = json.starts_with('{') && json.contains("\":");
        if is_object && self.plan.is_some_and(|plan| plan.writer.encode(json, InputDialect::Auto).is_ok()) {
            return Err(self.misplaced_json(json, "and a record of the writer schema, not its bytes"));
        }
        let whole = self.entry(text);
        let mut entries = match self.lines(text, &whole) {
            Some(lines) => lines,
            None if whole.is(|it| it.is_usual) || super::dump::looks_like_one(json) => vec![whole],
            None => self.inside(text, whole),
        };
        let is_taken_out = entries[0].member.is_some();
        if is_object && !is_taken_out {
            return Err(self.misplaced_json(
                json,
                "but no member of it, such as `value`, `data` or `payload`, holds a message",
            ));
        }
        let (mut line, mut counted) = (1, 0);
        for entry in &mut entries {
            let start = counted.max(entry.span.start as usize);
            line += self.whole.as_bytes()[counted..start].iter().filter(|&&byte| byte == b'\n').count();
            (entry.line, counted) = (line, start);
        }
        Ok(Paste { is_list: entries.len() > 1 || is_taken_out && json.starts_with(['{', '[']), entries })
    }
}
