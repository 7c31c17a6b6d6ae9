//! The mistakes that a check reports, each once.

use super::ReportedMistake;
use crate::error::Error;
use crate::locate::{Pane, ProblemSeverity, schema_range};
use crate::schema::{Mistake, MistakeKind, MistakeLevel, Schema};
use hashbrown::HashMap;
use std::mem::{Discriminant, discriminant};

#[derive(Default)]
pub struct Mistakes {
    pub list: Vec<ReportedMistake>,
    positions: HashMap<(String, u32, u32, Discriminant<MistakeKind>), usize>,
    kinds: Vec<Discriminant<MistakeKind>>,
}

/// Whether a new version cannot go out with it.
pub fn is_grave(schema: &Schema, mistake: &Mistake) -> bool {
    mistake.kind.level() >= MistakeLevel::Error || crate::confluent::refuses(schema, mistake)
}

impl Mistakes {
    /// If it is here already, it fails if either says so.
    pub fn add(&mut self, schema: &Schema, mistake: &Mistake, file: &str, fails: bool) {
        let (range, kind) = (schema_range(schema, Pane::Reader, mistake.span), discriminant(&mistake.kind));
        let key = (file.to_owned(), range.line, range.column, kind);
        let position = *self.positions.entry(key).or_insert(self.list.len());
        if let Some(known) = self.list.get_mut(position) {
            known.fails |= fails;
            return;
        }
        let group = self.kinds.iter().position(|known| *known == kind).unwrap_or(self.kinds.len());
        self.kinds.extend((group == self.kinds.len()).then_some(kind));
        let Error { message, remedy, .. } = schema.explain(mistake);
        self.list.push(ReportedMistake {
            severity: if is_grave(schema, mistake) {
                ProblemSeverity::Error
            } else {
                ProblemSeverity::Warning
            },
            fails,
            message,
            remedy,
            file: file.to_owned(),
            line: Some(range.line),
            column: Some(range.column),
            group,
        });
    }

    /// All of a new version's. `paths` is what to call its files.
    pub fn add_all(&mut self, schema: &Schema, paths: &[String]) {
        for mistake in &schema.mistakes {
            self.add(schema, mistake, &paths[mistake.span.file as usize], is_grave(schema, mistake));
        }
    }

    /// For one that is in no schema.
    pub fn push(&mut self, mistake: ReportedMistake) {
        self.list.push(ReportedMistake { group: usize::from(u16::MAX), ..mistake });
    }

    /// Those that fail come first, and of those the kinds that fewest places have, which are the likelier causes.
    pub fn into_sorted(mut self) -> Vec<ReportedMistake> {
        let mut sizes: HashMap<usize, usize> = HashMap::new();
        for mistake in &mut self.list {
            mistake.group = 4 * mistake.group + 2 * mistake.severity as usize + usize::from(mistake.fails);
            *sizes.entry(mistake.group).or_default() += 1;
        }
        self.list.sort_by_key(|it| (!it.fails, it.severity as u8, sizes[&it.group], it.group));
        self.list
    }
}
