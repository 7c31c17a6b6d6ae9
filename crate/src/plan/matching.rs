//! Which types match, and which branch of a reader's union reads a value.

use super::Ambiguity;
use crate::limits::COMPARED_BRANCHES;
use crate::schema::{BranchCandidates, Kind, Named, Node, Record, Schema, Shape, Union, Use};

/// Namespaces are ignored, except in an alias.
pub fn names_match(writer: &Named, reader: &Named) -> bool {
    writer.name.short() == reader.name.short() || reader.aliases.contains(&writer.name)
}

pub fn promotes(writer: &Node, reader: &Node) -> bool {
    writer.kind.promotes_to(&reader.kind)
}

/// Which of the branches of `of` reads a value. As in Avro Java, the same type and full name wins over
/// an earlier branch that merely matches.
pub fn reading_branch(written: &Node, reader: &Schema, of: &Use) -> Option<usize> {
    let branches = reader.branches(of);
    let branch = |index: usize| reader.node(branches[index].node);
    let alike = |node: &Node| written.kind.same_as(&node.kind) && written.fixed_size() == node.fixed_size();
    let exact = match &reader.node(of.node).kind {
        Kind::Union(union) => union.position(reader, written.tag()),
        _ => (branch(0).tag() == written.tag()).then_some(0),
    };
    let first = |wanted: &dyn Fn(&Node) -> bool| (0..branches.len()).find(|&index| wanted(branch(index)));
    exact.filter(|&index| alike(branch(index))).or_else(|| match written.named() {
        None => first(&|node| promotes(written, node)),
        Some(named) => {
            let matches = |node: &Node| node.named().is_some_and(|other| names_match(named, other));
            first(&|node| {
                alike(node) && node.named().is_some_and(|other| other.aliases.contains(&named.name))
            })
            .or_else(|| first(&|node| alike(node) && matches(node)))
            // A fixed of another size cannot read it, but is the clearest thing to report.
            .or_else(|| first(&|node| written.kind.same_as(&node.kind) && matches(node)))
        }
    })
}

/// Whether `other` might accept an object that has exactly the fields of `record`.
fn could_hold(other: &Node, record: &Record) -> bool {
    match &other.kind {
        Kind::Record(other) => {
            record.fields.iter().all(|field| other.position(&field.name).is_some())
                && other
                    .fields
                    .iter()
                    .all(|field| field.default.is_some() || record.position(&field.name).is_some())
        }
        _ => other.shapes().contains(&Shape::Object),
    }
}

/// Rules out most clashes in advance, so that the decoder seldom has to ask the encoder about a value.
pub fn ambiguity(schema: &Schema, union: &Union, branch: usize) -> Ambiguity {
    let node = schema.node(union.branches[branch].node);
    let others = union.branches.iter().enumerate().filter(|&(index, _)| index != branch);
    let mut others = others.map(|(index, other)| (index, schema.node(other.node)));
    let shared = |shape: &Shape| union.candidates(*shape) == BranchCandidates::Several;
    let contested = match &node.kind {
        _ if !node.shapes().iter().any(shared) => false,
        _ if union.branches.len() > COMPARED_BRANCHES => true,
        Kind::Record(record) => others.any(|(_, other)| could_hold(other, record)),
        // These cost nothing in their own branch, so only an earlier one that also costs nothing can win.
        Kind::String => others.any(|(index, other)| {
            index < branch && (matches!(other.kind, Kind::Enum(_)) || other.logical.is_some())
        }),
        Kind::Int | Kind::Long if node.logical.is_none() => {
            others.any(|(index, other)| index < branch && matches!(other.kind, Kind::Int | Kind::Long))
        }
        _ => true,
    };
    match &node.kind {
        _ if contested => Ambiguity::Branch,
        Kind::Record(record) if record.fields.len() == 1 => Ambiguity::Tag,
        Kind::Map(_) => Ambiguity::Tag,
        _ => Ambiguity::None,
    }
}
