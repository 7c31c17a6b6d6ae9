//! A changed type can leave behind a default that no longer fits it, or that now means something else.

use super::candidates::set_default;
use crate::dialect::Dialect;
use crate::plan::Plan;
use crate::sample::{SampleSize, sample_json};
use crate::schema::{Amendment, Field, Schema};
use crate::text::Edit;
use hashbrown::HashMap;
use std::rc::Rc;

/// Each field, under its record's name and its own.
fn fields(schema: &Schema) -> impl Iterator<Item = ((&str, &str), &Field)> {
    (0..schema.nodes().len() as u32).flat_map(move |id| {
        schema.fields(id).iter().map(move |field| ((schema.node(id).tag(), field.name.as_str()), field))
    })
}

/// Amendments to `new` that reset the defaults spoilt since `old`. Meaning is compared only around `reinterpreted`.
pub fn resets(old: &Rc<Schema>, new: &Rc<Schema>, reinterpreted: &[Edit]) -> Vec<Amendment> {
    let before: HashMap<_, _> = fields(old).collect();
    let is_spoilt = |was: Option<&&Field>, field: &Field| match (was, field.default_bytes()) {
        (None, bytes) => bytes.is_none(),
        (Some(was), None) => was.default.is_none() || was.default_bytes().is_some(),
        (Some(was), Some(bytes)) => {
            reinterpreted.iter().any(|edit| was.span.contains(edit.span))
                && was.default_bytes().is_some_and(|old_bytes| {
                    !Plan::look_alike((old, was.of, old_bytes), (new, field.of, bytes))
                })
        }
    };
    let spoilt = fields(new).filter(|(key, field)| is_spoilt(before.get(key), field));
    let edits = spoilt.filter_map(|(_, field)| {
        let zero = sample_json(new, field.of, SampleSize::Zero, Dialect::FieldDefault).ok()?;
        (field.default.as_ref()?.json != zero).then(|| set_default(field.span, &zero))
    });
    edits.take(crate::limits::RESET_DEFAULTS).collect()
}
