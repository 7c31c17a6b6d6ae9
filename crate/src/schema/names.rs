//! Names and namespaces (specification: "Names"), and finding one among many.

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use std::hash::BuildHasher;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Name {
    full: String,
    short_start: usize,
}

impl Name {
    /// A name with a dot is already full, and a leading dot asks for no namespace.
    pub fn new(name: &str, namespace: &str) -> Self {
        match name.rsplit_once('.').unwrap_or((namespace, name)) {
            ("", short) => Self { full: short.to_owned(), short_start: 0 },
            (namespace, short) => {
                Self { full: [namespace, ".", short].concat(), short_start: namespace.len() + 1 }
            }
        }
    }

    pub fn full(&self) -> &str {
        &self.full
    }

    pub fn short(&self) -> &str {
        &self.full[self.short_start..]
    }

    pub fn namespace(&self) -> &str {
        &self.full[..self.short_start.saturating_sub(1)]
    }

    /// How to write this name so that it means the same inside `namespace`.
    pub fn seen_from(&self, namespace: &str) -> String {
        match self.namespace() {
            own if own == namespace => self.short().to_owned(),
            "" => format!(".{}", self.full),
            _ => self.full.clone(),
        }
    }
}

pub enum Legality {
    Legal,
    /// Letters beyond ASCII, which only Avro Java accepts.
    Unportable,
    Illegal,
}

pub fn legality(name: &str) -> Legality {
    if name.is_empty() || name.starts_with(char::is_numeric) {
        Legality::Illegal
    } else if name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
        Legality::Legal
    } else if name.chars().all(|character| character.is_alphanumeric() || character == '_') {
        Legality::Unportable
    } else {
        Legality::Illegal
    }
}

/// Positions by name, for a list that keeps the names itself.
#[derive(Debug, Default)]
pub struct NameIndex(HashTable<u32>);

#[inline(always)]
fn hash(name: &str) -> u64 {
    FixedState::default().hash_one(name.as_bytes())
}

impl NameIndex {
    /// Also returns the position of each name that repeats an earlier one.
    pub fn new<'a>(length: usize, name_at: &dyn Fn(usize) -> &'a str) -> (Self, Vec<usize>) {
        let mut table = HashTable::with_capacity(length);
        let mut repeats = Vec::new();
        for index in 0..length {
            let name = name_at(index);
            let name_of = |other: &u32| name_at(*other as usize);
            match table.entry(hash(name), |other| name_of(other) == name, |other| hash(name_of(other))) {
                Entry::Occupied(_) => repeats.push(index),
                Entry::Vacant(vacant) => drop(vacant.insert(index as u32)),
            }
        }
        (Self(table), repeats)
    }

    #[inline]
    pub fn find<'a>(&self, name: &str, name_at: impl Fn(usize) -> &'a str) -> Option<usize> {
        self.0.find(hash(name), |&index| name_at(index as usize) == name).map(|&index| index as usize)
    }
}
