//! A folder's mistakes. One fails the check only if the change brings it in or touches its file.

use super::tree::Tree;
use super::trees::Trees;
use crate::check::{Mistakes, ReportedMistake, is_grave};
use crate::locate::{Pane, ProblemSeverity, schema_range};
use crate::schema::{Mistake, MistakeKind, MistakeLevel, Schema};
use hashbrown::HashSet;
use std::mem::{Discriminant, discriminant};

/// The old file, the line, the column and the kind.
type Identity = (usize, u32, u32, Discriminant<MistakeKind>);

fn file_of(tree: &Tree, schema: &Schema, mistake: &Mistake) -> Option<usize> {
    tree.at(&schema.file_of(mistake.span).given.name)
}

fn identity(old_file: usize, schema: &Schema, mistake: &Mistake) -> Identity {
    let range = schema_range(schema, Pane::Reader, mistake.span);
    (old_file, range.line, range.column, discriminant(&mistake.kind))
}

/// Whether the base has this mistake too, in a file with the same text.
fn is_old(trees: &Trees, main: usize, mistake: &Mistake, known: &mut Known) -> bool {
    let (old, schema) = (trees.old, trees.new.schema(main));
    let twin = file_of(trees.new, schema, mistake).and_then(|file| trees.twin(file));
    let Some(twin) = twin else { return false };
    // Some mistakes show only in a schema that uses the file.
    let users = trees.twin(main).or(old.at(trees.new.path(main)));
    for file in users.into_iter().chain([twin]).filter(|&file| known.files.insert(file)) {
        let schema = old.schema(file);
        let identities =
            schema.mistakes.iter().filter_map(|it| Some(identity(file_of(old, schema, it)?, schema, it)));
        known.mistakes.extend(identities);
    }
    known.mistakes.contains(&identity(twin, schema, mistake))
}

/// The base's mistakes, and the files that have been searched for them.
#[derive(Default)]
struct Known {
    files: HashSet<usize>,
    mistakes: HashSet<Identity>,
}

/// Without a base, every mistake is new. An old warning is left out, as it is no news of this change.
pub fn mistakes(new: &Tree, base: Option<&Trees>, path: &dyn Fn(&str) -> String) -> Mistakes {
    let (mut mistakes, mut known) = (Mistakes::default(), Known::default());
    // A broken file is worth a word even if the change does not reach it, since nothing in it is being checked.
    let matters = |&file: &usize| new.is_broken(file) || base.is_none_or(|base| !base.is_untouched(file));
    for file in new.checked().filter(matters) {
        let (schema, is_touched) = (new.schema(file), base.is_none_or(|base| base.twin(file).is_none()));
        if new.entry(file).is_garbled {
            mistakes.push(ReportedMistake {
                severity: ProblemSeverity::Error,
                fails: is_touched,
                message: "This file is not UTF-8 text. Save it as UTF-8.".to_owned(),
                file: path(new.path(file)),
                remedy: None,
                line: None,
                column: None,
                group: 0,
            });
        }
        // What is wrong beside a file that cannot be read most likely follows from that.
        let is_unread = schema.mistakes.iter().any(|mistake| mistake.kind.stops_reading());
        let is_shown =
            |mistake: &&Mistake| !is_unread || mistake.kind.stops_reading() && !new.entry(file).is_garbled;
        for mistake in schema.mistakes.iter().filter(is_shown) {
            let is_new = base.is_none_or(|base| !is_old(base, file, mistake, &mut known));
            // A schema that was edited and cannot be compared has no claim to a pass, wherever the mistake is.
            let blocks = is_touched && mistake.kind.level() == MistakeLevel::Fatal;
            let is_grave = is_grave(schema, mistake);
            if is_new || is_grave {
                let place = path(&schema.file_of(mistake.span).given.name);
                mistakes.add(schema, mistake, &place, is_grave && (is_new || blocks));
            }
        }
    }
    mistakes
}

/// What keeps us from reading a `.proto` that `protoc` may well have read, so that it can have written data.
pub fn obstacle(schema: &Schema) -> Option<&Mistake> {
    use crate::schema::{MistakeKind::*, ProtoMistake::*};
    let is_ours =
        |it: &&Mistake| matches!(it.kind, MissingImport(_) | Proto(Group | Editions | AmbiguousImport(_)));
    schema.mistakes.iter().find(is_ours).filter(|_| !schema.is_avro())
}

pub fn unchecked(old: &Schema, obstacle: &Mistake, base: &str, file: String) -> ReportedMistake {
    let why = old.explain(obstacle);
    ReportedMistake {
        severity: ProblemSeverity::Error,
        fails: true,
        message: format!(
            "This change cannot be checked, since the file cannot be read as it is in {base}. {}",
            why.message
        ),
        file,
        remedy: why.remedy,
        line: None,
        column: None,
        group: 0,
    }
}
