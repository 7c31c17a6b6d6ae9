//! What a verdict about two schemas must not hide: a mistake in one, or data that did not get through.

use super::{Alert, Evaluation, ProblemSeverity};
use crate::schema::{MistakeKind, Schema};

impl Evaluation {
    pub(super) fn schemas(&self) -> impl Iterator<Item = (&'static str, &Schema)> {
        std::iter::once(("writer", &*self.writer))
            .chain(self.reader.as_deref().map(|reader| ("reader", reader)))
    }

    pub(super) fn alerts(&self) -> Vec<Alert> {
        let error = |message| Alert { severity: ProblemSeverity::Error, message };
        let mut alerts = Vec::new();
        for (side, schema) in self.schemas() {
            if schema.mistakes.iter().any(|mistake| matches!(mistake.kind, MistakeKind::RootNeeded(_))) {
                alerts.push(error(format!("No verdict until you choose the root of the {side} schema")));
            } else if schema.has_error() {
                alerts.push(error(format!("No verdict until the error in the {side} schema is fixed")));
            } else if crate::confluent::refusal(schema).is_some() {
                let message = format!("The registry refuses the {side} schema");
                alerts.push(Alert { severity: ProblemSeverity::Warning, message });
            }
        }
        if self.has_two_languages() {
            alerts.push(error("No verdict, since the schemas are in different languages".to_owned()));
        }
        if let Some(failures) = self.data.failures() {
            alerts.insert(0, error(failures));
        } else if self.comparison().is_none_or(|forth| forth.is_compatible()) {
            // Schemas that break are the larger news.
            if self.data.is_unwritten {
                alerts.push(error("This record cannot be written".to_owned()));
            } else if self.data.is_unread {
                let is_choice = self.data.summary.as_ref().is_some_and(|message| !message.choices.is_empty());
                let words = if is_choice {
                    "No result until you choose how to read this message"
                } else {
                    "This message cannot be read"
                };
                alerts.insert(0, error(words.to_owned()));
            }
        }
        alerts
    }
}
