//! Two schemas on a line each, then bytes in any framing.
#![no_main]
use avro_playground::case::Case;
use avro_playground::message::Notation;
use avro_playground::report::Evaluation;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [writer, reader, bytes] = data.splitn(3, |&byte| byte == b'\n').collect::<Vec<_>>()[..] else {
        return;
    };
    let [writer, reader] = [writer, reader].map(|text| String::from_utf8_lossy(text).into_owned());
    let bytes = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
    let evaluation =
        Evaluation::new(Case { writer, reader, bytes, notation: Some(Notation::Hex), ..Case::default() });
    let report = evaluation.summary(10);
    if report.rows.len() == report.row_count {
        assert_eq!(
            report.rows.iter().fold(0, |offset, row| if row.offset == offset {
                offset + row.length
            } else {
                u32::MAX / 2
            }) as usize,
            report.byte_count
        );
    }
    evaluation.round_trip();
    evaluation.first_record().map(|(plan, record)| avro_playground::formats::in_every_format(plan, record));
});
