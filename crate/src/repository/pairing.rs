//! Which old schema each new one follows. `docs/repositories.md` has the rules.

use super::trees::Trees;
use super::unit::Unit;
use super::versions::Series;
use crate::text::paths::{parts, shared_end};
use hashbrown::{HashMap, HashSet};

/// Each pair is the old one, then the new one. What is untouched where it was is left out.
pub struct Pairing<'a> {
    pub pairs: Vec<(Unit<'a>, Unit<'a>)>,
    pub added: Vec<Unit<'a>>,
    pub removed: Vec<Unit<'a>>,
}

/// What a unit is known by, as a path and a name. It is told whether the unit is a new one.
type Key = for<'a> fn(&Unit<'a>, bool) -> Vec<(&'a str, &'a str)>;

fn stem(path: &str) -> &str {
    let name = parts(path).pop().unwrap_or_default();
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

const BY_ALIAS: Key = |unit, is_new| match unit.named() {
    Some(named) if is_new => named.aliases.iter().map(|alias| ("", alias.full())).collect(),
    _ => Vec::from_iter(unit.name().map(|name| ("", name))),
};

/// From the surest.
const KEYS: [Key; 7] = [
    |unit, _| vec![(unit.known_as, unit.name().unwrap_or(""))],
    |unit, _| Vec::from_iter(unit.name().map(|name| ("", name))),
    BY_ALIAS,
    |unit, _| Vec::from_iter(unit.named().map(|named| (unit.known_as, named.name.short()))),
    |unit, _| Vec::from_iter(unit.is_main().then_some((unit.known_as, ""))),
    // A new namespace often takes the file to a new folder.
    |unit, _| Vec::from_iter(unit.named().map(|named| (stem(unit.path), named.name.short()))),
    |unit, _| unit.members().filter_map(|member| Some(("", member.name()?))).collect(),
];

/// For each new unit, the old ones that share a key with it. Among several it takes those whose paths end most
/// like its own. If that leaves several, any could be the one, so it is compared with each.
fn matches<'a>(olds: &[Unit<'a>], news: &[Unit<'a>], key: Key) -> Vec<(Unit<'a>, Unit<'a>)> {
    let mut by_key: HashMap<(&str, &str), Vec<Unit>> = HashMap::new();
    olds.iter().for_each(|old| {
        key(old, false).into_iter().for_each(|key| by_key.entry(key).or_default().push(*old))
    });
    let partners = |new: &Unit<'a>| {
        let mut found: Vec<Unit> =
            key(new, true).iter().filter_map(|key| by_key.get(key)).flatten().copied().collect();
        let is_same_text = |old: &Unit| old.schema.files[0].given.text == new.schema.files[0].given.text;
        let likeness = |old: &Unit| (shared_end(old.path, new.path), is_same_text(old));
        if found.len() > 1 {
            let best = found.iter().map(likeness).max();
            found.retain(|old| Some(likeness(old)) == best);
        }
        found.into_iter().map(|old| (old, *new)).collect::<Vec<_>>()
    };
    news.iter().flat_map(partners).collect()
}

impl<'a> Pairing<'a> {
    /// `moves` gives the paths that files had at the next newer base. With `is_transitive`, a numbered version
    /// follows all those before it.
    pub fn new(trees: &Trees<'a>, moves: &HashMap<&'a str, &'a str>, is_transitive: bool) -> Self {
        let Trees { old, new, .. } = *trees;
        let is_settled = |path| new.at(path).is_some_and(|file| trees.is_untouched(file));
        // A reference that is gone may have moved into the folder.
        let is_wanted = |&file: &usize| !old.entry(file).is_reference || new.at(old.path(file)).is_none();
        let olds = old.files().filter(is_wanted).filter(|&file| !is_settled(old.path(file)));
        let news =
            new.checked().filter(|&file| old.at(new.path(file)).is_none() || !trees.is_untouched(file));
        let olds: Vec<Unit> = olds.flat_map(|file| Unit::all_in(old, file)).collect();
        let news = news.flat_map(|file| Unit::all_in(new, file));
        let news: Vec<Unit> =
            news.map(|unit| Unit { known_as: moves.get(unit.path).unwrap_or(&unit.path), ..unit }).collect();
        let mut pairing = Self { pairs: Vec::new(), removed: olds.clone(), added: news.clone() };
        pairing.take(numbered_versions(trees, &news, is_transitive));
        for key in KEYS {
            pairing.take(matches(&pairing.removed, &pairing.added, key));
        }
        pairing.take(matches(&pairing.removed, &news, BY_ALIAS));
        pairing.take(main_schemas(&olds, &news));
        pairing.follow_types(&olds, &news);
        pairing.pair_with_broken();
        pairing.removed.retain(|unit| !unit.is_reference);
        let mut seen = HashSet::new();
        pairing.pairs.retain(|(old, new)| seen.insert((old.identity(), new.identity())));
        pairing.pairs.sort_by_key(|(_, new)| (new.path, new.schema.node(new.root).span.start));
        pairing
    }

    fn take(&mut self, pairs: Vec<(Unit<'a>, Unit<'a>)>) {
        let (olds, news): (HashSet<_>, HashSet<_>) =
            pairs.iter().map(|(old, new)| (old.identity(), new.identity())).unzip();
        self.removed.retain(|unit| !olds.contains(&unit.identity()));
        self.added.retain(|unit| !news.contains(&unit.identity()));
        self.pairs.extend(pairs);
    }

    /// A type that left one file for another is compared, even if it was or is inside something else there.
    fn follow_types(&mut self, olds: &[Unit<'a>], news: &[Unit<'a>]) {
        for units in [&mut self.removed, &mut self.added] {
            let opened = units
                .iter()
                .flat_map(|&unit| unit.members().chain(unit.members().next().is_none().then_some(unit)));
            *units = opened.collect();
        }
        let [olds, news] = [olds, news].map(|units| {
            let files = units.chunk_by(|a, b| a.path == b.path);
            files.flat_map(|file| file[0].types_in_file()).collect::<Vec<_>>()
        });
        let only_in = |own: &[Unit<'a>], other: &[Unit<'a>]| {
            let other: HashSet<_> = other.iter().map(|unit| (unit.path, unit.name())).collect();
            own.iter().copied().filter(|unit| !other.contains(&(unit.path, unit.name()))).collect::<Vec<_>>()
        };
        self.take(matches(&only_in(&olds, &news), &self.added, KEYS[1]));
        self.take(matches(&self.removed, &only_in(&news, &olds), KEYS[1]));
    }

    /// What a broken file defines is not known, so nothing at its path counts as added or removed.
    fn pair_with_broken(&mut self) {
        let [olds, news] = [&self.removed, &self.added].map(|units| {
            let broken = units.iter().filter(|unit| !unit.schema.is_usable());
            broken.map(|unit| (unit.path, *unit)).collect::<HashMap<_, _>>()
        });
        let repaired = self.added.iter().filter_map(|new| Some((*olds.get(new.path)?, *new)));
        let broken = self.removed.iter().filter_map(|old| Some((*old, *news.get(old.path)?)));
        self.take(repaired.chain(broken).collect());
    }
}

fn numbered_versions<'a>(trees: &Trees<'a>, news: &[Unit<'a>], all: bool) -> Vec<(Unit<'a>, Unit<'a>)> {
    let (old, series) = (trees.old, std::cell::LazyCell::new(|| Series::of(trees.old)));
    let earlier = |new: &Unit<'a>| {
        let files =
            series.before(new.path).filter(|&file| new.name().is_some_and(|name| old.defines(file, name)));
        let namesakes =
            files.flat_map(|file| Unit::all_in(old, file)).filter(|unit| unit.name() == new.name());
        namesakes.take(if all { usize::MAX } else { 1 }).map(|unit| (unit, *new)).collect::<Vec<_>>()
    };
    news.iter().filter(|new| old.at(new.path).is_none()).flat_map(earlier).collect()
}

/// IDL's `schema` line can come to name another type while every type stays as it was.
fn main_schemas<'a>(olds: &[Unit<'a>], news: &[Unit<'a>]) -> Vec<(Unit<'a>, Unit<'a>)> {
    let [olds, news] = [olds, news].map(|units| {
        let files = units.chunk_by(|a, b| a.path == b.path);
        files.filter_map(|file| file[0].top().filter(|top| !top.is_json())).collect::<Vec<_>>()
    });
    matches(&olds, &news, |unit, _| vec![(unit.known_as, "")])
}
