//! The schema files of a folder at one time. Each is loaded as a schema only when that is asked for.

use super::RepositoryFile;
use crate::load::FileSet;
use crate::schema::{Schema, SchemaText, Syntax};
use hashbrown::{HashMap, HashSet};
use std::cell::OnceCell;

pub struct Tree {
    set: FileSet,
    entries: Vec<Entry>,
    by_path: HashMap<String, usize>,
}

pub struct Entry {
    pub is_reference: bool,
    pub is_garbled: bool,
    closure: OnceCell<Vec<usize>>,
    schema: OnceCell<Schema>,
}

impl Tree {
    /// A file that `like` has too is not parsed again.
    pub fn new(mut files: Vec<RepositoryFile>, like: Option<&Self>) -> Self {
        files.sort_by(|a, b| (&a.name, a.is_reference).cmp(&(&b.name, b.is_reference)));
        files.dedup_by(|a, b| a.name == b.name);
        let entry = |&RepositoryFile { is_reference, is_garbled, .. }: &RepositoryFile| Entry {
            is_reference,
            is_garbled,
            closure: OnceCell::new(),
            schema: OnceCell::new(),
        };
        Self {
            entries: files.iter().map(entry).collect(),
            by_path: files.iter().map(|file| file.name.clone()).zip(0..).collect(),
            set: FileSet::new(files.into_iter().map(|RepositoryFile { name, text, .. }| {
                let other = like.and_then(|tree| Some((&tree.set, tree.at(&name)?)));
                (SchemaText { name, text }, other)
            })),
        }
    }

    pub fn names_in(&self, file: usize) -> impl Iterator<Item = &str> {
        self.set.names_in(file)
    }

    pub fn is_proto(&self, file: usize) -> bool {
        self.set.syntax(file) == Syntax::Proto
    }

    pub fn defined_names(&self) -> HashSet<String> {
        self.files().flat_map(|file| self.set.names_in(file)).map(str::to_owned).collect()
    }

    pub fn is_broken(&self, file: usize) -> bool {
        self.entries[file].is_garbled || self.set.is_broken(file)
    }

    pub fn files(&self) -> std::ops::Range<usize> {
        0..self.entries.len()
    }

    pub fn checked(&self) -> impl Iterator<Item = usize> {
        self.files().filter(|&file| !self.entries[file].is_reference)
    }

    pub fn entry(&self, file: usize) -> &Entry {
        &self.entries[file]
    }

    pub fn path(&self, file: usize) -> &str {
        &self.set.text(file).name
    }

    pub fn text(&self, file: usize) -> &str {
        &self.set.text(file).text
    }

    pub fn at(&self, path: &str) -> Option<usize> {
        self.by_path.get(path).copied()
    }

    /// The file, then all that it draws on.
    pub fn closure(&self, file: usize) -> &[usize] {
        self.entries[file].closure.get_or_init(|| self.set.closure(file))
    }

    pub fn schema(&self, file: usize) -> &Schema {
        self.entries[file].schema.get_or_init(|| self.set.load(self.closure(file)))
    }
}
