//! Makes up values that look natural, as Avro binary: the page's sample record, the witness for a
//! finding, and the default that a fix adds. The decoder then prints them in whichever dialect is wanted.

use crate::dialect::Dialect;
use crate::error::{Error, ErrorKind};
use crate::json::Number;
use crate::limits::{FULL_SAMPLE_VALUES, MESSAGE_SIZE, SAMPLE_VALUES, VALUE_DEPTH};
use crate::logical::{Logical, decimal};
use crate::plan::Plan;
use crate::schema::{Kind, Node, NodeId, Schema, Use};
use crate::wire::{write_bytes, write_long};
use hashbrown::HashSet;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq)]
pub enum SampleSize {
    /// Optional values are present, and collections have an item.
    Full,
    /// Optional values are null, and collections are empty.
    Small,
    /// Like `Small`, with zeros and empty strings.
    Zero,
}

/// One move from a value to a value inside it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    Field(usize),
    Branch(usize),
    Item,
}

const ENDLESS: u32 = u32::MAX;

/// A word found in a field's name, then the string and the whole number that suit it.
const BY_WORD: [(&str, &str, i64); 22] = [
    ("mail", "sam@example.com", 1),
    ("url", "https://example.com/a", 1),
    ("phone", "+1 555 0100", 5550100),
    ("country", "DE", 49),
    ("currency", "EUR", 978),
    ("city", "Lisbon", 1),
    ("street", "12 Mill Lane", 12),
    ("region", "north", 1),
    ("status", "active", 200),
    ("sku", "BOLT-M8", 1042),
    ("name", "Sam", 1),
    ("year", "2024", 2024),
    ("qty", "3", 3),
    ("quantity", "3", 3),
    ("count", "3", 3),
    ("price", "49.99", 4999),
    ("amount", "49.99", 4999),
    ("total", "49.99", 4999),
    ("coupon", "SPRING", 1),
    ("code", "A7", 7),
    ("id", "A-1042", 1042),
    ("", "example", 42),
];

pub struct Sampler<'a> {
    schema: &'a Schema,
    /// How many values the smallest value of each type holds.
    sizes: Vec<u32>,
    /// Union branches and enum symbols to pass over where there is a choice.
    pub avoid: HashSet<(NodeId, usize)>,
    pub out: Vec<u8>,
    open: Vec<NodeId>,
    values: usize,
}

/// A made-up value of one of a schema's types, as JSON.
pub fn sample_json(
    schema: &Rc<Schema>,
    of: Use,
    wanted_size: SampleSize,
    dialect: Dialect,
) -> Result<String, Error> {
    let mut sampler = Sampler::new(schema);
    sampler.value(of.node, "", wanted_size)?;
    Plan::of_type(schema, of)?.decode(&sampler.out, dialect)
}

fn smallest_sizes(schema: &Schema) -> Vec<u32> {
    let mut sizes = vec![ENDLESS; schema.nodes().len()];
    for _ in 0..=VALUE_DEPTH.max {
        let mut changed = false;
        for (id, node) in schema.nodes().iter().enumerate() {
            let size = match &node.kind {
                Kind::Enum(symbols) if symbols.symbols.is_empty() => ENDLESS,
                Kind::Union(union) => {
                    union.branches.iter().map(|branch| sizes[branch.node as usize]).min().unwrap_or(ENDLESS)
                }
                Kind::Record(record) => {
                    record.fields.iter().map(|field| sizes[field.of.node as usize]).fold(1, |sum, size| {
                        if sum.max(size) == ENDLESS {
                            ENDLESS
                        } else {
                            sum.saturating_add(size).min(ENDLESS - 1)
                        }
                    })
                }
                _ => 1,
            };
            changed |= std::mem::replace(&mut sizes[id], size) != size;
        }
        if !changed {
            break;
        }
    }
    sizes
}

impl<'a> Sampler<'a> {
    pub fn new(schema: &'a Schema) -> Self {
        Self {
            schema,
            sizes: smallest_sizes(schema),
            avoid: HashSet::new(),
            out: Vec::new(),
            open: Vec::new(),
            values: 0,
        }
    }

    /// A small value that `route` leads through, ending in what `end` writes for the type and name there.
    pub fn along(
        &mut self,
        id: NodeId,
        name: &str,
        route: &[Move],
        end: &dyn Fn(&mut Self, NodeId, &str) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let Some((&next, rest)) = route.split_first() else { return end(self, id, name) };
        VALUE_DEPTH.check(route.len() / 2)?;
        match (&self.schema.node(id).kind, next) {
            (Kind::Record(record), Move::Field(wanted)) => {
                record.fields.iter().enumerate().try_for_each(|(index, field)| {
                    if index == wanted {
                        self.along(field.of.node, &field.name, rest, end)
                    } else {
                        self.value(field.of.node, &field.name, SampleSize::Small)
                    }
                })
            }
            (Kind::Union(union), Move::Branch(index)) => {
                write_long(&mut self.out, index as i64);
                self.along(union.branches[index].node, name, rest, end)
            }
            (kind @ (Kind::Array(of) | Kind::Map(of)), Move::Item) => {
                self.one_item(kind, &mut |this| this.along(of.node, name, rest, end))
            }
            // The writer has no union here; only the reader does.
            _ => self.along(id, name, rest, end),
        }
    }

    fn one_item(
        &mut self,
        kind: &Kind,
        item: &mut dyn FnMut(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        write_long(&mut self.out, 1);
        if matches!(kind, Kind::Map(_)) {
            write_bytes(&mut self.out, b"key");
        }
        item(self)?;
        self.out.push(0);
        Ok(())
    }

    pub fn value(&mut self, id: NodeId, name: &str, mut wanted_size: SampleSize) -> Result<(), Error> {
        if self.sizes[id as usize] == ENDLESS {
            let message = format!(
                "No value of `{}` exists: it has no branches or symbols, or always contains itself.",
                self.schema.label(id)
            );
            return Err(Error::new(ErrorKind::Schema, message));
        }
        self.values += 1;
        SAMPLE_VALUES.check(self.values.max(self.sizes[id as usize] as usize))?;
        let node = self.schema.node(id);
        if wanted_size == SampleSize::Full
            && (self.open.contains(&id) || self.open.len() > 6 || self.values > FULL_SAMPLE_VALUES as usize)
        {
            wanted_size = SampleSize::Small;
        }
        let fits = |this: &Self, of: &Use| this.sizes[of.node as usize] <= FULL_SAMPLE_VALUES;
        match &node.kind {
            Kind::Record(record) => {
                self.open.push(id);
                VALUE_DEPTH.check(self.open.len())?;
                record
                    .fields
                    .iter()
                    .try_for_each(|field| self.value(field.of.node, &field.name, wanted_size))?;
                self.open.pop();
            }
            Kind::Array(of) | Kind::Map(of) if wanted_size == SampleSize::Full && fits(self, of) => {
                self.one_item(&node.kind, &mut |this| this.value(of.node, name, wanted_size))?;
            }
            Kind::Array(_) | Kind::Map(_) => self.out.push(0),
            Kind::Union(union) => {
                let rank = |&index: &usize| {
                    let branch = &union.branches[index];
                    let (size, null) =
                        (self.sizes[branch.node as usize], self.schema.node(branch.node).is_null());
                    match wanted_size {
                        SampleSize::Full => (!fits(self, branch), null, 0, false),
                        _ => (
                            !fits(self, branch),
                            self.open.len() < 8 && self.avoid.contains(&(id, index)),
                            size,
                            !null,
                        ),
                    }
                };
                let usable = |&index: &usize| self.sizes[union.branches[index].node as usize] != ENDLESS;
                let index = (0..union.branches.len()).filter(usable).min_by_key(rank).unwrap_or(0);
                write_long(&mut self.out, index as i64);
                self.value(union.branches[index].node, name, wanted_size)?;
            }
            Kind::Enum(symbols) => {
                let index = match wanted_size {
                    SampleSize::Zero => symbols.default,
                    _ => (0..symbols.symbols.len()).min_by_key(|&index| {
                        (self.avoid.contains(&(id, index)), symbols.default == Some(index))
                    }),
                };
                write_long(&mut self.out, index.unwrap_or(0) as i64);
            }
            _ => {
                MESSAGE_SIZE.check(self.out.len().saturating_add(node.fixed_size().unwrap_or(0)))?;
                scalar(&mut self.out, node, name, wanted_size == SampleSize::Zero);
            }
        }
        Ok(())
    }
}

pub fn scalar(out: &mut Vec<u8>, node: &Node, name: &str, zero: bool) {
    const UUID: &str = "3f6c1b52-8d0a-4e77-9b41-c2a5d7e90f13";
    let name = name.to_ascii_lowercase();
    let suited = BY_WORD.iter().find(|(word, ..)| name.contains(word)).filter(|_| !zero);
    let (text, number) = suited.map_or(("", 0), |&(_, text, number)| (text, number));
    let fraction = if zero { 0.0 } else { 12.5 };
    let size = node.fixed_size();
    match (&node.kind, node.logical) {
        (_, Some(Logical::Temporal(temporal))) if !zero => {
            write_long(out, temporal.parse(temporal.example()).unwrap_or(0))
        }
        (_, Some(Logical::Decimal { precision, scale })) => {
            let digits = if zero { "0" } else { &"4999"[..precision.min(4) as usize] };
            let scale =
                if precision >= scale.saturating_add(2) && (2..=40).contains(&scale) { scale - 2 } else { 0 };
            Number::parse(digits)
                .map(|digits| decimal::encode(out, digits, scale.into(), precision as usize, size));
        }
        (_, Some(Logical::BigDecimal)) => drop(
            Number::parse(if zero { "0" } else { "49.99" }).map(|number| decimal::encode_big(out, number)),
        ),
        (Kind::String, Some(Logical::Uuid)) => {
            write_bytes(out, if zero { "00000000-0000-0000-0000-000000000000" } else { UUID }.as_bytes())
        }
        (_, Some(Logical::Uuid)) if !zero => {
            out.extend_from_slice(uuid::Uuid::try_parse(UUID).unwrap_or_default().as_bytes())
        }
        (_, Some(Logical::Duration)) if !zero => {
            out.extend([1u32, 15, 0].iter().flat_map(|part| part.to_le_bytes()))
        }
        (Kind::Boolean, _) => out.push(u8::from(!zero)),
        (Kind::Int | Kind::Long, _) => write_long(out, number),
        (Kind::Float, _) => out.extend_from_slice(&(fraction as f32).to_le_bytes()),
        (Kind::Double, _) => out.extend_from_slice(&f64::to_le_bytes(fraction)),
        (Kind::String | Kind::Bytes, _) => write_bytes(out, text.as_bytes()),
        (Kind::Fixed(fixed), _) => {
            out.extend((0..fixed.size).map(|index| if zero { 0 } else { b'a' + (index % 26) as u8 }))
        }
        _ => {}
    }
}
