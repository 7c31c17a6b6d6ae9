//! Avro Java's answers, natively and with overflow checks on. `tests/library` runs all the rows through the
//! built WebAssembly.

use avro_playground::case::Case;
use avro_playground::compare::Comparison;
use avro_playground::dialect::{Dialect, InputDialect};
use avro_playground::report::Evaluation;
use avro_playground::schema::Schema;
use serde_json::Value;
use std::rc::Rc;

fn rows(name: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(format!("{}/../tests/data/{name}.jsonl", env!("CARGO_MANIFEST_DIR")))
        .unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn text(row: &Value, key: &str) -> String {
    row[key].as_str().unwrap().to_owned()
}

fn schema(row: &Value, key: &str) -> Rc<Schema> {
    Rc::new(Schema::parse(&text(row, key), &[]).unwrap())
}

#[test]
fn fingerprints() {
    for row in rows("schemas") {
        let references: Vec<String> = serde_json::from_value(row["references"].clone()).unwrap_or_default();
        let crc = Schema::parse(&text(&row, "schema"), &references).map(|schema| schema.fingerprints().crc64);
        assert_eq!(crc.as_deref().ok(), row["crc64"].as_str(), "{}", row["id"]);
    }
}

#[test]
fn encodes() {
    for row in rows("encode") {
        let encoded = schema(&row, "schema").encode(&text(&row, "json"), InputDialect::Avro).map(hex::encode);
        assert_eq!(encoded.as_deref().ok(), row["hex"].as_str(), "{}", row["id"]);
    }
}

#[test]
fn resolves() {
    for row in rows("resolve") {
        let (writer, reader, bytes) =
            (text(&row, "writer"), text(&row, "reader"), format!("'{}'", text(&row, "hex")));
        let framing = Some(avro_playground::message::Framing::Bare);
        let notation = Some(avro_playground::message::Notation::Hex);
        let report =
            Evaluation::new(Case { writer, reader, bytes, framing, notation, ..Case::default() }).output();
        let again = report
            .resolved
            .map(|json| hex::encode(schema(&row, "reader").encode(&json, InputDialect::Plain).unwrap()));
        assert_eq!(again.as_deref(), row["readerHex"].as_str(), "{}", row["id"]);
    }
}

#[test]
fn explains_every_incompatibility() {
    for row in rows("compat") {
        let comparison = Comparison::new(&schema(&row, "writer"), &schema(&row, "reader")).unwrap();
        assert_eq!(row["compatible"], comparison.is_compatible(), "{}", row["id"]);
        if let Some(finding) = comparison.findings().first().filter(|_| row["compatible"] == false) {
            assert!(
                comparison.witness(finding, Dialect::Avro).is_some()
                    && !comparison.fixes(finding, None).is_empty(),
                "{}",
                row["id"]
            );
        }
    }
}
