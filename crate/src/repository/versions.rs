//! Some repositories keep each version in a file of its own. A new one then follows those with lower numbers.

use super::tree::Tree;
use super::trees::Trees;
use super::unit::Unit;
use crate::registry::version_order;
use hashbrown::{HashMap, HashSet};

pub fn numbers(path: &str) -> Vec<u64> {
    version_order::numbers(path).into_iter().map(|run| run.parse().unwrap_or(u64::MAX)).collect()
}

/// The letters of a file's folder, which are the same for `v1/orders` and `v2/orders`.
fn series(path: &str) -> String {
    path[..path.rfind('/').unwrap_or(0)].chars().filter(|character| character.is_alphabetic()).collect()
}

/// By series and full name, the files that define it, with their numbers, the highest first. What a `.proto` defines
/// is not known until it is parsed, so those are under no name.
type Index<'a> = HashMap<(String, &'a str), Vec<(Vec<u64>, usize)>>;

fn index(tree: &Tree) -> Index<'_> {
    let mut index = Index::new();
    for file in tree.files() {
        let (series, numbers) = (series(tree.path(file)), numbers(tree.path(file)));
        for name in tree.names_in(file).chain(tree.is_proto(file).then_some("")) {
            index.entry((series.clone(), name)).or_default().push((numbers.clone(), file));
        }
    }
    index.values_mut().for_each(|files| files.sort_by(|a, b| b.cmp(a)));
    index
}

/// For each of `added` that has earlier versions beside it, up to `most` of those, the latest first.
pub fn earlier_versions<'a>(
    trees: &Trees<'a>,
    added: &[Unit<'a>],
    most: usize,
) -> Vec<(Unit<'a>, Vec<Unit<'a>>)> {
    let (old, tree, index) = (trees.old, trees.new, std::cell::LazyCell::new(|| index(trees.new)));
    let earlier = |&new: &Unit<'a>| {
        let own = Some(numbers(new.path)).filter(|own| !own.is_empty() && old.at(new.path).is_none())?;
        let files = index
            .get(&(series(new.path), if new.schema.is_avro() { new.name()? } else { "" }))?
            .iter()
            .filter(|(numbers, _)| *numbers < own);
        let units = files.flat_map(|&(_, file)| Unit::all_in(tree, file));
        let names: HashSet<_> = new.faces().iter().map(Unit::name).collect();
        let earlier: Vec<Unit> = units
            .filter(|unit| unit.faces().iter().any(|face| names.contains(&face.name())))
            .take(most)
            .collect();
        // A dated copy of what a file was is no next version of what it has become.
        let former = old.at(earlier.first()?.path).map(|file| old.text(file));
        (former != Some(&new.schema.files[0].given.text)).then_some((new, earlier))
    };
    added.iter().filter_map(earlier).collect()
}
