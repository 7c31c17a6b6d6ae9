//! Where each named type is defined, among many files.

use crate::schema::{Node, NodeId};
use hashbrown::{HashMap, HashSet};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Definition {
    pub file: usize,
    /// Among that file's own nodes.
    pub node: NodeId,
    /// Where in the file it starts.
    pub start: u32,
    pub is_nested: bool,
}

#[derive(Default)]
pub struct Definers<'a> {
    by_name: HashMap<&'a str, Vec<Definition>>,
    /// In the order that they came, so that suggestions are the same each time.
    names: Vec<&'a str>,
}

impl<'a> Definers<'a> {
    /// Of a file's definitions of one name, the first counts.
    pub fn add(&mut self, file: usize, nodes: &'a [Node], outermost: &[NodeId]) {
        let outermost: HashSet<NodeId> = outermost.iter().copied().collect();
        for (node, declared) in (0..).zip(nodes) {
            let Some(named) = declared.named().filter(|named| named.name_span.end > 0) else { continue };
            let definition =
                Definition { file, node, start: declared.span.start, is_nested: !outermost.contains(&node) };
            let known = self.by_name.entry(named.name.full()).or_default();
            self.names.extend(known.is_empty().then(|| named.name.full()));
            match known.last_mut().filter(|last| last.file == file) {
                Some(last) if last.start > definition.start => *last = definition,
                Some(_) => {}
                None => known.push(definition),
            }
        }
    }

    /// The definitions of `name` in the nearest files. Among those, a file that is about the type comes before
    /// one that only holds a copy.
    pub fn nearest<D: Ord>(&self, name: &str, distance: impl Fn(usize) -> D) -> Vec<Definition> {
        let all = self.by_name.get(name).map_or(&[][..], Vec::as_slice);
        if all.len() < 2 {
            return all.to_vec();
        }
        let rank = |definition: &Definition| (distance(definition.file), definition.is_nested);
        let least = all.iter().map(rank).min();
        all.iter().filter(|definition| Some(rank(definition)) == least).copied().collect()
    }

    /// Files must have been added in order.
    pub fn in_file(&self, name: &str, file: usize) -> Option<Definition> {
        let all = self.by_name.get(name)?;
        all.binary_search_by_key(&file, |definition| definition.file).ok().map(|index| all[index])
    }

    /// The first definition with this full or short name.
    pub fn called(&self, name: &str) -> Option<Definition> {
        let full = self.names().find(|full| *full == name || full.rsplit('.').next() == Some(name))?;
        self.by_name.get(full)?.first().copied()
    }

    /// The nearest file that is about the type.
    pub fn home<D: Ord>(&self, name: &str, distance: impl Fn(usize) -> D) -> Option<Definition> {
        let all = self.by_name.get(name)?.iter().copied();
        all.filter(|definition| !definition.is_nested).min_by_key(|definition| distance(definition.file))
    }

    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        self.names.iter().copied()
    }
}
