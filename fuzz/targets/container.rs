//! Any bytes as a container file, and as JSON to write to one.
#![no_main]
use avro_playground::container::{Codec, Event, Form, Reader, Writer};
use avro_playground::dialect::{Dialect, InputDialect};
use avro_playground::schema::Schema;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (mut reader, mut chunks, mut out) =
        (Reader::new(None, Dialect::Plain, Form::Readable), data.chunks(500), Vec::new());
    loop {
        match reader.next(&mut out) {
            Err(_) | Ok(Event::Done) => break,
            Ok(Event::NeedsInput) => match chunks.next() {
                Some(chunk) => reader.push(chunk),
                None => reader.end(),
            },
            Ok(Event::Records { .. }) => {
                let (table, lines) = (reader.table().unwrap(), std::str::from_utf8(&out).unwrap());
                table.matching(lines, "\"a");
                lines.lines().for_each(|line| drop(table.cells(line)));
            }
            Ok(_) => {}
        }
    }
    let schema = Schema::parse(r#"["int", "string", {"type": "array", "items": "int"}]"#, &[]).unwrap();
    let mut writer = Writer::new(schema.into(), Codec::Null, InputDialect::Auto, [7; 16]).unwrap();
    _ = data.chunks(5).map(Some).chain([None]).try_for_each(|chunk| writer.write(chunk).map(drop));
});
