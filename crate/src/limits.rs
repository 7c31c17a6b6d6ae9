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
/// These two are `protoc`'s own.
pub const PROTO_NESTING: Limit =
    Limit { max: 31, refusal: "Messages are nested deeper than the limit of 31 levels." };
pub const PROTO_PACKAGE: Limit =
    Limit { max: 511, refusal: "The package's name is longer than the limit of 511 characters." };
pub const SCHEMA_FILES: Limit =
    Limit { max: 5000, refusal: "The schema has more files than the limit of 5,000." };
pub const SCHEMA_FILES_SIZE: Limit =
    Limit { max: 64 * MIB, refusal: "The schema's files are together larger than the limit of 64 MiB." };
pub const REPOSITORY_FILES: Limit =
    Limit { max: 50_000, refusal: "There are more schema files than the limit of 50,000." };
pub const REPOSITORY_SIZE: Limit = Limit {
    max: 256 * MIB,
    refusal: "The schema files and their bases are together larger than the limit of 256 MiB.",
};
/// In JSON it is enforced by `jsonc-parser`, whose own limit is the same.
pub const SCHEMA_DEPTH: Limit =
    Limit { max: 512, refusal: "The schema is nested deeper than the limit of 512 levels." };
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
/// Google's own libraries stop at the same depth.
pub const PROTOBUF_DEPTH: Limit = Limit {
    max: 100,
    refusal: "The message is nested deeper than the limit of 100 levels, which Protobuf's own libraries have too.",
};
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

// The rest refuse nothing. They bound the work that goes into explaining.

/// Values that the page explains one by one. The rest of a longer message is still read and checked.
pub const EXPLAINED_VALUES: usize = 2_000_000;
/// Mistakes listed for one schema, and errors listed in the registry's answer.
pub const LISTED_PROBLEMS: usize = 1000;
/// Bytes of schema text that are parsed again to check quick fixes.
pub const QUICK_FIX_TRIALS: usize = MIB / 2;
/// Layers of strings and replies around a schema, and schemas listed when a text holds several.
pub const WRAPPINGS: usize = 8;
pub const LISTED_SCHEMAS: usize = 20;
/// Up to this many bytes, a run of records with no evidence for it is still offered as a choice.
pub const OFFERED_RUN: usize = 1 << 16;
/// Layers of quotes and escapes around pasted bytes.
pub const QUOTINGS: usize = 3;
/// Folders above those that a `.proto` file's path names, in which the root of its imports is sought.
pub const IMPORT_ROOT_HEIGHT: usize = 8;
/// Words offered at once, and the types that are looked at for them.
pub const COMPLETIONS: usize = 5000;
pub const COMPLETED_TYPES: usize = 100;
/// A witness and a fix cost a pass over the schemas each, so a check gives them only for its first findings.
pub const EXPLAINED_FINDINGS: usize = 50;
/// The same for a whole repository, whose failures also get this many cases to link to.
pub const EXPLAINED_CAUSES: usize = 200;
pub const LINKED_CASES: usize = 20;
/// In a report for people, findings of one rule that get them.
pub const EXPLAINED_ALIKE: usize = 5;
/// A longer witness is shown by its part at fault, and a fix to a longer line by its title alone.
pub const EXCERPT_LENGTH: usize = 120;
pub const PATCHED_LINE_LENGTH: usize = 2000;
/// Unknown names for which a likely meaning is sought among all the known ones.
pub const SUGGESTIONS: usize = 200;
/// Defaults that one fix resets.
pub const RESET_DEFAULTS: usize = 50;
/// Versions offered for one reference.
pub const REFERENCE_OPTIONS: usize = 200;
/// A field's history follows paths up to this long, and this many fields of types that it has met before.
pub const FIELD_PATH_LENGTH: usize = 2000;
pub const REPEATED_FIELDS: usize = 10_000;
/// Errors quoted in one reply of the registry.
pub const QUOTED_ERRORS: usize = 20;
/// Values lit at once, when a field occurs many times.
pub const LIT_VALUES: usize = 200;
/// Rows and lines that come with a report. The page asks for the rest as they are scrolled to.
pub const FIRST_WINDOW: usize = 200;
/// Lines shown of a round trip.
pub const ROUND_TRIP_LINES: usize = 1000;
/// Unions within unions for which the decoder asks the encoder whether a bare value is safe. Each reads the
/// whole value again, so past this many the tag is simply written.
pub const NESTED_CONTESTS: usize = 16;
/// Records tried inside records that are being tried. Past this, Java's own stack is near its end.
pub const JAVA_TRIAL_DEPTH: usize = 300;
/// Defaults within defaults, and the values in them. Past this, Java's stack is near its end.
pub const JAVA_DEFAULT_DEPTH: usize = 600;
/// Java compares every pair of branches, which can move a later error's location. In a union wider than
/// this, that would take too long, so branches with another name are passed over.
pub const JAVA_WIDE_UNION: usize = 100;
/// A path longer than this keeps only its end.
pub const PATH_STEPS: usize = 100;
/// Past this many pairs of a dropped and a new field, each is compared only with those near it.
pub const RENAME_PAIRS: usize = 40_000;
/// Bytes of an unknown header that are skipped in looking for a record.
pub const LONGEST_HEADER: usize = 40;
/// In a wider union, comparing every pair of branches costs more than checking each value.
pub const COMPARED_BRANCHES: usize = 200;
/// A larger fixed gets no example of a changed value.
pub const EXAMPLE_FIXED_SIZE: usize = 1000;
/// Defaults and roundings that are mentioned for one record.
pub const ENCODER_REMARKS: usize = 100;
/// Past this many values, a sample leaves out what is optional.
pub const FULL_SAMPLE_VALUES: u32 = 10_000;
/// A file's table shows this many columns, of records nested this deep, and this many characters of a value.
pub const TABLE_COLUMNS: usize = 300;
pub const TABLE_DEPTH: usize = 8;
pub const CELL_LENGTH: usize = 200;
