//! Joins each change to the findings that it causes, in both directions.

use super::{ChangeKind, Difference, SchemaChange, diff};
use crate::compare::Comparison;
use crate::compat::{Finding, Rule, Severity, Side, Spot, Verdict};
use crate::error::Error;
use crate::schema::Schema;
use hashbrown::HashMap;
use serde::Serialize;
use std::rc::Rc;
use tsify::Tsify;

/// What one change does to the readers of one version.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
pub struct Effect {
    pub verdict: Verdict,
    pub words: &'static str,
}

#[derive(Serialize, Tsify)]
pub struct ExplainedChange {
    pub change: SchemaChange,
    /// On new readers with old data, then on old readers with new data.
    #[tsify(type = "[Effect, Effect]")]
    pub effects: [Effect; 2],
}

pub struct TableRow {
    pub difference: Difference,
    /// Each pair is backward, then forward.
    pub effects: [Effect; 2],
    /// Positions among that direction's findings.
    pub findings: [Vec<usize>; 2],
}

pub struct Table {
    pub rows: Vec<TableRow>,
    /// For each finding, the row of the change that is most to blame.
    blamed: [Vec<Option<usize>>; 2],
}

const SKIPS: Effect = Effect { verdict: Verdict::Reads, words: "skips it" };

fn effect_of(rule: Rule) -> Effect {
    let (verdict, words) = match (rule, rule.severity()) {
        (Rule::MissingSymbol | Rule::MissingBranch | Rule::UnreadableValue, _) => {
            (Verdict::Breaks, "breaks on some values")
        }
        (_, Severity::Breaks) => (Verdict::Breaks, "breaks"),
        (Rule::ProbableRename, _) => (Verdict::Loses, "may lose data"),
        (_, Severity::Loses) => (Verdict::Loses, "loses data"),
        (Rule::FieldDropped | Rule::NotReserved, _) => return SKIPS,
        (Rule::JsonRename, _) => (Verdict::Reads, "reads it, but not as JSON"),
        (Rule::OpenEnumValue, _) => (Verdict::Reads, "keeps the number"),
        (Rule::FieldDefaulted | Rule::PossibleRename | Rule::ReservedReused, _) => {
            (Verdict::Reads, "takes the default")
        }
        (Rule::FieldAliased, _) => (Verdict::Reads, "reads it by alias"),
        _ => (Verdict::Reads, "reads it"),
    };
    Effect { verdict, words }
}

fn without_findings(difference: &Difference) -> Effect {
    use ChangeKind::*;
    let words = match difference.kind {
        _ if difference.spots.is_empty() => "no effect",
        Retyped | Label | Oneof | Renamed | Namespace | Symbols | Reordered => "reads it",
        Default if difference.spots[0].1.is_empty() => "only for unknown symbols",
        Default => "only if the value is missing",
        _ => "no effect",
    };
    Effect { verdict: Verdict::Reads, words }
}

/// The kind of change that is the usual cause, where several are at one place.
fn usual_cause(rule: Rule) -> Option<ChangeKind> {
    match rule {
        Rule::MissingSymbol | Rule::SymbolCollapse => Some(ChangeKind::Symbols),
        Rule::JavaBranch => Some(ChangeKind::Namespace),
        Rule::NumberChanged => Some(ChangeKind::Number),
        Rule::MissingRequired | Rule::PresenceLost => Some(ChangeKind::Label),
        Rule::DefaultChanged => Some(ChangeKind::Default),
        Rule::FixedSize => Some(ChangeKind::Size),
        Rule::AliasCollision | Rule::JavaAlias => Some(ChangeKind::Aliases),
        Rule::NameMismatch
        | Rule::JsonRename
        | Rule::MissingDefault
        | Rule::ProbableRename
        | Rule::PossibleRename
        | Rule::FieldAliased
        | Rule::FieldDropped
        | Rule::FieldDefaulted => Some(ChangeKind::Renamed),
        _ => None,
    }
}

type Index = HashMap<Spot, Vec<usize>>;

impl TableRow {
    fn new(difference: Difference) -> Self {
        Self { effects: [without_findings(&difference); 2], difference, findings: Default::default() }
    }

    pub fn worst(&self) -> Verdict {
        self.effects[0].verdict.max(self.effects[1].verdict)
    }

    pub fn view(&self, after: &Schema) -> ExplainedChange {
        ExplainedChange { change: self.difference.view(after), effects: self.effects }
    }

    fn suffer(&mut self, direction: usize, effect: Effect) {
        if effect.verdict >= self.effects[direction].verdict {
            self.effects[direction] = effect;
        }
    }
}

impl Table {
    /// `comparisons` are the new version reading the old, then the reverse. The effects in a direction that is
    /// left out mean nothing.
    pub fn new(
        before: &Schema,
        after: &Schema,
        comparisons: [Option<&Comparison>; 2],
    ) -> Result<Self, Error> {
        let rows: Vec<TableRow> = diff(before, after)?.into_iter().map(TableRow::new).collect();
        let mut index = Index::new();
        for (position, row) in rows.iter().enumerate() {
            row.difference
                .spots
                .iter()
                .for_each(|spot| index.entry(spot.clone()).or_default().push(position));
        }
        let mut table = Self { rows, blamed: Default::default() };
        for (direction, comparison) in comparisons.into_iter().enumerate() {
            let Some(comparison) = comparison else { continue };
            for (position, finding) in comparison.findings().iter().enumerate() {
                let blamed = table.attach(&index, (comparison, direction), finding, position);
                table.blamed[direction].push(blamed);
            }
        }
        Ok(table)
    }

    pub fn row_to_blame(&self, direction: usize, finding: usize) -> Option<&TableRow> {
        self.rows.get((*self.blamed[direction].get(finding)?)?)
    }

    pub fn changed_rows(&self) -> impl Iterator<Item = &TableRow> {
        self.rows.iter().filter(|row| row.difference.kind != ChangeKind::None)
    }

    pub fn between(before: &Rc<Schema>, after: &Rc<Schema>) -> Result<Vec<ExplainedChange>, Error> {
        let [backward, forward] = [
            Comparison::knowing(before, after, &[], Some(Side::Reader))?,
            Comparison::knowing(after, before, &[], Some(Side::Writer))?,
        ];
        let table = Self::new(before, after, [Some(&backward), Some(&forward)])?;
        Ok(table.rows.iter().map(|row| row.view(after)).collect())
    }

    /// The rows at `spot` that could be the cause, among those of a kind up to `mildest`.
    fn rows_at(&self, index: &Index, spot: &Spot, rule: Rule, mildest: ChangeKind) -> Vec<usize> {
        let kind = |row: &usize| self.rows[*row].difference.kind;
        let rows = || index.get(spot).into_iter().flatten().copied().filter(|row| kind(row) <= mildest);
        let best = rows().map(|row| kind(&row)).min_by_key(|&kind| (Some(kind) != usual_cause(rule), kind));
        rows().filter(|row| Some(kind(row)) == best).collect()
    }

    fn attach(
        &mut self,
        index: &Index,
        (comparison, direction): (&Comparison, usize),
        finding: &Finding,
        position: usize,
    ) -> Option<usize> {
        let (rule, newer) = (finding.rule, [Side::Reader, Side::Writer][direction]);
        if rule == Rule::PropertiesDiffer {
            return None;
        }
        // Further out, only a change of type or name can have brought two things together.
        let mildest = std::iter::once(ChangeKind::Property).chain(std::iter::repeat(ChangeKind::Renamed));
        let spots = comparison.spots(finding, newer).into_iter().zip(mildest);
        let mut found = spots.map(|(spot, mildest)| self.rows_at(index, &spot, rule, mildest));
        let mut rows = found.find(|rows| !rows.is_empty()).unwrap_or_default();
        if rows.is_empty() {
            rows.push(self.rows.len());
            self.rows.push(TableRow::new(unchanged(comparison, finding, newer)));
        }
        for &row in &rows {
            self.rows[row].suffer(direction, effect_of(rule));
            self.rows[row].findings[direction].push(position);
        }
        let written = comparison.as_avro().and_then(|resolution| resolution.written_spot(finding, newer));
        let others = written.map(|spot| self.rows_at(index, &spot, rule, ChangeKind::Removed));
        for row in others.into_iter().flatten().filter(|row| !rows.contains(row)) {
            let is_lost = rule.severity() == Severity::Loses;
            self.rows[row].suffer(direction, if is_lost { effect_of(rule) } else { SKIPS });
            self.rows[row].findings[direction].extend(is_lost.then_some(position));
        }
        let is_here = |row: &&usize| self.rows[**row].difference.path == finding.path;
        rows.iter().find(is_here).or(rows.first()).copied()
    }
}

fn unchanged(comparison: &Comparison, finding: &Finding, newer: Side) -> Difference {
    let (owner, member) = comparison.home(finding, newer);
    Difference {
        kind: ChangeKind::None,
        path: finding.path.clone(),
        owner,
        member,
        key: None,
        before: None,
        after: None,
        predicate: "has no change of its own".to_owned(),
        spans: newer.old_and_new(finding.writer_span, finding.reader_span),
        spots: Vec::new(),
    }
}
