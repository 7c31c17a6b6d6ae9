//! Messages as they travel and as people paste them: notations, framings, and which reading the evidence favours.

mod causes;
#[cfg(feature = "full")]
mod container;
mod digits;
mod dump;
mod escapes;
#[cfg(feature = "full")]
mod file;
mod framing;
mod glue;
mod judge;
mod literals;
mod members;
mod notation;
mod paste;
mod reading;
mod records;
mod suspicions;

pub use causes::has_replacement;
#[cfg(feature = "full")]
pub use container::Unpacked;
#[cfg(feature = "full")]
pub use file::MessageFile;
pub use framing::{Frame, Framing, HeaderPart, frame};
pub use judge::{Evidence, Fit, Judge, Message};
pub use notation::{Notation, Spelling};
pub use paste::{Entry, Paste};
pub use reading::{Reading, Readings};
pub use records::{Gap, Payload, Sequel, read_records};
pub use suspicions::suspicions;
