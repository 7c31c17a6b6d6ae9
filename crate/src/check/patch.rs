//! A fix as whole lines, which can be pasted over the old ones.

use crate::compat::Fix;
use crate::limits::PATCHED_LINE_LENGTH;
use crate::load::names_defined_in;
use crate::schema::Schema;
use hashbrown::HashSet;
use serde::Serialize;
use similar::{Algorithm, DiffTag, capture_diff_slices};
use tsify::Tsify;

#[derive(Serialize, Tsify)]
pub struct Patch {
    pub file: String,
    /// The number of the first line that is removed, or that the added ones go before.
    pub line: usize,
    pub removed: Vec<String>,
    pub added: Vec<String>,
}

/// Each of the schema's files that the fix may have changed, by its position, with its new text.
fn texts(fix: &Fix) -> impl Iterator<Item = (usize, &String)> {
    let main = fix.writer.as_ref().or(fix.reader.as_ref()).map(|text| (0, text));
    let references = fix.references.as_ref().or(fix.reader_references.as_ref()).into_iter().flatten();
    main.into_iter().chain((1..).zip(references.map(|file| &file.text)))
}

/// Whether the fix defines one of these names in a file that did not.
pub fn copies_type(schema: &Schema, fix: &Fix, names: &HashSet<String>) -> bool {
    let copies = |(file, text): (usize, &String)| {
        let old = &schema.files[file].given;
        let [before, after] = [&old.text, text].map(|text| names_defined_in(&text.as_str().into()));
        after.iter().any(|name| names.contains(name) && !before.contains(name))
    };
    !names.is_empty()
        && texts(fix).filter(|(file, text)| schema.files[*file].given.text != **text).any(copies)
}

/// `fix` edits `schema`, whose files are called `paths`. Empty if a line is too long to be read.
pub fn patches(schema: &Schema, paths: &[String], fix: &Fix) -> Vec<Patch> {
    let mut patches = Vec::new();
    for (file, text) in texts(fix) {
        let [old, new]: [Vec<&str>; 2] =
            [&schema.files[file].given.text, text].map(|it| it.lines().collect());
        let owned = |lines: &[&str]| lines.iter().map(|&line| line.to_owned()).collect();
        let operations = capture_diff_slices(Algorithm::Myers, &old, &new).into_iter();
        patches.extend(operations.filter(|it| it.tag() != DiffTag::Equal).map(|operation| Patch {
            file: paths[file].clone(),
            line: operation.old_range().start + 1,
            removed: owned(&old[operation.old_range()]),
            added: owned(&new[operation.new_range()]),
        }));
    }
    let mut lines = patches.iter().flat_map(|patch| patch.removed.iter().chain(&patch.added));
    if lines.any(|line| line.len() > PATCHED_LINE_LENGTH) { Vec::new() } else { patches }
}
