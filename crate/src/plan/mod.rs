//! How a reader schema reads a writer's data (specification: "Schema Resolution"), as plain data.
//! Decoding, verdicts and explanations all follow this one plan, so they cannot disagree.

mod build;
mod forgiving;
mod matching;
mod mismatch;
mod records;

pub use forgiving::Pardon;
pub use matching::names_match;
pub use mismatch::Mismatch;

use crate::error::Error;
use crate::json::Snippet;
use crate::logical::{Logical, Temporal};
use crate::schema::{Field, NodeId, Schema, Use};
use std::rc::Rc;

pub type StepId = u32;

#[derive(Debug)]
pub struct Plan {
    pub writer: Rc<Schema>,
    pub reader: Rc<Schema>,
    steps: Vec<Step>,
    /// Present in a forgiving plan, in the order of the steps.
    pardons: Option<Vec<Pardon>>,
}

/// Which schemas a step's two types belong to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sides {
    Both,
    /// The writer reading its own data: there is no reader, or the reader drops this value.
    Writer,
    /// The reader reading one of its own defaults.
    Reader,
}

/// How one of the writer's types is read as one of the reader's.
#[derive(Debug)]
pub struct Step {
    pub action: Operation,
    pub sides: Sides,
    pub writer: Use,
    pub reader: Use,
}

#[derive(Debug)]
pub enum Operation {
    Null,
    Boolean,
    Int(Integer),
    Long(Integer),
    Float {
        widen: bool,
    },
    Double,
    /// A string or bytes, read as a string.
    Text,
    /// A string, bytes or a fixed of `size`, read as bytes.
    Binary {
        size: Option<usize>,
        logical: Option<Logical>,
    },
    /// For each of the writer's symbols, the one that the reader gets.
    Enum(Vec<Option<Snippet>>),
    Array(StepId),
    Map(StepId),
    Record(Members),
    /// One choice for each branch if the writer has a union, and otherwise the only one.
    Union {
        indexed: bool,
        choices: Vec<Choice>,
    },
    /// No value can be read. `beneath` is what would happen otherwise, where further causes may lie.
    Fail {
        causes: Vec<Mismatch>,
        beneath: Option<Box<Operation>>,
    },
}

/// What an `int` or a `long` is read as.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Integer {
    Whole,
    Temporal(Temporal),
    Float,
    Double,
}

#[derive(Debug)]
pub struct Members {
    /// In the order to read them.
    pub list: Vec<Member>,
    /// Whether that is also the reader's order.
    pub in_order: bool,
    pub reader_fields: usize,
}

#[derive(Debug)]
pub struct Member {
    pub step: StepId,
    pub origin: Origin,
    /// What precedes the value in JSON: `{"id":` or `,"qty":`.
    pub key: Snippet,
}

/// Positions among the writer's and the reader's fields.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    Written { writer: u32, reader: u32 },
    Dropped { writer: u32 },
    Default { reader: u32 },
}

#[derive(Debug)]
pub struct Choice {
    pub step: StepId,
    /// Present when the reader has a union and the branch is not null.
    pub tag: Option<Tag>,
}

#[derive(Debug)]
pub struct Tag {
    pub union: NodeId,
    pub branch: usize,
    /// `{"string":`
    pub opening: Snippet,
    pub ambiguity: Ambiguity,
}

/// Whether a bare value of a branch could be taken for something else in plain JSON.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ambiguity {
    None,
    /// Only for a tagged value, if its first key is a tag.
    Tag,
    Branch,
}

impl Origin {
    pub fn writer(self) -> Option<usize> {
        match self {
            Self::Written { writer, .. } | Self::Dropped { writer } => Some(writer as usize),
            Self::Default { .. } => None,
        }
    }

    pub fn reader(self) -> Option<usize> {
        match self {
            Self::Written { reader, .. } | Self::Default { reader } => Some(reader as usize),
            Self::Dropped { .. } => None,
        }
    }
}

impl Step {
    /// The action, looking past any failure.
    pub fn underlying(&self) -> &Operation {
        match &self.action {
            Operation::Fail { beneath: Some(action), .. } => action,
            action => action,
        }
    }

    pub fn causes(&self) -> &[Mismatch] {
        if let Operation::Fail { causes, .. } = &self.action { causes } else { &[] }
    }
}

impl Plan {
    pub const ROOT: StepId = 0;

    /// A mismatch is part of the plan, and fails only when a value reaches it. Only a limit fails here.
    pub fn new(writer: &Rc<Schema>, reader: Option<&Rc<Schema>>) -> Result<Self, Error> {
        let Some(reader) = reader else { return Self::of_type(writer, writer.root) };
        Self::empty(writer, reader, None).built(Sides::Both, writer.root, reader.root)
    }

    /// Reads values of one of a schema's types as they were written.
    pub fn of_type(schema: &Rc<Schema>, of: Use) -> Result<Self, Error> {
        Self::empty(schema, schema, None).built(Sides::Writer, of, of)
    }

    pub fn forgiving(&self) -> Result<Self, Error> {
        let Self { writer, reader, .. } = self;
        Self::empty(writer, reader, Some(Vec::new())).built(Sides::Both, writer.root, reader.root)
    }

    fn empty(writer: &Rc<Schema>, reader: &Rc<Schema>, pardons: Option<Vec<Pardon>>) -> Self {
        Self { writer: writer.clone(), reader: reader.clone(), steps: Vec::new(), pardons }
    }

    fn built(self, sides: Sides, writer: Use, reader: Use) -> Result<Self, Error> {
        [&self.writer, &self.reader]
            .iter()
            .try_for_each(|schema| schema.as_avro("Reading Avro data").map(drop))?;
        let (steps, pardons) = build::steps(&self, sides, writer, reader)?;
        Ok(Self { steps, pardons: self.pardons.and(Some(pardons)), ..self })
    }

    pub fn pardons(&self) -> Option<&[Pardon]> {
        self.pardons.as_deref().filter(|_| crate::builds::IS_FULL)
    }

    #[inline(always)]
    pub fn step(&self, id: StepId) -> &Step {
        &self.steps[id as usize]
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The schemas of a step's writer and reader types.
    pub fn schemas(&self, sides: Sides) -> (&Schema, &Schema) {
        match sides {
            Sides::Both => (&self.writer, &self.reader),
            Sides::Writer => (&self.writer, &self.writer),
            Sides::Reader => (&self.reader, &self.reader),
        }
    }

    /// The writer's and the reader's field for a member of the record that `step` reads.
    pub fn fields(&self, step: &Step, origin: Origin) -> (Option<&Field>, Option<&Field>) {
        let (writer, reader) = self.schemas(step.sides);
        let written = origin.writer().and_then(|index| writer.fields(step.writer.node).get(index));
        (written, origin.reader().and_then(|index| reader.fields(step.reader.node).get(index)))
    }

    /// A member's name, as the reader knows it if it does.
    pub fn field_name(&self, step: &Step, origin: Origin) -> &str {
        let (written, read) = self.fields(step, origin);
        read.or(written).map_or("", |field| &field.name)
    }

    /// Whether every value of the writer's schema can be read.
    pub fn is_compatible(&self) -> bool {
        !self.steps.iter().any(|step| match &step.action {
            Operation::Fail { .. } => true,
            Operation::Enum(symbols) => symbols.iter().any(Option::is_none),
            _ => false,
        })
    }
}
