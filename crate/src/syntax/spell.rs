//! Turns what a fix means into edits, each in the syntax of the file that it is in.

use super::transplant::Transplant;
use crate::json::quote;
use crate::schema::{Amendment, Escaping, Schema, SchemaFile};
use crate::text::{Edit, Span};

fn place_of(schema: &Schema, amendment: &Amendment) -> Span {
    use Amendment::*;
    match amendment {
        Respell(edit) => edit.span,
        Write { at, .. } | Rename { at, .. } => *at,
        AddAlias { owner, .. }
        | RemoveAliases { owner, .. }
        | Set { owner, .. }
        | AddSymbols { owner, .. }
        | RemoveSymbols { owner, .. } => *owner,
        RemoveDefault { field } | MoveLogicalType { field, .. } => *field,
        AddField { record, .. } => schema.node(*record).span,
        SetType { slot, .. }
        | AddNullFirst { slot }
        | AddBranches { slot, .. }
        | MoveBranchFirst { slot, .. }
        | RemoveBranches { slot, .. } => slot.of.span,
    }
}

/// `other` is the schema that any copied types are from. `None` if some amendment cannot be spelt.
pub fn spell(schema: &Schema, amendments: &[Amendment], other: Option<&Schema>) -> Option<Vec<Edit>> {
    let transplant = other.map(|other| Transplant::new(other, schema));
    let mut edits = Vec::new();
    for amendment in amendments {
        let place = place_of(schema, amendment);
        let (file, transplant) = (schema.file_of(place), transplant.as_ref());
        let spelt = match file.syntax {
            #[cfg(feature = "full")]
            crate::schema::Syntax::Idl => super::idl::spell(schema, place, amendment, transplant),
            #[cfg(feature = "full")]
            crate::schema::Syntax::Proto => match amendment {
                Amendment::Respell(edit) => Some(vec![edit.clone()]),
                _ => None,
            },
            _ => super::json::spell(schema, file.text(), amendment, transplant),
        };
        edits.extend(
            spelt?.into_iter().map(|edit| Edit { span: Span { file: place.file, ..edit.span }, ..edit }),
        );
    }
    Some(edits)
}

/// An edit to a schema as an edit to the user's text, which may hold the schema in a string.
pub fn outer_edit(file: &SchemaFile, edit: &Edit) -> Edit {
    let strings = file.inner.iter().flat_map(|inner| inner.strings.iter().rev());
    let text = strings.fold(edit.text.clone(), |text, escaping| match escaping {
        Escaping::Doubled => text.replace('"', "\"\""),
        Escaping::Backslash => {
            let quoted = quote(&text);
            quoted[1..quoted.len() - 1].to_owned()
        }
    });
    Edit::new(file.outer_span(edit.span), text)
}
