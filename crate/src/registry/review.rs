//! What would happen to a new schema: the registry's answer, every version that it fails against, and
//! every consumer that it stops. The level is judged as the registry judges it, and consumers by our findings.

use super::schemas::{Parsed, located};
use super::settings::{InForce, checked_name};
use super::store::{Consumer, Subject};
use super::{Draft, Workspace};
use crate::case::Case;
use crate::changes::{ExplainedChange, Table};
use crate::check::{
    self, Against, Check, CheckReport, Direction, FileNames, Level, Pair, Policy, ReportOptions, Reporter,
    spelt,
};
use crate::compare::Comparison;
use crate::compat::{Finding, RegistryAnswer, Rule, Severity, Verdict};
use crate::error::Error;
use crate::locate::{FindingView, finding_view};
use serde::Serialize;
use std::rc::Rc;
use tsify::Tsify;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Judgement {
    /// It is a live version already.
    Existing,
    Acceptable,
    /// A consumer would lose data, which someone must accept.
    NeedsAcceptance,
    Refused,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Review {
    pub judgement: Judgement,
    pub summary: String,
    /// The summary without the judgement.
    #[serde(skip)]
    pub(super) reason: String,
    pub in_force: InForce,
    pub registry: Reply,
    /// Every comparison that the level calls for and that is not clean, newest version first.
    pub versions: Vec<Harm>,
    /// Every consumer that is stopped or loses data.
    pub consumers: Vec<Harm>,
    /// Against the latest version, also for a schema that is an older one.
    pub changes: Vec<ExplainedChange>,
}

/// What the real registry would answer.
#[derive(Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Reply {
    pub error_code: Option<u32>,
    pub message: String,
    pub id: Option<u32>,
    pub version: Option<u32>,
}

/// What one comparison found.
#[derive(Serialize, Tsify)]
pub struct Harm {
    pub title: String,
    pub consumer: Option<String>,
    /// The stored version that the new schema is compared with.
    pub version: Option<u32>,
    pub verdict: Verdict,
    /// Present for a comparison that the level calls for.
    pub registry: Option<RegistryAnswer>,
    /// Breaks and losses.
    pub findings: Vec<FindingView>,
    /// The fields that the new schema stops writing, so that the reader takes their defaults.
    #[serde(skip)]
    pub(super) defaulted: Vec<String>,
    pub case: Case,
}

impl Reply {
    fn refusing(code: u32, message: String) -> Self {
        Self { error_code: Some(code), message, id: None, version: None }
    }
}

/// A review with what `avro-playground check` makes of it.
#[derive(Serialize, Tsify)]
pub struct SubjectCheck {
    pub ok: bool,
    pub review: Review,
    pub report: CheckReport,
}

/// A consumer's name, and the stored version that it is compared by.
type Label = (String, Option<u32>);

fn is_harmed(pair: &Pair) -> bool {
    pair.is_refused() || pair.verdict() != Verdict::Reads
}

fn harmful(pair: &Pair) -> impl Iterator<Item = &Finding> {
    pair.findings().filter(|finding| finding.rule.severity() != Severity::Note)
}

fn title(pair: &Pair, consumer: Option<&str>, version: Option<u32>) -> String {
    let number = version.unwrap_or(0);
    match (consumer, pair.direction == Direction::Forward, version) {
        (None, false, _) => format!("The new schema reading version {number}"),
        (None, true, _) => format!("Version {number} reading the new schema"),
        (Some(name), false, _) => format!("{name}, on the latest version, reading version {number}"),
        (Some(name), true, None) => format!("{name}, on its own schema, reading the new schema"),
        (Some(name), true, _) => format!("{name}, on version {number}, reading the new schema"),
    }
}

impl Harm {
    fn new(pair: &Pair, consumer: Option<String>, version: Option<u32>) -> Self {
        let is_forward = pair.direction == Direction::Forward;
        let is_defaulted = |finding: &&Finding| {
            is_forward && matches!(finding.rule, Rule::FieldDefaulted | Rule::PossibleRename)
        };
        Self {
            title: title(pair, consumer.as_deref(), version),
            consumer,
            version,
            verdict: pair.verdict(),
            registry: pair.registry.clone(),
            findings: harmful(pair).map(|finding| finding_view(&pair.comparison, finding)).collect(),
            defaulted: pair.findings().filter(is_defaulted).map(|finding| finding.path.clone()).collect(),
            case: pair.case(harmful(pair).next()),
        }
    }
}

impl Workspace {
    pub fn review(&self, subject: &str, draft: &Draft) -> Result<Review, Error> {
        let subject = checked_name(subject)?;
        self.review_parsed(&subject, &self.draft(&subject, draft)?)
    }

    pub fn check(
        &self,
        subject: &str,
        draft: &Draft,
        names: &FileNames,
        options: &ReportOptions,
    ) -> Result<SubjectCheck, Error> {
        let subject = checked_name(subject)?;
        let new = self.draft(&subject, draft)?;
        let (review, check, titles) = self.review_with_check(&subject, &new)?;
        let paths = names.paths(&new.schema);
        let what = format!("{} for {subject} under {}", paths[0], spelt(review.in_force.level));
        let mut report =
            Reporter::of(check::Subject::new(check, paths, titles, true)?).finish(what, options)?;
        // An allowance can accept an incompatible version, but not a closed subject or an invalid schema.
        report.ok &= review.registry.error_code.is_none_or(|code| code == 40901);
        let remark = match review.judgement {
            Judgement::Acceptable => review.registry.message.clone(),
            Judgement::Refused | Judgement::NeedsAcceptance if report.ok => {
                format!("But for the allowances, {}", review.reason)
            }
            _ => review.summary.clone(),
        };
        report.remarks.insert(0, remark);
        Ok(SubjectCheck { ok: report.ok, review, report })
    }

    pub(super) fn review_parsed(&self, name: &str, new: &Rc<Parsed>) -> Result<Review, Error> {
        Ok(self.review_with_check(name, new)?.0)
    }

    /// Also gives a title for each of the check's pairs.
    fn review_with_check(&self, name: &str, new: &Parsed) -> Result<(Review, Check, Vec<String>), Error> {
        let (in_force, existing, none) =
            (self.store.in_force(name), self.existing(name, new), Subject::default());
        let subject = self.store.subjects.get(name).unwrap_or(&none);
        let level = if existing.is_some() { Level::None } else { in_force.level };
        // An old version that the level does not reach need not even be readable.
        let live: Vec<_> = subject.live().collect();
        let live = &live[level.pairings(live.len()).last().map_or(live.len(), |oldest| oldest.index)..];
        let old = live.iter().map(|version| Ok(self.stored(name, version)?.schema.clone()));
        let is_latest =
            existing.zip(subject.latest()).is_some_and(|(found, latest)| found.version == latest.version);
        let (labels, consumers) =
            if is_latest { Default::default() } else { self.consumers(name, subject, existing.is_none())? };
        let policy = Policy { level, consumers, not_renames: Vec::new() };
        let check = check::check(&old.collect::<Result<Vec<_>, Error>>()?, &new.schema, policy)?;
        let (mut versions, mut consumers, mut titles) = (Vec::new(), Vec::new(), Vec::new());
        for pair in &check.pairs {
            let (consumer, version) = match pair.against {
                Against::Version(index) => (None, Some(live[index].version)),
                Against::Consumer(index) => (Some(labels[index].0.clone()), labels[index].1),
            };
            titles.push(title(pair, consumer.as_deref(), version));
            match consumer {
                Some(_) => consumers.push(Harm::new(pair, consumer, version)),
                None if is_harmed(pair) => versions.push(Harm::new(pair, None, version)),
                None => {}
            }
        }
        let latest =
            subject.latest().filter(|_| !is_latest).map(|latest| self.stored(name, latest)).transpose()?;
        let changes =
            latest.map(|latest| Table::between(&latest.schema, &new.schema)).transpose()?.unwrap_or_default();
        let registry = match existing {
            Some(found) => Reply {
                error_code: None,
                message: format!(
                    "This is already version {} of `{name}`, with id {}.",
                    found.version, found.id
                ),
                id: Some(found.id),
                version: Some(found.version),
            },
            None => self.reply(name, new, &in_force, &versions),
        };
        let (judgement, summary, reason) = (Judgement::Existing, String::new(), String::new());
        let mut review =
            Review { judgement, summary, reason, in_force, registry, versions, consumers, changes };
        if existing.is_some() {
            review.conclude_existing()
        } else {
            review.conclude()
        }
        review.consumers.retain(|harm| harm.verdict != Verdict::Reads);
        Ok((review, check, titles))
    }

    /// In the registry's order: the mode, strict parsing, then the first version that fails.
    fn reply(&self, subject: &str, new: &Parsed, in_force: &InForce, versions: &[Harm]) -> Reply {
        if let Err(error) = self.store.check_writable(subject, "new versions") {
            return Reply::refusing(42205, error.message);
        }
        if let Some(mistake) = crate::confluent::refusal(&new.schema) {
            return Reply::refusing(
                42201,
                format!("The schema is invalid (42201). {}", located(&new.schema, mistake)),
            );
        }
        let refused = || {
            versions.iter().filter_map(|check| {
                Some((check.version?, check.registry.as_ref().filter(|answer| !answer.accepts)?))
            })
        };
        let Some((first, _)) = refused().next() else {
            let (version, id) = self.next_numbers(subject, new);
            return Reply {
                error_code: None,
                message: format!("It becomes version {version}, with id {id}."),
                id: Some(id),
                version: Some(version),
            };
        };
        let answers = refused().take_while(|(version, _)| *version == first).map(|(_, answer)| answer);
        let details = answers.flat_map(|answer| {
            answer
                .errors
                .iter()
                .map(|error| format!("{} at {} ({})", error.kind, error.location, error.detail))
                .chain(answer.exception.clone())
        });
        let details = details.take(crate::limits::QUOTED_ERRORS).collect::<Vec<_>>().join("; ");
        Reply::refusing(
            40901,
            format!(
                "HTTP 409: incompatible with version {first} under {}, where the registry stops looking: {details}.",
                spelt(in_force.level)
            ),
        )
    }

    fn consumers(
        &self,
        name: &str,
        subject: &Subject,
        becomes_latest: bool,
    ) -> Result<(Vec<Label>, Vec<check::ConsumerReading>), Error> {
        let latest = subject.latest().map(|latest| self.stored(name, latest)).transpose()?;
        let mut all = (Vec::new(), Vec::new());
        for (consumer, reads) in &subject.consumers {
            let mut add = |direction, other: Rc<Parsed>, version| {
                let today = latest.as_ref().map(|latest| match direction {
                    Direction::Forward => Comparison::new(&latest.schema, &other.schema),
                    Direction::Backward => Comparison::new(&other.schema, &latest.schema),
                });
                let today = today.transpose()?;
                // Data that the latest version cannot read is no longer this consumer's to lose.
                if direction == Direction::Forward || today.as_ref().is_none_or(|today| today.is_compatible())
                {
                    all.extend([(
                        (consumer.clone(), version),
                        check::ConsumerReading { direction, schema: other.schema.clone(), today },
                    )]);
                }
                Ok::<_, Error>(())
            };
            match reads {
                Consumer::Schema { schema, references } => {
                    add(Direction::Forward, self.load(name, &schema.0, references)?, None)?
                }
                Consumer::Version { version } => {
                    add(Direction::Forward, self.numbered(name, *version)?, Some(*version))?
                }
                Consumer::Latest if !becomes_latest => {
                    let version = subject.latest().map_or(0, |latest| latest.version);
                    add(Direction::Forward, self.numbered(name, version)?, Some(version))?
                }
                // Its reader becomes the new schema, and the topic still holds what older versions wrote.
                Consumer::Latest => {
                    for version in subject.live().rev() {
                        add(Direction::Backward, self.stored(name, version)?, Some(version.version))?;
                    }
                }
            }
        }
        Ok(all)
    }
}
