//! Makes a schema from a `.proto` file and those that it imports.

mod imports;
mod link;
mod outline;

pub use imports::{matches, places};

use crate::schema::{
    Amendment, FileRole, Mistake, MistakeKind, MistakeLevel, ProtoMistake, Schema, SchemaFile,
};
use crate::syntax::Declarations;
use crate::text::{Edit, paths};
use imports::{Origin, Unit};
use std::rc::Rc;

/// Its root is still to be chosen.
pub fn load(mut files: Vec<SchemaFile>, read: &[Declarations]) -> Schema {
    let mut imports = imports::follow(&files, read);
    let mut mistakes = std::mem::take(&mut imports.mistakes);
    for Unit { parsed, origin, .. } in &imports.units {
        let &Origin::Given(index) = origin else { continue };
        let file = &mut files[index as usize];
        file.role = FileRole::Own;
        file.title = parsed.types.first().map(|first| first.name.short().to_owned());
        mistakes.extend(parsed.mistakes.iter().map(|mistake| placed(mistake, *origin)));
    }
    let (model, mut of_names) = link::link(&imports);
    // A file that is missing or unreadable is the likelier cause of a name that is unknown.
    let is_unread = imports.units.iter().any(|unit| unit.parsed.descriptor.is_none());
    let mut is_needed = vec![false; imports.missing.len()];
    of_names.retain(|mistake| {
        let MistakeKind::UnknownType { written, .. } = &mistake.kind else { return true };
        let holders: Vec<_> =
            (0..is_needed.len()).filter(|&at| suggests(&imports.missing[at].0, written)).collect();
        match holders[..] {
            _ if is_unread => {}
            [] if is_needed.is_empty() || !mistake.repair.is_empty() => return true,
            [] => is_needed.fill(true),
            _ => holders.iter().for_each(|&at| is_needed[at] = true),
        }
        false
    });
    for ((path, span), is_needed) in imports.missing.into_iter().zip(is_needed) {
        let kind = match is_needed {
            true => MistakeKind::MissingImport(path),
            false => MistakeKind::Proto(ProtoMistake::UnneededImport(path)),
        };
        mistakes.push(Mistake::new(span, kind));
    }
    mistakes.extend(of_names);
    mistakes.retain(|it| it.span.file == 0 || it.kind.level() > MistakeLevel::Warning);
    let messages = (0..).zip(&model.types).filter(|(_, it)| it.is_users_message());
    let mut types: Vec<_> = messages.map(|(id, _)| id).collect();
    types.sort_by_key(|&id| model.get(id).span.position());
    let nodes = outline::outline(&model).into();
    Schema { nodes, types, mistakes, files: files.into(), tagged: Some(Rc::new(model)), ..Schema::default() }
}

/// Whether a file's path looks like that of a type: by its folders, as the package, or by its own name.
fn suggests(path: &str, written: &str) -> bool {
    let (package, name) = written.trim_start_matches('.').rsplit_once('.').unwrap_or(("", written));
    path.rsplit_once('/').is_some_and(|(folders, _)| folders.split('/').eq(package.split('.')))
        || paths::stem(path).replace('_', "").eq_ignore_ascii_case(name)
}

fn placed(mistake: &Mistake, origin: Origin) -> Mistake {
    let repair = mistake.repair.iter().filter_map(|amendment| match amendment {
        Amendment::Respell(edit) => Some(Amendment::Respell(Edit::new(origin.place(edit.span), &edit.text))),
        _ => None,
    });
    Mistake { kind: mistake.kind.clone(), span: origin.place(mistake.span), repair: repair.collect() }
}
