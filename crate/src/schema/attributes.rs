//! Reads and checks the attributes that types and fields share: names, aliases, and stray keys.

use super::names::{Legality, legality};
use super::parse::Parser;
use super::{Name, Named, PRIMITIVES};
use crate::text::{Edit, Span, closest, did_you_mean};
use jsonc_parser::ast::{Object, ObjectProp, StringLit, Value};

/// The last of a repeated key counts, as in Avro Java.
pub fn member<'a>(object: &'a Object<'a>, key: &str) -> Option<&'a ObjectProp<'a>> {
    object.properties.iter().rev().find(|member| member.name.as_str() == key)
}

pub fn attribute<'a>(object: &'a Object<'a>, key: &str) -> Option<&'a Value<'a>> {
    member(object, key).map(|member| &member.value)
}

impl Parser {
    /// An attribute that must be there. `example` shows how it is written.
    pub fn required<'a>(
        &mut self,
        object: &'a Object<'a>,
        owner: &str,
        key: &str,
        example: &str,
    ) -> Option<&'a Value<'a>> {
        let found = attribute(object, key);
        if found.is_none() {
            let keys = || object.properties.iter().map(|member| member.name.as_str());
            match closest(key, keys()).and_then(|misspelt| member(object, misspelt)) {
                Some(misspelt) => {
                    let span = self.span(&misspelt.name);
                    let message = format!("This {owner} has no `{key}`.{}", did_you_mean(Some(key)));
                    self.problems.fatal(span, &message).fixed_by_writing(span, Some(key));
                }
                None => {
                    let opening = Span { end: self.span(object).start + 1, ..self.span(object) };
                    self.problems
                        .fatal(opening, &format!("This {owner} has no `{key}`. Add `\"{key}\": {example}`."));
                }
            }
        }
        found
    }

    pub fn required_name<'a>(&mut self, object: &'a Object<'a>, owner: &str) -> Option<&'a StringLit<'a>> {
        let value = self.required(object, owner, "name", "\"…\"")?;
        if value.as_string_lit().is_none() {
            self.problems.fatal(self.span(value), "A name must be a string.");
        }
        value.as_string_lit()
    }

    pub fn required_list<'a>(&mut self, object: &'a Object<'a>, owner: &str, key: &str) -> &'a [Value<'a>] {
        match self.required(object, owner, key, "[…]") {
            Some(Value::Array(array)) => return &array.elements,
            Some(other) => drop(
                self.problems.fatal(self.span(other), &format!("`{key}` must be a list in square brackets.")),
            ),
            None => {}
        }
        &[]
    }

    pub fn check_name(&mut self, name: &str, what: &str, span: Span) {
        match legality(name) {
            Legality::Legal => {}
            Legality::Unportable => {
                let message = format!(
                    "The {what} `{name}` has letters beyond ASCII. Avro Java accepts them, but other libraries and recent registries do not."
                );
                self.problems.warning(span, &message).refused_by_registry(true);
            }
            Legality::Illegal => {
                let message = format!(
                    "`{name}` is not a legal {what}. Use only letters, digits and `_`, and start with a letter or `_`."
                );
                self.problems.error(span, &message);
            }
        }
    }

    pub fn named(&mut self, object: &Object, owner: &str, enclosing: &str) -> Named {
        let Some(written) = self.required_name(object, owner) else { return Named::default() };
        let name_span = self.span(written);
        let (namespace, namespace_span) = match attribute(object, "namespace") {
            Some(Value::StringLit(namespace)) => (&*namespace.value, Some(self.span(namespace))),
            None | Some(Value::NullKeyword(_)) => (enclosing, None),
            Some(other) => {
                self.problems
                    .error(self.span(other), "A namespace must be a string, such as \"com.example\".")
                    .refused_by_registry(false);
                (enclosing, None)
            }
        };
        let name = Name::new(&written.value, namespace);
        self.check_name(name.short(), "name", name_span);
        if PRIMITIVES.contains(&name.short()) {
            let message = format!(
                "`{}` is a primitive type, so no {owner} can have that name. Choose another.",
                name.short()
            );
            if name.namespace().is_empty() {
                self.problems.fatal(name_span, &message);
            } else {
                self.problems.error(name_span, &message).refused_by_registry(false);
            }
        }
        let own_namespace = if written.value.contains('.') { Some(name_span) } else { namespace_span };
        if let Some(span) = own_namespace.filter(|_| !name.namespace().is_empty()) {
            name.namespace().split('.').for_each(|part| self.check_name(part, "part of a namespace", span));
        }
        let written = self.aliases(object);
        let is_legal = |alias: &&String| {
            alias
                .strip_prefix('.')
                .unwrap_or(alias)
                .split('.')
                .all(|part| matches!(legality(part), Legality::Legal))
        };
        if let Some((alias, list)) =
            written.iter().find(|alias| !is_legal(alias)).zip(attribute(object, "aliases"))
        {
            let message = format!(
                "The registry refuses the alias `{alias}`, since a type's alias must be a legal name: only ASCII letters, digits and `_`."
            );
            self.problems.warning(self.span(list), &message).refused_by_registry(true);
        }
        let aliases = written.iter().map(|alias| Name::new(alias, name.namespace())).collect();
        Named { name, name_span, aliases }
    }

    pub fn aliases(&mut self, object: &Object) -> Vec<String> {
        let Some(value) = attribute(object, "aliases") else { return Vec::new() };
        let strings = value.as_array().and_then(|list| {
            list.elements
                .iter()
                .map(|alias| Some(alias.as_string_lit()?.value.to_string()))
                .collect::<Option<Vec<_>>>()
        });
        strings.unwrap_or_else(|| {
            let span = self.span(value);
            self.problems.error(span, "`aliases` must be a list of strings, such as [\"oldName\"].");
            if value.as_string_lit().is_some() {
                self.problems.fixed_by(
                    "Make it a list",
                    vec![Edit::new(span.before(), "["), Edit::new(span.after(), "]")],
                );
            }
            Vec::new()
        })
    }

    /// Avro ignores a key that it does not know, so a misspelt or repeated one fails silently.
    pub fn check_keys(&mut self, object: &Object, known: &[&str]) {
        const OPTIONAL: [&str; 5] = ["default", "aliases", "namespace", "logicalType", "scale"];
        let mut seen = 0u32;
        for member in &object.properties {
            let (key, span) = (member.name.as_str(), self.span(&member.name));
            if let Some(index) = known.iter().position(|name| *name == key) {
                if seen & 1 << index != 0 {
                    self.problems.warning(
                        span,
                        &format!("`{key}` is given twice, and only the last counts. Remove one."),
                    );
                }
                seen |= 1 << index;
                continue;
            }
            let absent = || {
                known
                    .iter()
                    .copied()
                    .filter(|name| OPTIONAL.contains(name) && attribute(object, name).is_none())
            };
            let near = |meant: &&str| {
                meant.len().abs_diff(key.len()) <= 2 && meant.as_bytes()[0] == key.as_bytes()[0] | 0x20
            };
            let meant = if key == "alias" {
                absent().find(|name| *name == "aliases")
            } else if key.is_empty() {
                None
            } else {
                closest(key, known.iter().copied().filter(near))
            };
            if let Some(meant) = meant.filter(|meant| absent().any(|name| name == *meant)) {
                let message = format!("Avro ignores `{key}`.{}", did_you_mean(Some(meant)));
                self.problems.warning(span, &message).fixed_by_writing(span, Some(meant));
            }
        }
    }
}
