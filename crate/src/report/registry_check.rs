//! What the registry would say to one of a case's schemas as the next version of the other.

use super::Evaluation;
use crate::check::{Level, Policy, check};
use crate::compat::{RegistryAnswer, Side, Verdict};
use serde::Serialize;
use tsify::Tsify;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RegistryCheck {
    pub newer: Side,
    /// BACKWARD, the default level, or else FORWARD.
    pub is_backward: bool,
    pub answer: RegistryAnswer,
    /// Ours, for the same direction.
    pub verdict: Verdict,
    /// Whether `avro-playground check` passes it under that level.
    pub passes: bool,
}

impl Evaluation {
    /// The default level leads, since that is the answer that most people get.
    pub fn registry_checks(&self) -> Vec<RegistryCheck> {
        let Some(reader) = self.reader.as_ref().filter(|_| self.comparisons.is_some()) else {
            return Vec::new();
        };
        let asked = match self.case.newer {
            Some(newer) => [(newer, Level::Backward), (newer, Level::Forward)],
            None => [(Side::Reader, Level::Backward), (Side::Writer, Level::Backward)],
        };
        let answer = |(newer, level)| {
            let (old, new) =
                if newer == Side::Reader { (&self.writer, reader) } else { (reader, &self.writer) };
            let policy = Policy { level, not_renames: self.case.not_renames.clone(), ..Policy::default() };
            let check = check(std::slice::from_ref(old), new, policy).ok()?;
            let pair = check.pairs.first()?;
            let answer = RegistryAnswer::invalid(new).or(pair.registry.clone())?;
            let verdict = pair.comparison.verdict();
            Some(RegistryCheck {
                newer,
                is_backward: level == Level::Backward,
                passes: answer.accepts && verdict == Verdict::Reads && !new.has_error(),
                answer,
                verdict,
            })
        };
        asked.into_iter().filter_map(answer).collect()
    }
}
