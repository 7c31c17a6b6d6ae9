//! Two `.proto` texts and a record, with form feeds between: reading, quick fixes, encoding, findings and fixes.
//! The second text can be imported by the first.
#![no_main]
use avro_playground::case::Case;
use avro_playground::check::ReportOptions;
use avro_playground::locate::Pane;
use avro_playground::report::{ChangeFilter, Evaluation};
use avro_playground::schema::SchemaText;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut parts = text.splitn(3, '\u{c}').map(str::to_owned);
    let [writer, reader, record] = std::array::from_fn(|_| parts.next().unwrap_or_default());
    let references = vec![SchemaText { name: "a.proto".to_owned(), text: reader.clone() }];
    let root = writer.contains("Order").then(|| "Order".to_owned());
    let case = Case { writer, reader, record, references, root, ..Case::default() };
    let evaluation = Evaluation::new(case.clone());
    evaluation.summary(10);
    for reverse in [false, true] {
        _ = (evaluation.witness(0, reverse), evaluation.fixes(0, reverse));
    }
    _ = (
        evaluation.sample(),
        evaluation.check(None, &ReportOptions { brief: true, ..ReportOptions::default() }),
        evaluation.changes(&ChangeFilter { text: String::new(), verdict: None, most: 10 }),
        evaluation.registry_checks(),
        evaluation.round_trip(),
        evaluation.complete(Pane::Writer, &case.writer),
        evaluation.complete(Pane::Record, &case.record),
    );
});
