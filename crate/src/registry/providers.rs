//! Which of an import's files gives a schema the named types that it uses but does not define.

use crate::error::{Error, ErrorKind};
use crate::load::{Definers, Definition};
use crate::schema::{Name, NodeId, Sameness, Schema};
use crate::text::list;

/// Files, each loaded on its own, by the types that they define.
pub struct Providers<'a> {
    pub schemas: &'a [Schema],
    definers: Definers<'a>,
}

impl<'a> Providers<'a> {
    pub fn new(schemas: &'a [Schema]) -> Self {
        let mut definers = Definers::default();
        for (file, schema) in schemas.iter().enumerate() {
            let outermost: Vec<NodeId> = schema.branches(&schema.root).iter().map(|of| of.node).collect();
            definers.add(file, schema.nodes(), &outermost);
        }
        Self { schemas, definers }
    }

    /// The nearest files that define `name`, one for each distinct definition, in their own order.
    pub fn nearest<D: Ord>(&self, name: &Name, distance: impl Fn(usize) -> D) -> Vec<usize> {
        let spellings = [name.full(), name.short()].map(|name| self.definers.nearest(name, &distance));
        let mut distinct: Vec<Definition> = Vec::new();
        for own in spellings.into_iter().find(|found| !found.is_empty()).unwrap_or_default() {
            let agrees = |theirs: &Definition| {
                let (schema, other) = (&self.schemas[own.file], &self.schemas[theirs.file]);
                schema.unknown_names == other.unknown_names
                    && schema.same_type(own.node, other, theirs.node, Sameness::Type)
            };
            if !distinct.iter().any(agrees) {
                distinct.push(own);
            }
        }
        distinct.iter().map(|definition| definition.file).collect()
    }
}

pub fn defined_differently<'a>(name: &Name, files: impl Iterator<Item = &'a str>) -> Error {
    Error::new(
        ErrorKind::Ambiguous,
        format!("`{}` is defined differently by {}.", name.full(), list(files, "and")),
    )
}
