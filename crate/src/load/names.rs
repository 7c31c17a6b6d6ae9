//! What is wrong with one use of a name, and what it was probably meant to be.

use super::Definers;
use crate::builds::IS_FULL;
use crate::logical;
use crate::schema::MistakeKind::*;
use crate::schema::{Amendment, Mistake, Node, PRIMITIVES, Syntax};
use crate::syntax::Mention;
use crate::text::closest;

pub fn likely_meant<'a>(written: &str, syntax: Syntax, definers: &Definers<'a>) -> Option<&'a str> {
    const IDL_WORDS: [&str; 5] = ["date", "time_ms", "timestamp_ms", "local_timestamp_ms", "uuid"];
    const JSON_WORDS: [&str; 5] = ["record", "enum", "fixed", "array", "map"];
    let (words, short) = (if syntax == Syntax::Idl { IDL_WORDS } else { JSON_WORDS }, |name: &'a str| {
        name.rsplit('.').next().unwrap_or(name)
    });
    if let Some(namesake) = definers.names().find(|name| short(name) == written) {
        return Some(namesake);
    }
    match written.to_ascii_lowercase().as_str() {
        "integer" | "int32" | "short" => Some("int"),
        "int64" | "bigint" => Some("long"),
        "bool" => Some("boolean"),
        "str" | "text" | "varchar" => Some("string"),
        "number" | "float64" => Some("double"),
        "binary" | "blob" => Some("bytes"),
        _ if words.contains(&written) => None,
        _ => closest(
            written,
            PRIMITIVES.into_iter().chain(words).chain(definers.names().flat_map(|name| [short(name), name])),
        ),
    }
}

/// IDL has keywords only for milliseconds, and to suggest one for `timestamp_us` would change the unit.
fn finer_time(written: &str) -> Option<String> {
    let (base, unit) = written.rsplit_once('_')?;
    let unit = match unit {
        "us" | "micros" => "micros",
        "ns" | "nanos" => "nanos",
        _ => return None,
    };
    Some(format!("{}-{unit}", base.replace('_', "-")))
}

/// With `definers`, it suggests what may have been meant.
pub fn unknown_type(
    Mention { written, name, span, .. }: &Mention,
    syntax: Syntax,
    definers: Option<&Definers>,
) -> Mistake {
    let meant = match finer_time(written).filter(|_| IS_FULL && syntax == Syntax::Idl) {
        Some(time) => {
            logical::names().any(|name| name == time).then(|| format!("@logicalType(\"{time}\") long"))
        }
        None => definers
            .and_then(|definers| likely_meant(written, syntax, definers))
            .filter(|meant| meant != written)
            .map(str::to_owned),
    };
    let kind = UnknownType { written: written.clone(), name: name.clone(), meant: meant.clone() };
    let mut mistake = Mistake::new(*span, kind);
    mistake.meaning(meant.as_deref());
    mistake
}

/// For a mention that stands for `target`, but not in every library.
pub fn check_mention(mention: &Mention, target: &Node, syntax: Syntax, mistakes: &mut Vec<Mistake>) {
    let Mention { written, name, span, wrapper } = mention;
    let mut report = |kind| mistakes.push_mut(Mistake::new(*span, kind)).meaning(written.strip_prefix('.'));
    if syntax == Syntax::Json && target.span.file == span.file && target.span.start >= span.start {
        report(ForwardReference(written.clone()));
    } else if target.tag() != name.full() && target.span.contains(*span) {
        report(UnfinishedType { written: written.clone(), name: name.clone() });
    } else if written.starts_with('.') {
        report(LeadingDot);
    }
    if let Some(at) = *wrapper {
        let repair = vec![Amendment::Write { at, word: written.clone() }];
        mistakes.push(Mistake { repair, ..Mistake::new(*span, WrappedName(written.clone())) });
    }
}
