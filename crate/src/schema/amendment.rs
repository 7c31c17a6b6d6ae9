//! What a fix means, in no syntax. Each syntax spells these as minimal edits to its own text.

use super::{NodeId, Use};
use crate::text::{Edit, Span};

/// An `owner` is the span of a type's definition, or of a field.
#[derive(Clone, Debug, PartialEq)]
pub enum Amendment {
    /// Mends something that only the file's own syntax has, such as a semicolon.
    Respell(Edit),
    /// Puts a name or a word in place of what is there.
    Write {
        at: Span,
        word: String,
    },
    /// Like `Write`, but keeps any namespace that the name is written with.
    Rename {
        at: Span,
        short: String,
    },
    AddAlias {
        owner: Span,
        alias: String,
    },
    RemoveAliases {
        owner: Span,
        indexes: Vec<usize>,
    },
    Set {
        owner: Span,
        attribute: Attribute,
        json: String,
    },
    RemoveDefault {
        field: Span,
    },
    AddSymbols {
        owner: Span,
        symbols: Vec<String>,
    },
    RemoveSymbols {
        owner: Span,
        indexes: Vec<usize>,
    },
    AddField {
        record: NodeId,
        name: String,
        of: Copied,
    },
    SetType {
        slot: Slot,
        to: Copied,
    },
    /// These three take a type that is no union for a union of one.
    AddNullFirst {
        slot: Slot,
    },
    AddBranches {
        slot: Slot,
        branches: Vec<Copied>,
    },
    MoveBranchFirst {
        slot: Slot,
        index: usize,
    },
    RemoveBranches {
        slot: Slot,
        indexes: Vec<usize>,
    },
    /// From a field to the type at `to`, with its precision and scale.
    MoveLogicalType {
        field: Span,
        to: Span,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Attribute {
    Default,
    Size,
    Precision,
    Scale,
}

/// A place where a type is written. In IDL several fields can share one, so this says whose is meant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slot {
    pub of: Use,
    pub field: Option<Span>,
}

/// A type of the other schema in a comparison.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Copied {
    pub node: NodeId,
    pub clash: Clash,
}

/// What to do when a copied type has a name that this schema already uses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Clash {
    UseExisting,
    /// Define it in another namespace, with an alias for the original.
    Move,
}

impl Attribute {
    pub fn key(self) -> &'static str {
        ["default", "size", "precision", "scale"][self as usize]
    }
}
