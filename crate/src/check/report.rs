//! Makes one report of any number of subjects. This is where a check passes or fails.

use super::allowances::{Acceptance, Allowable, Allowance};
use super::causes::causes;
use super::compared::Compared;
use super::summary::{changes, rollout, tally};
use super::{Cause, Check, CheckReport, FileNames, Level, Mistakes, PairView, Subject, spelt};
use crate::compat::Severity;
use crate::error::Error;
use crate::limits::{EXPLAINED_ALIKE, EXPLAINED_CAUSES, EXPLAINED_FINDINGS, LINKED_CASES};
use hashbrown::{HashMap, HashSet};
use serde::Deserialize;
use tsify::Tsify;

#[derive(Default, Deserialize, Tsify)]
#[serde(default)]
pub struct ReportOptions {
    /// Each is `RULE`, for a deliberate loss, or `RULE:PATH`, for one finding.
    pub allow: Vec<String>,
    /// Give a witness and fixes only to the first few findings that are alike, as a report for people does.
    pub brief: bool,
    /// Give a failing comparison its case.
    pub cases: bool,
}

#[derive(Default)]
pub struct Reporter {
    pub subjects: Vec<Subject>,
    pub mistakes: Mistakes,
    /// Its schemas' own mistakes are judged apart, so the registry's answer is about compatibility alone.
    pub is_repository: bool,
    /// The types that its files define, of which a fix must not make a second copy.
    pub taken_names: HashSet<String>,
}

impl Check {
    pub fn report(
        self,
        level: Level,
        names: &FileNames,
        options: &ReportOptions,
    ) -> Result<CheckReport, Error> {
        let (paths, titles) =
            (names.paths(&self.new), self.pairs.iter().map(|pair| names.title(pair)).collect());
        let subject = format!("{} under {}", paths[0], spelt(level));
        Reporter::of(Subject::new(self, paths, titles, true)?).finish(subject, options)
    }
}

impl Reporter {
    /// The positions of the findings that get a witness and fixes, each of which costs a pass over its schemas.
    fn explained(&self, causes: &[Cause], views: &[PairView], brief: bool) -> Vec<(usize, usize)> {
        if !brief && !self.is_repository {
            let first = |(index, view): (usize, &PairView)| {
                (0..view.findings.len().min(EXPLAINED_FINDINGS)).map(move |position| (index, position))
            };
            return views.iter().enumerate().flat_map(first).collect();
        }
        let (most, mut said) = (if brief { EXPLAINED_ALIKE } else { EXPLAINED_FINDINGS }, HashSet::new());
        let mut explained = Vec::new();
        for group in causes.chunk_by(|a, b| a.group == b.group) {
            // The same edit to many files needs explaining only once.
            let is_news = |cause: &&Cause| {
                let change =
                    cause.change.as_ref().map(|change| (change.before.clone(), change.after.clone()));
                let path = &views[cause.comparison].findings[cause.finding].path;
                !brief || path.is_empty() || said.insert((cause.group, path, change))
            };
            explained.extend(group.iter().filter(is_news).take(most).map(|it| (it.comparison, it.finding)));
        }
        explained.truncate(EXPLAINED_CAUSES);
        explained
    }

    /// For one schema, whose own mistakes count too.
    pub fn of(subject: Subject) -> Self {
        let mut mistakes = Mistakes::default();
        mistakes.add_all(&subject.check.new, &subject.paths);
        Self { subjects: vec![subject], mistakes, ..Self::default() }
    }

    fn mark_namesakes(&mut self) {
        let mut files: HashMap<String, HashSet<String>> = HashMap::new();
        for subject in &self.subjects {
            files.entry_ref(subject.label()).or_default().insert(subject.paths[0].clone());
        }
        self.subjects.iter_mut().for_each(|subject| subject.has_namesake = files[subject.label()].len() > 1);
    }

    pub fn finish(mut self, subject: String, options: &ReportOptions) -> Result<CheckReport, Error> {
        self.mark_namesakes();
        let allowances = options.allow.iter().map(|words| Allowance::parse(words));
        let (allowances, is_one_schema) = (allowances.collect::<Result<Vec<_>, _>>()?, !self.is_repository);
        let compared = self.subjects.iter().flat_map(|subject| {
            let pairs = subject.check.pairs.iter().zip(&subject.titles);
            pairs.map(move |pair| Compared::new(subject, pair, is_one_schema))
        });
        let compared: Vec<Compared> = compared.collect();
        let all = compared
            .iter()
            .flat_map(|each| each.findings.iter().map(|found| &found.allowable).chain(&each.refusals));
        let grave: Vec<&Allowable> = all.filter(|it| it.rule.severity() != Severity::Note).collect();
        let acceptance = Acceptance::new(&allowances, &grave);
        let views = compared.iter().map(|each| {
            let findings = each.findings.iter().map(|found| each.checked(found, &acceptance, is_one_schema));
            each.view(findings.collect(), &acceptance, self.is_repository)
        });
        let mut views: Vec<PairView> = views.collect();
        let causes = causes(&compared, &views);
        for (index, position) in self.explained(&causes, &views, options.brief) {
            compared[index].explain(position, &self.taken_names, &mut views[index].findings[position]);
        }
        let homes: HashSet<usize> = causes.iter().map(|cause| cause.comparison).collect();
        let failing = views.iter_mut().enumerate().filter(|(_, view)| options.cases && !view.ok);
        for (index, view) in
            failing.filter(|(index, _)| is_one_schema || homes.contains(index)).take(LINKED_CASES)
        {
            view.case = Some(compared[index].case(view));
        }
        let (remarks, changes, rollout) =
            (acceptance.remarks, changes(&self.subjects), rollout(&self.subjects));
        let mistakes = self.mistakes.into_sorted();
        let mut report = CheckReport {
            ok: views.iter().all(|view| view.ok) && !mistakes.iter().any(|mistake| mistake.fails),
            readers: ["New readers, old data", "Old readers, new data"],
            comparisons: views,
            subject,
            remarks,
            rollout,
            causes,
            changes,
            mistakes,
            ..CheckReport::default()
        };
        // The order of a rollout is a verdict too, and none is given over a mistake.
        if report.mistakes.iter().any(|mistake| mistake.fails) {
            report.rollout.clear();
        }
        report.tally = tally(&report, self.subjects.iter().any(|subject| !subject.check.old.is_empty()));
        Ok(report)
    }
}
