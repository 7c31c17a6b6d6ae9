//! A witness: a small record, valid for the writer, that fails or changes at a finding's place.

use super::{Comparison, Finding, Rule, Severity};
use crate::dialect::Dialect;
use crate::plan::{Operation, Plan, Sides};
use crate::sample::{Move, SampleSize, Sampler};
use crate::schema::NodeId;
use crate::wire::write_long;

impl Comparison {
    /// `None` for a note, and when the writer has no value that reaches the place within the limits.
    pub fn witness(&self, finding: &Finding, dialect: Dialect) -> Option<String> {
        if finding.rule.severity() == Severity::Note {
            return None;
        }
        let own = Plan::new(&self.plan.writer, None).ok()?;
        let candidates = if finding.indexes.is_empty() { &[0][..] } else { &finding.indexes };
        candidates.iter().find_map(|&index| own.decode(&self.witness_bytes(finding, index)?, dialect).ok())
    }

    /// `index` is the writer's branch or symbol to use, where the finding is about those.
    fn witness_bytes(&self, finding: &Finding, index: usize) -> Option<Vec<u8>> {
        let step = self.plan.step(finding.step);
        let mut route = self.routes.moves(finding.step);
        let mut unwanted = None;
        match (finding.rule, finding.writer_field, finding.reader_field) {
            (Rule::MissingBranch | Rule::JavaBranch, ..) => route.push(Move::Branch(index)),
            (Rule::ProbableRename | Rule::JavaAlias, Some(written), Some(read)) => {
                route.push(Move::Field(written));
                let (old, new) = (
                    &self.plan.writer.fields(step.writer.node)[written],
                    &self.plan.reader.fields(step.reader.node)[read],
                );
                unwanted = new.default_bytes().map(|default| (old.of, (&self.plan.reader, new.of, default)));
            }
            _ => {}
        }
        let mut sampler = self.sampler_that_reads();
        let end = |sampler: &mut Sampler, id: NodeId, name: &str| {
            let start = sampler.out.len();
            match (&finding.example, finding.rule) {
                (Some(example), _) => sampler.out.extend_from_slice(example),
                (_, Rule::MissingSymbol | Rule::SymbolCollapse) => write_long(&mut sampler.out, index as i64),
                (_, Rule::ProbableRename | Rule::JavaAlias) => {
                    sampler.value(id, name, SampleSize::Full)?;
                    // The loss shows only if the value is not the one that the reader falls back on.
                    for wanted_size in [SampleSize::Small, SampleSize::Zero] {
                        let value = &sampler.out[start..];
                        if unwanted.is_some_and(|(of, default)| {
                            Plan::look_alike((&self.plan.writer, of, value), default)
                        }) {
                            sampler
                                .avoid
                                .insert((id, value.first().map_or(0, |&byte| usize::from(byte / 2))));
                            sampler.out.truncate(start);
                            sampler.value(id, name, wanted_size)?;
                        }
                    }
                }
                _ => sampler.value(id, name, SampleSize::Small)?,
            }
            Ok(())
        };
        sampler.along(self.plan.writer.root.node, "", &route, &end).ok()?;
        Some(sampler.out)
    }

    /// Steers the rest of the record clear of other breaks, so that it fails where it claims to.
    fn sampler_that_reads(&self) -> Sampler<'_> {
        let mut sampler = Sampler::new(&self.plan.writer);
        for step in self.plan.steps().iter().filter(|step| step.sides == Sides::Both) {
            let fails: Vec<bool> = match step.underlying() {
                Operation::Union { indexed: true, choices } => {
                    choices.iter().map(|choice| !self.plan.step(choice.step).causes().is_empty()).collect()
                }
                Operation::Enum(symbols) => symbols.iter().map(Option::is_none).collect(),
                _ => continue,
            };
            sampler.avoid.extend(
                (0..fails.len()).filter(|&index| fails[index]).map(|index| (step.writer.node, index)),
            );
        }
        sampler
    }
}
