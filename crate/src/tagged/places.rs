//! Where a finding is, in terms that do not depend on the way there or on which side reads.

use super::Comparison;
use crate::compat::{Finding, FindingKey, Rule, Side, Spot};
use crate::limits::PATH_STEPS;
use crate::schema::Schema;
use crate::schema::tagged::TypeId;

/// `ids` are the old type and the new one.
pub fn field_spot(ids: [TypeId; 2], number: u32) -> Spot {
    (Some(ids), number.to_string())
}

pub fn oneof_spot(ids: [TypeId; 2], name: &str) -> Spot {
    (Some(ids), name.to_owned())
}

impl Comparison {
    pub fn spots(&self, finding: &Finding, newer: Side) -> Vec<Spot> {
        let Some((cause, models)) = self.cause(finding) else { return vec![(None, String::new())] };
        let by_age = |pair| newer.old_and_new(self.pairs.get(pair)[0], self.pairs.get(pair)[1]);
        let (ids, reader) = (by_age(cause.pair), models[1].get(self.pairs.get(cause.pair)[1]));
        let oneof = cause.numbers[1]
            .filter(|_| finding.rule == Rule::OneofJoined)
            .and_then(|number| reader.field(number)?.oneof);
        let own = match (oneof, cause.numbers[0].or(cause.numbers[1])) {
            (Some(oneof), _) => oneof_spot(ids, &reader.oneofs[oneof].name),
            (None, Some(number)) => field_spot(ids, number),
            (None, None) => (Some(ids), String::new()),
        };
        let around = self
            .pairs
            .edges(cause.pair)
            .take(PATH_STEPS)
            .map(|(pair, number)| field_spot(by_age(pair), number));
        std::iter::once(own).chain(around).collect()
    }

    pub fn home(&self, finding: &Finding, newer: Side) -> (Option<TypeId>, String) {
        let Some((cause, models)) = self.cause(finding) else { return Default::default() };
        let types = |pair| [0, 1].map(|side| models[side].get(self.pairs.get(pair)[side]));
        let new = |pair| newer.old_and_new(self.pairs.get(pair)[0], self.pairs.get(pair)[1])[1];
        let name = |pair, numbers: [Option<u32>; 2]| {
            let [written, read] = [0, 1].map(|side| types(pair)[side].field(numbers[side]?));
            let [old, new] = newer.old_and_new(written, read);
            new.or(old).map(|field| field.name.clone()).unwrap_or_default()
        };
        // A map's entry, or a type that is built in, is not the user's to name.
        let is_unnamed = types(cause.pair).iter().any(|own| own.is_entry || own.is_builtin);
        match self.pairs.edges(cause.pair).next().filter(|_| is_unnamed) {
            Some((pair, number)) => (
                Some(new(pair)),
                format!("{}.{}", name(pair, [Some(number); 2]), name(cause.pair, cause.numbers)),
            ),
            None => (Some(new(cause.pair)), name(cause.pair, cause.numbers)),
        }
    }

    pub fn keys(&self, finding: &Finding) -> Vec<FindingKey> {
        let Some((cause, models)) = self.cause(finding) else {
            return vec![finding.key(Default::default(), None)];
        };
        let sides = [0, 1].map(|side| {
            let field = cause.numbers[side]
                .and_then(|number| models[side].get(self.pairs.get(cause.pair)[side]).field(number));
            field
                .map(|field| format!("{} {} {:?}", models[side].label(field), field.number, field.default))
                .unwrap_or_default()
        });
        let choices = cause
            .values
            .iter()
            .map(|value| Some(value.to_string()))
            .chain(cause.values.is_empty().then_some(None));
        choices.map(|choice| finding.key(sides.clone(), choice)).collect()
    }

    pub fn rooted_at(&self, finding: &Finding) -> Option<[Schema; 2]> {
        let (cause, models) = self.cause(finding)?;
        let roots = Some(self.pairs.root_of(cause.pair)).filter(|roots| !models[0].get(roots[0]).is_enum)?;
        Some([0, 1].map(|side| self.schemas[side].with_root(roots[side])))
    }

    /// The numbers of the fields that lead to a finding from the root.
    pub fn way_to(&self, finding: &Finding) -> Option<Vec<u32>> {
        let (cause, _) = self.cause(finding)?;
        let own = if finding.rule == Rule::MissingRequired {
            cause.numbers[1]
        } else {
            cause.numbers[0].or(cause.numbers[1])
        };
        let mut way: Vec<u32> =
            own.into_iter().chain(self.pairs.edges(cause.pair).map(|(_, number)| number)).collect();
        way.reverse();
        Some(way)
    }
}
