//! Chooses the files that a schema needs, and the definition behind each name. A name is sought in its own
//! file, then in what that imports, then in the main file, and then in the nearest folder that defines it.

use super::names::{likely_meant, unknown_type};
use super::{Definers, Definition};
use crate::builds::IS_FULL;
use crate::limits::SUGGESTIONS;
use crate::schema::{FileRole, IdlMistake, Mistake, MistakeKind, Name, SchemaFile, SchemaText, Syntax};
use crate::syntax::{Declarations, Import, Mention};
use crate::text::{Span, paths};
use hashbrown::HashMap;

#[derive(Default)]
pub struct Selection {
    /// For each file that is used, what each of its mentions stands for.
    pub targets: Vec<Vec<Option<Definition>>>,
    /// Definitions that are equally near to a mention, and so must agree.
    pub ties: Vec<(Span, [Definition; 2])>,
    /// Files that could not be read, and might have defined a name that was sought.
    pub suspects: Vec<usize>,
    pub unknown_names: Vec<Name>,
    pub mistakes: Vec<Mistake>,
}

struct Selector<'a> {
    files: &'a [SchemaFile],
    read: &'a [&'a Declarations],
    definers: Definers<'a>,
    roles: Vec<FileRole>,
    /// Each file in use, in the order that it was reached.
    reached: Vec<usize>,
    /// The files that each one imports, once that has been worked out.
    imported: Vec<Option<Vec<usize>>>,
    unread: Vec<usize>,
    out: Selection,
}

/// Gives each file its role.
pub fn select(files: &[SchemaFile], read: &[&Declarations]) -> (Vec<FileRole>, Selection) {
    let mut selector = Selector::new(files, read);
    let own = selector.closure(0);
    (0..files.len()).filter(|&file| own[file]).for_each(|file| selector.reach(file, FileRole::Own));
    (0..files.len())
        .filter(|&file| files[file].is_required)
        .for_each(|file| selector.reach(file, FileRole::Used));
    let mut done = 0;
    while let Some(&file) = selector.reached.get(done) {
        let imported = (!own[file]).then(|| selector.closure(file));
        selector.resolve(file, imported.as_ref().unwrap_or(&own));
        done += 1;
    }
    (selector.roles, selector.out)
}

/// The files that one draws on directly, each once.
#[derive(Default)]
pub struct Needs {
    pub used: Vec<usize>,
    /// Those that define what a name that is unknown was probably meant to be.
    pub suggested: Vec<usize>,
    /// Whether it uses a name that no file defines.
    pub is_unmet: bool,
}

/// For each file, as if it were the main one.
pub fn needs_of_each(files: &[SchemaFile], read: &[&Declarations]) -> Vec<Needs> {
    let (mut selector, none, mut suggestions) =
        (Selector::new(files, read), vec![false; files.len()], 0..SUGGESTIONS);
    let needs_of = |(file, declarations): (usize, &&Declarations)| {
        let imported = (!declarations.imports.is_empty()).then(|| selector.closure(file));
        let mut needs =
            Needs { used: selector.imported[file].clone().unwrap_or_default(), ..Needs::default() };
        for mention in &declarations.mentions {
            let imported = imported.as_ref().unwrap_or(&none);
            let found = selector.nearest(file, mention, imported);
            needs.is_unmet |= found.is_empty();
            needs.used.extend(found.iter().map(|definition| definition.file));
            let meant = (found.is_empty() && suggestions.next().is_some())
                .then(|| likely_meant(&mention.written, files[file].syntax, &selector.definers));
            let meant = meant.flatten().map(|meant| selector.definers.called(meant));
            needs.suggested.extend(meant.flatten().map(|definition| definition.file));
        }
        needs.used.retain(|&other| other != file);
        needs.used.sort_unstable();
        needs.used.dedup();
        needs
    };
    read.iter().enumerate().map(needs_of).collect()
}

/// Also has those that cannot be read, since they may be what the user is after. If files all use each other,
/// it has them all.
pub fn unused_by_others(files: &[SchemaFile], read: &[&Declarations]) -> Vec<usize> {
    let mut is_used = vec![false; files.len()];
    needs_of_each(files, read).iter().flat_map(|needs| &needs.used).for_each(|&file| is_used[file] = true);
    let are_all_used = is_used.iter().all(|&is_used| is_used);
    (0..files.len()).filter(|&file| are_all_used || !is_used[file]).collect()
}

impl<'a> Selector<'a> {
    fn new(files: &'a [SchemaFile], read: &'a [&'a Declarations]) -> Self {
        let mut definers = Definers::default();
        read.iter().enumerate().for_each(|(file, own)| definers.add(file, &own.nodes, &own.outermost));
        Self {
            files,
            read,
            definers,
            roles: vec![FileRole::Unused; files.len()],
            reached: Vec::new(),
            imported: vec![None; files.len()],
            unread: (0..files.len()).filter(|&file| !read[file].is_read()).collect(),
            out: Selection { targets: vec![Vec::new(); files.len()], ..Selection::default() },
        }
    }

    fn reach(&mut self, file: usize, role: FileRole) {
        if self.roles[file] == FileRole::Unused {
            self.roles[file] = role;
            self.reached.push(file);
        }
    }

    /// Whether each file is `start` or is imported by it, directly or not.
    fn closure(&mut self, start: usize) -> Vec<bool> {
        let (mut is_in, mut waiting, read) = (vec![false; self.files.len()], vec![start], self.read);
        while let Some(file) = waiting.pop() {
            // Only IDL imports, and the small build reads none.
            if !std::mem::replace(&mut is_in[file], true) && IS_FULL {
                let known = self.imported[file].take();
                let imported = known.unwrap_or_else(|| {
                    read[file].imports.iter().filter_map(|import| self.import(file, import)).collect()
                });
                waiting.extend(self.imported[file].insert(imported).iter());
            }
        }
        is_in
    }

    fn import(&mut self, from: usize, import: &Import) -> Option<usize> {
        #[cfg(feature = "full")]
        if self.files[from].syntax == Syntax::Proto {
            return super::proto::matches(self.files, from, &import.path).first().copied();
        }
        let file = self.find(from, import)?;
        let (keyword, span) = import.keyword;
        let meant = Import::keyword_for(self.files[file].syntax);
        if self.read[file].is_read() && keyword != meant {
            let kind = MistakeKind::Idl(IdlMistake::ImportKind(meant));
            self.out.mistakes.push_mut(Mistake::new(span, kind)).meaning(Some(meant));
        }
        Some(file)
    }

    /// Where the path leads to no file, it falls back on the only one whose path ends alike. That stands for
    /// Java's classpath, and serves files that came without their folders.
    fn find(&mut self, from: usize, Import { path, span, .. }: &Import) -> Option<usize> {
        let (files, own_name) = (self.files, &self.files[from].given.name);
        let (resolved, written) = (paths::resolve(own_name, path), paths::parts(path));
        let resolved = paths::parts(&resolved);
        let namesakes = || {
            let named = (0..files.len())
                .filter(|&file| files[file].given.name.ends_with(written.last().unwrap_or(&"/")));
            named.map(|file| (file, paths::parts(&files[file].given.name)))
        };
        if let Some((file, _)) = namesakes().find(|(_, name)| *name == resolved) {
            return Some(file);
        }
        let alike: Vec<_> = namesakes()
            .filter(|(file, name)| *file != from && (name.ends_with(&written) || written.ends_with(name)))
            .collect();
        let (found, kind) = match &alike[..] {
            [(file, _)] if own_name.is_empty() => (Some(*file), None),
            [(file, _)] => (
                Some(*file),
                Some(MistakeKind::ImportFoundElsewhere { path: path.clone(), file: *file as u32 }),
            ),
            // A text with no name may be the one.
            [] if (1..files.len()).any(|file| {
                file != from && files[file].given.name.is_empty() && self.read[file].is_read()
            }) =>
            {
                (None, None)
            }
            _ => (None, Some(MistakeKind::MissingImport(path.clone()))),
        };
        self.out.mistakes.extend(kind.map(|kind| Mistake::new(*span, kind)));
        found
    }

    /// How it is tied to the file and ranked, and then how many folders away it is.
    fn distance(&self, from: usize, to: usize, imported: &[bool]) -> (impl Ord + use<>, (usize, usize)) {
        let [own, other] = [from, to].map(|file| &self.files[file].given.name);
        let folders = if IS_FULL { paths::distance(own, other) } else { (0, 0) };
        (([to != from, !imported[to], self.roles[to] != FileRole::Own], self.files[to].rank), folders)
    }

    /// A copy inside another type may be stale. So if it is nearer than the type's own file, the two must agree.
    fn definitions(&self, file: usize, name: &str, imported: &[bool]) -> Vec<Definition> {
        if let Some(own) = self.definers.in_file(name, file) {
            return vec![own];
        }
        let distance = |other| self.distance(file, other, imported);
        let mut found = self.definers.nearest(name, distance);
        if let Some(copy) = found.first().filter(|copy| copy.is_nested).map(|it| it.file) {
            found.extend(
                self.definers.home(name, distance).filter(|home| distance(home.file).0 == distance(copy).0),
            );
        }
        found
    }

    fn nearest(&self, file: usize, mention: &Mention, imported: &[bool]) -> Vec<Definition> {
        let nearest = |name: &str| self.definitions(file, name, imported);
        let comes_first = |found: &[Definition]| {
            found.first().is_some_and(|it| it.file != file || it.start < mention.span.start)
        };
        let by_full_name = nearest(mention.name.full());
        if self.files[file].syntax == Syntax::Idl || comes_first(&by_full_name) {
            return by_full_name;
        }
        // As in Avro Java, a short name falls back to the type that has no namespace.
        let as_written = nearest(&mention.written);
        if by_full_name.is_empty() || comes_first(&as_written) { as_written } else { by_full_name }
    }

    fn resolve(&mut self, file: usize, imported: &[bool]) {
        (0..imported.len())
            .filter(|&other| imported[other])
            .for_each(|other| self.reach(other, FileRole::Used));
        let (mut elsewhere, read) = (HashMap::<&str, Definition>::new(), self.read);
        for mention in &read[file].mentions {
            let target =
                elsewhere.get(mention.name.full()).copied().or_else(|| self.target(file, mention, imported));
            elsewhere.extend(
                target.filter(|target| target.file != file).map(|target| (mention.name.full(), target)),
            );
            self.out.targets[file].push(target);
        }
    }

    fn target(&mut self, file: usize, mention: &Mention, imported: &[bool]) -> Option<Definition> {
        let found = self.nearest(file, mention, imported);
        let first = found.first().copied();
        if first.is_some_and(|first| first.file == file) {
            return first;
        }
        let rank = |other: usize, is_nested: bool| (self.distance(file, other, imported), is_nested);
        let is_suspect = |&other: &usize| {
            let (SchemaText { name, text }, short) = (&self.files[other].given, mention.name.short());
            first.is_none_or(|first| rank(other, false) < rank(first.file, first.is_nested))
                && (text.contains(short) || name.to_ascii_lowercase().contains(&short.to_ascii_lowercase()))
        };
        let (suspects, others) = self.unread.iter().copied().partition(is_suspect);
        self.unread = others;
        self.out.suspects.extend::<Vec<usize>>(suspects);
        let Some(first) = first else {
            let may_suggest = self.out.unknown_names.len() < SUGGESTIONS;
            let definers = Some(&self.definers).filter(|_| may_suggest);
            self.out.mistakes.push(unknown_type(mention, self.files[file].syntax, definers));
            self.out.unknown_names.push(mention.name.clone());
            return None;
        };
        found.iter().for_each(|definition| self.reach(definition.file, FileRole::Used));
        self.out.ties.extend(found[1..].iter().map(|&other| (mention.span, [first, other])));
        let needs_import = self.files[file].syntax == Syntax::Idl && self.roles[file] == FileRole::Own;
        if needs_import && !imported[first.file] && !self.files[first.file].given.name.is_empty() {
            let kind =
                MistakeKind::NotImported { name: mention.name.full().to_owned(), file: first.file as u32 };
            self.out.mistakes.push(Mistake::new(mention.span, kind));
        }
        Some(first)
    }
}
