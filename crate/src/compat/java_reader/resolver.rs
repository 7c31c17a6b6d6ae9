//! How Avro Java's readers pair types and fields. They first rename the writer's by every alias in the reader,
//! wherever it stands and going by full names, and then look at nothing but names.

use crate::limits::JAVA_TRIAL_DEPTH;
use crate::schema::{Field, Kind, Name, Named, NodeId, Sameness, Schema, Union};
use hashbrown::{HashMap, HashSet};
use std::cell::{Cell, RefCell};

pub struct Resolver<'a> {
    pub writer: &'a Schema,
    pub reader: &'a Schema,
    /// The reader's type that each alias belongs to. The last one met wins.
    types: HashMap<&'a str, &'a Named>,
    /// The reader's field for a record's full name and an alias.
    fields: HashMap<(&'a str, &'a str), &'a str>,
    fitting: RefCell<HashMap<(NodeId, NodeId), bool>>,
    depth: Cell<usize>,
}

impl<'a> Resolver<'a> {
    pub fn new(writer: &'a Schema, reader: &'a Schema) -> Self {
        let (mut types, mut fields, mut entered) =
            (HashMap::new(), HashMap::new(), vec![false; reader.nodes().len()]);
        for id in reader.uses() {
            let Some(named) = reader.node(id).named() else { continue };
            for alias in &named.aliases {
                types.insert(alias.full(), named);
            }
            for field in
                if std::mem::replace(&mut entered[id as usize], true) { &[] } else { reader.fields(id) }
            {
                for alias in &field.aliases {
                    fields.insert((named.name.full(), alias.as_str()), field.name.as_str());
                }
            }
        }
        Self { writer, reader, types, fields, fitting: RefCell::default(), depth: Cell::new(0) }
    }

    pub fn has_aliases(&self) -> bool {
        !self.types.is_empty() || !self.fields.is_empty()
    }

    /// Java leaves the names alone when the schemas are equal, and its equality overlooks aliases.
    pub fn skips_aliases(&self) -> bool {
        self.writer.same_type(self.writer.root.node, self.reader, self.reader.root.node, Sameness::Java)
    }

    pub fn without_aliases(self) -> Self {
        Self { types: HashMap::new(), fields: HashMap::new(), fitting: RefCell::default(), ..self }
    }

    /// What one of the writer's types is called once the aliases are applied.
    pub fn name(&self, written: NodeId) -> Option<&'a Name> {
        let named = self.writer.node(written).named()?;
        Some(&self.types.get(named.name.full()).copied().unwrap_or(named).name)
    }

    /// The same for a field of one of the writer's records.
    pub fn field_name(&self, written: NodeId, name: &'a str) -> &'a str {
        self.fields.get(&(self.name(written).map_or("", Name::full), name)).copied().unwrap_or(name)
    }

    pub fn field_names(&self, written: NodeId) -> impl Iterator<Item = &'a str> {
        self.writer.fields(written).iter().map(move |field| self.field_name(written, &field.name))
    }

    /// For each of the reader's fields, the writer's that it is read from.
    pub fn sources(&self, written: NodeId, read: NodeId) -> Vec<Option<usize>> {
        let Kind::Record(record) = &self.reader.node(read).kind else { return Vec::new() };
        let mut sources = vec![None; record.fields.len()];
        for (index, name) in self.field_names(written).enumerate() {
            record.position(name).into_iter().for_each(|position| sources[position] = Some(index));
        }
        sources
    }

    /// The types of the fields that are read from each other.
    pub fn field_types(&self, written: NodeId, read: NodeId) -> Vec<(NodeId, NodeId)> {
        let pairs = self.sources(written, read).into_iter().zip(self.reader.fields(read));
        pairs
            .filter_map(|(source, field)| Some((self.writer.fields(written)[source?].of.node, field.of.node)))
            .collect()
    }

    pub fn has_short_name_of(&self, written: NodeId, read: NodeId) -> bool {
        self.name(written).map(Name::short) == self.short_name_of(read)
    }

    fn short_name_of(&self, read: NodeId) -> Option<&'a str> {
        self.reader.node(read).named().map(|named| named.name.short())
    }

    /// The branch of the same kind and full name.
    pub fn exact_branch(&self, written: NodeId, union: &Union) -> Option<usize> {
        let node = self.writer.node(written);
        let index = union.position(self.reader, self.name(written).map_or(node.tag(), Name::full))?;
        self.reader.node(union.branches[index].node).kind.same_as(&node.kind).then_some(index)
    }

    /// An enum or a fixed needs its full name. A record makes do with any whose fields fit, preferring the last
    /// of its own short name.
    pub fn branch(&self, written: NodeId, union: &Union) -> Option<usize> {
        let kind = &self.writer.node(written).kind;
        let short = self.name(written).map(Name::short);
        let branches = || union.branches.iter().map(|branch| branch.node);
        self.exact_branch(written, union).or_else(|| match kind {
            Kind::Record(_) => branches()
                .rposition(|read| self.short_name_of(read) == short && self.fits(written, read))
                .or_else(|| branches().position(|read| self.fits(written, read))),
            _ => branches().position(|read| kind.promotes_to(&self.reader.node(read).kind)),
        })
    }

    /// Java looks only one level into the fields.
    fn fits(&self, written: NodeId, read: NodeId) -> bool {
        // In a wide union nearly every pair fails at its first required field, which is quick to see.
        let required = self.reader.fields(read).iter().find(|field| field.default.is_none());
        let is_written = |field: &Field| {
            let Kind::Record(record) = &self.writer.node(written).kind else { return false };
            record.position(&field.name).is_some()
                || !self.fields.is_empty() && self.field_names(written).any(|name| name == field.name)
        };
        if !matches!(self.reader.node(read).kind, Kind::Record(_)) || !required.is_none_or(is_written) {
            return false;
        }
        let known = self.fitting.borrow().get(&(written, read)).copied();
        known.or((self.depth.get() > JAVA_TRIAL_DEPTH).then_some(true)).unwrap_or_else(|| {
            self.fitting.borrow_mut().insert((written, read), true);
            self.depth.update(|depth| depth + 1);
            let fits = self.accepts(written, read)
                && self.field_types(written, read).into_iter().all(|(from, to)| self.accepts(from, to));
            self.depth.update(|depth| depth - 1);
            self.fitting.borrow_mut().insert((written, read), fits);
            fits
        })
    }

    /// Whether it pairs two types without an error at their own level.
    fn accepts(&self, written: NodeId, read: NodeId) -> bool {
        let (from, to) = (self.writer.node(written), self.reader.node(read));
        match (&from.kind, &to.kind) {
            (Kind::Union(_), _) => true,
            (_, Kind::Union(union)) => self.branch(written, union).is_some(),
            (Kind::Record(_), Kind::Record(record)) => {
                let mut fields = self.sources(written, read).into_iter().zip(&record.fields);
                fields.all(|(source, field)| source.is_some() || field.default.is_some())
            }
            (from, to) if !from.same_as(to) => from.promotes_to(to),
            _ => self.has_short_name_of(written, read) && from.fixed_size() == to.fixed_size(),
        }
    }

    /// Whether two types are the same all the way down, namespaces aside. Two such unions pair by position.
    pub fn are_equivalent(&self, written: NodeId, read: NodeId) -> bool {
        self.writer.is_alike(written, self.reader, read, &|written, read| {
            let names = self.reader.fields(read).iter().map(|field| field.name.as_str());
            self.has_short_name_of(written, read) && self.field_names(written).eq(names)
        })
    }

    /// Every pair of records that it sets up before reading, including those that it only tries in a union.
    pub fn record_pairs(&self) -> Vec<(NodeId, NodeId)> {
        let (mut waiting, mut seen) = (vec![(self.writer.root.node, self.reader.root.node)], HashSet::new());
        let mut pairs = Vec::new();
        while let Some((written, read)) = waiting.pop().filter(|_| seen.len() < crate::limits::PLAN_SIZE.max)
        {
            match (&self.writer.node(written).kind, &self.reader.node(read).kind) {
                _ if !seen.insert((written, read)) => {}
                (Kind::Union(_), _) if self.are_equivalent(written, read) => {}
                (Kind::Union(union), _) => {
                    waiting.extend(union.branches.iter().map(|branch| (branch.node, read)))
                }
                (_, Kind::Union(union)) => {
                    let tried =
                        self.exact_branch(written, union).map_or(union.branches.len(), |exact| exact + 1);
                    waiting.extend(union.branches[..tried].iter().map(|branch| (written, branch.node)));
                }
                (Kind::Array(a), Kind::Array(b)) | (Kind::Map(a), Kind::Map(b)) => {
                    waiting.push((a.node, b.node))
                }
                (Kind::Record(_), Kind::Record(_)) => {
                    pairs.push((written, read));
                    waiting.extend(self.field_types(written, read));
                }
                _ => {}
            }
        }
        pairs
    }
}
