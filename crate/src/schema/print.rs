//! Prints a schema as JSON, to the letter as Avro Java does. It keeps its own stack, because inlining
//! references can nest without limit.

use super::{Field, FileRole, Kind, Name, Named, NodeId, Order, Property, Schema};
use crate::json::{java_number, java_quote};
use hashbrown::HashSet;

#[derive(Clone, Copy)]
pub enum Style<'a> {
    /// The Parsing Canonical Form.
    Canonical,
    /// With the types of references as names. Those of imported files are the schema's own.
    Linked,
    /// With every type defined in place, so that the text stands alone.
    Standalone,
    /// Like `Standalone`, for pasting into a namespace of another schema. The function gives each named
    /// type its name there, and says whether it is already defined.
    Transplant(&'a str, &'a dyn Fn(&Name) -> (Name, bool)),
}

enum Task {
    Text(String),
    /// A type, and the namespace around it.
    Type(NodeId, String),
}

struct Printer<'a> {
    schema: &'a Schema,
    style: Style<'a>,
    is_canonical: bool,
    /// By name, since a type that is defined twice alike is still one type.
    defined: HashSet<&'a str>,
    /// What the type in hand prints as, in order.
    parts: Vec<Task>,
}

impl Schema {
    pub fn print(&self, node: NodeId, style: Style) -> String {
        let is_canonical = matches!(style, Style::Canonical);
        let mut printer =
            Printer { schema: self, style, is_canonical, defined: HashSet::new(), parts: Vec::new() };
        let around = if let Style::Transplant(namespace, _) = style { namespace } else { "" };
        let (mut out, mut tasks) = (String::new(), vec![Task::Type(node, around.to_owned())]);
        while let Some(task) = tasks.pop() {
            match task {
                Task::Text(text) => out.push_str(&text),
                Task::Type(id, namespace) => {
                    printer.node(id, &namespace);
                    tasks.extend(printer.parts.drain(..).rev());
                }
            }
        }
        out
    }

    /// One self-contained `.avsc`, laid out for people.
    pub fn to_avsc(&self) -> String {
        let text = self.print(self.root.node, Style::Standalone);
        crate::json::format(&text).unwrap_or(text)
    }
}

impl<'a> Printer<'a> {
    fn text(&mut self, text: &str) {
        match self.parts.last_mut() {
            Some(Task::Text(last)) => last.push_str(text),
            _ => self.parts.push(Task::Text(text.to_owned())),
        }
    }

    fn member(&mut self, key: &str, json: &str) {
        self.text(&[",", &java_quote(key), ":", json].concat());
    }

    fn list(&mut self, key: &str, names: &[String]) {
        let mut seen = HashSet::new();
        let names: Vec<_> =
            names.iter().filter(|name| seen.insert(&***name)).map(|name| java_quote(name)).collect();
        self.member(key, &format!("[{}]", names.join(",")));
    }

    fn doc(&mut self, doc: Option<&str>) {
        doc.into_iter().for_each(|doc| self.member("doc", &java_quote(doc)));
    }

    fn aliases(&mut self, aliases: &[String]) {
        if !aliases.is_empty() {
            self.list("aliases", aliases);
        }
    }

    fn properties(&mut self, properties: &[Property]) {
        properties.iter().for_each(|Property { key, json }| self.member(key, json));
    }

    fn node(&mut self, id: NodeId, namespace: &str) {
        let node = self.schema.node(id);
        let properties = if self.is_canonical { &[] } else { &node.properties[..] };
        match (&node.kind, node.named()) {
            (_, Some(named)) => return self.named(id, named, namespace),
            (Kind::Union(union), _) => {
                self.text("[");
                for (index, branch) in union.branches.iter().enumerate() {
                    self.text(if index > 0 { "," } else { "" });
                    self.parts.push(Task::Type(branch.node, namespace.to_owned()));
                }
                return self.text("]");
            }
            (Kind::Array(of) | Kind::Map(of), _) => {
                let key = if matches!(node.kind, Kind::Array(_)) { "items" } else { "values" };
                self.text(&format!("{{\"type\":\"{}\",\"{key}\":", node.tag()));
                self.parts.push(Task::Type(of.node, namespace.to_owned()));
            }
            _ if properties.is_empty() => return self.text(&java_quote(node.tag())),
            _ => self.text(&format!("{{\"type\":\"{}\"", node.tag())),
        }
        self.properties(properties);
        self.text("}");
    }

    /// Prints a definition the first time, and a mention after that.
    fn named(&mut self, id: NodeId, named: &'a Named, namespace: &str) {
        let node = self.schema.node(id);
        let (name, is_known) = match self.style {
            Style::Transplant(_, place) => place(&named.name),
            Style::Linked => (named.name.clone(), self.schema.file_of(node.span).role != FileRole::Own),
            _ => (named.name.clone(), false),
        };
        if is_known || !self.defined.insert(named.name.full()) {
            let is_local = !self.is_canonical && name.namespace() == namespace;
            return self.text(&java_quote(if is_local { name.short() } else { name.full() }));
        }
        if self.is_canonical {
            self.text(&format!("{{\"name\":{},\"type\":\"{}\"", java_quote(name.full()), node.kind.name()));
        } else {
            let is_error = matches!(&node.kind, Kind::Record(record) if record.is_error);
            let kind = if is_error { "error" } else { node.kind.name() };
            self.text(&format!("{{\"type\":\"{kind}\",\"name\":{}", java_quote(name.short())));
            if name.namespace() != namespace {
                self.member("namespace", &java_quote(name.namespace()));
            }
            self.doc(named.doc.as_deref());
        }
        match &node.kind {
            Kind::Fixed(fixed) => self.member("size", &fixed.size.to_string()),
            Kind::Enum(symbols) => {
                self.list("symbols", &symbols.symbols);
                if let Some(index) = symbols.default.filter(|_| !self.is_canonical) {
                    self.member("default", &java_quote(&symbols.symbols[index]));
                }
            }
            _ => {
                self.member("fields", "[");
                for (index, field) in self.schema.fields(id).iter().enumerate() {
                    self.text(if index > 0 { "," } else { "" });
                    self.field(field, name.namespace());
                }
                self.text("]");
            }
        }
        if !self.is_canonical {
            self.properties(&node.properties);
            self.aliases(&named.aliases_as(&name));
        }
        self.text("}");
    }

    fn field(&mut self, field: &Field, namespace: &str) {
        self.text(&["{\"name\":", &java_quote(&field.name), ",\"type\":"].concat());
        self.parts.push(Task::Type(field.of.node, if self.is_canonical { "" } else { namespace }.to_owned()));
        if !self.is_canonical {
            self.doc(field.doc.as_deref());
            if let Some(default) = &field.default {
                // Java takes digits in quotes for a number here, and prints the number.
                let is_float = matches!(self.schema.node(field.of.node).kind, Kind::Float | Kind::Double);
                let digits = default.json.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
                let number = digits.filter(|_| is_float).and_then(java_number);
                self.member("default", number.as_ref().unwrap_or(&default.json));
            }
            if field.order != Order::Ascending {
                self.member("order", &java_quote(field.order.name()));
            }
            self.aliases(&field.aliases);
            self.properties(&field.properties);
        }
        self.text("}");
    }
}
