//! A rehearsal of Confluent's Schema Registry, with what it lacks: named consumers, proposals and a log.
//! It is a pure model. The caller supplies the time, and keeps the workspace's text wherever it likes.

mod actions;
mod history;
mod import;
mod import_files;
mod import_idl;
mod import_protos;
mod import_review;
mod log;
mod lookup;
mod migration;
mod producer;
mod proposals;
mod proto_references;
mod providers;
mod references;
mod refusals;
mod review;
mod review_summary;
mod schemas;
mod settings;
mod store;
pub(crate) mod version_order;
mod views;

pub use actions::{Action, Outcome, Stamp};
pub use history::{FieldEvent, MatrixCell};
pub use log::LogEntry;
pub use lookup::WriterMatch;
pub use producer::{Producer, Production};
pub use references::{DraftView, ReferenceChoice};
pub use review::{Review, SubjectCheck};
pub use schemas::Draft;
pub use store::Store;
pub use version_order::version_order;
pub use views::{Overview, SubjectView};

use crate::error::Error;
use hashbrown::HashMap;
use refusals::Refusal;
use std::cell::RefCell;
use std::rc::Rc;

/// Each schema's id, by context and GUID. It is built when first needed.
type Ids = HashMap<(String, [u8; 16]), u32>;

#[derive(Default)]
pub struct Workspace {
    store: Store,
    /// Versions that have been parsed, by subject and number.
    parsed: RefCell<HashMap<(String, u32), Rc<schemas::Parsed>>>,
    ids: RefCell<Option<Ids>>,
}

impl Workspace {
    pub fn parse(text: &str) -> Result<Self, Error> {
        Ok(Self { store: Store::parse(text)?, ..Self::default() })
    }

    pub fn text(&self) -> String {
        self.store.text()
    }
}
