//! Container files, for the library, the command and the File view.

use super::convert::{from_js, to_js};
use super::exchange::EXCHANGE;
use super::library::{SchemaHandle, input_dialect, output_dialect};
use crate::container::{Codec, Reader, Table, Writer};
use crate::schema::Fingerprints;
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
pub struct ReaderHandle {
    reader: Reader,
    /// Where in the file its chunks must start.
    #[wasm_bindgen(readonly)]
    pub offset: f64,
}

#[wasm_bindgen(js_class = ContainerReader)]
impl ReaderHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(
        schema: Option<SchemaHandle>,
        dialect: usize,
        #[wasm_bindgen(unchecked_param_type = "RecordForm")] form: JsValue,
    ) -> Result<Self, JsValue> {
        let reader =
            Reader::new(schema.map(|schema| schema.0), output_dialect(dialect), from_js(form, "form")?);
        Ok(Self { reader, offset: 0.0 })
    }

    pub fn push(&mut self, chunk: &[u8]) {
        self.reader.push(chunk);
    }

    pub fn end(&mut self) {
        self.reader.end();
    }

    /// Another reader of the same file, from a block that this one has passed.
    pub fn seek(
        &self,
        block: f64,
        #[wasm_bindgen(unchecked_param_type = "RecordForm")] form: JsValue,
    ) -> Result<Self, JsValue> {
        let (reader, offset) = self.reader.seek(block as u64, from_js(form, "form")?);
        Ok(Self { reader, offset: offset as f64 })
    }

    pub fn table(&self) -> Option<TableHandle> {
        self.reader.table().map(TableHandle)
    }

    /// The `bytes` and `fixed` values in a record of the file that it has reached.
    #[wasm_bindgen(js_name = bytesIn, unchecked_return_type = "BytesValue[]")]
    pub fn bytes_in(&self, record: &str) -> JsValue {
        let record = hex::decode(record).unwrap_or_default();
        to_js(
            &self
                .reader
                .own_plan()
                .map(|plan| crate::report::bytes_values(plan, &record))
                .unwrap_or_default(),
        )
    }

    /// Leaves any records in the output buffer.
    #[wasm_bindgen(unchecked_return_type = "ReaderEvent")]
    pub fn step(&mut self) -> Result<JsValue, JsValue> {
        Ok(to_js(&EXCHANGE.with_borrow_mut(|exchange| self.reader.next(&mut exchange.output))?))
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
        to_js(&self.reader.header().zip(self.reader.output_schema()).map(|(header, output)| {
            ContainerHeader {
                schema: header.schema.files[0].given.text.clone(),
                fingerprints: header.schema.fingerprints(),
                codec: header.codec.name(),
                metadata: header.metadata.iter().map(entry).collect(),
                columns: output.fields(output.root.node).iter().map(|field| field.name.clone()).collect(),
            }
        }))
    }
}

#[wasm_bindgen(js_name = Table)]
pub struct TableHandle(Table);

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Columns {
    /// The first columns' names, and how many columns there are in all.
    names: Vec<String>,
    count: usize,
    /// Whether readable records can differ from exact ones.
    has_bytes: bool,
}

#[wasm_bindgen(js_class = Table)]
impl TableHandle {
    #[wasm_bindgen(unchecked_return_type = "Columns")]
    pub fn columns(&self) -> JsValue {
        to_js(&Columns { names: self.0.names.clone(), count: self.0.width, has_bytes: self.0.has_bytes })
    }

    /// `undefined` for a record of another schema.
    pub fn cells(&self, line: &str) -> Option<Vec<String>> {
        self.0.cells(line)
    }

    /// The positions of the lines that match.
    pub fn matching(&self, lines: &[u8], query: &str) -> Vec<u32> {
        self.0.matching(simdutf8::basic::from_utf8(lines).unwrap_or_default(), query)
    }
}

#[wasm_bindgen(js_name = ContainerWriter)]
pub struct WriterHandle(Writer);

#[wasm_bindgen(js_class = ContainerWriter)]
impl WriterHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(schema: &SchemaHandle, codec: &str, dialect: usize, sync: &[u8]) -> Result<Self, JsValue> {
        let sync = sync.try_into().map_err(|_| JsError::new("A sync marker is 16 bytes."))?;
        Ok(Self(Writer::new(schema.0.clone(), Codec::for_writing(codec)?, input_dialect(dialect), sync)?))
    }

    pub fn records(&self) -> f64 {
        self.0.records as f64
    }

    pub fn write(&mut self, chunk: &[u8]) -> Result<Vec<u8>, JsValue> {
        Ok(self.0.write(Some(chunk))?)
    }

    pub fn finish(&mut self) -> Result<Vec<u8>, JsValue> {
        Ok(self.0.write(None)?)
    }
}
