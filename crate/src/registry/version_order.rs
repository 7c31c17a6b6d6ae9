//! The order of files that are versions of one schema. It is the order given, unless a shell has sorted the
//! names as text, which puts `v10` before `v9`.

use serde::Serialize;
use tsify::Tsify;

#[derive(Serialize, Tsify)]
pub struct VersionOrder {
    /// Positions among the names, oldest first.
    pub order: Vec<usize>,
    /// Says that the order was changed, or that it looks wrong.
    pub remark: Option<String>,
}

/// The runs of digits in a name, and what lies between them.
fn parts(name: &str) -> (Vec<&str>, Vec<&str>) {
    let runs = |of_digits: bool| {
        name.split(|character: char| character.is_ascii_digit() != of_digits)
            .filter(|run| !run.is_empty())
            .collect()
    };
    (runs(true), runs(false))
}

pub fn numbers(name: &str) -> Vec<&str> {
    parts(name).0
}

/// The one number in which the names differ. It may stand in several places, as in `v2/order-v2.avsc`.
fn version_numbers<'a>(names: &[&'a str]) -> Option<Vec<&'a str>> {
    let rows: Vec<Vec<&str>> = names.iter().map(|name| numbers(name)).collect();
    let columns =
        (0..rows.first()?.len()).map(|column| rows.iter().map(|row| row[column]).collect::<Vec<_>>());
    let mut varying = columns.filter(|column| column.iter().any(|number| *number != column[0]));
    varying.next().filter(|first| varying.all(|other| other == *first))
}

/// Whether `1` comes before `10` or after it depends on the locale, and on what follows the number.
fn is_text_order(numbers: &[&str]) -> bool {
    [u8::MIN, u8::MAX]
        .into_iter()
        .any(|end| numbers.is_sorted_by(|a, b| a.bytes().chain([end]).le(b.bytes().chain([end]))))
}

fn by_value(digits: &str) -> (usize, &str) {
    let digits = digits.trim_start_matches('0');
    (digits.len(), digits)
}

/// Each run of names that differ only in digits is judged on its own, since a pattern may stand beside other files.
pub fn version_order(names: &[&str]) -> VersionOrder {
    let mut order: Vec<usize> = (0..names.len()).collect();
    let shape = |name| (numbers(name).len(), parts(name).1);
    let mut start = 0;
    for run in names.chunk_by(|a, b| shape(a) == shape(b)) {
        if let Some(numbers) = version_numbers(run).filter(|numbers| is_text_order(numbers)) {
            order[start..start + run.len()].sort_by_key(|&index| by_value(numbers[index - start]));
        }
        start += run.len();
    }
    let values = |name| numbers(name).into_iter().map(by_value).collect::<Vec<_>>();
    let misplaced = names.windows(2).find(|pair| values(pair[0]) > values(pair[1]));
    let remark = match (order.is_sorted(), misplaced, order.last()) {
        (false, _, Some(&last)) => Some(format!(
            "The files were put in the order of the numbers in their names, which makes {} the newest.",
            names[last]
        )),
        (_, Some([first, second]), _) if is_text_order(names) => Some(format!(
            "The files were taken as given, with {first} older than {second}. If a shell sorted them, list them oldest first."
        )),
        _ => None,
    };
    VersionOrder { order, remark }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_shells_order_is_changed() {
        for (given, oldest_first) in [
            ("v1 v10 v2 v9", "v1 v2 v9 v10"),
            ("v10 v1 v2", "v1 v2 v10"),
            ("v10 v9 new", "v9 v10 new"),
            ("1.10/o 1.9/o", "1.9/o 1.10/o"),
            ("v10/o10 v9/o9", "v9/o9 v10/o10"),
            ("v2 v1", "v2 v1"),
            ("v9 v10 v2", "v9 v10 v2"),
            ("o-31-12-2025 o-02-01-2026", "o-31-12-2025 o-02-01-2026"),
            ("./v10 v9", "./v10 v9"),
        ] {
            let names: Vec<&str> = given.split(' ').collect();
            let ordered: Vec<&str> =
                super::version_order(&names).order.into_iter().map(|index| names[index]).collect();
            assert_eq!(ordered.join(" "), oldest_first);
        }
    }
}
