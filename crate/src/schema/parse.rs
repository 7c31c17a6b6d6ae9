//! Builds nodes from a schema's JSON (specification: "Schema Declaration"). It carries on past a mistake,
//! with a placeholder, so that all are found at once. Names are linked afterwards, in `link`.

use super::attributes::attribute;
use super::defaults::{self, Unchecked};
use super::link::{self, MENTION, Mention};
use super::logical_type::connect_type;
use super::problem::Problems;
use super::source::{self, Content};
use super::*;
use crate::json::Snippet;
use crate::json::{compact, odd_spaces, span_of};
use crate::limits::LISTED_PROBLEMS;
use crate::text::{Edit, closest, did_you_mean, list};
use jsonc_parser::ast::{Object, Value};
use jsonc_parser::common::Ranged;

/// Stands in for a type that could not be read.
pub const PLACEHOLDER: NodeId = 0;

#[derive(Default)]
pub struct Parser {
    pub nodes: Vec<Node>,
    pub mentions: Vec<Mention>,
    pub problems: Problems,
    defaults: Vec<Unchecked>,
    source: u32,
}

pub fn parse(text: &str, references: &[String]) -> Schema {
    let mut parser = Parser::default();
    parser.add(Kind::Null, Span::default());
    let mut sources = vec![Source::new(text)];
    sources.extend(references.iter().map(|reference| Source::new(reference)));
    let mut root = Use::default();
    // References come first, so that a name defined twice is reported in the schema itself.
    for index in (1..sources.len()).chain([0]) {
        if index == 0 || !sources[index].text.trim().is_empty() {
            parser.source = index as u32;
            root = parser.document(&mut sources[index]);
        }
    }
    let Parser { nodes, mentions, mut problems, defaults, .. } = parser;
    let mut schema = Schema { nodes, root, sources, problems: Vec::new(), unknown_names: Vec::new() };
    link::link(&mut schema, &mentions, &mut problems);
    defaults::check(&mut schema, defaults, &mut problems);
    schema.problems = in_text_order(problems.list);
    schema
}

fn in_text_order(unordered: Vec<Problem>) -> Vec<Problem> {
    let place = |problem: &Problem| problem.error.span.map(|span| (span.source, span.start));
    let mut ordered: Vec<Problem> = Vec::with_capacity(unordered.len());
    for problem in unordered {
        ordered.insert(ordered.partition_point(|earlier| place(earlier) <= place(&problem)), problem);
    }
    ordered
}

impl Parser {
    pub fn span(&self, item: &impl Ranged) -> Span {
        Span { source: self.source, ..span_of(item) }
    }

    fn add(&mut self, kind: Kind, span: Span) -> NodeId {
        self.nodes.push(Node { kind, logical: None, connect: None, connect_name: None, span });
        self.nodes.len() as NodeId - 1
    }

    fn document(&mut self, source: &mut Source) -> Use {
        loop {
            match source::read(source.json()) {
                Ok(Content::Schema(value)) => {
                    self.check_spaces(source.json());
                    self.check_ending(source.json(), self.span(&value));
                    return self.use_of(&value, "");
                }
                Ok(Content::Wrapped(wrapping)) => source.unwrap(wrapping),
                Err(error) => {
                    let span = Span { source: self.source, ..error.span.unwrap_or_default() };
                    self.problems.push(Gravity::Fatal, error.at(span));
                    return Use::default();
                }
            }
        }
    }

    fn check_spaces(&mut self, json: &str) {
        let spaces: Vec<Span> =
            odd_spaces(json).into_iter().map(|span| Span { source: self.source, ..span }).collect();
        if let Some(&first) = spaces.first() {
            let message = "Avro Java and the registry refuse this character, which only looks like a space. It often comes from a web page.";
            let edits = spaces.iter().take(LISTED_PROBLEMS).map(|&span| Edit::new(span, " ")).collect();
            self.problems
                .warning(first, message)
                .refused_by_registry(true)
                .fixed_by("Use plain spaces", edits);
        }
    }

    /// The JSON has parsed, so whatever follows `schema` is a comment.
    fn check_ending(&mut self, json: &str, schema: Span) {
        let ending = Span { start: schema.end, end: json.trim_end().len() as u32, ..schema };
        let comment = json.get(ending.range()).unwrap_or_default().trim_start();
        if !comment.is_empty() {
            let message =
                "Avro Java and the registry refuse a comment after the end of the schema. Put it before.";
            let edits = vec![Edit::new(schema.before(), format!("{comment}\n")), Edit::new(ending, "")];
            // The registry hands out a reference as it printed it, with no comments.
            self.problems
                .warning(Span { start: ending.end - comment.len() as u32, ..ending }, message)
                .refused_by_registry(schema.source == 0)
                .fixed_by("Move it before the schema", edits);
        }
    }

    fn use_of(&mut self, value: &Value, namespace: &str) -> Use {
        let span = self.span(value);
        let node = match value {
            Value::StringLit(name) => self.by_name(&name.value, namespace, span, None),
            Value::Object(object) => self.declaration(object, namespace),
            Value::Array(array) => {
                let branches = array.elements.iter().map(|branch| self.use_of(branch, namespace)).collect();
                self.add(Kind::Union(Box::new(Union { branches, ..Union::default() })), span)
            }
            Value::NullKeyword(_) => {
                self.problems
                    .fatal(span, "The null type is written in quotes: \"null\".")
                    .fixed_by_writing(span, Some("null"));
                PLACEHOLDER
            }
            _ => {
                self.problems
                    .fatal(span, "A type is a name in quotes, an object with a `type`, or a list (a union).");
                PLACEHOLDER
            }
        };
        Use { node, span }
    }

    fn by_name(&mut self, name: &str, namespace: &str, span: Span, wrapper: Option<Span>) -> NodeId {
        match Kind::primitive(name) {
            Some(kind) => self.add(kind, span),
            None => {
                self.mentions.push(Mention {
                    written: name.to_owned(),
                    name: Name::new(name, namespace),
                    span,
                    wrapper,
                });
                MENTION | (self.mentions.len() as NodeId - 1)
            }
        }
    }

    fn declaration(&mut self, object: &Object, namespace: &str) -> NodeId {
        let span = self.span(object);
        let type_name = match self.required(object, "schema", "type", "\"record\"") {
            Some(Value::StringLit(name)) => name,
            Some(nested) => {
                let inner = self.span(nested);
                let message = "Here `type` must be a name. Write the inner type on its own, without the object around it.";
                let unwrap = vec![
                    Edit::new(Span { end: inner.start, ..span }, ""),
                    Edit::new(Span { start: inner.end, ..span }, ""),
                ];
                self.problems.fatal(inner, message);
                if object.properties.len() == 1 {
                    self.problems.fixed_by("Remove the outer object", unwrap);
                }
                return self.use_of(nested, namespace).node;
            }
            None => return PLACEHOLDER,
        };
        let inner = |parser: &mut Self, key| {
            let value = parser.required(object, &type_name.value, key, "\"string\"");
            value.map(|value| parser.use_of(value, namespace)).unwrap_or_default()
        };
        let (kind, keys): (Kind, &[&str]) = match &*type_name.value {
            "record" | "error" => {
                (self.record(object, namespace), &["type", "name", "namespace", "aliases", "fields"])
            }
            "enum" => (
                self.enumeration(object, namespace),
                &["type", "name", "namespace", "aliases", "symbols", "default"],
            ),
            "fixed" => (
                self.fixed(object, namespace),
                &["type", "name", "namespace", "aliases", "size", "logicalType", "scale"],
            ),
            "array" => (Kind::Array(inner(self, "items")), &["type", "items"]),
            "map" => (Kind::Map(inner(self, "values")), &["type", "values"]),
            name => match Kind::primitive(name) {
                Some(kind) => (kind, &["type", "logicalType", "precision", "scale"]),
                None => return self.by_name(name, namespace, self.span(type_name), Some(span)),
            },
        };
        self.check_keys(object, keys);
        let id = self.add(kind, span);
        self.nodes[id as usize].logical = self.logical_type(object, id);
        self.nodes[id as usize].connect = connect_type(object);
        self.nodes[id as usize].connect_name = object.get_string("connect.name").map(|name| self.span(name));
        id
    }

    fn record(&mut self, object: &Object, enclosing: &str) -> Kind {
        let named = self.named(object, "record", enclosing);
        let declared = self.required_list(object, "record", "fields");
        let mut fields = Vec::with_capacity(declared.len());
        let mut defaults = Vec::new();
        for value in declared {
            if let Some((field, default)) = self.field(value, named.name.namespace()) {
                defaults.extend(default.map(|json| (fields.len(), json)));
                fields.push(field);
            }
        }
        // The record is the next node to be added.
        let record = self.nodes.len() as NodeId;
        self.defaults.extend(defaults.into_iter().map(|(field, json)| Unchecked { record, field, json }));
        let (index, repeats) = NameIndex::new(fields.len(), &|index| &fields[index].name);
        for Field { name, name_span, .. } in repeats.iter().map(|&index| &fields[index]) {
            self.problems.fatal(
                *name_span,
                &format!("This record already has a field `{name}`. Rename or remove one."),
            );
        }
        Kind::Record(Box::new(Record { named, fields, index }))
    }

    /// The field, and its default as plain JSON text.
    fn field(&mut self, value: &Value, namespace: &str) -> Option<(Field, Option<String>)> {
        let span = self.span(value);
        let Value::Object(object) = value else {
            self.problems
                .fatal(span, "A field is an object, such as {\"name\": \"id\", \"type\": \"long\"}.");
            return None;
        };
        let name = self.required_name(object, "field");
        let of = self
            .required(object, "field", "type", "\"string\"")
            .map(|of| self.use_of(of, namespace))
            .unwrap_or_default();
        let (name, name_span) = (name?.value.to_string(), self.span(name?));
        self.check_name(&name, "field name", name_span);
        let (key, aliases) = (Snippet::quoted("", &name, ":"), self.aliases(object));
        let mut field = Field {
            last_seen_here: Default::default(),
            name,
            key,
            of,
            default: None,
            doc: None,
            aliases,
            span,
            name_span,
        };
        if object.properties.len() == 2 {
            return Some((field, None));
        }
        self.check_keys(object, &["name", "type", "default", "doc", "order", "aliases"]);
        self.check_order(object);
        field.doc = object.get_string("doc").map(|doc| self.span(doc));
        self.check_logical_type_on_field(object, &field);
        let json = attribute(object, "default").map(|default| {
            field.default = Some(FieldDefault { span: self.span(default), bytes: None, checked: false });
            let mut json = String::new();
            compact(default, &mut json);
            json
        });
        Some((field, json))
    }

    fn check_order(&mut self, field: &Object) {
        const ORDERS: [&str; 3] = ["ascending", "descending", "ignore"];
        let Some(order) = attribute(field, "order") else { return };
        let written = order.as_string_lit().map_or("", |order| &order.value);
        if !ORDERS.contains(&written) {
            let span = self.span(order);
            self.problems
                .error(span, &format!("`order` must be {}.", list(ORDERS, "or")))
                .refused_by_registry(!ORDERS.contains(&&*written.to_ascii_lowercase()))
                .fixed_by_writing(span, closest(written, ORDERS));
        }
    }

    fn enumeration(&mut self, object: &Object, enclosing: &str) -> Kind {
        let named = self.named(object, "enum", enclosing);
        let (mut symbols, mut spans) = (Vec::new(), Vec::new());
        for symbol in self.required_list(object, "enum", "symbols") {
            let span = self.span(symbol);
            match symbol.as_string_lit() {
                Some(symbol) => {
                    self.check_name(&symbol.value, "symbol", span);
                    symbols.push(symbol.value.to_string());
                    spans.push(span);
                }
                None => _ = self.problems.fatal(span, "A symbol must be a string."),
            }
        }
        if let Some(Value::Array(list)) = attribute(object, "symbols")
            && list.elements.is_empty()
        {
            self.problems
                .warning(self.span(list), "This enum has no symbols, so no value of it can be written.");
        }
        let (index, repeats) = NameIndex::new(symbols.len(), &|index| &symbols[index]);
        for repeat in repeats {
            self.problems.fatal(
                spans[repeat],
                &format!("The symbol `{}` is listed twice. Remove one.", symbols[repeat]),
            );
        }
        let mut result = Enum { named, symbols, default: None, index };
        if let Some(default) =
            attribute(object, "default").filter(|default| default.as_null_keyword().is_none())
        {
            let written = default.as_string_lit().map_or("", |symbol| &symbol.value);
            result.default = result.position(written);
            if result.default.is_none() {
                let symbols = || result.symbols.iter().map(String::as_str);
                let (span, meant) = (self.span(default), closest(written, symbols()));
                let message = format!(
                    "An enum's default must be one of its symbols: {}.{}",
                    list(symbols(), "or"),
                    did_you_mean(meant)
                );
                self.problems.error(span, &message).fixed_by_writing(span, meant);
            }
        }
        Kind::Enum(Box::new(result))
    }

    fn fixed(&mut self, object: &Object, enclosing: &str) -> Kind {
        let named = self.named(object, "fixed", enclosing);
        let size =
            self.required(object, "fixed", "size", "16").map(|size| (self.span(size), whole_number(size)));
        if let Some((span, None)) = size {
            self.problems.fatal(span, "`size` must be a whole number of bytes, without quotes.");
        } else if let Some((span, Some(0))) = size {
            self.problems.warning(span, "A fixed of size 0 holds nothing, and some libraries refuse it.");
        }
        Kind::Fixed(Box::new(Fixed { named, size: size.and_then(|(_, size)| size).unwrap_or(0) as usize }))
    }
}

/// From 0 to the largest Java `int`.
pub fn whole_number(value: &Value) -> Option<u32> {
    value.as_number_lit()?.value.parse::<i32>().ok()?.try_into().ok()
}
