//! How one schema reads another's data, in whichever language. Checks, the registry and the report ask here.

use crate::compat::{
    self, Fare, Finding, Fix, NotRename, RegistryAnswer, Resolution, Rule, Severity, Side, Verdict, Witness,
};
use crate::dialect::Dialect;
use crate::error::Error;
use crate::schema::Schema;
#[cfg(feature = "full")]
use crate::{compat::FindingKey, compat::Spot, schema::NodeId, tagged};
use std::rc::Rc;

pub enum Comparison {
    Avro(Resolution),
    /// Also for two schemas in different languages, of which one must be tagged.
    #[cfg(feature = "full")]
    Tagged(tagged::Comparison),
}

/// For what both kinds have under one name.
macro_rules! either {
    ($comparison:expr, $own:ident => $answer:expr) => {
        match $comparison {
            Comparison::Avro($own) => $answer,
            #[cfg(feature = "full")]
            Comparison::Tagged($own) => $answer,
        }
    };
}

/// Whether Confluent's registry takes `reader` to read what `writer` wrote.
pub fn registry_answer(writer: &Schema, reader: &Schema) -> RegistryAnswer {
    #[cfg(feature = "full")]
    match (&writer.tagged, &reader.tagged) {
        (Some(writer), Some(reader)) => return crate::protobuf::registry_answer([writer, reader]),
        (None, None) => {}
        _ => {
            let exception = Some("Incompatible because of different schema type".to_owned());
            return RegistryAnswer { accepts: false, errors: Vec::new(), exception };
        }
    }
    compat::registry_answer(writer, reader)
}

pub fn two_languages(schemas: [&Schema; 2]) -> String {
    let [written, read] = schemas.map(Schema::language);
    format!(
        "The writer is {written} and the reader is {read}. Neither can read the other's bytes, so give both in one language."
    )
}

/// A made-up record of the schema's root, as JSON.
pub fn sample(schema: &Rc<Schema>, dialect: Dialect) -> Result<String, Error> {
    #[cfg(feature = "full")]
    if let Some(codec) = crate::protobuf::Codec::of(schema) {
        return tagged::sample(codec?);
    }
    crate::sample::sample_json(schema, schema.root, crate::sample::SampleSize::Full, dialect)
}

impl Comparison {
    pub fn new(writer: &Rc<Schema>, reader: &Rc<Schema>) -> Result<Self, Error> {
        Self::knowing(writer, reader, &[], None)
    }

    #[cfg_attr(not(feature = "full"), expect(unused_variables))]
    pub fn knowing(
        writer: &Rc<Schema>,
        reader: &Rc<Schema>,
        not_renames: &[NotRename],
        newer: Option<Side>,
    ) -> Result<Self, Error> {
        #[cfg(feature = "full")]
        if !writer.is_avro() || !reader.is_avro() {
            return tagged::Comparison::new([writer, reader], newer).map(Self::Tagged);
        }
        Resolution::new(writer, reader, not_renames).map(Self::Avro)
    }

    pub fn as_avro(&self) -> Option<&Resolution> {
        match self {
            Self::Avro(resolution) => Some(resolution),
            #[cfg(feature = "full")]
            Self::Tagged(_) => None,
        }
    }

    /// The writer, then the reader.
    pub fn schemas(&self) -> [&Rc<Schema>; 2] {
        match self {
            Self::Avro(resolution) => [&resolution.plan.writer, &resolution.plan.reader],
            #[cfg(feature = "full")]
            Self::Tagged(comparison) => comparison.schemas.each_ref(),
        }
    }

    /// Breaks, then losses, then notes.
    pub fn findings(&self) -> &[Finding] {
        either!(self, own => &own.findings)
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.findings().iter().filter(|finding| finding.rule.severity() == severity).count()
    }

    pub fn is_compatible(&self) -> bool {
        self.as_avro()
            .map_or_else(|| self.count(Severity::Breaks) == 0, |resolution| resolution.plan.is_compatible())
    }

    pub fn verdict(&self) -> Verdict {
        match (self.is_compatible(), self.count(Severity::Loses)) {
            (false, _) => Verdict::Breaks,
            (true, 0) => Verdict::Reads,
            (true, _) => Verdict::Loses,
        }
    }

    /// Whether the verdict would be `Reads` but for guesses that fields were renamed.
    pub fn is_guess(&self) -> bool {
        let mut grave = self.findings().iter().filter(|finding| finding.rule.severity() != Severity::Note);
        self.verdict() == Verdict::Loses && grave.all(|finding| finding.rule == Rule::ProbableRename)
    }

    pub fn fare(&self) -> Fare {
        Fare { verdict: self.verdict(), is_guess: self.is_guess() }
    }

    /// The registry parses a new version strictly before it compares. That is the reader, unless told.
    pub fn registry(&self, newer: Option<Side>) -> RegistryAnswer {
        let [writer, reader] = self.schemas();
        RegistryAnswer::invalid(if newer == Some(Side::Writer) { writer } else { reader })
            .unwrap_or_else(|| registry_answer(writer, reader))
    }

    /// `None` for a note, and when the writer has no value that reaches the place within the limits.
    pub fn witness(&self, finding: &Finding, dialect: Dialect) -> Option<Witness> {
        match self {
            Self::Avro(resolution) => resolution.witness(finding, dialect),
            #[cfg(feature = "full")]
            Self::Tagged(comparison) => comparison.witness(finding),
        }
    }

    /// Best first. The older schema is usually deployed already, so edits to the newer one lead.
    pub fn fixes(&self, finding: &Finding, newer: Option<Side>) -> Vec<Fix> {
        either!(self, own => own.fixes(finding, newer))
    }

    /// Only those that edit the newer schema, for when the older one is released.
    pub fn fixes_in(&self, finding: &Finding, newer: Side) -> Vec<Fix> {
        either!(self, own => own.fixes_in(finding, newer))
    }
}

#[cfg(feature = "full")]
impl Comparison {
    /// One key for each thing that the finding reports, by which it is known again between other versions.
    pub fn keys(&self, finding: &Finding) -> Vec<FindingKey> {
        match self {
            Self::Avro(resolution) => finding.keys(&resolution.plan),
            Self::Tagged(comparison) => comparison.keys(finding),
        }
    }

    /// The finding's own, and then those around it.
    pub fn spots(&self, finding: &Finding, newer: Side) -> Vec<Spot> {
        either!(self, own => own.spots(finding, newer))
    }

    /// The innermost type that both versions have, in the newer one, and the path from there to the finding.
    pub fn home(&self, finding: &Finding, newer: Side) -> (Option<NodeId>, String) {
        either!(self, own => own.home(finding, newer))
    }

    /// The two schemas, each with the one root under which `finding` shows. `None` if no record reaches it.
    pub fn rooted_at(&self, finding: &Finding) -> Option<[Schema; 2]> {
        match self {
            Self::Avro(_) => Some(self.schemas().map(|schema| Schema::clone(schema))),
            Self::Tagged(comparison) => comparison.rooted_at(finding),
        }
    }
}
