//! The only binding to JavaScript. It converts and forwards, and holds no Avro logic.

#[cfg(feature = "full")]
mod container;
mod convert;
mod evaluation;
#[cfg(feature = "full")]
mod exchange;
#[cfg(feature = "full")]
mod files;
#[cfg(feature = "full")]
mod library;
mod memory;
#[cfg(feature = "full")]
mod registry;

pub use evaluation::EvaluationHandle;
