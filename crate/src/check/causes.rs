//! A change in a shared type is a finding in every schema that uses it. This tells each such cause once.

use super::compared::Compared;
use super::{Cause, PairView, Subject};
use crate::compat::{Rule, Severity};
use hashbrown::{HashMap, HashSet};

/// A note that the list of changes has said already. In a repository every edit of a doc would have its own.
fn is_routine(rule: Rule, subject: &Subject) -> bool {
    matches!(rule, Rule::FieldDropped | Rule::FieldDefaulted | Rule::FieldAliased)
        || rule == Rule::PropertiesDiffer && subject.base.is_some()
}

/// Failures first, with those that are alike together.
pub fn causes(compared: &[Compared], views: &[PairView]) -> Vec<Cause> {
    let (mut occurrences, mut positions) = (Vec::<Vec<(usize, usize)>>::new(), HashMap::new());
    for (index, (each, view)) in compared.iter().zip(views).enumerate() {
        let mut repeats = HashMap::new();
        for (position, (found, checked)) in each.findings.iter().zip(&view.findings).enumerate() {
            let rule = found.finding.rule;
            if is_routine(rule, each.subject)
                || rule.severity() == Severity::Note && !each.subject.is_latest(each.pair)
            {
                continue;
            }
            let before = found.row.and_then(|row| row.difference.before.as_deref());
            let key = (view.direction as u8, rule, &found.allowable.place, &checked.file, before);
            let repeat = *repeats.entry(key).and_modify(|count| *count += 1).or_insert(0);
            let at = *positions.entry((key, repeat)).or_insert(occurrences.len());
            occurrences.resize(occurrences.len().max(at + 1), Vec::new());
            occurrences[at].push((index, position));
        }
    }
    let mut groups = HashMap::new();
    let cause = |all: Vec<(usize, usize)>| {
        let title = compared[all[0].0].title;
        let own = all.iter().copied().filter(|&(index, _)| compared[index].title == title);
        let nearest = own.min_by_key(|&(index, at)| compared[index].distance(&compared[index].findings[at]));
        let (comparison, finding) = nearest.unwrap_or(all[0]);
        let (home, checked) = (&compared[comparison], &views[comparison].findings[finding]);
        let others = |name: for<'a> fn(&'a Compared) -> &'a str| {
            let mut seen = HashSet::<_>::from([name(home)]);
            let names = all.iter().map(|&(index, _)| name(&compared[index]));
            names.filter(|name| seen.insert(name)).map(str::to_owned).collect()
        };
        let next = groups.len();
        Cause {
            comparison,
            finding,
            change: home.findings[finding].row.map(|row| row.difference.view(&home.subject.check.new)),
            reaches: others(|each| each.subject.label()),
            also: others(|each| each.title),
            group: *groups.entry((title, checked.rule, checked.fails)).or_insert(next),
        }
    };
    let mut causes: Vec<Cause> = occurrences.into_iter().map(cause).collect();
    causes.sort_by_key(|cause| {
        let checked = &views[cause.comparison].findings[cause.finding];
        (!checked.fails, checked.severity as u8, cause.group)
    });
    causes
}
