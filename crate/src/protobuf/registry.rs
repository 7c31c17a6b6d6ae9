//! Confluent's check of Protobuf schemas. It compares whole files, messages by name and fields by number, and goes
//! by groups of types rather than by what becomes of a value.

use crate::compat::{RegistryAnswer, RegistryError};
use crate::limits::LISTED_PROBLEMS;
use crate::schema::SchemaFile;
use crate::schema::tagged::{Field, Label, Model, Of, Scalar, Type, TypeId};
use crate::text::Span;
use hashbrown::{HashMap, HashSet};
use md5::{Digest, Md5};
use prost::Message;
use prost_types::DescriptorProto;

/// A refusal inside one pair of messages. With `through`, it stands only if that pair has one of its own.
struct Refusal {
    pair: usize,
    through: Option<usize>,
    error: RegistryError,
}

struct Checker<'a> {
    models: [&'a Model; 2],
    pairs: Vec<[TypeId; 2]>,
    positions: HashMap<[TypeId; 2], usize>,
    current: usize,
    refusals: Vec<Refusal>,
    /// The update's messages by their parent and name, and the original's by their parent.
    inner: HashMap<(Option<TypeId>, &'a str), TypeId>,
    children: HashMap<Option<TypeId>, Vec<TypeId>>,
}

fn group(of: Of) -> u8 {
    use Scalar::*;
    match of {
        Of::Scalar(Sint32 | Sint64) => 1,
        Of::Scalar(String | Bytes) => 2,
        Of::Scalar(Fixed32 | Sfixed32) => 3,
        Of::Scalar(Fixed64 | Sfixed64) => 4,
        Of::Scalar(Float) => 5,
        Of::Scalar(Double) => 6,
        _ => 0,
    }
}

fn location(own: &Type) -> String {
    format!("#/{}", own.local_name().replace('.', "/"))
}

fn field_location(own: &Type, field: &Field) -> String {
    let oneof = field.oneof.map(|index| format!("/{}", own.oneofs[index].name)).unwrap_or_default();
    format!("{}{oneof}/{}", location(own), field.number)
}

fn is_local(own: &Type) -> bool {
    own.span.file == 0 && !own.is_builtin
}

/// Each message but the entries of maps, by the one that it is in. At the top, only the main file's count.
fn messages(model: &Model) -> impl Iterator<Item = (TypeId, &Type)> {
    (0..)
        .zip(&model.types)
        .filter(|(_, own)| !own.is_enum && !own.is_entry && (own.parent.is_some() || is_local(own)))
}

/// `models` are the writer's and the reader's, which the registry calls the original and the update.
pub fn registry_answer(models: [&Model; 2]) -> RegistryAnswer {
    let inner = messages(models[1]).map(|(id, own)| ((own.parent, own.name.short()), id)).collect();
    let (pairs, positions, refusals, children) = Default::default();
    let mut checker = Checker { models, pairs, positions, current: usize::MAX, refusals, inner, children };
    messages(models[0]).for_each(|(id, own)| checker.children.entry(own.parent).or_default().push(id));
    if models[0].package != models[1].package {
        let [from, to] = models.map(|model| if model.package.is_empty() { "none" } else { &model.package });
        checker.refuse("PACKAGE_CHANGED", "#/".to_owned(), format!("from {from} to {to}"), None);
    }
    checker.nested([None, None]);
    for current in 0.. {
        let Some(&pair) = checker.pairs.get(current) else { break };
        checker.current = current;
        checker.message(pair);
    }
    let errors = checker.standing();
    RegistryAnswer { accepts: errors.is_empty(), errors, exception: None }
}

impl Checker<'_> {
    fn refuse(
        &mut self,
        kind: &'static str,
        location: String,
        detail: String,
        span: Option<Span>,
    ) -> &mut Refusal {
        let error = RegistryError { kind, location, detail, span, allowance: None };
        self.refusals.push_mut(Refusal { pair: self.current, through: None, error })
    }

    fn pair(&mut self, pair: [TypeId; 2]) -> usize {
        *self.positions.entry(pair).or_insert_with(|| {
            self.pairs.push(pair);
            self.pairs.len() - 1
        })
    }

    fn standing(self) -> Vec<RegistryError> {
        let mut users: HashMap<usize, Vec<usize>> = HashMap::new();
        self.refusals
            .iter()
            .filter_map(|it| Some((it.through?, it.pair)))
            .for_each(|(used, user)| users.entry(used).or_default().push(user));
        let mut waiting: Vec<usize> =
            self.refusals.iter().filter(|it| it.through.is_none()).map(|it| it.pair).collect();
        let mut refused = HashSet::new();
        while let Some(pair) = waiting.pop() {
            if refused.insert(pair) {
                waiting.extend(users.remove(&pair).unwrap_or_default());
            }
        }
        let standing =
            self.refusals.into_iter().filter(|it| it.through.is_none_or(|pair| refused.contains(&pair)));
        standing.map(|it| it.error).take(LISTED_PROBLEMS).collect()
    }

    fn nested(&mut self, [from, to]: [Option<TypeId>; 2]) {
        for id in self.children.get(&from).cloned().unwrap_or_default() {
            let own = self.models[0].get(id);
            match self.inner.get(&(to, own.name.short())) {
                Some(&other) => _ = self.pair([id, other]),
                None => _ = self.refuse("MESSAGE_REMOVED", location(own), own.name.full().to_owned(), None),
            }
        }
    }

    fn message(&mut self, pair: [TypeId; 2]) {
        let [original, update] = [0, 1].map(|side| self.models[side].get(pair[side]));
        let surviving: HashSet<usize> = original
            .fields
            .iter()
            .filter(|it| update.field(it.number).is_some())
            .filter_map(|it| it.oneof)
            .collect();
        for old in original.fields.iter().filter(|field| !field.is_extension) {
            let is_kept = |oneof: usize| {
                surviving.contains(&oneof)
                    || update.oneofs.iter().any(|it| it.name == original.oneofs[oneof].name)
            };
            let kind = match update.field(old.number).filter(|new| !new.is_extension) {
                Some(new) => {
                    self.field([old, new], &field_location(update, new), new.span);
                    continue;
                }
                None if old.is_required() => "REQUIRED_FIELD_REMOVED",
                None if old.oneof.is_some_and(is_kept) => "ONEOF_FIELD_REMOVED",
                None => continue,
            };
            self.refuse(kind, field_location(original, old), old.name.clone(), None);
        }
        for new in
            update.fields.iter().filter(|new| new.is_required() && original.field(new.number).is_none())
        {
            self.refuse(
                "REQUIRED_FIELD_ADDED",
                field_location(update, new),
                new.name.clone(),
                Some(new.span),
            );
        }
        self.oneofs(original, update);
        self.nested(pair.map(Some));
    }

    fn oneofs(&mut self, original: &Type, update: &Type) {
        let mut sources = vec![(0, HashSet::new()); update.oneofs.len()];
        for (oneof, old) in
            update.fields.iter().filter_map(|new| Some((new.oneof?, original.field(new.number)?)))
        {
            sources[oneof].0 += usize::from(old.oneof.is_none());
            sources[oneof].1.extend(old.oneof);
        }
        for (oneof, (outside, oneofs)) in
            update.oneofs.iter().zip(sources).filter(|(_, (outside, oneofs))| outside + oneofs.len() > 1)
        {
            let kind =
                if outside > 1 { "MULTIPLE_FIELDS_MOVED_TO_ONEOF" } else { "FIELD_MOVED_TO_EXISTING_ONEOF" };
            let detail =
                format!("{} joins {} fields or oneofs that were apart", oneof.name, outside + oneofs.len());
            self.refuse(kind, format!("{}/{}", location(update), oneof.name), detail, Some(oneof.span));
        }
    }

    fn field(&mut self, [old, new]: [&Field; 2], place: &str, span: Span) {
        let [original, update] = self.models;
        let detail = || format!("{}: {} against {}", new.name, original.label(old), update.label(new));
        let (kind, through) = match (original.entry_of(old), update.entry_of(new), old.of, new.of) {
            (Some(from), Some(to), ..) => {
                return from
                    .fields
                    .iter()
                    .zip(&to.fields)
                    .for_each(|pair| self.field(pair.into(), place, span));
            }
            (None, None, Of::Message(from), Of::Message(to)) => match [original.get(from), update.get(to)] {
                [was, is] if was.local_name() != is.local_name() => ("FIELD_NAMED_TYPE_CHANGED", None),
                [was, is] if is_local(was) && is_local(is) => return,
                _ => ("FIELD_NAMED_TYPE_CHANGED", Some(self.pair([from, to]))),
            },
            (.., Of::Message(_), _) | (.., Of::Message(_)) => ("FIELD_KIND_CHANGED", None),
            (.., from, to) if group(from) != group(to) => ("FIELD_SCALAR_KIND_CHANGED", None),
            (.., of)
                if of.is_number()
                    && old.label != new.label
                    && ![old.label, new.label].contains(&Label::None) =>
            {
                let detail = format!("{}: {} against {}", new.name, old.label.name(), new.label.name());
                self.refuse("FIELD_NUMERIC_LABEL_CHANGED", place.to_owned(), detail, Some(span));
                return;
            }
            _ => return,
        };
        let detail = if through.is_some() {
            format!("{}: its imported type is itself refused", new.name)
        } else {
            detail()
        };
        self.refuse(kind, place.to_owned(), detail, Some(span)).through = through;
    }
}

/// The registry prints a file anew, with no comments and with each message's oneofs after its other fields.
fn as_printed(message: &mut DescriptorProto) {
    message.field.sort_by_key(|field| field.oneof_index.filter(|_| !field.proto3_optional()));
    message.nested_type.iter_mut().for_each(as_printed);
}

/// The same for texts that the registry takes for one schema. The file must have been loaded.
pub fn file_digest(file: &SchemaFile) -> [u8; 16] {
    let mut descriptor = file.proto.get().and_then(|file| file.descriptor.clone()).unwrap_or_default();
    descriptor.message_type.iter_mut().for_each(as_printed);
    Md5::digest(descriptor.encode_to_vec()).into()
}
