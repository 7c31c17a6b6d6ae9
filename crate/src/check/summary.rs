//! What a report says of all its subjects together: the changes, the order of a rollout, and the counts.

use super::{CheckReport, ReportedChange, Rollout, Subject};
use crate::compat::{Rule, Severity, Verdict};
use crate::locate::ProblemSeverity;
use crate::text::count;
use hashbrown::{HashMap, HashSet};

/// In the order of their files, and within one in reading order.
pub fn changes(subjects: &[Subject]) -> Vec<ReportedChange> {
    let (mut all, mut positions) = (Vec::<ReportedChange>::new(), HashMap::new());
    for subject in subjects {
        for row in subject.latest_changes() {
            let (change, place) =
                (row.difference.view(&subject.check.new), subject.place(row.difference.spans[1]));
            let identity = (change.name.clone(), change.description.clone(), place.clone());
            let position = *positions.entry(identity).or_insert(all.len());
            let is_own = row.difference.spans[1].file == 0
                && subject.type_name().is_none_or(|name| Some(name) == change.owner.as_deref());
            if position == all.len() {
                let (change, effects, (file, line, column)) = (change.clone(), row.effects, place);
                all.push(ReportedChange { change, effects, file, line, column, reaches: Vec::new() });
            }
            let known = &mut all[position];
            for (effect, other) in known.effects.iter_mut().zip(row.effects) {
                if other.verdict > effect.verdict || is_own && other.verdict == effect.verdict {
                    *effect = other;
                }
            }
            if is_own {
                known.change = change;
            } else if known.reaches.last().is_none_or(|last| last != subject.label()) {
                known.reaches.push(subject.label().to_owned());
            }
        }
    }
    all.sort_by(|a, b| a.file.cmp(&b.file));
    all
}

/// Each schema has its own producers and consumers, so each has its own order.
pub fn rollout(subjects: &[Subject]) -> Vec<Rollout> {
    let is_harmed = |subject: &&Subject| {
        subject.check.pairs.iter().any(|pair| !subject.is_latest(pair) && pair.verdict() != Verdict::Reads)
    };
    let harmed: HashSet<&str> = subjects.iter().filter(is_harmed).map(Subject::label).collect();
    let mut all: Vec<Rollout> = Vec::new();
    for (label, advice) in subjects.iter().filter_map(|it| Some((it.label(), it.advice.as_ref()?))) {
        // An order for two versions is no answer where an older one, or a consumer, is harmed as well.
        let proviso = if harmed.contains(label) { "Going by the latest version alone: " } else { "" };
        let message = [proviso, &advice.message].concat();
        match all.iter_mut().find(|rollout| rollout.message == message) {
            Some(rollout) => rollout.schemas.push(label.to_owned()),
            None => all.push(Rollout { message, schemas: vec![label.to_owned()] }),
        }
    }
    if let [only] = &mut all[..] {
        only.schemas.clear();
    }
    all
}

pub fn tally(report: &CheckReport, is_comparison: bool) -> String {
    let findings = || report.causes.iter().map(|it| &report.comparisons[it.comparison].findings[it.finding]);
    let failing = |severity| findings().filter(|it| it.fails && it.severity == severity).count();
    let guesses = findings().filter(|it| it.fails && it.rule == Rule::ProbableRename.id()).count();
    let mistakes = |fails, severity| {
        report.mistakes.iter().filter(|it| (it.fails, it.severity) == (fails, severity)).count()
    };
    let counts = [
        (report.changes.len(), "change", "changes"),
        (failing(Severity::Breaks), "break", "breaks"),
        (failing(Severity::Loses) - guesses, "loss of data", "losses of data"),
        (guesses, "possible loss of data", "possible losses of data"),
        (findings().filter(|it| it.allowed).count(), "allowed finding", "allowed findings"),
        (mistakes(true, ProblemSeverity::Error), "mistake", "mistakes"),
        (mistakes(false, ProblemSeverity::Error), "older mistake", "older mistakes"),
    ];
    let counted = counts.into_iter().filter(|(amount, ..)| *amount > 0);
    let mut parts: Vec<String> = counted
        .map(|(amount, one, several)| format!("{amount} {}", if amount == 1 { one } else { several }))
        .collect();
    let warnings = mistakes(false, ProblemSeverity::Warning);
    parts.extend((warnings > 0).then(|| count(warnings, "warning")));
    if is_comparison && report.changes.is_empty() {
        parts.insert(0, "No changes".to_owned());
    }
    if parts.is_empty() { String::new() } else { parts.join(", ") + "." }
}
