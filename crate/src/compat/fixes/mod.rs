//! Fixes for a finding. Candidates are proposed freely, and each is then applied and checked: one is
//! offered only if it removes the finding and adds no break and no mistake.

mod candidates;
mod defaults;
mod for_java;

use super::{Finding, Resolution, Rule, Severity, Side};
use crate::schema::{Amendment, MistakeLevel, Schema, SchemaText};
use crate::syntax::{outer_edit, spell};
use crate::text::{Edit, apply_edits};
use hashbrown::HashMap;
use serde::Serialize;
use std::rc::Rc;
use tsify::Tsify;

/// Each text is present only if the fix changes it.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Fix {
    pub title: String,
    pub side: Side,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub writer: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reader: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub references: Option<Vec<SchemaText>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reader_references: Option<Vec<SchemaText>>,
    /// Present if the edit leaves the text with several types that could be the root, or renames the chosen one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub root: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reader_root: Option<String>,
    pub diff: Vec<Hunk>,
}

/// One change, with a little of its line on either side.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Hunk {
    pub before: String,
    pub removed: String,
    pub added: String,
    pub after: String,
}

struct Candidate {
    title: String,
    side: Side,
    amendments: Vec<Amendment>,
}

fn references(schema: &Schema) -> Vec<SchemaText> {
    schema.files[1..].iter().map(|file| file.given.clone()).collect()
}

/// The root to name, if what served for `old` would not give that of `new`.
fn root_to_name(old: &Schema, new: &Schema) -> Option<String> {
    let [(was_default, was), (is_default, name)] = [old, new]
        .map(|schema| (schema.default_root == Some(schema.root.node), schema.node(schema.root.node).tag()));
    (!new.is_whole_file() && if was_default { !is_default } else { was != name }).then(|| name.to_owned())
}

/// Characters shown before an edit. Edits on one line that are closer than this are shown as one.
const CONTEXT: usize = 48;

fn hunk(text: &str, edits: &[Edit]) -> Option<Hunk> {
    let (start, end) = (edits.first()?.span.start as usize, edits.last()?.span.end as usize);
    let (before, after) = (text.get(..start)?, text.get(end..)?);
    let line_start =
        before.char_indices().rev().take(CONTEXT).take_while(|(_, character)| *character != '\n').last();
    Some(Hunk {
        before: before[line_start.map_or(before.len(), |(at, _)| at)..].trim_start().to_owned(),
        removed: text.get(start..end)?.to_owned(),
        added: apply_edits(text.get(..end)?, edits.to_vec())?.split_off(start),
        after: after.chars().take(24).take_while(|character| !matches!(character, '\r' | '\n')).collect(),
    })
}

pub fn edited(schema: &Schema, edits: &[Edit], diff: &mut Vec<Hunk>) -> Option<Rc<Schema>> {
    for (index, file) in (0..).zip(schema.files.iter()) {
        let own = edits.iter().filter(|edit| edit.span.file == index);
        let mut own: Vec<Edit> = own.map(|edit| outer_edit(file, edit)).collect();
        own.sort_by_key(|edit| (edit.span.start, edit.span.end));
        let are_near = |first: &Edit, second: &Edit| {
            let gap = file.given.text.get(first.span.end as usize..second.span.start as usize);
            gap.is_some_and(|gap| gap.len() < CONTEXT && !gap.contains('\n'))
        };
        diff.extend(own.chunk_by(are_near).filter_map(|near| hunk(&file.given.text, near)));
    }
    schema.edited(edits).filter(Schema::is_usable).map(Rc::new)
}

pub fn mistakes(schema: &Schema) -> usize {
    let counts = |mistake: &&_| crate::confluent::refuses(schema, mistake);
    schema
        .mistakes
        .iter()
        .filter(|mistake| mistake.kind.level() > MistakeLevel::Warning || counts(mistake))
        .count()
}

impl Fix {
    /// For the edit that turns one side of a comparison into `new`.
    pub fn new(
        title: String,
        side: Side,
        [writer, reader]: [&Schema; 2],
        new: &Schema,
        diff: Vec<Hunk>,
    ) -> Self {
        let old = if side == Side::Writer { writer } else { reader };
        let text = Some(new.files[0].given.text.clone()).filter(|text| *text != old.files[0].given.text);
        let root = root_to_name(old, new);
        let changed = Some(references(new)).filter(|changed| *changed != references(old));
        let (writer, reader, references, reader_references, root, reader_root) = match side {
            Side::Reader => (None, text, None, changed, None, root),
            Side::Writer => {
                // The reader may have been sharing these references, and must keep the old ones.
                let kept = changed.as_ref().map(|_| references(reader));
                (text, None, changed, kept, root, None)
            }
        };
        Self { title, side, writer, reader, references, reader_references, root, reader_root, diff }
    }

    /// The same fix, for the case in which its comparison's writer, `written_by`, is the reader.
    pub fn swapped(self, written_by: &Schema) -> Self {
        let Self { writer, reader, root, reader_root, .. } = self;
        let (side, references, reader_references) = match self.side {
            Side::Writer => (Side::Reader, None, self.references),
            Side::Reader => {
                let kept = self.reader_references.as_ref().map(|_| references(written_by));
                (Side::Writer, self.reader_references, kept)
            }
        };
        let (writer, reader, root, reader_root) = (reader, writer, reader_root, root);
        Self { side, writer, reader, references, reader_references, root, reader_root, ..self }
    }
}

impl Resolution {
    /// Best first. The older schema is usually deployed already, so edits to the newer one lead.
    pub fn fixes(&self, finding: &Finding, newer: Option<Side>) -> Vec<Fix> {
        self.fixes_among(finding, newer, candidates::propose(self, finding))
    }

    /// Only those that edit the newer schema, for when the older one is released.
    pub fn fixes_in(&self, finding: &Finding, newer: Side) -> Vec<Fix> {
        let mut candidates = candidates::propose(self, finding);
        candidates.retain(|candidate| candidate.side == newer);
        self.fixes_among(finding, Some(newer), candidates)
    }

    fn fixes_among(&self, finding: &Finding, newer: Option<Side>, candidates: Vec<Candidate>) -> Vec<Fix> {
        let (mut fixes, mut reached) = (Vec::<(Fix, bool)>::new(), Vec::<String>::new());
        // Taking a new symbol or branch away again only undoes the change, so that never leads.
        let adds_choices =
            matches!(finding.rule, Rule::MissingSymbol | Rule::SymbolCollapse | Rule::MissingBranch);
        let first_side = newer.filter(|_| !adds_choices).unwrap_or(Side::Reader);
        let (leading, rest): (Vec<_>, Vec<_>) =
            candidates.into_iter().partition(|candidate| candidate.side == first_side);
        for candidate in leading.into_iter().chain(rest) {
            // Candidates that share a title are ways to the same end, and the first that works will do.
            if !reached.iter().any(|title| title.starts_with(&candidate.title))
                && let Some((fix, adds_loss)) = self.verified(finding, candidate)
            {
                reached.push(fix.title.clone());
                if fixes.iter().all(|(other, _)| other.diff != fix.diff) {
                    fixes.push((fix, adds_loss));
                }
            }
        }
        fixes.sort_by_key(|(_, adds_loss)| *adds_loss);
        fixes.into_iter().map(|(fix, _)| fix).collect()
    }

    /// The fix, and whether it trades the finding for a loss of data.
    fn verified(
        &self,
        finding: &Finding,
        Candidate { mut title, side, amendments }: Candidate,
    ) -> Option<(Fix, bool)> {
        let (writer, reader) = (&self.plan.writer, &self.plan.reader);
        let (old, other) = if side == Side::Writer { (writer, reader) } else { (reader, writer) };
        let (edits, mut diff) = (spell(old, &amendments, Some(other))?, Vec::new());
        let mut new = edited(old, &edits, &mut diff)?;
        let changes_meaning = matches!(finding.rule, Rule::DecimalMismatch | Rule::LogicalChange);
        if changes_meaning || mistakes(&new) > mistakes(old) {
            let resets = defaults::resets(old, &new, if changes_meaning { &edits } else { &[] });
            if !resets.is_empty() {
                new = edited(&new, &spell(&new, &resets, None)?, &mut diff)?;
                title.push_str(", and reset the default");
            }
        }
        if mistakes(&new) > mistakes(old) {
            return None;
        }
        let (new_writer, new_reader) = if side == Side::Writer { (&new, reader) } else { (writer, &new) };
        let after = Self::new(new_writer, new_reader, &self.not_renames).ok()?;
        if !self.improves_to(&after, finding) {
            return None;
        }
        // An enum's default is there to collapse symbols, so that is no mark against it.
        let losses = |comparison: &Self| {
            let rules = comparison.findings.iter().map(|finding| finding.rule);
            rules
                .filter(|&rule| {
                    rule.severity() == Severity::Loses
                        && ![Rule::SymbolCollapse, finding.rule].contains(&rule)
                })
                .count()
        };
        Some((Fix::new(title, side, [writer, reader], &new, diff), losses(&after) > losses(self)))
    }

    fn improves_to(&self, after: &Self, target: &Finding) -> bool {
        let mut allowed: HashMap<(Rule, &str), isize> = HashMap::new();
        for (comparison, sign) in [(self, 1), (after, -1)] {
            for finding in comparison
                .findings
                .iter()
                .filter(|finding| finding.rule.severity() == Severity::Breaks || finding.rule == target.rule)
            {
                *allowed.entry((finding.rule, &finding.path)).or_default() += sign;
            }
        }
        allowed.get(&(target.rule, target.path.as_str())) > Some(&0)
            && allowed.values().all(|&left| left >= 0)
    }
}
