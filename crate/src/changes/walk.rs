//! Walks two models side by side, in the new one's reading order. Each pair of named types is entered once.

use super::attributes::{self, Delta, json_list};
use super::branches::{Branches, resemble, spelt};
use super::trail::{Segments, Trail};
use super::{ChangeKind, Difference};
use crate::error::Error;
use crate::limits::PLAN_SIZE;
use crate::schema::{Field, Kind, NodeId, Record, Schema, Use};
use crate::text::{Span, shorten};
use hashbrown::{HashMap, HashSet};
use std::cell::LazyCell;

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
    /// Places that only the new version has. An old type may be used there, and may have changed.
    fresh: Vec<(Use, Trail)>,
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
        fresh: Vec::new(),
        entered: HashSet::new(),
        segments: Segments::default(),
        found: Vec::new(),
    };
    walker.walk()?;
    let paired = walker.found.len();
    walker.walk_fresh()?;
    // No data flows between the versions there, so those changes cause no finding.
    walker.found[paired..].iter_mut().for_each(|difference| difference.spots.clear());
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
    fn walk(&mut self) -> Result<(), Error> {
        while let Some((visit, trail)) = self.waiting.pop() {
            match visit {
                Visit::Uses(uses) => self.uses(uses, trail),
                Visit::Types(uses) => self.types(uses, trail),
                Visit::Fields(pair, records) => self.fields(pair, records, trail),
            }
            PLAN_SIZE.check(self.segments.len())?;
        }
        Ok(())
    }

    fn walk_fresh(&mut self) -> Result<(), Error> {
        let [before, after] = self.schemas;
        let named = |id: NodeId| Some((before.node(id).full_name()?, id));
        let olds = LazyCell::new(|| before.uses().filter_map(named).collect::<HashMap<_, _>>());
        let (mut seen, mut done) = (HashSet::new(), 0);
        while let Some(&(of, trail)) = self.fresh.get(done) {
            let node = after.node(of.node);
            let old = node.named().and_then(|named| olds.get(named.name.full()));
            match (old, &node.kind) {
                (Some(&old), _) => {
                    self.waiting
                        .push((Visit::Types([Use { node: old, span: before.node(old).span }, of]), trail));
                    self.walk()?;
                }
                (_, Kind::Record(record)) if seen.insert(of.node) => {
                    let fields =
                        record.fields.iter().map(|it| (it.of, self.segments.extend(trail, &it.name)));
                    self.fresh.extend(fields);
                }
                (_, Kind::Array(items)) => self.fresh.push((*items, self.segments.extend(trail, "[]"))),
                (_, Kind::Map(values)) => self.fresh.push((*values, self.segments.extend(trail, "{}"))),
                (_, Kind::Union(union)) => self.fresh.extend(union.branches.iter().map(|&of| (of, trail))),
                _ => {}
            }
            done += 1;
        }
        Ok(())
    }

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
            self.fresh.extend(branches.fresh().map(|of| (of, trail)));
        }
        self.waiting.extend(branches.pairs().rev().map(|pair| (Visit::Types(pair), trail)));
    }

    fn types(&mut self, uses: [Use; 2], mut trail: Trail) {
        let ids = uses.map(|of| of.node);
        let nodes @ [old, new] = [0, 1].map(|side| self.schemas[side].node(ids[side]));
        let is_same_type = self.schemas[0].becomes(ids[0], self.schemas[1], ids[1]);
        if old.named().is_some() || new.named().is_some() {
            if !old.kind.same_as(&new.kind) || !self.entered.insert(ids) {
                return;
            }
            // Where another type takes a type's place, it is the field that changes, and not that type.
            if is_same_type || uses == self.schemas.map(|schema| schema.root) {
                trail = trail.owned_by(ids[1]);
            } else {
                self.fresh.push((uses[1], trail));
                trail = if trail.owner().is_none() { trail.owned_by(ids[1]) } else { trail };
                if !resemble(old, new) {
                    return;
                }
            }
            trail = trail.inside(ids);
        }
        let spans = self.spans(uses, true);
        for delta in attributes::of_types(nodes, is_same_type) {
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
        self.fresh.extend(pair[1].map(|added| (added.of, trail)));
        let label = spelt(self.schemas[usize::from(pair[1].is_some())], field.of.node);
        let default = field
            .default
            .as_ref()
            .map(|default| format!("the default `{}`", attributes::quoted(&default.json)));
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
