//! Whether a new schema may follow the old ones. The command, the page and the registry all ask here.

mod level;
mod view;

pub use level::{Direction, Level, Pairing};
pub use view::{CheckView, PairView};

use crate::compat::{
    Comparison, Finding, FindingKey, NotRename, RegistryAnswer, Rule, Severity, Side, Verdict,
    registry_answer,
};
use crate::error::{Error, ErrorKind};
use crate::schema::Schema;
use crate::text::list;
use hashbrown::HashSet;
use std::rc::Rc;

#[derive(Default)]
pub struct Policy {
    pub level: Level,
    /// Compared whatever the level. The registry knows nothing of them.
    pub consumers: Vec<ConsumerReading>,
    /// Losses that are deliberate.
    pub allowed: Vec<Rule>,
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
    new: Rc<Schema>,
    allowed: Vec<Rule>,
    /// Versions in the registry's order, then consumers.
    pub pairs: Vec<Pair>,
}

/// The rules with these ids, each of which must be a loss: a break cannot be allowed.
pub fn allowed_rules(ids: &[String]) -> Result<Vec<Rule>, Error> {
    let losses = || Rule::ALL.iter().copied().filter(|rule| rule.severity() == Severity::Loses);
    let rule = |id: &String| {
        losses().find(|rule| rule.id() == id).ok_or_else(|| {
            let all = list(losses().map(Rule::id), "and");
            Error::new(
                ErrorKind::Usage,
                format!("Only a deliberate loss can be allowed, and `{id}` is not one. Those are {all}."),
            )
        })
    };
    ids.iter().map(rule).collect()
}

/// `old` is oldest first.
pub fn check(old: &[Rc<Schema>], new: &Rc<Schema>, policy: Policy) -> Result<Check, Error> {
    let pair = |against, direction, other: &Rc<Schema>, today: Option<&Comparison>| {
        let (writer, reader) = if direction == Direction::Backward { (other, new) } else { (new, other) };
        let known = today
            .iter()
            .flat_map(|today| today.findings.iter().flat_map(|finding| finding.keys(&today.plan)));
        Ok(Pair {
            against,
            direction,
            comparison: Comparison::knowing(writer, reader, &policy.not_renames)?,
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
    Ok(Check { new: new.clone(), allowed: policy.allowed, pairs })
}

impl Pair {
    pub fn newer(&self) -> Side {
        if self.direction == Direction::Backward { Side::Reader } else { Side::Writer }
    }

    /// Every break, and whatever else the change brings in.
    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        let is_new = |finding: &Finding| {
            finding.keys(&self.comparison.plan).iter().any(|key| !self.known.contains(key))
        };
        let all = self.comparison.findings.iter();
        all.filter(move |finding| {
            self.known.is_empty() || finding.rule.severity() == Severity::Breaks || is_new(finding)
        })
    }

    pub fn verdict(&self) -> Verdict {
        match self.findings().any(|finding| finding.rule.severity() != Severity::Note) {
            true => self.comparison.verdict(),
            false => Verdict::Reads,
        }
    }

    pub fn is_refused(&self) -> bool {
        self.registry.as_ref().is_some_and(|answer| !answer.accepts)
    }
}

impl Check {
    fn fails_for(&self, finding: &Finding) -> bool {
        finding.rule.severity() != Severity::Note && !self.allowed.contains(&finding.rule)
    }

    pub fn pair_passes(&self, pair: &Pair) -> bool {
        !pair.is_refused() && !pair.findings().any(|finding| self.fails_for(finding))
    }

    pub fn passes(&self) -> bool {
        crate::confluent::refusal(&self.new).is_none() && self.pairs.iter().all(|pair| self.pair_passes(pair))
    }

    /// The registry parses a new version before it compares.
    pub fn registry_answer(&self, pair: &Pair) -> Option<RegistryAnswer> {
        pair.registry
            .as_ref()
            .map(|answer| RegistryAnswer::invalid(&self.new).unwrap_or_else(|| answer.clone()))
    }
}
