//! Works out which messages a paste holds: one, one on each line, or those inside a tool's output.

use super::literals::{PSQL_RECORD, is_message_name, is_null};
use super::members::{Members, members};
use super::notation::trimmed;
use super::{Judge, Message, Notation};
use crate::error::{Error, ErrorKind};
use crate::limits::MESSAGE_SIZE;
use crate::text::{Span, list};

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
    /// Names the rows or items in which no message was found, though others have one.
    pub remark: Option<String>,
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
    let is_frame =
        |line: &str| ["$ ", ">>> ", "```"].iter().any(|start| line.starts_with(start)) || line == "$";
    while let Some((_, rest)) =
        text.split_once('\n').filter(|(first, _)| is_frame(trimmed(first)) || trimmed(first).is_empty())
    {
        text = rest;
    }
    text.trim_end().rsplit_once('\n').filter(|(_, last)| is_frame(last.trim())).map_or(text, |(rest, _)| rest)
}

/// Blank lines part messages that are each wrapped. Any other text is left whole.
fn paragraphs(text: &str) -> Vec<&str> {
    let all: Vec<&str> = text
        .split(if text.contains("\r\n") { "\r\n\r\n" } else { "\n\n" })
        .map(trimmed)
        .filter(|it| !it.is_empty())
        .collect();
    let is_wrapped = |text: &&str| {
        text.split_once('\n').is_some_and(|(first, _)| WRAPPED_AT.contains(&first.trim_end().len()))
    };
    let is_digits = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/=-_\r\n".contains(&byte));
    if is_digits && all.iter().any(is_wrapped) { all } else { vec![text] }
}

impl Judge<'_> {
    fn entry(&self, text: &str) -> Entry {
        let message = (!is_null(trimmed(text))).then(|| self.message(text));
        Entry { span: self.span_of(trimmed(text)), line: 0, member: None, message }
    }

    /// `direct`, which is the text read as it stands, unless there are likelier messages inside it.
    fn inside(&self, text: &str, direct: Entry, passed_over: &mut Vec<(Span, String)>) -> Vec<Entry> {
        let is_settled = |it: &Message| {
            it.is_usual && (it.fit.has_header || it.fit.is_whole && !trimmed(text).contains(' '))
        };
        if direct.message.is_none() || direct.is(is_settled) || super::dump::looks_like_one(trimmed(text)) {
            return vec![direct];
        }
        let Members { found, passed, breaks } = members(text, self);
        let entry = |text, member, message| Entry {
            span: self.span_of(text),
            line: 0,
            member: Some(member),
            message,
        };
        let mut entries: Vec<Entry> =
            found.into_iter().map(|it| entry(it.literal.text, it.literal.path, it.message)).collect();
        let is_likelier = |entry: &Entry| {
            entry.span != direct.span
                && (!direct.is(|it| it.is_usual) || entry.is(|it| it.fit.has_header && it.fit.is_whole))
        };
        if !entries.iter().any(is_likelier) {
            return vec![direct];
        }
        let cut = Error::new(
            ErrorKind::Truncated,
            "The JSON is cut short here, so a message or more may be missing.",
        );
        entries.extend(
            breaks
                .into_iter()
                .map(|place| entry(place, String::new(), Some(Err(cut.clone().at(self.span_of(place)))))),
        );
        entries.sort_by_key(|entry| entry.span.start);
        passed_over.extend(passed.into_iter().map(|literal| (self.span_of(literal.text), literal.path)));
        entries
    }

    /// Each line as a message, if that explains the text better than `whole` does.
    fn each_line(
        &self,
        text: &str,
        whole: &Entry,
        passed_over: &mut Vec<(Span, String)>,
    ) -> Option<Vec<Entry>> {
        let mut lines: Vec<&str> =
            text.lines().map(trimmed).filter(|line| !line.is_empty() && !line.starts_with("# ")).collect();
        let is_heading = |line: &str| {
            is_message_name(line)
                && line.bytes().all(|byte| byte.is_ascii_lowercase() || b"_\"".contains(&byte))
        };
        if lines.len() > 1 && is_heading(lines[0]) && lines[1..].iter().all(|line| !line.starts_with("--")) {
            lines.remove(0);
            if let [only] = lines[..] {
                return Some(vec![self.entry(only)]);
            }
        }
        let (last, full) = lines.split_last().filter(|(_, full)| !full.is_empty())?;
        let is_one_thing = |it: &Message| {
            it.spelling.is_container() || matches!(it.spelling.notation, Notation::Hexdump | Notation::Buffer)
        };
        if whole.is(is_one_thing)
            || super::dump::looks_like_one(trimmed(text))
            || full[0].starts_with(['{', '[', '('])
            || full[0].starts_with(PSQL_RECORD)
            || lines.iter().any(|line| line.len() > 2 && line.bytes().all(|byte| b"-+|= ".contains(&byte)))
            || full[0].ends_with(['{', '[', '('])
        {
            return None;
        }
        let each: Vec<Entry> = lines.iter().map(|line| self.entry(line)).collect();
        let count = |wanted: fn(&Message) -> bool| each.iter().filter(|entry| entry.is(wanted)).count();
        let width = full[0].len();
        let is_wrapped =
            WRAPPED_AT.contains(&width) && full.iter().all(|line| line.len() == width) && last.len() <= width;
        // Protobuf messages that are put end to end make one, so both readings can hold.
        let has_blank = || text.trim().lines().any(|line| line.trim().is_empty());
        if is_wrapped
            && last.len() < width
            && !has_blank()
            && whole.is(|it| it.fit.is_one_record)
            && count(|line| line.fit.is_whole) == each.len()
            && count(|line| line.fit.has_header) < each.len()
        {
            let doubt = "These lines could be one message that is wrapped, or one message each. Join them into one line, or put blank lines between them.";
            let error = Error::new(ErrorKind::Ambiguous, doubt).at(whole.span);
            return Some(vec![Entry { span: whole.span, line: 0, member: None, message: Some(Err(error)) }]);
        }
        let is_list = match whole.read().filter(|whole| whole.is_usual) {
            None => {
                each.iter().filter(|line| line.message.is_none() || line.is(|it| it.is_usual)).count() * 2
                    >= each.len()
            }
            Some(_) if count(|line| line.fit.has_header || line.fit.is_whole) * 2 > each.len() => true,
            Some(whole) if whole.fit.is_one_record => false,
            Some(_) if !is_wrapped && count(|line| line.fit.is_whole) > 0 => true,
            Some(whole) if whole.fit.has_header || whole.fit.is_whole => false,
            Some(whole) => {
                !is_wrapped
                    || count(|line| line.fit.is_whole) > 0
                    || last.len() == width && !whole.fit.is_viable
            }
        };
        let found = lines.iter().zip(each).flat_map(|(line, entry)| self.inside(line, entry, passed_over));
        is_list.then(|| found.collect())
    }

    fn entries(&self, text: &str, passed_over: &mut Vec<(Span, String)>) -> Vec<Entry> {
        let whole = self.entry(text);
        self.each_line(text, &whole, passed_over).unwrap_or_else(|| self.inside(text, whole, passed_over))
    }

    /// A list is in one notation, so those of its messages that leave no doubt settle it for the others.
    fn settle_notation(&self, entries: &mut [Entry]) {
        let mut sure =
            entries.iter().filter_map(Entry::read).filter(|it| it.fit.is_whole && it.rivals.is_empty());
        let Some(notation) = sure.next().map(|it| it.spelling.notation) else { return };
        if sure.any(|it| it.spelling.notation != notation) {
            return;
        }
        let judge = Judge { notation: Some(notation), ..*self };
        for entry in entries.iter_mut().filter(|entry| entry.is(|it| it.is_only_one_in(notation))) {
            entry.message = Some(judge.message(&self.whole[entry.span.range()]));
        }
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
        if is_object && self.writer.is_some_and(|writer| writer.takes_json(json)) {
            return Err(self.misplaced_json(json, "and a record of the writer schema, not its bytes"));
        }
        let mut passed = Vec::new();
        let mut entries: Vec<Entry> =
            paragraphs(text).into_iter().flat_map(|text| self.entries(text, &mut passed)).collect();
        self.settle_notation(&mut entries);
        let is_taken_out = entries[0].member.is_some();
        if is_object && !is_taken_out {
            return Err(self.misplaced_json(
                json,
                "but no member of it, such as `value`, `data` or `payload`, holds a message",
            ));
        }
        let ends: Vec<usize> = self.whole.match_indices('\n').map(|(at, _)| at).collect();
        let line_of = |span: Span| 1 + ends.partition_point(|&end| end < span.start as usize);
        entries.iter_mut().for_each(|entry| entry.line = line_of(entry.span));
        let place = |(span, path): &(Span, String)| match path.rfind(']') {
            Some(end) => path[..=end].to_owned(),
            None => format!("line {}", line_of(*span)),
        };
        let places: Vec<String> = passed.iter().map(place).collect();
        let remark = places
            .first()
            .map(|_| format!("No message was found in {}.", list(places.iter().map(String::as_str), "or")));
        Ok(Paste {
            is_list: entries.len() > 1 || is_taken_out && json.starts_with(['{', '[']),
            entries,
            remark,
        })
    }
}
