//! Two schemas, on a line each: parsing, printing, findings, witnesses and fixes.
#![no_main]
use avro_playground::changes::Table;
use avro_playground::compare::{Comparison, registry_answer};
use avro_playground::compat::{Severity, Verdict};
use avro_playground::dialect::{Dialect, InputDialect};
use avro_playground::schema::{Schema, Style};
use std::rc::Rc;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (writer, reader) = text.split_once('\n').unwrap_or((text, text));
    let [Ok(writer), Ok(reader)] = [writer, reader].map(|text| Schema::parse_lenient(text, &[]).map(Rc::new))
    else {
        return;
    };
    if writer.mistakes.is_empty() {
        let printed = Schema::parse(&writer.print(writer.root.node, Style::Standalone), &[]).unwrap();
        assert_eq!(printed.canonical_form(), writer.canonical_form());
    }
    let Ok(comparison) = Comparison::new(&writer, &reader) else { return };
    let Some(resolution) = comparison.as_avro() else { return };
    assert_eq!(comparison.is_compatible(), comparison.count(Severity::Breaks) == 0);
    registry_answer(&writer, &reader);
    if let Ok(changes) = Table::between(&writer, &reader) {
        let breaks = changes.iter().any(|change| change.effects[0].verdict == Verdict::Breaks);
        assert_eq!(breaks, !comparison.is_compatible());
    }
    for finding in comparison.findings().iter().take(2) {
        comparison.fixes(finding, None);
        if let Some(witness) = comparison.witness(finding, Dialect::Avro) {
            let bytes = writer.encode(&witness.record, InputDialect::Avro).unwrap();
            assert!(
                finding.rule.severity() != Severity::Breaks
                    || resolution.plan.decode(&bytes, Dialect::Avro).is_err()
            );
        }
    }
});
