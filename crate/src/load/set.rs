//! Many files, of which any can be the main one. Names are resolved across them once, so that each schema is
//! then loaded from only the files that it needs.

use super::Root;
use super::selection::{Needs, needs_of_each};
use crate::schema::{MistakeKind, MistakeLevel, Node, Schema, SchemaFile, SchemaText, Syntax, WHOLE_FILE};
use crate::syntax::{self, Declarations};
use hashbrown::HashSet;
use std::rc::Rc;

pub struct FileSet {
    files: Vec<SchemaFile>,
    read: Vec<Rc<Declarations>>,
    needs: Vec<Needs>,
}

impl FileSet {
    /// Each text can come with a file of another set, whose reading serves again if its text is the same.
    pub fn new<'a>(texts: impl Iterator<Item = (SchemaText, Option<(&'a Self, usize)>)>) -> Self {
        let read = |(text, other): (SchemaText, Option<(&Self, usize)>)| {
            let mut file = SchemaFile::new(text);
            let read = match other.filter(|(set, at)| *set.text(*at) == file.given) {
                Some((set, at)) => {
                    (file.syntax, file.is_kept) = (set.files[at].syntax, true);
                    file.proto = set.files[at].proto.clone();
                    set.read[at].clone()
                }
                None => Rc::new(syntax::read(&mut file, 0)),
            };
            (file, read)
        };
        let (files, read): (Vec<SchemaFile>, Vec<Rc<Declarations>>) = texts.map(read).unzip();
        let needs = needs_of_each(&files, &read.iter().map(Rc::as_ref).collect::<Vec<_>>());
        Self { files, read, needs }
    }

    /// Whether it is plain, without loading it, that a mistake leaves the file's bytes undefined.
    pub fn is_broken(&self, file: usize) -> bool {
        let mistakes = &self.read[file].mistakes;
        self.needs[file].is_unmet || mistakes.iter().any(|it| it.kind.level() == MistakeLevel::Fatal)
    }

    pub fn names_in(&self, file: usize) -> impl Iterator<Item = &str> {
        self.read[file].nodes.iter().filter_map(Node::full_name)
    }

    pub fn syntax(&self, file: usize) -> Syntax {
        self.files[file].syntax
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
        let files = closure.iter().chain(&suggested).map(|&index| {
            let mut file = SchemaFile::new(self.text(index).clone());
            (file.is_kept, file.proto) = (self.files[index].is_kept, self.files[index].proto.clone());
            file
        });
        let mut schema = Schema::load(files.collect(), Root::Preferred(WHOLE_FILE));
        schema.mistakes.retain(|it| !matches!(it.kind, MistakeKind::RootNeeded(_) | MistakeKind::NoTypes));
        schema
    }
}
