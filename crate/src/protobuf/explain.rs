//! What each run of bytes means, in the order that they come. With no schema, a field has only its number, and
//! what is inside a length-prefixed one is a guess.

use super::Codec;
use super::scalars::unzigzag;
use super::wire::{self, Record, Wire};
use crate::decode::NONE;
use crate::json::quote;
use crate::limits::{EXPLAINED_VALUES, PROTOBUF_DEPTH};
use crate::schema::tagged::{Field, Model, Of, Scalar, TypeId};
use crate::text::{count, shorten};
use hashbrown::HashMap;
use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Tag,
    Length,
    Value,
}

pub struct Piece {
    pub role: Role,
    pub bytes: Range<u32>,
    pub node: u32,
}

/// A record, or one number of a packed run.
pub struct Node {
    pub parent: u32,
    /// The message that it is in, where that is known.
    pub owner: Option<TypeId>,
    pub record: Record,
    /// Its position in its list or its map.
    pub item: Option<u32>,
    pub is_packed_item: bool,
}

/// Pieces have no gap or overlap, and stop at the first byte that cannot be read.
#[derive(Default)]
pub struct Explanation {
    pub pieces: Vec<Piece>,
    pub nodes: Vec<Node>,
}

struct Explainer<'a> {
    model: &'a Model,
    out: Explanation,
}

fn as_text(bytes: &[u8]) -> Option<&str> {
    std::str::from_utf8(bytes)
        .ok()
        .filter(|text| !text.contains(|it: char| it.is_control() && !it.is_ascii_whitespace()))
}

impl Explanation {
    /// `root` is `None` where there is no schema.
    pub fn new(model: &Model, root: Option<TypeId>, bytes: &[u8], start: usize) -> Self {
        let mut explainer = Explainer { model, out: Self::default() };
        explainer.message(root, bytes, start, (NONE, 0));
        explainer.out
    }

    /// Whether the bytes from `at` are fields to their very end.
    pub fn is_message(bytes: &[u8], mut at: usize) -> bool {
        while let Ok((number, wire, end)) = wire::tag(bytes, at) {
            match wire::value(bytes, end, number, wire) {
                Ok(record) if wire != Wire::Group => at = record.to as usize,
                _ => return false,
            }
        }
        at == bytes.len()
    }

    pub fn is_full(&self) -> bool {
        self.nodes.len() >= EXPLAINED_VALUES
    }

    /// The node itself, then each one around it. A packed run is not around its numbers.
    pub fn ancestry(&self, node: u32) -> impl Iterator<Item = &Node> {
        std::iter::successors(self.nodes.get(node as usize), |node| self.nodes.get(node.parent as usize))
    }

    pub fn path(&self, model: &Model, bytes: &[u8], node: u32) -> String {
        let step = |node: &Node| {
            let field = node.field(model);
            let name = field.map_or_else(|| node.record.number.to_string(), |field| field.name.clone());
            let entry = field.filter(|field| model.entry_of(field).is_some()).and_then(|field| field.of.id());
            // An entry can be long, and its key comes first.
            let key = entry.and_then(|id| {
                let (number, wire, end) =
                    wire::tag(bytes, node.record.from as usize).ok().filter(|tag| tag.0 == 1)?;
                Codec { model, id }.shown(bytes, wire::value(bytes, end, number, wire).ok()?)
            });
            let item =
                key.map(|key| shorten(&key, 40).into_owned()).or(node.item.map(|item| item.to_string()));
            item.map_or_else(|| name.clone(), |item| format!("{name}[{item}]"))
        };
        let mut steps: Vec<String> = self.ancestry(node).map(step).collect();
        steps.reverse();
        steps.join(".")
    }

    /// The piece's role and its value, and the numbers that lead from a varint to that.
    pub fn words(&self, model: &Model, bytes: &[u8], piece: &Piece) -> (&'static str, String, Vec<String>) {
        let node = &self.nodes[piece.node as usize];
        let (record @ Record { number, wire, bits, .. }, field) = (node.record, node.field(model));
        let is_run = field.is_some_and(|field| field.of.is_number()) && wire == Wire::Sized;
        match (piece.role, field) {
            (Role::Tag, _) => {
                let remark =
                    if field.is_none() && node.owner.is_some() { "; not in the writer schema" } else { "" };
                let words = format!("field {number}, {} (wire type {}){remark}", wire.name(), wire as u8);
                ("tag", words, vec![(u64::from(number) << 3 | wire as u64).to_string()])
            }
            (Role::Length, _) => {
                let size = usize::try_from(bits)
                    .map_or_else(|_| format!("{bits} bytes"), |size| count(size, "byte"));
                ("length", size + if is_run { " of packed numbers" } else { "" }, vec![bits.to_string()])
            }
            (Role::Value, Some(field)) => {
                let shown = node.owner.and_then(|id| Codec { model, id }.shown(bytes, record));
                let (role, is_zigzag) = match field.of {
                    Of::Scalar(scalar) => (scalar.name(), matches!(scalar, Scalar::Sint32 | Scalar::Sint64)),
                    _ => ("enum", false),
                };
                let steps = [Some(bits.to_string()), is_zigzag.then(|| unzigzag(bits).to_string())];
                let shown = shorten(shown.as_deref().unwrap_or("not UTF-8"), 80).into_owned();
                (role, shown, steps.into_iter().flatten().filter(|_| wire == Wire::Varint).collect())
            }
            (Role::Value, None) => (
                wire.name(),
                record.guessed(bytes),
                Vec::from_iter((wire == Wire::Varint).then(|| bits.to_string())),
            ),
        }
    }
}

impl Record {
    /// What it could be, going by no schema.
    pub fn guessed(&self, bytes: &[u8]) -> String {
        let (bits, value) = (self.bits, &bytes[self.value()]);
        match self.wire {
            Wire::Varint if (bits as i64) < 0 => format!("{}, or {bits} if unsigned", bits as i64),
            Wire::Varint if bits == 0 => "0".to_owned(),
            Wire::Varint => format!("{bits}, or {} if zigzag", unzigzag(bits)),
            Wire::Fixed32 => format!("{}, or {:?} if a float", bits as i32, f32::from_bits(bits as u32)),
            Wire::Fixed64 => format!("{}, or {:?} if a double", bits as i64, f64::from_bits(bits)),
            _ => match as_text(value).filter(|_| self.wire == Wire::Sized) {
                Some(text) => format!("{}, if it is text", quote(&shorten(text, 80))),
                None => count(value.len(), "byte"),
            },
        }
    }
}

impl Node {
    pub fn field<'a>(&self, model: &'a Model) -> Option<&'a Field> {
        model.get(self.owner?).field(self.record.number).filter(|field| self.record.wire.suits(field))
    }
}

impl Explainer<'_> {
    fn piece(&mut self, role: Role, from: u32, to: u32) {
        let node = self.out.nodes.len() as u32 - 1;
        self.out.pieces.extend((from < to).then_some(Piece { role, bytes: from..to, node }));
    }

    /// `None` once explaining has stopped.
    fn message(
        &mut self,
        owner: Option<TypeId>,
        bytes: &[u8],
        mut at: usize,
        (parent, depth): (u32, usize),
    ) -> Option<()> {
        let mut items: HashMap<u32, u32> = HashMap::new();
        let mut next_item = |number| *items.entry(number).and_modify(|last| *last += 1).or_insert(0);
        while at < bytes.len() {
            let (number, wire, end) =
                wire::tag(bytes, at).ok().filter(|_| !self.out.is_full() && depth <= PROTOBUF_DEPTH.max)?;
            let whole = wire::value(bytes, end, number, wire).ok();
            // What there is of a value that is cut short is still explained.
            let length = || wire::varint(bytes, end).ok().filter(|_| wire == Wire::Sized);
            let cut = || length().map_or((0, end..end), |(bits, from)| (bits, from..bytes.len()));
            let record =
                whole.unwrap_or_else(|| Record { number, wire, bits: cut().0, ..Record::whole(cut().1) });
            let mut node = Node {
                parent,
                owner,
                record: Record { start: at as u32, ..record },
                item: None,
                is_packed_item: false,
            };
            let (field, index) = (node.field(self.model), self.out.nodes.len() as u32);
            let is_run = field.is_some_and(|field| wire != Wire::of(field.of));
            node.item = field.filter(|field| field.is_repeated() && !is_run).map(|_| next_item(number));
            self.out.nodes.push(node);
            self.piece(Role::Tag, at as u32, end as u32);
            self.piece(Role::Length, end as u32, record.from);
            let (inside, from) = (&bytes[..record.to as usize], record.from as usize);
            let seems_message = || {
                as_text(&inside[from..]).is_none()
                    && depth < PROTOBUF_DEPTH.max
                    && Explanation::is_message(inside, from)
            };
            match field.map(|field| field.of) {
                Some(Of::Message(id)) => self.message(Some(id), inside, from, (index, depth + 1))?,
                Some(of) if is_run => {
                    for item in wire::packed(bytes, record, Wire::of(of)) {
                        let record = item.ok().filter(|_| !self.out.is_full())?;
                        self.out.nodes.push(Node {
                            parent,
                            owner,
                            record,
                            item: Some(next_item(number)),
                            is_packed_item: true,
                        });
                        self.piece(Role::Value, record.from, record.to);
                    }
                }
                _ if whole.is_none() => {}
                None if wire == Wire::Sized && seems_message() => {
                    self.message(None, inside, from, (index, depth + 1))?
                }
                _ => self.piece(Role::Value, record.from, record.to),
            }
            at = whole?.to as usize;
        }
        Some(())
    }
}
