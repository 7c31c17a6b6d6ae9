//! The Changes table of a case: each change, with its findings in both directions.

use super::Evaluation;
use crate::changes::{Effect, SchemaChange, Table, TableRow};
use crate::compare::Comparison;
use crate::compat::{Side, Verdict};
use crate::error::Error;
use crate::locate::{FindingView, Pane, Range, finding_view, schema_range};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// Which rows to give.
#[derive(Deserialize, Tsify)]
pub struct ChangeFilter {
    /// Each of these words must be in the row.
    pub text: String,
    /// `reads` asks for the rows that harm no one, and the others for those with that effect in either direction.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Verdict>,
    pub most: usize,
}

#[derive(Default, Serialize, Tsify)]
pub struct ChangeTable {
    /// How many rows of the whole table each verdict would give: reads, loses and breaks.
    #[tsify(type = "[number, number, number]")]
    pub counts: [usize; 3],
    pub matching: usize,
    /// The worst first.
    pub rows: Vec<ChangeRow>,
}

/// Each pair is the reader with the writer's data, then the reverse.
#[derive(Serialize, Tsify)]
pub struct ChangeRow {
    /// From the writer to the reader, unless the writer is the newer.
    pub change: SchemaChange,
    #[tsify(type = "[Effect, Effect]")]
    pub effects: [Effect; 2],
    #[tsify(type = "[[number, FindingView][], [number, FindingView][]]")]
    pub findings: [Vec<(usize, FindingView)>; 2],
    /// In the writer, and in the reader.
    pub ranges: Vec<Range>,
}

impl Evaluation {
    fn table(&self, [backward, forward]: [&Comparison; 2]) -> Result<&Table, Error> {
        let [old, new] = backward.schemas();
        let table = self.table.get_or_init(|| Table::new(old, new, [Some(backward), Some(forward)]));
        table.as_ref().map_err(Clone::clone)
    }

    pub fn changes(&self, filter: &ChangeFilter) -> Result<ChangeTable, Error> {
        let Some((forth, back)) = &self.comparisons else { return Ok(ChangeTable::default()) };
        let newer = self.case.newer.unwrap_or(Side::Reader);
        let by_age = newer.old_and_new(forth, back);
        let (table, new) = (self.table(by_age)?, by_age[0].schemas()[1]);
        let has = |row: &TableRow, verdict| match verdict {
            Verdict::Reads => row.worst() == verdict,
            _ => row.effects.iter().any(|effect| effect.verdict == verdict),
        };
        let counts = [Verdict::Reads, Verdict::Loses, Verdict::Breaks]
            .map(|verdict| table.rows.iter().filter(|row| has(row, verdict)).count());
        let words = filter.text.to_lowercase();
        let is_wanted = |row: &&TableRow| {
            let text = std::cell::LazyCell::new(|| {
                let SchemaChange { name, path, description, .. } = row.difference.view(new);
                [&name, &path, &description, row.effects[0].words, row.effects[1].words]
                    .join(" ")
                    .to_lowercase()
            });
            filter.verdict.is_none_or(|verdict| has(row, verdict))
                && words.split_whitespace().all(|word| text.contains(word))
        };
        let mut rows: Vec<&TableRow> = table.rows.iter().filter(is_wanted).collect();
        rows.sort_by_key(|row| std::cmp::Reverse(row.worst()));
        // Putting a pair in order of age twice gives it back.
        let sides = newer.old_and_new(0, 1);
        let view = |row: &&TableRow| ChangeRow {
            change: row.difference.view(new),
            effects: sides.map(|side| row.effects[side]),
            findings: sides.map(|side| {
                let comparison = by_age[side];
                row.findings[side]
                    .iter()
                    .map(|&index| (index, finding_view(comparison, &comparison.findings()[index])))
                    .collect()
            }),
            ranges: vec![
                schema_range(forth.schemas()[0], Pane::Writer, row.difference.spans[sides[0]]),
                schema_range(forth.schemas()[1], Pane::Reader, row.difference.spans[sides[1]]),
            ],
        };
        Ok(ChangeTable {
            counts,
            matching: rows.len(),
            rows: rows.iter().take(filter.most).map(view).collect(),
        })
    }
}
