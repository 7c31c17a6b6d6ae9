//! Which types of two whole files stand for each other.

use crate::error::Error;
use crate::limits::PLAN_SIZE;
use crate::schema::Schema;
use crate::schema::tagged::{Model, Type, TypeId};

fn namesake(models: [&Model; 2], side: usize, id: TypeId) -> Option<TypeId> {
    let (own, other) = (models[side].get(id), models[1 - side]);
    let moved = || other.find(format!("{}.{}", other.package, own.local_name()).trim_start_matches('.'));
    other
        .find(own.name.full())
        .or_else(moved)
        .filter(|&it| other.get(it).is_enum == own.is_enum && !other.get(it).is_entry)
}

/// How many names of fields two messages share, if that is most of the smaller one's.
fn likeness(first: &Type, second: &Type) -> Option<usize> {
    let (few, many) =
        if first.fields.len() < second.fields.len() { (first, second) } else { (second, first) };
    let shared = few.fields.iter().filter(|field| many.field_named(&field.name).is_some()).count();
    (shared * 2 > few.fields.len()).then_some(shared)
}

/// The bytes do not name their message, so one with no namesake may still read another's data. It is compared with
/// each that is most like it. Files whose messages have nothing in common are compared by the writer's first.
fn renamed(models: [&Model; 2], unused: &[Vec<TypeId>; 2]) -> Result<Vec<[TypeId; 2]>, Error> {
    let [written, read] = [0, 1].map(|side| {
        unused[side].iter().copied().filter(|&id| namesake(models, side, id).is_none()).collect::<Vec<_>>()
    });
    PLAN_SIZE.check(written.len().saturating_mul(read.len()))?;
    let mut pairs = Vec::new();
    for &to in &read {
        let scores: Vec<_> =
            written.iter().map(|&from| likeness(models[0].get(from), models[1].get(to))).collect();
        let best = scores.iter().flatten().max();
        let nearest =
            written.iter().zip(&scores).filter(|(_, score)| best.is_some() && score.as_ref() == best);
        pairs.extend(nearest.map(|(&from, _)| [from, to]));
    }
    if pairs.is_empty() && written.len() == unused[0].len() && read.len() == unused[1].len() {
        pairs.extend(written.first().into_iter().flat_map(|&from| read.iter().map(move |&to| [from, to])));
    }
    Ok(pairs)
}

/// Those that no other uses come first.
pub fn roots(schemas: [&Schema; 2], models: [&Model; 2]) -> Result<Vec<[TypeId; 2]>, Error> {
    let unused: [Vec<TypeId>; 2] = [0, 1].map(|side| {
        let is_own = |own: &Type| own.span.file == 0 && !own.is_builtin && own.parent.is_none();
        schemas[side].unused_types().into_iter().filter(|&id| is_own(models[side].get(id))).collect()
    });
    // A file answers for its own types, and for the extensions that it gives to others.
    let own = |side: usize| {
        let is_extended = |own: &Type| own.fields.iter().any(|it| it.is_extension && it.span.file == 0);
        let extended = (0..).zip(&models[side].types).filter(move |(_, own)| is_extended(own));
        models[side].own_types().chain(extended).map(|(id, _)| id)
    };
    let forth = unused[0].iter().copied().chain(own(0)).filter_map(|id| Some([id, namesake(models, 0, id)?]));
    let back = own(1).filter_map(|id| Some([namesake(models, 1, id)?, id]));
    let mut all: Vec<_> = renamed(models, &unused)?.into_iter().chain(forth).chain(back).collect();
    // An enum has a witness only by way of a message.
    all.sort_by_key(|[id, _]| models[0].get(*id).is_enum);
    Ok(all)
}
