//! Which old schema each new one follows. `docs/repositories.md` has the rules.

use super::trees::Trees;
use super::unit::Unit;
use super::versions::{earlier_versions, numbers};
use crate::text::paths::{likeness, stem};
use hashbrown::{HashMap, HashSet};

/// Each pair is the old one, then the new one. What is untouched where it was is left out.
pub struct Pairing<'a> {
    pub pairs: Vec<(Unit<'a>, Unit<'a>)>,
    /// Each new numbered version, with those before it in the new files, the latest first.
    pub versions: Vec<(Unit<'a>, Vec<Unit<'a>>)>,
    pub added: Vec<Unit<'a>>,
    pub removed: Vec<Unit<'a>>,
}

/// What a unit is known by, as a path and a name. It is told whether the unit is a new one.
type Key = for<'a> fn(&Unit<'a>, bool) -> Vec<(&'a str, &'a str)>;

const BY_ALIAS: Key = |unit, is_new| match unit.named() {
    Some(named) if is_new => named.aliases.iter().map(|alias| ("", alias.full())).collect(),
    _ => Vec::from_iter(unit.name().map(|name| ("", name))),
};

const BY_PLACE: Key = |unit, _| vec![(unit.known_as, unit.name().unwrap_or(""))];
const BY_NAME: Key = |unit, _| Vec::from_iter(unit.name().map(|name| ("", name)));
const BY_SHORT_NAME: Key =
    |unit, _| Vec::from_iter(unit.named().map(|named| (unit.known_as, named.name.short())));
const BY_PATH: Key = |unit, _| Vec::from_iter(unit.is_main().then_some((unit.known_as, "")));
/// A new namespace often takes the file to a new folder.
const BY_FILE_NAME: Key = |unit, _| {
    unit.faces().iter().filter_map(|face| Some((stem(unit.path), face.named()?.name.short()))).collect()
};
const BY_MEMBERS: Key = |unit, _| unit.members().filter_map(|member| Some(("", member.name()?))).collect();

/// Whether two units may pair, beyond sharing a key.
type Test = fn(&Unit, &Unit) -> bool;

const ANY: Test = |_, _| true;
/// A folder that it has moved into or out of may have numbers of its own.
const SAME_NUMBERS: Test = |old, new| {
    let [old, new] = [old, new].map(|unit| numbers(unit.path));
    old.is_empty() == new.is_empty() && (old.ends_with(&new) || new.ends_with(&old))
};
const SHARED_FIELD: Test = |old, new| {
    let [old, new] = [old, new]
        .map(|unit| unit.faces().iter().flat_map(|face| unit.schema.fields(face.root)).collect::<Vec<_>>());
    let names: HashSet<&str> = old.iter().map(|field| &*field.name).collect();
    old.is_empty() || new.iter().any(|field| names.contains(&*field.name))
};

/// For each new unit, the old ones that share a key with it. Among several it takes those whose paths are most
/// like its own. If that leaves several, any could be the one, so it is compared with each.
fn matches<'a>(olds: &[Unit<'a>], news: &[Unit<'a>], key: Key, test: Test) -> Vec<(Unit<'a>, Unit<'a>)> {
    let mut by_key: HashMap<(&str, &str), Vec<Unit>> = HashMap::new();
    olds.iter().for_each(|old| {
        key(old, false).into_iter().for_each(|key| by_key.entry(key).or_default().push(*old))
    });
    let partners = |new: &Unit<'a>| {
        let mut found: Vec<Unit> =
            key(new, true).iter().filter_map(|key| by_key.get(key)).flatten().copied().collect();
        found.retain(|old| test(old, new) && old.schema.is_avro() == new.schema.is_avro());
        let is_same_text = |old: &Unit| old.schema.files[0].given.text == new.schema.files[0].given.text;
        let rank = |old: &Unit| (likeness(old.path, new.path), is_same_text(old));
        if found.len() > 1 {
            let best = found.iter().map(rank).max();
            found.retain(|old| Some(rank(old)) == best);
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
        let news = news.flat_map(|file| {
            let former = trees.twin(file).map(|twin| old.path(twin)).or(moves.get(new.path(file)).copied());
            Unit::all_in(new, file)
                .into_iter()
                .map(move |unit| Unit { known_as: former.unwrap_or(unit.path), ..unit })
        });
        let mut news: Vec<Unit> = news.collect();
        let mut pairing =
            Self { pairs: Vec::new(), versions: Vec::new(), removed: olds.clone(), added: news.clone() };
        pairing.pair_by(BY_PLACE, SAME_NUMBERS);
        pairing.pair_by(BY_NAME, SAME_NUMBERS);
        pairing.versions =
            earlier_versions(trees, &pairing.added, if is_transitive { usize::MAX } else { 1 });
        let continued: HashSet<_> = pairing.versions.iter().map(|(new, _)| new.identity()).collect();
        pairing.added.retain(|unit| !continued.contains(&unit.identity()));
        news.retain(|unit| !continued.contains(&unit.identity()));
        [BY_NAME, BY_ALIAS, BY_SHORT_NAME, BY_PATH, BY_MEMBERS]
            .into_iter()
            .for_each(|key| pairing.pair_by(key, ANY));
        pairing.pair_by(BY_FILE_NAME, SHARED_FIELD);
        // A schema that has a predecessor of its own can take on another's data too.
        pairing.take(matches(&pairing.removed, &news, BY_ALIAS, ANY));
        pairing.take(main_schemas(&olds, &news));
        pairing.follow_types(&olds, &news);
        pairing.pair_with_broken();
        pairing.removed.retain(|unit| !unit.is_reference);
        let mut seen = HashSet::new();
        pairing.pairs.retain(|(old, new)| seen.insert((old.identity(), new.identity())));
        pairing.pairs.sort_by_key(|(_, new)| (new.path, new.schema.node(new.root).span.start));
        pairing
    }

    fn pair_by(&mut self, key: Key, test: Test) {
        self.take(matches(&self.removed, &self.added, key, test));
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
        let (left, come) = (only_in(&olds, &news), only_in(&news, &olds));
        self.take(matches(&left, &self.added, BY_NAME, ANY));
        self.take(matches(&self.removed, &come, BY_NAME, ANY));
        // Any type of a `.proto` can be data, also where neither file is new or gone.
        self.take(matches(&left, &come, BY_NAME, |old, _| !old.schema.is_avro()));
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

/// IDL's `schema` line can come to name another type while every type stays as it was.
fn main_schemas<'a>(olds: &[Unit<'a>], news: &[Unit<'a>]) -> Vec<(Unit<'a>, Unit<'a>)> {
    let [olds, news] = [olds, news].map(|units| {
        let files = units.chunk_by(|a, b| a.path == b.path);
        files.filter_map(|file| file[0].top().filter(|top| !top.is_json())).collect::<Vec<_>>()
    });
    matches(&olds, &news, |unit, _| vec![(unit.known_as, "")], ANY)
}
