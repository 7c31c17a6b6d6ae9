//! Small edits to a schema's JSON, laid out like the text around them.

use crate::json::{self, member, parse_document, span_of};
use crate::text::{Edit, Span, list_removals, new_line_at, separator_before};
use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;

/// The text of one file.
#[derive(Clone, Copy)]
pub struct Editor<'a>(pub &'a str);

/// The span of something parsed from the text of `outer`.
fn inside(outer: Span, item: &impl Ranged) -> Span {
    let inner = span_of(item);
    Span { start: outer.start + inner.start, end: outer.start + inner.end, ..outer }
}

impl<'a> Editor<'a> {
    pub fn text(self, span: Span) -> &'a str {
        self.0.get(span.range()).unwrap_or_default()
    }

    pub fn value(self, span: Span) -> Option<Value<'a>> {
        parse_document(self.text(span)).ok()
    }

    /// One space, if this text puts one after its colons.
    pub fn space(self) -> &'static str {
        if self.0.contains("\":") && !self.0.contains("\": ") { "" } else { " " }
    }

    /// The members of the object, or the elements of the array, at `span`.
    pub fn parts(self, span: Span) -> Vec<Span> {
        match self.value(span) {
            Some(Value::Object(object)) => {
                object.properties.iter().map(|member| inside(span, member)).collect()
            }
            Some(Value::Array(array)) => array.elements.iter().map(|element| inside(span, element)).collect(),
            _ => Vec::new(),
        }
    }

    pub fn value_of(self, object: Span, key: &str) -> Option<Span> {
        let document = self.value(object)?;
        member(document.as_object()?, key).map(|member| inside(object, &member.value))
    }

    /// Adds to the end of an object or an array.
    pub fn append(self, container: Span, items: &[String]) -> Edit {
        let last = self.parts(container).pop();
        let separator = last.map_or("", |last| separator_before(self.0, last.start as usize));
        let joint = format!(",{}", if separator.contains('\n') { separator } else { self.space() });
        match last {
            None => Edit::new(Span { start: container.end - 1, ..container }.before(), items.join(&joint)),
            Some(last) => Edit::new(last.after(), [joint.as_str(), &items.join(&joint)].concat()),
        }
    }

    pub fn set(self, object: Span, key: &str, json: &str) -> Edit {
        match self.value_of(object, key) {
            Some(value) => Edit::new(value, json),
            None => self.append(object, &[format!("\"{key}\":{}{json}", self.space())]),
        }
    }

    pub fn remove_items(self, list: Span, unwanted: &[usize]) -> Vec<Edit> {
        list_removals(&self.parts(list), &|index| unwanted.binary_search(&index).is_ok())
    }

    pub fn remove_members(self, object: Span, keys: &[&str]) -> Vec<Edit> {
        let Some(Value::Object(members)) = self.value(object) else { return Vec::new() };
        list_removals(&self.parts(object), &|index| keys.contains(&members.properties[index].name.as_str()))
    }

    pub fn laid_out(self, compact: &str, at: Span) -> String {
        match json::format(compact).filter(|_| !self.space().is_empty()) {
            Some(spaced) => spaced.replace('\n', &new_line_at(self.0, at.start as usize)),
            None => compact.to_owned(),
        }
    }
}
