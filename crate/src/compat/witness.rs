//! A witness: a small record, valid for the writer, that fails or changes at a finding's place.

use super::walk::Edge;
use super::{Finding, Resolution, Rule, Severity};
use crate::dialect::Dialect;
use crate::json::quote;
use crate::limits::{EXCERPT_LENGTH, PATH_STEPS};
use crate::plan::{Operation, Origin, Plan, Sides};
use crate::sample::{Move, SampleSize, Sampler};
use crate::schema::{NodeId, Use};
use crate::text::shorten;
use crate::wire::write_long;
use std::cell::Cell;
use std::ops::Range;

#[derive(serde::Serialize, tsify::Tsify)]
pub struct Witness {
    pub record: String,
    /// The record on one short line, with all left out but the part at fault.
    pub excerpt: String,
}

/// A record's bytes, and which of them are the value at fault, with its type.
type Sampled = (Vec<u8>, Range<usize>, NodeId);

impl Finding {
    /// Whether it is the value of the writer's field that is lost, so that a witness must have one.
    fn is_about_written_field(&self) -> bool {
        matches!(self.rule, Rule::ProbableRename | Rule::JavaAlias) && self.reader_field.is_some()
    }
}

impl Resolution {
    /// `None` for a note, and when the writer has no value that reaches the place within the limits.
    pub fn witness(&self, finding: &Finding, dialect: Dialect) -> Option<Witness> {
        if finding.rule.severity() == Severity::Note {
            return None;
        }
        let own = Plan::new(&self.plan.writer, None).ok()?;
        let candidates = if finding.indexes.is_empty() { &[0][..] } else { &finding.indexes };
        candidates.iter().find_map(|&index| {
            let sampled = self.witness_bytes(finding, index)?;
            let record = own.decode(&sampled.0, dialect).ok()?;
            Some(Witness { excerpt: self.excerpt(finding, &record, &sampled)?, record })
        })
    }

    fn excerpt(&self, finding: &Finding, record: &str, (bytes, part, node): &Sampled) -> Option<String> {
        let (plan, step) = (&self.plan, self.plan.step(finding.step));
        let lacking = finding.reader_field.filter(|_| finding.rule == Rule::MissingDefault);
        let lacking = lacking.map(|index| &plan.reader.fields(step.reader.node)[index].name);
        let remark = lacking.map(|name| format!(" (no {})", quote(name))).unwrap_or_default();
        if record.len() <= EXCERPT_LENGTH {
            return Some([record, &remark].concat());
        }
        let own = Plan::of_type(&plan.writer, Use { node: *node, ..step.writer }).ok()?;
        let value = own.decode(&bytes[part.clone()], Dialect::Plain).ok()?;
        let field = finding.writer_field.filter(|_| finding.is_about_written_field());
        let field =
            field.map(|writer| (finding.step, Edge::Field(Origin::Dropped { writer: writer as u32 })));
        let wrap = |inner: String, (parent, edge)| match edge {
            Edge::Field(origin) => {
                let (fields, index) =
                    (plan.writer.fields(plan.step(parent).writer.node), origin.writer().unwrap_or(0));
                let [before, after] = [(index > 0, "…,"), (index + 1 < fields.len(), ",…")]
                    .map(|(has_more, dots)| if has_more { dots } else { "" });
                format!("{{{before}{}:{inner}{after}}}", quote(&fields[index].name))
            }
            Edge::Item => format!("[{inner}]"),
            Edge::Entry => format!("{{\"key\":{inner}}}"),
            Edge::Branch(_) => inner,
        };
        let edges = field.into_iter().chain(self.routes.edges(finding.step)).take(PATH_STEPS);
        Some(edges.fold(shorten(&value, EXCERPT_LENGTH / 2).into_owned(), wrap) + &remark)
    }

    /// `index` is the writer's branch or symbol to use, where the finding is about those.
    fn witness_bytes(&self, finding: &Finding, index: usize) -> Option<Sampled> {
        let step = self.plan.step(finding.step);
        let mut route = self.routes.moves(finding.step);
        let mut unwanted = None;
        match (finding.rule, finding.writer_field, finding.reader_field) {
            (Rule::MissingBranch | Rule::JavaBranch, ..) => route.push(Move::Branch(index)),
            (_, Some(written), Some(read)) if finding.is_about_written_field() => {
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
        let part = Cell::new((0, 0, step.writer.node));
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
            part.set((start, sampler.out.len(), id));
            Ok(())
        };
        sampler.along(self.plan.writer.root.node, "", &route, &end).ok()?;
        let (start, end, node) = part.get();
        Some((sampler.out, start..end, node))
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
