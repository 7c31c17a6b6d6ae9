//! Joins each mention of a name to its definition, once every text has been read, so that references
//! can come in any order. Then checks unions, whose rules depend on what the names stand for.

use super::parse::PLACEHOLDER;
use super::problem::Problems;
use super::{Gravity, Kind, Name, NodeId, PRIMITIVES, Schema, Union, Use};
use crate::text::{Edit, Span, closest, did_you_mean};
use hashbrown::HashMap;

/// Set in a `NodeId` that is, until linking, an index into the mentions.
pub const MENTION: NodeId = 1 << 31;

pub struct Mention {
    pub written: String,
    pub name: Name,
    pub span: Span,
    /// The object around it, if it was written as `{"type": "Name"}`.
    pub wrapper: Option<Span>,
}

type Definitions<'a> = HashMap<&'a str, NodeId>;

pub fn link(schema: &mut Schema, mentions: &[Mention], problems: &mut Problems) {
    let (definitions, repeats) = definitions(schema);
    let targets: Vec<NodeId> =
        mentions.iter().map(|mention| target(schema, &definitions, mention, problems)).collect();
    drop(definitions);
    let unknown = mentions.iter().zip(&targets).filter(|(_, target)| **target == PLACEHOLDER);
    schema.unknown_names = unknown.map(|(mention, _)| mention.name.clone()).collect();
    let join = |of: &mut Use| {
        if of.node & MENTION != 0 {
            of.node = targets[(of.node & !MENTION) as usize];
        }
    };
    join(&mut schema.root);
    for id in 0..schema.nodes.len() {
        match &mut schema.nodes[id].kind {
            Kind::Array(of) | Kind::Map(of) => join(of),
            Kind::Record(record) => record.fields.iter_mut().for_each(|field| join(&mut field.of)),
            Kind::Union(union) => {
                let mut branches = std::mem::take(&mut union.branches);
                branches.iter_mut().for_each(join);
                let union = checked_union(schema, branches, schema.nodes[id].span, problems);
                if let Kind::Union(slot) = &mut schema.nodes[id].kind {
                    **slot = union;
                }
            }
            _ => {}
        }
    }
    for (first, again) in repeats {
        report_repeat(schema, first, again, problems);
    }
    for (mention, _) in mentions.iter().zip(&targets).filter(|(_, target)| **target != PLACEHOLDER) {
        let Some(wrapper) = mention.wrapper else { continue };
        let name = schema.text(mention.span);
        let message = format!(
            "Avro Java 1.12.2 and later refuse a named type inside an object of its own. Write just {name}."
        );
        problems
            .warning(mention.span, &message)
            .fixed_by("Write just the name", vec![Edit::new(wrapper, name)]);
    }
}

/// Also pairs each definition that repeats a name with the first.
fn definitions(schema: &Schema) -> (Definitions<'_>, Vec<(NodeId, NodeId)>) {
    let (mut definitions, mut repeats) = (Definitions::new(), Vec::new());
    for (mut id, node) in (0..).zip(&schema.nodes) {
        let Some(named) = node.named().filter(|named| named.name_span != Span::default()) else { continue };
        let first = definitions.entry(named.name.full()).or_insert(id);
        // A record is finished, and so met here, after the types inside it.
        if node.span.contains(schema.node(*first).span) {
            std::mem::swap(first, &mut id);
        }
        repeats.extend((*first != id).then_some((*first, id)));
    }
    (definitions, repeats)
}

fn report_repeat(schema: &Schema, first: NodeId, again: NodeId, problems: &mut Problems) {
    let node = schema.node(again);
    let Some(named) = node.named() else { return };
    let (name, is_elsewhere) = (named.name.full(), schema.node(first).span.source != node.span.source);
    let elsewhere = if is_elsewhere { " (a reference defines it too)" } else { "" };
    let message = |how| {
        format!(
            "`{name}` is defined twice{how}{elsewhere}. Define it once, and elsewhere write just its name."
        )
    };
    if !schema.same_type(first, schema, again, &[]) {
        let message = if is_elsewhere && node.span.source != 0 && schema.node(first).span.source != 0 {
            format!(
                "`{name}` is defined twice, differently, by two references. Keep only the one that this schema should use."
            )
        } else {
            message(", differently")
        };
        problems.fatal(named.name_span, &message);
    } else if !is_elsewhere || node.span.source == 0 {
        // Two references may each need a copy in order to stand alone.
        let mention = Edit::new(node.span, crate::json::quote(name));
        problems
            .report(Gravity::Tolerated, named.name_span, &message(""))
            .fixed_by("Use the name here", vec![mention]);
    }
}

fn target(schema: &Schema, definitions: &Definitions, mention: &Mention, problems: &mut Problems) -> NodeId {
    // As in Avro Java, a short name falls back to the type that has no namespace.
    let candidates = [mention.name.full(), &mention.written].map(|name| definitions.get(name).copied());
    let mut candidates = candidates.into_iter().flatten();
    let comes_first = |&id: &NodeId| {
        let definition = schema.node(id).span;
        definition.source != mention.span.source || definition.start < mention.span.start
    };
    if let Some(id) = candidates.clone().find(comes_first) {
        let node = schema.node(id);
        if node.tag() != mention.name.full() && node.span.contains(mention.span) {
            let message = format!(
                "Here `{}` means `{}`, and Avro Java does not fall back on a type that is still being defined. Give the outer type a namespace, and use its full name.",
                mention.written,
                mention.name.full()
            );
            problems.error(mention.span, &message);
        } else if let Some(bare) = mention.written.strip_prefix('.') {
            problems
                .error(mention.span, "A type's name cannot start with a dot.")
                .fixed_by_writing(mention.span, Some(bare));
        }
        return id;
    }
    if let Some(id) = candidates.next() {
        let message = format!(
            "`{}` is used before it is defined. Move the definition to its first use: only Avro Java 1.12 accepts this order.",
            mention.written
        );
        problems.error(mention.span, &message).refused_by_registry(false);
        return id;
    }
    let meant = if problems.is_full() { None } else { likely_meant(schema, &mention.written) };
    problems.fatal(mention.span, &unknown_type(mention, meant)).fixed_by_writing(mention.span, meant);
    PLACEHOLDER
}

fn likely_meant<'a>(schema: &'a Schema, written: &str) -> Option<&'a str> {
    let names = || schema.nodes.iter().filter_map(|node| node.named()).map(|named| &named.name);
    match written.to_ascii_lowercase().as_str() {
        "integer" | "int32" | "short" => Some("int"),
        "int64" | "bigint" => Some("long"),
        "bool" => Some("boolean"),
        "str" | "text" | "varchar" => Some("string"),
        "number" | "float64" => Some("double"),
        "binary" | "blob" => Some("bytes"),
        "record" | "enum" | "fixed" | "array" | "map" if written.starts_with(char::is_lowercase) => None,
        _ => names().find(|name| name.short() == written).map(Name::full).or_else(|| {
            let complex = ["record", "enum", "fixed", "array", "map"];
            closest(
                written,
                PRIMITIVES
                    .into_iter()
                    .chain(complex)
                    .chain(names().flat_map(|name| [name.short(), name.full()])),
            )
        }),
    }
}

fn unknown_type(mention: &Mention, meant: Option<&str>) -> String {
    let written = mention.written.as_str();
    let nest = |rest| {
        format!(
            "`{written}` needs an object of its own: write `\"type\": {{\"type\": \"{written}\", {rest}}}`."
        )
    };
    match written {
        "array" => nest("\"items\": …"),
        "map" => nest("\"values\": …"),
        "record" => nest("\"name\": …, \"fields\": […]"),
        "enum" => nest("\"name\": …, \"symbols\": […]"),
        "fixed" => nest("\"name\": …, \"size\": …"),
        "union" => "A union is written as a list of types, such as [\"null\", \"string\"].".to_owned(),
        _ if crate::logical::names().any(|name| name == written) => {
            format!(
                "`{written}` is a logical type. Put it on a primitive: {{\"type\": …, \"logicalType\": \"{written}\"}}."
            )
        }
        _ if meant.is_some() => format!("Unknown type `{written}`.{}", did_you_mean(meant)),
        _ => format!(
            "Unknown type `{}`. Define it before this point, or supply its schema under references.",
            mention.name.full()
        ),
    }
}

fn checked_union(schema: &Schema, branches: Vec<Use>, span: Span, problems: &mut Problems) -> Union {
    if branches.is_empty() {
        problems.warning(span, "This union has no branches, so no value of it can be written.");
    }
    for branch in branches.iter().filter(|branch| schema.node(branch.node).is_union()) {
        problems.fatal(
            branch.span,
            "A union cannot sit directly inside another. Move its branches into the outer one.",
        );
    }
    let (union, repeats) = Union::new(branches, schema);
    let unreadable = union.branches.iter().any(|branch| branch.node == PLACEHOLDER);
    for branch in repeats.into_iter().map(|index| union.branches[index]) {
        let node = schema.node(branch.node);
        if !(node.is_union() || unreadable && node.is_null()) {
            let message = format!(
                "This union already has a `{}` branch, and can hold only one, whatever its items or logical type. Remove one, or wrap it in a record.",
                node.tag()
            );
            problems.fatal(branch.span, &message);
        }
    }
    union
}
