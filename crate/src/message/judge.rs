//! Chooses among the ways of reading one message's text, by what the writer's schema makes of each.

use super::escapes::LOST;
use super::literals::JAVA_ADDRESS;
use super::notation::{Standing, spellings, trimmed};
use super::{Framing, Notation, Payload, Readings, Spelling};
use crate::dialect::{Dialect, InputDialect};
use crate::error::{Error, ErrorKind, Remedy};
use crate::limits::MESSAGE_SIZE;
use crate::plan::Plan;
use crate::text::{Span, count, shorten};

#[derive(Clone, Copy, Default)]
pub struct Fit {
    /// Whether the bytes are all read, as one record or as several with good evidence.
    pub is_whole: bool,
    pub is_one_record: bool,
    /// Whether they could be the start of a message.
    pub is_viable: bool,
    /// Whether they start with a header that chance would not give.
    pub has_header: bool,
}

/// What a writer's schema says of bytes that it may have written.
pub trait Evidence {
    fn fit(&self, spelling: &Spelling, framing: Option<Framing>) -> Fit;
    /// The start of what the writer reads, to tell this reading from another.
    fn preview(&self, spelling: &Spelling, framing: Option<Framing>, dialect: Dialect) -> Option<String>;
    fn takes_json(&self, json: &str) -> bool;
}

pub struct Message {
    pub spelling: Spelling,
    pub fit: Fit,
    /// If there are any, these are all the readings that remain, and the user must choose.
    pub rivals: Vec<Spelling>,
    /// An unlikely reading in which the text is a record too.
    pub also: Option<&'static str>,
    /// Whether the text has a usual spelling at all, and whether that leaves no doubt of these bytes.
    pub is_usual: bool,
    is_certain: bool,
}

pub struct Judge<'a> {
    /// The whole paste, which errors point into.
    pub whole: &'a str,
    /// `None` if there is no usable writer schema to judge by.
    pub writer: Option<&'a dyn Evidence>,
    pub notation: Option<Notation>,
    pub framing: Option<Framing>,
}

impl Spelling {
    pub fn is_container(&self) -> bool {
        self.bytes.starts_with(b"Obj\x01") || self.bytes.starts_with(&[0x1f, 0x8b, 8])
    }

    pub fn readings(&self, plan: &Plan, framing: Option<Framing>) -> Result<Readings, Error> {
        Readings::of(plan, &self.bytes, framing, self.cut.is_some())
    }

    fn has_apparent_header(&self) -> bool {
        self.is_container() || Framing::apparent(&self.bytes).is_some()
    }
}

/// For the writer's own plan.
impl Evidence for Plan {
    fn fit(&self, spelling: &Spelling, framing: Option<Framing>) -> Fit {
        let has_header = spelling.has_apparent_header();
        let Ok(Readings { best, .. }) = spelling.readings(self, framing) else {
            return Fit { has_header, ..Fit::default() };
        };
        let is_whole = spelling.cut.is_none() && best.error.is_none();
        let has_header = if is_whole { best.has_header() } else { has_header || best.has_header() };
        Fit {
            is_whole,
            is_one_record: is_whole && best.records == 1,
            is_viable: best.is_viable(),
            has_header,
        }
    }

    fn preview(&self, spelling: &Spelling, framing: Option<Framing>, dialect: Dialect) -> Option<String> {
        let readings = spelling
            .readings(self, framing)
            .ok()
            .filter(|it| spelling.cut.is_none() && it.best.error.is_none())?;
        Some(readings.best.preview(self, &spelling.bytes, dialect))
    }

    fn takes_json(&self, json: &str) -> bool {
        self.writer.encode(json, InputDialect::Auto).is_ok()
    }
}

/// Any word is base64.
fn is_word(text: &str) -> bool {
    let word = trimmed(text).trim_matches(['"', '\'', '.']);
    word.len() > 3 && word.bytes().skip(1).all(|byte| byte.is_ascii_lowercase())
}

impl Judge<'_> {
    /// Where `part` of the paste lies in it.
    pub fn span_of(&self, part: &str) -> Span {
        let start = part.as_bytes().first().and_then(|first| self.whole.as_bytes().element_offset(first));
        let start = start.unwrap_or(self.whole.trim_end().len());
        Span::new(start, self.whole.len().min(start + part.len()))
    }

    fn fit(&self, spelling: &Spelling) -> Fit {
        let unjudged = || Fit { has_header: spelling.has_apparent_header(), ..Fit::default() };
        self.writer.map_or_else(unjudged, |writer| writer.fit(spelling, self.framing))
    }

    fn spellings(&self, text: &str) -> Result<Vec<Spelling>, Error> {
        let refusal = |place, message: String| Error::new(ErrorKind::Syntax, message).at(self.span_of(place));
        if trimmed(text).starts_with(JAVA_ADDRESS) {
            let why = "This is how Java prints an array's address, and has none of its bytes. Print them with `Arrays.toString`.";
            return Err(refusal(text, why.to_owned()));
        }
        spellings(text, self.notation).map_err(|stop| match text.find('\u{fffd}') {
            Some(at) => refusal(&text[at..at + 3], format!("This cannot be read: {LOST}.")),
            None => {
                refusal(stop.place, format!("This cannot be read as {}: {}.", stop.notation.name(), stop.why))
            }
        })
    }

    pub fn message(&self, text: &str) -> Result<Message, Error> {
        self.choose(text, self.spellings(text)?)
    }

    /// Inside a tool's output, the odds are not those of text that stands alone.
    pub(super) fn member(&self, text: &str) -> Result<Message, Error> {
        let mut spellings = self.spellings(text)?;
        // `kcat` prints UTF-8 as it is, which never gives invisible characters. It prints no list in hex.
        let has_invisible =
            |it: &Spelling| it.is_usual() && it.bytes.iter().any(|byte| matches!(byte, 0x80..=0xa0));
        let may_be_utf8 = !text.is_ascii() && !spellings.iter().any(has_invisible);
        let is_number = self.notation.is_none()
            && text.trim_matches(['"', '\'']).parse::<u32>().is_ok_and(|_| !text.contains("\"0"));
        if text.contains(',') && spellings.iter().any(|it| it.notation == Notation::Array) {
            spellings.retain(|it| it.notation == Notation::Array);
        }
        for spelling in &mut spellings {
            spelling.standing = match spelling.standing {
                Standing::Second if may_be_utf8 => Standing::Usual,
                Standing::Usual
                    if is_number
                        || spelling.notation == Notation::Base64
                            && is_word(text)
                            && self.notation.is_none() =>
                {
                    Standing::Remote
                }
                other => other,
            };
        }
        self.choose(text, spellings)
    }

    fn choose(&self, text: &str, spellings: Vec<Spelling>) -> Result<Message, Error> {
        spellings.iter().try_for_each(|spelling| MESSAGE_SIZE.check(spelling.bytes.len()))?;
        let all: Vec<(Fit, Spelling)> =
            spellings.into_iter().map(|spelling| (self.fit(&spelling), spelling)).collect();
        let is_usual = all.iter().any(|(_, spelling)| spelling.is_usual());
        let is_believed = |fit: &Fit, it: &Spelling| match it.standing {
            Standing::Usual | Standing::Second => true,
            Standing::Remote => fit.has_header,
            Standing::Suspect => false,
        };
        let rank = |(fit, it): &(Fit, Spelling)| {
            let is_believed = is_believed(fit, it);
            let is_whole = fit.is_whole && is_believed;
            (is_whole, is_whole && fit.is_one_record, is_believed && fit.has_header, it.is_usual())
        };
        let Some(top) = all.iter().map(rank).max() else { return Err(MESSAGE_SIZE.error()) };
        let (mut best, others): (Vec<_>, Vec<_>) = all.into_iter().partition(|it| rank(it) == top);
        let mut wholes = others.iter().filter(|(fit, _)| fit.is_one_record).map(|(_, spelling)| spelling);
        let (is_whole, has_header) = (top.0, top.2);
        let rivals = match () {
            _ if is_whole
                && best.len() == 1
                && !wholes.clone().any(|it| it.standing == Standing::Suspect) =>
            {
                Vec::new()
            }
            _ if is_whole || best[0].0.is_whole => {
                best.iter().map(|(_, it)| it).chain(wholes.clone()).cloned().collect()
            }
            // Next to a header, a record in a remote spelling is only luck.
            _ if has_header && wholes.clone().all(|it| it.standing == Standing::Remote) => Vec::new(),
            _ if wholes.clone().next().is_some() => wholes.clone().chain([&best[0].1]).cloned().collect(),
            _ => Vec::new(),
        };
        let also = wholes
            .find(|it| it.standing != Standing::Second)
            .filter(|_| is_whole && !has_header)
            .map(|spelling| spelling.name);
        let (fit, mut spelling) = best.remove(0);
        if spelling.cut.is_some() {
            // Only the bytes on which the likeliest readings agree are certain.
            for (_, other) in best.iter().filter(|(_, other)| other.notation == spelling.notation) {
                spelling
                    .bytes
                    .truncate(spelling.bytes.iter().zip(&other.bytes).take_while(|(a, b)| a == b).count());
            }
        }
        // Any sentence in quotes is escaped text.
        let is_plain_text = spelling.notation == Notation::Escapes && !text.contains('\\')
            || spelling.notation == Notation::Base64 && is_word(text);
        let is_certain = best.is_empty()
            && (has_header || self.notation.is_some() || spelling.is_usual() && !is_plain_text);
        Ok(Message {
            spelling,
            fit,
            rivals,
            also,
            is_usual: is_usual || has_header && (is_whole || fit.is_viable),
            is_certain,
        })
    }
}

impl Message {
    /// Whether choosing this rival's notation is enough to choose it.
    pub fn is_only_one_in(&self, notation: Notation) -> bool {
        self.rivals.iter().filter(|rival| rival.notation == notation).count() == 1
    }

    fn ambiguity(&self, writer: &dyn Evidence, framing: Option<Framing>) -> Error {
        let each = self.rivals.iter().map(|rival| {
            match (writer.preview(rival, framing, Dialect::Plain), rival.cut) {
                (Some(json), _) if self.is_only_one_in(rival.notation) => {
                    format!("As {} it is `{json}`.", rival.name)
                }
                (Some(json), _) => {
                    format!(
                        "As {} it is `{json}`, from the hex `{}`.",
                        rival.name,
                        shorten(&hex::encode(&rival.bytes), 400)
                    )
                }
                (None, Some(why)) => format!("As {} it is cut short: {why}.", rival.name),
                (None, None) => format!("As {} it is not a record of this schema.", rival.name),
            }
        });
        let message =
            format!("It is not certain how this text is written. {}", each.collect::<Vec<_>>().join(" "));
        match self.rivals.iter().all(|rival| self.is_only_one_in(rival.notation)) {
            true => {
                Error::new(ErrorKind::Ambiguous, message + " Choose the notation.").needing(Remedy::Notation)
            }
            false => Error::new(ErrorKind::Ambiguous, message + " Give the one that you mean as plain hex."),
        }
    }

    /// Says that the text is cut, if it is.
    pub fn cut(&self, readings: Option<&Readings>) -> Option<Error> {
        let (why, length) = (self.spelling.cut?, self.spelling.bytes.len());
        let best = readings.filter(|it| it.unfinished.is_none()).map(|it| &it.best);
        let rest = match best.and_then(|best| Some((best.is_viable(), best.error.as_ref()?))) {
            Some((true, Error { path: Some(path), .. })) => format!(" They end in `{path}`."),
            Some((false, error)) => format!(" Even those do not fit the schema. {error}"),
            _ => String::new(),
        };
        let message =
            format!("The text is cut short: {why}. It gives only the first {}.{rest}", count(length, "byte"));
        let span = Span::new(length, length);
        Some(Error::new(ErrorKind::Truncated, message + " Copy or print the whole message.").at(span))
    }

    /// Fails unless the text is known to spell these bytes, or their start.
    pub fn check_spelling(&self, writer: &dyn Evidence, framing: Option<Framing>) -> Result<(), Error> {
        if !self.rivals.is_empty() {
            return Err(self.ambiguity(writer, framing));
        }
        let name = self.spelling.name;
        let message =
            format!("No message was found in this text. It could be {name}, but is no record that way.");
        if self.is_usual { Ok(()) } else { Err(Error::new(ErrorKind::Syntax, message)) }
    }

    /// The bytes to decode, if there is no doubt about them.
    pub fn settled<'a>(&'a self, plan: &Plan, readings: &'a Readings) -> Result<Payload<'a>, Error> {
        self.check_spelling(plan, readings.given)?;
        match self.cut(Some(readings)) {
            Some(cut) => Err(cut),
            None => readings.settled_as(
                plan,
                &self.spelling.bytes,
                (!self.is_certain).then_some(self.spelling.name),
            ),
        }
    }
}
