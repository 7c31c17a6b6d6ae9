//! Messages as they travel and as people paste them: notations, framings, and which reading the evidence favours.

mod causes;
mod dump;
#[cfg(feature = "full")]
mod file;
mod framing;
mod glue;
mod notation;
mod paste;
mod reading;

pub use causes::{likely_cause, suspicions};
#[cfg(feature = "full")]
pub use file::MessageFile;
pub use framing::{Frame, Framing, HeaderPart, frame};
pub use notation::Notation;
pub use paste::{Message, Paste};
pub use reading::{Reading, Readings, read_records};
