//! Records as the rows of a table. Each field of a nested record has a column of its own.

use super::iceberg::{DATA_FILE, Manifest, is_statistic};
use super::search::Search;
use crate::json::parts::members;
use crate::json::quote;
use crate::limits::{CELL_LENGTH, TABLE_COLUMNS, TABLE_DEPTH};
use crate::schema::{Kind, NodeId, Schema, Use};
use crate::text::shorten;
use hashbrown::{HashMap, HashSet};

enum Layout {
    Cell,
    /// Its tag, as a branch of a union, and its fields. Both are in their quotes.
    Record(String, Vec<(String, Layout)>),
    /// An object that may have any of these keys.
    Keyed(Vec<String>),
}

pub struct Table {
    layout: Layout,
    /// The first columns' names, and how many columns there are in all.
    pub names: Vec<String>,
    pub width: usize,
    /// Whether readable records can differ from exact ones.
    pub has_bytes: bool,
    /// The keys that come from the schema and not from the data, in their quotes.
    schema_keys: HashSet<String>,
}

/// A value as its cell has it: a string keeps its quotes, and loses its escapes.
pub(super) fn shown(json: &str) -> String {
    if !json.starts_with('"') {
        return json.to_owned();
    }
    let parts = json.split("\\\\").map(|part| part.replace("\\\"", "\"").replace("\\n", "↵"));
    parts.collect::<Vec<_>>().join("\\")
}

struct Builder<'a> {
    schema: &'a Schema,
    manifest: Option<&'a Manifest>,
    around: Vec<NodeId>,
    names: Vec<String>,
}

impl Builder<'_> {
    /// The record that a type is, if it is nothing else but null.
    fn record(&self, of: &Use) -> Option<NodeId> {
        let mut branches = self.schema.branches(of).iter().filter(|it| !self.schema.node(it.node).is_null());
        let only = branches.next().filter(|_| branches.next().is_none())?.node;
        let has_room = self.around.len() < TABLE_DEPTH && self.names.len() < TABLE_COLUMNS;
        (has_room && !self.schema.fields(only).is_empty() && !self.around.contains(&only)).then_some(only)
    }

    fn layout(&mut self, of: &Use, path: &str) -> Layout {
        let within = |name: &str| if path.is_empty() { name.to_owned() } else { format!("{path}.{name}") };
        if let Some(manifest) = self.manifest.filter(|manifest| manifest.names().next().is_some())
            && path.split_once('.').is_some_and(|(outer, field)| {
                outer == DATA_FILE && is_statistic(field) && !field.contains('.')
// A wide table's counts would leave no room for its bounds.
&& (field.ends_with("_bounds") || manifest.names().count() <= TABLE_COLUMNS / 10)
            })
        {
            self.names.extend(manifest.names().map(within));
            return Layout::Keyed(manifest.names().map(quote).collect());
        }
        let Some(record) = self.record(of) else {
            self.names.push(if path.is_empty() { "Value" } else { path }.to_owned());
            return Layout::Cell;
        };
        self.around.push(record);
        let fields = self.schema.fields(record).iter();
        let fields =
            fields.map(|field| (quote(&field.name), self.layout(&field.of, &within(&field.name)))).collect();
        self.around.pop();
        Layout::Record(quote(self.schema.node(record).tag()), fields)
    }
}

impl Layout {
    /// `None` if the value is of another schema, as in files that were joined.
    fn split<'a>(&self, json: &'a str, cells: &mut Vec<&'a str>) -> Option<()> {
        match self {
            Self::Cell => cells.push(json),
            Self::Keyed(keys) => {
                let values: HashMap<&str, &str> = members(json).collect();
                cells.extend(keys.iter().map(|key| values.get(&**key).copied().unwrap_or_default()));
            }
            Self::Record(_, fields) if json == "null" => {
                fields.iter().try_for_each(|(_, field)| field.split(json, cells))?;
            }
            Self::Record(tag, fields) => {
                let values: Vec<(&str, &str)> = members(json).collect();
                if !values.iter().map(|(key, _)| key).eq(fields.iter().map(|(name, _)| name)) {
                    let [(key, inner)] = values[..] else { return None };
                    return (key == tag).then(|| self.split(inner, cells))?;
                }
                fields.iter().zip(values).try_for_each(|((_, field), (_, json))| field.split(json, cells))?;
            }
        }
        Some(())
    }
}

impl Table {
    pub(super) fn new(schema: &Schema, manifest: Option<&Manifest>) -> Self {
        let mut builder = Builder { schema, manifest, around: Vec::new(), names: Vec::new() };
        let layout = builder.layout(&schema.root, "");
        let (mut names, nodes) = (builder.names, schema.nodes());
        let width = names.len();
        names.truncate(TABLE_COLUMNS);
        let fields = (0..nodes.len() as NodeId).flat_map(|id| schema.fields(id)).map(|field| &*field.name);
        let keys = fields.chain(manifest.into_iter().flat_map(Manifest::names));
        let has_bytes = nodes.iter().any(|node| matches!(node.kind, Kind::Bytes | Kind::Fixed(_)));
        Self { layout, names, width, has_bytes, schema_keys: keys.map(quote).collect() }
    }

    /// `None` if the record does not fit these columns.
    pub fn cells(&self, line: &str) -> Option<Vec<String>> {
        let mut cells = Vec::new();
        self.layout.split(line, &mut cells)?;
        Some(cells.iter().take(TABLE_COLUMNS).map(|json| shown(&shorten(json, CELL_LENGTH))).collect())
    }

    /// The positions of the lines that match.
    pub fn matching(&self, lines: &str, query: &str) -> Vec<u32> {
        Search::new(query).lines(lines, &self.schema_keys)
    }
}
