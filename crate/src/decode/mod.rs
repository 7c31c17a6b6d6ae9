//! The one decoder: Avro binary to JSON text by a plan, in a single pass, with no tree in between.

mod containers;
mod fault;
mod manners;
mod trace;
mod unions;

pub use fault::{Fault, Why};
pub use manners::{Manner, from_readable};
pub use trace::{NONE, Observer, Piece, Place, Role, Trace, Value};

use crate::dialect::Dialect;
use crate::error::Error;
use crate::json::Number;
use crate::json::{write_float, write_integer, write_latin1, write_utf8};
use crate::limits::{EMPTY_VALUES, JSON_OUTPUT, Limit, MESSAGE_SIZE, VALUE_DEPTH};
use crate::plan::{Integer, Operation, Plan, StepId};
use crate::schema::{Schema, Use};
use crate::wire::{Input, WireFault};
use std::rc::Rc;

type Outcome<T = ()> = Result<T, Box<Fault>>;

/// Working memory that a caller can keep, so that decoding a message allocates nothing.
#[derive(Default)]
pub struct Scratch {
    /// A stack of output ranges, one for each field of the records being reordered.
    ranges: Vec<(u32, u32)>,
    bytes: Vec<u8>,
    encoder: crate::encode::Scratch,
}

/// Reads records one after another from `input`, and appends their JSON to `out`.
pub struct Decoder<'a, O> {
    plan: &'a Plan,
    dialect: Dialect,
    pub manner: Manner,
    pub(crate) input: Input<'a>,
    pub out: Vec<u8>,
    scratch: &'a mut Scratch,
    pub observer: &'a mut O,
    /// Where the current record's JSON must end by.
    out_limit: usize,
    depth: usize,
    empty_values_left: usize,
    /// How many levels of unions in the value just printed had to be checked for ambiguity.
    nested_contests: usize,
}

impl Plan {
    /// Whether two encoded values, each of a type in its own schema, are the same to someone who reads them.
    pub fn look_alike(a: (&Rc<Schema>, Use, &[u8]), b: (&Rc<Schema>, Use, &[u8])) -> bool {
        let [a, b] = [a, b].map(|(schema, of, bytes)| {
            Self::of_type(schema, of)
                .map(|own| own.preview(Self::ROOT, bytes, Dialect::Plain))
                .unwrap_or_default()
        });
        a == b || Number::parse(&a).zip(Number::parse(&b)).is_some_and(|(a, b)| a.same_value(b))
    }

    /// Decodes a message that is exactly one record.
    pub fn decode(&self, bytes: &[u8], dialect: Dialect) -> Result<String, Error> {
        let mut out = Vec::new();
        self.decode_into(bytes, dialect, &mut out, &mut Scratch::default())?;
        Ok(String::from_utf8(out).unwrap_or_default())
    }

    pub fn decode_into(
        &self,
        bytes: &[u8],
        dialect: Dialect,
        out: &mut Vec<u8>,
        scratch: &mut Scratch,
    ) -> Result<(), Error> {
        MESSAGE_SIZE.check(bytes.len())?;
        let mut unwatched = ();
        let mut decoder = Decoder::new(self, bytes, dialect, scratch, &mut unwatched);
        decoder.out = std::mem::take(out);
        let outcome = decoder.next(Plan::ROOT).and_then(|()| decoder.finish());
        *out = decoder.out;
        outcome.map_err(|fault| fault.explain(self, bytes))
    }

    /// One value of `step`'s writer type as JSON, to quote in a sentence. It gives up early on a large one.
    pub(crate) fn preview(&self, step: StepId, bytes: &[u8], dialect: Dialect) -> String {
        let (mut scratch, mut unwatched) = (Scratch::default(), ());
        let mut decoder = Decoder::new(self, bytes, dialect, &mut scratch, &mut unwatched);
        (decoder.out_limit, decoder.empty_values_left) = (1000, 1000);
        _ = decoder.value(step);
        crate::text::shorten(&String::from_utf8_lossy(&decoder.out), 60).into_owned()
    }
}

impl<'a, O: Observer> Decoder<'a, O> {
    #[inline]
    pub fn new(
        plan: &'a Plan,
        bytes: &'a [u8],
        dialect: Dialect,
        scratch: &'a mut Scratch,
        observer: &'a mut O,
    ) -> Self {
        let input = Input::new(bytes);
        Self {
            plan,
            dialect,
            manner: Manner::Exact,
            input,
            out: Vec::new(),
            scratch,
            observer,
            out_limit: 0,
            depth: 0,
            empty_values_left: 0,
            nested_contests: 0,
        }
    }

    /// Reads the next record. On failure none of its JSON is left in `out`.
    pub fn next(&mut self, step: StepId) -> Outcome {
        let start = self.out.len();
        (self.out_limit, self.depth, self.empty_values_left) = (start + JSON_OUTPUT.max, 0, EMPTY_VALUES.max);
        self.scratch.ranges.clear();
        self.child(Place::Root, step)
            .and_then(|()| self.check_output())
            .inspect_err(|_| self.out.truncate(start))
    }

    /// Fails if any bytes are unread.
    pub fn finish(&self) -> Outcome {
        if self.input.rest().is_empty() { Ok(()) } else { Err(Fault::new(self.input.at, Why::Leftover)) }
    }

    #[inline(always)]
    fn child(&mut self, place: Place, step: StepId) -> Outcome {
        self.observer.enter(place, step, self.input.at);
        self.value(step)?;
        self.observer.leave(self.input.at);
        Ok(())
    }

    #[cfg_attr(feature = "full", inline(always))]
    fn value(&mut self, id: StepId) -> Outcome {
        let printed = self.out.len();
        match &self.plan.step(id).action {
            Operation::Null => {
                self.count_empty_value()?;
                self.out.extend_from_slice(b"null");
            }
            Operation::Boolean => match self.read(id, Role::Value, Input::array)? {
                [0] => self.out.extend_from_slice(b"false"),
                [1] => self.out.extend_from_slice(b"true"),
                [other] => self.invalid(self.input.at - 1, Why::Boolean(other))?,
            },
            Operation::Int(read_as) => match self.int(id, Role::Value) {
                Ok(value) => self.integer(value, *read_as),
                Err(fault) => self.oversized_int(*fault)?,
            },
            Operation::Long(read_as) => {
                let value = self.long(id, Role::Value)?;
                self.integer(value, *read_as);
            }
            Operation::Float { widen } => {
                let value = f32::from_le_bytes(self.read(id, Role::Value, Input::array)?);
                if *widen {
                    write_float(&mut self.out, f64::from(value))
                } else {
                    write_float(&mut self.out, value)
                }
            }
            Operation::Double => {
                let value = f64::from_le_bytes(self.read(id, Role::Value, Input::array)?);
                write_float(&mut self.out, value);
            }
            Operation::Text => self.text(id, Role::Length, Role::Value)?,
            Operation::Binary { size, logical } => self.binary(id, *size, *logical)?,
            Operation::Enum(symbols) => {
                let start = self.input.at;
                let index = self.int(id, Role::Symbol)?;
                self.observer.symbol(index as u32);
                match usize::try_from(index).ok().and_then(|index| symbols.get(index)) {
                    Some(Some(symbol)) => symbol.write(&mut self.out),
                    Some(None) => return Err(Fault::new(start, Why::UnreadableSymbol(id, index as usize))),
                    None => self.invalid(start, Why::NoSuchIndex(id, index))?,
                }
            }
            Operation::Array(items) => return self.blocks::<false>(id, *items),
            Operation::Map(values) => return self.blocks::<true>(id, *values),
            Operation::Record(members) => return self.record(id, members),
            Operation::Union { indexed, choices } => return self.union(id, *indexed, choices),
            Operation::Fail { .. } => return Err(Fault::new(self.input.at, Why::Mismatch(id))),
        }
        if O::WATCHING {
            self.observer.scalar(&self.out[printed..]);
        }
        Ok(())
    }

    /// Reads one piece of the wire format on behalf of `step`, and tells the observer what it was.
    #[inline(always)]
    fn read<T>(
        &mut self,
        step: StepId,
        role: Role,
        read: impl FnOnce(&mut Input<'a>) -> Result<T, WireFault>,
    ) -> Outcome<T> {
        let start = self.input.at;
        let value = read(&mut self.input).map_err(|fault| Fault::new(start, Why::Wire(step, role, fault)))?;
        self.observer.piece(role, start..self.input.at);
        Ok(value)
    }

    #[cfg_attr(feature = "full", inline(always))]
    fn int(&mut self, step: StepId, role: Role) -> Outcome<i64> {
        self.read(
            step,
            role,
            #[inline(always)]
            |input| input.int(),
        )
    }

    #[cfg_attr(feature = "full", inline(always))]
    fn long(&mut self, step: StepId, role: Role) -> Outcome<i64> {
        self.read(
            step,
            role,
            #[inline(always)]
            |input| input.long(),
        )
    }

    #[cfg_attr(feature = "full", inline(always))]
    fn length(&mut self, step: StepId, role: Role) -> Outcome<u64> {
        self.read(
            step,
            role,
            #[inline(always)]
            |input| input.length(),
        )
    }

    #[cfg_attr(feature = "full", inline(always))]
    fn integer(&mut self, value: i64, read_as: Integer) {
        match read_as {
            Integer::Temporal(temporal)
                if self.dialect == Dialect::Plain && temporal.write(&mut self.out, value).is_some() => {}
            Integer::Whole | Integer::Temporal(_) => write_integer(&mut self.out, value),
            Integer::Float => write_float(&mut self.out, value as f32),
            Integer::Double => write_float(&mut self.out, value as f64),
        }
    }

    #[cfg_attr(feature = "full", inline(always))]
    fn text(&mut self, step: StepId, length_role: Role, role: Role) -> Outcome {
        let length = self.length(step, length_role)?;
        let (start, source) = (self.input.at, self.input.rest());
        let text = self.read(step, role, |input| input.take(length))?;
        match write_utf8(&mut self.out, source, text.len()) {
            true => Ok(()),
            false => self.invalid(start, Why::NotUtf8(step, text.len())),
        }
    }

    #[inline(never)]
    fn binary(
        &mut self,
        step: StepId,
        size: Option<usize>,
        logical: Option<crate::logical::Logical>,
    ) -> Outcome {
        let length = match size {
            Some(0) => self.count_empty_value().map(|()| 0)?,
            Some(size) => size as u64,
            None => self.length(step, Role::Length)?,
        };
        let bytes = self.read(step, Role::Value, |input| input.take(length))?;
        match logical {
            _ if self.is(Manner::Readable) => self.write_readable(step, logical, bytes),
            Some(logical) if self.dialect == Dialect::Plain => logical.write_binary(&mut self.out, bytes),
            _ => write_latin1(&mut self.out, bytes),
        }
        Ok(())
    }

    #[cold]
    fn past(&self, limit: Limit) -> Box<Fault> {
        Fault::new(self.input.at, Why::Limit(limit))
    }

    #[inline(always)]
    fn count_empty_value(&mut self) -> Outcome {
        self.empty_values_left =
            self.empty_values_left.checked_sub(1).ok_or_else(|| self.past(EMPTY_VALUES))?;
        Ok(())
    }

    #[inline(always)]
    fn check_output(&self) -> Outcome {
        if self.out.len() > self.out_limit { Err(self.past(JSON_OUTPUT)) } else { Ok(()) }
    }

    #[inline(always)]
    fn descend(&mut self) -> Outcome {
        self.depth += 1;
        if self.depth > VALUE_DEPTH.max { Err(self.past(VALUE_DEPTH)) } else { self.check_output() }
    }
}
