//! Predicts where Avro Java's readers, which most consumers run, throw or read something else than the plan
//! does. Only what the plan reads is looked at: the rest is a break already.

mod defaults;
mod resolver;

use super::walk::Routes;
use super::{Change, Rule};
use crate::dialect::Dialect;
use crate::plan::{Choice, Members, Mismatch, Operation, Origin, Plan, StepId};
use crate::schema::{Kind, NameIndex, NodeId};
use defaults::{JavaDefault, JavaDefaults};
use resolver::Resolver;

pub struct Difference {
    pub rule: Rule,
    pub step: StepId,
    /// The writer's and the reader's field, if the step is a record.
    pub fields: (Option<usize>, Option<usize>),
    /// The writer's branch, if the step is a union.
    pub branch: Option<usize>,
    pub predicate: String,
    pub change: Option<Change>,
    pub cause: Cause,
}

/// What to change so that Java reads as the plan does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cause {
    /// Java does not take this type of the writer's for this one of the reader's.
    Name {
        written: NodeId,
        read: NodeId,
    },
    /// An alias turns this type of the writer's into another of its union, or one of its fields into another.
    Merge(NodeId),
    ReaderDefault {
        record: NodeId,
        field: usize,
    },
    WriterDefault {
        record: NodeId,
        field: usize,
    },
}

struct Predictor<'a> {
    plan: &'a Plan,
    routes: &'a Routes,
    java: Resolver<'a>,
    defaults: JavaDefaults<'a>,
    found: Vec<Difference>,
}

pub fn differences(plan: &Plan, routes: &Routes) -> Vec<Difference> {
    let java = Resolver::new(&plan.writer, &plan.reader);
    let mut predictor =
        Predictor { plan, routes, java, defaults: JavaDefaults::new(&plan.reader), found: Vec::new() };
    predictor.predict();
    // Equality costs more than all the rest, so it is asked only when it matters.
    if !predictor.found.is_empty() && predictor.java.has_aliases() && predictor.java.skips_aliases() {
        predictor = Predictor { java: predictor.java.without_aliases(), found: Vec::new(), ..predictor };
        predictor.predict();
    }
    predictor.found
}

impl Predictor<'_> {
    fn predict(&mut self) {
        if self.java.has_aliases() {
            self.renaming();
        }
        for &id in &self.routes.order {
            let step = self.plan.step(id);
            match &step.action {
                Operation::Union { choices, .. } => self.branches(id, choices),
                Operation::Record(members) => self.members(id, members),
                Operation::Enum(_) | Operation::Binary { size: Some(_), .. }
                    if !self.java.has_short_name_of(step.writer.node, step.reader.node) =>
                {
                    let cause = Cause::Name { written: step.writer.node, read: step.reader.node };
                    self.report(
                        Rule::JavaAlias,
                        id,
                        cause,
                        format!("makes Avro Java throw: {}", self.misnaming(id)),
                    );
                }
                _ => {}
            }
        }
        self.tried_defaults();
    }

    fn report(&mut self, rule: Rule, step: StepId, cause: Cause, predicate: String) -> &mut Difference {
        self.found.push_mut(Difference {
            rule,
            step,
            fields: (None, None),
            branch: None,
            predicate,
            change: None,
            cause,
        })
    }

    /// Why Java does not take a step's two named types for the same.
    fn misnaming(&self, id: StepId) -> String {
        let step = self.plan.step(id);
        let (written, read) =
            (self.plan.writer.node(step.writer.node).tag(), self.plan.reader.node(step.reader.node).tag());
        match self.java.name(step.writer.node).map(|name| name.full()) {
            Some(other) if other != written => {
                format!(
                    "`{other}` has the alias `{written}`, and Java applies that wherever `{written}` is written"
                )
            }
            _ => format!("`{written}` has moved to `{read}`, with no alias for the old full name"),
        }
    }

    /// Java builds the writer's schema again under its new names, and that can fail.
    fn renaming(&mut self) {
        let (plan, writer) = (self.plan, &*self.plan.writer);
        let collides = |step: &crate::plan::Step| {
            step.causes().iter().any(|cause| matches!(cause, Mismatch::Alias { .. }))
        };
        let is_collision_known = plan.steps().iter().any(collides);
        let mut seen = vec![false; writer.nodes().len()];
        for id in writer.uses().filter(|&id| !std::mem::replace(&mut seen[id as usize], true)) {
            let throws = |this: &mut Self, rule, cause, why: String| {
                let step = this.routes.order.iter().copied().find(|&step| plan.step(step).writer.node == id);
                this.report(
                    rule,
                    step.unwrap_or(Plan::ROOT),
                    cause,
                    format!("makes Avro Java throw on every record: {why}"),
                );
            };
            let repeated = |names: Vec<&str>| {
                let (_, repeats) = NameIndex::new(names.len(), &|index| names[index]);
                repeats.first().map(|&index| names[index].to_owned())
            };
            let node = writer.node(id);
            if let Kind::Union(union) = &node.kind
                && let Some(name) = repeated(
                    union.branches.iter().filter_map(|of| Some(self.java.name(of.node)?.full())).collect(),
                )
                && let Some(&merged) = union.branches.iter().find(|of| {
                    writer.node(of.node).tag() != name
                        && self.java.name(of.node).is_some_and(|new| new.full() == name)
                })
            {
                let why = format!(
                    "the alias `{}` gives the writer's union two `{name}` branches",
                    writer.node(merged.node).tag()
                );
                throws(self, Rule::JavaAlias, Cause::Merge(merged.node), why);
            }
            if let Some(name) = repeated(self.java.field_names(id).collect()).filter(|_| !is_collision_known)
            {
                let why = format!("an alias gives the writer's `{}` two fields called `{name}`", node.tag());
                throws(self, Rule::JavaAlias, Cause::Merge(id), why);
            }
            for (index, field) in writer.fields(id).iter().enumerate() {
                if !writer.default_passes_in_java(field, &|record, name| self.java.field_name(record, name)) {
                    let why = format!(
                        "the reader has an alias, so Java checks the writer's defaults again under the new names, and that of `{}` does not pass",
                        field.name
                    );
                    throws(self, Rule::JavaDefault, Cause::WriterDefault { record: id, field: index }, why);
                }
            }
        }
    }

    fn branches(&mut self, id: StepId, choices: &[Choice]) {
        let (plan, step) = (self.plan, self.plan.step(id));
        let Kind::Union(union) = &plan.reader.node(step.reader.node).kind else { return };
        let mut by_position = None;
        for (index, choice) in choices.iter().enumerate() {
            let inner = plan.step(choice.step);
            let (written, read) = (inner.writer.node, inner.reader.node);
            let Some(ours) = choice.tag.as_ref().map(|tag| tag.branch) else { continue };
            if plan.writer.node(written).named().is_none() || !inner.causes().is_empty() {
                continue;
            }
            let mut theirs = self.java.branch(written, union);
            if (theirs != Some(ours) || index != ours)
                && *by_position
                    .get_or_insert_with(|| self.java.are_equivalent(step.writer.node, step.reader.node))
            {
                theirs = Some(index);
            }
            if theirs == Some(ours) {
                continue;
            }
            let tag = plan.writer.node(written).tag();
            let taken = theirs.map(|branch| plan.reader.node(union.branches[branch].node).tag());
            let outcome = taken.map_or("which makes Avro Java throw".to_owned(), |taken| {
                format!("which Avro Java reads as `{taken}` instead of `{}`", plan.reader.node(read).tag())
            });
            let why = match by_position {
                Some(true) => "it pairs the branches of look-alike unions by position".to_owned(),
                _ => self.misnaming(choice.step),
            };
            let difference = self.report(
                Rule::JavaBranch,
                id,
                Cause::Name { written, read },
                format!("can be written as `{tag}`, {outcome}: {why}"),
            );
            difference.branch = Some(index);
            difference.change = taken.map(|taken| Change { before: tag.to_owned(), after: taken.to_owned() });
        }
    }

    fn members(&mut self, id: StepId, members: &Members) {
        let (plan, step) = (self.plan, self.plan.step(id));
        let (written, read) = (step.writer.node, step.reader.node);
        let sources = self.java.has_aliases().then(|| self.java.sources(written, read));
        for member in &members.list {
            let Some(index) = member.origin.reader() else { continue };
            let (field, ours) = (&plan.reader.fields(read)[index], member.origin.writer());
            let theirs = sources.as_ref().map_or(ours, |sources| sources[index]);
            // A type whose values take no bytes has only one, so its default is that too.
            let is_harmless = theirs.is_none() && field.default_bytes().is_some_and(<[u8]>::is_empty);
            if theirs != ours && !is_harmless {
                let name = |source: usize| &plan.writer.fields(written)[source].name;
                let default = field.default_bytes().and_then(|bytes| {
                    Some(Plan::of_type(&plan.reader, field.of).ok()?.preview(
                        Plan::ROOT,
                        bytes,
                        Dialect::Plain,
                    ))
                });
                let meant = ours
                    .map_or("its default".to_owned(), |source| format!("the value of `{}`", name(source)));
                let outcome = match (theirs, &default) {
                    (Some(source), _) => format!("reads the value of `{}`", name(source)),
                    (None, Some(default)) => format!("quietly reads {default}"),
                    (None, None) => "throws".to_owned(),
                };
                let predicate = format!(
                    "should get {meant}, but Avro Java {outcome}: it finds a field's aliases by the record's full name, and {}",
                    self.misnaming(id)
                );
                let difference = self.report(Rule::JavaAlias, id, Cause::Name { written, read }, predicate);
                difference.fields = (ours.or(theirs), Some(index));
                difference.change = ours.zip(default).filter(|_| theirs.is_none()).map(|(source, after)| {
                    Change { before: format!("the value of {}", name(source)), after }
                });
            } else if let Origin::Default { .. } = member.origin {
                self.default(id, member.step, index);
            }
        }
    }

    /// `own` is the step in which the reader reads the default of its field at `index`.
    fn default(&mut self, id: StepId, own: StepId, index: usize) {
        let (plan, record) = (self.plan, self.plan.step(id).reader.node);
        let field = &plan.reader.fields(record)[index];
        let shown = |bytes: &[u8]| plan.preview(own, bytes, Dialect::Avro);
        let is_empty_array = |bytes: &[u8]| match (&plan.reader.node(field.of.node).kind, bytes) {
            (Kind::Union(union), [branch, 0]) => union
                .branches
                .get(usize::from(branch / 2))
                .is_some_and(|of| matches!(plan.reader.node(of.node).kind, Kind::Array(_))),
            _ => false,
        };
        let forces = "it forces a default into the union's first branch of about the right shape";
        let (outcome, after) = match self.defaults.of(record, index) {
            JavaDefault::Same => return,
            JavaDefault::Other(bytes) if is_empty_array(&bytes) => {
                (format!("reads {}, or throws with its fast reader: {forces}", shown(&bytes)), Some(shown(&bytes)))
            }
            JavaDefault::Other(bytes) => (format!("reads {}: {forces}", shown(&bytes)), Some(shown(&bytes))),
            JavaDefault::Throws => (format!("throws on every record: {forces}"), None),
            JavaDefault::FastReaderThrows => {
                ("1.12.1 throws: its fast reader, which is on by default, cannot make an empty array in a union".to_owned(), None)
            }
        };
        let before = shown(field.default_bytes().unwrap_or_default());
        let predicate =
            format!("is not in the writer and should get its default, {before}, but Avro Java {outcome}");
        let difference =
            self.report(Rule::JavaDefault, id, Cause::ReaderDefault { record, field: index }, predicate);
        (difference.fields, difference.change) =
            ((None, Some(index)), after.map(|after| Change { before, after }));
    }

    /// Java also works out the defaults of records that it only tries as a branch, up to a field that has none.
    fn tried_defaults(&mut self) {
        let reader = &*self.plan.reader;
        let mut throwing = hashbrown::HashSet::new();
        for record in 0..reader.nodes().len() as NodeId {
            for field in 0..reader.fields(record).len() {
                if self.defaults.of(record, field) == JavaDefault::Throws {
                    throwing.insert((record, field as u32));
                }
            }
        }
        for difference in &self.found {
            if let Cause::ReaderDefault { record, field } = difference.cause {
                throwing.remove(&(record, field as u32));
            }
        }
        if throwing.is_empty() {
            return;
        }
        for (written, record) in self.java.record_pairs() {
            let fields = reader.fields(record);
            let missing = self
                .java
                .sources(written, record)
                .into_iter()
                .enumerate()
                .filter(|(_, source)| source.is_none());
            for (field, _) in missing.take_while(|&(field, _)| fields[field].default.is_some()) {
                if throwing.remove(&(record, field as u32)) {
                    let predicate = format!(
                        "makes Avro Java throw on every record: it tries reading `{}` as `{}`, and forces the default of `{}` into a branch that cannot hold it",
                        self.plan.writer.node(written).tag(),
                        reader.node(record).tag(),
                        fields[field].name
                    );
                    self.report(
                        Rule::JavaDefault,
                        Plan::ROOT,
                        Cause::ReaderDefault { record, field },
                        predicate,
                    );
                }
            }
        }
    }
}
