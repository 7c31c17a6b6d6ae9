//! The findings between two enums. Only a value's number is written.

use super::{Cause, Finder};
use crate::compat::{Change, Rule};
use crate::schema::tagged::EnumValue;
use crate::text::list;

impl Finder<'_> {
    pub(super) fn enums(&mut self) {
        let [writer, reader] = self.types;
        let rule_of =
            |written: &EnumValue| match (reader.value_named(&written.name), reader.value(written.number)) {
                (Some(namesake), _) => (namesake.number != written.number).then_some(Rule::EnumRenumbered),
                (None, Some(read))
                    if writer.value_named(&read.name).is_some_and(|it| it.number != read.number) =>
                {
                    Some(Rule::EnumRenumbered)
                }
                (None, Some(_)) => Some(Rule::JsonRename),
                (None, None) => {
                    Some(if reader.is_proto2 { Rule::UnknownEnumValue } else { Rule::OpenEnumValue })
                }
            };
        for rule in [Rule::EnumRenumbered, Rule::UnknownEnumValue, Rule::OpenEnumValue, Rule::JsonRename] {
            let values: Vec<&EnumValue> =
                writer.values.iter().filter(|value| rule_of(value) == Some(rule)).collect();
            // In proto3 a 0 is not written, so it makes a poor example.
            let Some(first) = values.iter().find(|value| value.number != 0).or(values.first()) else {
                continue;
            };
            let (names, name) = (list(values.iter().map(|value| &*value.name), "or"), reader.name.short());
            let after = match reader.value(first.number) {
                Some(read) => read.name.clone(),
                None if reader.is_proto2 => "not set".to_owned(),
                None => first.number.to_string(),
            };
            let predicate = match rule {
                Rule::EnumRenumbered => format!(
                    "can be written as {names}, whose number means something else in the reader's `{name}`: `{}` becomes `{after}`",
                    first.name
                ),
                Rule::UnknownEnumValue => format!(
                    "can be written as {names}, which the reader's `{name}` lacks. A proto2 enum is closed, so the value is an unknown field and the reader sees none"
                ),
                Rule::OpenEnumValue => format!(
                    "can be written as {names}, which the reader's `{name}` lacks. A proto3 enum keeps the number, so the reader's code must expect one that it does not know"
                ),
                _ => format!(
                    "can be written as {names}, which the reader's `{name}` has under another name, such as `{after}`. Binary data goes by number, so a rename breaks only JSON. If it is another value, it needs a new number"
                ),
            };
            let numbers = std::iter::once(first)
                .chain(values.iter().filter(|it| it.number != first.number))
                .map(|value| value.number);
            let (cause, before) =
                (Cause { values: numbers.collect(), ..Cause::default() }, first.name.clone());
            self.report(rule, cause, &predicate).change = Some(Change { before, after });
        }
    }
}
