//! A witness: a small record, valid for the writer, that fails or changes at a finding's place.

use super::Comparison;
use super::probe::Probe;
use super::sample::least;
use crate::compat::{Finding, Rule, Severity, Witness};
use crate::json::quote;
use crate::limits::{EXCERPT_LENGTH, PROTOBUF_DEPTH};
use crate::protobuf::Codec;
use crate::schema::tagged::{Field, Model, WellKnown};
use crate::text::shorten;

impl Comparison {
    pub fn witness(&self, finding: &Finding) -> Option<Witness> {
        let (cause, models) = self.cause(finding).filter(|_| finding.rule.severity() != Severity::Note)?;
        let mut edges = self.pairs.edges(cause.pair).take(PROTOBUF_DEPTH.max + 1);
        let mut inner = cause.pair;
        let mut bytes = match cause.values.first() {
            Some(value) => {
                let (pair, number) = edges.next()?;
                inner = pair;
                let is_list = models[0].get(self.pairs.get(pair)[0]).field(number)?.is_repeated();
                self.message(
                    models,
                    pair,
                    &[(number, if is_list { format!("[{value}]") } else { value.to_string() })],
                    None,
                )?
            }
            None => self.message(models, cause.pair, cause.example.as_ref()?, cause.numbers[0])?,
        };
        let written = |pair| models[0].get(self.pairs.get(pair)[0]);
        for (pair, number) in edges {
            let beside = match written(pair).well_known {
                Some(WellKnown::Any) => {
                    let url = format!("type.googleapis.com/{}", written(inner).name.full());
                    Codec::holding(Vec::new(), 1, url.as_bytes())
                }
                _ => self.message(models, pair, &[], Some(number))?,
            };
            (bytes, inner) = (Codec::holding(beside, number, &bytes), pair);
        }
        let record =
            Codec { model: models[0], id: self.pairs.root_of(cause.pair)[0] }.decode(&bytes, 0).ok()?;
        let is_unset = matches!(finding.rule, Rule::MissingRequired | Rule::DefaultChanged)
            && cause.example.as_ref().is_some_and(Vec::is_empty);
        let read = cause.numbers[1]
            .filter(|_| is_unset)
            .and_then(|number| models[1].get(self.pairs.get(cause.pair)[1]).field(number));
        let remark = read.map(|field| format!(" (no {})", quote(&field.name))).unwrap_or_default();
        Some(Witness { excerpt: [&*shorten(&record, EXCERPT_LENGTH), &remark].concat(), record })
    }

    /// One of the writer's messages with `given`, and with whatever else either side requires but for `skipped`.
    fn message(
        &self,
        models: [&Model; 2],
        pair: usize,
        given: &[(u32, String)],
        skipped: Option<u32>,
    ) -> Option<Vec<u8>> {
        let codecs @ [writer, reader] =
            [0, 1].map(|side| Codec { model: models[side], id: self.pairs.get(pair)[side] });
        let is_needed = |field: &&Field| {
            let is_read_as_required =
                field.oneof.is_none() && reader.own().field(field.number).is_some_and(Field::is_required);
            let is_left =
                Some(field.number) != skipped && given.iter().all(|(number, _)| *number != field.number);
            is_left && (field.is_required() || is_read_as_required || writer.own().is_entry)
        };
        // A value that the reader takes, so that the record fails only where it claims to.
        let filler = |written: &Field| {
            let (probe, least) = (Probe { codecs, written }, least(writer.model, written)?);
            let is_taken = probe.trial(&least).is_none_or(|trial| matches!(trial.after, Ok(Some(_))));
            Some((
                written.number,
                (!is_taken).then(|| probe.taken()).flatten().map_or(least, |trial| trial.before),
            ))
        };
        let fillers: Vec<_> =
            writer.own().fields.iter().filter(is_needed).map(filler).collect::<Option<_>>()?;
        let member = |(number, json): &(u32, String)| {
            Some(format!("{}:{json}", quote(&writer.own().field(*number)?.name)))
        };
        let members: Vec<String> = given.iter().chain(&fillers).map(member).collect::<Option<_>>()?;
        writer.encode_part(&format!("{{{}}}", members.join(","))).ok()
    }
}
