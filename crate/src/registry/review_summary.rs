//! A review's judgement, and the sentence that sums it up.

use super::log::AcceptedLoss;
use super::review::{Harm, Judgement, Review};
use crate::check::spelt;
use crate::compat::Verdict;
use crate::text::list;
use std::collections::BTreeSet;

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

    pub(super) fn failing(&self) -> impl Iterator<Item = u32> {
        let refused = |check: &&Harm| check.registry.as_ref().is_some_and(|answer| !answer.accepts);
        self.versions.iter().filter(refused).filter_map(|check| check.version)
    }

    fn failing_versions(&self) -> String {
        let mut failing: Vec<String> = self.failing().map(|number| format!("version {number}")).collect();
        failing.dedup();
        list(failing.iter().map(String::as_str), "and").replace('`', "")
    }

    pub(super) fn losses(&self) -> Vec<AcceptedLoss> {
        let loss = |consumer: &str| {
            let own = self.consumers.iter().filter(|check| check.consumer.as_deref() == Some(consumer));
            let paths: BTreeSet<_> =
                own.flat_map(|check| &check.findings).map(|finding| &finding.path).collect();
            AcceptedLoss { consumer: consumer.to_owned(), paths: paths.into_iter().cloned().collect() }
        };
        self.consumers_with(Verdict::Loses).into_iter().map(loss).collect()
    }

    /// What a version does wrong, for one that is stored whatever the judgement: "stops `finance`".
    pub(super) fn harms(&self) -> Vec<String> {
        let level = spelt(self.in_force.level);
        let broken =
            self.failing().next().map(|_| format!("breaks {level} against {}", self.failing_versions()));
        let harmed =
            [(Verdict::Breaks, "stops"), (Verdict::Loses, "loses data for")].map(|(verdict, harm)| {
                let names = self.consumers_with(verdict);
                (!names.is_empty()).then(|| format!("{harm} {}", list(names, "and")))
            });
        broken.into_iter().chain(harmed.into_iter().flatten()).collect()
    }

    pub(super) fn conclude(&mut self) {
        let (stopped, losing) = (self.consumers_with(Verdict::Breaks), self.consumers_with(Verdict::Loses));
        let level = spelt(self.in_force.level);
        let is_guess =
            self.consumers.iter().flat_map(|check| &check.findings).all(|finding| finding.rename.is_some());
        let stops = format!("would stop {}", list(stopped.iter().copied(), "and"));
        let also = if stopped.is_empty() { String::new() } else { format!(" It {stops}.") };
        (self.judgement, self.reason) = match self.registry.error_code {
            Some(40901) => {
                (Judgement::Refused, format!("{level} fails against {}.{also}", self.failing_versions()))
            }
            Some(_) => (Judgement::Refused, format!("{}{also}", self.registry.message)),
            None if !stopped.is_empty() => {
                (Judgement::Refused, format!("{level} allows it, but it {stops}."))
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
        for Harm { consumer, defaulted, .. } in &self.consumers {
            if let (Some(consumer), false) = (consumer, defaulted.is_empty()) {
                let fields = list(defaulted.iter().map(String::as_str), "and");
                self.reason += &format!(" In new records `{consumer}` gets only the default for {fields}.");
            }
        }
        let lead = if self.judgement == Judgement::Refused { "Refused: " } else { "" };
        self.summary = [lead, &self.reason].concat();
    }

    /// For a schema that is a version already. A producer that goes back to an older one writes with it again.
    pub(super) fn conclude_existing(&mut self) {
        self.summary = self.registry.message.clone();
        for (verdict, harm) in [(Verdict::Breaks, "stop"), (Verdict::Loses, "lose data for")] {
            let names = self.consumers_with(verdict);
            if !names.is_empty() {
                self.summary += &format!(" Writing with it again would {harm} {}.", list(names, "and"));
            }
        }
    }
}
