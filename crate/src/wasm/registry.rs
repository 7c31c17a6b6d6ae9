//! The registry model, for the library, the command and the Registry view.

use super::convert::{from_js, not_valid, to_js};
use super::memory::keep_headroom;
use crate::registry::{Action, Workspace};
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

type Answer = Result<JsValue, JsValue>;

/// By way of a JSON value, since only that way is a member that we do not know noticed.
fn strictly<T: DeserializeOwned>(value: JsValue, what: &str) -> Result<T, JsValue> {
    serde_json::from_value(from_js(value, what)?).map_err(|error| not_valid(what, &error.to_string()))
}

#[wasm_bindgen(js_name = Workspace)]
pub struct WorkspaceHandle(Workspace);

#[wasm_bindgen(js_class = Workspace)]
impl WorkspaceHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(text: Option<String>) -> Result<Self, JsValue> {
        keep_headroom(text.as_ref().map_or(0, String::len));
        Ok(Self(text.as_deref().map(Workspace::parse).transpose()?.unwrap_or_default()))
    }

    /// Refuses to give a text that could not be opened again.
    pub fn text(&self) -> Result<String, JsValue> {
        let text = self.0.text();
        crate::limits::WORKSPACE_SIZE.check(text.len())?;
        Ok(text)
    }

    #[wasm_bindgen(unchecked_return_type = "Outcome")]
    pub fn apply(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Action")] action: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Stamp")] stamp: JsValue,
    ) -> Answer {
        let action = strictly(action, "action")?;
        keep_headroom(if let Action::Import { files, .. } = &action {
            files.iter().map(|file| file.text.len()).sum()
        } else {
            0
        });
        Ok(to_js(&self.0.apply(action, &from_js(stamp, "stamp")?)?))
    }

    #[wasm_bindgen(unchecked_return_type = "Overview")]
    pub fn overview(&self) -> JsValue {
        to_js(&self.0.overview())
    }

    #[wasm_bindgen(unchecked_return_type = "SubjectView")]
    pub fn subject(&self, name: &str) -> Answer {
        Ok(to_js(&self.0.subject(name)?))
    }

    #[wasm_bindgen(unchecked_return_type = "Review")]
    pub fn review(
        &self,
        subject: &str,
        #[wasm_bindgen(unchecked_param_type = "Draft")] draft: JsValue,
    ) -> Answer {
        Ok(to_js(&self.0.review(subject, &strictly(draft, "draft")?)?))
    }

    #[wasm_bindgen(unchecked_return_type = "SubjectCheck")]
    pub fn check(
        &self,
        subject: &str,
        #[wasm_bindgen(unchecked_param_type = "Draft")] draft: JsValue,
        #[wasm_bindgen(unchecked_param_type = "FileNames")] names: JsValue,
        #[wasm_bindgen(unchecked_param_type = "ReportOptions")] options: JsValue,
    ) -> Answer {
        let (names, options) = (from_js(names, "value of `names`")?, from_js(options, "set of options")?);
        Ok(to_js(&self.0.check(subject, &strictly(draft, "draft")?, &names, &options)?))
    }

    #[wasm_bindgen(unchecked_return_type = "DraftView")]
    pub fn inspect(
        &self,
        subject: &str,
        #[wasm_bindgen(unchecked_param_type = "Draft")] draft: JsValue,
    ) -> Answer {
        Ok(to_js(&self.0.inspect(subject, &strictly(draft, "draft")?)?))
    }

    #[wasm_bindgen(js_name = referenceChoices, unchecked_return_type = "ReferenceChoice[]")]
    pub fn reference_choices(
        &self,
        subject: &str,
        #[wasm_bindgen(unchecked_param_type = "Draft")] draft: JsValue,
    ) -> Answer {
        Ok(to_js(&self.0.reference_choices(subject, &strictly(draft, "draft")?)?))
    }

    #[wasm_bindgen(js_name = reviewProposal, unchecked_return_type = "Review")]
    pub fn review_proposal(&self, id: u32) -> Answer {
        Ok(to_js(&self.0.review_proposal(id)?))
    }

    #[wasm_bindgen(unchecked_return_type = "Production")]
    pub fn produce(&self, #[wasm_bindgen(unchecked_param_type = "Producer")] producer: JsValue) -> Answer {
        Ok(to_js(&self.0.produce(&strictly(producer, "producer")?)?))
    }

    #[wasm_bindgen(unchecked_return_type = "MatrixCell[][]")]
    pub fn matrix(&self, subject: &str, readers: &[u32], writers: &[u32]) -> Answer {
        Ok(to_js(&self.0.matrix(subject, readers, writers)?))
    }

    #[wasm_bindgen(js_name = caseOf, unchecked_return_type = "Case")]
    pub fn case_of(&self, subject: &str, reader: u32, writer: u32) -> Answer {
        Ok(to_js(&self.0.case_of(subject, reader, writer)?))
    }

    #[wasm_bindgen(unchecked_return_type = "ExplainedChange[]")]
    pub fn diff(&self, subject: &str, from: u32, to: u32) -> Answer {
        Ok(to_js(&self.0.diff(subject, from, to)?))
    }

    #[wasm_bindgen(js_name = fieldHistory, unchecked_return_type = "FieldEvent[]")]
    pub fn field_history(&self, subject: &str, field: &str) -> Answer {
        Ok(to_js(&self.0.field_history(subject, field)?))
    }

    #[wasm_bindgen(js_name = writersOf, unchecked_return_type = "WriterMatch[]")]
    pub fn writers_of(&self, paste: &str) -> Answer {
        Ok(to_js(&self.0.writers_of(paste)?))
    }

    #[wasm_bindgen(unchecked_return_type = "LogEntry[]")]
    pub fn log(&self, subject: Option<String>) -> JsValue {
        to_js(&self.0.entries(subject.as_deref()))
    }
}

#[wasm_bindgen(js_name = versionOrder, unchecked_return_type = "VersionOrder")]
pub fn version_order(names: Vec<String>) -> JsValue {
    to_js(&crate::registry::version_order(&names.iter().map(String::as_str).collect::<Vec<_>>()))
}
