//! The case inside a link, and everything that the page can then ask about it. The layers around the case
//! are base64 and zlib, which the browser reads.
#![no_main]
use avro_playground::case::Case;
use avro_playground::check::ReportOptions;
use avro_playground::locate::Pane;
use avro_playground::report::{ChangeFilter, Evaluation, Pointer};

libfuzzer_sys::fuzz_target!(|json: &str| {
    let Ok(case) = serde_json::from_str::<Case>(json) else { return };
    let evaluation = Evaluation::new(case.clone());
    evaluation.summary(10);
    _ = (
        evaluation.sample(),
        evaluation.witness(0, false),
        evaluation.fixes(0, false),
        evaluation.witness(0, true),
        evaluation.fixes(0, true),
        evaluation.line_of(1),
        evaluation.check(None, &ReportOptions { brief: true, cases: true, ..ReportOptions::default() }),
        evaluation.changes(&ChangeFilter { text: String::new(), verdict: None, most: 10 }),
        evaluation.registry_checks(),
        evaluation.round_trip(),
    );
    for target in ["byte", "line", "writer", "reader", "record"] {
        let at = json.len() % if target.len() == 4 { 7 } else { 70 };
        evaluation.focus(
            serde_json::from_str::<Pointer>(&format!(r#"{{"target": "{target}", "at": {at}}}"#)).unwrap(),
        );
    }
    for (pane, text) in [(Pane::Writer, &case.writer), (Pane::Record, &case.record)] {
        evaluation.complete(pane, text);
        avro_playground::json::format(text);
    }
});
