//! Walks two models side by side, in the new one's reading order. Each pair of named types is entered once.

use super::attributes::{self, Delta, json_list};
use super::branches::{Branches, are_related, spelt};
use super::trail::{Segments, Trail};
use super::{ChangeKind, Difference};
use crate::error::Error;
use crate::limits::PLAN_SIZE;
use crate::schema::{Field, Kind, NodeId, Record, Schema, Use};
use crate::text::{Span, shorten};
use hashbrown::{HashMap, HashSet};

/// Every pair is the old one, then the new one.
enum Visit<'a> {
    /// Two places where a type is used.
    Uses([Use; 2]),
    /// Two types that stand in each other's place, neither a union.
    Types([Use; 2]),
    /// With the spans of the records' names, which stand in for a field that is absent.
    Fields([Option<&'a Field>; 2], [Span; 2]),
}

struct Walker<'a> {
    schemas: [&'a Schema; 2],
    waiting: Vec<(Visit<'a>, Trail)>,
    entered: HashSet<[NodeId; 2]>,
    segments: Segments<'a>,
    found: Vec<Difference>,
}

pub fn diff(before: &Schema, after: &Schema) -> Result<Vec<Difference>, Error> {
    let (root, top) = (after.root.node, Trail::default());
    let trail = if after.node(root).named().is_some() { top.owned_by(root) } else { top };
    let mut walker = Walker {
        schemas: [before, after],
        waiting: vec![(Visit::Uses([before.root, after.root]), trail)],
        entered: HashSet::new(),
        segments: Segments::default(),
        found: Vec::new(),
    };
    let mut fields = 0;
    while let Some((visit, trail)) = walker.waiting.pop() {
        match visit {
            Visit::Uses(uses) => walker.uses(uses, trail),
            Visit::Types(uses) => walker.types(uses, trail),
            Visit::Fields(pair, records) => {
                fields += 1;
                PLAN_SIZE.check(fields)?;
                walker.fields(pair, records, trail)
            }
        }
    }
    Ok(walker.found)
}

/// For each new field the old one: by name, then by its own aliases, then by an old field's.
fn partners(old: &Record, new: &Record) -> Vec<Option<usize>> {
    let mut partners: Vec<Option<usize>> = new.fields.iter().map(|field| old.position(&field.name)).collect();
    let mut is_taken = vec![false; old.fields.len()];
    partners.iter().flatten().for_each(|&index| is_taken[index] = true);
    let by_alias = old.fields.iter().enumerate();
    let by_alias: HashMap<&String, usize> =
        by_alias.flat_map(|(index, field)| field.aliases.iter().map(move |alias| (alias, index))).collect();
    for (partner, field) in partners.iter_mut().zip(&new.fields).filter(|(partner, _)| partner.is_none()) {
        let aliased = field.aliases.iter().filter_map(|alias| old.position(alias));
        *partner = aliased
            .chain(by_alias.get(&field.name).copied())
            .find(|&index| !std::mem::replace(&mut is_taken[index], true));
    }
    partners
}

impl<'a> Walker<'a> {
    fn report(&mut self, delta: Delta, trail: Trail, spans: [Span; 2]) -> &mut Difference {
        let Delta { kind, key, values: [before, after], predicate } = delta;
        let (path, member) = (self.segments.path(trail), self.segments.member(trail));
        let (owner, spots) = (trail.owner(), vec![self.segments.spot(trail)]);
        self.found.push_mut(Difference {
            kind,
            path,
            owner,
            member,
            key,
            before,
            after,
            predicate,
            spans,
            spots,
        })
    }

    /// A definition can fill the editor, so its name stands for it.
    fn spans(&self, uses: [Use; 2], at_definition: bool) -> [Span; 2] {
        [0, 1].map(|side| {
            let (of, node) = (uses[side], self.schemas[side].node(uses[side].node));
            node.named().filter(|_| at_definition || of.span == node.span).map_or(of.span, |it| it.name_span)
        })
    }

    fn uses(&mut self, uses: [Use; 2], trail: Trail) {
        let branches = Branches::new(self.schemas, uses);
        if branches.is_retyped() {
            let labels = branches.labels();
            let delta = Delta::new(
                ChangeKind::Retyped,
                [Some(&labels[0]), Some(&labels[1])],
                branches.describe(&labels),
            );
            // Two names that do not match are one finding, however many fields have them.
            let replaced = branches.pairs().filter(|&pair| !branches.is_alike(pair));
            let spans = self.spans(uses, false);
            let spots = replaced.map(|pair| (Some(pair.map(|of| of.node)), String::new()));
            self.report(delta, trail, spans).spots.extend(spots);
        }
        self.waiting.extend(branches.pairs().rev().map(|pair| (Visit::Types(pair), trail)));
    }

    fn types(&mut self, uses: [Use; 2], mut trail: Trail) {
        let ids = uses.map(|of| of.node);
        let nodes @ [old, new] = [0, 1].map(|side| self.schemas[side].node(ids[side]));
        if old.named().is_some() || new.named().is_some() {
            if !old.kind.same_as(&new.kind) || !self.entered.insert(ids) {
                return;
            }
            trail = trail.inside(ids);
            // Where another type takes a type's place, it is the field that changes, and not that type.
            if are_related(old, new) || trail.owner().is_none() {
                trail = trail.owned_by(ids[1]);
            }
        }
        let spans = self.spans(uses, true);
        for delta in attributes::of_types(nodes) {
            self.report(delta, trail, spans);
        }
        match (&old.kind, &new.kind) {
            (Kind::Array(old), Kind::Array(new)) => self.descend([*old, *new], trail, "[]"),
            (Kind::Map(old), Kind::Map(new)) => self.descend([*old, *new], trail, "{}"),
            (Kind::Record(old), Kind::Record(new)) => self.records([old, new], spans, trail),
            _ => {}
        }
    }

    fn descend(&mut self, uses: [Use; 2], trail: Trail, segment: &'a str) {
        self.waiting.push((Visit::Uses(uses), self.segments.extend(trail, segment)));
    }

    fn records(&mut self, records @ [old, new]: [&'a Record; 2], spans: [Span; 2], trail: Trail) {
        let partners = partners(old, new);
        if !partners.iter().flatten().is_sorted() {
            let [before, after] = records.map(|record| json_list(record.fields.iter().map(|it| &*it.name)));
            let predicate = "has its fields in another order".to_owned();
            self.report(
                Delta::new(ChangeKind::Reordered, [Some(&before), Some(&after)], predicate),
                trail,
                spans,
            );
        }
        let mut removed: Vec<Option<&Field>> = old.fields.iter().map(Some).collect();
        partners.iter().flatten().for_each(|&index| removed[index] = None);
        let kept =
            partners.iter().zip(&new.fields).map(|(at, new)| [at.map(|at| &old.fields[at]), Some(new)]);
        let all = kept.chain(removed.into_iter().flatten().map(|old| [Some(old), None]));
        self.waiting.extend(all.rev().map(|pair| (Visit::Fields(pair, spans), trail)));
    }

    fn fields(&mut self, pair: [Option<&'a Field>; 2], records: [Span; 2], around: Trail) {
        let Some(field) = pair[1].or(pair[0]) else { return };
        let trail = self.segments.extend(around, &field.name);
        let spans = [0, 1].map(|side| pair[side].map_or(records[side], |field| field.span));
        if let [Some(old), Some(new)] = pair {
            for delta in attributes::of_fields([old, new]) {
                // An old reader knows the field by its old name.
                let former =
                    (delta.kind == ChangeKind::Renamed).then(|| self.segments.extend(around, &old.name));
                let former = former.map(|former| self.segments.spot(former));
                self.report(delta, trail, spans).spots.extend(former);
            }
            return self.waiting.push((Visit::Uses([old.of, new.of]), trail));
        }
        let label = spelt(self.schemas[usize::from(pair[1].is_some())], field.of.node);
        let default =
            field.default.as_ref().map(|default| format!("the default `{}`", shorten(&default.json, 60)));
        let what = format!("`{}` with {}", shorten(&label, 80), default.as_deref().unwrap_or("no default"));
        let delta = match pair[1] {
            Some(_) => Delta::new(ChangeKind::Added, [None, Some(&label)], format!("is added, as {what}")),
            None => {
                Delta::new(ChangeKind::Removed, [Some(&label), None], format!("is removed; it was {what}"))
            }
        };
        self.report(delta, trail, spans);
    }
}
