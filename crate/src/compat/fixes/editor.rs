//! Small edits to a schema's JSON, laid out like the text around them.

use crate::json::{self, parse_document, quote, span_of};
use crate::schema::{Name, Node, NodeId, Schema, Style, Use, member};
use crate::text::{Edit, Span, separator_before};
use hashbrown::HashSet;
use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;
use std::cell::RefCell;

#[derive(Clone, Copy)]
pub struct Editor<'a>(pub &'a Schema);

/// What to do when a type copied from the other schema has a name that this one already uses.
#[derive(Clone, Copy)]
pub enum Clash {
    UseExisting,
    /// Define it in another namespace, with an alias for the original.
    Move,
}

/// The span of something parsed from the text of `outer`.
fn inside(outer: Span, item: &impl Ranged) -> Span {
    let inner = span_of(item);
    Span { start: outer.start + inner.start, end: outer.start + inner.end, ..outer }
}

impl Editor<'_> {
    fn source(&self, span: Span) -> &str {
        self.0.sources[span.source as usize].json()
    }

    /// One space, if this text puts one after its colons.
    pub fn space(&self, span: Span) -> &'static str {
        if self.source(span).contains("\":") && !self.source(span).contains("\": ") { "" } else { " " }
    }

    /// The members of the object, or the elements of the array, at `span`.
    pub fn parts(&self, span: Span) -> Vec<Span> {
        match parse_document(self.0.text(span)) {
            Ok(Value::Object(object)) => {
                object.properties.iter().map(|member| inside(span, member)).collect()
            }
            Ok(Value::Array(array)) => array.elements.iter().map(|element| inside(span, element)).collect(),
            _ => Vec::new(),
        }
    }

    pub fn value_of(&self, object: Span, key: &str) -> Option<Span> {
        let document = parse_document(self.0.text(object)).ok()?;
        member(document.as_object()?, key).map(|member| inside(object, &member.value))
    }

    /// Adds to the end of an object or an array.
    pub fn append(&self, container: Span, text: &str) -> Edit {
        match self.parts(container).last() {
            None => Edit::new(Span { start: container.end - 1, ..container }.before(), text),
            Some(last) => {
                let separator = separator_before(self.source(container), last.start as usize);
                let separator = if separator.contains('\n') { separator } else { self.space(container) };
                Edit::new(last.after(), format!(",{separator}{text}"))
            }
        }
    }

    pub fn append_all(&self, container: Span, texts: &[String]) -> Edit {
        let probe = self.append(container, "");
        let joint =
            if probe.text.is_empty() { format!(",{}", self.space(container)) } else { probe.text.clone() };
        Edit::new(probe.span, probe.text + &texts.join(&joint))
    }

    pub fn set(&self, object: Span, key: &str, json: &str) -> Edit {
        match self.value_of(object, key) {
            Some(value) => Edit::new(value, json),
            None => self.append(object, &format!("\"{key}\":{}{json}", self.space(object))),
        }
    }

    pub fn add_alias(&self, object: Span, alias: &str) -> Edit {
        match self.value_of(object, "aliases").filter(|list| self.0.text(*list).starts_with('[')) {
            Some(list) => self.append(list, &quote(alias)),
            None => self.set(object, "aliases", &format!("[{}]", quote(alias))),
        }
    }

    pub fn add_type_alias(&self, to: &Node, alias: &Name) -> Edit {
        self.add_alias(to.span, &alias.seen_from(to.named().map_or("", |named| named.name.namespace())))
    }

    /// Removes the alias at `index` from an object, and the whole list if that is its only one.
    pub fn remove_alias(&self, object: Span, index: usize) -> Vec<Edit> {
        match self.value_of(object, "aliases") {
            Some(list) if self.parts(list).len() > 1 => self.remove(list, &|other, _| other == index),
            Some(list) => self.remove(object, &|_, member| member.contains(list)),
            None => Vec::new(),
        }
    }

    /// Removes the parts of a container for which `unwanted` holds, each with one comma.
    pub fn remove(&self, container: Span, unwanted: &dyn Fn(usize, Span) -> bool) -> Vec<Edit> {
        let parts = self.parts(container);
        let mut kept_one = false;
        let mut edits = Vec::new();
        for (index, &part) in parts.iter().enumerate() {
            match (unwanted(index, part), kept_one) {
                (false, _) => kept_one = true,
                (true, true) => edits.push(Edit::new(Span { start: parts[index - 1].end, ..part }, "")),
                (true, false) => edits.push(Edit::new(
                    Span { end: parts.get(index + 1).map_or(part.end, |next| next.start), ..part },
                    "",
                )),
            }
        }
        edits
    }

    /// One of `other`'s types, written so that it can stand at `at` in this schema.
    pub fn transplant(&self, other: &Schema, node: NodeId, at: Span, clash: Clash) -> String {
        self.transplant_all(other, &[Use { node, span: at }], at, clash).concat()
    }

    /// Several types to stand side by side. One that they share is defined only once.
    pub fn transplant_all(&self, other: &Schema, types: &[Use], at: Span, clash: Clash) -> Vec<String> {
        let defined = RefCell::new(HashSet::new());
        let named = || self.0.nodes().iter().filter_map(|node| Some((node.span, &node.named()?.name)));
        let names: HashSet<&Name> = named().map(|(_, name)| name).collect();
        let place = |name: &Name| {
            let mut name = name.clone();
            while matches!(clash, Clash::Move) && names.contains(&name) {
                name = Name::new(name.short(), [name.namespace(), ".other"].concat().trim_start_matches('.'));
            }
            let known = names.contains(&name) || !defined.borrow_mut().insert(name.clone());
            (name, known)
        };
        // Inner records are defined first, so this finds the innermost.
        let namespace = named()
            .find(|(span, _)| span.contains(at) && span.start < at.start && at.end < span.end)
            .map_or("", |(_, name)| name.namespace());
        types
            .iter()
            .map(|of| self.laid_out(other.print(of.node, Style::Transplant(namespace, &place)), at))
            .collect()
    }

    pub fn laid_out(&self, compact: String, at: Span) -> String {
        let source = self.source(at);
        let Some(spaced) = json::format(&compact).filter(|_| !self.space(at).is_empty()) else {
            return compact;
        };
        let line =
            source.get(..at.start as usize).unwrap_or_default().rsplit('\n').next().unwrap_or_default();
        let newline = if source.contains("\r\n") { "\r\n" } else { "\n" };
        spaced.replace('\n', &[newline, &line[..line.len() - line.trim_start().len()]].concat())
    }
}
