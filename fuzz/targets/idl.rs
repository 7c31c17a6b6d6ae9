//! Two texts around a form feed, in IDL or whatever else people paste: reading, quick fixes, printing and fixes.
//! The second can be imported by the first.
#![no_main]
use avro_playground::compare::Comparison;
use avro_playground::load::{Root, files};
use avro_playground::locate::{Pane, schema_problems};
use avro_playground::schema::{Schema, SchemaText};
use std::rc::Rc;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (first, second) = text.split_once('\u{c}').unwrap_or((text, text));
    let other = SchemaText { name: "a.avdl".to_owned(), text: second.to_owned() };
    let writer = Rc::new(Schema::load(files(first.into(), &[other]), Root::Preferred("Order")));
    let reader = Rc::new(Schema::analyse(second, &[]));
    schema_problems(&writer, Pane::Writer);
    if !writer.is_usable() || !reader.is_usable() {
        return;
    }
    if reader.mistakes.is_empty() && reader.nodes().len() < 100 {
        let printed = Schema::parse_lenient(&reader.to_avsc(), &[]).unwrap();
        assert_eq!(printed.canonical_form(), reader.canonical_form());
    }
    let Ok(comparison) = Comparison::new(&writer, &reader) else { return };
    for finding in comparison.findings().iter().take(3) {
        comparison.fixes(finding, None);
    }
});
