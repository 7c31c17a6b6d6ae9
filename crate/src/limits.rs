//! Every limit on input, each with the refusal that names it. `docs/limits.md` lists them for users.

use crate::error::{Error, ErrorKind};

const MIB: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limit {
    pub max: usize,
    refusal: &'static str,
}

impl Limit {
    pub fn check(self, amount: usize) -> Result<(), Error> {
        if amount > self.max { Err(self.error()) } else { Ok(()) }
    }

    #[cold]
    pub fn error(self) -> Error {
        Error::new(ErrorKind::Limit, self.refusal)
    }
}

pub const SCHEMA_SIZE: Limit =
    Limit { max: 8 * MIB, refusal: "The schema is larger than the limit of 8 MiB." };
/// Enforced by `jsonc-parser`, whose own limit is the same.
pub const SCHEMA_DEPTH: Limit =
    Limit { max: 512, refusal: "The schema is nested deeper than the limit of 512 levels of JSON." };
pub const DEFAULTS_SIZE: Limit =
    Limit { max: 64 * MIB, refusal: "The schema's defaults expand past the limit of 64 MiB." };
pub const PLAN_SIZE: Limit = Limit {
    max: 4_000_000,
    refusal: "Resolving these schemas pairs up more than the limit of 4 million types and fields.",
};
pub const MESSAGE_SIZE: Limit =
    Limit { max: 64 * MIB, refusal: "The record or message is larger than the limit of 64 MiB." };
pub const VALUE_DEPTH: Limit =
    Limit { max: 1000, refusal: "The value is nested deeper than the limit of 1,000 levels." };
pub const JSON_OUTPUT: Limit =
    Limit { max: 256 * MIB, refusal: "The message's JSON would be larger than the limit of 256 MiB." };
pub const EMPTY_VALUES: Limit = Limit {
    max: 10_000_000,
    refusal: "The message holds more than the limit of 10 million values that take no bytes.",
};
pub const BLOCK_SIZE: Limit =
    Limit { max: 256 * MIB, refusal: "The block is larger than the limit of 256 MiB." };
pub const WORKSPACE_SIZE: Limit =
    Limit { max: 256 * MIB, refusal: "The workspace or import is larger than the limit of 256 MiB." };
pub const SAMPLE_VALUES: Limit =
    Limit { max: 1_000_000, refusal: "A sample record would hold more than the limit of 1 million values." };
/// `jiter` reads no number of more than 4,300 digits.
pub const DECIMAL_DIGITS: Limit =
    Limit { max: 4000, refusal: "The number is longer than the limit of 4,000 digits." };

/// Values that the page explains one by one. The rest of a longer message is still read and checked.
pub const EXPLAINED_VALUES: usize = 2_000_000;
/// Mistakes listed for one schema, and errors listed in the registry's answer.
pub const LISTED_PROBLEMS: usize = 1000;
/// Bytes of schema text that are parsed again to check quick fixes.
pub const QUICK_FIX_TRIALS: usize = MIB / 2;
