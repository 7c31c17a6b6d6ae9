//! Chooses a union's branch. A tag decides if there is one. A bare value goes to the branch that holds it
//! at the least cost, and to the first of those: each candidate is tried, then the output is wound back.

use super::fault::{Fault, Why};
use super::{Encoder, Observer, Outcome};
use crate::dialect::Dialect;
use crate::schema::{BranchCandidates, NodeId, Shape, Union};
use crate::wire::write_long;
use hashbrown::HashMap;

#[derive(Clone, Copy, PartialEq)]
pub enum BranchChoice {
    Tagged(usize),
    Bare(usize),
}

/// What counts against a branch. Any amount of one kind weighs less than a single one of the next.
#[derive(Clone, Copy, PartialEq)]
#[repr(u64)]
pub enum Cost {
    /// Exact, but not how the type is usually written: `1` for a double, text for bytes, a field left out.
    Unusual = 1,
    RoundedToDouble = 1 << 24,
    RoundedToFloat = 1 << 44,
}

#[derive(Default)]
pub struct Trials {
    open: u32,
    begun: u32,
    cost: u64,
    /// Verdicts by offset and union. Without them, nested unions take exponential time.
    settled: Option<HashMap<(usize, NodeId), Outcome<BranchChoice>>>,
}

impl Trials {
    #[inline(always)]
    pub fn are_open(&self) -> bool {
        self.open > 0
    }

    #[inline(always)]
    pub fn charge_if(&mut self, condition: bool, cost: Cost) {
        if condition {
            self.cost = self.cost.saturating_add(cost as u64);
        }
    }
}

enum Sight {
    Taken(BranchChoice),
    InDoubt(Shape, Option<(usize, usize)>),
}

struct Checkpoint {
    json: usize,
    out: usize,
    ranges: usize,
    depth: usize,
    cost: u64,
    notes: [usize; 3],
}

impl<O: Observer> Encoder<'_, O> {
    /// As with a record, only one of the two has its frame on the stack at a time.
    #[inline(always)]
    pub(super) fn union(&mut self, id: NodeId, union: &Union) -> Outcome<BranchChoice> {
        match self.at_sight(id, union)? {
            Sight::Taken(reading) => Ok(reading),
            Sight::InDoubt(shape, tag) => self.by_trial(id, union, shape, tag),
        }
    }

    /// Encodes the value if only one reading is possible.
    #[inline(never)]
    fn at_sight(&mut self, id: NodeId, union: &Union) -> Outcome<Sight> {
        let shape = Shape::starting_with(self.json.peek()).ok_or_else(|| self.wrong_shape(id))?;
        let start = self.json.at;
        let may_be_tagged = shape == Shape::Object && self.dialect != Dialect::FieldDefault;
        let tag = if may_be_tagged { self.tag(union) } else { None };
        let candidates = if self.dialect == Dialect::Avro && shape != Shape::Null {
            BranchCandidates::None
        } else {
            union.candidates(shape)
        };
        let reading = match (tag, candidates) {
            (None, BranchCandidates::None) => return Err(Fault::new(start, Why::NoBranch(id))),
            (None, BranchCandidates::One(branch)) => BranchChoice::Bare(branch as usize),
            (Some((branch, _)), BranchCandidates::None) => BranchChoice::Tagged(branch),
            _ => return Ok(Sight::InDoubt(shape, tag)),
        };
        self.read_as(id, union, reading, tag.map_or(start, |(_, value_at)| value_at))?;
        Ok(Sight::Taken(reading))
    }

    /// The branch that the next object's first key names, and where that member's value starts.
    #[inline]
    fn tag(&mut self, union: &Union) -> Option<(usize, usize)> {
        let start = self.json.at;
        self.json.at += 1;
        let branch = self.json.key().ok().and_then(|key| union.tagged(self.schema, &key));
        let value_at = std::mem::replace(&mut self.json.at, start);
        Some((branch?, value_at))
    }

    fn read_as(
        &mut self,
        id: NodeId,
        union: &Union,
        reading: BranchChoice,
        tagged_value_at: usize,
    ) -> Outcome {
        let (BranchChoice::Tagged(branch) | BranchChoice::Bare(branch)) = reading;
        let (start, tagged) = (self.json.at, reading == BranchChoice::Tagged(branch));
        if tagged {
            self.json.at = tagged_value_at;
        }
        write_long(&mut self.out, branch as i64);
        self.value(union.branches[branch].node)?;
        if tagged && self.json.more(b'}')? {
            return Err(Fault::new(start, Why::NoBranch(id)));
        }
        Ok(())
    }

    #[inline(never)]
    fn by_trial(
        &mut self,
        id: NodeId,
        union: &Union,
        shape: Shape,
        tag: Option<(usize, usize)>,
    ) -> Outcome<BranchChoice> {
        let before = self.checkpoint();
        let value_at = tag.map_or(0, |(_, value_at)| value_at);
        if let Some(verdict) =
            self.trials.settled.as_ref().and_then(|settled| settled.get(&(before.json, id)))
        {
            let reading = verdict.clone()?;
            return self.read_as(id, union, reading, value_at).map(|()| reading);
        }
        self.trials.begun += 1;
        let begun = self.trials.begun;
        let schema = self.schema;
        let bare = (0..union.branches.len())
            .filter(|&branch| schema.node(union.branches[branch].node).shapes().contains(&shape));
        let (mut best, mut furthest) = (None::<(u64, BranchChoice)>, None::<Box<Fault>>);
        let (mut attempts, mut last_is_best) = (0, false);
        for reading in tag
            .map(|(branch, _)| BranchChoice::Tagged(branch))
            .into_iter()
            .chain(bare.map(BranchChoice::Bare))
        {
            self.rewind(&before);
            self.trials.cost = 0;
            let weighed =
                u32::from(matches!(reading, BranchChoice::Bare(_)) && self.dialect == Dialect::Plain);
            self.trials.open += weighed;
            let outcome = self.read_as(id, union, reading, value_at);
            self.trials.open -= weighed;
            let cost = self.trials.cost * u64::from(weighed);
            attempts += 1;
            last_is_best = outcome.is_ok() && best.is_none_or(|(least, _)| cost < least);
            match outcome {
                Ok(()) if last_is_best => best = Some((cost, reading)),
                Ok(()) => {}
                Err(fault) if fault.is_final() => return Err(fault),
                Err(fault) => {
                    furthest = Some(furthest.filter(|other| other.reached >= fault.reached).unwrap_or(fault))
                }
            }
            if last_is_best && cost == 0 {
                break;
            }
        }
        let verdict = best.map(|(_, reading)| reading).ok_or_else(|| {
            let inside = furthest.filter(|fault| {
                fault.reached > before.json
                    && (tag.is_some() || !fault.is_first_key(self.json.text, before.json))
            });
            inside.unwrap_or_else(|| Fault::new(before.json, Why::NoBranch(id)))
        });
        // Only a verdict that took several attempts, with further trials inside them, is worth keeping.
        if attempts > 1 && self.trials.begun > begun {
            self.trials.settled.get_or_insert_default().insert((before.json, id), verdict.clone());
        }
        let reading = verdict?;
        if last_is_best {
            self.trials.cost = self.trials.cost.saturating_add(before.cost);
        } else {
            self.rewind(&before);
            self.read_as(id, union, reading, value_at)?;
        }
        Ok(reading)
    }

    fn checkpoint(&self) -> Checkpoint {
        let (json, out, ranges) = (self.json.at, self.out.len(), self.scratch.ranges.len());
        Checkpoint {
            json,
            out,
            ranges,
            depth: self.depth,
            cost: self.trials.cost,
            notes: self.observer.checkpoint(),
        }
    }

    fn rewind(&mut self, to: &Checkpoint) {
        (self.json.at, self.depth, self.trials.cost) = (to.json, to.depth, to.cost);
        self.out.truncate(to.out);
        self.scratch.ranges.truncate(to.ranges);
        self.observer.rewind(to.notes);
    }
}
