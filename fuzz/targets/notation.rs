//! Any text in the Bytes tab.
#![no_main]
use avro_playground::case::Case;
use avro_playground::report::Evaluation;

libfuzzer_sys::fuzz_target!(|bytes: &str| {
    // A dump's `*` can repeat a line up to 64 MiB, which takes minutes in an instrumented build.
    let mut offsets = bytes.split('*').skip(1).filter_map(|rest| rest.split_whitespace().next());
    if offsets.any(|offset| offset.trim_start_matches('0').len() > 4) {
        return;
    }
    let writer = r#"{"type": "map", "values": ["null", "string", "long"]}"#.to_owned();
    let evaluation = Evaluation::new(Case { writer, bytes: bytes.to_owned(), ..Case::default() });
    evaluation.summary(10);
    evaluation.decoded(1);
});
