//! What differs between two versions of a schema, and what each difference does to old and new readers.
//! Findings are not a diff: they say nothing of a change that harms no one.

mod attributes;
mod branches;
mod effects;
mod tagged;
mod trail;
mod walk;

pub use effects::{Effect, ExplainedChange, Table, TableRow};

use crate::compat::Spot;
use crate::error::Error;
use crate::schema::{NodeId, Schema};
use crate::text::{Span, paths};
use serde::Serialize;
use tsify::Tsify;

/// In the order in which they are likely to be the cause of a finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum ChangeKind {
    Added,
    Removed,
    Retyped,
    /// These three are a Protobuf field's.
    Number,
    Label,
    Oneof,
    /// By an alias, or under one number.
    Renamed,
    Namespace,
    Size,
    Symbols,
    Default,
    Aliases,
    Property,
    /// The fields of a record come in another order.
    Reordered,
    /// A field's sort order.
    Order,
    Doc,
    Reserved,
    /// Nothing differs here, yet there is a finding. Only a table has such a row.
    None,
}

pub struct Difference {
    pub kind: ChangeKind,
    pub path: String,
    /// The new version's named type that it is in, and the path from there.
    pub owner: Option<NodeId>,
    pub member: String,
    pub key: Option<String>,
    pub before: Option<String>,
    pub after: Option<String>,
    pub predicate: String,
    /// In the old version, then in the new one.
    pub spans: [Span; 2],
    /// Where the findings are that it can cause.
    spots: Vec<Spot>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Tsify)]
pub struct SchemaChange {
    pub kind: ChangeKind,
    /// As in findings, in the new version's names where it has them.
    pub path: String,
    /// The full name of the type that it is in.
    #[serde(rename = "type")]
    pub owner: Option<String>,
    /// That type's short name and the path from there, as in `Address.zip`.
    pub name: String,
    /// Which property, if the kind is `property`.
    pub key: Option<String>,
    /// A type, a name or a doc as text. A default, a property or a list as JSON.
    pub before: Option<String>,
    pub after: Option<String>,
    /// What happened, in words that follow the name.
    pub description: String,
}

pub fn diff(before: &Schema, after: &Schema) -> Result<Vec<Difference>, Error> {
    if before.is_avro() && after.is_avro() {
        walk::diff(before, after)
    } else {
        tagged::diff([before, after])
    }
}

/// `Order` and `lines[]` make `Order.lines[]`.
pub fn member_of(owner: &str, member: &str) -> String {
    [owner, if owner.is_empty() || member.is_empty() { "" } else { "." }, member].concat()
}

impl Difference {
    pub fn view(&self, after: &Schema) -> SchemaChange {
        let owner = self.owner.and_then(|id| after.node(id).named()).map(|named| &named.name);
        let name = member_of(owner.map_or("", |name| name.short()), &self.member);
        let file = paths::parts(&after.files[0].given.name).pop().filter(|file| !file.is_empty());
        SchemaChange {
            kind: self.kind,
            path: self.path.clone(),
            owner: owner.map(|name| name.full().to_owned()),
            name: if name.is_empty() { file.unwrap_or("(top level)").to_owned() } else { name },
            key: self.key.clone(),
            before: self.before.clone(),
            after: self.after.clone(),
            description: self.predicate.clone(),
        }
    }
}
