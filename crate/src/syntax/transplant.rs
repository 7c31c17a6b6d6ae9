//! Names the types that a fix copies from one schema into another, or renames.

use crate::schema::{Clash, Name, Schema};
use hashbrown::HashSet;
use std::cell::RefCell;

pub struct Transplant<'a> {
    pub from: &'a Schema,
    taken: HashSet<&'a str>,
    /// A type that several copies share is defined only once.
    defined: RefCell<HashSet<Name>>,
}

impl<'a> Transplant<'a> {
    pub fn new(from: &'a Schema, into: &'a Schema) -> Self {
        Self { from, taken: into.defined_names().collect(), defined: RefCell::default() }
    }

    /// The name that a copied type gets, and whether it is defined already.
    pub fn place(&self, name: &Name, clash: Clash) -> (Name, bool) {
        let mut name = name.clone();
        while clash == Clash::Move && self.taken.contains(name.full()) {
            name = Name::new(name.short(), [name.namespace(), ".other"].concat().trim_start_matches('.'));
        }
        let is_known = self.taken.contains(name.full()) || !self.defined.borrow_mut().insert(name.clone());
        (name, is_known)
    }
}

/// A name as it is written, with another last part.
pub fn renamed(written: &str, short: &str) -> String {
    [&written[..written.rfind('.').map_or(0, |dot| dot + 1)], short].concat()
}
