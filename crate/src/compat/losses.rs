//! Scalars that the reader can read, but not as they were meant.

use super::{Change, Rule};
use crate::dialect::Dialect;
use crate::limits::EXAMPLE_FIXED_SIZE;
use crate::logical::{Connect, Logical, Temporal, decimal};
use crate::plan::{Plan, Step, StepId};
use crate::sample;
use crate::schema::{Kind, Node};
use crate::wire::{Input, write_bytes, write_long};

pub struct Loss {
    pub rule: Rule,
    pub predicate: String,
    pub change: Option<Change>,
    pub example: Option<Vec<u8>>,
}

fn loss(rule: Rule, what: &str, example: Vec<u8>, before: String, after: String, aside: &str) -> Loss {
    let predicate = format!("{what}: {before} becomes {after}{aside}");
    Loss { rule, predicate, change: Some(Change { before, after }), example: Some(example) }
}

pub fn of_scalar(plan: &Plan, id: StepId) -> Vec<Loss> {
    let step = plan.step(id);
    let (written, read) = (plan.writer.node(step.writer.node), plan.reader.node(step.reader.node));
    if let Some(loss) = changed_connect_meaning(written, read) {
        return vec![loss];
    }
    if let Some(loss) = changed_connect_name(written, read) {
        return vec![loss];
    }
    if written.logical == read.logical && written.kind.same_as(&read.kind) {
        return Vec::new();
    }
    let change = format!(
        "is written as `{}` and read as `{}`",
        plan.writer.label(step.writer.node),
        plan.reader.label(step.reader.node)
    );
    let mut losses = Vec::new();
    let mut example = Vec::new();
    match (&written.kind, &read.kind) {
        (Kind::Int | Kind::Long, Kind::Float) | (Kind::Long, Kind::Double) => {
            let digits =
                if matches!(read.kind, Kind::Float) { f32::MANTISSA_DIGITS } else { f64::MANTISSA_DIGITS };
            // The first whole number that the type cannot hold. It rounds down, to the even neighbour.
            let value = (1i64 << digits) + 1;
            write_long(&mut example, value);
            let what = format!("{change}, which rounds large values");
            losses.push(loss(
                Rule::PrecisionLoss,
                &what,
                example,
                value.to_string(),
                (value - 1).to_string(),
                "",
            ));
        }
        (Kind::Bytes, Kind::String) => {
            write_bytes(&mut example, b"caf\xe9");
            let what = format!("{change}, which holds only UTF-8");
            let aside = " in Avro Java, and a strict reader such as this one fails";
            losses.push(loss(
                Rule::BytesAsString,
                &what,
                example,
                "63 61 66 e9".to_owned(),
                "\"caf\u{fffd}\"".to_owned(),
                aside,
            ));
        }
        _ => {}
    }
    let is_connect_decimal = |node: &Node, scale: u32| {
        scale.try_into().is_ok_and(|scale| node.connect == Some(Connect::Decimal { scale }))
    };
    match (written.logical, read.logical) {
        (from, to) if from == to => {}
        // Any other difference between two decimals is a break.
        (Some(Logical::Decimal { .. }), Some(Logical::Decimal { .. })) => {
            let predicate = format!(
                "{change}; every value fits and reads unchanged, though the specification wants equal precisions"
            );
            losses.push(Loss { rule: Rule::DecimalWidened, predicate, change: None, example: None });
        }
        (Some(logical), _) if logical.is_decimal() && !losses.is_empty() => {
            let predicate = format!("{change}, so the reader gets the number's raw bytes, not its digits");
            losses.push(Loss { rule: Rule::LogicalChange, predicate, change: None, example: None });
        }
        _ if !losses.is_empty() => {}
        (Some(Logical::Decimal { scale, .. }), None) if is_connect_decimal(read, scale) => {}
        (None, Some(Logical::Decimal { scale, .. })) if is_connect_decimal(written, scale) => {}
        (Some(Logical::Temporal(_) | Logical::Uuid | Logical::Duration), None)
        | (None, Some(Logical::Temporal(_) | Logical::Uuid | Logical::Duration)) => {
            let predicate =
                format!("{change}; the stored value is unchanged, but only one side gives it that meaning");
            losses.push(Loss { rule: Rule::LogicalOneSided, predicate, change: None, example: None });
        }
        _ => losses.push(changed_meaning(plan, id, &change)),
    }
    losses
}

fn changed_meaning(plan: &Plan, id: StepId, change: &str) -> Loss {
    let step = plan.step(id);
    let (written, read) = (plan.writer.node(step.writer.node), plan.reader.node(step.reader.node));
    let what = format!("{change}, and the stored value is not converted");
    if written.fixed_size().is_some_and(|size| size > EXAMPLE_FIXED_SIZE) {
        return Loss { rule: Rule::LogicalChange, predicate: what, change: None, example: None };
    }
    let mut example = Vec::new();
    sample::scalar(&mut example, written, "code", false);
    let (before, after, aside) = match (written.logical, read.logical, Input::new(&example).long()) {
        (Some(Logical::Temporal(from)), Some(Logical::Temporal(to)), Ok(value)) => (
            from.describe(value),
            to.describe(value),
            " in Avro Java, and the registry accepts it; libraries disagree, as fastavro applies the writer's unit",
        ),
        _ => {
            let before = Plan::of_type(&plan.writer, step.writer)
                .map(|own| own.preview(Plan::ROOT, &example, Dialect::Plain));
            (
                before.unwrap_or_default(),
                plan.preview(id, &example, Dialect::Plain),
                ", and the registry accepts it",
            )
        }
    };
    loss(Rule::LogicalChange, &what, example, before, after, aside)
}

fn scaled(unscaled: i16, scale: i64) -> String {
    let mut text = Vec::new();
    decimal::write(&mut text, &unscaled.to_be_bytes(), scale, usize::MAX);
    String::from_utf8_lossy(&text).into_owned()
}

/// A unit or scale that changes where a side states it only in Kafka Connect's properties.
fn changed_connect_meaning(written: &Node, read: &Node) -> Option<Loss> {
    let meaning = |node: &Node| match node.logical {
        Some(Logical::Temporal(temporal)) => Some(Connect::Temporal(temporal)),
        Some(_) => None,
        None => node.connect,
    };
    let counts = |temporal| match temporal {
        Temporal::Local(unit) => Temporal::Instant(unit),
        other => other,
    };
    let mut example = Vec::new();
    let (what, before, after) = match (meaning(written)?, meaning(read)?, &written.kind) {
        _ if written.logical.is_some() && read.logical.is_some() => return None,
        (Connect::Temporal(from), Connect::Temporal(to), Kind::Int | Kind::Long)
            if counts(from) != counts(to) =>
        {
            let fits = |value: &i64| matches!(written.kind, Kind::Long) || i32::try_from(*value).is_ok();
            let value = from.parse(from.example()).ok().filter(fits).unwrap_or(1000);
            write_long(&mut example, value);
            ("time unit", from.describe(value), to.describe(value))
        }
        (Connect::Decimal { scale: from }, Connect::Decimal { scale: to }, Kind::Bytes) if from != to => {
            write_bytes(&mut example, &4999i16.to_be_bytes());
            ("scale", scaled(4999, from.into()), scaled(4999, to.into()))
        }
        _ => return None,
    };
    let what = format!(
        "changes its {what}, going by its Kafka Connect properties, and the stored value is not converted"
    );
    Some(loss(Rule::LogicalChange, &what, example, before, after, ", and the registry accepts it"))
}

/// A `connect.name` that we do not know still gives a value its meaning, so a change to it counts.
fn changed_connect_name(written: &Node, read: &Node) -> Option<Loss> {
    let meaning = |node: &Node| match node.property("connect.name") {
        // A named type's is only its name again.
        Some(name) if node.named().is_none() => Some(name.trim_matches('"').to_owned()),
        _ => node.logical.map(Logical::label),
    };
    let is_unknown = |node: &Node| {
        node.property("connect.name").is_some() && node.connect.is_none() && node.logical.is_none()
    };
    let is_uuid = |name: &str| name == "uuid" || name == "io.debezium.data.Uuid";
    if !is_unknown(written) && !is_unknown(read) {
        return None;
    }
    let (from, to) = meaning(written).zip(meaning(read))?;
    let predicate = format!(
        "changes its meaning from `{from}` to `{to}`, going by its Kafka Connect properties, and the stored value is not converted; the registry accepts it"
    );
    let is_same = from == to || is_uuid(&from) && is_uuid(&to);
    (!is_same).then_some(Loss { rule: Rule::LogicalChange, predicate, change: None, example: None })
}

/// What Avro Java does with two decimals that the specification says do not match.
pub fn decimal_in_java(plan: &Plan, step: &Step) -> String {
    let accepts = "; Avro Java and the registry accept it all the same";
    match (plan.writer.node(step.writer.node).logical, plan.reader.node(step.reader.node).logical) {
        (Some(Logical::Decimal { scale: from, precision }), Some(Logical::Decimal { scale: to, .. }))
            if from != to =>
        {
            let unscaled = [4, 49, 499, 4999][precision.min(4) as usize - 1];
            let [before, after] = [from, to].map(|scale| scaled(unscaled, scale.into()));
            format!("{accepts}, and silently turn {before} into {after}")
        }
        _ => accepts.to_owned(),
    }
}
