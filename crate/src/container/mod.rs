//! Object container files (specification: "Object Container Files"). The reader and the writer do no I/O:
//! the caller feeds them chunks, so the same code streams a `Blob`, a file or a pipe.

mod block;
mod codec;
mod event;
mod header;
mod iceberg;
mod part;
mod reader;
mod search;
mod source;
mod table;
mod writer;

pub use block::Form;
pub use codec::Codec;
pub use event::Event;
pub use header::Header;
pub use reader::Reader;
pub use table::Table;
pub use writer::Writer;
