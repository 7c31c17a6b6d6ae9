//! Builds a plan from a queue rather than by recursion, since named types can chain without limit.

use super::matching::{ambiguity, names_match, promotes, reading_branch};
use super::{Choice, Integer, Mismatch, Operation, Pardon, Plan, Sides, Step, StepId, Tag};
use crate::error::Error;
use crate::json::Snippet;
use crate::limits::PLAN_SIZE;
use crate::logical::Logical;
use crate::schema::{Enum, Kind, Node, NodeId, Use};
use hashbrown::HashMap;

pub struct Builder<'a> {
    pub plan: &'a Plan,
    pub steps: Vec<Step>,
    /// Each pair of named types has one step, which ends recursion and makes a fault there one finding.
    named: HashMap<(Sides, NodeId, NodeId), StepId>,
    /// Steps, fields and symbols so far.
    pub size: usize,
}

pub fn steps(plan: &Plan, sides: Sides, writer: Use, reader: Use) -> Result<(Vec<Step>, Vec<Pardon>), Error> {
    let mut builder = Builder { plan, steps: Vec::new(), named: HashMap::new(), size: 0 };
    builder.step(sides, writer, reader);
    let (mut next, mut pardons) = (0, Vec::new());
    while let Some(&Step { sides, writer, reader, .. }) = builder.steps.get(next) {
        if builder.steps[next].causes().is_empty() {
            builder.steps[next].action = builder.action(sides, writer, reader);
        }
        if plan.pardons().is_some() && sides == Sides::Both {
            pardons.extend(builder.forgive(next));
        }
        builder.size += 1;
        PLAN_SIZE.check(builder.size)?;
        next += 1;
    }
    Ok((builder.steps, pardons))
}

fn fail(cause: Mismatch) -> Operation {
    Operation::Fail { causes: vec![cause], beneath: None }
}

impl Builder<'_> {
    /// Queues a step; its action is filled in later.
    pub fn step(&mut self, sides: Sides, writer: Use, reader: Use) -> StepId {
        let (writer_schema, reader_schema) = self.plan.schemas(sides);
        let (written, read) = (writer_schema.node(writer.node), reader_schema.node(reader.node));
        let mut id = self.steps.len() as StepId;
        if written.named().is_some() && written.kind.same_as(&read.kind) {
            id = *self.named.entry((sides, writer.node, reader.node)).or_insert(id);
        }
        if id as usize == self.steps.len() {
            self.steps.push(Step { action: Operation::Null, sides, writer, reader });
        }
        id
    }

    pub fn action(&mut self, sides: Sides, writer: Use, reader: Use) -> Operation {
        let (writer_schema, reader_schema) = self.plan.schemas(sides);
        let (written, read) = (writer_schema.node(writer.node), reader_schema.node(reader.node));
        if written.is_union() || read.is_union() {
            let choices = writer_schema
                .branches(&writer)
                .iter()
                .map(|&branch| self.choice(sides, writer, branch, reader))
                .collect();
            return Operation::Union { indexed: written.is_union(), choices };
        }
        if !written.kind.same_as(&read.kind) && !promotes(written, read) {
            return fail(Mismatch::Type);
        }
        let mut causes = Vec::new();
        if written.named().zip(read.named()).is_some_and(|(written, read)| !names_match(written, read)) {
            causes.push(Mismatch::Name);
        }
        if written.fixed_size() != read.fixed_size() {
            causes.push(Mismatch::Size);
        }
        // The specification wants equal precisions too, but a greater one holds every value unchanged.
        if let (
            Some(Logical::Decimal { precision, scale }),
            Some(Logical::Decimal { precision: room, scale: read_scale }),
        ) = (written.logical, read.logical)
            && (scale != read_scale || precision > room)
        {
            causes.push(Mismatch::Decimal);
        }
        let action = match (&written.kind, &read.kind) {
            (Kind::Array(from), Kind::Array(to)) => Operation::Array(self.step(sides, *from, *to)),
            (Kind::Map(from), Kind::Map(to)) => Operation::Map(self.step(sides, *from, *to)),
            (Kind::Record(from), Kind::Record(to)) => {
                Operation::Record(self.members(sides, from, to, &mut causes))
            }
            (Kind::Enum(from), Kind::Enum(to)) => self.symbols(from, to),
            _ => scalar(written, read),
        };
        if causes.is_empty() { action } else { Operation::Fail { causes, beneath: Some(Box::new(action)) } }
    }

    fn symbols(&mut self, writer: &Enum, reader: &Enum) -> Operation {
        self.size += writer.symbols.len();
        let read = |symbol: &String| {
            reader
                .position(symbol)
                .or(reader.default)
                .map(|index| Snippet::quoted("", &reader.symbols[index], ""))
        };
        Operation::Enum(writer.symbols.iter().map(read).collect())
    }

    /// How `branch`, which is `writer` or one of its branches, is read.
    fn choice(&mut self, sides: Sides, writer: Use, branch: Use, reader: Use) -> Choice {
        let (writer_schema, reader_schema) = self.plan.schemas(sides);
        let written = writer_schema.node(branch.node);
        let branches = reader_schema.branches(&reader);
        let found = reading_branch(written, reader_schema, &reader)
            .or_else(|| self.renamed_branch(writer, written, reader));
        let Some(index) = found else {
            self.size += branches.len() / 16;
            self.steps.push(Step { action: fail(Mismatch::Branch), sides, writer: branch, reader });
            return Choice { step: self.steps.len() as StepId - 1, tag: None };
        };
        let read = reader_schema.node(branches[index].node);
        let tag = match &reader_schema.node(reader.node).kind {
            Kind::Union(union) if !read.is_null() => {
                let opening = Snippet::quoted("{", read.tag(), ":");
                Some(Tag {
                    union: reader.node,
                    branch: index,
                    opening,
                    ambiguity: ambiguity(reader_schema, union, index),
                })
            }
            _ => None,
        };
        Choice { step: self.step(sides, branch, branches[index]), tag }
    }

    /// When each side has one named branch of a kind that the other lacks, the type was probably renamed.
    /// Pairing them fails just the same, but reports the name, and whatever else differs inside.
    fn renamed_branch(&self, writer: Use, written: &Node, reader: Use) -> Option<usize> {
        let (writer_schema, reader_schema) = self.plan.schemas(Sides::Both);
        let (from, to) = (writer_schema.branches(&writer), reader_schema.branches(&reader));
        if written.named().is_none() || from.len().max(to.len()) > 50 {
            return None;
        }
        let alike = from
            .iter()
            .map(|branch| writer_schema.node(branch.node))
            .filter(|node| node.kind.same_as(&written.kind));
        let taken: Vec<Option<usize>> =
            alike.map(|node| reading_branch(node, reader_schema, &reader)).collect();
        let mut free = (0..to.len()).filter(|&index| {
            reader_schema.node(to[index].node).kind.same_as(&written.kind) && !taken.contains(&Some(index))
        });
        free.next()
            .filter(|_| free.next().is_none() && taken.iter().filter(|branch| branch.is_none()).count() == 1)
    }
}

fn scalar(written: &Node, read: &Node) -> Operation {
    let integer = match (&read.kind, read.logical) {
        (Kind::Float, _) => Integer::Float,
        (Kind::Double, _) => Integer::Double,
        (_, Some(Logical::Temporal(temporal))) => Integer::Temporal(temporal),
        _ => Integer::Whole,
    };
    match (&written.kind, &read.kind) {
        (Kind::Null, _) => Operation::Null,
        (Kind::Boolean, _) => Operation::Boolean,
        (Kind::Int, _) => Operation::Int(integer),
        (Kind::Long, _) => Operation::Long(integer),
        (Kind::Float, to) => Operation::Float { widen: matches!(to, Kind::Double) },
        (Kind::Double, _) => Operation::Double,
        (_, Kind::String) => Operation::Text,
        _ => Operation::Binary { size: written.fixed_size(), logical: read.logical },
    }
}
