//! The pairs of types that stand in each other's place in two schemas, each with the first way to it.

use super::roots::roots;
use crate::error::Error;
use crate::limits::{PATH_STEPS, PLAN_SIZE};
use crate::schema::Schema;
use crate::schema::tagged::{Field, Model, Of, TypeId, WellKnown};
use hashbrown::HashSet;

#[derive(Default)]
pub struct Pairs {
    list: Vec<Pair>,
    /// In a whole file, the one message that paths need not name.
    main: Option<TypeId>,
    is_whole: bool,
}

struct Pair {
    ids: [TypeId; 2],
    /// The pair around it, and the number of the field there.
    from: Option<(usize, u32)>,
}

impl Pairs {
    pub fn new(schemas: [&Schema; 2]) -> Result<Self, Error> {
        let Some(models) = super::models(schemas) else { return Ok(Self::default()) };
        let is_whole = schemas.iter().any(|schema| schema.is_whole_file());
        let roots =
            if is_whole { roots(schemas, models)? } else { vec![schemas.map(|schema| schema.root.node)] };
        let (mut pairs, mut seen) =
            (Self { list: Vec::new(), main: schemas[1].default_root, is_whole }, HashSet::new());
        let (mut done, mut size) = (0, 0);
        for ids in
            roots.into_iter().filter(|&[from, to]| models[0].get(from).is_enum == models[1].get(to).is_enum)
        {
            pairs.list.extend(seen.insert(ids).then_some(Pair { ids, from: None }));
            while let Some(&Pair { ids, .. }) = pairs.list.get(done) {
                let [first, second] = [0, 1].map(|side| models[side].get(ids[side]));
                size +=
                    1 + first.fields.len() + second.fields.len() + first.values.len() + second.values.len();
                PLAN_SIZE.check(size)?;
                for field in &first.fields {
                    let ids = match (field.of, second.field(field.number).map(|other| other.of)) {
                        (Of::Message(from), Some(Of::Message(to))) | (Of::Enum(from), Some(Of::Enum(to))) => {
                            [from, to]
                        }
                        _ => continue,
                    };
                    pairs
                        .list
                        .extend(seen.insert(ids).then_some(Pair { ids, from: Some((done, field.number)) }));
                }
                done += 1;
                if done == pairs.list.len() && !is_whole {
                    pairs.add_packed(models, &mut seen);
                }
            }
        }
        Ok(pairs)
    }

    /// An `Any` can hold any message, which the reader finds by its full name.
    fn add_packed(&mut self, models: [&Model; 2], seen: &mut HashSet<[TypeId; 2]>) {
        let is_any = |ids: [TypeId; 2]| {
            (0..2).all(|side| models[side].get(ids[side]).well_known == Some(WellKnown::Any))
        };
        let Some(any) = self.ids().position(is_any) else { return };
        for (id, own) in (0..).zip(&models[0].types).filter(|(_, own)| own.is_users_message()) {
            let ids = models[1]
                .find(own.name.full())
                .filter(|&it| models[1].get(it).is_users_message())
                .map(|it| [id, it]);
            self.list
                .extend(ids.filter(|&ids| seen.insert(ids)).map(|ids| Pair { ids, from: Some((any, 2)) }));
        }
    }

    pub fn ids(&self) -> impl Iterator<Item = [TypeId; 2]> {
        self.list.iter().map(|pair| pair.ids)
    }

    pub fn get(&self, pair: usize) -> [TypeId; 2] {
        self.list[pair].ids
    }

    /// From `pair` back to its root: each pair around it, with the number of the field that leads on.
    pub fn edges(&self, pair: usize) -> impl Iterator<Item = (usize, u32)> {
        std::iter::successors(self.list[pair].from, |&(around, _)| self.list[around].from)
    }

    pub fn root_of(&self, pair: usize) -> [TypeId; 2] {
        self.get(self.edges(pair).last().map_or(pair, |(root, _)| root))
    }

    /// In the second schema's names, with `[]` for a list's items and `{}` for a map's values.
    pub fn path(&self, model: &Model, pair: usize, last: Option<&Field>) -> String {
        let owner = |pair: usize| model.get(self.get(pair)[1]);
        let step = |pair: usize, field: &Field, leads_on: bool| match field.number {
            1 if owner(pair).is_entry => "{key}".to_owned(),
            2 if owner(pair).is_entry => "{}".to_owned(),
            _ if leads_on && field.is_repeated() && model.entry_of(field).is_none() => {
                format!(".{}[]", field.name)
            }
            _ => format!(".{}", field.name),
        };
        let mut edges = self.edges(pair);
        let mut parts = Vec::from_iter(last.map(|field| step(pair, field, false)));
        parts.extend(
            edges
                .by_ref()
                .take(PATH_STEPS)
                .filter_map(|(around, number)| Some(step(around, owner(around).field(number)?, true))),
        );
        match edges.next() {
            Some(_) => parts.push("…".to_owned()),
            None => parts.extend(
                Some(self.root_of(pair)[1])
                    .filter(|&root| self.is_whole && self.main != Some(root))
                    .map(|root| model.get(root).local_name().to_owned()),
            ),
        }
        let path: String = parts.into_iter().rev().collect();
        path.trim_start_matches('.').to_owned()
    }
}
