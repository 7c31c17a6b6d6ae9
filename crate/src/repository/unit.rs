//! What is compared: a file's top-level schema, or in IDL or a protocol each named type. A `.proto`
//! file is compared whole, as a registry compares it.

use super::tree::Tree;
use crate::schema::{Named, NodeId, Schema, Syntax};

#[derive(Clone, Copy)]
pub struct Unit<'a> {
    pub path: &'a str,
    /// Where to look for it at the base: its own path, unless it is known to have moved.
    pub known_as: &'a str,
    pub schema: &'a Schema,
    pub root: NodeId,
    pub is_reference: bool,
}

impl<'a> Unit<'a> {
    pub fn all_in(tree: &'a Tree, file: usize) -> Vec<Self> {
        let (schema, path) = (tree.schema(file), tree.path(file));
        let whole = Self {
            path,
            known_as: path,
            schema,
            root: schema.root.node,
            is_reference: tree.entry(file).is_reference,
        };
        if !schema.is_avro() {
            return vec![whole];
        }
        let mut units: Vec<Self> = whole.types_in_file().filter(|_| !whole.is_json()).collect();
        units.extend(whole.top().filter(|top| units.iter().all(|unit| unit.root != top.root)));
        // A file that cannot be read still holds its place.
        units.extend((units.is_empty() && !schema.is_usable()).then_some(whole));
        units
    }

    pub fn is_json(&self) -> bool {
        self.schema.files[0].syntax == Syntax::Json
    }

    pub fn top(self) -> Option<Self> {
        self.schema.top.map(|top| Self { root: top.node, ..self })
    }

    /// Every named type that its file defines, at any depth.
    pub fn types_in_file(self) -> impl Iterator<Item = Self> {
        let own: Vec<NodeId> = match &self.schema.tagged {
            Some(model) => model.own_types().map(|(id, _)| id).collect(),
            None => {
                self.schema.types.iter().copied().filter(|&id| self.schema.node(id).span.file == 0).collect()
            }
        };
        own.into_iter().map(move |root| Self { root, ..self })
    }

    /// The types that it goes by: itself, or the messages of a whole `.proto` file.
    pub fn faces(self) -> Vec<Self> {
        if self.schema.is_avro() { vec![self] } else { self.members().collect() }
    }

    pub fn identity(&self) -> (&'a str, NodeId) {
        (self.path, self.root)
    }

    pub fn named(&self) -> Option<&'a Named> {
        self.schema.node(self.root).named()
    }

    pub fn name(&self) -> Option<&'a str> {
        self.schema.node(self.root).full_name()
    }

    /// Whether its file is about it.
    pub fn is_main(&self) -> bool {
        self.schema.default_root == Some(self.root)
    }

    /// The named types at the top of a schema that has no name, such as a file that is a list of types.
    pub fn members(self) -> impl Iterator<Item = Self> {
        let parts = self.schema.node(self.root).parts().filter(move |_| self.named().is_none());
        parts.map(move |of| Self { root: of.node, ..self }).filter(|member| member.named().is_some())
    }
}
