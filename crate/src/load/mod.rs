//! Makes a schema from a set of named files: reads each once, chooses those that it needs, joins their
//! names, checks the defaults, and finds the root. Every mistake is listed, so that all can be shown at once.

mod defaults;
mod definers;
mod link;
mod names;
#[cfg(feature = "full")]
mod proto;
mod repairs;
mod root;
mod selection;
#[cfg(feature = "full")]
mod set;

pub use definers::{Definers, Definition};
#[cfg(feature = "full")]
pub use proto::matches as proto_matches;
pub use root::Root;
#[cfg(feature = "full")]
pub use set::FileSet;

use crate::error::Error;
use crate::limits::{LISTED_PROBLEMS, SCHEMA_FILES, SCHEMA_FILES_SIZE, SCHEMA_SIZE};
use crate::schema::{FileRole, Mistake, MistakeKind, MistakeLevel, Node, Schema, SchemaFile, SchemaText};
use crate::syntax::{self, Declarations};
use crate::text::Span;

/// The main file, then the references.
pub fn files(main: SchemaText, references: &[SchemaText]) -> Vec<SchemaFile> {
    std::iter::once(main).chain(references.iter().cloned()).map(SchemaFile::new).collect()
}

pub fn check_size(files: &[SchemaFile]) -> Result<(), Error> {
    SCHEMA_FILES.check(files.len())?;
    SCHEMA_SIZE.check(files.first().map_or(0, |main| main.given.text.len()))?;
    SCHEMA_FILES_SIZE.check(files.iter().map(|file| file.given.text.len()).sum())
}

impl Schema {
    /// Takes in as much as it can. Use the result only if it `is_usable`.
    pub fn load(mut files: Vec<SchemaFile>, root: Root) -> Self {
        if let Err(error) = check_size(&files) {
            let mistakes = vec![Mistake::new(Span::default(), MistakeKind::Unreadable(error))];
            let nodes = vec![Node::placeholder()].into();
            return Self { nodes, files: files.into(), mistakes, ..Self::default() };
        }
        let read =
            |(index, file): (u32, &mut SchemaFile)| match index > 0 && file.given.text.trim().is_empty() {
                true => Declarations::default(),
                false => syntax::read(file, index),
            };
        let read: Vec<Declarations> = (0..).zip(&mut files).map(read).collect();
        let mut schema = match files[0].syntax {
            #[cfg(feature = "full")]
            crate::schema::Syntax::Proto => proto::load(files, &read),
            _ => Self::of_avro(files, read),
        };
        root::choose(&mut schema, root);
        schema.mistakes.sort_by_cached_key(|mistake| mistake.span.position());
        // A long list still keeps the gravest mistake, since that decides the outcome.
        let gravest = schema.mistakes.iter().map(|mistake| mistake.kind.level()).max();
        let decisive = schema.mistakes.iter().position(|mistake| Some(mistake.kind.level()) == gravest);
        let mut index = 0..;
        schema
            .mistakes
            .retain(|_| index.next().is_some_and(|index| index < LISTED_PROBLEMS || Some(index) == decisive));
        schema
    }

    fn of_avro(mut files: Vec<SchemaFile>, read: Vec<Declarations>) -> Self {
        let (roles, selection) = selection::select(&files, &read.iter().collect::<Vec<_>>());
        files.iter_mut().zip(roles).for_each(|(file, role)| file.role = role);
        for &suspect in &selection.suspects {
            files[suspect].role = files[suspect].role.max(FileRole::Used);
        }
        let mut schema = Self { files: files.into(), ..Self::default() };
        let counts = link::link(&mut schema, read, selection);
        defaults::check(&mut schema);
        schema.mistakes.retain(|mistake| counts[mistake.span.file as usize]);
        schema
    }

    /// For one text, and references that have no names.
    pub fn analyse(text: &str, references: &[String]) -> Self {
        let references: Vec<SchemaText> = references.iter().map(|text| text.as_str().into()).collect();
        Self::load(files(text.into(), &references), Root::Default)
    }

    /// Fails at the first mistake.
    pub fn parse(text: &str, references: &[String]) -> Result<Self, Error> {
        Self::analyse(text, references).without(MistakeLevel::Tolerated)
    }

    /// Fails only at a mistake that leaves the bytes undefined.
    pub fn parse_lenient(text: &str, references: &[String]) -> Result<Self, Error> {
        Self::analyse(text, references).without(MistakeLevel::Fatal)
    }

    fn without(self, level: MistakeLevel) -> Result<Self, Error> {
        self.first_mistake(level).map(|mistake| self.explain(mistake)).map_or(Ok(self), Err)
    }

    /// The references that it draws on, by their positions among its files.
    pub fn used_files(&self) -> impl Iterator<Item = usize> {
        (1..self.files.len()).filter(|&index| self.files[index].role != FileRole::Unused)
    }
}

/// The full names of the types that a text defines, whatever else is wrong with it.
pub fn names_defined_in(text: &SchemaText) -> Vec<String> {
    let nodes = syntax::read(&mut SchemaFile::new(text.clone()), 0).nodes;
    nodes.iter().filter_map(Node::full_name).map(str::to_owned).collect()
}

/// The paths that a text imports, from the same folder as its own name.
#[cfg(feature = "full")]
pub fn imports_of(text: SchemaText) -> Vec<String> {
    import_places(text).into_iter().filter_map(|places| places.into_iter().next()).collect()
}

/// For each import, the paths at which its file could be, the likeliest first.
#[cfg(feature = "full")]
pub fn import_places(text: SchemaText) -> Vec<Vec<String>> {
    let mut file = SchemaFile::new(text);
    let (imports, name) = (syntax::read(&mut file, 0).imports, &file.given.name);
    if file.syntax != crate::schema::Syntax::Proto {
        return imports.iter().map(|import| vec![crate::text::paths::resolve(name, &import.path)]).collect();
    }
    let package = syntax::proto::heading(file.text(), 0).package;
    let own = imports.iter().filter(|import| syntax::proto::builtin(&import.path).is_none());
    own.map(|import| proto::places(name, &package, &import.path)).collect()
}

/// The files that no other imports or takes a type from, and so could be the schema of the whole set.
pub fn entry_files(texts: &[SchemaText]) -> Result<Vec<usize>, Error> {
    let mut files: Vec<SchemaFile> = texts.iter().cloned().map(SchemaFile::new).collect();
    check_size(&files)?;
    let read: Vec<Declarations> =
        (0..).zip(&mut files).map(|(index, file)| syntax::read(file, index)).collect();
    Ok(selection::unused_by_others(&files, &read.iter().collect::<Vec<_>>()))
}
