//! A parsed schema: nodes linked by index, so recursion needs no cycles of pointers. Everything keeps
//! its span, because mistakes, findings and fixes all point back into the user's text.

mod attributes;
mod defaults;
mod equality;
mod fingerprint;
mod java_defaults;
mod link;
mod logical_type;
mod names;
mod node;
mod parse;
mod print;
mod problem;
#[cfg(feature = "full")]
pub mod providers;
mod quick_fixes;
mod source;
mod union;

pub(crate) use attributes::member;
pub use fingerprint::Fingerprints;
pub use names::{Name, NameIndex};
pub use node::{Enum, Field, FieldDefault, Fixed, Kind, Named, Node, NodeId, PRIMITIVES, Record, Use};
pub use print::Style;
pub use problem::{Gravity, Problem, QuickFix};
pub use source::Source;
pub use union::{Shape, Takers, Union};

use crate::error::Error;
use crate::text::Span;

#[derive(Debug)]
pub struct Schema {
    nodes: Vec<Node>,
    pub root: Use,
    /// The schema's own text, then each reference.
    pub sources: Vec<Source>,
    pub problems: Vec<Problem>,
    /// Names that are used but never defined.
    pub unknown_names: Vec<Name>,
}

impl Schema {
    /// Parses as much as it can and lists every mistake. Use the result only if it `is_usable`.
    pub fn analyse(text: &str, references: &[String]) -> Self {
        parse::parse(text, references)
    }

    /// Fails at the first mistake.
    pub fn parse(text: &str, references: &[String]) -> Result<Self, Error> {
        Self::analyse(text, references).without(Gravity::Tolerated)
    }

    /// Fails only at a mistake that leaves the bytes undefined.
    pub fn parse_lenient(text: &str, references: &[String]) -> Result<Self, Error> {
        Self::analyse(text, references).without(Gravity::Fatal)
    }

    fn without(self, gravity: Gravity) -> Result<Self, Error> {
        match self.first_problem(gravity) {
            Some(problem) => Err(problem.error.clone()),
            None => Ok(self),
        }
    }

    pub fn first_problem(&self, at_least: Gravity) -> Option<&Problem> {
        self.problems.iter().find(|problem| problem.gravity >= at_least)
    }

    pub fn has_error(&self) -> bool {
        self.first_problem(Gravity::Error).is_some()
    }

    pub fn is_usable(&self) -> bool {
        self.first_problem(Gravity::Fatal).is_none()
    }

    /// The first mistake for which Confluent's registry refuses this as a new version.
    pub fn registry_refusal(&self) -> Option<&Problem> {
        self.problems.iter().find(|problem| problem.refused_by_registry)
    }

    /// The full names of the types that it and its references define.
    pub fn defined_names(&self) -> impl Iterator<Item = &str> {
        self.nodes.iter().filter_map(|node| Some(node.named()?.name.full()))
    }

    /// Each use of a type that the root leads to, in reading order. A record is entered only once.
    pub fn uses(&self) -> impl Iterator<Item = NodeId> {
        let (mut waiting, mut entered) = (vec![self.root.node], vec![false; self.nodes.len()]);
        std::iter::from_fn(move || {
            let id = waiting.pop()?;
            match &self.node(id).kind {
                _ if std::mem::replace(&mut entered[id as usize], true) => {}
                Kind::Array(of) | Kind::Map(of) => waiting.push(of.node),
                Kind::Union(union) => waiting.extend(union.branches.iter().rev().map(|of| of.node)),
                _ => waiting.extend(self.fields(id).iter().rev().map(|field| field.of.node)),
            }
            Some(id)
        })
    }

    #[inline(always)]
    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub fn text(&self, span: Span) -> &str {
        self.sources[span.source as usize].json().get(span.range()).unwrap_or_default()
    }

    /// The fields of a record, and none for any other type.
    pub fn fields(&self, id: NodeId) -> &[Field] {
        match &self.node(id).kind {
            Kind::Record(record) => &record.fields,
            _ => &[],
        }
    }

    /// A union's branches, or any other type as its own only branch.
    pub fn branches<'a>(&'a self, of: &'a Use) -> &'a [Use] {
        match &self.node(of.node).kind {
            Kind::Union(union) => &union.branches,
            _ => std::slice::from_ref(of),
        }
    }

    /// A type as a person would say it: `long`, `decimal(9,2)`, `array<Line>`, `[null, string]`.
    pub fn label(&self, id: NodeId) -> String {
        self.label_within(id, 3)
    }

    fn label_within(&self, id: NodeId, levels: u32) -> String {
        let node = self.node(id);
        let inner = |of: &Use| self.label_within(of.node, levels - 1);
        match (&node.kind, node.named(), node.logical) {
            (_, _, Some(logical)) => logical.label(),
            (_, Some(named), _) => named.name.short().to_owned(),
            (Kind::Array(of) | Kind::Map(of), ..) if levels > 0 => format!("{}<{}>", node.tag(), inner(of)),
            (Kind::Union(union), ..) if levels > 0 => {
                let shown: Vec<String> = union.branches.iter().take(6).map(inner).collect();
                format!("[{}{}]", shown.join(", "), if union.branches.len() > 6 { ", …" } else { "" })
            }
            _ => node.tag().to_owned(),
        }
    }
}
