//! A plan that reads on past each mismatch, so that one fault in a record does not hide the next. What it reads
//! is for showing, and is never the reader's result.

use super::build::Builder;
use super::{Mismatch, Operation, Plan, Sides, Step, StepId};
use crate::json::Snippet;
use crate::schema::Kind;

/// Where a forgiving plan differs from the true one.
#[derive(Debug)]
pub struct Pardon {
    pub step: StepId,
    /// Why the reader stops there, in a few words.
    pub why: String,
}

impl Builder<'_> {
    /// Makes the step read the value as it was written.
    pub fn forgive(&mut self, id: usize) -> Option<Pardon> {
        let (Plan { writer: writers, reader: readers, .. }, step) = (self.plan, &mut self.steps[id]);
        let Step { writer, reader, .. } = *step;
        let cause = step.causes().iter().copied().find(|cause| cause.field().is_none());
        if let Operation::Fail { beneath, .. } = &mut step.action {
            match beneath.take() {
                Some(beneath) if matches!(*beneath, Operation::Record(_)) => step.action = *beneath,
                _ => {
                    let action = self.action(Sides::Writer, writer, writer);
                    self.steps[id] = Step { action, sides: Sides::Writer, writer, reader: writer };
                }
            }
        } else if let (Operation::Enum(read), Kind::Enum(written)) =
            (&mut step.action, &writers.node(writer.node).kind)
        {
            for (read, symbol) in read.iter_mut().zip(&written.symbols) {
                read.get_or_insert_with(|| Snippet::quoted("", symbol, ""));
            }
        }
        let (from, to) = (writers.label(writer.node), readers.label(reader.node));
        let why = match cause? {
            Mismatch::Size => "another size".to_owned(),
            Mismatch::Name => format!("{from} is not named {to}"),
            _ => format!("{from} cannot be read as {to}"),
        };
        Some(Pardon { step: id as StepId, why })
    }
}
