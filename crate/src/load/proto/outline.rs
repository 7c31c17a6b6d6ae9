//! The nodes of a `.proto` schema: its types by name, and the fields by which they hold each other.

use crate::json::Snippet;
use crate::schema::tagged::{self, Model};
use crate::schema::{Enum, Field, Kind, Named, Node, NodeId, Record, Union, Use};

/// Each type is at its own position. The last node is the whole file, as a union of its messages.
pub fn outline(model: &Model) -> Vec<Node> {
    let (scalar, mut further) = (model.types.len() as NodeId, vec![Node::placeholder()]);
    let mut used = |field: &tagged::Field| {
        let of = Use { node: field.of.id().unwrap_or(scalar), span: field.type_span };
        if !field.is_repeated() || model.entry_of(field).is_some() {
            return of;
        }
        further.push(Node::new(Kind::Array(of), of.span));
        Use { node: scalar + further.len() as NodeId - 1, ..of }
    };
    let node = |own: &tagged::Type| {
        let named = Named { name: own.name.clone(), name_span: own.name_span, ..Named::default() };
        let field = |field: &tagged::Field, of| Field {
            name: field.name.clone(),
            key: Snippet::default(),
            of,
            default: None,
            doc: None,
            order: Default::default(),
            aliases: Vec::new(),
            properties: Vec::new(),
            span: field.span,
            name_span: field.name_span,
        };
        let kind = match &own.fields[..] {
            [_, value] if own.is_entry => Kind::Map(used(value)),
            _ if own.is_enum => Kind::Enum(Box::new(Enum {
                named,
                symbols: Vec::new(),
                default: None,
                index: Default::default(),
            })),
            all => {
                let fields = all.iter().map(|it| field(it, used(it))).collect();
                Kind::Record(Box::new(Record { named, is_error: false, fields, index: Default::default() }))
            }
        };
        Node::new(kind, own.span)
    };
    let mut nodes: Vec<Node> = model.types.iter().map(node).collect();
    let messages = model.own_types().filter(|(_, own)| !own.is_enum && own.parent.is_none());
    let whole = Union::unlinked(messages.map(|(node, own)| Use { node, span: own.span }).collect());
    nodes.extend(further.into_iter().chain([Node::new(Kind::Union(Box::new(whole)), Default::default())]));
    nodes
}
