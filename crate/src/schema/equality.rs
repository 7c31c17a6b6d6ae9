//! When two definitions are the same type. As in Avro Java, the order of properties does not count.

use super::{Field, Kind, Node, NodeId, Property, Schema};
use crate::json::same_json;
use hashbrown::HashSet;

#[derive(Clone, Copy, PartialEq)]
pub enum Sameness {
    /// As Java's `equals`, which looks at neither aliases nor docs.
    Java,
    /// Two copies of one definition, whose docs may differ.
    Type,
    /// Two texts that a registry takes for one version, so docs count too.
    Version,
}

fn same_set<T: PartialEq>(first: &[T], second: &[T]) -> bool {
    first == second
        || first.iter().all(|item| second.contains(item)) && second.iter().all(|item| first.contains(item))
}

fn same_properties(first: &[Property], second: &[Property]) -> bool {
    let is_matched = |a: &Property| second.iter().any(|b| a.key == b.key && same_json(&a.json, &b.json));
    first == second || first.len() == second.len() && first.iter().all(is_matched)
}

impl Sameness {
    fn of_fields(self, first: &Field, second: &Field) -> bool {
        let [own, theirs] = [first, second].map(|field| field.default.as_ref().map_or("", |it| &it.json));
        first.name == second.name
            && first.order == second.order
            && same_json(own, theirs)
            && (self == Self::Java || same_set(&first.aliases, &second.aliases))
            && same_properties(&first.properties, &second.properties)
            && (self != Self::Version || first.doc == second.doc)
    }

    fn of_nodes(self, first: &Node, second: &Node) -> bool {
        let insides_agree = match (&first.kind, &second.kind) {
            (Kind::Enum(a), Kind::Enum(b)) => a.default == b.default,
            (Kind::Record(a), Kind::Record(b)) => {
                a.fields.iter().zip(&b.fields).all(|(a, b)| self.of_fields(a, b))
            }
            _ => true,
        };
        let names_agree = first.named().zip(second.named()).is_none_or(|(a, b)| {
            a.name == b.name
                && (self == Self::Java || same_set(&a.aliases, &b.aliases))
                && (self != Self::Version || a.doc == b.doc)
        });
        insides_agree && names_agree && same_properties(&first.properties, &second.properties)
    }
}

impl Schema {
    /// Whether a named type of the next version is one of this one's, perhaps under another name.
    #[cfg(feature = "full")]
    pub fn becomes(&self, own: NodeId, next: &Self, theirs: NodeId) -> bool {
        let Some((old, new)) = self.node(own).named().zip(next.node(theirs).named()) else { return false };
        // Two types that exist side by side are not one type renamed.
        let coexist = || {
            self.file_of(self.node(own).span).is_kept || next.defines(&old.name) || self.defines(&new.name)
        };
        old.name == new.name || old.is_related_to(new) && !coexist()
    }

    pub fn same_type(&self, own: NodeId, other: &Self, theirs: NodeId, sameness: Sameness) -> bool {
        self.is_alike(own, other, theirs, &|own, theirs| {
            sameness.of_nodes(self.node(own), other.node(theirs))
        })
    }

    /// Whether two types are built the same way all the way down, and `agree` holds for each pair of their parts.
    pub fn is_alike(
        &self,
        own: NodeId,
        other: &Self,
        theirs: NodeId,
        agree: &dyn Fn(NodeId, NodeId) -> bool,
    ) -> bool {
        let (mut waiting, mut seen) = (vec![(own, theirs)], HashSet::new());
        while let Some((own, theirs)) = waiting.pop() {
            let (first, second) = (self.node(own), other.node(theirs));
            let is_built_alike = match (&first.kind, &second.kind) {
                _ if !seen.insert((own, theirs)) => continue,
                (Kind::Array(a), Kind::Array(b)) | (Kind::Map(a), Kind::Map(b)) => {
                    waiting.push((a.node, b.node));
                    true
                }
                (Kind::Union(a), Kind::Union(b)) => {
                    waiting.extend(a.branches.iter().zip(&b.branches).map(|(a, b)| (a.node, b.node)));
                    a.branches.len() == b.branches.len()
                }
                (Kind::Record(a), Kind::Record(b)) => {
                    waiting.extend(a.fields.iter().zip(&b.fields).map(|(a, b)| (a.of.node, b.of.node)));
                    a.fields.len() == b.fields.len()
                }
                (Kind::Enum(a), Kind::Enum(b)) => a.symbols == b.symbols,
                (a, b) => a.same_as(b) && first.fixed_size() == second.fixed_size(),
            };
            if !(is_built_alike && agree(own, theirs)) {
                return false;
            }
        }
        true
    }
}
