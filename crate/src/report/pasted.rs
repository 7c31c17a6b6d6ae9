//! One pasted message: what it was read as, what is in doubt about it, and the choices that would settle that.

use super::data::{Builder, Data};
use super::rows::path_of;
use super::{MessageSummary, Problem, ReadingChoice};
use crate::decode::NONE;
use crate::error::{Error, ErrorKind};
use crate::message::{Entry, Evidence, Frame, Framing, Judge, Message, Reading, Readings, Sequel};
use crate::plan::Plan;

impl Builder<'_> {
    pub fn paste(&mut self) -> Result<(), Error> {
        let (case, plans) = (self.case, self.plans);
        let judge = Judge {
            whole: &case.bytes,
            writer: plans.writer(),
            notation: case.notation,
            framing: case.framing,
        };
        let paste = judge.paste()?;
        self.data.remark = paste.remark.clone();
        paste.remark.into_iter().for_each(|remark| self.warn(remark));
        if paste.is_list {
            self.data.listed =
                paste.entries.iter().enumerate().map(|(index, entry)| self.listed(index, entry)).collect();
            if let Some(failures) = self.data.failures() {
                self.fail(&Error::new(
                    ErrorKind::Malformed,
                    format!("{failures}: {}.", self.data.failed_places()),
                ));
            }
        }
        let outcome = self.entry(&paste.entries[case.message.min(paste.entries.len() - 1)]);
        self.data.entries = paste.entries;
        outcome
    }

    pub fn fail(&mut self, error: &Error) {
        self.problems.push(Problem::error(error, None));
    }

    pub fn warn(&mut self, message: impl Into<String>) {
        self.problems.push(Problem::warning(message.into(), None));
    }

    /// An error that is returned is in the text, and not in its bytes.
    pub fn entry(&mut self, entry: &Entry) -> Result<(), Error> {
        let Some(message) = &entry.message else {
            self.warn("This message is null: a tombstone, which has no record.");
            return Ok(());
        };
        let message = message.as_ref().map_err(Clone::clone)?;
        let spelling = &message.spelling;
        let origin = match entry.member.as_deref() {
            None => String::new(),
            Some("") => ", from among the text around it".to_owned(),
            Some(member) => format!(", from the member `{member}`"),
        };
        let mut summary = MessageSummary {
            notation: spelling.notation,
            framing: None,
            id: None,
            summary: format!(
                "{} as {}{origin}.",
                if message.rivals.is_empty() { "Read" } else { "Until you choose, shown" },
                spelling.name
            ),
            choices: Vec::new(),
            is_container: spelling.is_container() && !message.fit.is_whole,
            is_cut: spelling.cut.is_some(),
        };
        self.show(spelling.bytes.clone());
        match self.plans.own.map(|own| (own, spelling.readings(own, self.case.framing))) {
            _ if let Some(sides) = self.plans.tagged => {
                self.tagged_message(sides, entry, message, &mut summary)
            }
            _ if summary.is_container => self.container(message, &mut summary),
            Some((own, Ok(readings))) => self.readings(own, entry, message, &readings, &mut summary),
            Some((_, Err(error))) => self.fail(&error),
            None if self.case.writer.trim().is_empty() && self.by_number(message, &mut summary) => {}
            None => {
                if let Some((framing, id)) = Framing::apparent(&spelling.bytes) {
                    summary.summary +=
                        &format!(" It starts as {} framing does, with the id {id}.", framing.name());
                }
                message.cut(None).iter().for_each(|cut| self.fail(cut));
            }
        }
        self.cover_rest("not read");
        self.data.summary = Some(summary);
        Ok(())
    }

    pub fn spelling_choices(
        &self,
        writer: &dyn Evidence,
        entry: &Entry,
        message: &Message,
    ) -> Vec<ReadingChoice> {
        let case = self.case;
        let by_text = message.rivals.iter().filter_map(|rival| {
            let notation = Some(rival.notation).filter(|&notation| message.is_only_one_in(notation));
            let rewritten = || {
                let (before, after) =
                    (&case.bytes[..entry.span.start as usize], &case.bytes[entry.span.end as usize..]);
                let hex = hex::encode(&rival.bytes);
                if entry.member.is_some() {
                    format!("{before}\"{hex}\"{after}")
                } else {
                    format!("{}{hex}{after}", before.trim_end_matches(' '))
                }
            };
            let json = writer.preview(rival, case.framing, case.output)?;
            Some(ReadingChoice {
                name: rival.name.to_owned(),
                json,
                framing: None,
                notation,
                bytes: notation.is_none().then(rewritten),
            })
        });
        by_text.collect()
    }

    pub fn warn_of_other_notation(&mut self, message: &Message) {
        if let Some(other) = message.also {
            self.warn(format!("This text is one record both as {} and as {other}, with different bytes. Check the notation.", message.spelling.name));
        }
    }

    fn choices(
        &self,
        own: &Plan,
        entry: &Entry,
        message: &Message,
        readings: &Readings,
    ) -> Vec<ReadingChoice> {
        let (case, best) = (self.case, &readings.best);
        let by_framing = |reading: &Reading, name| ReadingChoice {
            name,
            json: reading.preview(own, &message.spelling.bytes, case.output),
            framing: Some(reading.frame.framing),
            notation: None,
            bytes: None,
        };
        match best.unproven {
            _ if !message.rivals.is_empty() => self.spelling_choices(own, entry, message),
            _ if readings.needs_choice() => {
                readings.contenders().map(|it| by_framing(it, it.frame.framing.name().to_owned())).collect()
            }
            Some(records)
                if best.frame.framing == Framing::Bare
                    && message.spelling.cut.is_none()
                    && readings.unfinished.is_none() =>
            {
                vec![by_framing(
                    &Reading { sequel: Sequel::Record, ..best.clone() },
                    format!("{records} records"),
                )]
            }
            _ => Vec::new(),
        }
    }

    fn readings(
        &mut self,
        own: &Plan,
        entry: &Entry,
        message: &Message,
        readings: &Readings,
        summary: &mut MessageSummary,
    ) {
        let (best, doubt) = (&readings.best, message.settled(own, readings).err());
        if message.is_usual
            && message.rivals.is_empty()
            && !readings.needs_choice()
            && readings.unfinished.is_none()
        {
            let unreadable =
                self.explain(own, self.plans.resolving, &best.frame, best.sequel, doubt.is_none());
            unreadable.iter().filter(|_| doubt.is_none()).for_each(|error| self.fail(error));
            (summary.framing, summary.id) =
                (Some(best.frame.framing), Some(best.frame.id.clone()).filter(|id| !id.is_empty()));
            summary.summary = format!("{} {}", summary.summary, self.data.describe(own, best));
        }
        if best.is_reversed {
            self.warn("The header has the writer schema's fingerprint with its bytes reversed. The specification puts it in little-endian order, so other readers will not find the schema.");
        }
        if let Some(error) = doubt {
            summary.choices = self.choices(own, entry, message, readings);
            return self.fail(&error);
        }
        self.warn_of_other_notation(message);
        if let Some(Frame { framing, id, .. }) = &readings.shadowed {
            let name = framing.name();
            self.warn(format!("These bytes are a whole record with no header. If your messages have {name} framing, they are instead the start of one with the schema id {id}, cut short."));
        }
        match (best.sequel, best.records) {
            (Sequel::LineBreak, 1) => self.warn("A line break follows the record. It was probably added by the tool that printed the message, and is left out."),
            (Sequel::LineBreak, records) => self.warn(format!("These bytes hold {records} records, with a line break after each.")),
            (_, 1) => {}
            (_, records) => self.warn(format!(
                "These bytes hold {records} records, one after another. If you expected one, it was probably written with another schema."
            )),
        }
        if best.matches == Some(false) {
            self.warn("The header's GUID is not this writer schema's. A doc, default or reference changes a GUID too, so check that the fields are the same.");
        }
    }
}

impl Data {
    fn describe(&self, own: &Plan, reading: &Reading) -> String {
        let first = self.written.pieces.first().filter(|piece| {
            reading.frame.framing == Framing::Bare && piece.value != NONE && reading.error.is_none()
        });
        let Some(first) = first else { return reading.frame.describe(reading.matches, reading.is_reversed) };
        let path = path_of(own, &self.written, first.value);
        format!(
            "This is bare Avro with no registry header: the first byte, 0x{:02x}, is the {} of {}. A Confluent deserializer expects 0x00 and a 4-byte schema id first.",
            self.bytes[0],
            first.role.name(),
            if path.is_empty() { "the message".to_owned() } else { format!("`{path}`") }
        )
    }
}
