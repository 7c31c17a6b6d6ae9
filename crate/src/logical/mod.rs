//! Logical types (specification: "Logical Types") and their readable forms in plain JSON.

mod connect;
pub mod decimal;
pub mod iso8601;
pub mod temporal;

pub use connect::Connect;
pub use temporal::{Temporal, Unit};

use crate::json::{write_escaped_latin1, write_integer, write_latin1};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Logical {
    Decimal { precision: u32, scale: u32 },
    BigDecimal,
    Uuid,
    Duration,
    Temporal(Temporal),
}

/// Every logical type but `decimal`, which has parameters.
pub const BY_NAME: [(&str, Logical); 12] = [
    ("big-decimal", Logical::BigDecimal),
    ("uuid", Logical::Uuid),
    ("duration", Logical::Duration),
    ("date", Logical::Temporal(Temporal::Date)),
    ("time-millis", Logical::Temporal(Temporal::Time(Unit::Millis))),
    ("time-micros", Logical::Temporal(Temporal::Time(Unit::Micros))),
    ("timestamp-millis", Logical::Temporal(Temporal::Instant(Unit::Millis))),
    ("timestamp-micros", Logical::Temporal(Temporal::Instant(Unit::Micros))),
    ("timestamp-nanos", Logical::Temporal(Temporal::Instant(Unit::Nanos))),
    ("local-timestamp-millis", Logical::Temporal(Temporal::Local(Unit::Millis))),
    ("local-timestamp-micros", Logical::Temporal(Temporal::Local(Unit::Micros))),
    ("local-timestamp-nanos", Logical::Temporal(Temporal::Local(Unit::Nanos))),
];

pub const DURATION_PARTS: [&str; 3] = ["months", "days", "milliseconds"];

pub fn names() -> impl Iterator<Item = &'static str> {
    std::iter::once("decimal").chain(BY_NAME.iter().map(|(name, _)| *name))
}

impl Logical {
    pub fn name(self) -> &'static str {
        BY_NAME.iter().find(|(_, logical)| *logical == self).map_or("decimal", |(name, _)| name)
    }

    /// The name with its parameters: `decimal(9,2)`.
    pub fn label(self) -> String {
        match self {
            Self::Decimal { precision, scale } => format!("decimal({precision},{scale})"),
            _ => self.name().to_owned(),
        }
    }

    pub fn is_decimal(self) -> bool {
        matches!(self, Self::Decimal { .. } | Self::BigDecimal)
    }

    /// Writes a value stored in `bytes` or `fixed` as plain JSON.
    pub fn write_binary(self, out: &mut Vec<u8>, bytes: &[u8]) {
        let readable = match self {
            Self::Decimal { precision, scale } => {
                decimal::write(out, bytes, scale.into(), precision as usize)
            }
            Self::BigDecimal => decimal::write_big(out, bytes),
            Self::Uuid => write_uuid(out, bytes),
            Self::Duration => write_duration(out, bytes),
            Self::Temporal(_) => None,
        };
        match readable {
            Some(()) => {}
            None if self.is_decimal() && bytes.is_empty() => crate::json::write_str(out, decimal::NO_BYTES),
            // Escaped, so that bytes which happen to spell digits are not read back as that number.
            None if self.is_decimal() => write_escaped_latin1(out, bytes),
            None => write_latin1(out, bytes),
        }
    }
}

fn write_uuid(out: &mut Vec<u8>, bytes: &[u8]) -> Option<()> {
    let mut quoted = [b'"'; 38];
    uuid::Uuid::from_slice(bytes).ok()?.hyphenated().encode_lower(&mut quoted[1..37]);
    out.extend_from_slice(&quoted);
    Some(())
}

fn write_duration(out: &mut Vec<u8>, bytes: &[u8]) -> Option<()> {
    let (parts @ [_, _, _], []) = bytes.as_chunks::<4>() else { return None };
    for ((name, part), opening) in DURATION_PARTS.iter().zip(parts).zip(*b"{,,") {
        out.push(opening);
        crate::json::write_str(out, name);
        out.push(b':');
        write_integer(out, u32::from_le_bytes(*part).into());
    }
    out.push(b'}');
    Some(())
}
