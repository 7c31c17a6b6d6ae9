//! Predicts Avro Java's `SchemaCompatibility`, which is what Confluent's registry runs. It is another
//! algorithm than resolution, and its quirks are kept on purpose: `docs/limits.md` lists them.

use crate::limits::{JAVA_WIDE_UNION, LISTED_PROBLEMS, PLAN_SIZE, VALUE_DEPTH};
use crate::plan::names_match;
use crate::schema::{Kind, Node, NodeId, Record, Schema, Use};
use hashbrown::HashMap;
use serde::Serialize;
use std::rc::Rc;
use tsify::Tsify;

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct RegistryAnswer {
    pub accepts: bool,
    pub errors: Vec<RegistryError>,
    /// Set when Java's parser or checker throws instead of answering, which the registry treats as a refusal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exception: Option<String>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct RegistryError {
    pub kind: &'static str,
    /// For Avro, a JSON pointer into the reader, except that a union's index is the writer's.
    pub location: String,
    /// The registry's `additionalInfo`.
    pub detail: String,
    /// For Protobuf, what to give to `--allow` to accept it, if a check has not accepted it already.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub allowance: Option<String>,
    /// For Protobuf, what it is about in the reader.
    #[serde(skip)]
    pub span: Option<crate::text::Span>,
}

type Errors = Vec<Rc<RegistryError>>;

struct Checker<'a> {
    writer: &'a Schema,
    reader: &'a Schema,
    /// A pair that is being checked counts as compatible. A finished one keeps its first location.
    memo: HashMap<(NodeId, NodeId), Errors>,
    depth: usize,
    exception: Option<String>,
}

/// A path as a chain of borrowed segments, so that nothing is printed until there is an error.
#[derive(Clone, Copy)]
enum Location<'a> {
    Root,
    Key(&'a Location<'a>, &'static str),
    Index(&'a Location<'a>, usize),
}

impl Location<'_> {
    fn pointer(self) -> String {
        match self {
            Self::Root => String::new(),
            Self::Key(parent, key) => parent.pointer() + "/" + key,
            Self::Index(parent, index) => parent.pointer() + "/" + &index.to_string(),
        }
    }

    fn error(self, kind: &'static str, detail: String) -> Rc<RegistryError> {
        let location = if matches!(self, Self::Root) { "/".to_owned() } else { self.pointer() };
        Rc::new(RegistryError { kind, location, detail, allowance: None, span: None })
    }
}

pub fn registry_answer(writer: &Schema, reader: &Schema) -> RegistryAnswer {
    let mut checker = Checker { writer, reader, memo: HashMap::new(), depth: 0, exception: None };
    let errors = checker.check(writer.root.node, reader.root.node, Location::Root);
    let errors: Vec<RegistryError> =
        errors.iter().filter(|_| checker.exception.is_none()).map(|error| (**error).clone()).collect();
    RegistryAnswer {
        accepts: errors.is_empty() && checker.exception.is_none(),
        errors,
        exception: checker.exception,
    }
}

fn type_name(node: &Node) -> String {
    node.kind.name().to_ascii_uppercase()
}

fn missing_branch(written: &Node, at: Location) -> Rc<RegistryError> {
    at.error("MISSING_UNION_BRANCH", format!("reader union lacking writer type: {}", type_name(written)))
}

impl Checker<'_> {
    fn check(&mut self, writer: NodeId, reader: NodeId, at: Location) -> Errors {
        if let Some(known) = self.memo.get(&(writer, reader)) {
            return known.clone();
        }
        if self.depth > 2 * VALUE_DEPTH.max || self.memo.len() > PLAN_SIZE.max {
            self.exception.get_or_insert_with(|| {
                "The schemas are too deep or too large to predict the answer.".to_owned()
            });
        }
        if self.exception.is_some() {
            return Errors::new();
        }
        self.memo.insert((writer, reader), Errors::new());
        self.depth += 1;
        let mut errors = self.compare(writer, reader, at);
        self.depth -= 1;
        errors.truncate(LISTED_PROBLEMS);
        self.memo.insert((writer, reader), errors.clone());
        errors
    }

    fn compare(&mut self, writer: NodeId, reader: NodeId, at: Location) -> Errors {
        let (written, read) = (self.writer.node(writer), self.reader.node(reader));
        let mut errors = Errors::new();
        if let (Some(from), Some(to), true) =
            (written.named(), read.named(), written.kind.same_as(&read.kind))
            && !names_match(from, to)
        {
            errors.push(
                Location::Key(&at, "name").error("NAME_MISMATCH", format!("expected: {}", from.name.full())),
            );
        }
        match (&written.kind, &read.kind) {
            (Kind::Union(union), to) => {
                for (index, branch) in union.branches.iter().enumerate() {
                    let here = Location::Index(&at, index);
                    if !matches!(to, Kind::Union(_)) {
                        errors.extend(self.check(branch.node, reader, here));
                    } else if !self.check(branch.node, reader, Location::Root).is_empty() {
                        errors.push(missing_branch(self.writer.node(branch.node), here));
                    }
                }
            }
            (_, Kind::Union(union)) => {
                let schema = self.reader;
                let worth_checking = |branch: &&Use| {
                    let names = written.named().zip(schema.node(branch.node).named());
                    union.branches.len() <= JAVA_WIDE_UNION
                        || names.is_none_or(|(from, to)| names_match(from, to))
                };
                if !union
                    .branches
                    .iter()
                    .filter(worth_checking)
                    .any(|branch| self.check(writer, branch.node, Location::Root).is_empty())
                {
                    errors.push(missing_branch(written, at));
                }
            }
            (Kind::Array(from), Kind::Array(to)) => {
                errors = self.check(from.node, to.node, Location::Key(&at, "items"))
            }
            (Kind::Map(from), Kind::Map(to)) => {
                errors = self.check(from.node, to.node, Location::Key(&at, "values"))
            }
            (Kind::Record(from), Kind::Record(to)) => {
                self.fields(writer, from, to, Location::Key(&at, "fields"), &mut errors)
            }
            (Kind::Fixed(from), Kind::Fixed(to)) if from.size != to.size => {
                errors.push(
                    Location::Key(&at, "size")
                        .error("FIXED_SIZE_MISMATCH", format!("expected: {}, found: {}", from.size, to.size)),
                );
            }
            (Kind::Enum(from), Kind::Enum(to)) if to.default.is_none() => {
                let mut missing: Vec<&str> = from
                    .symbols
                    .iter()
                    .map(String::as_str)
                    .filter(|symbol| to.position(symbol).is_none())
                    .collect();
                missing.sort_unstable();
                if !missing.is_empty() {
                    errors.push(
                        Location::Key(&at, "symbols")
                            .error("MISSING_ENUM_SYMBOLS", format!("[{}]", missing.join(", "))),
                    );
                }
            }
            (from, to) if from.same_as(to) || from.promotes_to(to) => {}
            _ => {
                let detail = format!(
                    "reader type: {} not compatible with writer type: {}",
                    type_name(read),
                    type_name(written)
                );
                errors.push(at.error("TYPE_MISMATCH", detail));
            }
        }
        errors
    }

    fn fields(&mut self, writer: NodeId, from: &Record, to: &Record, at: Location, errors: &mut Errors) {
        for (index, field) in to.fields.iter().enumerate() {
            let here = Location::Index(&at, index);
            let mut sources =
                std::iter::once(&field.name).chain(&field.aliases).filter_map(|name| from.position(name));
            let source = sources.next();
            let by_own_name = source.is_some_and(|source| from.fields[source].name == field.name);
            if sources.any(|other| by_own_name || Some(other) != source) {
                self.exception.get_or_insert_with(|| {
                    format!(
                        "Reader record field {} matches multiple fields in the writer's record.",
                        field.name
                    )
                });
                return;
            }
            let compared = match (source, &field.default, &self.reader.node(field.of.node).kind) {
                (Some(source), ..) => from.fields[source].of.node,
                (None, Some(_), _) => continue,
                // Java compares such an enum with the writer's whole record.
                (None, None, Kind::Enum(symbols)) if symbols.default.is_some() => writer,
                (None, None, _) => {
                    errors.push(here.error("READER_FIELD_MISSING_DEFAULT_VALUE", field.name.clone()));
                    continue;
                }
            };
            errors.extend(self.check(compared, field.of.node, Location::Key(&here, "type")));
            errors.truncate(LISTED_PROBLEMS);
        }
    }
}
