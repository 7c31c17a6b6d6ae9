//! What Confluent's Java serializer does with a producer's schema, by its settings.

use super::review::Judgement;
use super::settings::checked_name;
use super::{Draft, Workspace};
use crate::compare::registry_answer;
use crate::error::Error;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Deserialize, Tsify)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Producer {
    pub subject: String,
    pub draft: Draft,
    /// `auto.register.schemas`, which is true unless set.
    #[serde(default)]
    pub auto_register: Option<bool>,
    /// `use.latest.version`
    #[serde(default)]
    pub use_latest: bool,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Production {
    #[tsify(type = "\"new-version\" | \"existing\" | \"latest\" | \"error\"")]
    pub outcome: &'static str,
    pub message: String,
    pub id: Option<u32>,
    pub version: Option<u32>,
    pub error_code: Option<u32>,
    pub warnings: Vec<String>,
}

fn writes(outcome: &'static str, how: &str, version: u32, id: u32) -> Production {
    let message = format!("{how} version {version}, and writes with id {id}.");
    Production {
        outcome,
        message,
        id: Some(id),
        version: Some(version),
        error_code: None,
        warnings: Vec::new(),
    }
}

fn fails(error_code: Option<u32>, why: &str) -> Production {
    Production {
        outcome: "error",
        message: format!("The producer fails. {why}"),
        id: None,
        version: None,
        error_code,
        warnings: Vec::new(),
    }
}

impl Workspace {
    /// Changes nothing. The first setting that applies wins.
    pub fn produce(&self, producer: &Producer) -> Result<Production, Error> {
        let name = checked_name(&producer.subject)?;
        let own = self.draft(&name, &producer.draft)?;
        let subject = self.store.subjects.get(&name);
        if producer.auto_register.unwrap_or(true) {
            let review = self.review_parsed(&name, &own)?;
            let mut production = match (review.judgement, review.registry.version.zip(review.registry.id)) {
                (Judgement::Existing, Some((version, id))) => {
                    writes("existing", "The producer finds its schema as", version, id)
                }
                (_, Some((version, id))) => {
                    writes("new-version", "The producer registers its schema as a new", version, id)
                }
                (_, None) => fails(review.registry.error_code, &review.registry.message),
            };
            let is_new = production.outcome == "new-version";
            let warnings = [
                producer.use_latest.then(|| {
                    "`use.latest.version` does nothing while `auto.register.schemas` is true.".to_owned()
                }),
                (is_new && review.judgement != Judgement::Acceptable)
                    .then(|| format!("The registry knows nothing of consumers. {}", review.reason)),
                (production.outcome == "existing" && !review.consumers.is_empty())
                    .then(|| review.summary.clone()),
                subject
                    .and_then(|subject| subject.owner.as_ref())
                    .filter(|_| is_new)
                    .map(|owner| format!("This goes past {owner}, who owns the subject.")),
            ];
            production.warnings = warnings.into_iter().flatten().collect();
            return Ok(production);
        }
        let Some(latest) = subject.and_then(|subject| subject.latest()) else {
            return Ok(fails(Some(40401), "Subject not found (40401)."));
        };
        if !producer.use_latest {
            let found = self
                .existing(&name, &own)
                .map(|found| writes("existing", "The producer finds its schema as", found.version, found.id));
            return Ok(found.unwrap_or_else(|| {
                fails(Some(40403), "Schema not found (40403): it is no live version of the subject.")
            }));
        }
        Ok(match registry_answer(&own.schema, &self.stored(&name, latest)?.schema).accepts {
            true => writes("latest", "The producer uses the latest schema,", latest.version, latest.id),
            false => fails(
                None,
                &format!(
                    "The latest version, {}, cannot read the producer's schema, which `latest.compatibility.strict` requires.",
                    latest.version
                ),
            ),
        })
    }
}
