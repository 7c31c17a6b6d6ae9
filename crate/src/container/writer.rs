//! Writes JSON records, as they arrive, to a container file.

use super::{Codec, Header};
use crate::dialect::InputDialect;
use crate::encode::Scratch;
use crate::error::Error;
use crate::json::{Splitter, as_text};
use crate::schema::{MistakeLevel, Schema, Shape, Style};
use crate::wire::{write_bytes, write_long};
use std::rc::Rc;

/// As in Avro Java.
const BLOCK_TARGET: usize = 64_000;

pub struct Writer {
    schema: Rc<Schema>,
    codec: Codec,
    dialect: InputDialect,
    sync: [u8; 16],
    json: Splitter,
    layout_known: bool,
    block: Vec<u8>,
    in_block: usize,
    pub records: u64,
    scratch: Scratch,
    out: Vec<u8>,
}

/// The schema as the user wrote it, unless other libraries could not read that.
fn header_text(schema: &Schema) -> String {
    let text = schema.files[0].text().trim_start_matches('\u{feff}');
    let is_plain_json = serde_json::from_str::<&serde_json::value::RawValue>(text).is_ok();
    let is_portable = is_plain_json && schema.first_mistake(MistakeLevel::Tolerated).is_none();
    match is_portable && schema.top == Some(schema.root) && schema.used_files().next().is_none() {
        true => text.to_owned(),
        false => schema.print(schema.root.node, Style::Standalone),
    }
}

impl Writer {
    /// `sync` must be random, so that the records cannot contain it.
    pub fn new(
        schema: Rc<Schema>,
        codec: Codec,
        dialect: InputDialect,
        sync: [u8; 16],
    ) -> Result<Self, Error> {
        schema.as_avro("A container file")?;
        if let Some(mistake) = schema.first_mistake(MistakeLevel::Error) {
            let error = schema.explain(mistake);
            let message =
                format!("{error} Other libraries may not open a file with this schema, so fix it first.");
            return Err(Error { message, span: None, ..error });
        }
        let mut out = Vec::new();
        Header::write(&mut out, &header_text(&schema), codec, &sync);
        let (json, block, scratch) = Default::default();
        Ok(Self {
            schema,
            codec,
            dialect,
            sync,
            json,
            layout_known: false,
            block,
            in_block: 0,
            records: 0,
            scratch,
            out,
        })
    }

    /// Takes the next chunk of JSON, or `None` at its end, and returns the next bytes of the file.
    pub fn write(&mut self, chunk: Option<&[u8]>) -> Result<Vec<u8>, Error> {
        match chunk {
            Some(chunk) => self.json.push(chunk),
            None => self.json.ended = true,
        }
        self.encode_records().map_err(|error| {
            let (line, column) = self.json.position(error.span.map_or(0, |span| span.start as usize));
            let message = format!("Record {} (line {line}, column {column}): {error}", self.records + 1);
            Error { message, span: None, ..error }
        })?;
        if chunk.is_none() {
            self.flush();
        }
        Ok(std::mem::take(&mut self.out))
    }

    fn encode_records(&mut self) -> Result<(), Error> {
        let schema = &*self.schema.clone();
        let takes_arrays = || {
            schema
                .branches(&schema.root)
                .iter()
                .any(|branch| schema.node(branch.node).shapes().contains(&Shape::Array))
        };
        if !self.layout_known && self.json.peek() == Some(b'[') && !takes_arrays() {
            self.json.open_array();
            self.layout_known = true;
        }
        while let Some(range) = self.json.next_record()? {
            let json = self.json.bytes(range.clone());
            let encoded = as_text(json).and_then(|json| {
                schema.encode_into(json, self.dialect, &mut self.block, &mut self.scratch, &mut ())
            });
            // When records are arrays themselves, a first array that is not one must be the list of them.
            if !std::mem::replace(&mut self.layout_known, true) && encoded.is_err() && json.starts_with(b"[")
            {
                self.json.open_array();
                continue;
            }
            encoded?;
            self.json.finish_record(range.len());
            (self.records, self.in_block) = (self.records + 1, self.in_block + 1);
            if self.block.len().max(self.in_block) >= BLOCK_TARGET {
                self.flush();
            }
        }
        Ok(())
    }

    fn flush(&mut self) {
        if self.in_block > 0 {
            write_long(&mut self.out, std::mem::take(&mut self.in_block) as i64);
            write_bytes(&mut self.out, &self.codec.compress(&self.block));
            self.out.extend_from_slice(&self.sync);
            self.block.clear();
        }
    }
}
