//! Mistakes found in a schema.

use crate::error::{Error, ErrorKind};
use crate::limits::LISTED_PROBLEMS;
use crate::text::{Edit, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gravity {
    /// Legal, but surely not what was meant, or refused by some libraries.
    Warning,
    /// Illegal, but it changes nothing and Avro Java accepts it, so only strict parsing refuses it.
    Tolerated,
    /// Illegal, yet the bytes are still well defined, so lenient parsing carries on.
    Error,
    Fatal,
}

#[derive(Clone, Debug)]
pub struct Problem {
    pub gravity: Gravity,
    pub error: Error,
    pub fix: Option<QuickFix>,
    /// Whether Confluent's registry refuses a new schema for this. It is stricter in places, and laxer in others.
    pub refused_by_registry: bool,
}

#[derive(Clone, Debug)]
pub struct QuickFix {
    pub title: String,
    pub edits: Vec<Edit>,
}

#[derive(Default)]
pub(super) struct Problems {
    pub list: Vec<Problem>,
    gravest: Option<Gravity>,
    last_was_listed: bool,
}

impl Problems {
    pub fn is_full(&self) -> bool {
        self.list.len() >= LISTED_PROBLEMS
    }

    pub fn has_fatal(&self) -> bool {
        self.gravest == Some(Gravity::Fatal)
    }

    /// A full list still takes a graver problem than any it has, since that decides the outcome.
    pub fn push(&mut self, gravity: Gravity, error: Error) -> &mut Self {
        self.last_was_listed = !self.is_full() || Some(gravity) > self.gravest;
        if self.last_was_listed {
            self.list.push(Problem {
                gravity,
                error,
                fix: None,
                refused_by_registry: gravity >= Gravity::Error,
            });
        }
        self.gravest = self.gravest.max(Some(gravity));
        self
    }

    pub fn report(&mut self, gravity: Gravity, span: Span, message: &str) -> &mut Self {
        self.push(gravity, Error::new(ErrorKind::Schema, message).at(span))
    }

    pub fn fatal(&mut self, span: Span, message: &str) -> &mut Self {
        self.report(Gravity::Fatal, span, message)
    }

    pub fn error(&mut self, span: Span, message: &str) -> &mut Self {
        self.report(Gravity::Error, span, message)
    }

    pub fn warning(&mut self, span: Span, message: &str) -> &mut Self {
        self.report(Gravity::Warning, span, message)
    }

    pub fn refused_by_registry(&mut self, refused: bool) -> &mut Self {
        if let Some(problem) = self.list.last_mut().filter(|_| self.last_was_listed) {
            problem.refused_by_registry = refused;
        }
        self
    }

    /// Gives the problem just reported a quick fix.
    pub fn fixed_by(&mut self, title: &str, edits: Vec<Edit>) {
        if let Some(problem) = self.list.last_mut().filter(|_| self.last_was_listed) {
            problem.fix = Some(QuickFix { title: title.to_owned(), edits });
        }
    }

    pub fn fixed_by_writing(&mut self, span: Span, word: Option<&str>) {
        if let Some(word) = word {
            self.fixed_by(&format!("Change to {word}"), vec![Edit::new(span, crate::json::quote(word))]);
        }
    }
}
