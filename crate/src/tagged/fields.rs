//! The findings between two messages.

use super::probe::{Probe, Trial};
use super::{Cause, Finder};
use crate::compat::{Change, Rule, Side};
use crate::protobuf::{Codec, Fate, Wire, changed_default, constant_json, fate};
use crate::schema::tagged::{Field, Of};
use crate::text::{list, shorten};

fn about(written: Option<&Field>, read: Option<&Field>) -> Cause {
    Cause { numbers: [written, read].map(|field| Some(field?.number)), ..Cause::default() }
}

impl<'a> Finder<'a> {
    pub(super) fn messages(&mut self) {
        let [writer, reader] = self.types;
        writer.fields.iter().for_each(|written| self.written(written));
        for read in &reader.fields {
            let written = writer.field(read.number);
            if read.is_required() {
                self.required(written, read);
            } else if written.is_none() && writer.field_named(&read.name).is_none() {
                self.added(read);
            }
        }
        self.oneofs();
    }

    fn probe(&self, written: &'a Field) -> Probe<'a> {
        let ids = self.pairs.get(self.pair);
        Probe { codecs: [0, 1].map(|side| Codec { model: self.models[side], id: ids[side] }), written }
    }

    fn show(
        &mut self,
        rule: Rule,
        (written, read): (&Field, Option<&Field>),
        trial: Option<Trial>,
        predicate: &str,
    ) {
        let change = trial.as_ref().and_then(|trial| {
            let after = trial.after.as_ref().ok()?.as_deref().unwrap_or("not set");
            Some(Change {
                before: shorten(&trial.before, 60).into_owned(),
                after: shorten(after, 60).into_owned(),
            })
        });
        let is_value = trial.as_ref().is_some_and(|trial| matches!(trial.after, Ok(Some(_))))
            && rule != Rule::NumberChanged;
        let instance = change
            .as_ref()
            .filter(|change| is_value && change.before != change.after)
            .map(|it| format!(": `{}` becomes `{}`", it.before, it.after));
        let cause = Cause {
            example: trial.map(|trial| vec![(written.number, trial.before)]),
            ..about(Some(written), read)
        };
        self.report(rule, cause, &[predicate, &instance.unwrap_or_default()].concat()).change = change;
    }

    /// Whether the reader's field is plainly another one than the writer's of that number, not the same renamed.
    fn is_stranger(&self, written: &Field, read: &Field) -> bool {
        let full_name = |side: usize, field: &Field| Some(self.models[side].get(field.of.id()?).name.full());
        let is_other_type = full_name(0, written).zip(full_name(1, read)).is_some_and(|(from, to)| {
            from != to && self.models[1].find(from).or(self.models[0].find(to)).is_some()
        });
        let is_changed = is_other_type
            || fate(self.models, written, read) != Fate::Kept
            || written.is_repeated() && !read.is_repeated();
        written.name != read.name && (is_changed || self.types[0].field_named(&read.name).is_some())
    }

    fn written(&mut self, written: &'a Field) {
        let (reader, number, probe) = (self.types[1], written.number, self.probe(written));
        let (read, moved) =
            (reader.field(number), reader.field_named(&written.name).filter(|it| it.number != number));
        let fate = read.map(|read| fate(self.models, written, read));
        let models = self.models;
        let labels =
            || [models[0].label(written), read.map(|read| models[1].label(read)).unwrap_or_default()];
        let failure = fate.filter(|&fate| fate == Fate::Misread).and_then(|_| probe.failure());
        let is_failure = failure.is_some();
        if let Some(read) = read.filter(|_| is_failure) {
            let ([from, to], former) = (
                labels(),
                if read.name == written.name { String::new() } else { format!(" `{}`, a", written.name) },
            );
            let predicate = format!(
                "is written as{former} `{from}` and read as `{to}`, which some values are not, and then the whole message is refused"
            );
            self.show(Rule::UnreadableValue, (written, Some(read)), failure, &predicate);
        }
        match (read.zip(fate), moved) {
            (_, Some(moved)) => {
                let lands = read
                    .filter(|_| fate != Some(Fate::Skipped))
                    .map_or("is an unknown field".to_owned(), |read| format!("goes into `{}`", read.name));
                let predicate = format!(
                    "is written as field {number} and read as field {}, so its value {lands}",
                    moved.number
                );
                self.show(Rule::NumberChanged, (written, Some(moved)), probe.any(), &predicate);
            }
            _ if is_failure => {}
            (None, None) => self.dropped(written),
            (Some((read, fate)), None) if self.is_stranger(written, read) => {
                let outcome = if fate == Fate::Skipped {
                    "that value is an unknown field, and this one is not set"
                } else {
                    "it takes that field's value"
                };
                let [from, to] = labels();
                let predicate = format!(
                    "(`{to}`) has the number {number}, under which the writer has `{}` (`{from}`), so {outcome}",
                    written.name
                );
                self.show(
                    Rule::NumberReused,
                    (written, Some(read)),
                    probe.change().or_else(|| probe.any()),
                    &predicate,
                );
            }
            (Some((read, Fate::Kept)), None) => self.kept(written, read),
            (Some((read, fate)), None) => {
                let [from, to] = labels();
                let wires = || {
                    format!(
                        "has another wire type ({}, not {}), so the value is an unknown field and the reader sees none",
                        Wire::of(read.of).name(),
                        Wire::written_by(written).name()
                    )
                };
                let (rule, outcome) = match fate {
                    Fate::Skipped => (Rule::WireType, wires()),
                    Fate::Narrowed if matches!(read.of, Of::Enum(id) if self.models[1].get(id).is_proto2) => {
                        (Rule::Narrowed, "takes only the numbers that it declares".to_owned())
                    }
                    Fate::Narrowed => (Rule::Narrowed, "cannot hold every value".to_owned()),
                    Fate::Resigned => {
                        (Rule::SignChanged, "takes the same bits for another number".to_owned())
                    }
                    _ => (Rule::Reinterpreted, "takes the same bytes for something else".to_owned()),
                };
                self.show(
                    rule,
                    (written, Some(read)),
                    // Two meanings can have one JSON, as a text and a `FieldMask` do.
                    probe.change().or_else(|| probe.taken().filter(|_| fate == Fate::Misread)),
                    &format!("is written as `{from}` and read as `{to}`, which {outcome}"),
                );
            }
        }
    }

    fn dropped(&mut self, written: &Field) {
        let (number, predicate) =
            (written.number, "is not in the reader, which keeps it as an unknown field");
        let is_no_removal = self.newer == Some(Side::Writer)
            || written.is_extension
            || self.types[0].name.short() != self.types[1].name.short();
        match is_no_removal || self.types[1].reserves(number as i32) {
            true => self.report(Rule::FieldDropped, about(Some(written), None), predicate),
            false => {
                let predicate = format!(
                    "{predicate}. If it was removed, reserve the number {number}, so that no later field takes it"
                );
                self.report(Rule::NotReserved, about(Some(written), None), &predicate)
            }
        };
    }

    fn added(&mut self, read: &Field) {
        if self.newer == Some(Side::Reader) && self.types[0].reserves(read.number as i32) {
            let predicate = format!(
                "has the number {}, which the older schema reserves. Data from before that may hold another field under it",
                read.number
            );
            self.report(Rule::ReservedReused, about(None, Some(read)), &predicate);
            return;
        }
        let default = self.models[1].default_of(read).filter(|_| read.oneof.is_none());
        let outcome = match default.map(|it| constant_json(self.models[1], read.of, &it)) {
            Some(json) => format!("takes its default, {}", shorten(&json, 60)),
            None => format!("is {}", if read.is_repeated() { "empty" } else { "not set" }),
        };
        self.report(
            Rule::FieldDefaulted,
            about(None, Some(read)),
            &format!("is not in the writer, so it {outcome}"),
        );
    }

    /// For two fields between which each single value stays what it was.
    fn kept(&mut self, written: &'a Field, read: &Field) {
        let both = || about(Some(written), Some(read));
        if written.is_repeated() && !read.is_repeated() {
            let outcome = if matches!(read.of, Of::Message(_)) {
                "merges them into one"
            } else {
                "keeps only the last"
            };
            let predicate = format!("is written as several values, and the reader {outcome}");
            self.show(Rule::LastValueWins, (written, Some(read)), self.probe(written).several(), &predicate);
        }
        let is_always_written = written.is_required() || read.is_required() || self.types[0].is_entry;
        if let Some([before, after]) =
            changed_default(self.models, [written, read]).filter(|_| !is_always_written)
        {
            let predicate = format!(
                "means {before} to the writer when it is not set, and {after} to the reader, since a default is never written"
            );
            self.report(Rule::DefaultChanged, Cause { example: Some(Vec::new()), ..both() }, &predicate)
                .change = Some(Change { before, after });
        }
        if written.name != read.name || written.json_name != read.json_name {
            let former = if written.name == read.name {
                format!("`{}` in the writer's JSON", written.json_name)
            } else {
                format!("`{}` in the writer", written.name)
            };
            let predicate = format!(
                "is {former}. Binary data goes by number, so a rename breaks only JSON. If it is another field, it needs a new number"
            );
            self.report(Rule::JsonRename, both(), &predicate);
        }
        if written.has_presence
            && !written.is_repeated()
            && !written.is_required()
            && !read.has_presence
            && !self.types[0].is_entry
        {
            self.report(
                Rule::PresenceLost,
                both(),
                "is not `optional` in the reader, which cannot tell its default from not being set",
            );
        }
    }

    fn required(&mut self, written: Option<&'a Field>, read: &Field) {
        let lacking = |written: &Field| match (written.of, read.of) {
            (Of::Enum(from), Of::Enum(to)) => {
                self.models[0].get(from).values.iter().any(|it| !self.models[1].get(to).admits(it.number))
            }
            (_, Of::Enum(id)) => {
                self.models[1].get(id).is_proto2 && fate(self.models, written, read) != Fate::Kept
            }
            _ => fate(self.models, written, read) == Fate::Skipped,
        };
        let (why, example) = match written {
            None => ("does not have it", Some(Vec::new())),
            Some(written) if !written.is_required() && !self.types[0].is_entry => {
                ("can leave it out", Some(Vec::new()))
            }
            Some(written) if lacking(written) => {
                let example = self.probe(written).unset().map(|trial| vec![(written.number, trial.before)]);
                ("can give it a value that the reader does not take", example)
            }
            Some(_) => return,
        };
        let predicate =
            format!("is required by the reader, and the writer {why}, so the whole message is refused");
        self.report(Rule::MissingRequired, Cause { example, ..about(written, Some(read)) }, &predicate);
    }

    fn oneofs(&mut self) {
        let [writer, reader] = self.types;
        let mut members: Vec<Vec<(&Field, &Field)>> = vec![Vec::new(); reader.oneofs.len()];
        for (oneof, read) in reader.fields.iter().filter_map(|read| Some((read.oneof?, read))) {
            let written =
                writer.field(read.number).filter(|written| fate(self.models, written, read) != Fate::Skipped);
            members[oneof].extend(written.map(|written| (written, read)));
        }
        for (oneof, members) in reader.oneofs.iter().zip(members) {
            let Some(&(first, _)) = members.first() else { continue };
            let Some(&(second, _)) =
                members[1..].iter().find(|(other, _)| first.oneof.is_none() || other.oneof != first.oneof)
            else {
                continue;
            };
            let value = |field: &'a Field| {
                let probe = self.probe(field);
                Some((field.number, probe.taken().or_else(|| probe.any())?.before))
            };
            let names = list(members.iter().map(|(_, read)| &*read.name), "and");
            let predicate = format!(
                "is in the reader's oneof `{}`, which keeps only the last of {names}, though the writer can set more than one",
                oneof.name
            );
            let cause = Cause {
                example: [first, second].into_iter().map(value).collect(),
                ..about(Some(first), Some(members[0].1))
            };
            self.report(Rule::OneofJoined, cause, &predicate).reader_span = oneof.span;
        }
    }
}
