//! The model of a schema, whatever its syntax: nodes linked by index, so recursion needs no cycles of
//! pointers. It is whole, so nothing after `syntax` reads a schema's text again, and only `load` can make
//! one. Everything keeps its span, because mistakes, findings and fixes all point back into the user's files.

mod amendment;
mod equality;
mod file;
mod fingerprint;
mod mistake;
mod names;
mod node;
mod print;
#[cfg(feature = "full")]
mod proto_file;
#[cfg(feature = "full")]
mod proto_mistake;
#[cfg(feature = "full")]
mod revision;
#[cfg(feature = "full")]
pub mod tagged;
mod union;

pub use amendment::{Amendment, Attribute, Clash, Copied, Slot};
pub use equality::Sameness;
pub use file::{Escaping, FileRole, Inner, SchemaFile, SchemaText, Syntax};
pub use fingerprint::Fingerprints;
pub use mistake::{Expectation, IdlMistake, Mistake, MistakeKind, MistakeLevel, UnfitLogicalType};
pub use names::{Legality, Name, NameIndex, legality};
pub use node::{
    Enum, Field, FieldDefault, Fixed, Kind, Named, Node, NodeId, Order, PLACEHOLDER, PRIMITIVES, Property,
    Record, Use,
};
pub use print::Style;
#[cfg(feature = "full")]
pub use proto_file::{Extension, ProtoFile};
#[cfg(feature = "full")]
pub use proto_mistake::ProtoMistake;
#[cfg(feature = "full")]
pub use revision::{CopiedField, Revision};
pub use union::{BranchCandidates, Shape, Union};

use crate::error::{Error, ErrorKind};
use std::rc::Rc;

/// A clone shares the nodes and the files, so that one text can serve under several roots.
#[derive(Clone, Debug, Default)]
pub struct Schema {
    pub(crate) nodes: Rc<[Node]>,
    pub root: Use,
    /// The main file's top-level schema. A protocol has none, nor has IDL without a `schema` line.
    pub top: Option<Use>,
    /// What the root would be if none had been asked for.
    pub default_root: Option<NodeId>,
    /// The named types that can be the root, in the order of their files.
    pub types: Vec<NodeId>,
    /// The main file, then each reference.
    pub files: Rc<[SchemaFile]>,
    pub mistakes: Vec<Mistake>,
    /// Names that are used but never defined.
    pub unknown_names: Vec<Name>,
    /// The model of a `.proto`. The nodes are then only its outline: its types, and the fields by which they
    /// hold each other. That is enough to choose a root or to pair files, and `as_avro` guards all else.
    #[cfg(feature = "full")]
    pub tagged: Option<Rc<tagged::Model>>,
    #[cfg(feature = "full")]
    pub(crate) name_set: Rc<std::cell::OnceCell<hashbrown::HashSet<String>>>,
}

/// The root that stands for every message of a `.proto` file at once.
pub const WHOLE_FILE: &str = "*";

impl Schema {
    pub fn is_avro(&self) -> bool {
        !crate::builds::IS_FULL || self.files.first().is_none_or(|main| main.syntax != Syntax::Proto)
    }

    pub fn language(&self) -> &'static str {
        if self.is_avro() { "Avro" } else { "Protobuf" }
    }

    /// `what` starts the sentence that refuses any other language.
    pub fn as_avro(&self, what: &str) -> Result<&Self, Error> {
        let refusal =
            || Error::new(ErrorKind::Usage, format!("{what} needs an Avro schema, and this is Protobuf."));
        if self.is_avro() { Ok(self) } else { Err(refusal()) }
    }

    pub fn is_whole_file(&self) -> bool {
        !self.is_avro() && self.node(self.root.node).is_union()
    }

    pub fn first_mistake(&self, at_least: MistakeLevel) -> Option<&Mistake> {
        self.mistakes.iter().find(|mistake| mistake.kind.level() >= at_least)
    }

    pub fn has_error(&self) -> bool {
        self.first_mistake(MistakeLevel::Error).is_some()
    }

    pub fn is_usable(&self) -> bool {
        self.first_mistake(MistakeLevel::Fatal).is_none()
    }

    /// The full names of the types that it and its references define.
    pub fn defined_names(&self) -> impl Iterator<Item = &str> {
        self.nodes.iter().filter_map(Node::full_name)
    }

    #[cfg(feature = "full")]
    fn defines(&self, name: &Name) -> bool {
        self.name_set.get_or_init(|| self.type_names().into_iter().collect()).contains(name.full())
    }

    pub fn type_names(&self) -> Vec<String> {
        self.types.iter().map(|&id| self.node(id).tag().to_owned()).collect()
    }

    /// Each use of a type that the root leads to, in reading order. A record is entered only once.
    pub fn uses(&self) -> impl Iterator<Item = NodeId> {
        self.uses_from(vec![self.root.node])
    }

    pub fn uses_from(&self, mut waiting: Vec<NodeId>) -> impl Iterator<Item = NodeId> {
        let mut entered = vec![false; self.nodes.len()];
        std::iter::from_fn(move || {
            let id = waiting.pop()?;
            if !std::mem::replace(&mut entered[id as usize], true) {
                waiting.extend(self.node(id).parts().rev().map(|of| of.node));
            }
            Some(id)
        })
    }

    pub fn file_of(&self, span: crate::text::Span) -> &SchemaFile {
        &self.files[span.file as usize]
    }

    #[inline(always)]
    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    /// Only while loading, before anything shares them.
    pub(crate) fn nodes_mut(&mut self) -> &mut [Node] {
        Rc::get_mut(&mut self.nodes).unwrap_or_default()
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes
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
