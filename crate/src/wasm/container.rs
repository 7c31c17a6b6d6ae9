//! Container files, for the library, the command and the File view.

use super::convert::to_js;
use super::exchange::EXCHANGE;
use super::library::{SchemaHandle, input_dialect, output_dialect};
use crate::container::{Codec, Reader, Writer};
use crate::json::Cursor;
use crate::schema::Fingerprints;
use crate::text::shorten;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

#[derive(Serialize, Tsify)]
pub struct ContainerHeader {
    /// As the file has it.
    schema: String,
    fingerprints: Fingerprints,
    codec: &'static str,
    metadata: Vec<MetadataEntry>,
    /// The top-level fields of the records that come out.
    columns: Vec<String>,
}

#[derive(Serialize, Tsify)]
pub struct MetadataEntry {
    key: String,
    /// Text, or hex if the value is not UTF-8.
    value: String,
    binary: bool,
}

#[wasm_bindgen(js_name = ContainerReader)]
pub struct ReaderHandle(Reader);

#[wasm_bindgen(js_class = ContainerReader)]
impl ReaderHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(dialect: usize) -> Self {
        Self(Reader::new(None, output_dialect(dialect)))
    }

    pub fn resolving(reader: &SchemaHandle, dialect: usize) -> Self {
        Self(Reader::new(Some(reader.0.clone()), output_dialect(dialect)))
    }

    pub fn push(&mut self, chunk: &[u8]) {
        self.0.push(chunk);
    }

    pub fn end(&mut self) {
        self.0.end();
    }

    pub fn seek(&mut self, block: f64) {
        self.0.seek(block as u64);
    }

    /// Leaves any records in the output buffer.
    #[wasm_bindgen(unchecked_return_type = "ReaderEvent")]
    pub fn step(&mut self) -> Result<JsValue, JsValue> {
        Ok(to_js(&EXCHANGE.with_borrow_mut(|exchange| self.0.next(&mut exchange.output))?))
    }

    #[wasm_bindgen(unchecked_return_type = "ContainerHeader")]
    pub fn header(&self) -> JsValue {
        let entry = |(key, value): &(String, Vec<u8>)| {
            let text = std::str::from_utf8(value);
            MetadataEntry {
                key: key.clone(),
                binary: text.is_err(),
                value: text.map_or_else(|_| hex::encode(value), str::to_owned),
            }
        };
        to_js(&self.0.header().zip(self.0.output_schema()).map(|(header, output)| ContainerHeader {
            schema: header.schema.files[0].given.text.clone(),
            fingerprints: header.schema.fingerprints(),
            codec: header.codec.name(),
            metadata: header.metadata.iter().map(entry).collect(),
            columns: output.fields(output.root.node).iter().map(|field| field.name.clone()).collect(),
        }))
    }
}

/// The start of each member's value in a record's JSON, for the cells of a table.
#[wasm_bindgen(js_name = memberValues)]
pub fn member_values(json: &str) -> Vec<String> {
    let (mut cursor, mut values) = (Cursor::new(json), Vec::new());
    let mut more = cursor.eat(b'{');
    while more && cursor.key().is_ok() {
        let start = cursor.at;
        let whole = cursor.skip_value().is_ok();
        values.push(shorten(if whole { cursor.since(start) } else { &json[start..] }, 200).into_owned());
        more = whole && cursor.eat(b',');
    }
    values
}

#[wasm_bindgen(js_name = ContainerWriter)]
pub struct WriterHandle(Writer);

#[wasm_bindgen(js_class = ContainerWriter)]
impl WriterHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(schema: &SchemaHandle, codec: &str, dialect: usize, sync: &[u8]) -> Result<Self, JsValue> {
        let sync = sync.try_into().map_err(|_| JsError::new("A sync marker is 16 bytes."))?;
        Ok(Self(Writer::new(schema.0.clone(), Codec::for_writing(codec)?, input_dialect(dialect), sync)))
    }

    pub fn write(&mut self, chunk: &[u8]) -> Result<Vec<u8>, JsValue> {
        Ok(self.0.write(Some(chunk))?)
    }

    pub fn finish(&mut self) -> Result<Vec<u8>, JsValue> {
        Ok(self.0.write(None)?)
    }
}
