//! The edits that an expert would try for each rule, best first. None is trusted until it is checked.

use super::Candidate;
use super::editor::{Clash, Editor};
use crate::compat::{Comparison, Finding, Rule, Side};
use crate::dialect::Dialect;
use crate::json::quote;
use crate::logical::Logical;
use crate::plan::{Plan, Step};
use crate::sample::{Taste, sample_json};
use crate::schema::{Field, Kind, Node, Schema, Use};
use crate::text::{Edit, Span, list, shorten};

const CLASHES: [Clash; 2] = [Clash::UseExisting, Clash::Move];

pub(super) struct Proposer<'a> {
    comparison: &'a Comparison,
    finding: &'a Finding,
    pub step: &'a Step,
    pub writer: &'a Schema,
    pub reader: &'a Schema,
    written: &'a Node,
    read: &'a Node,
    list: Vec<Candidate>,
}

pub fn propose(comparison: &Comparison, finding: &Finding) -> Vec<Candidate> {
    let plan @ Plan { writer, reader, .. } = &comparison.plan;
    let step = plan.step(finding.step);
    let (written, read) = (writer.node(step.writer.node), reader.node(step.reader.node));
    let mut proposer =
        Proposer { comparison, finding, step, writer, reader, written, read, list: Vec::new() };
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

impl Proposer<'_> {
    pub fn in_reader(&mut self, title: String, edits: Vec<Edit>) {
        self.list.push(Candidate { title, side: Side::Reader, edits });
    }

    pub fn in_writer(&mut self, title: String, edits: Vec<Edit>) {
        self.list.push(Candidate { title, side: Side::Writer, edits });
    }

    fn rename(&mut self, old: &Field, new: &Field) {
        let mut edits = vec![Editor(self.reader).add_alias(new.span, &old.name)];
        let proviso = if self.finding.is_likely_rename { "" } else { ", if it is a rename" };
        let mut title = format!("Give `{}` the alias `{}` in the reader", new.name, old.name);
        // Avro Java finds a field's aliases by the record's full name.
        if let Some((from, to)) = self.written.named().zip(self.read.named())
            && !to.answers_to(&from.name)
        {
            edits.push(Editor(self.reader).add_type_alias(self.read, &from.name));
            title += &format!(", and its record the alias `{}`", from.name.full());
        }
        self.in_reader(title.clone() + proviso, edits.clone());
        if self.finding.rule == Rule::ProbableRename
            && self.writer.label(old.of.node) != self.reader.label(new.of.node)
        {
            let of =
                Editor(self.reader).transplant(self.writer, old.of.node, new.of.span, Clash::UseExisting);
            edits.push(Edit::new(new.of.span, of));
            self.in_reader(title + ", with the writer's type", edits);
        }
        self.in_writer(
            format!("Name the writer's field `{}`{proviso}", new.name),
            vec![Edit::new(old.name_span, quote(&new.name))],
        );
    }

    fn remove_alias(&mut self, old: &Field, new: &Field) {
        let editor = Editor(self.reader);
        let Some(aliases) = editor.value_of(new.span, "aliases") else { return };
        let Some(index) = new.aliases.iter().position(|alias| *alias == old.name) else { return };
        let all = editor.remove(new.span, &|_, member| member.contains(aliases));
        let title = format!("Remove the alias `{}` from the reader's `{}`", old.name, new.name);
        self.in_reader(title.clone(), editor.remove_alias(new.span, index));
        self.in_reader(format!("Remove the aliases of the reader's `{}`", new.name), all);
        // Without the alias the field may have no source left.
        let default = sample_json(&self.comparison.plan.reader, new.of, Taste::Zero, Dialect::FieldDefault);
        if let (Ok(default), None) = (default, &new.default) {
            self.in_reader(title, vec![Edit::new(aliases, "[]"), editor.set(new.span, "default", &default)]);
        }
    }

    pub fn defaults(&mut self, field: &Field) {
        let (editor, name, of) = (Editor(self.reader), &field.name, field.of.span);
        let (branches, first_place) = (self.reader.branches(&field.of), self.list.len());
        let null = branches.iter().position(|branch| self.reader.node(branch.node).is_null());
        let null_default = editor.set(field.span, "default", "null");
        let null_first = format!("\"null\",{}", editor.space(of));
        if null != Some(0)
            && let Some(first) = branches.first()
            && let Ok(default) =
                sample_json(&self.comparison.plan.reader, *first, Taste::Zero, Dialect::FieldDefault)
        {
            let edit = editor.set(field.span, "default", &editor.laid_out(default.clone(), field.name_span));
            self.in_reader(
                format!("Give `{name}` the default {} in the reader", shorten(&default, 24)),
                vec![edit],
            );
        }
        // Older libraries want a union's default to be of its first branch.
        let (title, mut edits) = match (null, branches.first()) {
            (Some(0), _) => (format!("Give `{name}` the default null in the reader"), Vec::new()),
            (Some(index), Some(first)) => {
                let remove =
                    Edit::new(Span { start: branches[index - 1].span.end, ..branches[index].span }, "");
                (
                    format!("Put null first and give `{name}` the default null in the reader"),
                    vec![Edit::new(first.span.before(), null_first), remove],
                )
            }
            (_, first) => (
                format!("Make `{name}` nullable with a null default in the reader"),
                match first {
                    None => vec![Edit::new(of, "[\"null\"]")],
                    Some(first) if self.reader.node(field.of.node).is_union() => {
                        vec![Edit::new(first.span.before(), null_first)]
                    }
                    _ => vec![Edit::new(of.before(), format!("[{null_first}")), Edit::new(of.after(), "]")],
                },
            ),
        };
        edits.push(null_default);
        let place = if null.is_some() { first_place } else { self.list.len() };
        self.list.insert(place, Candidate { title, side: Side::Reader, edits });
    }

    /// Adds one of the reader's fields to the writer.
    fn write_too(&mut self, field: &Field) {
        let (editor, name) = (Editor(self.writer), &field.name);
        let Some(fields) = editor.value_of(self.written.span, "fields") else { return };
        for clash in CLASHES {
            let (space, at) = (
                editor.space(fields),
                self.writer.fields(self.step.writer.node).last().map_or(fields, |last| last.span),
            );
            let of = editor.transplant(self.reader, field.of.node, at.after(), clash);
            let edit = editor
                .append(fields, &format!("{{\"name\":{space}{},{space}\"type\":{space}{of}}}", quote(name)));
            self.in_writer(format!("Write `{name}`: add it to the writer"), vec![edit]);
        }
    }

    fn restore_type(&mut self) {
        let Step { writer: from, reader: to, .. } = *self.step;
        let verb = if self.read.kind.promotes_to(&self.written.kind)
            && !matches!(self.read.kind, Kind::String | Kind::Bytes)
        {
            "Widen"
        } else {
            "Change"
        };
        let (written, read) = (self.writer.label(from.node), self.reader.label(to.node));
        let [for_reader, for_writer] = match written == read {
            true => ["the writer's".to_owned(), "the reader's".to_owned()],
            false => [format!("`{written}`"), format!("`{read}`")],
        };
        for clash in CLASHES {
            let edit =
                Edit::new(to.span, Editor(self.reader).transplant(self.writer, from.node, to.span, clash));
            self.in_reader(format!("{verb} the reader's type to {for_reader}"), vec![edit]);
            let edit =
                Edit::new(from.span, Editor(self.writer).transplant(self.reader, to.node, from.span, clash));
            self.in_writer(format!("Change the writer's type to {for_writer}"), vec![edit]);
        }
    }

    /// Adds the writer's `types` to the reader's union, making one if need be.
    fn accept_too(&mut self, types: &[Use]) {
        let (editor, plan) = (Editor(self.reader), &self.comparison.plan);
        let target = self
            .comparison
            .routes
            .union_around(self.finding.step)
            .map_or(self.step.reader, |union| plan.step(union).reader);
        let labels: Vec<String> = types.iter().map(|of| self.writer.label(of.node)).collect();
        let title = format!("Let the reader accept {} too", list(labels.iter().map(String::as_str), "and"));
        let field = self
            .comparison
            .routes
            .field_around(self.finding.step)
            .and_then(|(record, origin)| plan.fields(plan.step(record), origin).1);
        let (span, joint) = (target.span, format!(",{}", editor.space(target.span)));
        for clash in CLASHES {
            let added = editor.transplant_all(self.writer, types, span.after(), clash);
            let edits = if self.reader.node(target.node).is_union() {
                vec![editor.append_all(span, &added)]
            } else if added == ["\"null\""] && field.is_none_or(|field| field.default.is_none()) {
                vec![Edit::new(span.before(), format!("[\"null\"{joint}")), Edit::new(span.after(), "]")]
            } else {
                vec![
                    Edit::new(span.before(), "["),
                    Edit::new(span.after(), format!("{joint}{}]", added.join(&joint))),
                ]
            };
            self.in_reader(title.clone(), edits);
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
            && let Some(narrow) = narrower(only)
        {
            let edit = Edit::new(
                narrow.span,
                Editor(self.reader).transplant(self.writer, only.node, narrow.span, Clash::UseExisting),
            );
            self.in_reader(
                format!(
                    "Widen the reader's `{}` to `{}`",
                    self.reader.label(narrow.node),
                    self.writer.label(only.node)
                ),
                vec![edit],
            );
        }
        self.accept_too(&missing);
        if missing.len() < branches.len() {
            let labels: Vec<String> = missing.iter().map(|of| self.writer.label(of.node)).collect();
            let edits = Editor(self.writer)
                .remove(self.written.span, &|index, _| self.finding.indexes.binary_search(&index).is_ok());
            self.in_writer(
                format!("Remove {} from the writer's union", list(labels.iter().map(String::as_str), "and")),
                edits,
            );
        }
        self.restore_type();
    }

    fn symbols(&mut self) {
        let (Kind::Enum(from), Kind::Enum(to)) = (&self.written.kind, &self.read.kind) else { return };
        let (editor, plan) = (Editor(self.reader), &self.comparison.plan);
        let missing = || self.finding.indexes.iter().map(|&index| from.symbols[index].as_str());
        let field = self
            .comparison
            .routes
            .field_around(self.finding.step)
            .and_then(|(record, origin)| plan.fields(plan.step(record), origin).1);
        let on_field = field
            .and_then(|field| to.position(self.reader.text(field.default.as_ref()?.span).trim_matches('"')));
        let catch_all = to.symbols.iter().position(|symbol| {
            symbol
                .to_ascii_uppercase()
                .split('_')
                .any(|word| ["UNKNOWN", "OTHER", "UNSPECIFIED"].contains(&word))
        });
        let enum_default = |symbol: &str| editor.set(self.read.span, "default", &quote(symbol));
        let (Some(own), Some(theirs)) = (
            editor.value_of(self.read.span, "symbols"),
            Editor(self.writer).value_of(self.written.span, "symbols"),
        ) else {
            return;
        };
        let add = editor.append_all(own, &missing().map(quote).collect::<Vec<_>>());
        self.in_reader(format!("Add {} to the reader's enum", list(missing(), "and")), vec![add]);
        if to.default.is_none() {
            let (title, edits) = match on_field.or(catch_all).map(|index| &to.symbols[index]) {
                Some(symbol) => {
                    (format!("Put the default `{symbol}` on the reader's enum"), vec![enum_default(symbol)])
                }
                None => (
                    "Add `UNKNOWN` to the reader's enum, as its default".to_owned(),
                    vec![editor.append(own, "\"UNKNOWN\""), enum_default("UNKNOWN")],
                ),
            };
            // A default on the field shows that this is what its author was after.
            self.list.insert(usize::from(on_field.is_none()), Candidate { title, side: Side::Reader, edits });
        }
        if self.finding.indexes.len() < from.symbols.len() {
            let edits = Editor(self.writer)
                .remove(theirs, &|index, _| self.finding.indexes.binary_search(&index).is_ok());
            self.in_writer(format!("Remove {} from the writer's enum", list(missing(), "and")), edits);
        }
    }

    fn name(&mut self) {
        let (Some(from), Some(to)) = (self.written.named(), self.read.named()) else { return };
        let alias = Editor(self.reader).add_type_alias(self.read, &from.name);
        self.in_reader(
            format!("Give `{}` the alias `{}` in the reader", to.name.short(), from.name.full()),
            vec![alias],
        );
        let renamed = |schema: &Schema, span: Span, new: &str| {
            let namespace = schema
                .text(span)
                .trim_matches('"')
                .rsplit_once('.')
                .map_or(String::new(), |(namespace, _)| format!("{namespace}."));
            vec![Edit::new(span, quote(&(namespace + new)))]
        };
        self.in_reader(
            format!("Name the reader's type `{}`", from.name.short()),
            renamed(self.reader, to.name_span, from.name.short()),
        );
        self.in_writer(
            format!("Name the writer's type `{}`", to.name.short()),
            renamed(self.writer, from.name_span, to.name.short()),
        );
    }

    /// Copies a fixed's size, and a decimal's precision and scale, from one side to the other.
    fn parameters(&mut self) {
        for (side, whose, schema, own, other) in [
            (Side::Reader, "reader", self.reader, self.read, self.written),
            (Side::Writer, "writer", self.writer, self.written, self.read),
        ] {
            let set = |key: &str, value: usize| Editor(schema).set(own.span, key, &value.to_string());
            let mut edits: Vec<Edit> = other
                .fixed_size()
                .filter(|size| own.fixed_size() != Some(*size))
                .map(|size| set("size", size))
                .into_iter()
                .collect();
            let mut title = format!(
                "Make the {whose}'s fixed {}",
                crate::text::count(other.fixed_size().unwrap_or(0), "byte")
            );
            if let (
                Some(Logical::Decimal { precision: had, scale: had_scale }),
                Some(wanted @ Logical::Decimal { precision, scale }),
            ) = (own.logical, other.logical)
            {
                edits.extend((had != precision).then(|| set("precision", precision as usize)));
                edits.extend((had_scale != scale).then(|| set("scale", scale as usize)));
                if self.finding.rule == Rule::DecimalMismatch {
                    title = format!("Make the {whose}'s type `{}`", wanted.label());
                }
            }
            self.list.push(Candidate { title, side, edits });
        }
    }
}
