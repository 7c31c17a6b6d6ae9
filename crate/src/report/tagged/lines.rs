//! What the reader gets, as lines of indented JSON, each marked with how its value got there.

use super::Shown;
use crate::decode::NONE;
use crate::json::quote;
use crate::protobuf::{
    Codec, Fate, Outcome, Place, Trace, Value, Wire, changed_default, constant_json, fate,
};
use crate::report::lines::{Line, Mark};
use crate::schema::tagged::{Field, Of};
use crate::tagged::means_the_same;
use crate::text::shorten;

/// A trace, with the roots of the schema that wrote its bytes and the one that read them.
pub struct Lines<'a> {
    pub codecs: [Codec<'a>; 2],
    pub trace: &'a Trace,
    pub bytes: &'a [u8],
}

impl<'a> Lines<'a> {
    pub fn read(&self, value: &Value) -> Option<&'a Field> {
        self.codecs[1]
            .model
            .get(value.owner)
            .field(value.record.number)
            .filter(|_| value.place != Place::Root)
    }

    /// The writer's field of the same number, with its message.
    pub fn written(&self, value: &Value) -> Option<(Codec<'a>, &'a Field)> {
        let (parent, writer) = (self.trace.parent_of(value)?, self.codecs[0]);
        let inside = |(_, field): (Codec, &Field)| {
            if let Of::Message(id) = field.of { Some(Codec { id, ..writer }) } else { None }
        };
        let owner = match (value.place, parent.place) {
            (Place::Item(_), _) => return self.written(parent),
            (_, Place::Root) => writer,
            _ => inside(self.written(parent)?)?,
        };
        Some((owner, owner.own().field(value.record.number)?))
    }

    fn name(&self, value: &Value) -> String {
        let written = self.written(value).map(|(_, field)| field);
        let field = if value.outcome == Outcome::Unknown { written } else { self.read(value) };
        field.map_or_else(|| value.record.number.to_string(), |field| field.name.clone())
    }

    pub fn path(&self, value: &Value) -> String {
        let steps =
            std::iter::successors(Some(value), |value| self.trace.parent_of(value)).map(|value| match value
                .place
            {
                Place::Root => String::new(),
                Place::Field => format!(".{}", self.name(value)),
                Place::Item(index) => format!("[{index}]"),
                Place::Entry(_) => format!("[{}]", shorten(self.trace.key_of(value), 40)),
            });
        let path: String = steps.collect::<Vec<_>>().into_iter().rev().collect();
        path.trim_start_matches('.').to_owned()
    }

    fn as_written(&self, value: &Value) -> Option<String> {
        self.written(value)?.0.shown(self.bytes, value.record).filter(|_| value.record.to > 0)
    }

    fn is_list(&self, value: &Value) -> bool {
        value.place == Place::Field
            && self
                .read(value)
                .is_some_and(|field| field.is_repeated() && self.codecs[1].model.entry_of(field).is_none())
    }

    /// The value on one line, or else its opening bracket.
    pub fn text(&self, value: &Value) -> String {
        let (model, read) = (self.codecs[1].model, self.read(value));
        match (value.outcome, self.trace.json_of(value)) {
            (Outcome::Read, "") => if self.is_list(value) { "[" } else { "{" }.to_owned(),
            (Outcome::Read, json) => shorten(json, 300).into_owned(),
            (Outcome::Missing, _) => "…".to_owned(),
            (Outcome::Absent, _) => match read.map(|field| (field, model.default_of(field))) {
                Some((field, Some(default))) => {
                    shorten(&constant_json(model, field.of, &default), 300).into_owned()
                }
                Some((field, None)) if field.is_repeated() => {
                    if self.is_list(value) { "[]" } else { "{}" }.to_owned()
                }
                _ => "null".to_owned(),
            },
            _ => self
                .as_written(value)
                .map_or_else(|| value.record.guessed(self.bytes), |json| shorten(&json, 300).into_owned()),
        }
    }

    pub fn line(&self, index: usize) -> Line {
        let (value, values) = (&self.trace.values[index], &self.trace.values);
        let (depth, comma) = (value.depth, if value.has_comma { "," } else { "" });
        if value.is_closing {
            let text = [if self.is_list(value) { "]" } else { "}" }, comma].concat();
            return Line { depth, key: String::new(), text, mark: Mark::Written, note: String::new() };
        }
        let key = match value.place {
            Place::Field => quote(&self.name(value)) + ": ",
            Place::Entry(_) => format!("{}: ", shorten(self.trace.key_of(value), 80)),
            _ => String::new(),
        };
        if value.last == NONE && index + 1 == values.len() && !self.trace.is_full() {
            return Line {
                depth,
                key,
                text: "…".to_owned(),
                mark: Mark::Failed,
                note: "reading stopped here".to_owned(),
            };
        }
        let (mark, note) = match value.outcome {
            Outcome::Read => self.provenance(value),
            Outcome::Absent => self.absence(value),
            Outcome::Missing => (Mark::Failed, "required, and not set".to_owned()),
            Outcome::Replaced => (Mark::Dropped, "replaced by a later value".to_owned()),
            Outcome::Unknown => {
                let why = match self.read(value) {
                    Some(field) if !value.record.wire.suits(field) && value.place == Place::Field => {
                        format!(" · {} has another wire type", field.name)
                    }
                    Some(field) if matches!(field.of, Of::Enum(_)) => {
                        " · not in the reader's enum".to_owned()
                    }
                    _ => String::new(),
                };
                (Mark::Dropped, format!("unknown field {}, kept as bytes{why}", value.record.number))
            }
        };
        Line { depth, key, text: self.text(value) + comma, mark, note }
    }

    fn absence(&self, value: &Value) -> (Mark, String) {
        let (models, read) = (self.codecs.map(|codec| codec.model), self.read(value));
        let written = self.written(value).map(|(_, field)| field).filter(|field| !field.is_required());
        let kept = written.zip(read).filter(|(written, read)| fate(models, written, read) == Fate::Kept);
        match kept.and_then(|fields| changed_default(models, fields.into())) {
            Some([theirs, _]) => (Mark::Changed, format!("default · the writer's is {theirs}")),
            None if read.and_then(|read| models[1].default_of(read)).is_some() => {
                (Mark::Defaulted, "default".to_owned())
            }
            None => (Mark::Defaulted, "not set".to_owned()),
        }
    }

    /// A map's key as the writer has it, if the reader takes it for another.
    fn changed_key(&self, value: &Value) -> Option<String> {
        let map = self.trace.parent_of(value).filter(|_| matches!(value.place, Place::Entry(_)))?;
        let (owner, field) =
            self.written(map).filter(|(owner, field)| owner.model.entry_of(field).is_some())?;
        let entry = &self.bytes[value.bytes.start as usize..value.bytes.end as usize];
        let json = owner.decode_field(entry, field.number).ok()??;
        let (key, _) = json
            .strip_prefix('{')
            .filter(|it| !it.starts_with(self.trace.key_of(value)))?
            .split_once("\":")?;
        Some(shorten(&[key, "\""].concat(), 60).into_owned())
    }

    fn provenance(&self, value: &Value) -> (Mark, String) {
        let (Some(read), Some((owner, written))) = (self.read(value), self.written(value)) else {
            return (Mark::Written, String::new());
        };
        let (models @ [writer, reader], mut marks) = (self.codecs.map(|codec| codec.model), Vec::new());
        if value.place == Place::Field && written.name != read.name {
            let is_another = owner
                .own()
                .field_named(&read.name)
                .or(reader.get(value.owner).field_named(&written.name))
                .is_some();
            marks.push((
                if is_another { Mark::Changed } else { Mark::Aliased },
                format!("written as {}", written.name),
            ));
        }
        let (fate, json) = (fate(models, written, read), self.trace.json_of(value));
        let types = format!("{} → {}", writer.type_label(written.of), reader.type_label(read.of));
        let is_number = written.of.is_number()
            && Wire::of(written.of) == Wire::of(read.of)
            && value.record.wire != Wire::Sized
            && !self.is_list(value);
        // A well-known type is one line, whatever is inside it.
        let is_folded = matches!(read.of, Of::Message(id) if reader.get(id).well_known.is_some())
            && matches!(written.of, Of::Message(id) if writer.get(id).well_known.is_some())
            && !json.is_empty()
            && value.parts <= 1
            && !self.is_list(value);
        let bare = |json: &str| json.trim_matches(['[', ']']).replace('"', "");
        match self
            .as_written(value)
            .filter(|_| is_number || is_folded || fate == Fate::Misread && value.place == Place::Field)
        {
            Some(was)
                if fate == Fate::Kept
                    && matches!((written.of, read.of), (Of::Enum(_), Of::Enum(_)))
                    && was != json =>
            {
                let is_another =
                    [(reader, read.of, &*was), (writer, written.of, json)].iter().any(|(model, of, name)| {
                        of.id().is_some_and(|id| model.get(id).value_named(name.trim_matches('"')).is_some())
                    });
                marks.push((
                    if is_another { Mark::Changed } else { Mark::Aliased },
                    format!("written as {was}"),
                ));
            }
            Some(was)
                if (fate != Fate::Kept
                    || written.of.id().and(read.of.id()).is_none()
                    || is_folded && bare(&was) != bare(json))
                    && !means_the_same([(writer, written.of, &was), (reader, read.of, json)]) =>
            {
                let how = if fate == Fate::Narrowed || fate == Fate::Kept && is_number {
                    "cut from"
                } else {
                    "written as"
                };
                marks.push((Mark::Changed, format!("{how} {} · {types}", shorten(&was, 60))));
            }
            _ if written.of != read.of
                && written.of.id().and(read.of.id()).is_none()
                && !self.is_list(value)
                && fate != Fate::Misread =>
            {
                marks.push((Mark::Promoted, types))
            }
            _ => {}
        }
        marks.extend(self.changed_key(value).map(|key| (Mark::Changed, format!("key written as {key}"))));
        if value.parts > 1 && !read.is_repeated() {
            marks.push((Mark::Changed, format!("merged from {} values", value.parts)));
        }
        marks.sort_by_key(|(mark, _)| *mark != Mark::Changed);
        let mark = marks.first().map_or(Mark::Written, |(mark, _)| *mark);
        (mark, marks.into_iter().map(|(_, note)| note).collect::<Vec<_>>().join(" · "))
    }
}

impl Shown {
    pub(super) fn view<'a>(&'a self, bytes: &'a [u8]) -> Option<Lines<'a>> {
        Some(Lines {
            codecs: [self.writer.as_ref()?.codec(), self.reader.as_ref()?.codec()],
            trace: self.trace(bytes),
            bytes,
        })
    }

    pub fn line_count(&self, bytes: &[u8]) -> usize {
        self.trace(bytes).values.len()
    }

    pub fn lines(&self, bytes: &[u8], from: usize, length: usize) -> Vec<Line> {
        let indexes = (from..self.line_count(bytes)).take(length);
        self.view(bytes).map(|view| indexes.map(|index| view.line(index)).collect()).unwrap_or_default()
    }

    /// Whether the lines go on to the end, past required fields that are missing.
    pub fn shows_every_fault(&self, bytes: &[u8]) -> bool {
        let values = &self.trace(bytes).values;
        values.first().is_some_and(|root| root.last != NONE)
            && values.iter().filter(|it| it.outcome == Outcome::Missing).count() > 1
    }

    /// The line at the end of these field numbers, or as far along them as the lines go.
    pub fn line_at(&self, bytes: &[u8], way: &[u32]) -> Option<usize> {
        let (values, mut at) = (&self.trace(bytes).values, 0);
        for &number in way {
            let is_inside = |value: &Value| {
                value.parent == at
                    || matches!(values[value.parent as usize].place, Place::Item(_))
                        && values[value.parent as usize].parent == at
            };
            let found = (0..)
                .zip(values)
                .skip(at as usize + 1)
                .filter(|(_, it)| it.parent != NONE && it.record.number == number && is_inside(it));
            let Some((next, _)) = found.min_by_key(|(_, it)| it.outcome == Outcome::Absent) else { break };
            at = next;
        }
        (at > 0).then_some(at as usize)
    }
}
