//! Some repositories keep each version in a file of its own. A new one then follows those with lower numbers.

use super::tree::Tree;
use hashbrown::HashMap;

/// A path without its numbers, and those numbers. `order.avsc` and `order_v2.avsc` are of one series.
fn split(path: &str) -> (String, Vec<u64>) {
    let (mut series, mut numbers) = (String::new(), Vec::new());
    let mut rest = path;
    while let Some(start) = rest.find(|character: char| character.is_ascii_digit()) {
        let after = rest[start..].trim_start_matches(|character: char| character.is_ascii_digit());
        let before = rest[..start].strip_suffix(['v', 'V']).unwrap_or(&rest[..start]);
        series += before.trim_end_matches(['-', '_', '.', '/']);
        numbers.push(rest[start..rest.len() - after.len()].parse().unwrap_or(u64::MAX));
        rest = after;
    }
    ((series + rest).trim_start_matches('/').to_owned(), numbers)
}

pub struct Series(HashMap<String, Vec<(Vec<u64>, usize)>>);

impl Series {
    pub fn of(tree: &Tree) -> Self {
        let mut all: HashMap<String, Vec<(Vec<u64>, usize)>> = HashMap::new();
        for file in tree.checked() {
            let (series, numbers) = split(tree.path(file));
            all.entry(series).or_default().push((numbers, file));
        }
        all.values_mut().for_each(|files| files.sort());
        Self(all)
    }

    /// The files that come before `path` in its series, the latest first.
    pub fn before(&self, path: &str) -> impl Iterator<Item = usize> {
        let (series, own) = split(path);
        let files = self.0.get(&series).into_iter().flatten().rev();
        files.filter(move |(numbers, _)| *numbers < own).map(|(_, file)| *file)
    }
}
