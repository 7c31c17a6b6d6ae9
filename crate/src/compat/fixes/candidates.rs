//! What an expert would try for each rule, best first. None is trusted until it is checked.

use super::Candidate;
use crate::compat::{Finding, Resolution, Rule, Side};
use crate::dialect::Dialect;
use crate::json::quote;
use crate::logical::Logical;
use crate::plan::{Plan, Step};
use crate::sample::{SampleSize, sample_json};
use crate::schema::Amendment::{self, *};
use crate::schema::{Attribute, Clash, Copied, Field, Kind, Name, Node, NodeId, Schema, Slot, Use};
use crate::text::{Span, count, list, shorten};

const CLASHES: [Clash; 2] = [Clash::UseExisting, Clash::Move];

pub(super) struct Proposer<'a> {
    comparison: &'a Resolution,
    finding: &'a Finding,
    pub step: &'a Step,
    pub writer: &'a Schema,
    pub reader: &'a Schema,
    written: &'a Node,
    read: &'a Node,
    /// The writer's and the reader's field that the step is in.
    around: (Option<&'a Field>, Option<&'a Field>),
    list: Vec<Candidate>,
}

pub fn propose(comparison: &Resolution, finding: &Finding) -> Vec<Candidate> {
    let plan @ Plan { writer, reader, .. } = &comparison.plan;
    let step = plan.step(finding.step);
    let (written, read) = (writer.node(step.writer.node), reader.node(step.reader.node));
    let around = comparison.routes.field_around(finding.step);
    let around = around.map(|(record, origin)| plan.fields(plan.step(record), origin)).unwrap_or_default();
    let mut proposer =
        Proposer { comparison, finding, step, writer, reader, written, read, around, list: Vec::new() };
    let old = finding.writer_field.map(|index| &writer.fields(step.writer.node)[index]);
    let new = finding.reader_field.map(|index| &reader.fields(step.reader.node)[index]);
    match (finding.rule, old, new) {
        (Rule::MissingDefault, _, Some(new)) => {
            old.filter(|_| finding.is_likely_rename).into_iter().for_each(|old| proposer.rename(old, new));
            proposer.defaults(new);
            proposer.write_too(new);
            old.filter(|_| !finding.is_likely_rename).into_iter().for_each(|old| proposer.rename(old, new));
        }
        (Rule::ProbableRename | Rule::PossibleRename, Some(old), Some(new)) => proposer.rename(old, new),
        (Rule::JavaAlias | Rule::JavaBranch | Rule::JavaDefault, ..) => {
            finding.java.into_iter().for_each(|cause| proposer.for_java(cause))
        }
        (Rule::AliasCollision, Some(old), Some(new)) => proposer.remove_alias(old, new),
        (Rule::MissingBranch, ..) => proposer.branches(),
        (Rule::MissingSymbol | Rule::SymbolCollapse, ..) => proposer.symbols(),
        (Rule::NameMismatch | Rule::NamespaceMoved, ..) => proposer.name(),
        (Rule::FixedSize | Rule::DecimalMismatch, ..) => {
            proposer.parameters();
            proposer.accept_too(&[step.writer]);
        }
        (Rule::TypeMismatch | Rule::PrecisionLoss | Rule::BytesAsString, ..) => {
            proposer.restore_type();
            proposer.accept_too(&[step.writer]);
        }
        (Rule::LogicalChange, ..) => proposer.restore_type(),
        _ => {}
    }
    proposer.list
}

pub fn slot_of(field: &Field) -> Slot {
    Slot { of: field.of, field: Some(field.span) }
}

pub fn set_default(owner: Span, json: &str) -> Amendment {
    Set { owner, attribute: Attribute::Default, json: json.to_owned() }
}

pub fn add_type_alias(to: &Node, alias: &Name) -> Amendment {
    AddAlias { owner: to.span, alias: alias.seen_from(to.named().map_or("", |named| named.name.namespace())) }
}

/// Renames a type where it is defined, and wherever it is used by name.
fn rename_type(schema: &Schema, id: NodeId, short: &str) -> Vec<Amendment> {
    let (node, uses) = (schema.node(id), schema.nodes().iter().flat_map(Node::parts).chain(&schema.top));
    let mut places: Vec<Span> =
        uses.filter(|of| of.node == id && of.span != node.span).map(|of| of.span).collect();
    places.dedup();
    places.extend(node.named().map(|named| named.name_span));
    places.into_iter().map(|at| Rename { at, short: short.to_owned() }).collect()
}

impl Proposer<'_> {
    pub fn in_reader(&mut self, title: String, amendments: Vec<Amendment>) {
        self.list.push(Candidate { title, side: Side::Reader, amendments });
    }

    pub fn in_writer(&mut self, title: String, amendments: Vec<Amendment>) {
        self.list.push(Candidate { title, side: Side::Writer, amendments });
    }

    pub fn reader_slot(&self, of: Use) -> Slot {
        Slot { of, field: self.around.1.map(|field| field.span) }
    }

    fn writer_slot(&self) -> Slot {
        Slot { of: self.step.writer, field: self.around.0.map(|field| field.span) }
    }

    fn zero_of(&self, of: Use) -> Option<String> {
        sample_json(&self.comparison.plan.reader, of, SampleSize::Zero, Dialect::FieldDefault).ok()
    }

    fn written_labels(&self, types: &[Use]) -> String {
        let labels: Vec<String> = types.iter().map(|of| self.writer.label(of.node)).collect();
        list(labels.iter().map(String::as_str), "and")
    }

    fn rename(&mut self, old: &Field, new: &Field) {
        let mut amendments = vec![AddAlias { owner: new.span, alias: old.name.clone() }];
        let proviso = if self.finding.is_likely_rename { "" } else { ", if it is a rename" };
        let mut title = format!("Give `{}` the alias `{}` in the reader", new.name, old.name);
        // Avro Java finds a field's aliases by the record's full name.
        if let Some((from, to)) = self.written.named().zip(self.read.named())
            && !to.answers_to(&from.name)
        {
            amendments.push(add_type_alias(self.read, &from.name));
            title += &format!(", and its record the alias `{}`", from.name.full());
        }
        self.in_reader(title.clone() + proviso, amendments.clone());
        if self.finding.rule == Rule::ProbableRename
            && self.writer.label(old.of.node) != self.reader.label(new.of.node)
        {
            amendments.insert(
                0,
                SetType { slot: slot_of(new), to: Copied { node: old.of.node, clash: Clash::UseExisting } },
            );
            self.in_reader(title + ", with the writer's type", amendments);
        }
        let renaming = Rename { at: old.name_span, short: new.name.clone() };
        self.in_writer(format!("Name the writer's field `{}`{proviso}", new.name), vec![renaming]);
    }

    fn remove_alias(&mut self, old: &Field, new: &Field) {
        let Some(index) = new.aliases.iter().position(|alias| *alias == old.name) else { return };
        let all = RemoveAliases { owner: new.span, indexes: (0..new.aliases.len()).collect() };
        let title = format!("Remove the alias `{}` from the reader's `{}`", old.name, new.name);
        self.in_reader(title.clone(), vec![RemoveAliases { owner: new.span, indexes: vec![index] }]);
        self.in_reader(format!("Remove the aliases of the reader's `{}`", new.name), vec![all.clone()]);
        // Without the alias the field may have no source left.
        if let (Some(default), None) = (self.zero_of(new.of), &new.default) {
            self.in_reader(title, vec![all, set_default(new.span, &default)]);
        }
    }

    pub fn defaults(&mut self, field: &Field) {
        let (name, slot) = (&field.name, slot_of(field));
        let (branches, first_place) = (self.reader.branches(&field.of), self.list.len());
        let null = branches.iter().position(|branch| self.reader.node(branch.node).is_null());
        if let Some(default) =
            branches.first().filter(|_| null != Some(0)).and_then(|first| self.zero_of(*first))
        {
            let title = format!("Give `{name}` the default {} in the reader", shorten(&default, 24));
            self.in_reader(title, vec![set_default(field.span, &default)]);
        }
        // Older libraries want a union's default to be of its first branch.
        let (title, mut amendments) = match null {
            Some(0) => (format!("Give `{name}` the default null in the reader"), Vec::new()),
            Some(index) => (
                format!("Put null first and give `{name}` the default null in the reader"),
                vec![MoveBranchFirst { slot, index }],
            ),
            None => (
                format!("Make `{name}` nullable with a null default in the reader"),
                vec![AddNullFirst { slot }],
            ),
        };
        amendments.push(set_default(field.span, "null"));
        let place = if null.is_some() { first_place } else { self.list.len() };
        self.list.insert(place, Candidate { title, side: Side::Reader, amendments });
    }

    /// Adds one of the reader's fields to the writer.
    fn write_too(&mut self, Field { name, of, .. }: &Field) {
        for clash in CLASHES {
            let added = AddField {
                record: self.step.writer.node,
                name: name.clone(),
                of: Copied { node: of.node, clash },
            };
            self.in_writer(format!("Write `{name}`: add it to the writer"), vec![added]);
        }
    }

    fn restore_type(&mut self) {
        let Step { writer: from, reader: to, .. } = *self.step;
        let is_wider = self.read.kind.promotes_to(&self.written.kind)
            && !matches!(self.read.kind, Kind::String | Kind::Bytes);
        let verb = if is_wider { "Widen" } else { "Change" };
        let (written, read) = (self.writer.label(from.node), self.reader.label(to.node));
        let [for_reader, for_writer] = match written == read {
            true => ["the writer's".to_owned(), "the reader's".to_owned()],
            false => [format!("`{written}`"), format!("`{read}`")],
        };
        for clash in CLASHES {
            let amendment = SetType { slot: self.reader_slot(to), to: Copied { node: from.node, clash } };
            self.in_reader(format!("{verb} the reader's type to {for_reader}"), vec![amendment]);
            let amendment = SetType { slot: self.writer_slot(), to: Copied { node: to.node, clash } };
            self.in_writer(format!("Change the writer's type to {for_writer}"), vec![amendment]);
        }
    }

    /// Adds the writer's `types` to the reader's union, making one if need be.
    fn accept_too(&mut self, types: &[Use]) {
        let union = self.comparison.routes.union_around(self.finding.step);
        let slot =
            self.reader_slot(union.map_or(self.step.reader, |union| self.comparison.plan.step(union).reader));
        let title = format!("Let the reader accept {} too", self.written_labels(types));
        let becomes_optional = matches!(types, [only] if self.writer.node(only.node).is_null())
            && !self.reader.node(slot.of.node).is_union()
            && self.around.1.is_none_or(|field| field.default.is_none());
        for clash in CLASHES {
            let branches = types.iter().map(|of| Copied { node: of.node, clash }).collect();
            self.in_reader(
                title.clone(),
                vec![if becomes_optional { AddNullFirst { slot } } else { AddBranches { slot, branches } }],
            );
        }
    }

    fn branches(&mut self) {
        let branches = self.writer.branches(&self.step.writer);
        let missing: Vec<Use> = self.finding.indexes.iter().map(|&index| branches[index]).collect();
        let narrower = |wide: &Use| {
            let mut own = self.reader.branches(&self.step.reader).iter();
            own.rfind(|narrow| {
                self.reader.node(narrow.node).kind.promotes_to(&self.writer.node(wide.node).kind)
            })
        };
        if let [only] = &missing[..]
            && let Some(&narrow) = narrower(only)
        {
            let title = format!(
                "Widen the reader's `{}` to `{}`",
                self.reader.label(narrow.node),
                self.writer.label(only.node)
            );
            let to = Copied { node: only.node, clash: Clash::UseExisting };
            self.in_reader(title, vec![SetType { slot: self.reader_slot(narrow), to }]);
        }
        self.accept_too(&missing);
        if missing.len() < branches.len() {
            let removal = RemoveBranches { slot: self.writer_slot(), indexes: self.finding.indexes.clone() };
            self.in_writer(
                format!("Remove {} from the writer's union", self.written_labels(&missing)),
                vec![removal],
            );
        }
        self.restore_type();
    }

    fn symbols(&mut self) {
        let (Kind::Enum(from), Kind::Enum(to)) = (&self.written.kind, &self.read.kind) else { return };
        let (owner, indexes) = (self.read.span, self.finding.indexes.clone());
        let missing: Vec<String> = indexes.iter().map(|&index| from.symbols[index].clone()).collect();
        let listed = list(missing.iter().map(String::as_str), "and");
        let on_field =
            self.around.1.and_then(|field| to.position(field.default.as_ref()?.json.trim_matches('"')));
        let catch_all = to.symbols.iter().position(|symbol| {
            symbol
                .to_ascii_uppercase()
                .split('_')
                .any(|word| ["UNKNOWN", "OTHER", "UNSPECIFIED"].contains(&word))
        });
        self.in_reader(
            format!("Add {listed} to the reader's enum"),
            vec![AddSymbols { owner, symbols: missing }],
        );
        if to.default.is_none() {
            let (title, amendments) = match on_field.or(catch_all).map(|index| &to.symbols[index]) {
                Some(symbol) => (
                    format!("Put the default `{symbol}` on the reader's enum"),
                    vec![set_default(owner, &quote(symbol))],
                ),
                None => (
                    "Add `UNKNOWN` to the reader's enum, as its default".to_owned(),
                    vec![
                        AddSymbols { owner, symbols: vec!["UNKNOWN".to_owned()] },
                        set_default(owner, "\"UNKNOWN\""),
                    ],
                ),
            };
            // A default on the field shows that this is what its author was after.
            self.list
                .insert(usize::from(on_field.is_none()), Candidate { title, side: Side::Reader, amendments });
        }
        if indexes.len() < from.symbols.len() {
            let removal = RemoveSymbols { owner: self.written.span, indexes };
            self.in_writer(format!("Remove {listed} from the writer's enum"), vec![removal]);
        }
    }

    fn name(&mut self) {
        let (Some(from), Some(to)) = (self.written.named(), self.read.named()) else { return };
        let (old, new, step) = (from.name.short(), to.name.short(), self.step);
        let alias = add_type_alias(self.read, &from.name);
        self.in_reader(format!("Give `{new}` the alias `{}` in the reader", from.name.full()), vec![alias]);
        self.in_reader(
            format!("Name the reader's type `{old}`"),
            rename_type(self.reader, step.reader.node, old),
        );
        self.in_writer(
            format!("Name the writer's type `{new}`"),
            rename_type(self.writer, step.writer.node, new),
        );
    }

    /// Copies a fixed's size, and a decimal's precision and scale, from one side to the other.
    fn parameters(&mut self) {
        for (side, whose, own, other) in [
            (Side::Reader, "reader", self.read, self.written),
            (Side::Writer, "writer", self.written, self.read),
        ] {
            let set = |attribute, value: usize| Set { owner: own.span, attribute, json: value.to_string() };
            let size = other.fixed_size().filter(|size| own.fixed_size() != Some(*size));
            let mut amendments: Vec<Amendment> =
                size.map(|size| set(Attribute::Size, size)).into_iter().collect();
            let mut title =
                format!("Make the {whose}'s fixed {}", count(other.fixed_size().unwrap_or(0), "byte"));
            if let (
                Some(Logical::Decimal { precision: had, scale: had_scale }),
                Some(wanted @ Logical::Decimal { precision, scale }),
            ) = (own.logical, other.logical)
            {
                amendments.extend((had != precision).then(|| set(Attribute::Precision, precision as usize)));
                amendments.extend((had_scale != scale).then(|| set(Attribute::Scale, scale as usize)));
                if self.finding.rule == Rule::DecimalMismatch {
                    title = format!("Make the {whose}'s type `{}`", wanted.label());
                }
            }
            self.list.push(Candidate { title, side, amendments });
        }
    }
}
