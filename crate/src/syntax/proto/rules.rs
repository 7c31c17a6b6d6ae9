//! The rules of `protoc` that can be checked within one file.

use super::mistake;
use crate::schema::ProtoMistake::*;
use crate::schema::tagged::Type;
use crate::schema::{Mistake, ProtoFile};
use crate::text::Span;
use hashbrown::{HashMap, HashSet};
use std::ops::RangeInclusive;

pub const INTERNAL_NUMBERS: RangeInclusive<i32> = 19_000..=19_999;

/// Ranges that can be searched quickly, however many there are.
struct Ranges(Vec<RangeInclusive<i32>>);

impl Ranges {
    fn new(ranges: impl Iterator<Item = RangeInclusive<i32>>) -> Self {
        let mut ranges: Vec<_> = ranges.collect();
        ranges.sort_by_key(|range| *range.start());
        Self(ranges)
    }

    fn are_sound(&self) -> bool {
        self.0.iter().all(|range| !range.is_empty()) && self.0.is_sorted_by(|a, b| a.end() < b.start())
    }

    fn contain(&self, number: i32) -> bool {
        self.0[..self.0.partition_point(|range| *range.start() <= number)]
            .last()
            .is_some_and(|it| it.contains(&number))
    }
}

pub fn check(file: &mut ProtoFile) {
    let ProtoFile { types, extension_ranges, mistakes, .. } = file;
    // An enum's values are named beside it, not inside it.
    let mut names = HashSet::new();
    for (id, own) in types.iter().enumerate() {
        let inside = Some(id as u32);
        let fields = own.fields.iter().map(|field| (inside, &*field.name, field.name_span));
        let oneofs = own.oneofs.iter().map(|oneof| (inside, &*oneof.name, oneof.span));
        let values = own.values.iter().map(|value| (own.parent, &*value.name, value.span));
        let declared =
            fields.chain(oneofs).chain(values).chain([(own.parent, own.name.short(), own.name_span)]);
        let repeated = declared.filter(|&(scope, name, _)| !names.insert((scope, name)));
        mistakes.extend(repeated.map(|(_, name, span)| mistake(span, RepeatedName(name.to_owned()))));
        let first = extension_ranges.partition_point(|(owner, _)| *owner < id);
        let extensions = extension_ranges[first..].iter().take_while(|(owner, _)| *owner == id);
        of_message(own, &Ranges::new(extensions.map(|(_, range)| range.clone())), mistakes);
        of_reservations(own, mistakes);
    }
}

fn of_message(own: &Type, extensions: &Ranges, mistakes: &mut Vec<Mistake>) {
    let mut json_names = HashMap::new();
    for (index, field) in own.fields.iter().enumerate() {
        let (number, before) = (field.number as i32, own.fields[..index].last());
        let of_number = match before.filter(|before| before.number == field.number) {
            Some(holder) => Some(RepeatedNumber { number, holder: holder.name.clone(), is_enum: false }),
            None if INTERNAL_NUMBERS.contains(&number) => Some(InternalNumber),
            None => extensions.contain(number).then_some(ExtensionNumber(number)),
        };
        mistakes.extend(of_number.map(|kind| mistake(field.number_span, kind)));
        let holder = json_names.insert(&field.json_name, &field.name);
        if let Some(holder) = holder.filter(|&holder| *holder != field.name && !own.is_proto2) {
            let kind = RepeatedJsonName { name: field.json_name.clone(), holder: holder.clone() };
            mistakes.push(mistake(field.name_span, kind));
        }
    }
}

fn of_reservations(own: &Type, mistakes: &mut Vec<Mistake>) {
    let (numbers, names) =
        (Ranges::new(own.reserved.iter().cloned()), HashSet::<_>::from_iter(&own.reserved_names));
    let mut check = |name: &String, number: i32, [name_span, number_span]: [Span; 2]| {
        mistakes.extend(numbers.contain(number).then(|| mistake(number_span, ReservedNumber(number))));
        mistakes.extend(names.contains(name).then(|| mistake(name_span, ReservedName(name.clone()))));
    };
    own.fields.iter().for_each(|it| check(&it.name, it.number as i32, [it.name_span, it.number_span]));
    own.values.iter().for_each(|it| check(&it.name, it.number, [it.span, it.number_span]));
    mistakes.extend((!numbers.are_sound()).then(|| mistake(own.name_span, BadRange)));
}

pub fn of_enum(own: &Type, allows_aliases: bool) -> Vec<Mistake> {
    let aliases = own.values.iter().filter_map(|value| {
        let holder = own.value(value.number).filter(|first| first.span != value.span)?.name.clone();
        Some(mistake(value.number_span, RepeatedNumber { number: value.number, holder, is_enum: true }))
    });
    let mut mistakes: Vec<Mistake> = aliases.collect();
    if allows_aliases {
        mistakes = Vec::from_iter(mistakes.is_empty().then(|| mistake(own.name_span, NeedlessAlias)));
    }
    match own.values.first() {
        None => mistakes.push(mistake(own.name_span, EmptyEnum)),
        Some(first) if first.number != 0 && !own.is_proto2 => {
            mistakes.push(mistake(first.span, FirstValueNotZero))
        }
        Some(_) => {}
    }
    mistakes
}
