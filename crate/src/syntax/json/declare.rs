//! Builds nodes from a schema's JSON (specification: "Schema Declaration"). It carries on past a mistake,
//! with a placeholder, so that all are found at once. IDL is lowered to the same tree, and so has the same rules.

use super::attributes::{FIELD_KEYS, TYPE_KEYS, attribute, properties, text_of, whole_number};
use super::logical_type::connect_type;
use crate::json::{Snippet, java_json, span_of};
use crate::schema::MistakeKind::*;
use crate::schema::*;
use crate::syntax::{Declarations, MENTION, Mention};
use crate::text::{Edit, Span, closest};
use jsonc_parser::ast::{Object, Value};
use jsonc_parser::common::Ranged;

pub struct Declarer {
    pub out: Declarations,
    pub file: u32,
}

impl Declarer {
    pub fn new(file: u32) -> Self {
        let nodes = vec![Node::placeholder()];
        Self { out: Declarations { nodes, ..Declarations::default() }, file }
    }

    pub fn span(&self, item: &impl Ranged) -> Span {
        Span { file: self.file, ..span_of(item) }
    }

    pub fn report(&mut self, span: Span, kind: MistakeKind) -> &mut Mistake {
        self.out.mistakes.push_mut(Mistake::new(span, kind))
    }

    pub fn expected(&mut self, found: &Value, expectation: Expectation) -> &mut Mistake {
        self.report(self.span(found), Expected(expectation))
    }

    fn add(&mut self, kind: Kind, span: Span) -> NodeId {
        self.out.nodes.push(Node::new(kind, span));
        self.out.nodes.len() as NodeId - 1
    }

    /// The file's top-level schema.
    pub fn top(&mut self, value: &Value, namespace: &str) {
        let top = self.use_of(value, namespace);
        match self.out.nodes.get(top.node as usize).map(|node| &node.kind) {
            Some(Kind::Union(union)) => self.out.outermost.extend(union.branches.iter().map(|of| of.node)),
            _ => self.out.outermost.push(top.node),
        }
        self.out.top = Some(top);
    }

    /// One of the types that a protocol or IDL lists.
    pub fn listed(&mut self, value: &Value, namespace: &str) {
        let declared = self.use_of(value, namespace);
        self.out.outermost.push(declared.node);
    }

    /// Its messages are left aside, since they change no data.
    pub fn protocol(&mut self, protocol: &Object) {
        let [name, namespace] =
            ["protocol", "namespace"].map(|key| text_of(protocol, key).unwrap_or_default());
        let name = Name::new(name, namespace);
        if protocol.get("types").is_some() {
            for value in self.required_list(protocol, "protocol", "types") {
                self.listed(value, name.namespace());
            }
        }
    }

    fn use_of(&mut self, value: &Value, namespace: &str) -> Use {
        let span = self.span(value);
        let node = match value {
            Value::StringLit(name) => self.by_name(&name.value, namespace, span, None),
            Value::Object(object) => self.declaration(object, namespace),
            Value::Array(array) => {
                let branches = array.elements.iter().map(|branch| self.use_of(branch, namespace)).collect();
                self.add(Kind::Union(Box::new(Union::unlinked(branches))), span)
            }
            Value::NullKeyword(_) => {
                self.expected(value, Expectation::QuotedNull).meaning(Some("null"));
                PLACEHOLDER
            }
            _ => {
                self.expected(value, Expectation::Type);
                PLACEHOLDER
            }
        };
        Use { node, span }
    }

    fn by_name(&mut self, name: &str, namespace: &str, span: Span, wrapper: Option<Span>) -> NodeId {
        if let Some(kind) = Kind::primitive(name) {
            return self.add(kind, span);
        }
        self.out.mentions.push(Mention {
            written: name.to_owned(),
            name: Name::new(name, namespace),
            span,
            wrapper,
        });
        MENTION | (self.out.mentions.len() as NodeId - 1)
    }

    fn declaration(&mut self, object: &Object, namespace: &str) -> NodeId {
        let span = self.span(object);
        let type_name = match self.required(object, "schema", "type") {
            Some(Value::StringLit(name)) => name,
            Some(nested) => {
                let inner = self.span(nested);
                let around = [Span { end: inner.start, ..span }, Span { start: inner.end, ..span }];
                let repair = &mut self.expected(nested, Expectation::TypeName).repair;
                if object.properties.len() == 1 {
                    repair.extend(around.map(|span| Amendment::Respell(Edit::new(span, ""))));
                }
                return self.use_of(nested, namespace).node;
            }
            None => return PLACEHOLDER,
        };
        let inner = |declarer: &mut Self, owner, key| {
            let value = declarer.required(object, owner, key);
            value.map(|value| declarer.use_of(value, namespace)).unwrap_or_default()
        };
        let (kind, keys): (Kind, &[&str]) = match &*type_name.value {
            name @ ("record" | "error") => (
                self.record(object, namespace, name == "error"),
                &["type", "name", "namespace", "aliases", "fields"],
            ),
            "enum" => (
                self.enumeration(object, namespace),
                &["type", "name", "namespace", "aliases", "symbols", "default"],
            ),
            "fixed" => (
                self.fixed(object, namespace),
                &["type", "name", "namespace", "aliases", "size", "logicalType", "scale"],
            ),
            "array" => (Kind::Array(inner(self, "array", "items")), &["type", "items"]),
            "map" => (Kind::Map(inner(self, "map", "values")), &["type", "values"]),
            name => match Kind::primitive(name) {
                Some(kind) => (kind, &["type", "logicalType", "precision", "scale"]),
                None => return self.by_name(name, namespace, self.span(type_name), Some(span)),
            },
        };
        self.check_keys(object, keys);
        let reserved = &TYPE_KEYS[usize::from(!matches!(kind, Kind::Enum(_)))..];
        let id = self.add(kind, span);
        let logical = self.logical_type(object, id);
        let node = &mut self.out.nodes[id as usize];
        (node.logical, node.connect, node.properties) =
            (logical, connect_type(object), properties(object, reserved));
        id
    }

    fn record(&mut self, object: &Object, enclosing: &str, is_error: bool) -> Kind {
        let named = self.named(object, "record", enclosing);
        let declared = self.required_list(object, "record", "fields");
        let mut fields = Vec::with_capacity(declared.len());
        fields.extend(declared.iter().filter_map(|value| self.field(value, named.name.namespace())));
        let (index, repeats) = NameIndex::new(fields.len(), &|index| &fields[index].name);
        for Field { name, name_span, .. } in repeats.iter().map(|&index| &fields[index]) {
            self.report(*name_span, RepeatedField(name.clone()));
        }
        Kind::Record(Box::new(Record { named, is_error, fields, index }))
    }

    fn field(&mut self, value: &Value, namespace: &str) -> Option<Field> {
        let Value::Object(object) = value else {
            self.expected(value, Expectation::Field);
            return None;
        };
        let name = self.required_name(object, "field");
        let of =
            self.required(object, "field", "type").map(|of| self.use_of(of, namespace)).unwrap_or_default();
        let (name, name_span) = (name?.value.to_string(), self.span(name?));
        self.check_name(&name, "field name", name_span);
        let (key, span) = (Snippet::quoted("", &name, ":"), self.span(value));
        let (default, doc, order, aliases, own) = Default::default();
        let mut field =
            Field { name, key, of, default, doc, order, aliases, properties: own, span, name_span };
        if object.properties.len() > 2 {
            if self.check_keys(object, &FIELD_KEYS) {
                self.check_logical_type_on_field(object, &field);
                field.properties = properties(object, &FIELD_KEYS);
            }
            field.aliases = self.aliases(object);
            field.order = self.order(object);
            field.doc = text_of(object, "doc").map(str::to_owned);
            field.default = attribute(object, "default").map(|default| FieldDefault {
                span: self.span(default),
                json: java_json(default),
                bytes: None,
                checked: false,
            });
        }
        Some(field)
    }

    fn order(&mut self, field: &Object) -> Order {
        let Some(value) = attribute(field, "order") else { return Order::Ascending };
        let written = value.as_string_lit().map_or("", |order| &order.value);
        let order = Order::ALL.into_iter().find(|order| order.name().eq_ignore_ascii_case(written));
        if order.is_none_or(|order| order.name() != written) {
            self.expected(value, Expectation::Order { is_only_its_case: order.is_some() })
                .meaning(closest(written, Order::ALL.map(Order::name)));
        }
        order.unwrap_or_default()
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
                None => _ = self.expected(symbol, Expectation::Symbol),
            }
        }
        if let Some(Value::Array(list)) = attribute(object, "symbols")
            && list.elements.is_empty()
        {
            self.report(self.span(list), NoSymbols);
        }
        let (index, repeats) = NameIndex::new(symbols.len(), &|index| &symbols[index]);
        for repeat in repeats {
            self.report(spans[repeat], RepeatedSymbol(symbols[repeat].clone()));
        }
        let mut result = Enum { named, symbols, default: None, index };
        if let Some(default) =
            attribute(object, "default").filter(|default| default.as_null_keyword().is_none())
        {
            let written = default.as_string_lit().map_or("", |symbol| &symbol.value);
            result.default = result.position(written);
            if result.default.is_none() {
                let meant = closest(written, result.symbols.iter().map(String::as_str));
                let kind =
                    UnknownEnumDefault { symbols: result.symbols.clone(), meant: meant.map(str::to_owned) };
                self.report(self.span(default), kind).meaning(meant);
            }
        }
        Kind::Enum(Box::new(result))
    }

    fn fixed(&mut self, object: &Object, enclosing: &str) -> Kind {
        let named = self.named(object, "fixed", enclosing);
        let written = self.required(object, "fixed", "size");
        let size = written.and_then(whole_number);
        match (written, size) {
            (Some(written), None) => _ = self.expected(written, Expectation::Size),
            (Some(written), Some(0)) => _ = self.report(self.span(written), EmptyFixed),
            _ => {}
        }
        Kind::Fixed(Box::new(Fixed { named, size: size.unwrap_or(0) as usize }))
    }
}
