//! The Avro engine behind Avro Playground. Each module uses only those listed before it.
//! `docs/architecture.md` has the reasons.

pub mod text;

pub mod error;

pub mod limits;

pub mod builds;

mod buffer;

pub mod json;
mod wire;

pub mod dialect;
pub mod logical;
pub mod schema;

pub mod confluent;
pub mod encode;
mod java_defaults;
pub mod syntax;

pub mod load;
pub mod plan;

pub mod decode;

#[cfg(feature = "full")]
mod deflate;

#[cfg(feature = "full")]
pub mod container;

pub mod message;
pub mod sample;

pub mod compat;

#[cfg(feature = "full")]
pub mod protobuf;
#[cfg(feature = "full")]
pub mod tagged;

pub mod compare;
#[cfg(feature = "full")]
pub mod resolver;

pub mod case;
pub mod locate;

#[cfg(feature = "full")]
pub mod changes;
#[cfg(feature = "full")]
pub mod check;
pub mod report;

#[cfg(feature = "full")]
pub mod formats;

#[cfg(feature = "full")]
pub mod registry;
#[cfg(feature = "full")]
pub mod repository;

pub mod wasm;
