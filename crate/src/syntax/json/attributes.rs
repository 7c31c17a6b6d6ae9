//! Reads and checks the attributes that types and fields share: names, aliases, properties and stray keys.

use super::Declarer;
use crate::json::{distinct_members, java_json, member};
use crate::schema::MistakeKind::*;
use crate::schema::{Amendment, Expectation, Legality, Mistake, Name, Named, PRIMITIVES, Property, legality};
use crate::text::{Edit, Span, closest};
use jsonc_parser::ast::{Object, ObjectProp, StringLit, Value};

/// The keys that cannot be a type's properties. The first counts only in an enum.
pub const TYPE_KEYS: [&str; 11] = [
    "default",
    "type",
    "name",
    "namespace",
    "doc",
    "aliases",
    "fields",
    "items",
    "values",
    "symbols",
    "size",
];
pub const FIELD_KEYS: [&str; 6] = ["name", "type", "default", "doc", "aliases", "order"];

pub fn attribute<'a>(object: &'a Object<'a>, key: &str) -> Option<&'a Value<'a>> {
    member(object, key).map(|member| &member.value)
}

pub fn text_of<'a>(object: &'a Object<'a>, key: &str) -> Option<&'a str> {
    Some(&attribute(object, key)?.as_string_lit()?.value)
}

/// From 0 to the largest Java `int`.
pub fn whole_number(value: &Value) -> Option<u32> {
    value.as_number_lit()?.value.parse::<i32>().ok()?.try_into().ok()
}

pub fn properties(object: &Object, reserved: &[&str]) -> Vec<Property> {
    let is_property = |member: &&ObjectProp| !reserved.contains(&member.name.as_str());
    let property = |member: &ObjectProp| Property {
        key: member.name.as_str().to_owned(),
        json: java_json(&member.value),
    };
    match object.properties.iter().filter(is_property).count() {
        0 | 1 => object.properties.iter().filter(is_property).map(property).collect(),
        _ => distinct_members(object).into_iter().filter(is_property).map(property).collect(),
    }
}

impl Declarer {
    pub fn required<'a>(
        &mut self,
        object: &'a Object<'a>,
        owner: &'static str,
        key: &'static str,
    ) -> Option<&'a Value<'a>> {
        let found = attribute(object, key);
        if found.is_none() {
            let keys = object.properties.iter().map(|member| member.name.as_str());
            let misspelt = closest(key, keys).and_then(|misspelt| member(object, misspelt));
            let opening = Span { end: self.span(object).start + 1, ..self.span(object) };
            let span = misspelt.map_or(opening, |misspelt| self.span(&misspelt.name));
            self.report(span, Missing { owner, key, is_misspelt: misspelt.is_some() })
                .meaning(misspelt.and(Some(key)));
        }
        found
    }

    pub fn required_name<'a>(
        &mut self,
        object: &'a Object<'a>,
        owner: &'static str,
    ) -> Option<&'a StringLit<'a>> {
        let value = self.required(object, owner, "name")?;
        if value.as_string_lit().is_none() {
            self.expected(value, Expectation::Name);
        }
        value.as_string_lit()
    }

    pub fn required_list<'a>(
        &mut self,
        object: &'a Object<'a>,
        owner: &'static str,
        key: &'static str,
    ) -> &'a [Value<'a>] {
        match self.required(object, owner, key) {
            Some(Value::Array(array)) => return &array.elements,
            Some(other) => _ = self.expected(other, Expectation::List(key)),
            None => {}
        }
        &[]
    }

    pub fn check_name(&mut self, name: &str, what: &'static str, span: Span) {
        match legality(name) {
            Legality::Legal => {}
            Legality::Unportable => _ = self.report(span, UnportableName { what, name: name.to_owned() }),
            Legality::Illegal => _ = self.report(span, IllegalName { what, name: name.to_owned() }),
        }
    }

    pub fn named(&mut self, object: &Object, owner: &'static str, enclosing: &str) -> Named {
        let Some(written) = self.required_name(object, owner) else { return Named::default() };
        let name_span = self.span(written);
        let (namespace, namespace_span) = match attribute(object, "namespace") {
            Some(Value::StringLit(namespace)) => (&*namespace.value, Some(self.span(namespace))),
            None | Some(Value::NullKeyword(_)) => (enclosing, None),
            Some(other) => {
                self.expected(other, Expectation::Namespace);
                (enclosing, None)
            }
        };
        let name = Name::new(&written.value, namespace);
        self.check_name(name.short(), "name", name_span);
        if PRIMITIVES.contains(&name.short()) {
            self.report(name_span, PrimitiveName { owner, name: name.clone() });
        }
        let own_namespace = if written.value.contains('.') { Some(name_span) } else { namespace_span };
        if let Some(span) = own_namespace.filter(|_| !name.namespace().is_empty()) {
            name.namespace().split('.').for_each(|part| self.check_name(part, "part of a namespace", span));
        }
        let written = self.aliases(object);
        let is_legal = |alias: &&String| {
            let mut parts = alias.strip_prefix('.').unwrap_or(alias).split('.');
            parts.all(|part| matches!(legality(part), Legality::Legal))
        };
        if let Some((alias, list)) =
            written.iter().find(|alias| !is_legal(alias)).zip(attribute(object, "aliases"))
        {
            self.report(self.span(list), IllegalAlias(alias.clone()));
        }
        let aliases = written.iter().map(|alias| Name::new(alias, name.namespace())).collect();
        Named { name, name_span, aliases, doc: text_of(object, "doc").map(str::to_owned) }
    }

    pub fn aliases(&mut self, object: &Object) -> Vec<String> {
        let Some(value) = attribute(object, "aliases") else { return Vec::new() };
        let alias = |alias: &Value| Some(alias.as_string_lit()?.value.to_string());
        value.as_array().and_then(|list| list.elements.iter().map(alias).collect()).unwrap_or_else(|| {
            let Mistake { span, repair, .. } = self.expected(value, Expectation::Aliases);
            if value.as_string_lit().is_some() {
                repair.extend(
                    [Edit::new(span.before(), "["), Edit::new(span.after(), "]")].map(Amendment::Respell),
                );
            }
            Vec::new()
        })
    }

    /// Avro ignores a key that it does not know, so a misspelt or repeated one fails silently. Returns whether
    /// there may be such a key.
    pub fn check_keys(&mut self, object: &Object, known: &[&'static str]) -> bool {
        const OPTIONAL: [&str; 5] = ["default", "aliases", "namespace", "logicalType", "scale"];
        let mut seen = 0u32;
        for member in &object.properties {
            let (key, span) = (member.name.as_str(), self.span(&member.name));
            if let Some(index) = known.iter().position(|name| *name == key) {
                if seen & 1 << index != 0 {
                    self.report(span, RepeatedKey(key.to_owned()));
                }
                seen |= 1 << index;
                continue;
            }
            let near = |meant: &&str| {
                meant.len().abs_diff(key.len()) <= 2
                    && key.bytes().next().map(|first| first | 0x20) == meant.bytes().next()
            };
            let meant = if key == "alias" {
                Some("aliases")
            } else {
                closest(key, known.iter().copied().filter(near))
            };
            let is_absent = |meant: &&str| {
                known.contains(meant) && OPTIONAL.contains(meant) && attribute(object, meant).is_none()
            };
            if let Some(meant) = meant.filter(is_absent) {
                self.report(span, MisspeltKey { key: key.to_owned(), meant }).meaning(Some(meant));
            }
        }
        seen.count_ones() as usize != object.properties.len()
    }
}
