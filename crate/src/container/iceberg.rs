//! An Iceberg manifest's statistics by column name (Iceberg's specification: "Binary single-value
//! serialization"). The file has them as lists of a field id and a value, with each bound as bytes.

use super::Header;
use crate::decode::from_readable;
use crate::json::parts::{items, members, tokens};
use crate::json::{Cursor, member, parse_document, quote, write_float, write_integer};
use crate::logical::{Logical, Temporal, Unit};
use hashbrown::HashMap;
use jsonc_parser::ast::{Object, Value};

pub const DATA_FILE: &str = "data_file";
/// A column that a manifest of deletes has bounds for, though the table's schema does not list it.
const RESERVED: [(&str, &str, &str); 2] =
    [("2147483546", "file_path", "string"), ("2147483545", "pos", "long")];

pub fn is_statistic(field: &str) -> bool {
    field == "column_sizes" || field.ends_with("_counts") || field.ends_with("_bounds")
}

struct Column {
    name: String,
    kind: String,
}

#[derive(Default)]
pub struct Manifest {
    columns: Vec<Column>,
    by_id: HashMap<String, usize>,
}

fn value_of<'a>(object: &'a Object<'a>, key: &str) -> Option<&'a Value<'a>> {
    member(object, key).map(|member| &member.value)
}

fn temporal(kind: &str) -> Option<Temporal> {
    Some(match kind {
        "time" => Temporal::Time(Unit::Micros),
        "timestamp" => Temporal::Local(Unit::Micros),
        "timestamptz" => Temporal::Instant(Unit::Micros),
        "timestamp_ns" => Temporal::Local(Unit::Nanos),
        "timestamptz_ns" => Temporal::Instant(Unit::Nanos),
        _ => return None,
    })
}

/// A bound as JSON. One that was written before its column was widened keeps its old width.
fn bound(kind: &str, bytes: &[u8]) -> Option<String> {
    let mut out = Vec::new();
    let (short, long) = (<[u8; 4]>::try_from(bytes).ok(), <[u8; 8]>::try_from(bytes).ok());
    let whole = short.map(|short| i32::from_le_bytes(short).into()).or(long.map(i64::from_le_bytes));
    match (kind, short) {
        ("boolean", _) if bytes.len() == 1 => return Some((bytes[0] != 0).to_string()),
        ("string", _) => return std::str::from_utf8(bytes).ok().map(quote),
        ("int" | "long", _) => write_integer(&mut out, whole?),
        ("float", _) => write_float(&mut out, f32::from_le_bytes(short?)),
        ("double", Some(short)) => write_float(&mut out, f64::from(f32::from_le_bytes(short))),
        ("double", None) => write_float(&mut out, f64::from_le_bytes(long?)),
        ("uuid", _) if bytes.len() == 16 => Logical::Uuid.write_binary(&mut out, bytes),
        ("date" | "timestamp" | "timestamp_ns", Some(_)) => Temporal::Date.write(&mut out, whole?)?,
        _ => match temporal(kind) {
            Some(temporal) => temporal.write(&mut out, i64::from_le_bytes(long?))?,
            None => {
                let (_, scale) = kind.strip_prefix("decimal(")?.strip_suffix(')')?.split_once(',')?;
                crate::logical::decimal::write(
                    &mut out,
                    bytes,
                    scale.trim().parse::<u8>().ok()?.into(),
                    usize::MAX,
                )?;
            }
        },
    }
    String::from_utf8(out).ok()
}

fn bytes_of(json: &str) -> Option<Vec<u8>> {
    Some(from_readable(&json.starts_with('"').then(|| Cursor::new(json).string().ok())??))
}

fn in_hex(bytes: &[u8]) -> String {
    format!("\"0x{}\"", hex::encode(bytes))
}

/// A manifest list has bounds for each partition, but not their types.
fn untyped_bounds(partitions: &str) -> String {
    let mut is_bound = false;
    let each = tokens(partitions).map(|token| {
        let bytes = bytes_of(token).filter(|_| is_bound && token != "\"bytes\"");
        is_bound = token.ends_with("_bound\"") || is_bound && [":", "{", "\"bytes\""].contains(&token);
        bytes.map_or_else(|| token.to_owned(), |bytes| in_hex(&bytes))
    });
    each.collect()
}

/// An object with each value put through `change`.
fn mapped(object: &str, change: impl Fn(&str, &str) -> Option<String>) -> Option<String> {
    let each = members(object).map(|(key, value)| {
        format!("{key}:{}", change(key.trim_matches('"'), value).as_deref().unwrap_or(value))
    });
    object.starts_with('{').then(|| format!("{{{}}}", each.collect::<Vec<_>>().join(",")))
}

impl Manifest {
    pub fn of(header: &Header) -> Option<Self> {
        let fields = header.schema.fields(header.schema.root.node);
        fields.iter().find(|field| [DATA_FILE, "manifest_path"].contains(&&*field.name))?;
        let is_iceberg = |(key, _): &(String, _)| key == "format-version" || key == "schema";
        header.metadata.iter().find(|entry| is_iceberg(entry))?;
        let mut manifest = Self::default();
        let table = header
            .metadata
            .iter()
            .rfind(|(key, _)| key == "schema")
            .and_then(|(_, table)| std::str::from_utf8(table).ok());
        table
            .and_then(|table| parse_document(table).ok())
            .iter()
            .for_each(|table| manifest.add_parts(table, ""));
        if header.metadata.iter().any(|(key, value)| key == "content" && value == b"deletes") {
            RESERVED.iter().for_each(|(id, name, kind)| manifest.add(id, name, kind));
        }
        Some(manifest)
    }

    fn add(&mut self, id: &str, name: &str, kind: &str) {
        self.by_id.insert(id.to_owned(), self.columns.len());
        self.columns.push(Column { name: name.to_owned(), kind: kind.to_owned() });
    }

    fn add_type(&mut self, id: Option<&Value>, name: &str, kind: Option<&Value>) {
        match (id, kind) {
            (Some(Value::NumberLit(id)), Some(Value::StringLit(kind))) => {
                self.add(id.value, name, &kind.value)
            }
            (_, Some(nested)) => self.add_parts(nested, &format!("{name}.")),
            _ => {}
        }
    }

    /// The columns inside a struct, a list or a map.
    fn add_parts(&mut self, nested: &Value, prefix: &str) {
        let Value::Object(nested) = nested else { return };
        for part in ["element", "key", "value"] {
            self.add_type(
                value_of(nested, &format!("{part}-id")),
                &format!("{prefix}{part}"),
                value_of(nested, part),
            );
        }
        let Some(Value::Array(fields)) = value_of(nested, "fields") else { return };
        for field in fields.elements.iter().filter_map(Value::as_object) {
            if let Some(Value::StringLit(name)) = value_of(field, "name") {
                self.add_type(
                    value_of(field, "id"),
                    &format!("{prefix}{}", name.value),
                    value_of(field, "type"),
                );
            }
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|column| &*column.name)
    }

    fn statistic(&self, json: &str) -> Option<String> {
        let list = members(json).next().map_or(json, |(_tag, list)| list);
        let entry = |pair| {
            let [("\"key\"", id), ("\"value\"", value)] = members(pair).collect::<Vec<_>>()[..] else {
                return None;
            };
            let bytes = bytes_of(value);
            let column = self.by_id.get(id).map(|&index| &self.columns[index]);
            let name = column.map_or_else(|| format!("field {id}"), |column| column.name.clone());
            // Bytes of a type that is not known must not pass for text.
            let value = match (bytes, column.map_or("", |column| &column.kind)) {
                (None, _) | (_, "binary") => value.to_owned(),
                (Some(bytes), kind) => bound(kind, &bytes).unwrap_or_else(|| in_hex(&bytes)),
            };
            Some(format!("{}:{value}", quote(&name)))
        };
        let entries: Vec<String> = items(list).map(entry).collect::<Option<_>>()?;
        list.starts_with('[').then(|| format!("{{{}}}", entries.join(",")))
    }

    /// Rewrites readable JSON Lines, with each list of statistics as an object.
    pub fn by_column(&self, lines: &str) -> String {
        let data_file =
            |json: &str| mapped(json, |key, list| is_statistic(key).then(|| self.statistic(list))?);
        let entry = |line: &str| {
            mapped(line, |key, json| match key {
                DATA_FILE => data_file(json),
                "partitions" => Some(untyped_bounds(json)),
                _ => None,
            })
        };
        lines.lines().map(|line| entry(line).unwrap_or_else(|| line.to_owned()) + "\n").collect()
    }
}
