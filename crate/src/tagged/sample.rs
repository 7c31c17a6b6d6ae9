//! Made-up values, as JSON. Each type has a few, the plainest first, which between them show what can go wrong.

use crate::error::Error;
use crate::json::quote;
use crate::limits::{FULL_SAMPLE_VALUES, PROTOBUF_DEPTH, SAMPLE_VALUES};
use crate::protobuf::Codec;
use crate::schema::tagged::{Field, Model, Of, Scalar, TypeId, WellKnown};
use hashbrown::HashSet;

const INTEGERS: [i128; 7] = [7, -1, 300, 4_294_967_301, 4_000_000_000, i64::MAX as i128, u64::MAX as i128];
/// For a message: with every field at each of its first values, and then with only what is required.
const FILLED: usize = 3;
/// A message in a finding is for reading, so it stays small.
const EXAMPLE_VALUES: usize = 30;

struct Sampler<'a> {
    model: &'a Model,
    around: Vec<TypeId>,
    count: usize,
    /// Past this many values, only what is required is set.
    room: usize,
}

pub fn sample(codec: Codec) -> Result<String, Error> {
    let json = Sampler::new(codec.model, FULL_SAMPLE_VALUES as usize).message(codec.id, 0)?;
    codec.decode(&codec.encode(&json)?, 0)
}

fn variants(model: &Model, of: Of) -> usize {
    match of {
        Of::Enum(id) => model.get(id).values.len(),
        Of::Message(_) => FILLED + 1,
        Of::Scalar(Scalar::Bool) => 2,
        Of::Scalar(scalar) if scalar.bounds().is_some() => {
            INTEGERS.iter().filter(|&&it| scalar.holds(it)).count()
        }
        Of::Scalar(_) => 3,
    }
}

/// Values for a field. A list or a map has so many `items`.
pub fn examples(model: &Model, field: &Field, items: usize) -> impl Iterator<Item = String> {
    let of = model.entry_of(field).map_or(field.of, |entry| entry.fields[1].of);
    (0..variants(model, of))
        .filter_map(move |variant| Sampler::new(model, EXAMPLE_VALUES).field(field, variant, items).ok())
}

/// Values for a field of messages, each with one field set beside those that are required. How bytes are misread
/// depends on which come last, and some fields are in no plain example.
pub fn parts(model: &Model, field: &Field) -> impl Iterator<Item = String> {
    let own = field.of.id().map(|id| model.get(id)).filter(|own| own.well_known.is_none() && !own.is_entry);
    own.into_iter().flat_map(move |own| {
        own.fields.iter().take(EXAMPLE_VALUES).flat_map(move |only| {
            let others = own.fields.iter().filter(|other| other.is_required() && other.number != only.number);
            let beside: String =
                others.filter_map(|it| Some(format!("{}:{},", quote(&it.name), least(model, it)?))).collect();
            examples(model, only, 1).map(move |json| {
                let message = format!("{{{beside}{}:{json}}}", quote(&only.name));
                if field.is_repeated() { format!("[{message}]") } else { message }
            })
        })
    })
}

/// The least that gives the field a value.
pub fn least(model: &Model, field: &Field) -> Option<String> {
    Sampler::new(model, 0).field(field, 0, 1).ok()
}

impl<'a> Sampler<'a> {
    fn new(model: &'a Model, room: usize) -> Self {
        Self { model, around: Vec::new(), count: 0, room }
    }

    fn field(&mut self, field: &Field, variant: usize, items: usize) -> Result<String, Error> {
        let entry = self.model.entry_of(field);
        let mut item = |variant| match entry {
            Some(entry) => {
                let key = self.value(entry.fields[0].of, "key", variant)?;
                Ok(format!(
                    "{}:{}",
                    quote(key.trim_matches('"')),
                    self.value(entry.fields[1].of, &field.name, variant)?
                ))
            }
            None => self.value(field.of, &field.name, variant),
        };
        if !field.is_repeated() {
            return item(variant);
        }
        let items = (variant..variant + items).map(item).collect::<Result<Vec<_>, _>>()?.join(",");
        Ok(if entry.is_some() { format!("{{{items}}}") } else { format!("[{items}]") })
    }

    fn value(&mut self, of: Of, name: &str, variant: usize) -> Result<String, Error> {
        self.count += 1;
        SAMPLE_VALUES.check(self.count)?;
        let variant = variant % variants(self.model, of).max(1);
        Ok(match of {
            Of::Message(id) => self.message(id, variant)?,
            // The first is the default, which shows least.
            Of::Enum(id) => quote(&self.model.get(id).values[(variant + 1) % variants(self.model, of)].name),
            Of::Scalar(Scalar::Bool) => (variant == 0).to_string(),
            Of::Scalar(Scalar::Float | Scalar::Double) => ["1.5", "-0.1", "3e38"][variant].to_owned(),
            Of::Scalar(Scalar::String) => quote([name, "café", "three"][variant]),
            Of::Scalar(Scalar::Bytes) => quote(["AQID", "//4=", "Bw=="][variant]),
            Of::Scalar(scalar) => {
                INTEGERS.iter().filter(|&&it| scalar.holds(it)).nth(variant).unwrap_or(&0).to_string()
            }
        })
    }

    fn message(&mut self, id: TypeId, variant: usize) -> Result<String, Error> {
        let (own, mut members, mut oneofs) = (self.model.get(id), Vec::new(), HashSet::new());
        let forms = match own.well_known {
            Some(WellKnown::Timestamp) => [r#""2024-06-01T12:00:00Z""#, r#""1969-07-20T20:17:40.500Z""#],
            Some(WellKnown::Duration) => [r#""1.500s""#, r#""-300s""#],
            Some(WellKnown::FieldMask) => [r#""user.name""#, r#""id,total""#],
            Some(WellKnown::Struct) => [r#"{"key":1.5}"#, "{}"],
            Some(WellKnown::ListValue) => ["[1.5]", "[]"],
            Some(WellKnown::Value) => ["1.5", r#""text""#],
            Some(WellKnown::Any) => ["{}"; 2],
            _ => [""; 2],
        };
        if !forms[0].is_empty() {
            return Ok(forms[variant % 2].to_owned());
        }
        PROTOBUF_DEPTH.check(self.around.len())?;
        self.around.push(id);
        for field in &own.fields {
            let inner = self.model.entry_of(field).map_or(field.of, |entry| entry.fields[1].of);
            let has_room =
                variant < FILLED && self.count < self.room && self.around.len() < PROTOBUF_DEPTH.max / 10;
            let is_wanted = has_room && inner.id().is_none_or(|inner| !self.around.contains(&inner));
            if field.is_required() || is_wanted && field.oneof.is_none_or(|oneof| oneofs.insert(oneof)) {
                members.push(format!("{}:{}", quote(&field.name), self.field(field, variant, 1)?));
            }
        }
        self.around.pop();
        Ok(format!("{{{}}}", members.join(",")))
    }
}
