//! Compares schemas whose fields pair by number. What happens to a value on the wire is the format's to say, and
//! is tried out with its own encoder and decoder.

mod enums;
mod fields;
mod fixes;
mod pairs;
mod places;
mod probe;
mod roots;
mod sample;
mod witness;

pub use pairs::Pairs;
pub use places::{field_spot, oneof_spot};
pub use probe::means_the_same;
pub use sample::sample;

use crate::compat::{Finding, Rule, Side};
use crate::error::Error;
use crate::schema::Schema;
use crate::schema::tagged::{Model, Type};
use crate::text::Span;
use std::rc::Rc;

/// Every pair here is the writer's, then the reader's.
pub struct Comparison {
    pub schemas: [Rc<Schema>; 2],
    pub findings: Vec<Finding>,
    newer: Option<Side>,
    pairs: Pairs,
    causes: Vec<Cause>,
}

#[derive(Default)]
struct Cause {
    pair: usize,
    /// The numbers of the two fields, if it is about fields.
    numbers: [Option<u32>; 2],
    /// The numbers of the writer's enum values that it is about.
    values: Vec<i32>,
    /// What the writer sets to show it, by number and in JSON. Beside these, only what is required is set.
    example: Option<Vec<(u32, String)>>,
}

struct Finder<'a> {
    models: [&'a Model; 2],
    newer: Option<Side>,
    pairs: &'a Pairs,
    pair: usize,
    types: [&'a Type; 2],
    findings: &'a mut Vec<Finding>,
    causes: &'a mut Vec<Cause>,
}

impl Comparison {
    pub fn new(schemas: [&Rc<Schema>; 2], newer: Option<Side>) -> Result<Self, Error> {
        let (mut findings, mut causes, pairs) =
            (Vec::new(), Vec::new(), Pairs::new(schemas.map(|it| &**it))?);
        match models(schemas.map(|it| &**it)) {
            Some(models) => {
                for (pair, ids) in pairs.ids().enumerate() {
                    let types = [0, 1].map(|side| models[side].get(ids[side]));
                    let mut finder = Finder {
                        models,
                        newer,
                        pairs: &pairs,
                        pair,
                        types,
                        findings: &mut findings,
                        causes: &mut causes,
                    };
                    if types[0].is_enum { finder.enums() } else { finder.messages() }
                }
            }
            None => {
                let [writer, reader] = schemas.map(|schema| schema.language());
                let predicate = format!(
                    "is written as {writer} and read as {reader}, and neither can read the other's bytes"
                );
                findings.push(Finding::new(
                    Rule::OtherLanguage,
                    String::new(),
                    &predicate,
                    Default::default(),
                    0,
                ));
            }
        }
        findings.sort_by_cached_key(|finding| finding.rule.severity() as u64);
        Ok(Self { schemas: schemas.map(Rc::clone), findings, newer, pairs, causes })
    }

    /// `None` if the schemas are in different languages.
    fn cause(&self, finding: &Finding) -> Option<(&Cause, [&Model; 2])> {
        self.causes.get(finding.step as usize).zip(models(self.schemas.each_ref().map(|it| &**it)))
    }
}

pub fn models([first, second]: [&Schema; 2]) -> Option<[&Model; 2]> {
    Some([first.tagged.as_deref()?, second.tagged.as_deref()?])
}

impl Finder<'_> {
    fn report(&mut self, rule: Rule, cause: Cause, predicate: &str) -> &mut Finding {
        let fields = [0, 1].map(|side| self.types[side].field(cause.numbers[side]?));
        let spans: [Span; 2] =
            [0, 1].map(|side| fields[side].map_or(self.types[side].name_span, |field| field.span));
        let path = self.pairs.path(self.models[1], self.pair, fields[1].or(fields[0]));
        let finding = Finding::new(rule, path, predicate, spans, self.causes.len() as u32);
        self.causes.push(Cause { pair: self.pair, ..cause });
        self.findings.push_mut(finding)
    }
}
