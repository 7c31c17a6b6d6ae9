//! What would happen to a new schema: the registry's answer, every version that it fails against, and
//! every consumer that it stops. The level is judged as the registry judges it, and consumers by our findings.

use super::history::{DiffLine, diff};
use super::schemas::{Parsed, located};
use super::settings::{Direction, InForce, checked_name, spelt};
use super::store::{Consumer, Subject};
use super::{Draft, Workspace};
use crate::compat::{Comparison, Finding, RegistryAnswer, Rule, Severity, Side, Verdict, registry_answer};
use crate::error::Error;
use crate::report::{Case, FindingView, finding_view};
use crate::text::list;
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
    pub in_force: InForce,
    pub registry: Reply,
    /// Every comparison that the level calls for and that is not clean, newest version first.
    pub versions: Vec<Check>,
    /// Every consumer that is stopped or loses data.
    pub consumers: Vec<Check>,
    /// Against the latest version.
    pub changes: Vec<DiffLine>,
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

#[derive(Serialize, Tsify)]
pub struct Check {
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
    defaulted: Vec<String>,
    pub case: Case,
}

impl Reply {
    fn refusing(code: u32, message: String) -> Self {
        Self { error_code: Some(code), message, id: None, version: None }
    }
}

/// Leaves out the losses that `known` has too: those were accepted when they first came.
fn check(
    title: String,
    (writer, reader): (&Parsed, &Parsed),
    newer: Side,
    known: Option<&Comparison>,
) -> Result<Check, Error> {
    let comparison = Comparison::new(&writer.schema, &reader.schema)?;
    let known: hashbrown::HashSet<String> = known
        .iter()
        .flat_map(|known| known.findings.iter().flat_map(|finding| finding.keys(&known.plan)))
        .collect();
    let is_new = |finding: &Finding| finding.keys(&comparison.plan).iter().any(|key| !known.contains(key));
    let defaulted = comparison.findings.iter().filter(|finding| {
        newer == Side::Writer
            && matches!(finding.rule, Rule::FieldDefaulted | Rule::PossibleRename)
            && is_new(finding)
    });
    let counts = comparison.findings.iter().filter(|finding| match finding.rule.severity() {
        Severity::Breaks => true,
        Severity::Loses => is_new(finding),
        Severity::Note => false,
    });
    let findings: Vec<FindingView> = counts.map(|finding| finding_view(&comparison.plan, finding)).collect();
    let verdict = if findings.is_empty() { Verdict::Reads } else { comparison.verdict() };
    Ok(Check {
        title,
        consumer: None,
        version: None,
        verdict,
        registry: None,
        findings,
        defaulted: defaulted.map(|finding| finding.path.clone()).collect(),
        case: Case { newer: Some(newer), ..writer.case_with(reader) },
    })
}

impl Review {
    fn consumers_with(&self, verdict: Verdict) -> Vec<&str> {
        let mut names: Vec<&str> = self
            .consumers
            .iter()
            .filter(|check| check.verdict == verdict)
            .filter_map(|check| check.consumer.as_deref())
            .collect();
        names.dedup();
        names
    }

    fn conclude(&mut self) {
        let (stopped, losing) = (self.consumers_with(Verdict::Breaks), self.consumers_with(Verdict::Loses));
        let level = spelt(self.in_force.level);
        let is_guess =
            self.consumers.iter().flat_map(|check| &check.findings).all(|finding| finding.rename.is_some());
        let mut failing: Vec<String> = self
            .versions
            .iter()
            .filter(|check| check.registry.as_ref().is_some_and(|answer| !answer.accepts))
            .filter_map(|check| Some(format!("version {}", check.version?)))
            .collect();
        failing.dedup();
        let stops = format!("would stop {}", list(stopped.iter().copied(), "and"));
        let also = if stopped.is_empty() { String::new() } else { format!(" It {stops}.") };
        (self.judgement, self.summary) = match self.registry.error_code {
            Some(40901) => (
                Judgement::Refused,
                format!(
                    "Refused: {level} fails against {}.{also}",
                    list(failing.iter().map(String::as_str), "and").replace('`', "")
                ),
            ),
            Some(_) => (Judgement::Refused, format!("Refused: {}{also}", self.registry.message)),
            None if !stopped.is_empty() => {
                (Judgement::Refused, format!("Refused: {level} allows it, but it {stops}."))
            }
            None if !losing.is_empty() => (
                Judgement::NeedsAcceptance,
                format!(
                    "{level} allows it, but {} would lose data{}, which must be accepted explicitly.",
                    list(losing, "and"),
                    if is_guess { " if a field was renamed" } else { "" }
                ),
            ),
            None => (
                Judgement::Acceptable,
                format!("{level} allows it, and no consumer is stopped or loses data."),
            ),
        };
        for Check { consumer, defaulted, .. } in &self.consumers {
            if let (Some(consumer), false) = (consumer, defaulted.is_empty()) {
                let fields = list(defaulted.iter().map(String::as_str), "and");
                self.summary += &format!(" In new records `{consumer}` gets only the default for {fields}.");
            }
        }
        self.consumers.retain(|check| check.verdict != Verdict::Reads);
    }
}

impl Workspace {
    pub fn review(&self, subject: &str, draft: &Draft) -> Result<Review, Error> {
        let subject = checked_name(subject)?;
        self.review_parsed(&subject, &self.draft(&subject, draft)?)
    }

    pub(super) fn review_parsed(&self, name: &str, new: &Rc<Parsed>) -> Result<Review, Error> {
        let in_force = self.store.in_force(name);
        if let Some(found) = self.existing(name, new) {
            let summary =
                format!("This is already version {} of `{name}`, with id {}.", found.version, found.id);
            let registry = Reply {
                error_code: None,
                message: summary.clone(),
                id: Some(found.id),
                version: Some(found.version),
            };
            let mut review = Review {
                judgement: Judgement::Existing,
                summary,
                in_force,
                registry,
                versions: Vec::new(),
                consumers: Vec::new(),
                changes: Vec::new(),
            };
            // A producer that goes back to an older version writes with it again.
            let subject = self.store.subject(name)?;
            if subject.latest().is_some_and(|latest| latest.version != found.version) {
                review.consumers = self.check_consumers(name, subject, new, false)?;
                review.consumers.retain(|check| check.verdict != Verdict::Reads);
            }
            for (verdict, harm) in [(Verdict::Breaks, "stop"), (Verdict::Loses, "lose data for")] {
                let names = review.consumers_with(verdict);
                if !names.is_empty() {
                    review.summary += &format!(" Writing with it again would {harm} {}.", list(names, "and"));
                }
            }
            return Ok(review);
        }
        let none = Subject::default();
        let subject = self.store.subjects.get(name).unwrap_or(&none);
        let live: Vec<_> = subject.live().collect();
        let mut versions = Vec::new();
        for pairing in in_force.level.pairings(live.len()) {
            let (old, number) = (self.stored(name, live[pairing.index])?, live[pairing.index].version);
            let (title, pair, newer) = match pairing.direction {
                Direction::Backward => {
                    (format!("The new schema reading version {number}"), (&*old, &**new), Side::Reader)
                }
                Direction::Forward => {
                    (format!("Version {number} reading the new schema"), (&**new, &*old), Side::Writer)
                }
            };
            let (answer, check) =
                (registry_answer(&pair.0.schema, &pair.1.schema), check(title, pair, newer, None)?);
            if !answer.accepts || check.verdict != Verdict::Reads {
                versions.push(Check { version: Some(number), registry: Some(answer), ..check });
            }
        }
        let registry = self.reply(name, new, &in_force, &versions);
        let consumers = self.check_consumers(name, subject, new, true)?;
        let changes = live
            .last()
            .map(|latest| self.stored(name, latest))
            .transpose()?
            .map(|latest| diff(&latest.schema, &new.schema))
            .unwrap_or_default();
        let mut review = Review {
            judgement: Judgement::Acceptable,
            summary: String::new(),
            in_force,
            registry,
            versions,
            consumers,
            changes,
        };
        review.conclude();
        Ok(review)
    }

    /// In the registry's order: the mode, strict parsing, then the first version that fails.
    fn reply(&self, subject: &str, new: &Parsed, in_force: &InForce, versions: &[Check]) -> Reply {
        if let Err(error) = self.store.check_writable(subject, "new versions") {
            return Reply::refusing(42205, error.message);
        }
        if let Some(problem) = new.schema.registry_refusal() {
            return Reply::refusing(
                42201,
                format!("The schema is invalid (42201). {}", located(&new.schema, &problem.error)),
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
        let details = details.take(20).collect::<Vec<_>>().join("; ");
        Reply::refusing(
            40901,
            format!(
                "HTTP 409: incompatible with version {first} under {}, where the registry stops looking: {details}.",
                spelt(in_force.level)
            ),
        )
    }

    fn check_consumers(
        &self,
        name: &str,
        subject: &Subject,
        new: &Rc<Parsed>,
        becomes_latest: bool,
    ) -> Result<Vec<Check>, Error> {
        let latest = subject.latest().map(|latest| self.stored(name, latest)).transpose()?;
        let mut checks = Vec::new();
        for (consumer, reads) in &subject.consumers {
            let (reader, version) = match reads {
                Consumer::Schema { schema, references } => (self.load(name, &schema.0, references)?, None),
                Consumer::Version { version } => (self.numbered(name, *version)?, Some(*version)),
                Consumer::Latest if !becomes_latest => {
                    let version = subject.latest().map_or(0, |latest| latest.version);
                    (self.numbered(name, version)?, Some(version))
                }
                // Its reader becomes the new schema, and the topic still holds what older versions wrote.
                Consumer::Latest => {
                    for version in subject.live().rev() {
                        let old = self.stored(name, version)?;
                        let today = latest
                            .as_ref()
                            .map(|latest| Comparison::new(&old.schema, &latest.schema))
                            .transpose()?;
                        if today.as_ref().is_none_or(|today| today.plan.is_compatible()) {
                            let title = format!(
                                "{consumer}, on the latest version, reading version {}",
                                version.version
                            );
                            checks.push(Check {
                                consumer: Some(consumer.clone()),
                                version: Some(version.version),
                                ..check(title, (&old, new), Side::Reader, today.as_ref())?
                            });
                        }
                    }
                    continue;
                }
            };
            let today =
                latest.as_ref().map(|latest| Comparison::new(&latest.schema, &reader.schema)).transpose()?;
            let title = format!(
                "{consumer}, on {}, reading the new schema",
                version.map_or("its own schema".to_owned(), |number| format!("version {number}"))
            );
            checks.push(Check {
                consumer: Some(consumer.clone()),
                version,
                ..check(title, (new, &reader), Side::Writer, today.as_ref())?
            });
        }
        Ok(checks)
    }
}
