//! Many files, of which any can be the main one. Names are resolved across them once, so that each schema is
//! then loaded from only the files that it needs.

use super::Root;
use super::selection::{Needs, needs_of_each};
use crate::schema::{MistakeKind, Schema, SchemaFile, SchemaText};
use crate::syntax::{self, Declarations};
use hashbrown::HashSet;

pub struct FileSet {
    files: Vec<SchemaFile>,
    needs: Vec<Needs>,
}

impl FileSet {
    pub fn new(texts: impl Iterator<Item = SchemaText>) -> Self {
        let mut files: Vec<SchemaFile> = texts.map(SchemaFile::new).collect();
        let read: Vec<Declarations> =
            (0..).zip(&mut files).map(|(index, file)| syntax::read(file, index)).collect();
        Self { needs: needs_of_each(&files, &read), files }
    }

    pub fn text(&self, file: usize) -> &SchemaText {
        &self.files[file].given
    }

    /// `main`, then every file that it draws on, directly or not, in the order of the set.
    pub fn closure(&self, main: usize) -> Vec<usize> {
        let (mut reached, mut seen, mut done) = (vec![main], HashSet::<_>::from([main]), 0);
        while let Some(&file) = reached.get(done) {
            reached.extend(self.needs[file].used.iter().filter(|&&other| seen.insert(other)));
            done += 1;
        }
        reached[1..].sort_unstable();
        reached
    }

    /// The schema's first files are those of `closure`. A file of several types needs no choice of root.
    pub fn load(&self, closure: &[usize]) -> Schema {
        let mut suggested = self.needs[closure[0]].suggested.clone();
        suggested.retain(|file| !closure.contains(file));
        suggested.sort_unstable();
        suggested.dedup();
        let files = closure.iter().chain(&suggested).map(|&file| SchemaFile::new(self.text(file).clone()));
        let mut schema = Schema::load(files.collect(), Root::Default);
        schema.mistakes.retain(|it| !matches!(it.kind, MistakeKind::RootNeeded(_) | MistakeKind::NoTypes));
        schema
    }
}
