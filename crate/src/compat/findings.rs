//! Reads the findings off a plan: one for each cause, however often the types at fault are used.

use super::java_reader::{self, Cause};
use super::properties::differing_properties;
use super::renames::{NotRename, Rename, field_pair, renames};
use super::walk::Routes;
use super::{Rule, losses};
use crate::dialect::Dialect;
use crate::plan::{Choice, Members, Mismatch, Operation, Origin, Plan, Step, StepId};
use crate::schema::{Enum, Kind, Schema, Style, Use};
use crate::text::{Span, list};
use hashbrown::{HashMap, HashSet};
use serde::Serialize;
use tsify::Tsify;

#[derive(Clone, Debug)]
pub struct Finding {
    pub rule: Rule,
    pub path: String,
    pub message: String,
    pub change: Option<Change>,
    pub writer_span: Span,
    pub reader_span: Span,
    /// A step of the plan, or for a tagged format the position of its cause.
    pub(crate) step: StepId,
    /// The fields concerned, when the step is a record. For unions and enums, see `indexes`.
    pub(super) writer_field: Option<usize>,
    pub(super) reader_field: Option<usize>,
    /// The writer's branches or symbols that are concerned.
    pub(super) indexes: Vec<usize>,
    /// A value of the step's writer type that shows the loss.
    pub(super) example: Option<Vec<u8>>,
    /// Whether the names or docs of its two fields say that one is the other renamed.
    pub(super) is_likely_rename: bool,
    /// Why Avro Java reads otherwise, if that is the finding.
    pub(super) java: Option<Cause>,
}

impl Finding {
    /// `predicate` follows the path in the sentence. `spans` are the writer's and the reader's.
    pub(crate) fn new(rule: Rule, path: String, predicate: &str, spans: [Span; 2], step: StepId) -> Self {
        let message = if path.is_empty() {
            ["The top-level value ", predicate, "."].concat()
        } else {
            ["`", &path, "` ", predicate, "."].concat()
        };
        let (change, writer_field, reader_field, indexes, example, is_likely_rename, java) =
            Default::default();
        let [writer_span, reader_span] = spans;
        Self {
            rule,
            path,
            message,
            change,
            writer_span,
            reader_span,
            step,
            writer_field,
            reader_field,
            indexes,
            example,
            is_likely_rename,
            java,
        }
    }

    /// `sides` are what the writer and the reader have there.
    #[cfg(feature = "full")]
    pub(crate) fn key(&self, sides: [String; 2], choice: Option<String>) -> FindingKey {
        FindingKey { rule: self.rule, path: self.path.clone(), sides, choice, becomes: None }
    }

    /// The two fields, if it rests on a guess that one is the other renamed.
    pub fn rename(&self, plan: &Plan) -> Option<NotRename> {
        let is_guess = matches!(self.rule, Rule::ProbableRename | Rule::PossibleRename);
        let (written, read) = self.writer_field.zip(self.reader_field).filter(|_| is_guess)?;
        Some(field_pair(plan, plan.step(self.step), written, read))
    }

    /// One key for each thing that it reports, by which it is known again between other versions.
    pub fn keys(&self, plan: &Plan) -> Vec<FindingKey> {
        let step = plan.step(self.step);
        let fields =
            [(&plan.writer, step.writer, self.writer_field), (&plan.reader, step.reader, self.reader_field)];
        let sides = fields.map(|(schema, of, field)| match field {
            Some(index) => schema.fields(of.node)[index].name.clone(),
            None => schema.label(of.node),
        });
        let becomes = self.change.as_ref().map(|change| change.after.clone());
        let key = |choice| FindingKey {
            rule: self.rule,
            path: self.path.clone(),
            sides: sides.clone(),
            choice,
            becomes: becomes.clone(),
        };
        let choice = |&index: &usize| match &plan.writer.node(step.writer.node).kind {
            Kind::Enum(writer) => writer.symbols[index].clone(),
            _ => plan.writer.label(plan.writer.branches(&step.writer)[index].node),
        };
        if self.indexes.is_empty() {
            vec![key(None)]
        } else {
            self.indexes.iter().map(choice).map(Some).map(key).collect()
        }
    }
}

#[derive(PartialEq, Eq, Hash)]
pub struct FindingKey {
    rule: Rule,
    path: String,
    /// The writer's and the reader's field, or else type.
    sides: [String; 2],
    /// The symbol or branch that was written.
    choice: Option<String>,
    becomes: Option<String>,
}

/// One value as it was written, and as the reader takes it.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Change {
    pub before: String,
    pub after: String,
}

struct Finder<'a> {
    plan: &'a Plan,
    routes: &'a Routes,
    not_renames: &'a [NotRename],
    id: StepId,
    step: &'a Step,
    found: Vec<Finding>,
}

pub fn find(plan: &Plan, routes: &Routes, not_renames: &[NotRename]) -> Vec<Finding> {
    let mut finder =
        Finder { plan, routes, not_renames, id: Plan::ROOT, step: plan.step(Plan::ROOT), found: Vec::new() };
    for &id in &routes.order {
        (finder.id, finder.step) = (id, plan.step(id));
        finder.visit();
    }
    finder.java();
    if finder.found.is_empty() {
        (finder.id, finder.step) = (Plan::ROOT, plan.step(Plan::ROOT));
        finder.properties();
    }
    finder.found.sort_by_cached_key(|finding| finding.rule.severity() as u64);
    finder.found
}

/// A named type is pointed at by its name, since its whole definition can fill the editor.
fn place(schema: &Schema, of: Use) -> Span {
    schema.node(of.node).named().map_or(of.span, |named| named.name_span)
}

impl Finder<'_> {
    fn report(
        &mut self,
        rule: Rule,
        (writer_field, reader_field): (Option<usize>, Option<usize>),
        predicate: &str,
    ) -> &mut Finding {
        let (Plan { writer, reader, .. }, step) = (self.plan, self.step);
        let written = writer_field.map(|index| &writer.fields(step.writer.node)[index]);
        let read = reader_field.map(|index| &reader.fields(step.reader.node)[index]);
        let path = self.routes.path(self.plan, self.id, read.or(written).map(|field| field.name.as_str()));
        let writer_span = written.map_or_else(|| place(writer, step.writer), |field| field.span);
        let reader_span = read.map_or_else(|| place(reader, step.reader), |field| field.span);
        let finding = Finding::new(rule, path, predicate, [writer_span, reader_span], self.id);
        self.found.push_mut(Finding { writer_field, reader_field, ..finding })
    }

    /// Each of these takes the place of the notes that would call the same thing harmless.
    fn java(&mut self) {
        let plan = self.plan;
        let differences = java_reader::differences(plan, self.routes);
        if differences.is_empty() {
            return;
        }
        let fields: HashSet<_> = differences.iter().map(|each| (each.step, each.fields.1)).collect();
        let causes: HashSet<_> = differences.iter().map(|each| each.cause).collect();
        self.found.retain(|note| match (note.rule, plan.step(note.step)) {
            (Rule::FieldAliased | Rule::FieldDefaulted, _) => {
                !fields.contains(&(note.step, note.reader_field))
            }
            (Rule::NamespaceMoved, step) => {
                !causes.contains(&Cause::Name { written: step.writer.node, read: step.reader.node })
            }
            _ => true,
        });
        for difference in differences {
            (self.id, self.step) = (difference.step, plan.step(difference.step));
            let finding = self.report(difference.rule, difference.fields, &difference.predicate);
            (finding.change, finding.java) = (difference.change, Some(difference.cause));
            finding.indexes.extend(difference.branch);
        }
    }

    fn visit(&mut self) {
        let (plan, step) = (self.plan, self.step);
        let (written, read) = (plan.writer.node(step.writer.node), plan.reader.node(step.reader.node));
        let renames = match step.underlying() {
            Operation::Record(members) => renames(plan, step, members, self.not_renames),
            _ => Vec::new(),
        };
        for &cause in step.causes() {
            self.mismatch(cause, &renames);
        }
        match (step.underlying(), &written.kind, &read.kind) {
            (Operation::Record(members), ..) => self.members(members, &renames),
            (Operation::Union { choices, .. }, ..) => self.branches(choices),
            (Operation::Enum(_), Kind::Enum(from), Kind::Enum(to)) => self.symbols(from, to),
            (Operation::Array(_) | Operation::Map(_), ..) => {}
            _ if step.causes().is_empty() => {
                for loss in losses::of_scalar(plan, self.id) {
                    let finding = self.report(loss.rule, (None, None), &loss.predicate);
                    (finding.change, finding.example) = (loss.change, loss.example);
                }
            }
            _ => {}
        }
        if let (Some(from), Some(to), true) =
            (written.named(), read.named(), written.kind.same_as(&read.kind))
            && from.name.short() == to.name.short()
            && !to.answers_to(&from.name)
        {
            let predicate = format!(
                "moves from `{}` to `{}`, which the specification and the registry allow but some libraries refuse; an alias for the old full name avoids that",
                from.name.full(),
                to.name.full()
            );
            self.report(Rule::NamespaceMoved, (None, None), &predicate);
        }
    }

    fn mismatch(&mut self, cause: Mismatch, renames: &[Rename]) {
        let (plan, step) = (self.plan, self.step);
        let (mut written, mut is_likely_rename) = (None, false);
        let (rule, aside) = match cause {
            // Reported once for the whole union, in `branches`.
            Mismatch::Branch => return,
            Mismatch::Type => (Rule::TypeMismatch, String::new()),
            Mismatch::Size => (Rule::FixedSize, String::new()),
            Mismatch::Name if matches!(step.underlying(), Operation::Record(_)) => (
                Rule::NameMismatch,
                "; the registry refuses this too, though Avro Java's readers can let a renamed record pass"
                    .to_owned(),
            ),
            Mismatch::Name => (Rule::NameMismatch, String::new()),
            Mismatch::Decimal => (Rule::DecimalMismatch, losses::decimal_in_java(plan, step)),
            Mismatch::Alias { writer, .. } => {
                written = Some(writer as usize);
                (
                    Rule::AliasCollision,
                    "; Avro Java's checker throws or lets it pass, and its readers fail or ignore the alias"
                        .to_owned(),
                )
            }
            Mismatch::Field { reader } => {
                let rename = renames.iter().find(|rename| rename.read == reader as usize);
                (written, is_likely_rename) =
                    (rename.map(|rename| rename.written), rename.is_some_and(|rename| rename.is_likely));
                let aside = match (written, &plan.reader.fields(step.reader.node)[reader as usize].default) {
                    (_, Some(_)) => {
                        "; the registry's check lets this pass, as it does not look at the default's value"
                            .to_owned()
                    }
                    (Some(index), _) => format!(
                        "; if it is `{}` renamed, it needs an alias",
                        plan.writer.fields(step.writer.node)[index].name
                    ),
                    _ => String::new(),
                };
                (Rule::MissingDefault, aside)
            }
        };
        self.report(rule, (written, cause.field()), &(plan.describe(step, cause) + &aside))
            .is_likely_rename = is_likely_rename;
    }

    fn branches(&mut self, choices: &[Choice]) {
        let (plan, step) = (self.plan, self.step);
        let unread = |index: &usize| plan.step(choices[*index].step).causes() == [Mismatch::Branch];
        let indexes: Vec<usize> = (0..choices.len()).filter(unread).collect();
        if indexes.is_empty() {
            return;
        }
        let labels: Vec<String> = indexes
            .iter()
            .map(|&index| plan.writer.label(plan.step(choices[index].step).writer.node))
            .collect();
        let (labels, reader) =
            (list(labels.iter().map(String::as_str), "or"), plan.reader.label(step.reader.node));
        let lack =
            if plan.reader.node(step.reader.node).is_union() { "has no branch for" } else { "cannot read" };
        self.report(
            Rule::MissingBranch,
            (None, None),
            &format!("can be written as {labels}, which the reader's `{reader}` {lack}"),
        )
        .indexes = indexes;
    }

    fn symbols(&mut self, writer: &Enum, reader: &Enum) {
        let indexes: Vec<usize> = (0..writer.symbols.len())
            .filter(|&index| reader.position(&writer.symbols[index]).is_none())
            .collect();
        let Some(&first) = indexes.first() else { return };
        let lacking = list(indexes.iter().map(|&index| writer.symbols[index].as_str()), "or");
        let lacking = format!(
            "can be written as {lacking}, which the reader's enum `{}` lacks",
            reader.named.name.short()
        );
        let field = self
            .routes
            .field_around(self.id)
            .and_then(|(record, origin)| self.plan.fields(self.plan.step(record), origin).1);
        let finding = match (
            reader.default.map(|index| &reader.symbols[index]),
            field.and_then(|field| field.default.as_ref()),
        ) {
            (Some(default), _) => {
                let finding = self.report(
                    Rule::SymbolCollapse,
                    (None, None),
                    &format!("{lacking}, so it quietly becomes the default `{default}`"),
                );
                finding.change =
                    Some(Change { before: writer.symbols[first].clone(), after: default.clone() });
                finding
            }
            (None, Some(_)) => {
                let predicate = format!(
                    "{lacking}; the field's default applies only when the field is absent, so a `\"default\"` must go inside the enum"
                );
                self.report(Rule::MissingSymbol, (None, None), &predicate)
            }
            (None, None) => self.report(
                Rule::MissingSymbol,
                (None, None),
                &format!("{lacking}, and the enum has no default"),
            ),
        };
        finding.indexes = indexes;
    }

    fn members(&mut self, members: &Members, renames: &[Rename]) {
        let (plan, step) = (self.plan, self.step);
        let new_names: HashMap<usize, Rename> = renames.iter().map(|rename| (rename.read, *rename)).collect();
        let old_names: HashSet<usize> = renames.iter().map(|rename| rename.written).collect();
        for member in &members.list {
            let fields = (member.origin.writer(), member.origin.reader());
            match (member.origin, plan.fields(step, member.origin)) {
                (Origin::Written { .. }, (Some(written), Some(read))) if written.name != read.name => {
                    let predicate = format!("is read from the writer's `{}` through an alias", written.name);
                    self.report(Rule::FieldAliased, fields, &predicate);
                }
                (Origin::Dropped { writer }, _) if !old_names.contains(&(writer as usize)) => {
                    self.report(Rule::FieldDropped, fields, "is not in the reader, which skips it");
                }
                (Origin::Default { reader }, (_, Some(read))) => {
                    let default =
                        plan.preview(member.step, read.default_bytes().unwrap_or_default(), Dialect::Plain);
                    let predicate = format!("is not in the writer, so it takes its default, {default}");
                    match new_names.get(&(reader as usize)) {
                        Some(&rename) => self.rename(rename, default, &predicate),
                        None => _ = self.report(Rule::FieldDefaulted, fields, &predicate),
                    }
                }
                _ => {}
            }
        }
    }

    fn rename(&mut self, Rename { written, read, is_likely }: Rename, default: String, defaulted: &str) {
        let old = &self.plan.writer.fields(self.step.writer.node)[written].name;
        let fields = (Some(written), Some(read));
        if !is_likely {
            let predicate = format!(
                "{defaulted}, and the reader skips `{old}`. Is it `{old}` renamed? If so, it needs an alias"
            );
            self.report(Rule::PossibleRename, fields, &predicate);
            return;
        }
        let predicate = format!(
            "looks like `{old}` renamed without an alias; if it is, the written value is dropped and the reader quietly takes {default}"
        );
        let finding = self.report(Rule::ProbableRename, fields, &predicate);
        finding.change = Some(Change { before: format!("the value of {old}"), after: default });
        finding.is_likely_rename = true;
    }

    fn properties(&mut self) {
        let Plan { writer, reader, .. } = self.plan;
        if writer.canonical_form() != reader.canonical_form() {
            return;
        }
        let [from, to] = [writer, reader].map(|schema| schema.print(schema.root.node, Style::Standalone));
        if from == to {
            return;
        }
        let keys = differing_properties(writer, reader);
        let which = match keys.is_empty() {
            true => "the order of their properties".to_owned(),
            false => format!("{} properties", list(keys, "and")),
        };
        let message = format!(
            "The schemas have the same canonical form and fingerprint and differ only in {which}; that leaves the bytes alone, but a registry gives each its own id, so a look-up by schema text can miss."
        );
        self.report(Rule::PropertiesDiffer, (None, None), "").message = message;
    }
}
