//! Joins the files that are used into one list of nodes, with each mention replaced by its definition. Then
//! checks what depends on that: unions, and types that are defined more than once.

use super::Definition;
use super::names::check_mention;
use super::selection::Selection;
use crate::schema::MistakeKind::*;
use crate::schema::{
    Amendment, FileRole, Kind, Mistake, Node, NodeId, PLACEHOLDER, Sameness, Schema, SchemaFile, Union, Use,
};
use crate::syntax::{Declarations, MENTION};
use crate::text::Span;
use hashbrown::{HashMap, HashSet};

/// Returns, for each file, whether its mistakes are the schema's.
pub fn link(schema: &mut Schema, mut read: Vec<Declarations>, selection: Selection) -> Vec<bool> {
    let Selection { targets, ties, suspects, unknown_names, mistakes } = selection;
    (schema.unknown_names, schema.mistakes) = (unknown_names, mistakes);
    if !read[0].is_read() {
        read[0].nodes.push(Node::placeholder());
    }
    let (mut nodes, mut offsets) = (Vec::new(), Vec::new());
    for (file, declarations) in schema.files.iter().zip(&mut read) {
        offsets.push(nodes.len() as NodeId);
        schema.mistakes.append(&mut declarations.mistakes);
        if file.role != FileRole::Unused {
            nodes.append(&mut declarations.nodes);
        }
    }
    offsets.push(nodes.len() as NodeId);
    schema.nodes = nodes.into();
    let id_of = |definition: Definition| offsets[definition.file] + definition.node;
    for (file, declarations) in read.iter().enumerate() {
        let join = |of: &mut Use| {
            of.node = match of.node {
                PLACEHOLDER => PLACEHOLDER,
                id if id & MENTION != 0 => targets[file][(id & !MENTION) as usize].map_or(PLACEHOLDER, id_of),
                id => offsets[file] + id,
            }
        };
        for node in &mut schema.nodes_mut()[offsets[file] as usize..offsets[file + 1] as usize] {
            match &mut node.kind {
                Kind::Array(of) | Kind::Map(of) => join(of),
                Kind::Record(record) => record.fields.iter_mut().for_each(|field| join(&mut field.of)),
                Kind::Union(union) => union.branches.iter_mut().for_each(join),
                _ => {}
            }
        }
        if file == 0 {
            schema.top = declarations.top;
            schema.top.iter_mut().for_each(join);
        }
        for (mention, target) in declarations.mentions.iter().zip(&targets[file]) {
            let Some(target) = target.map(|target| &schema.nodes[id_of(target) as usize]) else { continue };
            check_mention(mention, target, schema.files[file].syntax, &mut schema.mistakes);
        }
    }
    (0..schema.nodes.len()).for_each(|id| index_union(schema, id));
    let ties: Vec<_> = ties.into_iter().map(|(span, pair)| (span, pair.map(id_of))).collect();
    let mut counts: Vec<bool> =
        schema.files.iter().map(|file| file.role == FileRole::Own || file.given.name.is_empty()).collect();
    suspects.into_iter().for_each(|file| counts[file] = true);
    let in_use = types_in_use(schema);
    in_use.iter().for_each(|&id| counts[schema.node(id).span.file as usize] = true);
    let repeats = check_repeats(schema, &in_use, &ties);
    schema.mistakes.extend(repeats);
    schema.types = distinct(schema, named_from(schema, |file| file.role == FileRole::Own));
    counts
}

fn distinct(schema: &Schema, mut types: Vec<NodeId>) -> Vec<NodeId> {
    let mut names = HashSet::new();
    types.retain(|&id| names.insert(schema.node(id).tag()));
    types
}

/// The named types of the `wanted` files and all that those lead to, in the order of the files.
fn named_from(schema: &Schema, wanted: fn(&SchemaFile) -> bool) -> Vec<NodeId> {
    let ids = || 0..schema.nodes.len() as NodeId;
    let is_wanted = |&id: &NodeId| wanted(schema.file_of(schema.node(id).span));
    let mut is_reached = vec![schema.files.len() == 1; schema.nodes.len()];
    if schema.files.len() > 1 {
        let starts = ids().filter(is_wanted).chain(schema.top.map(|top| top.node));
        schema.uses_from(starts.collect()).for_each(|id| is_reached[id as usize] = true);
    }
    let is_named = |id: NodeId| schema.node(id).named().is_some_and(|named| named.name_span.end > 0);
    let mut named: Vec<NodeId> = ids().filter(|&id| is_reached[id as usize] && is_named(id)).collect();
    named.sort_by_cached_key(|&id| schema.node(id).span.position());
    named
}

fn types_in_use(schema: &Schema) -> Vec<NodeId> {
    named_from(schema, |file| file.role == FileRole::Own || file.is_required)
}

fn check_repeats(schema: &Schema, in_use: &[NodeId], ties: &[(Span, [NodeId; 2])]) -> Vec<Mistake> {
    let (mut firsts, mut in_conflict, mut found) = (HashMap::new(), HashSet::new(), Vec::new());
    let repeats = in_use.iter().filter_map(|&id| {
        let first = *firsts.entry(schema.node(id).tag()).or_insert(id);
        (first != id).then_some((None, [first, id]))
    });
    for (mention, [first, again]) in ties.iter().map(|&(span, pair)| (Some(span), pair)).chain(repeats) {
        let (files, name) = ([first, again].map(|id| schema.node(id).span.file), schema.node(first).tag());
        let is_alike = schema.same_type(first, schema, again, Sameness::Type);
        let elsewhere = files[0] != files[1];
        // Where a reference must be taken as it is, the main file's own copy is the one to give way.
        let is_redefinition = !elsewhere || files[0] == 0 && schema.files[files[1] as usize].is_required;
        let node = schema.node(if elsewhere && is_redefinition { first } else { again });
        let span = mention.or(node.named().map(|named| named.name_span)).unwrap_or_default();
        if is_redefinition && mention.is_none() {
            let mistake =
                found.push_mut(Mistake::new(span, Redefined { name: name.to_owned(), is_alike, elsewhere }));
            mistake
                .repair
                .extend(is_alike.then(|| Amendment::Write { at: node.span, word: name.to_owned() }));
        } else if !is_alike && in_conflict.insert(name) {
            found.push(Mistake::new(span, Conflict { name: name.to_owned(), files }));
        }
    }
    found
}

fn index_union(schema: &mut Schema, id: usize) {
    let Kind::Union(unlinked) = &mut schema.nodes_mut()[id].kind else { return };
    let (union, repeats) = Union::new(std::mem::take(&mut unlinked.branches), schema);
    let Schema { nodes, mistakes, .. } = schema;
    let mut report = |span, kind| mistakes.push(Mistake::new(span, kind));
    if union.branches.is_empty() {
        report(nodes[id].span, EmptyUnion);
    }
    for branch in union.branches.iter().filter(|branch| nodes[branch.node as usize].is_union()) {
        report(branch.span, NestedUnion);
    }
    let is_incomplete = union.branches.iter().any(|branch| branch.node == PLACEHOLDER);
    for branch in repeats.into_iter().map(|index| union.branches[index]) {
        let node = &nodes[branch.node as usize];
        if !(node.is_union() || is_incomplete && node.is_null()) {
            report(branch.span, RepeatedBranch(node.tag().to_owned()));
        }
    }
    if let Kind::Union(slot) = &mut schema.nodes_mut()[id].kind {
        **slot = union;
    }
}
