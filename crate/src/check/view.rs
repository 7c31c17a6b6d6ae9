//! A check's result as JavaScript receives it.

use super::{Against, Check, Direction, Pair};
use crate::compat::{Finding, Fix, RegistryAnswer, Severity};
use crate::dialect::Dialect;
use crate::limits::EXPLAINED_FINDINGS;
use crate::locate::{FindingView, finding_view};
use serde::Serialize;
use tsify::Tsify;

#[derive(Serialize, Tsify)]
pub struct CheckView {
    pub ok: bool,
    /// A reason to fail that no comparison need show.
    pub refusal: Option<String>,
    pub comparisons: Vec<PairView>,
}

#[derive(Serialize, Tsify)]
pub struct PairView {
    /// The position of the old version that the new one is compared with. A consumer has none.
    pub version: Option<usize>,
    pub direction: Direction,
    pub ok: bool,
    /// Whether the reader can read everything that the writer can write, by the specification.
    pub compatible: bool,
    pub registry: Option<RegistryAnswer>,
    pub findings: Vec<CheckedFinding>,
}

#[derive(Serialize, Tsify)]
pub struct CheckedFinding {
    pub finding: FindingView,
    /// A note neither fails nor needs to be allowed.
    pub fails: bool,
    pub allowed: bool,
    /// A record, in Avro JSON, that shows it.
    pub witness: Option<String>,
    pub fixes: Vec<Fix>,
}

impl Check {
    pub fn view(&self) -> CheckView {
        let refusal = crate::confluent::refusal(&self.new).map(|mistake| self.new.explain(mistake));
        CheckView {
            ok: self.passes(),
            refusal: refusal.map(|why| format!("The registry refuses the schema itself. {why}")),
            comparisons: self.pairs.iter().map(|pair| self.pair_view(pair, pair.findings())).collect(),
        }
    }

    /// Shows only `findings` of the pair's.
    pub fn pair_view<'a>(&self, pair: &Pair, findings: impl Iterator<Item = &'a Finding>) -> PairView {
        let comparison = &pair.comparison;
        let checked = |(index, finding): (usize, &Finding)| {
            let view = finding_view(&comparison.plan, finding);
            let is_explained =
                index < EXPLAINED_FINDINGS && (view.severity != Severity::Note || view.rename.is_some());
            CheckedFinding {
                finding: view,
                fails: self.fails_for(finding),
                allowed: self.allowed.contains(&finding.rule),
                witness: is_explained.then(|| comparison.witness(finding, Dialect::Avro)).flatten(),
                fixes: if is_explained { comparison.fixes(finding, Some(pair.newer())) } else { Vec::new() },
            }
        };
        let registry = self.registry_answer(pair);
        PairView {
            version: if let Against::Version(index) = pair.against { Some(index) } else { None },
            direction: pair.direction,
            ok: self.pair_passes(pair) && registry.as_ref().is_none_or(|answer| answer.accepts),
            compatible: comparison.plan.is_compatible(),
            registry,
            findings: findings.enumerate().map(checked).collect(),
        }
    }
}
