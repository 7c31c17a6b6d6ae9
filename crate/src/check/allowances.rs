//! What `--allow` accepts: every loss of one rule, or one finding by its rule and its place.

use crate::compat::{Rule, Severity};
use crate::error::{Error, ErrorKind};
use crate::text::{closest, did_you_mean, list};
use hashbrown::{HashMap, HashSet};

pub struct Allowance {
    words: String,
    rule: Rule,
    place: Option<String>,
}

/// A break or a loss, by the names that an allowance can give it.
pub struct Allowable {
    pub rule: Rule,
    /// Its file, the full name of the type that it is in, and the path from there. Findings that share it are one.
    pub exact: String,
    /// Shorter names, which serve if they fit no other finding of the rule.
    pub place: String,
    pub short_place: String,
    pub path: String,
}

impl Allowance {
    pub fn parse(words: &str) -> Result<Self, Error> {
        let (id, place) = words.split_once(':').map_or((words, None), |(id, place)| (id, Some(place)));
        let refuse = |message: String| Err(Error::new(ErrorKind::Usage, message));
        let ids = || Rule::ALL.iter().map(|rule| rule.id());
        match (Rule::ALL.iter().copied().find(|rule| rule.id() == id), place) {
            (None, _) => {
                refuse(format!("There is no rule `{id}` to allow.{}", did_you_mean(closest(id, ids()))))
            }
            (Some(rule), _) if rule.severity() == Severity::Note => refuse(format!(
                "`{id}` is a note, which never fails a check. Only a break or a deliberate loss can be allowed."
            )),
            (Some(rule), None) if rule.severity() == Severity::Breaks && rule != Rule::RegistryRefusal => {
                refuse(format!(
                    "A rule alone accepts only a deliberate loss, and `{id}` is a break. Name the one finding, as in `{id}:PATH`; each failure prints its own words."
                ))
            }
            (Some(rule), _) => Ok(Self { words: words.to_owned(), rule, place: place.map(str::to_owned) }),
        }
    }
}

/// Which findings the allowances accept.
#[derive(Default)]
pub struct Acceptance<'a> {
    accepted: HashSet<(Rule, &'a str)>,
    /// For each name, the places that it could mean.
    meanings: HashMap<(Rule, &'a str), Vec<&'a str>>,
    /// A sentence for each allowance that accepts nothing.
    pub remarks: Vec<String>,
}

impl<'a> Acceptance<'a> {
    pub fn new(allowances: &[Allowance], findings: &[&'a Allowable]) -> Self {
        let (mut own, mut seen) = (Self::default(), HashSet::new());
        for Allowable { rule, exact, place, short_place, path } in findings {
            for name in
                [exact, place, short_place, path].into_iter().filter(|name| seen.insert((rule, exact, *name)))
            {
                own.meanings.entry((*rule, name)).or_default().push(exact);
            }
        }
        for Allowance { words, rule, place } in allowances {
            let meant = match place {
                None => findings.iter().filter(|it| it.rule == *rule).map(|it| &*it.exact).collect(),
                Some(name) => {
                    let found = own.meanings.iter().find(|(key, _)| **key == (*rule, &**name));
                    found.map(|(_, meant)| meant.clone()).unwrap_or_default()
                }
            };
            match meant.len() {
                0 => {
                    own.remarks.push(format!("The allowance `{words}` matches nothing, and can be removed."))
                }
                2.. if place.is_some() => own.remarks.push(format!(
                    "The allowance `{words}` accepts nothing, since it could mean {}.",
                    list(meant, "or")
                )),
                _ => own.accepted.extend(meant.into_iter().map(|place| (*rule, place))),
            }
        }
        own
    }

    pub fn accepts(&self, finding: &Allowable) -> bool {
        self.accepted.contains(&(finding.rule, &*finding.exact))
    }

    /// The words that would accept it. In a repository a path alone could come to mean another schema's field.
    pub fn words_for(&self, finding: &'a Allowable, is_one_schema: bool) -> String {
        let Allowable { rule, exact, place, path, .. } = finding;
        let names = is_one_schema.then_some(path).filter(|path| !path.is_empty()).into_iter().chain([place]);
        let mut clear = names.filter(|name| self.meanings[&(*rule, name.as_str())].len() == 1);
        [rule.id(), ":", clear.next().unwrap_or(exact)].concat()
    }
}
