//! A paste with several messages, and what came of each.

use super::data::{Builder, Data};
use super::{Evaluation, Listed, Pane, Problem};
use crate::error::Error;
use crate::message::{Entry, Framing, Message, read_records};
use crate::text::{count, shorten};
use std::rc::Rc;

/// Failures that are named in a sentence.
const NAMED: usize = 8;

impl Builder<'_> {
    pub fn listed(&self, index: usize, entry: &Entry) -> Listed {
        // A consumer does not start with a broken schema, whereas data may well have been written with one.
        let resolving = self
            .plans
            .resolving
            .filter(|plan| Rc::ptr_eq(&plan.writer, &plan.reader) || !plan.reader.has_error());
        let mut id =
            entry.read().and_then(|message| Framing::apparent(&message.spelling.bytes)).map(|(_, id)| id);
        let mut outcome = |message: &Message| -> Result<String, Error> {
            if let Some(sides) = self.plans.tagged.filter(|sides| sides.reader.is_some()) {
                let reading = sides.settled(message, self.case.framing)?;
                let remark = if let Ok((_, 1..)) = reading.outcome {
                    "has fields that the writer lacks: "
                } else {
                    ""
                };
                return Ok([
                    remark,
                    &sides.resolve(&message.spelling.bytes, &reading).transpose()?.unwrap_or_default(),
                ]
                .concat());
            }
            let Some((own, resolving)) = self.plans.own.zip(resolving) else {
                return Ok(count(message.spelling.bytes.len(), "byte"));
            };
            let readings = message.spelling.readings(own, self.case.framing)?;
            let payload = message.settled(own, &readings)?;
            id = Some(readings.best.frame.id.clone()).filter(|id| !id.is_empty());
            let records = read_records(resolving, payload, self.case.output, &mut ());
            records.error.map_or(Ok(records.json), Err)
        };
        let outcome = match &entry.message {
            Some(message) => message.as_ref().map_err(Clone::clone).and_then(&mut outcome),
            None => Ok("null, a tombstone".to_owned()),
        };
        let checked = resolving.is_some() || self.plans.tagged.is_some() && self.plans.resolve();
        Listed {
            index,
            line: entry.line,
            member: entry.member.clone().filter(|member| !member.is_empty()),
            id,
            ok: outcome.is_ok() && checked,
            checked,
            outcome: shorten(outcome.unwrap_or_else(|error| error.message).trim_end(), 160).into_owned(),
        }
    }
}

impl Data {
    /// "lines 3 and 5", or their positions where some share a line.
    pub fn failed_places(&self) -> String {
        let failed = self.failed().count();
        let has_own_lines = self.listed.windows(2).all(|pair| pair[0].line != pair[1].line);
        let number = |it: &Listed| if has_own_lines { it.line } else { it.index + 1 }.to_string();
        let mut named: Vec<String> = self.failed().take(NAMED).map(number).collect();
        named.extend((failed > NAMED).then(|| format!("{} more", failed - NAMED)));
        let last = named.pop().unwrap_or_default();
        let noun = if has_own_lines { "line" } else { "number" };
        if named.is_empty() {
            format!("{noun} {last}")
        } else {
            format!("{noun}s {} and {last}", named.join(", "))
        }
    }
}

/// What came of one message, in full.
#[derive(serde::Serialize, tsify::Tsify)]
pub struct Decoded {
    /// Where it is, if the paste is a list.
    pub line: Option<usize>,
    pub member: Option<String>,
    /// One line of JSON for each record.
    pub resolved: Option<String>,
    pub problems: Vec<Problem>,
}

impl Evaluation {
    /// Any message of the paste, as if it were the one that is shown.
    pub fn decoded(&self, index: usize) -> Option<Decoded> {
        let is_of_data = |problem: &&Problem| problem.range.is_none_or(|range| range.pane == Pane::Bytes);
        if self.data.listed.is_empty() {
            let (resolved, problems) =
                (self.data.resolved.clone(), self.problems.iter().filter(is_of_data).cloned().collect());
            return (index == 0).then_some(Decoded { line: None, member: None, resolved, problems });
        }
        let (entry, mut problems) = (self.data.entries.get(index)?, Vec::new());
        let mut builder =
            Builder { data: Data::default(), case: &self.case, plans: self.plans(), problems: &mut problems };
        self.data.remark.iter().filter(|_| index == 0).for_each(|remark| builder.warn(remark));
        if let Err(error) = builder.entry(entry) {
            builder.fail(&Error { span: None, ..error });
        }
        let (resolved, member) = (builder.data.resolved, self.data.listed[index].member.clone());
        Some(Decoded { line: Some(entry.line), member, resolved, problems })
    }
}
