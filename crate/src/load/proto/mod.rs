//! Makes a schema from a `.proto` file and those that it imports.

mod imports;
mod link;
mod outline;

pub use imports::{matches, places};

use crate::schema::{
    Amendment, FileRole, Mistake, MistakeKind, MistakeLevel, ProtoMistake, Schema, SchemaFile,
};
use crate::syntax::Declarations;
use crate::text::Edit;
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
    let is_unknown = |it: &Mistake| matches!(it.kind, MistakeKind::UnknownType { .. });
    let needs_files = of_names.iter().any(is_unknown);
    // A file that is missing or unreadable is the likelier cause of a name that is unknown.
    if !imports.missing.is_empty() || imports.units.iter().any(|unit| unit.parsed.descriptor.is_none()) {
        of_names.retain(|it| !is_unknown(it) || !it.repair.is_empty() && !imports.missing.is_empty());
    }
    let is_explained =
        of_names.iter().any(is_unknown) || imports.units.iter().any(|unit| unit.parsed.descriptor.is_none());
    for (path, span) in imports.missing {
        let kind = match needs_files && !is_explained {
            true => MistakeKind::MissingImport(path),
            false => MistakeKind::Proto(ProtoMistake::UnneededImport(path)),
        };
        mistakes.push(Mistake::new(span, kind));
    }
    mistakes.extend(of_names);
    mistakes.retain(|it| it.span.file == 0 || it.kind.level() > MistakeLevel::Warning);
    let messages = (0..).zip(&model.types).filter(|(_, it)| !it.is_enum && !it.is_entry && !it.is_builtin);
    let mut types: Vec<_> = messages.map(|(id, _)| id).collect();
    types.sort_by_key(|&id| model.get(id).span.position());
    let nodes = outline::outline(&model).into();
    Schema { nodes, types, mistakes, files: files.into(), tagged: Some(Rc::new(model)), ..Schema::default() }
}

fn placed(mistake: &Mistake, origin: Origin) -> Mistake {
    let repair = mistake.repair.iter().filter_map(|amendment| match amendment {
        Amendment::Respell(edit) => Some(Amendment::Respell(Edit::new(origin.place(edit.span), &edit.text))),
        _ => None,
    });
    Mistake { kind: mistake.kind.clone(), span: origin.place(mistake.span), repair: repair.collect() }
}
