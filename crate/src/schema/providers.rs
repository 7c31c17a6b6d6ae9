//! Which of several files gives a schema the named types that it uses but does not define.

use super::{Name, Schema};
use crate::error::{Error, ErrorKind};
use crate::text::list;
use hashbrown::{HashMap, HashSet};

/// Files, each parsed on its own, by the types that they define.
pub struct Providers {
    schemas: Vec<Schema>,
    /// The files that define each full name, and whether that is deep inside another type.
    definers: HashMap<String, Vec<(usize, bool)>>,
}

impl Providers {
    pub fn new<'a>(texts: impl Iterator<Item = &'a str>) -> Self {
        let schemas: Vec<Schema> = texts.map(|text| Schema::analyse(text, &[])).collect();
        let mut definers: HashMap<String, Vec<(usize, bool)>> = HashMap::new();
        for (file, schema) in schemas.iter().enumerate() {
            let outermost: HashSet<_> = schema.branches(&schema.root).iter().map(|of| of.node).collect();
            for (id, node) in (0..).zip(schema.nodes()) {
                if let Some(named) = node.named() {
                    definers.entry_ref(named.name.full()).or_default().push((file, !outermost.contains(&id)));
                }
            }
        }
        Self { schemas, definers }
    }

    pub fn schema(&self, file: usize) -> &Schema {
        &self.schemas[file]
    }

    /// The nearest files that define `name`, one for each distinct definition, in their own order. A file that
    /// is about the type comes before one that only holds a copy.
    pub fn nearest<D: Ord>(&self, name: &Name, distance: impl Fn(usize) -> D) -> Vec<usize> {
        let Some((spelt, definers)) =
            self.definers.get_key_value(name.full()).or_else(|| self.definers.get_key_value(name.short()))
        else {
            return Vec::new();
        };
        let rank = |&(file, is_nested): &(usize, bool)| (distance(file), is_nested);
        let least = definers.iter().map(rank).min();
        let definition = |file: usize| {
            let schema = &self.schemas[file];
            (schema, schema.nodes().iter().position(|node| node.tag() == spelt).unwrap_or(0) as u32)
        };
        let mut distinct: Vec<usize> = Vec::new();
        for &(file, _) in definers.iter().filter(|definer| Some(rank(definer)) == least) {
            let (schema, own) = definition(file);
            let agrees = |&other: &usize| {
                let (other, theirs) = definition(other);
                schema.unknown_names == other.unknown_names && schema.same_type(own, other, theirs, &[])
            };
            if !distinct.iter().any(agrees) {
                distinct.push(file);
            }
        }
        distinct
    }

    /// The files that `schema` needs, directly or through each other. `places` has each one's name and distance.
    pub fn needed_by(&self, schema: &Schema, places: &[(&str, u32)]) -> Result<Vec<usize>, Error> {
        let names = |schema: &Schema| schema.defined_names().map(str::to_owned).collect::<Vec<_>>();
        let mut defined: HashSet<String> = names(schema).into_iter().collect();
        let (mut waiting, mut chosen): (Vec<&Name>, _) =
            (schema.unknown_names.iter().rev().collect(), Vec::new());
        while let Some(name) = waiting.pop() {
            if defined.contains(name.full()) || defined.contains(name.short()) {
                continue;
            }
            match self.nearest(name, |file| places[file].1)[..] {
                [] => {}
                [file] => {
                    defined.extend(names(&self.schemas[file]));
                    waiting.extend(&self.schemas[file].unknown_names);
                    chosen.push(file);
                }
                ref several => {
                    return Err(defined_differently(name, several.iter().map(|&file| places[file].0)));
                }
            }
        }
        Ok(chosen)
    }
}

pub fn defined_differently<'a>(name: &Name, files: impl Iterator<Item = &'a str>) -> Error {
    Error::new(
        ErrorKind::Ambiguous,
        format!("`{}` is defined differently by {}.", name.full(), list(files, "and")),
    )
}
