//! The way from the root to a place. Places share their beginnings, so a path is spelt only for a change.

use crate::compat::Spot;
use crate::limits::PATH_STEPS;
use crate::schema::NodeId;

/// Each position counts segments, with 0 for the root.
#[derive(Clone, Copy, Default)]
pub struct Trail {
    end: usize,
    /// The new version's type that a change here belongs to, and the position at which it was entered.
    owner: Option<(NodeId, usize)>,
    /// The innermost pair of named types, old and new, and the same.
    pair: Option<([NodeId; 2], usize)>,
}

impl Trail {
    pub fn owner(self) -> Option<NodeId> {
        self.owner.map(|(id, _)| id)
    }

    pub fn owned_by(self, owner: NodeId) -> Self {
        Self { owner: Some((owner, self.end)), ..self }
    }

    pub fn inside(self, pair: [NodeId; 2]) -> Self {
        Self { pair: Some((pair, self.end)), ..self }
    }
}

/// Field names, `[]` and `{}`, each with the position that it follows.
#[derive(Default)]
pub struct Segments<'a>(Vec<(usize, &'a str)>);

impl<'a> Segments<'a> {
    pub fn extend(&mut self, trail: Trail, segment: &'a str) -> Trail {
        self.0.push((trail.end, segment));
        Trail { end: self.0.len(), ..trail }
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    fn spell(&self, start: usize, mut end: usize) -> String {
        let mut parts = Vec::new();
        while end > start && parts.len() <= 2 * PATH_STEPS {
            let (before, segment) = self.0[end - 1];
            parts.push(segment);
            parts.extend((before > start && !["[]", "{}"].contains(&segment)).then_some("."));
            end = before;
        }
        parts.extend((end > start).then_some("…"));
        parts.into_iter().rev().collect()
    }

    pub fn path(&self, trail: Trail) -> String {
        self.spell(0, trail.end)
    }

    pub fn member(&self, trail: Trail) -> String {
        self.spell(trail.owner.map_or(0, |(_, start)| start), trail.end)
    }

    pub fn spot(&self, trail: Trail) -> Spot {
        let start = trail.pair.map_or(0, |(_, start)| start);
        (trail.pair.map(|(pair, _)| pair), self.spell(start, trail.end))
    }
}
