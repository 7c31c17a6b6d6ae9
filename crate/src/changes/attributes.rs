//! What differs between the attributes of two fields, or of two types.

use super::ChangeKind;
use super::branches::gains_and_losses;
use crate::json::{quote, same_json};
use crate::schema::{Enum, Field, Kind, Named, Node, Property};
use crate::text::shorten;
use hashbrown::{HashMap, HashSet};

/// A change, short of its place.
pub struct Delta {
    pub kind: ChangeKind,
    pub key: Option<String>,
    pub values: [Option<String>; 2],
    pub predicate: String,
}

impl Delta {
    pub fn new(kind: ChangeKind, values: [Option<&str>; 2], predicate: String) -> Self {
        Self { kind, key: None, values: values.map(|value| value.map(str::to_owned)), predicate }
    }
}

/// A user's text, to go between backticks in a sentence. JSON has an escape for its own backticks.
pub fn quoted(text: &str) -> String {
    shorten(text, 60).replace('`', "\\u0060")
}

fn value(kind: ChangeKind, noun: &str, values: [Option<&str>; 2]) -> Option<Delta> {
    if values[0] == values[1] {
        return None;
    }
    // Two long values are shown from just before where they part.
    let shared = values[0]
        .zip(values[1])
        .map_or(0, |(old, new)| old.chars().zip(new.chars()).take_while(|(a, b)| a == b).count());
    let shown = |value: &str| match shared {
        ..40 => quoted(value),
        _ => quoted(&std::iter::once('…').chain(value.chars().skip(shared - 20)).collect::<String>()),
    };
    let predicate = match values.map(|value| value.map(shown)) {
        [Some(old), Some(new)] => format!("changes its {noun} from `{old}` to `{new}`"),
        [Some(old), None] => format!("loses its {noun}, `{old}`"),
        [None, new] => format!("gains the {noun} `{}`", new?),
    };
    Some(Delta::new(kind, values, predicate))
}

fn json(kind: ChangeKind, noun: &str, values: [Option<&str>; 2]) -> Option<Delta> {
    let is_respelt = values[0].zip(values[1]).is_some_and(|(old, new)| old == new || same_json(old, new));
    if is_respelt { None } else { value(kind, noun, values) }
}

/// IDL keeps line ends and trailing spaces in its docs, and a checkout or an editor may change those.
fn lines(doc: &str) -> impl Iterator<Item = &str> {
    doc.split(['\r', '\n']).map(str::trim_end).filter(|line| !line.is_empty())
}

fn doc(docs: [&Option<String>; 2]) -> Option<Delta> {
    let predicate = match docs {
        [Some(old), Some(new)] if old == new || lines(old).eq(lines(new)) => return None,
        [None, None] => return None,
        [None, _] => "gains a doc",
        [_, None] => "loses its doc",
        _ => "has another doc",
    };
    Some(Delta::new(ChangeKind::Doc, docs.map(Option::as_deref), predicate.to_owned()))
}

pub fn json_list<'a>(items: impl Iterator<Item = &'a str>) -> String {
    format!("[{}]", items.map(quote).collect::<Vec<_>>().join(","))
}

/// What `own` has that `other` lacks.
fn only_in(own: &[&str], other: &[&str]) -> Vec<String> {
    let other: HashSet<&str> = other.iter().copied().collect();
    own.iter().filter(|item| !other.contains(**item)).map(|&item| item.to_owned()).collect()
}

fn listed(kind: ChangeKind, lists: [&[&str]; 2], predicate: String) -> Delta {
    let [old, new] = lists.map(|items| json_list(items.iter().copied()));
    Delta::new(kind, [Some(&old), Some(&new)], predicate)
}

/// The alias behind a rename is told with the rename.
fn aliases(old: Vec<&str>, new: Vec<&str>, rename: Option<[&str; 2]>) -> Option<Delta> {
    if old == new {
        return None;
    }
    let (mut gained, mut lost) = (only_in(&new, &old), only_in(&old, &new));
    gained.retain(|alias| rename.is_none_or(|[former, _]| alias != former));
    lost.retain(|alias| rename.is_none_or(|[_, present]| alias != present));
    (gained.len() + lost.len() > 0).then(|| {
        listed(ChangeKind::Aliases, [&old, &new], gains_and_losses(["alias", "aliases"], &gained, &lost))
    })
}

fn properties([old, new]: [&[Property]; 2], ignored: &[&str]) -> Vec<Delta> {
    if old == new {
        return Vec::new();
    }
    let by_key: [HashMap<&str, &str>; 2] =
        [old, new].map(|all| all.iter().map(|Property { key, json }| (&**key, &**json)).collect());
    let keys = new.iter().chain(old.iter().filter(|it| !by_key[1].contains_key(&*it.key))).map(|it| &*it.key);
    let delta = |key: &str| {
        let values = [0, 1].map(|side| by_key[side].get(key).copied());
        let named = format!("property `{}`", quoted(key));
        let noun = if values[0].is_none() { named + ", as" } else { named };
        Some(Delta { key: Some(key.to_owned()), ..json(ChangeKind::Property, &noun, values)? })
    };
    keys.filter(|key| !ignored.contains(key)).filter_map(delta).collect()
}

fn renamed([old, new]: [&str; 2], is_alias_new: bool) -> Delta {
    let how = if is_alias_new { "with an alias" } else { "and only the old version has an alias" };
    Delta::new(ChangeKind::Renamed, [Some(old), Some(new)], format!("is renamed from `{old}`, {how}"))
}

pub fn of_fields(fields @ [old, new]: [&Field; 2]) -> Vec<Delta> {
    let is_renamed = old.name != new.name;
    let [old_aliases, new_aliases] = fields.map(|field| field.aliases.iter().map(String::as_str).collect());
    let defaults = fields.map(|field| field.default.as_ref().map(|default| &*default.json));
    let deltas = [
        is_renamed.then(|| renamed([&old.name, &new.name], new.aliases.contains(&old.name))),
        json(ChangeKind::Default, "default", defaults),
        aliases(old_aliases, new_aliases, is_renamed.then_some([&old.name, &new.name])),
        value(ChangeKind::Order, "sort order", fields.map(|field| Some(field.order.name()))),
        doc([&old.doc, &new.doc]),
    ];
    deltas.into_iter().flatten().chain(properties([&old.properties, &new.properties], &[])).collect()
}

fn of_names(both @ [old, new]: [&Named; 2], is_same_type: bool) -> [Option<Delta>; 3] {
    let names = both.map(|named| named.name.full());
    let has_alias = new.aliases.contains(&old.name);
    let name = match () {
        _ if old.name == new.name || !is_same_type => None,
        _ if has_alias || old.aliases.contains(&new.name) => Some(renamed(names, has_alias)),
        _ => {
            let predicate = format!("moves from `{}` to `{}`, with no alias", names[0], names[1]);
            Some(Delta::new(ChangeKind::Namespace, both.map(|named| Some(named.name.namespace())), predicate))
        }
    };
    let [old_aliases, new_aliases] = both.map(|named| named.aliases.iter().map(|it| it.full()).collect());
    [
        name,
        aliases(old_aliases, new_aliases, (old.name != new.name).then_some(names)),
        doc([&old.doc, &new.doc]),
    ]
}

fn of_enums(both: [&Enum; 2]) -> [Option<Delta>; 2] {
    let symbols = (both[0].symbols != both[1].symbols).then(|| {
        let [old, new]: [Vec<&str>; 2] = both.map(|it| it.symbols.iter().map(String::as_str).collect());
        let predicate = gains_and_losses(["symbol", "symbols"], &only_in(&new, &old), &only_in(&old, &new));
        listed(ChangeKind::Symbols, [&old, &new], predicate)
    });
    let [old, new] = both.map(|it| it.default.map(|index| quote(&it.symbols[index])));
    [symbols, value(ChangeKind::Default, "default", [old.as_deref(), new.as_deref()])]
}

/// All but what is in a record's fields.
pub fn of_types(nodes @ [old, new]: [&Node; 2], is_same_type: bool) -> Vec<Delta> {
    let texts =
        |kind, noun, [old, new]: [Option<String>; 2]| value(kind, noun, [old.as_deref(), new.as_deref()]);
    let mut deltas: Vec<Delta> = old
        .named()
        .zip(new.named())
        .into_iter()
        .flat_map(|(old, new)| of_names([old, new], is_same_type))
        .flatten()
        .collect();
    let own = match (&old.kind, &new.kind) {
        (Kind::Enum(old), Kind::Enum(new)) => of_enums([old, new]),
        (Kind::Fixed(_), Kind::Fixed(_)) => [
            texts(ChangeKind::Size, "size", nodes.map(|node| node.fixed_size().map(|size| size.to_string()))),
            texts(ChangeKind::Retyped, "logical type", nodes.map(|node| node.logical.map(|it| it.label()))),
        ],
        (Kind::Record(old), Kind::Record(new)) => {
            let kinds = [old, new].map(|record| Some(if record.is_error { "error" } else { "record" }));
            [value(ChangeKind::Retyped, "kind", kinds), None]
        }
        _ => [None, None],
    };
    deltas.extend(own.into_iter().flatten());
    let told: &[&str] = if old.logical == new.logical { &[] } else { &["logicalType", "precision", "scale"] };
    deltas.extend(properties([&old.properties, &new.properties], told));
    deltas
}
