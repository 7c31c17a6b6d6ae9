//! What makes Avro Java's readers agree with the specification.

use super::candidates::{Proposer, add_type_alias, slot_of};
use crate::compat::java_reader::Cause;
use crate::schema::{Amendment, Clash, Copied, Name, NodeId};
use crate::wire::Input;

impl Proposer<'_> {
    pub fn for_java(&mut self, cause: Cause) {
        match cause {
            Cause::Name { written, read } => self.pair_by_alias(written, read),
            Cause::Merge(written) => self.keep_apart(written),
            Cause::ReaderDefault { record, field } => {
                let field = &self.reader.fields(record)[field];
                let index =
                    Input::new(field.default_bytes().unwrap_or_default()).long().unwrap_or(0) as usize;
                if let Some(branch) = self.reader.branches(&field.of).get(index).filter(|_| index > 0) {
                    let title = format!(
                        "Put `{}` first in the reader's `{}`",
                        self.reader.label(branch.node),
                        field.name
                    );
                    self.in_reader(title, vec![Amendment::MoveBranchFirst { slot: slot_of(field), index }]);
                }
                self.defaults(field);
            }
            Cause::WriterDefault { record, field } => {
                let field = &self.writer.fields(record)[field];
                let amendments = vec![Amendment::RemoveDefault { field: field.span }];
                self.in_writer(format!("Remove the default of the writer's `{}`", field.name), amendments);
            }
        }
    }

    /// Takes `alias` from each of the reader's types that has it, but for `kept`.
    fn without_alias(&self, alias: &Name, kept: Option<NodeId>) -> Vec<Amendment> {
        let others = (0..).zip(self.reader.nodes()).filter(|(id, _)| Some(*id) != kept);
        let holders = others.filter_map(|(_, node)| {
            Some((node.span, node.named()?.aliases.iter().position(|own| own == alias)?))
        });
        holders.map(|(owner, index)| Amendment::RemoveAliases { owner, indexes: vec![index] }).collect()
    }

    fn pair_by_alias(&mut self, written: NodeId, read: NodeId) {
        let node = self.reader.node(read);
        let Some((from, to)) = self.writer.node(written).named().zip(node.named()) else { return };
        let mut amendments = self.without_alias(&from.name, Some(read));
        let (alias, owner) = (from.name.full(), to.name.full());
        let title = match (to.answers_to(&from.name), amendments.is_empty()) {
            (true, _) => format!("Remove the alias `{alias}` from the reader's other types"),
            (false, is_unused) => {
                amendments.push(add_type_alias(node, &from.name));
                format!(
                    "Give `{owner}` the alias `{alias}` in the reader{}",
                    if is_unused { "" } else { ", and no other type" }
                )
            }
        };
        self.in_reader(title, amendments);
    }

    fn keep_apart(&mut self, written: NodeId) {
        let Some(named) = self.writer.node(written).named() else { return };
        let mut amendments = self.without_alias(&named.name, None);
        let branches = vec![Copied { node: written, clash: Clash::UseExisting }];
        amendments.push(Amendment::AddBranches { slot: self.reader_slot(self.step.reader), branches });
        self.in_reader(
            format!("Keep `{}` as a branch of the reader, instead of an alias", named.name.full()),
            amendments,
        );
    }
}
