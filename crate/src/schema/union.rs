//! Unions, and which of their branches could take a bare JSON value.

use super::{Kind, NameIndex, Node, Schema, Use};
use crate::logical::Logical;

#[derive(Debug, Default)]
pub struct Union {
    pub branches: Vec<Use>,
    tags: NameIndex,
    candidates: [BranchCandidates; 6],
}

/// The kinds of JSON value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Null,
    Boolean,
    Number,
    Text,
    Array,
    Object,
}

/// The branches that accept some value of one shape.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum BranchCandidates {
    #[default]
    None,
    One(u32),
    Several,
}

impl Shape {
    #[inline(always)]
    pub fn starting_with(byte: u8) -> Option<Self> {
        Some(match byte {
            b'n' => Self::Null,
            b't' | b'f' => Self::Boolean,
            b'-' | b'0'..=b'9' => Self::Number,
            b'"' => Self::Text,
            b'[' => Self::Array,
            b'{' => Self::Object,
            _ => return None,
        })
    }
}

impl Node {
    /// The shapes that a value of this type can have in any dialect.
    pub fn shapes(&self) -> &'static [Shape] {
        match (&self.kind, self.logical) {
            (_, Some(Logical::Duration)) => &[Shape::Object, Shape::Text],
            (_, Some(Logical::Decimal { .. } | Logical::BigDecimal | Logical::Temporal(_)))
            | (Kind::Float | Kind::Double, _) => &[Shape::Number, Shape::Text],
            (Kind::Null, _) => &[Shape::Null],
            (Kind::Boolean, _) => &[Shape::Boolean],
            (Kind::Int | Kind::Long, _) => &[Shape::Number],
            (Kind::Bytes | Kind::String | Kind::Enum(_) | Kind::Fixed(_), _) => &[Shape::Text],
            (Kind::Array(_), _) => &[Shape::Array],
            (Kind::Map(_) | Kind::Record(_), _) => &[Shape::Object],
            (Kind::Union(_), _) => &[],
        }
    }
}

impl Union {
    /// With no index yet, since its branches may be names that are still to be found.
    pub(crate) fn unlinked(branches: Vec<Use>) -> Self {
        Self { branches, ..Self::default() }
    }

    /// Also returns the branches that repeat an earlier one.
    pub(crate) fn new(branches: Vec<Use>, schema: &Schema) -> (Self, Vec<usize>) {
        let mut candidates = [BranchCandidates::None; 6];
        for (index, branch) in branches.iter().enumerate() {
            for &shape in schema.node(branch.node).shapes() {
                let so_far = &mut candidates[shape as usize];
                *so_far = if *so_far == BranchCandidates::None {
                    BranchCandidates::One(index as u32)
                } else {
                    BranchCandidates::Several
                };
            }
        }
        let (tags, repeats) =
            NameIndex::new(branches.len(), &|index| schema.node(branches[index].node).tag());
        (Self { branches, tags, candidates }, repeats)
    }

    #[inline(always)]
    pub fn candidates(&self, shape: Shape) -> BranchCandidates {
        self.candidates[shape as usize]
    }

    #[inline]
    pub fn position(&self, schema: &Schema, tag: &str) -> Option<usize> {
        self.tags.find(tag, |index| schema.node(self.branches[index].node).tag())
    }

    /// The branch that `tag` selects in JSON, where null is never tagged.
    #[inline]
    pub fn tagged(&self, schema: &Schema, tag: &str) -> Option<usize> {
        self.position(schema, tag).filter(|_| tag != "null")
    }
}
