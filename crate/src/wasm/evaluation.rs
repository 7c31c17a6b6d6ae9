//! What the Message view needs. The small build exports only what a keystroke needs; what a click asks for
//! is in the full one.

use super::convert::{from_js, to_js};
use crate::case::Case;
use crate::report::Evaluation;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = Evaluation)]
pub struct EvaluationHandle(Evaluation);

#[wasm_bindgen(js_class = Evaluation)]
impl EvaluationHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(#[wasm_bindgen(unchecked_param_type = "Case")] input: JsValue) -> Result<Self, JsValue> {
        let case: Case = from_js(input, "case")?;
        super::memory::keep_headroom(case.writer.len() + case.reader.len());
        Ok(Self(Evaluation::new(case)))
    }

    #[wasm_bindgen(unchecked_return_type = "Summary")]
    pub fn summary(&self, most: usize) -> JsValue {
        to_js(&self.0.summary(most))
    }

    #[wasm_bindgen(unchecked_return_type = "Row[]")]
    pub fn rows(&self, from: usize, length: usize) -> JsValue {
        to_js(&self.0.rows(from, length))
    }

    #[wasm_bindgen(unchecked_return_type = "Line[]")]
    pub fn lines(&self, from: usize, length: usize) -> JsValue {
        to_js(&self.0.lines(from, length))
    }

    #[wasm_bindgen(unchecked_return_type = "Cell[]")]
    pub fn cells(&self, from: usize, length: usize) -> JsValue {
        to_js(&self.0.cells(from, length))
    }

    #[wasm_bindgen(unchecked_return_type = "Focus")]
    pub fn focus(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Pointer")] pointer: JsValue,
    ) -> Result<JsValue, JsValue> {
        Ok(to_js(&self.0.focus(from_js(pointer, "pointer")?)))
    }

    #[wasm_bindgen(js_name = recordAs)]
    pub fn record_as(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Dialect")] dialect: JsValue,
    ) -> Result<Option<String>, JsValue> {
        Ok(self.0.record_as(from_js(dialect, "dialect")?))
    }

    /// The whole message, with any header.
    pub fn message(&self) -> Option<Vec<u8>> {
        self.0.message().map(<[u8]>::to_vec)
    }

    /// Every resolved record, one to a line.
    pub fn resolved(&self) -> Option<String> {
        self.0.resolved().map(str::to_owned)
    }
}

#[cfg(feature = "full")]
#[derive(serde::Serialize, tsify::Tsify)]
pub struct FormatSize {
    format: &'static str,
    size: usize,
    /// Of the first 4 KiB.
    hex: String,
}

#[cfg(feature = "full")]
#[wasm_bindgen(js_class = Evaluation)]
impl EvaluationHandle {
    #[wasm_bindgen(unchecked_return_type = "Completion[]")]
    pub fn complete(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Pane")] pane: JsValue,
        before: &str,
    ) -> Result<JsValue, JsValue> {
        Ok(to_js(&self.0.complete(from_js(pane, "pane")?, before)))
    }

    #[wasm_bindgen(unchecked_return_type = "Output")]
    pub fn output(&self) -> JsValue {
        to_js(&self.0.output())
    }

    #[wasm_bindgen(unchecked_return_type = "Decoded | undefined")]
    pub fn decoded(&self, index: usize) -> JsValue {
        to_js(&self.0.decoded(index))
    }

    pub fn avsc(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Side")] side: JsValue,
    ) -> Result<Option<String>, JsValue> {
        Ok(self.0.avsc(from_js(side, "side")?))
    }

    /// With `reverse`, the finding is one of the writer reading the reader's data.
    #[wasm_bindgen(unchecked_return_type = "Witness | undefined")]
    pub fn witness(&self, finding: usize, reverse: bool) -> JsValue {
        to_js(&self.0.witness(finding, reverse))
    }

    #[wasm_bindgen(unchecked_return_type = "Fix[]")]
    pub fn fixes(&self, finding: usize, reverse: bool) -> JsValue {
        to_js(&self.0.fixes(finding, reverse))
    }

    #[wasm_bindgen(js_name = lineOf)]
    pub fn line_of(&self, finding: usize) -> Option<usize> {
        self.0.line_of(finding)
    }

    #[wasm_bindgen(unchecked_return_type = "ChangeTable")]
    pub fn changes(
        &self,
        #[wasm_bindgen(unchecked_param_type = "ChangeFilter")] filter: JsValue,
    ) -> Result<JsValue, JsValue> {
        Ok(to_js(&self.0.changes(&from_js(filter, "filter")?)?))
    }

    #[wasm_bindgen(unchecked_return_type = "CheckReport")]
    pub fn check(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Level | undefined")] level: JsValue,
        #[wasm_bindgen(unchecked_param_type = "ReportOptions")] options: JsValue,
    ) -> Result<JsValue, JsValue> {
        Ok(to_js(&self.0.check(from_js(level, "level")?, &from_js(options, "set of options")?)?))
    }

    #[wasm_bindgen(js_name = registryChecks, unchecked_return_type = "RegistryCheck[]")]
    pub fn registry_checks(&self) -> JsValue {
        to_js(&self.0.registry_checks())
    }

    #[wasm_bindgen(js_name = roundTrip, unchecked_return_type = "RoundTrip | undefined")]
    pub fn round_trip(&self) -> JsValue {
        to_js(&self.0.round_trip())
    }

    #[wasm_bindgen(js_name = messageInFile, unchecked_return_type = "MessageFile")]
    pub fn message_in_file(
        &self,
        file: &[u8],
        #[wasm_bindgen(unchecked_param_type = "Notation | undefined")] notation: JsValue,
    ) -> Result<JsValue, JsValue> {
        Ok(to_js(&self.0.message_in_file(file, from_js(notation, "notation")?)?))
    }

    pub fn sample(&self) -> Result<String, JsValue> {
        Ok(self.0.sample()?)
    }

    #[wasm_bindgen(unchecked_return_type = "FormatSize[]")]
    pub fn formats(&self) -> Result<JsValue, JsValue> {
        let formats = crate::formats::of_case(&self.0)?;
        let sizes = formats.iter().map(|encoded| {
            let size = encoded.bytes.len();
            FormatSize { format: encoded.format, size, hex: hex::encode(&encoded.bytes[..size.min(4096)]) }
        });
        Ok(to_js(&sizes.collect::<Vec<_>>()))
    }
}

/// Indents JSON, keeping its digits and comments. `undefined` if it is not JSON.
#[wasm_bindgen(js_name = formatJson)]
pub fn format_json(text: &str) -> Option<String> {
    crate::json::format(text)
}

/// What the answers since the last call lacked for want of the full build.
#[wasm_bindgen(js_name = takeShortfall, unchecked_return_type = "\"none\" | \"extras\" | \"answer\"")]
pub fn take_shortfall() -> JsValue {
    ["none", "extras", "answer"][crate::builds::take_shortfall() as usize].into()
}
