//! What the registry would say to one of a case's schemas as the next version of the other.

use super::Evaluation;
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
}

impl Evaluation {
    /// The default level leads, since that is the answer that most people get.
    pub fn registry_checks(&self) -> Vec<RegistryCheck> {
        let Some((forth, back)) = &self.comparisons else { return Vec::new() };
        let asked = match self.case.newer {
            Some(newer) => [(newer, true), (newer, false)],
            None => [(Side::Reader, true), (Side::Writer, true)],
        };
        let check = |(newer, is_backward)| {
            let comparison = if (newer == Side::Reader) == is_backward { forth } else { back };
            let answer = comparison.registry(Some(if is_backward { Side::Reader } else { Side::Writer }));
            RegistryCheck { newer, is_backward, answer, verdict: comparison.verdict() }
        };
        asked.into_iter().map(check).collect()
    }
}
