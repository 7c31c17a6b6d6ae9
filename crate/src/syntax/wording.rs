//! The sentence for each mistake in a schema, in the terms of the syntax that it is in.

use crate::error::{Error, ErrorKind, Remedy};
use crate::schema::MistakeKind::*;
use crate::schema::{Amendment, Expectation, Mistake, MistakeKind, Order, Schema, Syntax, UnfitLogicalType};
use crate::text::{did_you_mean, list, shorten};

fn names(names: &[String], conjunction: &str) -> String {
    list(names.iter().map(String::as_str), conjunction)
}

impl Schema {
    pub fn explain(&self, mistake: &Mistake) -> Error {
        let (kind, remedy) = match &mistake.kind {
            Unreadable(error) => (error.kind, None),
            #[cfg(feature = "full")]
            Proto(mistake) if mistake.stops_reading() => (ErrorKind::Syntax, None),
            kind @ Idl(_) if kind.stops_reading() => (ErrorKind::Syntax, None),
            Conflict { .. } => (ErrorKind::Ambiguous, Some(Remedy::References)),
            OneOfSeveral { .. } => (ErrorKind::Ambiguous, None),
            RootNeeded(_) => (ErrorKind::Ambiguous, Some(Remedy::Root)),
            UnknownRoot { .. } => (ErrorKind::Schema, Some(Remedy::Root)),
            MissingImport(_) => (ErrorKind::Schema, Some(Remedy::References)),
            UnknownType { written, meant: None, .. } if misused_keyword(written).is_none() => {
                (ErrorKind::Schema, Some(Remedy::References))
            }
            _ => (ErrorKind::Schema, None),
        };
        let is_idl = crate::builds::IS_FULL
            && matches!(self.file_of(mistake.span).syntax, Syntax::Idl | Syntax::Proto);
        Error { remedy, ..Error::new(kind, self.sentence(&mistake.kind, is_idl)).at(mistake.span) }
    }

    /// What the main text's schema was taken out of, as a sentence.
    pub fn unwrapped(&self) -> Option<String> {
        let wrapper = &self.files[0].inner.as_ref()?.wrapper;
        let name = self.node(self.root.node).named().map(|named| format!(" `{}`", named.name.full()));
        Some(format!("The schema{} was taken out of {wrapper}.", name.unwrap_or_default()))
    }

    fn file_name(&self, index: u32) -> String {
        match &*self.files[index as usize].given.name {
            "" if index == 0 => "the schema itself".to_owned(),
            "" => format!("reference {index}"),
            name => format!("`{name}`"),
        }
    }

    fn sentence(&self, kind: &MistakeKind, is_idl: bool) -> String {
        match kind {
            Unreadable(error) => error.message.clone(),
            OtherLanguage(language) => format!("This is {language}. Avro's schemas are written in JSON or in Avro IDL."),
            OneOfSeveral { label, .. } => format!("This text holds several schemas, and this one is `{label}`. Keep the one that you mean."),
            OddSpace => "Avro Java and the registry refuse this character, which only looks like a space. It often comes from a web page.".into(),
            TrailingComment => "Avro Java and the registry refuse a comment after the end of the schema. Put it before.".into(),
            #[cfg(feature = "full")]
            Idl(mistake) => super::idl::sentence(mistake),
            #[cfg(not(feature = "full"))]
            Idl(_) => String::new(),

            #[cfg(feature = "full")]
            Proto(mistake) => super::proto::sentence(mistake),
            Expected(expectation) => expected(*expectation),
            Missing { owner, key, is_misspelt: true } => format!("This {owner} has no `{key}`.{}", did_you_mean(Some(key))),
            Missing { owner, key, .. } => {
                let example = match *key {
                    "name" => "\"…\"",
                    "size" => "16",
                    "fields" | "symbols" => "[…]",
                    _ if *owner == "schema" => "\"record\"",
                    _ => "\"string\"",
                };
                format!("This {owner} has no `{key}`. Add `\"{key}\": {example}`.")
            }
            RepeatedKey(key) => format!("`{key}` is given twice, and only the last counts. Remove one."),
            MisspeltKey { key, meant } => format!("Avro ignores `{key}`.{}", did_you_mean(Some(meant))),
            IllegalName { what, name } => format!("`{name}` is not a legal {what}. Use only letters, digits and `_`, and start with a letter or `_`."),
            UnportableName { what, name } => format!("The {what} `{name}` has letters beyond ASCII. Avro Java accepts them, but other libraries and recent registries do not."),
            PrimitiveName { owner, name } => format!("`{}` is a primitive type, so no {owner} can have that name. Choose another.", name.short()),
            IllegalAlias(alias) => format!("The registry refuses the alias `{alias}`, since a type's alias must be a legal name: only ASCII letters, digits and `_`."),
            RepeatedField(name) => format!("This record already has a field `{name}`. Rename or remove one."),
            RepeatedSymbol(name) => format!("The symbol `{name}` is listed twice. Remove one."),
            NoSymbols => "This enum has no symbols, so no value of it can be written.".into(),
            UnknownEnumDefault { symbols, meant } => format!("An enum's default must be one of its symbols: {}.{}", names(symbols, "or"), did_you_mean(meant.as_deref())),
            EmptyFixed => "A fixed of size 0 holds nothing, and some libraries refuse it.".into(),
            IgnoredLogicalType { name, kind, why, meant } => format!("The logical type `{name}` is ignored, and the value is a plain {kind}: {}.{}", unfit(*why), did_you_mean(*meant)),
            LogicalTypeOnField { field, kind, inside } => {
                let advice = match inside {
                    Err(why) => format!("Inside the type it would be ignored too: {}", unfit(*why)),
                    Ok(_) if is_idl => "Move it before the type".to_owned(),
                    Ok(members) if members.is_empty() => "Move it inside the type".to_owned(),
                    Ok(members) => format!("Move it inside the type: {{\"type\":\"{kind}\"{members}}}"),
                };
                format!("`logicalType` is ignored on the field `{field}`, so its value is a plain {kind}. {advice}.")
            }

            UnknownType { written, name, meant } => match misused_keyword(written).filter(|_| !is_idl) {
                Some(advice) => advice,
                None if meant.is_some() => format!("Unknown type `{written}`.{}", did_you_mean(meant.as_deref())),
                None if is_idl => format!("Unknown type `{}`. Declare it, or import the file that does.", name.full()),
                None => format!("Unknown type `{}`. Define it before this point, or supply its schema under references.", name.full()),
            },
            ForwardReference(name) => format!("`{name}` is used before it is defined. Move the definition to its first use: only Avro Java 1.12 accepts this order."),
            UnfinishedType { written, name } => format!("Here `{written}` means `{}`, and Avro Java does not fall back on a type that is still being defined. Give the outer type a namespace, and use its full name.", name.full()),
            LeadingDot => "A type's name cannot start with a dot.".into(),
            WrappedName(name) => format!("Avro Java 1.12.2 and later refuse a named type inside an object of its own. Write just \"{name}\"."),
            Redefined { name, is_alike, elsewhere } => format!(
                "`{name}` is defined twice{}{}. Define it once, and elsewhere write just its name.",
                if *is_alike { "" } else { ", differently" },
                if *elsewhere { " (a reference defines it too)" } else { "" }
            ),
            Conflict { name, files: [first, second] } => format!("`{name}` is defined twice, differently, by {} and {}. Keep only the one that this schema should use.", self.file_name(*first), self.file_name(*second)),
            MissingImport(path) => format!("The imported file `{path}` is not among this schema's files. Supply it."),
            ImportFoundElsewhere { path, file } => format!("There is no `{path}` from this file's folder, so {} is taken in its place. Make sure that it is the one.", self.file_name(*file)),
            NotImported { name, file } => format!("`{name}` is taken from {}, which is not imported, so Avro Java would not find it.", self.file_name(*file)),
            EmptyUnion => "This union has no branches, so no value of it can be written.".into(),
            NestedUnion => "A union cannot sit directly inside another. Move its branches into the outer one.".into(),
            RepeatedBranch(tag) => format!("This union already has a `{tag}` branch, and can hold only one, whatever its items or logical type. Remove one, or wrap it in a record."),

            NoTypes => "This text declares no type, so it has no schema.".into(),
            RootNeeded(types) => format!("This text has several types that could be the schema: {}. Choose the root.", names(types, "and")),
            UnknownRoot { root, types } => format!("The root `{root}` is none of this schema's named types, which are {}.", names(types, "and")),

            CircularDefault { field } => format!("The default of `{field}` needs itself, so it never ends. Spell out the fields that it leaves out."),
            NullDefault { field, label } => format!("`{field}` defaults to null, but its type `{label}` has no null. Add {} to the type, or give another default.", if is_idl { "null" } else { "\"null\"" }),
            InvalidDefault { field, label, json, why, .. } => format!("The default {} of `{field}` is not a valid `{label}`. {why}", shorten(json, 40)),
            NonFiniteDefault { field } => format!("Avro Java and the registry refuse the default of `{field}`. They take \"NaN\" or \"Infinity\" only for a field whose whole type is `float` or `double`."),
            DefaultNotFirst { field, label, branches } => {
                let advice = match is_idl || branches.is_empty() {
                    true => format!("`{label}` first"),
                    false => format!("its branch first: [\"{}\"]", branches.join("\",\"")),
                };
                format!("The default of `{field}` is not of the union's first branch. Avro 1.12 accepts that, but older parsers refuse it. Put {advice}.")
            }
            DigitsAsDecimal { field, digits, stored } => format!("A decimal's default is its raw bytes, so that of `{field}` is not {digits} but {stored}."),
        }
    }
}

fn expected(expectation: Expectation) -> String {
    match expectation {
        Expectation::Type => "A type is a name in quotes, an object with a `type`, or a list (a union).",
        Expectation::QuotedNull => "The null type is written in quotes: \"null\".",
        Expectation::TypeName => {
            "Here `type` must be a name. Write the inner type on its own, without the object around it."
        }
        Expectation::Field => "A field is an object, such as {\"name\": \"id\", \"type\": \"long\"}.",
        Expectation::Name => "A name must be a string.",
        Expectation::Namespace => "A namespace must be a string, such as \"com.example\".",
        Expectation::Symbol => "A symbol must be a string.",
        Expectation::Size => "`size` must be a whole number of bytes, without quotes.",
        Expectation::Aliases => "`aliases` must be a list of strings, such as [\"oldName\"].",
        Expectation::List(key) => return format!("`{key}` must be a list in square brackets."),
        Expectation::Order { .. } => {
            return format!("`order` must be {}.", list(Order::ALL.map(Order::name), "or"));
        }
    }
    .to_owned()
}

fn unfit(why: UnfitLogicalType) -> String {
    match why {
        UnfitLogicalType::Unknown => "the specification defines no such type".to_owned(),
        UnfitLogicalType::GoesOn(base) => format!("it goes on {base}"),
        UnfitLogicalType::Precision => {
            "it needs a `precision`, a whole number from 1 up without quotes".to_owned()
        }
        UnfitLogicalType::Scale => {
            "its `scale` must be a whole number from 0 to the precision, without quotes".to_owned()
        }
        UnfitLogicalType::FixedHolds(most) => format!("a fixed of this size holds only {most} digits"),
    }
}

/// How to write, in JSON, a type that was given by a word that is not enough.
fn misused_keyword(written: &str) -> Option<String> {
    let rest = match written {
        "array" => "\"items\": …",
        "map" => "\"values\": …",
        "record" => "\"name\": …, \"fields\": […]",
        "enum" => "\"name\": …, \"symbols\": […]",
        "fixed" => "\"name\": …, \"size\": …",
        "union" => {
            return Some("A union is written as a list of types, such as [\"null\", \"string\"].".to_owned());
        }
        _ => {
            return crate::logical::names().any(|name| name == written).then(|| {
                format!("`{written}` is a logical type. Put it on a primitive: {{\"type\": …, \"logicalType\": \"{written}\"}}.")
            });
        }
    };
    Some(format!(
        "`{written}` needs an object of its own: write `\"type\": {{\"type\": \"{written}\", {rest}}}`."
    ))
}

/// What the button for a mistake's repair says.
pub fn repair_title(mistake: &Mistake) -> String {
    match (&mistake.kind, mistake.repair.first()) {
        (Unreadable(_), _) => crate::json::Conversion::TITLE,
        (OneOfSeveral { label, .. }, _) => return format!("Keep only {label}"),
        (OddSpace, _) => "Use plain spaces",
        (TrailingComment, _) => "Move it before the schema",
        (Expected(Expectation::TypeName), _) => "Remove the outer object",
        (Expected(Expectation::Aliases), _) => "Make it a list",
        (LogicalTypeOnField { .. }, _) => "Move it inside the type",
        (WrappedName(_), _) => "Write just the name",
        (Redefined { .. }, _) => "Use the name here",
        (NullDefault { .. }, _) => "Allow null",
        (InvalidDefault { .. }, _) => "Remove the quotes",
        (DefaultNotFirst { .. }, _) => "Put that branch first",
        (DigitsAsDecimal { digits, .. }, _) => return format!("Write the bytes of {digits}"),
        (UnknownType { meant: Some(word), .. }, Some(Amendment::Respell(_)))
        | (_, Some(Amendment::Write { word, .. })) => return format!("Change to {word}"),
        #[cfg(feature = "full")]
        (Idl(mistake), _) => return super::idl::repair_title(mistake),
        #[cfg(feature = "full")]
        (Proto(mistake), _) => super::proto::repair_title(mistake),
        _ => "Mend it",
    }
    .to_owned()
}
