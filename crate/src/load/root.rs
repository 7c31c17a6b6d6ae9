//! Which of a text's types is the schema.

use crate::schema::{Mistake, MistakeKind, NodeId, Schema, Use, WHOLE_FILE};
use crate::text::Span;
use hashbrown::HashSet;

#[derive(Clone, Copy, Default)]
pub enum Root<'a> {
    /// The file's own top-level schema, or else the one type that no other uses.
    #[default]
    Default,
    Named(&'a str),
    /// This one if the schema has it, as a reader follows its writer.
    Preferred(&'a str),
}

impl<'a> Root<'a> {
    /// An empty name asks for the default.
    pub fn named(name: Option<&'a str>) -> Self {
        name.filter(|name| !name.is_empty()).map_or(Self::Default, Self::Named)
    }

    pub fn for_reader(own: Option<&'a str>, writers: Option<&'a str>) -> Self {
        match (own, Self::named(writers)) {
            (None, Self::Named(name)) => Self::Preferred(name),
            _ => Self::named(own),
        }
    }
}

impl Schema {
    /// The types that no other uses. Those of imported files count only if the main file declares none, and
    /// types that use each other count if none of the rest leads to them.
    pub fn unused_types(&self) -> Vec<NodeId> {
        let mut used = HashSet::new();
        for &id in &self.types {
            let mut waiting: Vec<&Use> = self.node(id).parts().collect();
            while let Some(node) = waiting.pop().map(|of| self.node(of.node)) {
                match node.named() {
                    Some(_) => used.extend((node.tag() != self.node(id).tag()).then(|| node.tag())),
                    None => waiting.extend(node.parts()),
                }
            }
        }
        let own = self.types.partition_point(|&id| self.node(id).span.file == 0);
        let eligible = if own > 0 { &self.types[..own] } else { &self.types };
        let is_used = |id: &NodeId| used.contains(self.node(*id).tag());
        let unused = eligible.iter().copied().filter(|id| !is_used(id)).collect();
        let reached: HashSet<&str> = self.uses_from(unused).map(|id| self.node(id).tag()).collect();
        eligible
            .iter()
            .copied()
            .filter(|id| !is_used(id) || !reached.contains(self.node(*id).tag()))
            .collect()
    }

    pub fn types_left_out(&self) -> Vec<String> {
        let used: HashSet<&str> = self.uses().map(|id| self.node(id).tag()).collect();
        // A `.proto` imports whole files for one type each, so only its own types are worth a word.
        let own = self.types.iter().filter(|&&id| self.is_avro() || self.node(id).span.file == 0);
        own.map(|&id| self.node(id).tag().to_owned())
            .filter(|name| !used.contains(&**name) && !self.is_whole_file())
            .collect()
    }

    fn use_of(&self, node: NodeId) -> Use {
        self.top.filter(|top| top.node == node).unwrap_or(Use { node, span: self.node(node).span })
    }

    /// The same, unless it is a whole file. Then it is the file's first message that no other uses.
    pub fn with_one_root(&self) -> Self {
        let unused = || self.default_root.or_else(|| self.unused_types().first().copied());
        self.is_whole_file().then(unused).flatten().map_or_else(|| self.clone(), |node| self.with_root(node))
    }

    /// Like `with_one_root`, but a whole file takes the root of `other` if it has that type.
    pub fn with_root_like(&self, other: &Self) -> Self {
        let namesake =
            self.is_whole_file().then(|| self.type_named(other.node(other.root.node).tag())).flatten();
        namesake.map_or_else(|| self.with_one_root(), |node| self.with_root(node))
    }

    /// The same files, with another of their types as the schema.
    pub fn with_root(&self, node: NodeId) -> Self {
        Self { root: self.use_of(node), ..self.clone() }
    }

    /// By its full name, or by a short one that only it has.
    fn type_named(&self, name: &str) -> Option<NodeId> {
        if name == WHOLE_FILE && !self.is_avro() {
            return Some(self.nodes().len() as NodeId - 1);
        }
        let types = || self.types.iter().copied();
        let mut namesakes =
            types().filter(|&id| self.node(id).named().is_some_and(|own| own.name.short() == name));
        types()
            .find(|&id| self.node(id).tag() == name)
            .or(namesakes.next().filter(|_| namesakes.next().is_none()))
    }
}

pub fn choose(schema: &mut Schema, root: Root) {
    let unused = if schema.top.is_some() { Vec::new() } else { schema.unused_types() };
    // A message inside another is the root only by choice.
    #[cfg(feature = "full")]
    let unused = match &schema.tagged {
        Some(model) if unused.iter().any(|&id| model.get(id).parent.is_none()) => {
            unused.into_iter().filter(|&id| model.get(id).parent.is_none()).collect()
        }
        _ => unused,
    };
    schema.default_root =
        schema.top.map(|top| top.node).or(unused.first().copied().filter(|_| unused.len() == 1));
    let chosen = match root {
        Root::Default => schema.default_root,
        Root::Named(name) => schema.type_named(name),
        Root::Preferred(name) => schema.type_named(name).or(schema.default_root),
    };
    if let Some(node) = chosen {
        schema.root = schema.use_of(node);
    } else if schema.is_usable() {
        let kind = match root {
            Root::Named(root) => {
                MistakeKind::UnknownRoot { root: root.to_owned(), types: schema.type_names() }
            }
            #[cfg(feature = "full")]
            _ if unused.is_empty() && !schema.is_avro() => {
                MistakeKind::Proto(crate::schema::ProtoMistake::NoMessages)
            }
            _ if unused.is_empty() => MistakeKind::NoTypes,
            _ => MistakeKind::RootNeeded(unused.iter().map(|&id| schema.node(id).tag().to_owned()).collect()),
        };
        schema.mistakes.push(Mistake::new(Span::default(), kind));
    }
}
