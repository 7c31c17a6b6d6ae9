//! A Case in, and everything that the Message view shows out. A user's mistake is part of the report.

mod alerts;
#[cfg(feature = "full")]
mod bytes_values;
#[cfg(feature = "full")]
mod case_check;
#[cfg(feature = "full")]
mod changes;
mod data;
mod focus;
mod lines;
#[cfg(feature = "full")]
mod listed;
#[cfg(feature = "full")]
mod pasted;
#[cfg(feature = "full")]
mod pasted_file;
mod readable;
#[cfg(feature = "full")]
mod registry_check;
mod round_trip;
mod rows;
mod shapes;
#[cfg(feature = "full")]
mod tagged;

#[cfg(feature = "full")]
pub use bytes_values::bytes_values;
#[cfg(feature = "full")]
pub use changes::ChangeFilter;
pub use focus::{Focus, Pointer};
pub use lines::Line;
#[cfg(feature = "full")]
pub use registry_check::RegistryCheck;
pub use round_trip::RoundTrip;
pub use rows::{Cell, Row};
pub use shapes::*;

use crate::case::{Case, Source};
use crate::compare::{Comparison, sample, two_languages};
use crate::compat::{self, Severity, Side, Verdict};
use crate::dialect::Dialect;
use crate::error::{Error, ErrorKind};
use crate::limits::FIRST_WINDOW;
use crate::locate::*;
use crate::plan::Plan;
use crate::schema::Schema;
use crate::syntax::{self, Completion};
use data::{Data, Plans};
use std::rc::Rc;

/// A case, worked out. It is kept so that long results can be fetched a window at a time.
pub struct Evaluation {
    case: Case,
    writer: Rc<Schema>,
    /// `None` when the reader is left empty, which means "same as the writer".
    reader: Option<Rc<Schema>>,
    /// The writer reading its own data. `None` while the writer schema is broken.
    own_plan: Option<Plan>,
    /// The reader with the writer's data, then the reverse. `None` unless there are two usable schemas.
    comparisons: Option<(Comparison, Comparison)>,
    #[cfg(feature = "full")]
    table: std::cell::OnceCell<Result<crate::changes::Table, Error>>,
    data: Data,
    problems: Vec<Problem>,
}

#[cfg_attr(not(feature = "full"), expect(unused_variables, clippy::ptr_arg))]
fn schemas_of(case: &Case, problems: &mut Vec<Problem>) -> (Rc<Schema>, Option<Rc<Schema>>) {
    let writer = case.schema(Side::Writer);
    #[cfg(feature = "full")]
    if let Some(Ok(root)) = tagged::root_in_header(case, &writer)
        .map(|root| root.map_err(|error| problems.push(Problem::error(&error, None))))
    {
        // A reader in another package has it under its short name.
        let has_it = case.schema(Side::Reader).tagged.is_some_and(|model| model.find(&root).is_some());
        let namesake = root.rsplit('.').next().filter(|_| !has_it).unwrap_or(&root);
        let reader_root = case.reader_root.clone().or(Some(namesake.to_owned()));
        return schemas_of(&Case { root: Some(root), reader_root, ..case.clone() }, problems);
    }
    (Rc::new(writer), case.has_reader().then(|| Rc::new(case.schema(Side::Reader))))
}

/// The error for a reader that is not in its writer's language.
fn other_language(writer: &Schema, reader: Option<&Schema>) -> Option<Problem> {
    let reader = reader
        .filter(|reader| reader.is_avro() != writer.is_avro() && reader.is_usable() && writer.is_usable())?;
    let message = two_languages([writer, reader]);
    Some(Problem::error(
        &Error::new(ErrorKind::Schema, message),
        Some(schema_range(reader, Pane::Reader, Default::default())),
    ))
}

impl Evaluation {
    pub fn new(case: Case) -> Self {
        let mut problems = Vec::new();
        let (writer, reader) = schemas_of(&case, &mut problems);
        problems.extend(schema_problems(&writer, Pane::Writer));
        // An empty reader with references of its own is the writer's text, whose mistakes are listed already.
        let own_text = |problem: &Problem| {
            !case.reader.trim().is_empty()
                || problem.range.is_some_and(|range| range.reference.is_some())
                || problem.remedy.is_some() && writer.is_usable()
        };
        problems
            .extend(reader.iter().flat_map(|reader| schema_problems(reader, Pane::Reader)).filter(own_text));
        problems.extend(other_language(&writer, reader.as_deref()));
        let mut refuse = |error: Error| problems.push(Problem::error(&error, None));
        let has_plan = writer.is_usable() && writer.is_avro();
        let own_plan = has_plan.then(|| Plan::new(&writer, None).map_err(&mut refuse).ok()).flatten();
        let is_comparable = |reader: &&Rc<Schema>| {
            writer.is_usable()
                && has_plan == own_plan.is_some()
                && reader.is_usable()
                && reader.is_avro() == writer.is_avro()
        };
        let comparisons = reader.as_ref().filter(is_comparable).and_then(|reader| {
            let compare =
                |writer, reader, newer| Comparison::knowing(writer, reader, &case.not_renames, newer);
            compare(&writer, reader, case.newer)
                .and_then(|forth| Ok((forth, compare(reader, &writer, case.newer.map(Side::other))?)))
                .map_err(&mut refuse)
                .ok()
        });
        let mut evaluation = Self {
            case,
            writer,
            reader,
            own_plan,
            comparisons,
            #[cfg(feature = "full")]
            table: Default::default(),
            data: Data::default(),
            problems: Vec::new(),
        };
        let mut data = Data::new(&evaluation.case, evaluation.plans(), &mut problems);
        // Only with a second cause can the first hide anything.
        let is_harmful = |forth: &&Comparison| forth.findings().len() - forth.count(Severity::Note) > 1;
        if let Some(forth) = evaluation.comparison().filter(is_harmful).and_then(Comparison::as_avro) {
            data.read_past_faults(&forth.plan, evaluation.case.output);
        }
        (evaluation.data, evaluation.problems) = (data, problems);
        evaluation
    }

    fn plans(&self) -> Plans<'_> {
        let reader = self.reader.as_ref().filter(|reader| reader.is_usable());
        #[cfg(feature = "full")]
        let tagged = crate::protobuf::Writer::of(&self.writer, self.case.root.is_some())
            .filter(|_| self.writer.is_usable())
            .map(|writer| {
                let reader = self
                    .reader
                    .as_ref()
                    .map_or(Some(&self.writer), |reader| self.comparison().and(Some(reader)));
                tagged::Sides { schema: &self.writer, writer, reader }
            });
        Plans {
            own: self.own_plan.as_ref(),
            resolving: self.resolving_plan(),
            reader,
            #[cfg(feature = "full")]
            tagged,
        }
    }

    fn has_two_languages(&self) -> bool {
        other_language(&self.writer, self.reader.as_deref()).is_some()
    }

    /// The plan with which the bytes are explained.
    fn written_plan(&self) -> Option<&Plan> {
        self.data.carried.as_ref().map(|carried| &carried.own).or(self.own_plan.as_ref())
    }

    fn comparison(&self) -> Option<&Comparison> {
        self.comparison_in(false)
    }

    /// The plan that gives the resolved record.
    fn resolving_plan(&self) -> Option<&Plan> {
        if self.reader.is_some() {
            self.comparison()?.as_avro().map(|resolution| &resolution.plan)
        } else {
            self.own_plan.as_ref()
        }
    }

    /// Lists at most `most` findings, and five times as many messages.
    pub fn summary(&self, most: usize) -> Summary {
        let is_valid = self.schemas().all(|(_, schema)| !schema.has_error());
        let judged = self.comparisons.as_ref().filter(|_| is_valid);
        let verdicts = match (judged, &self.reader) {
            (Some((forth, back)), ..) => Some((forth.verdict(), back.verdict())),
            (_, None) if is_valid && self.plans().resolve() => Some((Verdict::Reads, Verdict::Reads)),
            _ => None,
        };
        let findings = self.comparison().map_or(&[][..], Comparison::findings);
        let summary = |schema: &Rc<Schema>| SchemaSummary {
            name: schema.is_usable().then(|| schema.node(schema.root.node).tag().to_owned()),
            fingerprints: (schema.is_usable() && schema.is_avro()).then(|| schema.fingerprints()),
            language: schema.language(),
            unwrapped: schema.unwrapped(),
            contents: contents(schema),
        };
        let data = &self.data;
        Summary {
            has_message: data.message().is_some(),
            is_resolved: data.resolved.is_some(),
            shows_every_fault: data.shows_every_fault(),
            reader_reads_writer: verdicts.map(|(forth, _)| forth != Verdict::Breaks),
            writer_reads_reader: verdicts.map(|(_, back)| back != Verdict::Breaks),
            verdict: verdicts.map(|(forth, _)| forth),
            reverse_verdict: verdicts.map(|(_, back)| back),
            guessed: judged.is_some_and(|(forth, _)| forth.is_guess()),
            reverse_guessed: judged.is_some_and(|(_, back)| back.is_guess()),
            alerts: self.alerts(),
            advice: judged
                .map(|(forth, back)| compat::advise(forth.fare(), back.fare(), self.case.newer))
                .unwrap_or_default(),
            findings: self
                .comparison()
                .iter()
                .flat_map(|comparison| {
                    findings.iter().take(most).map(|finding| finding_view(comparison, finding))
                })
                .collect(),
            finding_count: findings.len(),
            problems: self.problems.clone(),
            writer: summary(&self.writer),
            reader: self.reader.as_ref().map(summary),
            record: data.record.clone(),
            message: data.summary.clone(),
            messages: data.listed.iter().take(most.saturating_mul(5)).cloned().collect(),
            failures: data.failed().take(most.saturating_mul(5)).cloned().collect(),
            failure_count: data.failed().count(),
            message_count: data.listed.len(),
            byte_count: data.bytes.len(),
            row_count: data.written.pieces.len(),
            line_count: self.line_count(),
            rows: self.rows(0, FIRST_WINDOW),
            lines: self.lines(0, FIRST_WINDOW),
            cells: self.cells(0, 4 * FIRST_WINDOW),
        }
    }

    pub fn message(&self) -> Option<&[u8]> {
        self.data.message()
    }

    pub fn resolved(&self) -> Option<&str> {
        self.data.resolved.as_deref()
    }

    pub fn output(&self) -> Output {
        let records: Vec<String> =
            self.resolved().iter().flat_map(|json| json.lines()).map(str::to_owned).collect();
        let (hex, resolved) = (self.message().map(hex::encode), records.first().cloned());
        Output { hex, resolved, records: if records.len() > 1 { records } else { Vec::new() } }
    }

    pub fn avsc(&self, side: Side) -> Option<String> {
        let schema = self.reader.as_ref().filter(|_| side == Side::Reader).unwrap_or(&self.writer);
        (schema.is_usable() && schema.is_avro()).then(|| schema.to_avsc())
    }

    /// `before` is the pane's text up to where the key or value being typed starts.
    pub fn complete(&self, pane: Pane, before: &str) -> Vec<Completion> {
        let side = if pane == Pane::Reader { Side::Reader } else { Side::Writer };
        match pane {
            _ if !self.reader.as_ref().filter(|_| side == Side::Reader).unwrap_or(&self.writer).is_avro() => {
                Vec::new()
            }
            Pane::Writer | Pane::Reader => {
                let known: Vec<String> =
                    self.case.references_of(side).iter().flat_map(crate::load::names_defined_in).collect();
                syntax::complete_schema(before, &known)
            }
            Pane::Record if self.writer.is_usable() => syntax::complete_record(before, &self.writer),
            _ => Vec::new(),
        }
    }

    /// The dialect to write a record in so that this case reads it as meant.
    fn record_dialect(&self) -> Dialect {
        if self.case.input == crate::dialect::InputDialect::Avro { Dialect::Avro } else { Dialect::Plain }
    }

    /// With `reverse`, the writer reading the reader's data.
    fn comparison_in(&self, reverse: bool) -> Option<&Comparison> {
        self.comparisons.as_ref().map(|(forth, back)| if reverse { back } else { forth })
    }

    /// A finding's witness, laid out for the record editor.
    pub fn witness(&self, finding: usize, reverse: bool) -> Option<compat::Witness> {
        let comparison = self.comparison_in(reverse)?;
        let witness = comparison.witness(comparison.findings().get(finding)?, self.record_dialect())?;
        Some(compat::Witness { record: crate::json::format(&witness.record)?, ..witness })
    }

    /// Whichever the direction, they are edits to this case as it stands.
    pub fn fixes(&self, finding: usize, reverse: bool) -> Vec<compat::Fix> {
        let found = self.comparison_in(reverse).and_then(|it| Some((it, it.findings().get(finding)?)));
        let Some((comparison, finding)) = found else { return Vec::new() };
        if !reverse {
            return comparison.fixes(finding, self.case.newer);
        }
        let fixes = comparison.fixes(finding, self.case.newer.map(Side::other));
        fixes.into_iter().map(|fix| fix.swapped(comparison.schemas()[0])).collect()
    }

    /// The text for `bytes` that a file stands for, judged by this case's writer.
    #[cfg(feature = "full")]
    pub fn message_in_file(
        &self,
        file: &[u8],
        notation: Option<crate::message::Notation>,
    ) -> Result<crate::message::MessageFile, Error> {
        crate::message::MessageFile::read(file, self.plans().writer(), notation, self.case.framing)
    }

    pub fn sample(&self) -> Result<String, Error> {
        if let Some(mistake) = self.writer.first_mistake(crate::schema::MistakeLevel::Fatal) {
            return Err(self.writer.explain(mistake));
        }
        let json = sample(&self.writer, self.record_dialect())?;
        Ok(crate::json::format(&json).unwrap_or(json))
    }

    /// The first record's bytes, without any header, if it was read whole.
    pub fn first_record(&self) -> Option<(&Plan, &[u8])> {
        let first = self.data.written.values.first().filter(|_| self.data.sound)?;
        let end = if first.complete { first.bytes.end as usize } else { self.data.bytes.len() };
        Some((self.written_plan()?, &self.data.bytes[first.bytes.start as usize..end]))
    }

    /// The same for a tagged format, with its JSON.
    #[cfg(feature = "full")]
    pub fn tagged_record(&self) -> Option<(String, &[u8])> {
        self.data.tagged.as_ref().filter(|_| self.data.sound)?.record(&self.data.bytes)
    }

    /// The first record as the writer wrote it, laid out for the record editor.
    pub fn record_as(&self, dialect: Dialect) -> Option<String> {
        #[cfg(feature = "full")]
        if let Some((json, _)) = self.tagged_record() {
            return crate::json::format(&json);
        }
        let (plan, bytes) = self.first_record()?;
        crate::json::format(&plan.decode(bytes, dialect).ok()?)
    }
}
