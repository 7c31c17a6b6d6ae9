//! One comparison in a report: its findings, each with the change behind it, and their explanations.

use super::allowances::{Acceptance, Allowable};
use super::patch::{copies_type, patches};
use super::{CheckedFinding, Pair, PairView, Subject};
use crate::case::Case;
use crate::changes::TableRow;
use crate::compat::{Finding, RegistryAnswer, Severity};
use crate::dialect::{Dialect, InputDialect};
use hashbrown::HashSet;

pub struct Compared<'a> {
    pub subject: &'a Subject,
    pub pair: &'a Pair,
    pub title: &'a str,
    pub findings: Vec<Found<'a>>,
    pub refusals: Vec<Allowable>,
}

pub struct Found<'a> {
    pub finding: &'a Finding,
    pub allowable: Allowable,
    pub row: Option<&'a TableRow>,
}

impl<'a> Compared<'a> {
    pub fn new(subject: &'a Subject, (pair, title): (&'a Pair, &'a String), is_one_schema: bool) -> Self {
        let found = |(position, finding)| Found {
            finding,
            allowable: subject.allowable(pair, finding, is_one_schema),
            row: subject.table(pair).and_then(|table| table.row_to_blame(pair.direction as usize, position)),
        };
        Self {
            subject,
            pair,
            title,
            findings: pair.numbered_findings().map(found).collect(),
            refusals: subject.refusals(pair),
        }
    }

    pub fn checked(
        &self,
        found: &'a Found,
        acceptance: &Acceptance<'a>,
        is_one_schema: bool,
    ) -> CheckedFinding {
        let Found { finding, allowable, row } = found;
        let [_, own_span] = self.pair.newer().old_and_new(finding.writer_span, finding.reader_span);
        let (file, line, column) = self.subject.place(row.map_or(own_span, |row| row.difference.spans[1]));
        let severity = finding.rule.severity();
        let (is_grave, allowed) = (severity != Severity::Note, acceptance.accepts(allowable));
        CheckedFinding {
            rule: finding.rule.id(),
            severity,
            fails: is_grave && !allowed,
            allowed,
            allowance: is_grave.then(|| acceptance.words_for(allowable, is_one_schema)),
            path: finding.path.clone(),
            message: finding.message.clone(),
            file,
            line,
            column,
            witness: None,
            excerpt: None,
            fixes: Vec::new(),
            patches: Vec::new(),
        }
    }

    /// The registry's answer, and whether its refusal has been accepted.
    fn answer(
        &'a self,
        findings: &[CheckedFinding],
        acceptance: &Acceptance<'a>,
        is_repository: bool,
    ) -> (Option<RegistryAnswer>, bool) {
        let mut answer = self.pair.registry.clone();
        // A finding that is allowed takes with it the registry's refusal, which is for the same thing.
        if self.refusals.is_empty() {
            return (answer, findings.iter().any(|it| it.allowed && it.severity == Severity::Breaks));
        }
        let allowed = self.findings.iter().zip(findings).filter(|(_, checked)| checked.allowed);
        let places: HashSet<_> = allowed.map(|(found, _)| Some(found.finding.reader_span)).collect();
        for (error, allowable) in answer.iter_mut().flat_map(|answer| &mut answer.errors).zip(&self.refusals)
        {
            let is_open = !acceptance.accepts(allowable) && !places.contains(&error.span);
            error.allowance = is_open.then(|| acceptance.words_for(allowable, !is_repository));
        }
        let is_excused =
            answer.iter().flat_map(|answer| &answer.errors).all(|error| error.allowance.is_none());
        (answer, is_excused)
    }

    pub fn view(
        &'a self,
        findings: Vec<CheckedFinding>,
        acceptance: &Acceptance<'a>,
        is_repository: bool,
    ) -> PairView {
        let Self { subject, pair, .. } = *self;
        let invalid = pair
            .registry
            .as_ref()
            .filter(|_| !is_repository)
            .and_then(|_| RegistryAnswer::invalid(&subject.check.new));
        let (answer, is_excused) = self.answer(&findings, acceptance, is_repository);
        let rows = subject.table(pair).into_iter().flat_map(|table| table.changed_rows());
        PairView {
            title: self.title.to_owned(),
            label: subject.label().to_owned(),
            file: subject.paths[0].clone(),
            name: subject.type_name().map(str::to_owned),
            version: subject.base.or(pair.version()),
            direction: pair.direction,
            ok: invalid.is_none()
                && (is_excused || !pair.is_refused())
                && !findings.iter().any(|it| it.fails),
            compatible: pair.comparison.is_compatible(),
            registry: invalid.or(answer),
            findings,
            changes: rows.map(|row| row.difference.view(&subject.check.new)).collect(),
            case: None,
        }
    }

    pub fn explain(&self, position: usize, taken_names: &HashSet<String>, checked: &mut CheckedFinding) {
        let (comparison, finding) = (&self.pair.comparison, self.findings[position].finding);
        if !finding.rule.is_fixable() {
            return;
        }
        let witness = comparison.witness(finding, Dialect::Avro);
        (checked.witness, checked.excerpt) = witness.map(|it| (it.record, it.excerpt)).unzip();
        checked.fixes = comparison.fixes_in(finding, self.pair.newer());
        let Subject { check, paths, .. } = self.subject;
        checked.fixes.retain(|fix| !copies_type(&check.new, fix, taken_names));
        checked.patches =
            checked.fixes.first().map(|fix| patches(&check.new, paths, fix)).unwrap_or_default();
    }

    pub fn case(&self, view: &PairView) -> Case {
        let failing = self.findings.iter().zip(&view.findings).filter(|(_, checked)| checked.fails);
        let (finding, record) =
            failing.filter_map(|(found, it)| Some((found.finding, it.witness.clone()?))).next().unzip();
        Case {
            not_renames: self.subject.check.not_renames.clone(),
            input: if record.is_some() { InputDialect::Avro } else { InputDialect::default() },
            record: record.unwrap_or_default(),
            ..self.pair.case(finding)
        }
    }

    /// Lower is nearer to the cause: the type itself, then its file, then a schema that uses it. Last is one in
    /// which no record can show it.
    pub fn distance(&self, found: &Found) -> (bool, bool, bool, usize) {
        let (difference, new) = (found.row.map(|row| &row.difference), &self.subject.check.new);
        let is_elsewhere = difference.is_some_and(|it| it.spans[1].file > 0);
        let is_unshown = !new.is_avro() && self.pair.comparison.rooted_at(found.finding).is_none();
        (
            is_unshown,
            difference.is_some_and(|it| it.owner != Some(new.root.node)),
            is_elsewhere,
            found.finding.path.len(),
        )
    }
}
