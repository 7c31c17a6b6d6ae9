//! Spells each amendment as edits to IDL. Only what must change is touched, so comments stay.

use super::lexer::{comments, without_comma};
use super::parser::parse;
use super::print::{Printer, aliases, identifier};
use super::tree::*;
use crate::json::java_quote;
use crate::schema::{Amendment, Attribute, Copied, Kind, Name, Schema, Slot};
use crate::syntax::json::LOGICAL_KEYS;
use crate::syntax::transplant::{Transplant, renamed};
use crate::text::{Edit, Span, apply_edits, list_removals, new_line_at, separator_before};

/// The tree's spans do not know their file.
fn local(span: Span) -> Span {
    Span { file: 0, ..span }
}

/// The innermost type at or around `span`.
fn type_at(of: &Type, span: Span) -> Option<&Type> {
    let inner = of.parts().iter().find_map(|part| type_at(part, span));
    inner.or(Some(of).filter(|of| of.span.contains(span)))
}

/// Takes the white space after it along, but not a comment.
fn removal(text: &str, span: Span) -> Edit {
    let rest = &text[span.end as usize..];
    Edit::new(Span { end: span.end + (rest.len() - rest.trim_start().len()) as u32, ..span }, "")
}

struct Speller<'a> {
    schema: &'a Schema,
    text: &'a str,
    document: &'a Document<'a>,
    /// The declaration that the amendment is in, unless it is in the `schema` line.
    declaration: Option<&'a Declaration<'a>>,
    printer: Option<Printer<'a>>,
}

/// `place` is where in the file the amendment applies. `None` if IDL cannot say it there.
pub fn spell(
    schema: &Schema,
    place: Span,
    amendment: &Amendment,
    transplant: Option<&Transplant>,
) -> Option<Vec<Edit>> {
    let text = schema.file_of(place).text();
    let written = text.get(place.range())?;
    let word = match amendment {
        Amendment::Respell(edit) => Some(edit.text.clone()),
        Amendment::Write { word, .. } => {
            Some(if written.starts_with('"') { java_quote(word) } else { word.clone() })
        }
        Amendment::Rename { short, .. } => Some(renamed(written, &identifier(short))),
        _ => None,
    };
    if let Some(word) = word {
        return Some(vec![Edit::new(place, word)]);
    }
    let document = &parse(text).ok()?;
    let declaration =
        document.declarations.iter().find(|declaration| declaration.span.contains(local(place)));
    let namespace = document.namespace.as_ref().map_or("", |namespace| &namespace.text);
    let printer = transplant.map(|transplant| Printer::new(transplant, namespace));
    let mut speller = Speller { schema, text, document, declaration, printer };
    let mut edits = speller.edits(amendment)?;
    let needed = speller.printer.map(Printer::declarations).unwrap_or_default();
    if !needed.is_empty() {
        let before = declaration.or(document.declarations.last()).map(|declaration| declaration.span);
        let new_line = new_line_at(text, before.map_or(0, |span| span.start as usize));
        let blank = new_line.trim_end_matches([' ', '\t']);
        let indent = if text.contains("\n\t") { "\n\t" } else { "\n  " };
        let laid_out = |it: &String| it.replace("\n  ", indent).replace('\n', &new_line);
        let added: String = needed.iter().map(|it| [blank, &new_line, &laid_out(it)].concat()).collect();
        edits
            .push(Edit::new(end_of_line(text, before.or(document.top.as_ref().map(|top| top.span))?), added));
    }
    Some(edits)
}

/// Just after `span`, but past any `;` and `//` comment that end its line, which belong with it.
fn end_of_line(text: &str, span: Span) -> Span {
    let rest = text[span.end as usize..].lines().next().unwrap_or_default();
    let code = rest.trim_start_matches([' ', '\t', ';']);
    let length = if code.is_empty() || code.starts_with("//") { rest.len() } else { rest.len() - code.len() };
    Span::new(span.end as usize + length, span.end as usize + length)
}

impl<'a> Speller<'a> {
    fn text(&self, span: Span) -> &'a str {
        self.text.get(span.range()).unwrap_or_default()
    }

    fn groups(&self) -> &'a [FieldGroup<'a>] {
        match self.declaration.map(|declaration| &declaration.body) {
            Some(Body::Record(groups)) => groups,
            _ => &[],
        }
    }

    fn field(&self, span: Span) -> Option<(&'a FieldGroup<'a>, usize)> {
        let group = self.groups().iter().find(|group| group.span.contains(local(span)))?;
        Some((group, (0..group.variables.len()).find(|&index| group.field_span(index) == local(span))?))
    }

    fn variable(&self, span: Span) -> Option<&'a Variable<'a>> {
        self.field(span).map(|(group, index)| &group.variables[index])
    }

    /// The annotations of a field or a declaration, and the word that they come before.
    fn annotated(&self, owner: Span) -> Option<(&'a [Annotation], Span)> {
        let of_field = self.variable(owner).map(|variable| (&variable.annotations[..], variable.name.span));
        of_field
            .or(self.declaration.map(|declaration| (&declaration.annotations[..], declaration.keyword.span)))
    }

    fn written_type(&self, span: Span) -> Option<&'a Type> {
        let types = self.groups().iter().map(|group| &group.of).chain(&self.document.top);
        types.into_iter().find_map(|of| type_at(of, local(span)))
    }

    fn copy(&mut self, copied: &Copied) -> Option<String> {
        let file = self.document.namespace.as_ref().map_or("", |namespace| &namespace.text);
        let around = self.declaration.map(|Declaration { annotations, name, .. }| {
            match annotation(annotations, "namespace").map(|own| &own.value.value) {
                Some(LiteralValue::Text(own)) => Name::new(&name.text, own),
                _ => Name::new(&name.text, file),
            }
        });
        Some(self.printer.as_mut()?.type_of(
            copied.node,
            copied.clash,
            around.as_ref().map_or(file, Name::namespace),
        ))
    }

    /// Adds to a list in brackets, whose items are at `items`.
    fn append(&self, brackets: Span, items: &[Span], added: &[String]) -> Vec<Edit> {
        let Some(&last) = items.last() else {
            return vec![Edit::new(Span { start: brackets.end - 1, ..brackets }.before(), added.join(", "))];
        };
        let separator = separator_before(self.text, last.start as usize);
        let end = if separator.contains('\n') { end_of_line(self.text, last) } else { last.after() };
        let added: Vec<String> = added.iter().map(|item| [separator, item].concat()).collect();
        vec![Edit::new(last.after(), ","), Edit::new(end, added.join(","))]
    }

    fn edits(&mut self, amendment: &Amendment) -> Option<Vec<Edit>> {
        let one = |span, text: String| Some(vec![Edit::new(span, text)]);
        match amendment {
            Amendment::AddAlias { owner, alias } => {
                let (annotations, word) = self.annotated(*owner)?;
                match annotation(annotations, "aliases").map(|list| &list.value) {
                    Some(list) => Some(self.append(list.span, &items_of(list), &[java_quote(alias)])),
                    None => one(word.before(), aliases(std::slice::from_ref(alias))),
                }
            }
            Amendment::RemoveAliases { owner, indexes } => {
                let list = annotation(self.annotated(*owner)?.0, "aliases")?;
                Some(match &items_of(&list.value)[..] {
                    items if items.len() > indexes.len() => self.without(items, indexes),
                    _ => vec![removal(self.text, list.span)],
                })
            }
            Amendment::Set { owner, attribute, json } => {
                self.set(*owner, *attribute, json).map(|edit| vec![edit])
            }
            Amendment::RemoveDefault { field } => self
                .variable(*field)
                .and_then(|variable| one(variable.name.span.after().through(variable.span), String::new())),
            Amendment::AddSymbols { symbols: added, .. } => {
                let (braces, symbols) = self.symbols()?;
                Some(self.append(
                    braces,
                    &symbols,
                    &added.iter().map(|it| identifier(it)).collect::<Vec<_>>(),
                ))
            }
            Amendment::RemoveSymbols { indexes, .. } => Some(self.without(&self.symbols()?.1, indexes)),
            Amendment::AddField { name, of, .. } => {
                let field = format!("{} {};", self.copy(of)?, identifier(name));
                let Some(last) = self.groups().last() else {
                    let record = self.declaration?.span;
                    return one(Span { start: record.end - 1, ..record }.before(), format!(" {field} "));
                };
                let is_inline = self.text(last.span.through(self.declaration?.span)).lines().count() == 1;
                let separator =
                    if is_inline { " ".to_owned() } else { new_line_at(self.text, last.span.start as usize) };
                one(
                    if is_inline { last.span.after() } else { end_of_line(self.text, last.span) },
                    separator + &field,
                )
            }
            Amendment::MoveLogicalType { field, to } => {
                let is_moved = |annotation: &&Annotation| LOGICAL_KEYS.contains(&&*annotation.name.text);
                let moved = || Some(self.variable(*field)?.annotations.iter().filter(is_moved));
                let added: String =
                    moved()?.map(|annotation| [self.text(annotation.span), " "].concat()).collect();
                let mut edits =
                    self.for_one_field(Some(*field), vec![Edit::new(local(*to).before(), added)])?;
                edits.extend(moved()?.map(|annotation| removal(self.text, annotation.span)));
                Some(edits)
            }
            Amendment::SetType { slot, .. }
            | Amendment::AddNullFirst { slot }
            | Amendment::AddBranches { slot, .. }
            | Amendment::MoveBranchFirst { slot, .. }
            | Amendment::RemoveBranches { slot, .. } => {
                let edits = self.retype(slot, amendment)?;
                self.for_one_field(slot.field, edits)
            }
            Amendment::Respell(_) | Amendment::Write { .. } | Amendment::Rename { .. } => None,
        }
    }

    fn symbols(&self) -> Option<(Span, Vec<Span>)> {
        match &self.declaration?.body {
            Body::Enum { symbols, braces, .. } => {
                Some((*braces, symbols.iter().map(|(_, span)| *span).collect()))
            }
            _ => None,
        }
    }

    /// Removes items from a list. A comment between two of them stays, so only the comma goes with each.
    fn without(&self, items: &[Span], indexes: &[usize]) -> Vec<Edit> {
        let removals = list_removals(items, &|index| indexes.binary_search(&index).is_ok());
        let keeping_comments = |(whole, item): (Edit, Span)| {
            let gap = if whole.span.start < item.start {
                whole.span.through(item.before())
            } else {
                item.after().through(whole.span)
            };
            let comments = without_comma(self.text(gap));
            Edit::new(whole.span, if comments.trim().is_empty() { String::new() } else { comments })
        };
        removals.into_iter().zip(indexes.iter().map(|&index| items[index])).map(keeping_comments).collect()
    }

    fn set(&self, owner: Span, attribute: Attribute, json: &str) -> Option<Edit> {
        if let Some(Variable { default, span, .. }) =
            self.variable(owner).filter(|_| attribute == Attribute::Default)
        {
            return Some(match default {
                Some(default) => Edit::new(default.span, json),
                None => Edit::new(span.after(), format!(" = {json}")),
            });
        }
        let (annotations, word) = match (self.written_type(owner), attribute) {
            (Some(Type { form: Form::Decimal { precision, scale }, .. }), _) => {
                return Some(match (attribute, scale) {
                    (Attribute::Scale, None) => Edit::new(precision.span.after(), format!(", {json}")),
                    (Attribute::Scale, Some(scale)) => Edit::new(scale.span, json),
                    _ => Edit::new(precision.span, json),
                });
            }
            (Some(of), _) => (&of.annotations[..], of.core),
            (None, Attribute::Precision | Attribute::Scale) => self.annotated(owner)?,
            (None, _) => {
                let symbol = identifier(json.trim_matches('"'));
                return Some(match &self.declaration?.body {
                    Body::Fixed(size) => Edit::new(size.span, json),
                    Body::Enum { default: Some(default), .. } => Edit::new(default.span, symbol),
                    Body::Enum { braces, .. } => Edit::new(braces.after(), format!(" = {symbol};")),
                    Body::Record(_) => return None,
                });
            }
        };
        Some(match annotation(annotations, attribute.key()) {
            Some(given) => Edit::new(given.value.span, json),
            None => Edit::new(word.before(), format!("@{}({json}) ", attribute.key())),
        })
    }

    /// What takes the place of `span`, in the type `of`. Its comments stay, and so do the annotations that say
    /// nothing of the old type, if the new one can bear them.
    fn replacement(&mut self, of: &Type, span: Span, to: &Copied) -> Option<String> {
        let (copy, node) = (self.copy(to)?, self.printer.as_ref()?.transplant.from.node(to.node));
        let is_kept = |Annotation { name, span: own, .. }: &&Annotation| {
            let is_replaced =
                LOGICAL_KEYS.contains(&&*name.text) || node.properties.iter().any(|it| it.key == name.text);
            span.contains(*own) && !is_replaced && !node.is_union() && node.named().is_none()
        };
        let kept =
            of.annotations.iter().filter(is_kept).flat_map(|annotation| [self.text(annotation.span), " "]);
        Some([comments(self.text(span)), kept.collect(), copy].concat())
    }

    fn retype(&mut self, slot: &Slot, amendment: &Amendment) -> Option<Vec<Edit>> {
        let (span, of) = (local(slot.of.span), self.written_type(slot.of.span)?);
        let copies = match amendment {
            Amendment::SetType { to, .. } => vec![self.replacement(of, span, to)?],
            Amendment::AddBranches { branches, .. } => {
                branches.iter().map(|it| self.copy(it)).collect::<Option<_>>()?
            }
            _ => Vec::new(),
        };
        let branches: Vec<Span> =
            self.schema.branches(&slot.of).iter().map(|branch| local(branch.span)).collect();
        let spelt = |span: &Span| if self.text(*span) == "?" { "null" } else { self.text(*span) }.to_owned();
        let is_union = matches!(of.form, Form::Union(_));
        let mut all: Vec<String> = branches.iter().map(spelt).collect();
        match amendment {
            Amendment::SetType { to, .. } if of.is_optional && span != of.span => {
                let kind = &self.printer.as_ref()?.transplant.from.node(to.node).kind;
                if self.text(span) != "?" && !matches!(kind, Kind::Array(_) | Kind::Map(_) | Kind::Union(_)) {
                    return Some(vec![Edit::new(span, copies.concat())]);
                }
                // The question mark cannot follow the new type, so the union is spelt out, in the order that it had.
                let union = self
                    .schema
                    .nodes()
                    .iter()
                    .find(|node| node.is_union() && node.parts().any(|it| *it == slot.of))?;
                all = union
                    .parts()
                    .map(|it| if *it == slot.of { copies.concat() } else { spelt(&local(it.span)) })
                    .collect();
            }
            Amendment::SetType { .. } => return Some(vec![Edit::new(span, copies.concat())]),
            Amendment::AddNullFirst { .. } if is_union => {
                return Some(vec![Edit::new(branches.first()?.before(), "null, ")]);
            }
            Amendment::AddBranches { .. } if is_union => {
                return Some(self.append(of.core, &branches, &copies));
            }
            Amendment::RemoveBranches { indexes, .. } if is_union => {
                return Some(self.without(&branches, indexes));
            }
            Amendment::MoveBranchFirst { index, .. } if is_union => {
                let first = Edit::new(branches.first()?.before(), format!("{}, ", all.get(*index)?));
                return Some([self.without(&branches, &[*index]), vec![first]].concat());
            }
            Amendment::AddNullFirst { .. } => all.insert(0, "null".to_owned()),
            Amendment::MoveBranchFirst { index, .. } => all.get_mut(..=*index)?.rotate_right(1),
            Amendment::RemoveBranches { indexes, .. } => {
                indexes.iter().rev().for_each(|&index| drop(all.remove(index)))
            }
            _ => all.extend(copies),
        }
        Some(vec![Edit::new(of.span, format!("union {{ {} }}", all.join(", ")))])
    }

    /// `edits` change a type. If other fields share it, as in `int a, b;`, the one that is meant is set apart.
    fn for_one_field(&self, field: Option<Span>, edits: Vec<Edit>) -> Option<Vec<Edit>> {
        let shared = field.and_then(|field| self.field(field)).filter(|(group, _)| group.variables.len() > 1);
        let Some((group, index)) = shared else { return Some(edits) };
        let (old, before) = (self.text(group.of.span), self.text.get(..group.of.span.end as usize)?);
        let new = apply_edits(before, edits)?.split_off(group.of.span.start as usize);
        let restart = |index: usize, of: &str| {
            let gap = group
                .variables
                .get(index - 1)?
                .span
                .after()
                .through(group.variables.get(index)?.span.before());
            let doc = group.doc.map(|doc| [doc, " "].concat()).unwrap_or_default();
            Some(Edit::new(
                gap,
                format!(
                    "; {doc}{of}{}",
                    [" ", without_comma(self.text(gap)).trim_start_matches(' ')].concat()
                ),
            ))
        };
        let own = if index == 0 { Some(Edit::new(group.of.span, &*new)) } else { restart(index, &new) };
        Some(own.into_iter().chain(restart(index + 1, old)).collect())
    }
}

fn items_of(list: &Literal) -> Vec<Span> {
    match &list.value {
        LiteralValue::Array(items) => items.iter().map(|item| item.span).collect(),
        _ => Vec::new(),
    }
}
