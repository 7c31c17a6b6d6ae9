//! Spells each amendment as edits to JSON.

use super::editor::Editor;
use super::logical_type::{LOGICAL_KEYS, logical_members};
use crate::json::quote;
use crate::schema::{Amendment, Copied, Schema, Slot, Style};
use crate::syntax::transplant::{Transplant, renamed};
use crate::text::{Edit, Span};

/// `None` if the text has no place for it.
pub fn spell(
    schema: &Schema,
    text: &str,
    amendment: &Amendment,
    transplant: Option<&Transplant>,
) -> Option<Vec<Edit>> {
    let editor = Editor(text);
    let space = editor.space();
    let copy = |copied: &Copied, at: Span| {
        let transplant = transplant?;
        let place = |name: &_| transplant.place(name, copied.clash);
        let json = transplant.from.print(copied.node, Style::Transplant(namespace_at(schema, at), &place));
        Some(editor.laid_out(&json, at))
    };
    let is_union = |slot: &Slot| schema.node(slot.of.node).is_union();
    let around = |slot: &Slot, before: &str, after: &str| {
        vec![
            Edit::new(slot.of.span.before(), ["[", before].concat()),
            Edit::new(slot.of.span.after(), [after, "]"].concat()),
        ]
    };
    let one = |edit| vec![edit];
    Some(match amendment {
        Amendment::Respell(edit) => one(edit.clone()),
        Amendment::Write { at, word } => one(Edit::new(*at, quote(word))),
        Amendment::Rename { at, short } => {
            one(Edit::new(*at, quote(&renamed(editor.text(*at).trim_matches('"'), short))))
        }
        Amendment::AddAlias { owner, alias } => {
            match editor.value_of(*owner, "aliases").filter(|list| editor.text(*list).starts_with('[')) {
                Some(list) => one(editor.append(list, &[quote(alias)])),
                None => one(editor.set(*owner, "aliases", &format!("[{}]", quote(alias)))),
            }
        }
        Amendment::RemoveAliases { owner, indexes } => match editor.value_of(*owner, "aliases")? {
            list if editor.parts(list).len() > indexes.len() => editor.remove_items(list, indexes),
            _ => editor.remove_members(*owner, &["aliases"]),
        },
        Amendment::Set { owner, attribute, json } => {
            one(editor.set(*owner, attribute.key(), &editor.laid_out(json, editor.parts(*owner).pop()?)))
        }
        Amendment::RemoveDefault { field } => editor.remove_members(*field, &["default"]),
        Amendment::AddSymbols { owner, symbols } => {
            let symbols: Vec<String> = symbols.iter().map(|symbol| quote(symbol)).collect();
            one(editor.append(editor.value_of(*owner, "symbols")?, &symbols))
        }
        Amendment::RemoveSymbols { owner, indexes } => {
            editor.remove_items(editor.value_of(*owner, "symbols")?, indexes)
        }
        Amendment::AddField { record, name, of } => {
            let fields = editor.value_of(schema.node(*record).span, "fields")?;
            let of = copy(of, schema.fields(*record).last().map_or(fields, |last| last.span).after())?;
            one(editor.append(
                fields,
                &[format!("{{\"name\":{space}{},{space}\"type\":{space}{of}}}", quote(name))],
            ))
        }
        Amendment::SetType { slot, to } => one(Edit::new(slot.of.span, copy(to, slot.of.span)?)),
        Amendment::AddNullFirst { slot } => match schema.branches(&slot.of).first() {
            None => one(Edit::new(slot.of.span, "[\"null\"]")),
            Some(first) if is_union(slot) => one(Edit::new(first.span.before(), format!("\"null\",{space}"))),
            Some(_) => around(slot, &format!("\"null\",{space}"), ""),
        },
        Amendment::AddBranches { slot, branches } => {
            let added: Vec<String> =
                branches.iter().map(|it| copy(it, slot.of.span.after())).collect::<Option<_>>()?;
            match is_union(slot) {
                true => one(editor.append(slot.of.span, &added)),
                false => around(slot, "", &format!(",{space}{}", added.join(&format!(",{space}")))),
            }
        }
        Amendment::MoveBranchFirst { slot, index } => {
            let branches = schema.branches(&slot.of);
            let mut edits = editor.remove_items(slot.of.span, &[*index]);
            let moved = editor.text(branches.get(*index)?.span);
            edits.push(Edit::new(branches[0].span.before(), format!("{moved},{space}")));
            edits
        }
        Amendment::RemoveBranches { slot, indexes } => editor.remove_items(slot.of.span, indexes),
        Amendment::MoveLogicalType { field, to } => {
            let moved = logical_members(editor.value(*field)?.as_object()?);
            let mut edits = editor.remove_members(*field, &LOGICAL_KEYS);
            edits.push(match editor.text(*to) {
                bare if bare.starts_with('"') => Edit::new(*to, format!("{{\"type\":{bare}{moved}}}")),
                _ => Edit::new(Span { start: to.end - 1, ..*to }.before(), moved),
            });
            edits
        }
    })
}

/// The namespace that a definition at `at` would inherit. Inner records are defined first, so are found first.
fn namespace_at(schema: &Schema, at: Span) -> &str {
    let is_around = |span: Span| span.contains(at) && span.start < at.start && at.end < span.end;
    let mut around = schema.nodes().iter().filter(|node| is_around(node.span));
    around.find_map(|node| node.named()).map_or("", |named| named.name.namespace())
}
