//! Compatibility that explains itself. Findings are read off the plan; a finding's witness and fixes,
//! and the registry's answer, cost more and are worked out only when asked for.

mod advice;
mod findings;
mod fixes;
mod java_checker;
mod java_reader;
mod likeness;
mod losses;
#[cfg(feature = "full")]
mod places;
mod properties;
mod renames;
mod rules;
mod walk;
mod witness;

pub use advice::{Advice, Fare, Side, Verdict, advice, advise};
pub use findings::{Change, Finding, FindingKey};
pub use fixes::{Fix, Hunk, edited, mistakes};
pub use java_checker::{RegistryAnswer, RegistryError, registry_answer};
#[cfg(feature = "full")]
pub use places::Spot;
pub use renames::NotRename;
pub use rules::{Rule, Severity};
pub use witness::Witness;

use crate::error::Error;
use crate::plan::Plan;
use crate::schema::Schema;
use std::rc::Rc;

/// How one Avro schema reads another's data.
pub struct Resolution {
    pub plan: Plan,
    /// Breaks, then losses, then notes.
    pub findings: Vec<Finding>,
    routes: walk::Routes,
    not_renames: Vec<NotRename>,
}

impl RegistryAnswer {
    /// The answer to a new version that the registry does not even parse.
    pub fn invalid(new: &Schema) -> Option<Self> {
        let exception =
            format!("The schema is invalid (42201). {}", new.explain(crate::confluent::refusal(new)?));
        Some(Self { accepts: false, errors: Vec::new(), exception: Some(exception) })
    }
}

impl Resolution {
    pub fn new(writer: &Rc<Schema>, reader: &Rc<Schema>, not_renames: &[NotRename]) -> Result<Self, Error> {
        let plan = Plan::new(writer, Some(reader))?;
        let routes = walk::Routes::new(&plan);
        let findings = findings::find(&plan, &routes, not_renames);
        Ok(Self { findings, plan, routes, not_renames: not_renames.to_vec() })
    }

    /// The writer's type that a finding is about, and the reader's field in it if there is one.
    pub fn subject_of(&self, finding: &Finding) -> (crate::schema::Use, Option<usize>) {
        (self.plan.step(finding.step).writer, finding.reader_field)
    }
}
