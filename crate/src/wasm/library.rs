//! `Schema`, `Resolver` and `Comparison`, for the library.

use super::convert::{from_js, thrown, to_js};
use super::exchange::{EXCHANGE, Exchange, transcode};
use super::memory::keep_headroom;
use crate::compare::Comparison;
use crate::compat;
use crate::dialect::{Dialect, InputDialect};
use crate::error::Error;
use crate::json::as_text;
use crate::load::{self, Root};
use crate::locate::{Pane, finding_view, schema_problems, schema_range, text_range};
use crate::message::{self, Framing, Payload, Readings, Sequel};
use crate::plan::Plan;
use crate::protobuf::{self, Codec};
use crate::resolver::Resolver;
use crate::schema::{MistakeLevel, Schema, SchemaText};
use crate::text::LineIndex;
use serde::Serialize;
use std::rc::Rc;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

/// Dialects cross as numbers, in this order, because passing a string costs more than a small message.
const INPUT_DIALECTS: [InputDialect; 3] = [InputDialect::Avro, InputDialect::Plain, InputDialect::Auto];

pub fn input_dialect(code: usize) -> InputDialect {
    INPUT_DIALECTS.get(code).copied().unwrap_or_default()
}

pub fn output_dialect(code: usize) -> Dialect {
    if input_dialect(code) == InputDialect::Avro { Dialect::Avro } else { Dialect::Plain }
}

#[cold]
fn in_text(error: Error, json: &[u8]) -> JsValue {
    let text = String::from_utf8_lossy(json);
    let position =
        error.span.map(|span| text_range(&text, &LineIndex::new(&text), Pane::Record, span).into());
    thrown(error, position)
}

#[wasm_bindgen(js_name = Schema)]
pub struct SchemaHandle(pub(super) Rc<Schema>);

#[derive(Serialize, Tsify)]
pub struct Unframed {
    framing: Framing,
    id: Option<String>,
    /// How many records follow the header.
    records: usize,
}

fn unframed(frame: &message::Frame, body: &[u8], records: usize) -> JsValue {
    EXCHANGE.with_borrow_mut(|exchange| body.clone_into(&mut exchange.output));
    to_js(&Unframed {
        framing: frame.framing,
        id: Some(frame.id.clone()).filter(|id| !id.is_empty()),
        records,
    })
}

#[wasm_bindgen(js_class = Schema)]
impl SchemaHandle {
    /// The schema's text is in the input buffer.
    #[wasm_bindgen(constructor)]
    pub fn new(
        length: usize,
        name: String,
        #[wasm_bindgen(unchecked_param_type = "SchemaText[]")] references: JsValue,
        root: Option<String>,
        is_root_optional: bool,
        lenient: bool,
    ) -> Result<Self, JsValue> {
        keep_headroom(length);
        let text = EXCHANGE.with_borrow(|Exchange { input, .. }| {
            as_text(&input[..length.min(input.len())])
                .map(str::to_owned)
                .map_err(|error| in_text(error, input))
        })?;
        let files =
            load::files(SchemaText { name, text }, &from_js::<Vec<_>>(references, "list of references")?);
        let root = if is_root_optional {
            Root::for_reader(None, root.as_deref())
        } else {
            Root::named(root.as_deref())
        };
        let schema = Schema::load(files, root);
        match schema.first_mistake(if lenient { MistakeLevel::Fatal } else { MistakeLevel::Tolerated }) {
            Some(mistake) => Err(thrown(
                schema.explain(mistake),
                Some(schema_range(&schema, Pane::Writer, mistake.span).into()),
            )),
            None => Ok(Self(Rc::new(schema))),
        }
    }

    /// Another handle on the same schema, since a list of handles is taken, not lent.
    pub fn share(&self) -> Self {
        Self(self.0.clone())
    }

    pub fn types(&self) -> Vec<String> {
        self.0.type_names()
    }

    #[wasm_bindgen(js_name = typesLeftOut)]
    pub fn types_left_out(&self) -> Vec<String> {
        self.0.types_left_out()
    }

    #[wasm_bindgen(unchecked_return_type = "\"Avro\" | \"Protobuf\"")]
    pub fn language(&self) -> String {
        self.0.language().to_owned()
    }

    pub fn unwrapped(&self) -> Option<String> {
        self.0.unwrapped()
    }

    pub fn root(&self) -> Option<String> {
        self.0.node(self.0.root.node).full_name().map(str::to_owned)
    }

    #[wasm_bindgen(js_name = toAvsc)]
    pub fn to_avsc(&self) -> Result<String, JsValue> {
        Ok(self.0.as_avro("An `.avsc`")?.to_avsc())
    }

    #[wasm_bindgen(unchecked_return_type = "Problem[]")]
    pub fn problems(&self) -> JsValue {
        to_js(&schema_problems(&self.0, Pane::Writer))
    }

    #[wasm_bindgen(unchecked_return_type = "Fingerprints")]
    pub fn fingerprints(&self) -> Result<JsValue, JsValue> {
        Ok(to_js(&self.0.as_avro("A fingerprint")?.fingerprints()))
    }

    /// From the input buffer to the output buffer; see `transcode`.
    pub fn encode(&self, length: usize, dialect: usize) -> i32 {
        transcode(length, |Exchange { input, output, encoder, protobuf, .. }, length| {
            let json = &input[..length];
            as_text(json)
                .and_then(|text| match Codec::of(&self.0) {
                    Some(codec) => codec?.encode_into(text, output, protobuf, &mut ()),
                    None => self.0.encode_into(text, input_dialect(dialect), output, encoder, &mut ()),
                })
                .map_err(|error| in_text(error, json))
        })
    }

    pub fn frame(
        &self,
        record: &[u8],
        #[wasm_bindgen(unchecked_param_type = "Framing")] framing: JsValue,
        id: Option<String>,
    ) -> Result<Vec<u8>, JsValue> {
        let (framing, id) = (from_js(framing, "framing")?, id.as_deref());
        Ok(match Codec::of(&self.0) {
            Some(codec) => protobuf::frame(codec?, &self.0, record, framing, id),
            None => message::frame(record, &self.0, framing, id),
        }?)
    }

    /// Leaves the bytes after the header in the output buffer.
    #[wasm_bindgen(unchecked_return_type = "Unframed")]
    pub fn unframe(
        &self,
        message: &[u8],
        #[wasm_bindgen(unchecked_param_type = "Framing | undefined")] framing: JsValue,
    ) -> Result<JsValue, JsValue> {
        let framing = from_js(framing, "framing")?;
        if let Some(writer) = protobuf::Writer::of(&self.0, true) {
            let protobuf::Reading { header, end, outcome, .. } = writer.read(message, framing)?;
            return Ok(outcome.map(|_| unframed(&header.frame, &message[header.length..end], 1))?);
        }
        let plan = Plan::new(&self.0, None)?;
        let readings = Readings::new(&plan, message, framing)?;
        let Payload { bytes, start, sequel, .. } = readings.settled(&plan, message)?;
        let is_one_line =
            sequel == Sequel::LineBreak && readings.best.records == 1 && readings.best.frame.body.is_none();
        let end = if is_one_line { readings.best.reached } else { bytes.len() };
        Ok(unframed(&readings.best.frame, &bytes[start..end], readings.best.records))
    }

    pub fn sample(&self, dialect: usize) -> Result<String, JsValue> {
        Ok(crate::compare::sample(&self.0, output_dialect(dialect))?)
    }

    #[wasm_bindgen(js_name = ownResolver)]
    pub fn own_resolver(&self) -> Result<ResolverHandle, JsValue> {
        Ok(ResolverHandle(Resolver::new(&self.0, None)?))
    }

    #[wasm_bindgen(js_name = resolverTo)]
    pub fn resolver_to(&self, reader: &Self) -> Result<ResolverHandle, JsValue> {
        Ok(ResolverHandle(Resolver::new(&self.0, Some(&reader.0))?))
    }
}

#[wasm_bindgen(js_name = Resolver)]
pub struct ResolverHandle(Resolver);

#[wasm_bindgen(js_class = Resolver)]
impl ResolverHandle {
    /// From the input buffer to the output buffer; see `transcode`.
    pub fn decode(&self, length: usize, dialect: usize) -> i32 {
        transcode(length, |Exchange { input, output, decoder, protobuf, .. }, length| {
            Ok(self.0.decode_into(&input[..length], output_dialect(dialect), output, (decoder, protobuf))?)
        })
    }
}

#[wasm_bindgen(js_name = Comparison)]
pub struct ComparisonHandle(Comparison, Option<compat::Side>);

#[wasm_bindgen(js_class = Comparison)]
impl ComparisonHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(
        writer: &SchemaHandle,
        reader: &SchemaHandle,
        #[wasm_bindgen(unchecked_param_type = "Side | undefined")] newer: JsValue,
        #[wasm_bindgen(unchecked_param_type = "[string, string][]")] not_renames: JsValue,
    ) -> Result<Self, JsValue> {
        let not_renames: Vec<compat::NotRename> = from_js(not_renames, "value of `notRenames`")?;
        let newer = from_js(newer, "value of `newer`")?;
        Ok(Self(Comparison::knowing(&writer.0, &reader.0, &not_renames, newer)?, newer))
    }

    pub fn compatible(&self) -> bool {
        self.0.is_compatible()
    }

    #[wasm_bindgen(unchecked_return_type = "FindingView[]")]
    pub fn findings(&self) -> JsValue {
        to_js(&self.0.findings().iter().map(|finding| finding_view(&self.0, finding)).collect::<Vec<_>>())
    }

    pub fn witness(&self, finding: usize) -> Option<String> {
        Some(self.0.witness(self.0.findings().get(finding)?, Dialect::Avro)?.record)
    }

    #[wasm_bindgen(unchecked_return_type = "Fix[]")]
    pub fn fixes(&self, finding: usize) -> JsValue {
        to_js(
            &self.0.findings().get(finding).map(|finding| self.0.fixes(finding, self.1)).unwrap_or_default(),
        )
    }

    #[wasm_bindgen(unchecked_return_type = "RegistryAnswer")]
    pub fn registry(&self) -> JsValue {
        to_js(&self.0.registry(self.1))
    }
}

#[derive(Serialize, Tsify)]
pub struct RuleInfo {
    id: &'static str,
    severity: compat::Severity,
}

#[wasm_bindgen(unchecked_return_type = "RuleInfo[]")]
pub fn rules() -> JsValue {
    to_js(
        &compat::Rule::ALL
            .iter()
            .map(|rule| RuleInfo { id: rule.id(), severity: rule.severity() })
            .collect::<Vec<_>>(),
    )
}
