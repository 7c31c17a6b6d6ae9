//! Guesses which new fields are dropped ones under another name. Avro cannot tell, and loses the value.

use super::likeness::{SAME, Words};
use crate::limits::RENAME_PAIRS;
use crate::plan::{Members, Origin, Plan, Step};
use crate::schema::{Field, Kind, Schema, Use};
use hashbrown::HashMap;

/// The same doc is better evidence than shared words, and worse than the same name respelt.
const SAME_DOC: u32 = SAME - 5;

/// Two fields that the user says are unrelated, in either order, each as `full.Record.field`.
pub type NotRename = (String, String);

/// Positions of a writer's and a reader's field.
#[derive(Clone, Copy)]
pub struct Rename {
    pub written: usize,
    pub read: usize,
    /// Whether their names or docs say so. Otherwise they only could be.
    pub is_likely: bool,
}

pub fn field_pair(plan: &Plan, step: &Step, written: usize, read: usize) -> NotRename {
    let name = |schema: &Schema, of: Use, index: usize| {
        [schema.node(of.node).tag(), ".", &schema.fields(of.node)[index].name].concat()
    };
    (name(&plan.writer, step.writer, written), name(&plan.reader, step.reader, read))
}

/// A field that only one side has.
struct Loose<'a> {
    position: usize,
    words: Words,
    /// Unless it is one word, such as "TODO", or another field of the record has the same.
    doc: Option<&'a str>,
    essence: String,
}

fn loose<'a>(schema: &'a Schema, record: Use, positions: &[usize]) -> Vec<Loose<'a>> {
    let fields = schema.fields(record.node);
    let doc = |field: &'a Field| {
        field.doc.as_ref().map(|doc| doc.trim_matches([' ', '.'])).filter(|doc| doc.contains(' '))
    };
    let mut uses: HashMap<&str, usize> = HashMap::new();
    fields.iter().filter_map(doc).for_each(|doc| *uses.entry(doc).or_default() += 1);
    let described = positions.iter().map(|&position| {
        let field = &fields[position];
        Loose {
            position,
            words: Words::of(&field.name),
            doc: doc(field).filter(|doc| uses[doc] == 1),
            essence: essence(schema, field),
        }
    });
    described.collect()
}

/// The type without its null branch, since a renamed field is often made optional too.
fn essence(schema: &Schema, field: &Field) -> String {
    let branches = schema.branches(&field.of).iter().filter(|branch| !schema.node(branch.node).is_null());
    branches.map(|branch| schema.label(branch.node) + " ").collect()
}

/// Whether the reader's type takes some of the writer's values, null aside. Named types are left to `essence`.
fn could_hold(plan: &Plan, written: &Use, read: &Use) -> bool {
    let holds = |written: &Use, read: &Use| {
        let (from, to) = (plan.writer.node(written.node), plan.reader.node(read.node));
        match (&from.kind, &to.kind) {
            (Kind::Array(from), Kind::Array(to)) | (Kind::Map(from), Kind::Map(to)) => {
                could_hold(plan, from, to)
            }
            _ if from.is_null() => false,
            (from, to) => from.same_as(to) || from.promotes_to(to),
        }
    };
    let mut unnamed =
        plan.writer.branches(written).iter().filter(|of| plan.writer.node(of.node).named().is_none());
    unnamed.any(|written| plan.reader.branches(read).iter().any(|read| holds(written, read)))
}

/// Pairs the best-matched fields first, over the whole record. A field with two equally good matches is not a
/// likely rename of either.
pub fn renames(plan: &Plan, step: &Step, members: &Members, denied: &[NotRename]) -> Vec<Rename> {
    let origins = || members.list.iter().map(|member| member.origin);
    let dropped: Vec<usize> =
        origins().filter(|origin| origin.reader().is_none()).filter_map(Origin::writer).collect();
    let defaulted = origins().filter(|origin| origin.writer().is_none()).filter_map(Origin::reader);
    let added: Vec<usize> = defaulted.chain(step.causes().iter().filter_map(|cause| cause.field())).collect();
    if dropped.is_empty() || added.is_empty() {
        return Vec::new();
    }
    let (dropped, added) =
        (loose(&plan.writer, step.writer, &dropped), loose(&plan.reader, step.reader, &added));
    let score = |old: &Loose, new: &Loose| {
        let by_doc = if old.doc.is_some() && old.doc == new.doc { SAME_DOC } else { 0 };
        let evidence = old.words.likeness(&new.words).max(by_doc);
        let types = (
            &plan.writer.fields(step.writer.node)[old.position].of,
            &plan.reader.fields(step.reader.node)[new.position].of,
        );
        let is_denied = || {
            let (old, new) = field_pair(plan, step, old.position, new.position);
            denied.iter().any(|(first, second)| [(&old, &new), (&new, &old)].contains(&(first, second)))
        };
        let is_same_type = old.essence == new.essence;
        let could_be = is_same_type || evidence == SAME || evidence > 0 && could_hold(plan, types.0, types.1);
        // Without evidence, the same position at least says which pair to ask about.
        let nudge = if evidence > 0 { is_same_type } else { old.position == new.position };
        (could_be && (denied.is_empty() || !is_denied())).then_some(2 * evidence + u32::from(nudge))
    };
    let respelt: HashMap<&str, usize> =
        added.iter().enumerate().map(|(index, new)| (new.words.letters.as_str(), index)).collect();
    let reach = (RENAME_PAIRS / dropped.len()).max(1);
    let mut by_score = vec![Vec::new(); 2 * SAME as usize + 2];
    for (index, old) in dropped.iter().enumerate() {
        let first = (index * added.len() / dropped.len())
            .saturating_sub(reach / 2)
            .min(added.len().saturating_sub(reach));
        let near = first..added.len().min(first + reach);
        let far = respelt.get(old.words.letters.as_str()).copied().filter(|other| !near.contains(other));
        for other in near.chain(far) {
            score(old, &added[other])
                .into_iter()
                .for_each(|score| by_score[score as usize].push((index, other)));
        }
    }
    let (mut old_is_free, mut new_is_free) = (vec![true; dropped.len()], vec![true; added.len()]);
    let mut renames = Vec::new();
    for (score, mut pairs) in by_score.into_iter().enumerate().rev().filter(|(_, pairs)| !pairs.is_empty()) {
        pairs.retain(|&(old, new)| old_is_free[old] && new_is_free[new]);
        let (mut old_matches, mut new_matches) = (vec![0; dropped.len()], vec![0; added.len()]);
        for &(old, new) in &pairs {
            old_matches[old] += 1;
            new_matches[new] += 1;
        }
        for (old, new) in pairs {
            let is_alone = old_matches[old] == 1 && new_matches[new] == 1;
            if old_is_free[old] && new_is_free[new] && (is_alone || score > 0) {
                (old_is_free[old], new_is_free[new]) = (false, false);
                renames.push(Rename {
                    written: dropped[old].position,
                    read: added[new].position,
                    is_likely: is_alone && score > 1,
                });
            }
        }
    }
    renames
}
