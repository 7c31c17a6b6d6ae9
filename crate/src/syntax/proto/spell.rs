//! Turns what a fix means into minimal edits to `.proto` text.

use super::tokens::tokens;
use crate::schema::tagged::{Constant, Field, Label, Model, Of, Scalar, Type};
use crate::schema::{CopiedField, Revision, Schema};
use crate::text::{Edit, Span, new_line_at, separator_before};

/// `None` if some revision cannot be spelt.
pub fn spell(schema: &Schema, revisions: &[Revision]) -> Option<Vec<Edit>> {
    let (model, mut edits) = (schema.tagged.as_deref()?, Vec::new());
    let text = |span: Span| schema.file_of(span).text();
    for revision in revisions {
        let edit = match *revision {
            Revision::SetNumber(field, number) => Edit::new(field.number_span, number.to_string()),
            Revision::SetValueNumber(value, number) => Edit::new(value.number_span, number.to_string()),
            Revision::SetLabel(field, label) => {
                Edit::new(field.span.before().through(field.type_span.before()), lead(label))
            }
            Revision::SetType(field, label, like) => {
                Edit::new(field.span.before().through(field.type_span), declared(label, like))
            }
            Revision::SetDefault(field, ref constant) => {
                default(text(field.span), field, &literal(model, field.of, constant)?)?
            }
            Revision::LeaveOneof(field, oneof, label) => {
                let source = text(field.span);
                let start = source[..field.span.start as usize].trim_end().len() as u32;
                edits.push(Edit::new(Span { start, ..field.span }, ""));
                let separator = separator_before(source, oneof.span.start as usize);
                Edit::new(
                    oneof.span.before(),
                    [&lead(label), &source[field.span.range()], separator].concat(),
                )
            }
            Revision::AddField { owner, ref name, number, label, like } => {
                appended(text(owner.span), owner, &format!("{} {name} = {number};", declared(label, like)))?
            }
            Revision::Reserve(owner, number) => {
                appended(text(owner.span), owner, &format!("reserved {number};"))?
            }
            Revision::AddValue(owner, name, number) => {
                appended(text(owner.span), owner, &format!("{name} = {number};"))?
            }
        };
        edits.push(edit);
    }
    Some(edits)
}

fn lead(label: Label) -> String {
    if label == Label::None { String::new() } else { [label.name(), " "].concat() }
}

/// A label and a type, with each name as the field that it is copied from has it.
fn declared(label: Label, (model, field): CopiedField) -> String {
    let named = model.entry_of(field).map_or(field, |entry| &entry.fields[1]);
    model.spelt(field, label, &|of| {
        if of.id().is_some() { &named.type_name } else { model.type_label(of) }.to_owned()
    })
}

fn literal(model: &Model, of: Of, constant: &Constant) -> Option<String> {
    Some(match (constant, of) {
        (&Constant::Whole(number), Of::Enum(id)) => {
            model.get(id).value(number.try_into().ok()?)?.name.clone()
        }
        (&Constant::Whole(number), Of::Scalar(Scalar::Bool)) => (number != 0).to_string(),
        (Constant::Whole(number), _) => number.to_string(),
        (&Constant::Float(bits), Of::Scalar(Scalar::Float)) => {
            format!("{:?}", f64::from_bits(bits) as f32).to_lowercase()
        }
        (&Constant::Float(bits), _) => format!("{:?}", f64::from_bits(bits)).to_lowercase(),
        (Constant::Bytes(bytes), _) => format!("\"{}\"", bytes.escape_ascii()),
    })
}

fn default(text: &str, field: &Field, literal: &str) -> Option<Edit> {
    if let Some(span) = field.default_span {
        return Some(Edit::new(span, literal));
    }
    let after = field.number_span.after();
    Some(match tokens(text.get(after.start as usize..)?).next()? {
        (at, "[") => Edit::new(
            Span { start: after.start + at as u32 + 1, ..after }.before(),
            format!("default = {literal}, "),
        ),
        _ => Edit::new(after, format!(" [default = {literal}]")),
    })
}

/// Puts a statement last in a message or an enum, laid out like its first.
fn appended(text: &str, owner: &Type, statement: &str) -> Option<Edit> {
    let (start, body) =
        (owner.name_span.end as usize, text.get(owner.name_span.end as usize..owner.span.end as usize)?);
    let inside = body.strip_suffix('}')?;
    let lead = match tokens(inside).nth(1) {
        _ if !inside.contains('\n') => " ".to_owned(),
        Some((first, _)) => new_line_at(text, start + first),
        None => new_line_at(text, start) + "  ",
    };
    let end = (start + inside.trim_end().len()) as u32;
    Some(Edit::new(Span { start: end, end, ..owner.span }, lead + statement))
}
