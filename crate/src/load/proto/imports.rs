//! Which files a `.proto` draws on. An import's path starts at a root that only the build knows, so the root is
//! sought among the importing file's own folders.

use crate::schema::{Mistake, MistakeKind, ProtoFile, ProtoMistake, SchemaFile, Syntax};
use crate::syntax::{Declarations, Import, proto};
use crate::text::{Span, paths};
use hashbrown::{HashMap, HashSet};
use std::rc::Rc;

/// One file in use.
pub struct Unit {
    pub parsed: Rc<ProtoFile>,
    pub name: String,
    /// Its position among the schema's files, or for one that is built in, the import that asked for it.
    pub origin: Origin,
    pub imports: Vec<Edge>,
}

#[derive(Clone, Copy)]
pub enum Origin {
    Given(u32),
    Builtin(Span),
}

pub struct Edge {
    pub to: usize,
    pub is_public: bool,
    pub span: Span,
}

#[derive(Default)]
pub struct Imports {
    /// The main file first.
    pub units: Vec<Unit>,
    pub missing: Vec<(String, Span)>,
    pub mistakes: Vec<Mistake>,
}

/// Where `path` could lead from the file `from`, the nearest root first. The root may lie above all the folders
/// that `from` names, by as many as a package or a path has parts.
pub fn places(from: &str, package: &str, path: &str) -> Vec<String> {
    let above = package.split('.').count().max(path.matches('/').count());
    let ups = 0..=paths::folders(from).len() + above.min(crate::limits::IMPORT_ROOT_HEIGHT);
    ups.map(|ups| paths::resolve(from, &["../".repeat(ups).as_str(), path].concat())).collect()
}

/// The best matches for `path`. Where no name has all of it, one that has its end will do, since files often
/// come without the folders above them.
pub fn matches(files: &[SchemaFile], from: usize, path: &str) -> Vec<usize> {
    let (wanted, own) = (paths::parts(path), &files[from].given.name);
    let rank = |file: usize| {
        let name = &files[file].given.name;
        let mut parts = name.ends_with(wanted.last()?).then(|| paths::parts(name))?;
        let root = parts.strip_suffix(&wanted[..]).map(|root| [root, &["x"]].concat().join("/"));
        parts.retain(|part| *part != "..");
        let (ups, downs) = match root {
            Some(root) => paths::distance(own, &root),
            None if wanted.ends_with(&parts) && proto::builtin(path).is_none() => {
                (0, usize::MAX - parts.len())
            }
            None => return None,
        };
        Some((downs > 0, downs.max(usize::MAX / 2), ups, downs))
    };
    let ranked: Vec<_> =
        (0..files.len()).filter(|&file| file != from).filter_map(|file| Some((rank(file)?, file))).collect();
    let best = ranked.iter().map(|(rank, _)| *rank).min();
    ranked.into_iter().filter(|(rank, _)| Some(*rank) == best).map(|(_, file)| file).collect()
}

#[derive(PartialEq, Eq, Hash)]
enum Source {
    Given(usize),
    Builtin(String),
}

struct Finder<'a> {
    files: &'a [SchemaFile],
    known: HashMap<Source, usize>,
    /// The imports of each unit, to be followed in turn.
    waiting: Vec<Vec<Import>>,
    read: &'a [Declarations],
    out: Imports,
}

/// A reference with no name cannot be told from another, so each is in use, and stands for any missing file.
pub fn follow(files: &[SchemaFile], read: &[Declarations]) -> Imports {
    let mut finder =
        Finder { files, read, known: HashMap::new(), waiting: Vec::new(), out: Imports::default() };
    let is_unnamed =
        |&file: &usize| file > 0 && files[file].given.name.is_empty() && files[file].syntax == Syntax::Proto;
    (0..1).chain((0..files.len()).filter(is_unnamed)).for_each(|file| _ = finder.given(file));
    let (has_unnamed, mut done) = (finder.out.units.len() > 1, 0);
    while let Some(imports) = finder.waiting.get_mut(done).map(std::mem::take) {
        let mut seen = HashSet::new();
        for import in &imports {
            match finder.target(done, import) {
                _ if !seen.insert(&import.path) => {
                    finder.out.report(import.span, ProtoMistake::RepeatedImport)
                }
                Some(to) => finder.out.units[done].imports.push(Edge {
                    to,
                    is_public: import.keyword.0 == "public",
                    span: import.span,
                }),
                None if has_unnamed => {}
                None => finder.out.missing.push((import.path.clone(), import.span)),
            }
        }
        done += 1;
    }
    finder.out.check_cycles();
    finder.out
}

impl Finder<'_> {
    fn add(&mut self, source: Source, make: impl FnOnce() -> (Unit, Vec<Import>)) -> usize {
        *self.known.entry(source).or_insert_with(|| {
            let (unit, imports) = make();
            self.out.units.push(unit);
            self.waiting.push(imports);
            self.waiting.len() - 1
        })
    }

    fn given(&mut self, index: usize) -> usize {
        let (file, read) = (&self.files[index], &self.read[index]);
        self.add(Source::Given(index), || {
            let parsed = file.proto.get_or_init(|| Rc::new(proto::parse(file.text()))).clone();
            let (name, origin) = (file.given.name.clone(), Origin::Given(index as u32));
            (Unit { parsed, name, origin, imports: Vec::new() }, read.imports.clone())
        })
    }

    fn target(&mut self, from: usize, Import { path, span, .. }: &Import) -> Option<usize> {
        let (files, (found, span)) = (
            self.files,
            match self.out.units[from].origin {
                Origin::Given(file) => (matches(self.files, file as usize, path), *span),
                Origin::Builtin(span) => (matches(self.files, 0, path), span),
            },
        );
        let Some(&first) = found.first() else {
            let text = proto::builtin(path)?;
            return Some(self.add(Source::Builtin(path.clone()), || {
                let (parsed, origin) = (Rc::new(proto::parse(&text)), Origin::Builtin(span));
                (
                    Unit { parsed, name: path.clone(), origin, imports: Vec::new() },
                    proto::heading(&text, 0).imports,
                )
            }));
        };
        if let Some(&rival) = found.iter().find(|&&other| files[other].text() != files[first].text()) {
            self.out.report(
                span,
                ProtoMistake::AmbiguousImport([first, rival].map(|it| files[it].given.name.clone())),
            );
        }
        Some(self.given(first))
    }
}

impl Imports {
    fn report(&mut self, span: Span, kind: ProtoMistake) {
        self.mistakes.push(Mistake::new(span, MistakeKind::Proto(kind)));
    }

    /// Takes away each file that nothing imports, for as long as there is one.
    fn check_cycles(&mut self) {
        let mut importers = vec![0; self.units.len()];
        self.units.iter().flat_map(|unit| &unit.imports).for_each(|edge| importers[edge.to] += 1);
        let mut free: Vec<usize> = (0..importers.len()).filter(|&unit| importers[unit] == 0).collect();
        while let Some(unit) = free.pop() {
            for edge in &self.units[unit].imports {
                importers[edge.to] -= 1;
                free.extend((importers[edge.to] == 0).then_some(edge.to));
            }
        }
        let mut edges = self.units.iter().flat_map(|unit| &unit.imports);
        let is_caught = |edge: &&Edge| importers[edge.to] > 0 && !self.units[edge.to].imports.is_empty();
        if let Some(span) = edges.find(is_caught).map(|edge| edge.span) {
            self.report(span, ProtoMistake::ImportCycle);
        }
    }

    /// The units whose types one may use: its own, what it imports, and what those pass on.
    pub fn visible_from(&self, start: usize) -> HashSet<usize> {
        let is_unnamed = |&unit: &usize| self.units[unit].name.is_empty();
        let mut waiting: Vec<usize> = self.units[start].imports.iter().map(|edge| edge.to).collect();
        let mut visible: HashSet<usize> = (1..self.units.len()).filter(is_unnamed).chain([start]).collect();
        while let Some(unit) = waiting.pop() {
            if visible.insert(unit) {
                waiting.extend(
                    self.units[unit].imports.iter().filter(|edge| edge.is_public).map(|edge| edge.to),
                );
            }
        }
        visible
    }
}

impl Origin {
    /// Where a span of the unit's own text is among the schema's files.
    pub fn place(self, span: Span) -> Span {
        match self {
            Self::Given(file) => Span { file, ..span },
            Self::Builtin(import) => import,
        }
    }
}
