//! Brings a workspace file of an older format up to date. Format 3 only adds to format 2, which so needs nothing.

use super::log::{LogEntry, LogEvent};

/// Format 1 kept a deletion only as a sentence, whose wording is therefore part of that format.
pub fn from_format_1(log: &mut [LogEntry]) {
    for entry in log.iter_mut().filter(|entry| entry.action == "deleted") {
        let version = entry.what.split(' ').nth(1).and_then(|number| number.parse().ok());
        let permanent = entry.what.ends_with(" was deleted for good.");
        entry.event = version.map(|version| LogEvent::Deleted { version, permanent });
    }
}
