//! Reads `logicalType`. Avro ignores one that is unknown or invalid, so each of those gets a warning.

use super::Declarer;
use super::attributes::{attribute, whole_number};
use crate::json::{java_json, member};
use crate::logical::{self, BY_NAME, Connect, Logical, decimal};
use crate::schema::{Amendment, Field, Kind, MistakeKind, Node, NodeId, UnfitLogicalType as Unfit};
use crate::text::closest;
use jsonc_parser::ast::Object;

pub const LOGICAL_KEYS: [&str; 3] = ["logicalType", "precision", "scale"];

fn decimal_of(object: &Object, node: &Node) -> Result<Logical, Unfit> {
    if !matches!(node.kind, Kind::Bytes | Kind::Fixed(_)) {
        return Err(Unfit::GoesOn("`bytes` or `fixed`"));
    }
    let precision = attribute(object, "precision").and_then(whole_number).filter(|&precision| precision > 0);
    let precision = precision.ok_or(Unfit::Precision)?;
    let scale = attribute(object, "scale").map_or(Some(0), whole_number).filter(|&scale| scale <= precision);
    let scale = scale.ok_or(Unfit::Scale)?;
    match node.fixed_size().map(decimal::max_precision) {
        Some(most) if precision > most => Err(Unfit::FixedHolds(most)),
        _ => Ok(Logical::Decimal { precision, scale }),
    }
}

fn on_its_base(logical: Logical, node: &Node) -> Result<Logical, Unfit> {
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
    if fits { Ok(logical) } else { Err(Unfit::GoesOn(base)) }
}

/// The logical type that the attributes of `object` give `node`, or why they give none.
fn logical_of(name: &str, object: &Object, node: &Node) -> Result<Logical, Unfit> {
    match BY_NAME.iter().find(|(known, _)| *known == name) {
        Some(&(_, logical)) => on_its_base(logical, node),
        None if name == "decimal" => decimal_of(object, node),
        None => Err(Unfit::Unknown),
    }
}

pub fn connect_type(object: &Object) -> Option<Connect> {
    let name = &object.get_string("connect.name")?.value;
    let scale = object
        .get_object("connect.parameters")
        .and_then(|parameters| parameters.get_string("scale")?.value.parse().ok());
    Connect::named(name, scale)
}

/// An object's logical type, as members that each follow a comma.
pub fn logical_members(object: &Object) -> String {
    let spelt = |key: &&str| Some(format!(",\"{key}\":{}", java_json(attribute(object, key)?)));
    LOGICAL_KEYS.iter().filter_map(spelt).collect()
}

impl Declarer {
    pub fn logical_type(&mut self, object: &Object, id: NodeId) -> Option<Logical> {
        let value = attribute(object, "logicalType")?;
        let (span, node) = (self.span(value), &self.out.nodes[id as usize]);
        let (name, kind) = (value.as_string_lit().map_or("", |name| &name.value), node.kind.name());
        // Iceberg and Parquet mark an array of pairs this way, on purpose.
        if name == "map" && matches!(node.kind, Kind::Array(_)) {
            return None;
        }
        logical_of(name, object, node)
            .map_err(|why| {
                let meant = closest(name, logical::names()).filter(|meant| *meant != name);
                self.report(
                    span,
                    MistakeKind::IgnoredLogicalType { name: name.to_owned(), kind, why, meant },
                )
                .meaning(meant);
            })
            .ok()
    }

    pub fn check_logical_type_on_field(&mut self, object: &Object, field: &Field) {
        let Some(misplaced) = member(object, "logicalType") else { return };
        let name = misplaced.value.as_string_lit().map_or("", |name| &name.value);
        let node = |id: NodeId| self.out.nodes.get(id as usize);
        let types: Vec<&Node> = match node(field.of.node) {
            Some(union) if union.is_union() => union
                .parts()
                .filter_map(|branch| node(branch.node))
                .filter(|branch| !branch.is_null())
                .collect(),
            single => single.into_iter().collect(),
        };
        if types.iter().any(|of| of.logical.is_some()) {
            return;
        }
        let target = types.iter().find(|of| logical_of(name, object, of).is_ok()).or(types.first());
        let kind = target.map_or("value", |target| target.kind.name());
        let inside = target.map_or(Ok(String::new()), |target| {
            logical_of(name, object, target)?;
            Ok(if target.named().is_some() { String::new() } else { logical_members(object) })
        });
        let repair = target
            .filter(|_| inside.is_ok())
            .map(|to| Amendment::MoveLogicalType { field: field.span, to: to.span });
        let kind = MistakeKind::LogicalTypeOnField { field: field.name.clone(), kind, inside };
        self.report(self.span(misplaced), kind).repair.extend(repair);
    }
}
