//! Prints another schema's types as IDL. IDL defines no type in place, so each named one that a copy needs
//! becomes a declaration of its own.

use super::tree::LOGICAL_KEYWORDS;
use crate::json::java_quote;
use crate::logical::Logical;
use crate::schema::{Clash, Field, Kind, Name, NodeId, Order, PRIMITIVES, Property};
use crate::syntax::transplant::Transplant;

/// Avro IDL before 1.12 takes none of these for a name unless it is in backticks.
const KEYWORDS: &str = "array decimal enum error false fixed idl import map namespace oneway protocol record schema throws true union void";

pub fn identifier(name: &str) -> String {
    let logical = LOGICAL_KEYWORDS.map(|(word, ..)| word);
    let is_keyword =
        |part: &str| KEYWORDS.split(' ').chain(PRIMITIVES).chain(logical).any(|word| word == part);
    let parts =
        name.split('.').map(|part| if is_keyword(part) { format!("`{part}`") } else { part.to_owned() });
    parts.collect::<Vec<_>>().join(".")
}

pub fn aliases(names: &[String]) -> String {
    let names: Vec<String> = names.iter().map(|name| java_quote(name)).collect();
    if names.is_empty() { String::new() } else { format!("@aliases([{}]) ", names.join(", ")) }
}

/// A key that is no identifier cannot be an annotation, and is left out.
fn annotations(properties: &[Property], implied: &[&str]) -> String {
    let is_word = |part: &str| !matches!(crate::schema::legality(part), crate::schema::Legality::Illegal);
    let spelt = properties
        .iter()
        .filter(|Property { key, .. }| !implied.contains(&&**key) && key.split(['.', '-']).all(is_word));
    spelt.map(|Property { key, json }| format!("@{key}({json}) ")).collect()
}

fn doc(text: Option<&String>, indent: &str) -> String {
    text.map(|text| format!("/** {} */\n{indent}", text.replace("*/", "* /"))).unwrap_or_default()
}

pub struct Printer<'a> {
    pub transplant: &'a Transplant<'a>,
    /// The file's namespace, which a declaration has unless it says otherwise.
    namespace: &'a str,
    waiting: Vec<(NodeId, Name, Clash)>,
}

impl<'a> Printer<'a> {
    pub fn new(transplant: &'a Transplant<'a>, namespace: &'a str) -> Self {
        Self { transplant, namespace, waiting: Vec::new() }
    }

    /// The type as it is written inside the namespace `around`.
    pub fn type_of(&mut self, id: NodeId, clash: Clash, around: &str) -> String {
        let node = self.transplant.from.node(id);
        if let Some(named) = node.named() {
            let (name, is_known) = self.transplant.place(&named.name, clash);
            self.waiting.extend((!is_known).then(|| (id, name.clone(), clash)));
            return identifier(if name.namespace() == around { name.short() } else { name.full() });
        }
        let parts: Vec<String> = node.parts().map(|of| self.type_of(of.node, clash, around)).collect();
        let keyword =
            LOGICAL_KEYWORDS.iter().find(|(.., name)| node.logical.is_some_and(|it| it.name() == *name));
        let (core, implied): (String, &[&str]) = match (&node.kind, node.logical, keyword) {
            (Kind::Union(_), ..) => (format!("union {{ {} }}", parts.join(", ")), &[]),
            (Kind::Array(_) | Kind::Map(_), ..) => (format!("{}<{}>", node.tag(), parts.concat()), &[]),
            (_, Some(Logical::Decimal { precision, scale }), _) => {
                (format!("decimal({precision}, {scale})"), &crate::syntax::json::LOGICAL_KEYS)
            }
            (.., Some((word, ..))) => ((*word).to_owned(), &["logicalType"]),
            _ => (node.tag().to_owned(), &[]),
        };
        annotations(&node.properties, implied) + &core
    }

    /// The declarations that the types printed so far need.
    pub fn declarations(mut self) -> Vec<String> {
        let mut declarations = Vec::new();
        while let Some((id, name, clash)) = self.waiting.pop() {
            let node = self.transplant.from.node(id);
            let Some(named) = node.named() else { continue };
            let short = identifier(name.short());
            let body = match &node.kind {
                Kind::Fixed(fixed) => format!("fixed {short}({});", fixed.size),
                Kind::Enum(symbols) => {
                    let words: Vec<String> =
                        symbols.symbols.iter().map(|symbol| identifier(symbol)).collect();
                    let default =
                        symbols.default.map(|index| format!(" = {};", words[index])).unwrap_or_default();
                    format!("enum {short} {{ {} }}{default}", words.join(", "))
                }
                _ => {
                    let fields = self.transplant.from.fields(id).iter();
                    let fields: String =
                        fields.map(|field| self.field(field, clash, name.namespace())).collect();
                    format!("record {short} {{{fields}\n}}")
                }
            };
            let namespace = Some(name.namespace()).filter(|own| *own != self.namespace);
            let namespace =
                namespace.map(|own| format!("@namespace({}) ", java_quote(own))).unwrap_or_default();
            let (aliases, own) = (aliases(&named.aliases_as(&name)), annotations(&node.properties, &[]));
            declarations.push([doc(named.doc.as_ref(), ""), namespace, aliases, own, body].concat());
        }
        declarations
    }

    fn field(&mut self, field: &Field, clash: Clash, around: &str) -> String {
        let order = (field.order != Order::Ascending).then(|| format!("@order(\"{}\") ", field.order.name()));
        format!(
            "\n  {}{} {}{}{}{}{};",
            doc(field.doc.as_ref(), "  "),
            self.type_of(field.of.node, clash, around),
            order.unwrap_or_default(),
            aliases(&field.aliases),
            annotations(&field.properties, &[]),
            identifier(&field.name),
            field.default.as_ref().map(|default| format!(" = {}", default.json)).unwrap_or_default()
        )
    }
}
