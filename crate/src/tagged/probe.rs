//! Tries values of one field: writes each with the writer, and sees what the reader's field of that number gets.

use super::sample::{examples, parts};
use crate::error::Error;
use crate::json::quote;
use crate::protobuf::Codec;
use crate::schema::tagged::{Field, Model, Of};

#[derive(Clone, Copy)]
pub struct Probe<'a> {
    /// The writer's message, and the reader's.
    pub codecs: [Codec<'a>; 2],
    pub written: &'a Field,
}

/// The field's value as JSON. `after` is `None` if the reader's field is not set.
pub struct Trial {
    pub before: String,
    pub after: Result<Option<String>, Error>,
}

/// Whether two JSON values, or lists of one, are the same but for how their types spell them.
pub fn means_the_same(values: [(&Model, Of, &str); 2]) -> bool {
    let [first, second] = values.map(|(model, of, json)| {
        let bare = if of.is_number() { json.trim_matches(['[', ']', '"']) } else { json };
        match (of, bare) {
            (Of::Enum(id), name) => {
                model.get(id).value_named(name).map_or(name.to_owned(), |value| value.number.to_string())
            }
            (_, "true" | "false") => u8::from(bare == "true").to_string(),
            _ => bare.to_owned(),
        }
    });
    first == second
}

impl Probe<'_> {
    pub fn trial(&self, json: &str) -> Option<Trial> {
        let ([writer, reader], number) = (self.codecs, self.written.number);
        let bytes = writer.encode_part(&format!("{{{}:{json}}}", quote(&self.written.name))).ok()?;
        Some(Trial {
            before: writer.decode_field(&bytes, number).ok()??,
            after: reader.decode_field(&bytes, number),
        })
    }

    fn find(&self, is_wanted: impl Fn(&Trial) -> bool) -> Option<Trial> {
        let (model, field) = (self.codecs[0].model, self.written);
        examples(model, field, 1)
            .chain(parts(model, field))
            .filter_map(|json| self.trial(&json))
            .find(is_wanted)
    }

    pub fn any(&self) -> Option<Trial> {
        self.find(|trial| trial.after.is_ok()).or_else(|| self.failure())
    }

    pub fn failure(&self) -> Option<Trial> {
        self.find(|trial| trial.after.is_err())
    }

    pub fn unset(&self) -> Option<Trial> {
        self.find(|trial| trial.after == Ok(None))
    }

    pub fn taken(&self) -> Option<Trial> {
        self.find(|trial| matches!(trial.after, Ok(Some(_))))
    }

    pub fn change(&self) -> Option<Trial> {
        let [writer, reader] = self.codecs;
        let read = reader.own().field(self.written.number)?;
        self.find(|trial| match &trial.after {
            Ok(Some(after)) => !means_the_same([
                (writer.model, self.written.of, &trial.before),
                (reader.model, read.of, after),
            ]),
            other => other.is_ok(),
        })
    }

    pub fn several(&self) -> Option<Trial> {
        let trials = || examples(self.codecs[0].model, self.written, 2).filter_map(|json| self.trial(&json));
        trials().find(|trial| trial.after.is_ok()).or_else(|| trials().next())
    }
}
