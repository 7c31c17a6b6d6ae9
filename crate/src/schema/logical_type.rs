//! Reads `logicalType`. Avro ignores one that is unknown or invalid, so each of those gets a warning.

use super::attributes::{attribute, member};
use super::parse::{Parser, whole_number};
use super::{Field, Kind, Node, NodeId};
use crate::json::compact;
use crate::logical::{self, BY_NAME, Connect, Logical, decimal};
use crate::text::{Edit, Span, closest, did_you_mean};
use jsonc_parser::ast::{Object, ObjectProp};

const ATTRIBUTES: [&str; 3] = ["logicalType", "precision", "scale"];

fn decimal_of(object: &Object, node: &Node) -> Result<Logical, String> {
    if !matches!(node.kind, Kind::Bytes | Kind::Fixed(_)) {
        return Err("it goes on `bytes` or `fixed`".to_owned());
    }
    let precision = attribute(object, "precision").and_then(whole_number).filter(|&precision| precision > 0);
    let precision = precision.ok_or("it needs a `precision`, a whole number from 1 up without quotes")?;
    let scale = attribute(object, "scale").map_or(Some(0), whole_number).filter(|&scale| scale <= precision);
    let scale = scale.ok_or("its `scale` must be a whole number from 0 to the precision, without quotes")?;
    match node.fixed_size().map(decimal::max_precision) {
        Some(most) if precision > most => Err(format!("a fixed of this size holds only {most} digits")),
        _ => Ok(Logical::Decimal { precision, scale }),
    }
}

fn on_its_base(logical: Logical, node: &Node) -> Result<Logical, String> {
    let (fits, base) = match logical {
        Logical::Uuid => (
            matches!(node.kind, Kind::String) || node.fixed_size() == Some(16),
            "`string` or a fixed of size 16",
        ),
        Logical::Duration => (node.fixed_size() == Some(12), "a fixed of size 12"),
        Logical::Temporal(temporal) if temporal.is_int() => (matches!(node.kind, Kind::Int), "`int`"),
        Logical::Temporal(_) => (matches!(node.kind, Kind::Long), "`long`"),
        Logical::BigDecimal | Logical::Decimal { .. } => (matches!(node.kind, Kind::Bytes), "`bytes`"),
    };
    if fits { Ok(logical) } else { Err(format!("it goes on {base}")) }
}

/// The logical type that the attributes of `object` give `node`, or why they give none.
fn logical_of(name: &str, object: &Object, node: &Node) -> Result<Logical, String> {
    match BY_NAME.iter().find(|(known, _)| *known == name) {
        Some(&(_, logical)) => on_its_base(logical, node),
        None if name == "decimal" => decimal_of(object, node),
        None => Err("the specification defines no such type".to_owned()),
    }
}

pub fn connect_type(object: &Object) -> Option<Connect> {
    let name = &object.get_string("connect.name")?.value;
    let scale = object
        .get_object("connect.parameters")
        .and_then(|parameters| parameters.get_string("scale")?.value.parse().ok());
    Connect::named(name, scale)
}

impl Parser {
    pub fn logical_type(&mut self, object: &Object, id: NodeId) -> Option<Logical> {
        let value = attribute(object, "logicalType")?;
        let (span, node) = (self.span(value), &self.nodes[id as usize]);
        let name = value.as_string_lit().map_or("", |name| &name.value);
        // Iceberg and Parquet mark an array of pairs this way, on purpose.
        if name == "map" && matches!(node.kind, Kind::Array(_)) {
            return None;
        }
        let kind = node.kind.name();
        logical_of(name, object, node)
            .map_err(|why| {
                let meant = closest(name, logical::names()).filter(|meant| *meant != name);
                let message = format!(
                    "The logical type `{name}` is ignored, and the value is a plain {kind}: {why}.{}",
                    did_you_mean(meant)
                );
                self.problems.warning(span, &message).fixed_by_writing(span, meant);
            })
            .ok()
    }

    pub fn check_logical_type_on_field(&mut self, object: &Object, field: &Field) {
        let Some(misplaced) = member(object, "logicalType") else { return };
        let name = misplaced.value.as_string_lit().map_or("", |name| &name.value);
        let node = |id: NodeId| self.nodes.get(id as usize);
        let types: Vec<&Node> = match node(field.of.node).map(|of| &of.kind) {
            Some(Kind::Union(union)) => union
                .branches
                .iter()
                .filter_map(|branch| node(branch.node))
                .filter(|branch| !branch.is_null())
                .collect(),
            _ => node(field.of.node).into_iter().collect(),
        };
        if types.iter().any(|of| of.logical.is_some()) {
            return;
        }
        let target = types.iter().find(|of| logical_of(name, object, of).is_ok()).or(types.first());
        let kind = target.map_or("value", |target| target.kind.name());
        let (advice, edits) = match target.map(|target| (target.span, logical_of(name, object, target))) {
            Some((_, Err(why))) => (format!("Inside the type it would be ignored too: {why}"), Vec::new()),
            Some((span, Ok(_))) => self.moving_inside(object, kind, span),
            None => ("Move it inside the type".to_owned(), Vec::new()),
        };
        let message = format!(
            "`logicalType` is ignored on the field `{}`, so its value is a plain {kind}. {advice}.",
            field.name
        );
        self.problems.warning(self.span(misplaced), &message);
        if !edits.is_empty() {
            self.problems.fixed_by("Move it inside the type", edits);
        }
    }

    /// How to move a field's logical type to the `kind` at `span`, in words and as edits.
    fn moving_inside(&self, field: &Object, kind: &str, span: Span) -> (String, Vec<Edit>) {
        let is_moved = |member: &ObjectProp| ATTRIBUTES.contains(&member.name.as_str());
        let (mut moved, mut edits, mut follows_kept) = (String::new(), Vec::new(), false);
        for (index, member) in field.properties.iter().enumerate() {
            follows_kept |= !is_moved(member);
            if is_moved(member) {
                moved.push_str(&format!(",\"{}\":", member.name.as_str()));
                compact(&member.value, &mut moved);
                // Each goes with one comma. A field has a name, so a moved member has a neighbour.
                let own = self.span(member);
                let with_comma = match follows_kept {
                    true => Span { start: self.span(&field.properties[index - 1]).end, ..own },
                    false => Span {
                        end: field.properties.get(index + 1).map_or(own.end, |next| self.span(next).start),
                        ..own
                    },
                };
                edits.push(Edit::new(with_comma, ""));
            }
        }
        let whole = format!("{{\"type\":\"{kind}\"{moved}}}");
        if span.range().len() == kind.len() + 2 {
            edits.push(Edit::new(span, whole.as_str()));
            return (format!("Move it inside the type: {whole}"), edits);
        }
        edits.push(Edit::new(Span { start: span.end - 1, ..span }.before(), moved));
        ("Move it inside the type".to_owned(), edits)
    }
}
