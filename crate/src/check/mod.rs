//! Whether a new schema may follow the old ones. The command, the page and the registry all ask here.

mod allowances;
mod causes;
mod compared;
mod level;
mod mistakes;
mod patch;
mod report;
mod shapes;
mod subject;
mod summary;

pub use level::{Direction, Level, Pairing, spelt};
pub use mistakes::{Mistakes, is_grave};
pub use report::{ReportOptions, Reporter};
pub use shapes::*;
pub use subject::{FileNames, Subject};

use crate::case::Case;
use crate::compare::{Comparison, registry_answer};
use crate::compat::{Finding, FindingKey, NotRename, RegistryAnswer, Severity, Side, Verdict};
use crate::error::Error;
use crate::schema::Schema;
use hashbrown::HashSet;
use std::rc::Rc;

#[derive(Default)]
pub struct Policy {
    pub level: Level,
    /// Compared whatever the level. The registry knows nothing of them.
    pub consumers: Vec<ConsumerReading>,
    pub not_renames: Vec<NotRename>,
}

pub struct ConsumerReading {
    /// `Forward` if this is the consumer's own schema. `Backward` if it will read with the new one, and this
    /// wrote some of its data.
    pub direction: Direction,
    pub schema: Rc<Schema>,
    /// How it fares without the change. What it loses there was accepted when that came.
    pub today: Option<Comparison>,
}

/// A position among the old versions, or among the policy's consumers.
#[derive(Clone, Copy, PartialEq)]
pub enum Against {
    Version(usize),
    Consumer(usize),
}

pub struct Pair {
    pub against: Against,
    pub direction: Direction,
    pub comparison: Comparison,
    /// Present for a comparison that the level calls for.
    pub registry: Option<RegistryAnswer>,
    known: HashSet<FindingKey>,
}

pub struct Check {
    old: Vec<Rc<Schema>>,
    new: Rc<Schema>,
    not_renames: Vec<NotRename>,
    /// Versions in the registry's order, then consumers.
    pub pairs: Vec<Pair>,
}

/// `old` is oldest first.
pub fn check(old: &[Rc<Schema>], new: &Rc<Schema>, policy: Policy) -> Result<Check, Error> {
    let pair = |against, direction, other: &Rc<Schema>, today: Option<&Comparison>| {
        let (writer, reader, newer) = if direction == Direction::Backward {
            (other, new, Side::Reader)
        } else {
            (new, other, Side::Writer)
        };
        let known =
            today.iter().flat_map(|today| today.findings().iter().flat_map(|finding| today.keys(finding)));
        Ok(Pair {
            against,
            direction,
            comparison: Comparison::knowing(writer, reader, &policy.not_renames, Some(newer))?,
            registry: matches!(against, Against::Version(_)).then(|| registry_answer(writer, reader)),
            known: known.collect(),
        })
    };
    let versions = policy.level.pairings(old.len()).into_iter();
    let versions = versions
        .map(|Pairing { index, direction }| pair(Against::Version(index), direction, &old[index], None));
    let consumers = policy.consumers.iter().enumerate();
    let consumers = consumers
        .map(|(index, it)| pair(Against::Consumer(index), it.direction, &it.schema, it.today.as_ref()));
    let pairs = versions.chain(consumers).collect::<Result<_, Error>>()?;
    Ok(Check { old: old.to_vec(), new: new.clone(), not_renames: policy.not_renames, pairs })
}

impl Pair {
    pub fn newer(&self) -> Side {
        if self.direction == Direction::Backward { Side::Reader } else { Side::Writer }
    }

    pub fn version(&self) -> Option<usize> {
        if let Against::Version(index) = self.against { Some(index) } else { None }
    }

    /// Every break, and whatever else the change brings in.
    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.numbered_findings().map(|(_, finding)| finding)
    }

    fn numbered_findings(&self) -> impl Iterator<Item = (usize, &Finding)> {
        let is_new =
            |finding: &Finding| self.comparison.keys(finding).iter().any(|key| !self.known.contains(key));
        let all = self.comparison.findings().iter().enumerate();
        all.filter(move |(_, finding)| {
            self.known.is_empty() || finding.rule.severity() == Severity::Breaks || is_new(finding)
        })
    }

    pub fn verdict(&self) -> Verdict {
        match self.findings().any(|finding| finding.rule.severity() != Severity::Note) {
            true => self.comparison.verdict(),
            false => Verdict::Reads,
        }
    }

    /// The case that shows `finding`, or else the two schemas.
    pub fn case(&self, finding: Option<&Finding>) -> Case {
        let rooted = finding.and_then(|finding| self.comparison.rooted_at(finding));
        let [writer, reader] =
            rooted.as_ref().map_or(self.comparison.schemas().map(|it| &**it), <[_; 2]>::each_ref);
        Case { newer: Some(self.newer()), ..Case::of(writer, reader) }
    }

    pub fn is_refused(&self) -> bool {
        self.registry.as_ref().is_some_and(|answer| !answer.accepts)
    }
}
