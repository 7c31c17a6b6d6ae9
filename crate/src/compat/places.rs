//! Where a finding is, in terms that do not depend on the way there or on which side reads.

use super::java_reader::Cause;
use super::walk::Edge;
use super::{Finding, Resolution, Rule, Side};
use crate::limits::PATH_STEPS;
use crate::plan::{Origin, StepId};
use crate::schema::NodeId;

/// An old and a new named type, and a field of theirs with any `[]` or `{}`. Empty is the types themselves.
pub type Spot = (Option<[NodeId; 2]>, String);

impl Side {
    /// Puts the writer's and the reader's in order of age, if this side is the newer.
    pub fn old_and_new<T>(self, writers: T, readers: T) -> [T; 2] {
        if self == Self::Reader { [writers, readers] } else { [readers, writers] }
    }
}

impl Resolution {
    fn named_pair(&self, id: StepId, newer: Side) -> Option<[NodeId; 2]> {
        let step = self.plan.step(id);
        let (written, read) =
            (self.plan.writer.node(step.writer.node), self.plan.reader.node(step.reader.node));
        (written.named().is_some() && written.kind.same_as(&read.kind))
            .then(|| newer.old_and_new(step.writer.node, step.reader.node))
    }

    fn new_name(&self, record: StepId, origin: Origin, newer: Side) -> &str {
        let (written, read) = self.plan.fields(self.plan.step(record), origin);
        let [old, new] = newer.old_and_new(written, read);
        new.or(old).map_or("", |field| &field.name)
    }

    /// The names of the writer's and the reader's field, if the finding is about a record's fields.
    pub(super) fn field_names(&self, finding: &Finding) -> [Option<&str>; 2] {
        let step = self.plan.step(finding.step);
        let written = finding.writer_field.map(|at| &*self.plan.writer.fields(step.writer.node)[at].name);
        [written, finding.reader_field.map(|at| &*self.plan.reader.fields(step.reader.node)[at].name)]
    }

    /// The finding's own, and then those around it.
    pub fn spots(&self, finding: &Finding, newer: Side) -> Vec<Spot> {
        let [written, read] = self.field_names(finding);
        let own = self.named_pair(finding.step, newer);
        let mut spots: Vec<Spot> =
            own.map(|pair| (Some(pair), read.or(written).unwrap_or("").to_owned())).into_iter().collect();
        // Java takes another branch because of a type's name, so that is where the cause is.
        if let (Rule::JavaBranch, Some(Cause::Name { written, read })) = (finding.rule, finding.java) {
            spots.insert(0, (Some(newer.old_and_new(written, read)), String::new()));
        }
        let mut containers: Vec<&str> = Vec::new();
        let mut add = |pair, field: &str, containers: &[&str]| {
            let inner = |depth: usize| containers[depth..].iter().rev().copied().collect::<String>();
            spots.extend((0..=containers.len()).map(|depth| (pair, field.to_owned() + &inner(depth))));
        };
        for (parent, edge) in self.routes.edges(finding.step).take(PATH_STEPS) {
            match edge {
                Edge::Field(origin) => add(
                    self.named_pair(parent, newer),
                    self.new_name(parent, origin, newer),
                    &std::mem::take(&mut containers),
                ),
                Edge::Item => containers.push("[]"),
                Edge::Entry => containers.push("{}"),
                Edge::Branch(_) => {}
            }
        }
        add(None, "", &containers);
        spots
    }

    /// That of the writer's field, if the finding is about two.
    pub fn written_spot(&self, finding: &Finding, newer: Side) -> Option<Spot> {
        let [written, read] = self.field_names(finding);
        Some((self.named_pair(finding.step, newer), read.and(written)?.to_owned()))
    }

    /// The innermost type that both versions have, in the newer one, and the path from there to the finding.
    pub fn home(&self, finding: &Finding, newer: Side) -> (Option<NodeId>, String) {
        let [written, read] = self.field_names(finding);
        let mut parts: Vec<&str> = read.or(written).into_iter().flat_map(|name| [name, "."]).collect();
        let [old, new] = newer.old_and_new(&self.plan.writer, &self.plan.reader);
        let edges = self.routes.edges(finding.step).take(PATH_STEPS).map(|(step, edge)| (step, Some(edge)));
        let mut home = None;
        for (step, edge) in std::iter::once((finding.step, None)).chain(edges) {
            match edge {
                Some(Edge::Field(origin)) => parts.extend([self.new_name(step, origin, newer), "."]),
                Some(Edge::Item) => parts.push("[]"),
                Some(Edge::Entry) => parts.push("{}"),
                _ => {}
            }
            let Some([before, after]) = self.named_pair(step, newer) else { continue };
            home = Some((after, parts.len()));
            if old.becomes(before, new, after) {
                break;
            }
        }
        parts.truncate(home.map_or(parts.len(), |(_, length)| length));
        let root = Some(new.root.node).filter(|&root| new.node(root).named().is_some());
        (home.map(|(id, _)| id).or(root), parts.into_iter().rev().skip_while(|part| *part == ".").collect())
    }
}
