//! Which files a change reaches, and which old schema each new one follows: by full name, and then by path.

use super::tree::Tree;
use crate::schema::{Named, NodeId, Schema, Syntax};
use crate::text::paths;
use hashbrown::{HashMap, HashSet};

pub struct Difference<'a> {
    pub old: &'a Tree,
    pub new: &'a Tree,
    /// For each new file, the old one with the same text: at its path, or at one that is gone.
    twins: Vec<Option<usize>>,
}

/// What is compared: a file's top-level schema, or in IDL or a protocol each named type.
#[derive(Clone, Copy)]
pub struct Unit<'a> {
    pub path: &'a str,
    pub schema: &'a Schema,
    pub root: NodeId,
    is_reference: bool,
}

pub struct Pairing<'a> {
    pub pairs: Vec<(Unit<'a>, Unit<'a>)>,
    pub added: Vec<Unit<'a>>,
    pub removed: Vec<Unit<'a>>,
}

/// A checkout may change line ends, and that touches nothing.
fn lines(text: &str) -> std::str::Lines<'_> {
    text.trim_start_matches('\u{feff}').lines()
}

/// How many names, from the last, two paths share.
fn shared_end(first: &str, second: &str) -> usize {
    paths::parts(first)
        .iter()
        .rev()
        .zip(paths::parts(second).iter().rev())
        .take_while(|(a, b)| a == b)
        .count()
}

impl<'a> Difference<'a> {
    pub fn new(old: &'a Tree, new: &'a Tree) -> Self {
        let mut gone: HashMap<Vec<&str>, Vec<usize>> = HashMap::new();
        for file in old.files().filter(|&file| new.at(old.path(file)).is_none()) {
            gone.entry(lines(old.text(file)).collect()).or_default().push(file);
        }
        let twin = |file| {
            let (path, text) = (new.path(file), new.text(file));
            if let Some(same) = old.at(path) {
                return (old.text(same) == text || lines(old.text(same)).eq(lines(text))).then_some(same);
            }
            let alike = gone.get_mut(&lines(text).collect::<Vec<_>>())?;
            let best = (0..alike.len()).max_by_key(|&index| shared_end(old.path(alike[index]), path))?;
            Some(alike.swap_remove(best))
        };
        Self { twins: new.files().map(twin).collect(), old, new }
    }

    pub fn twin(&self, file: usize) -> Option<usize> {
        self.twins[file]
    }

    /// Whether the file and all that it draws on are as they were.
    pub fn is_untouched(&self, file: usize) -> bool {
        let twins: Option<Vec<usize>> = self.new.closure(file).iter().map(|&file| self.twins[file]).collect();
        twins.is_some_and(|mut twins| {
            twins[1..].sort_unstable();
            twins == self.old.closure(twins[0])
        })
    }

    /// Leaves out what is untouched where it was.
    pub fn pairing(&self) -> Pairing<'a> {
        let Self { old, new, .. } = *self;
        let is_settled = |path| new.at(path).is_some_and(|file| self.is_untouched(file));
        // A reference that is gone may have moved into the folder.
        let is_wanted = |&file: &usize| !old.entry(file).is_reference || new.at(old.path(file)).is_none();
        let olds = old.files().filter(is_wanted).filter(|&file| !is_settled(old.path(file)));
        let news = new.checked().filter(|&file| old.at(new.path(file)).is_none() || !self.is_untouched(file));
        let mut pairing = Pairing {
            pairs: Vec::new(),
            removed: olds.flat_map(|file| units(old, file)).collect(),
            added: news.flat_map(|file| units(new, file)).collect(),
        };
        for key in KEYS {
            pairing.pair_by(key);
        }
        pairing.pair_with_broken();
        pairing.removed.retain(|unit| !unit.is_reference);
        pairing.pairs.sort_by_key(|(_, new)| (new.path, new.schema.node(new.root).span.start));
        pairing
    }
}

fn units(tree: &Tree, file: usize) -> Vec<Unit<'_>> {
    let schema = tree.schema(file);
    let is_own = |&id: &NodeId| schema.files[0].syntax != Syntax::Json && schema.node(id).span.file == 0;
    let mut roots: Vec<NodeId> = schema.types.iter().copied().filter(is_own).collect();
    roots.extend(schema.top.map(|top| top.node).filter(|top| !roots.contains(top)));
    // A file that cannot be read still holds its place.
    roots.extend((roots.is_empty() && !schema.is_usable()).then_some(schema.root.node));
    let (path, is_reference) = (tree.path(file), tree.entry(file).is_reference);
    roots.into_iter().map(|root| Unit { path, schema, root, is_reference }).collect()
}

impl<'a> Unit<'a> {
    fn named(&self) -> Option<&'a Named> {
        self.schema.node(self.root).named()
    }

    pub fn name(&self) -> Option<&'a str> {
        self.named().map(|named| named.name.full())
    }

    /// Whether its file is about it.
    fn is_main(&self) -> bool {
        self.schema.default_root == Some(self.root)
    }

    /// The named types at the top of a schema that has no name, such as a file that is a list of types.
    fn members(&self) -> impl Iterator<Item = &'a str> {
        let (schema, node) = (self.schema, self.schema.node(self.root));
        let parts = node.parts().filter(move |_| node.named().is_none());
        parts.filter_map(|of| Some(schema.node(of.node).named()?.name.full()))
    }
}

/// What a unit is known by, as a path and a name. It is told whether the unit is a new one.
type Key = for<'a> fn(&Unit<'a>, bool) -> Vec<(&'a str, &'a str)>;

/// From the surest.
const KEYS: [Key; 6] = [
    |unit, _| vec![(unit.path, unit.name().unwrap_or(""))],
    |unit, _| unit.name().map(|name| ("", name)).into_iter().collect(),
    |unit, is_new| match unit.named() {
        Some(named) if is_new => named.aliases.iter().map(|alias| ("", alias.full())).collect(),
        named => named.map(|named| ("", named.name.full())).into_iter().collect(),
    },
    |unit, _| unit.named().map(|named| (unit.path, named.name.short())).into_iter().collect(),
    |unit, _| unit.is_main().then_some((unit.path, "")).into_iter().collect(),
    |unit, _| unit.members().map(|name| ("", name)).collect(),
];

impl Pairing<'_> {
    /// Among several old ones, those whose paths end most like the new one's. If that leaves several, any could be
    /// the one, so it is compared with each.
    fn pair_by(&mut self, key: Key) {
        let mut by_key: HashMap<(&str, &str), Vec<usize>> = HashMap::new();
        for (index, unit) in self.removed.iter().enumerate() {
            key(unit, false).into_iter().for_each(|key| by_key.entry(key).or_default().push(index));
        }
        let mut taken = HashSet::new();
        self.added.retain(|new| {
            let keys = key(new, true);
            let mut olds: Vec<usize> =
                keys.iter().filter_map(|key| by_key.get(key)).flatten().copied().collect();
            let likeness = |index: usize| {
                let old = &self.removed[index];
                (
                    shared_end(old.path, new.path),
                    old.schema.files[0].given.text == new.schema.files[0].given.text,
                )
            };
            olds.sort_unstable();
            olds.dedup();
            if olds.len() > 1 {
                let best = olds.iter().map(|&index| likeness(index)).max();
                olds.retain(|&index| Some(likeness(index)) == best);
            }
            self.pairs.extend(olds.iter().map(|&index| (self.removed[index], *new)));
            taken.extend(olds.iter().copied());
            olds.is_empty()
        });
        let mut index = 0..;
        self.removed.retain(|_| index.next().is_some_and(|index| !taken.contains(&index)));
    }

    /// What a broken file defines is not known, so nothing at its path counts as added or removed.
    fn pair_with_broken(&mut self) {
        let [olds, news] = [&self.removed, &self.added].map(|units| {
            let broken = units.iter().filter(|unit| !unit.schema.is_usable());
            broken.map(|unit| (unit.path, *unit)).collect::<HashMap<_, _>>()
        });
        let mut pairs = Vec::new();
        pairs.extend(self.added.iter().filter_map(|new| Some((*olds.get(new.path)?, *new))));
        pairs.extend(self.removed.iter().filter_map(|old| Some((*old, *news.get(old.path)?))));
        let paths: HashSet<&str> = pairs.iter().map(|(old, _)| old.path).collect();
        self.added.retain(|unit| !paths.contains(unit.path));
        self.removed.retain(|unit| !paths.contains(unit.path));
        self.pairs.extend(pairs);
    }
}
