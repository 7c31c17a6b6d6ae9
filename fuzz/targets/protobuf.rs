//! One byte that picks a writer and a reader from `fuzz/protobuf`, then any bytes as a message.
#![no_main]
use avro_playground::case::Case;
use avro_playground::error::ErrorKind;
use avro_playground::load::{Root, files};
use avro_playground::message::Notation;
use avro_playground::protobuf::{Codec, Explanation};
use avro_playground::report::{Evaluation, Pointer};
use avro_playground::schema::Schema;

const TEXTS: [&str; 3] = [
    include_str!("../protobuf/proto3.proto"),
    include_str!("../protobuf/proto2.proto"),
    include_str!("../protobuf/well-known.proto"),
];

thread_local! {
    static SCHEMAS: [Schema; 3] = TEXTS.map(|text| Schema::load(files(text.into(), &[]), Root::named(Some("Order"))));
}

fn read_and_write_back(codec: Codec, has_well_known_types: bool, bytes: &[u8]) {
    let decoded = codec.decode(bytes, 0);
    codec.trace(bytes, 0);
    for root in [Some(codec.id), None] {
        let explanation = Explanation::new(codec.model, root, bytes, 0);
        let end = explanation.pieces.iter().fold(0, |at, piece| {
            assert_eq!(piece.bytes.start, at);
            piece.bytes.end
        });
        assert!(decoded.is_err() || end as usize == bytes.len());
    }
    let Ok(json) = decoded else { return };
    if let Err(error) = serde_json::from_str::<&serde_json::value::RawValue>(&json) {
        panic!("{error}: {json}");
    }
    assert_eq!(codec.decode(&codec.resave(bytes).unwrap(), 0).unwrap(), json);
    match codec.encode(&json) {
        Ok(again) => assert_eq!(codec.decode(&again, 0).unwrap(), json),
        // A well-known value that has no JSON form is printed by its fields, which is not a record.
        Err(error) => {
            assert!(error.kind == ErrorKind::Limit || has_well_known_types, "{json}")
        }
    }
}

fn show_on_the_page(writer: &str, reader: &str, bytes: &[u8]) {
    let evaluation = Evaluation::new(Case {
        writer: writer.to_owned(),
        reader: reader.to_owned(),
        root: Some("Order".to_owned()),
        bytes: bytes.iter().map(|byte| format!("{byte:02x}")).collect(),
        notation: Some(Notation::Hex),
        ..Case::default()
    });
    let report = evaluation.summary(10);
    let end = evaluation.rows(0, report.row_count).iter().fold(0, |at, row| {
        assert_eq!(row.offset, at);
        at + row.length
    });
    assert_eq!(end as usize, report.byte_count);
    evaluation.lines(0, report.line_count);
    evaluation.round_trip();
    for target in ["byte", "line"] {
        let pointer = serde_json::json!({"target": target, "at": bytes.len() / 2});
        evaluation.focus(serde_json::from_value::<Pointer>(pointer).unwrap());
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [choice, bytes @ ..] = data else { return };
    // A side's fourth choice is no schema.
    let [writer, reader] = [choice % 4, choice / 4 % 4].map(usize::from);
    SCHEMAS.with(|schemas| {
        if let Some(schema) = schemas.get(writer) {
            assert!(schema.is_usable());
            read_and_write_back(Codec::of(schema).unwrap().unwrap(), TEXTS[writer].contains("google"), bytes);
        }
    });
    // The page parses and compares the schemas each time, which is far slower, so seven inputs in eight skip it.
    // A flag would not do: the fuzzer would set it on nearly all, for the extra coverage.
    if data.iter().fold(0, |all, byte| all ^ byte) % 8 == 0 {
        let [writer, reader] = [writer, reader].map(|side| TEXTS.get(side).copied().unwrap_or_default());
        show_on_the_page(writer, reader, bytes);
    }
});
