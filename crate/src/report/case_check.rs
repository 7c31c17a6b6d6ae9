//! A case as `check` judges it, for the command and for the page's Markdown report.

use super::Evaluation;
use crate::check::{
    CheckReport, FileNames, Level, Policy, ReportOptions, ReportedMistake, Reporter, Rollout, Subject, check,
    spelt,
};
use crate::compat::{Side, advise};
use crate::error::{Error, ErrorKind};
use crate::locate::{Pane, ProblemSeverity};
use crate::schema::{MistakeLevel, Schema};

fn side_name(side: Side) -> &'static str {
    if side == Side::Writer { "writer" } else { "reader" }
}

fn names(schema: &Schema, side: Side) -> FileNames {
    let own = Some(schema.files[0].given.name.clone()).filter(|name| !name.is_empty());
    FileNames { candidate: own.or(Some(side_name(side).to_owned())), ..FileNames::default() }
}

impl Evaluation {
    /// With no level, it asks only whether the reader reads the writer's data. Any error in the case fails it.
    pub fn check(&self, level: Option<Level>, options: &ReportOptions) -> Result<CheckReport, Error> {
        if level.is_some() && self.case.newer.is_none() {
            let message =
                "This case does not say which schema is the newer, so a level has no meaning for it.";
            return Err(Error::new(ErrorKind::Usage, message));
        }
        let newer = self.case.newer.unwrap_or(Side::Reader);
        let [old, new] = newer.old_and_new(&self.writer, self.reader.as_ref().unwrap_or(&self.writer));
        let [old_side, new_side] = newer.old_and_new(Side::Writer, Side::Reader);
        let old_paths = names(old, old_side).paths(old);
        let own_side = if self.reader.is_some() { new_side } else { Side::Writer };
        let names = FileNames { versions: old_paths[..1].to_vec(), ..names(new, own_side) };
        let (paths, mut reporter) = (names.paths(new), Reporter::default());
        reporter.mistakes.add_all(new, &paths);
        for mistake in old.mistakes.iter().filter(|it| it.kind.level() >= MistakeLevel::Error) {
            let file = &old.file_of(mistake.span).given;
            if new.files.iter().all(|other| other.given != *file) {
                reporter.mistakes.add(old, mistake, &old_paths[mistake.span.file as usize], true);
            }
        }
        self.mistakes_in_data().for_each(|mistake| reporter.mistakes.push(mistake));
        if old.is_usable() && new.is_usable() {
            let asked = level.unwrap_or(if newer == Side::Reader { Level::Backward } else { Level::Forward });
            let policy =
                Policy { level: asked, not_renames: self.case.not_renames.clone(), ..Policy::default() };
            let check = check(std::slice::from_ref(old), new, policy)?;
            let titles = check.pairs.iter().map(|pair| names.title(pair)).collect();
            reporter.subjects.push(Subject::new(check, paths, titles, true)?);
        }
        let name = new.is_usable().then(|| format!(" of {}", new.node(new.root.node).tag()));
        let under = level.map(|level| format!(" under {}", spelt(level)));
        let subject = format!("The case{}{}", name.unwrap_or_default(), under.unwrap_or_default());
        let mut report = reporter.finish(subject, options)?;
        if self.case.newer.is_none() {
            self.without_ages(&mut report);
        }
        Ok(report)
    }

    /// Which schema is the newer is never guessed.
    fn without_ages(&self, report: &mut CheckReport) {
        report.readers = ["Reader, writer's data", "Writer, reader's data"];
        report.comparisons.iter_mut().flat_map(|view| &mut view.case).for_each(|case| case.newer = None);
        let Some((forth, back)) = self.comparisons.as_ref().filter(|_| !report.rollout.is_empty()) else {
            return;
        };
        let both = advise(forth.fare(), back.fare(), None);
        if both.iter().any(|advice| advice.message != both[0].message) {
            let messages =
                both.iter().map(|it| format!("If the {} is newer: {}", side_name(it.newer), it.message));
            report.rollout = messages.map(|message| Rollout { message, schemas: Vec::new() }).collect();
        }
    }

    /// A record that the reader cannot read is left to the finding that says why.
    fn mistakes_in_data(&self) -> impl Iterator<Item = ReportedMistake> {
        self.problems.iter().filter_map(|problem| {
            let file = match problem.range.map(|range| range.pane) {
                Some(Pane::Writer | Pane::Reader) => return None,
                _ if problem.kind == ErrorKind::Resolution => return None,
                Some(Pane::Record) => "record",
                _ => "bytes",
            };
            Some(ReportedMistake {
                severity: problem.severity,
                fails: problem.severity == ProblemSeverity::Error,
                message: problem.message.clone(),
                remedy: problem.remedy,
                file: file.to_owned(),
                line: problem.range.map(|range| range.line),
                column: problem.range.map(|range| range.column),
                group: 0,
            })
        })
    }
}
