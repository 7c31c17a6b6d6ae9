//! The first way, in reading order, from the root to each step of a plan. It gives a finding its path, and a witness its shape.

use crate::limits::PATH_STEPS;
use crate::plan::{Operation, Origin, Plan, Sides, StepId};
use crate::sample::Move;

pub struct Routes {
    /// The steps that pair the writer with the reader, in the order that reading reaches them.
    pub order: Vec<StepId>,
    from: Vec<Option<(StepId, Edge)>>,
}

#[derive(Clone, Copy)]
pub enum Edge {
    Field(Origin),
    Branch(usize),
    Item,
    Entry,
}

impl Routes {
    pub fn new(plan: &Plan) -> Self {
        let mut routes = Self { order: Vec::new(), from: vec![None; plan.steps().len()] };
        let mut waiting = vec![(Plan::ROOT, None)];
        while let Some((id, from)) = waiting.pop() {
            let seen = from.is_some() && (id == Plan::ROOT || routes.from[id as usize].is_some());
            if seen || plan.step(id).sides != Sides::Both {
                continue;
            }
            routes.from[id as usize] = from;
            routes.order.push(id);
            let first_child = waiting.len();
            let mut reach = |child: StepId, edge| waiting.push((child, Some((id, edge))));
            match plan.step(id).underlying() {
                Operation::Array(items) => reach(*items, Edge::Item),
                Operation::Map(values) => reach(*values, Edge::Entry),
                Operation::Record(members) => {
                    members.list.iter().for_each(|member| reach(member.step, Edge::Field(member.origin)))
                }
                Operation::Union { choices, .. } => choices
                    .iter()
                    .enumerate()
                    .for_each(|(index, choice)| reach(choice.step, Edge::Branch(index))),
                _ => {}
            }
            waiting[first_child..].reverse();
        }
        routes
    }

    /// From `step` back to the root.
    pub fn edges(&self, step: StepId) -> impl Iterator<Item = (StepId, Edge)> {
        std::iter::successors(self.from[step as usize], |&(parent, _)| self.from[parent as usize])
    }

    /// The step of the union that `step` is a branch of, if it is one.
    pub fn union_around(&self, step: StepId) -> Option<StepId> {
        self.from[step as usize].filter(|(_, edge)| matches!(edge, Edge::Branch(_))).map(|(parent, _)| parent)
    }

    /// The record and the field whose type is `step`, or is a union with it as a branch.
    pub fn field_around(&self, step: StepId) -> Option<(StepId, Origin)> {
        match self.edges(step).find(|(_, edge)| !matches!(edge, Edge::Branch(_)))? {
            (record, Edge::Field(origin)) => Some((record, origin)),
            _ => None,
        }
    }

    /// By field names, with `[]` for an array's items and `{}` for a map's values.
    pub fn path(&self, plan: &Plan, step: StepId, field: Option<&str>) -> String {
        let mut parts: Vec<&str> = field.iter().flat_map(|name| [name, "."]).collect();
        for (parent, edge) in self.edges(step) {
            match edge {
                _ if parts.len() > 2 * PATH_STEPS => {
                    parts.push("…");
                    break;
                }
                Edge::Field(origin) => parts.extend([plan.field_name(plan.step(parent), origin), "."]),
                Edge::Item => parts.push("[]"),
                Edge::Entry => parts.push("{}"),
                Edge::Branch(_) => {}
            }
        }
        parts.into_iter().rev().skip_while(|part| *part == ".").collect()
    }

    pub fn moves(&self, step: StepId) -> Vec<Move> {
        let moves = self.edges(step).map(|(_, edge)| match edge {
            Edge::Field(origin) => Move::Field(origin.writer().unwrap_or(0)),
            Edge::Branch(index) => Move::Branch(index),
            Edge::Item | Edge::Entry => Move::Item,
        });
        let mut moves: Vec<Move> = moves.collect();
        moves.reverse();
        moves
    }
}
