//! Tells from its content what a text is: JSON, IDL, Protobuf, something with a schema inside, or another language.

use super::unwrap::{self, Found};
use super::{Declarations, Import, idl, json, proto};
use crate::json::{looks_like_yaml, parse_document};
use crate::limits::WRAPPINGS;
use crate::schema::{Amendment, Mistake, MistakeKind, SchemaFile, Syntax};
use crate::text::{Edit, Span};
use jsonc_parser::ast::Value;

pub fn read_any(file: &mut SchemaFile, index: u32) -> Declarations {
    let mut layers = 0;
    loop {
        let (text, mut syntax) = (file.text(), Syntax::Json);
        if proto::is_proto(text) {
            return as_proto(file, index);
        }
        let document = parse_document(text);
        let is_plain = match &document {
            Ok(document) => json::is_declaration(document),
            Err(_) => {
                starts_like_idl(text)
                    && declares(text, &IDL_BLOCKS)
                    && idl::words(text).all(|word| word != "class")
            }
        };
        let mut inside = if is_plain || layers == WRAPPINGS { Vec::new() } else { unwrap::schemas_in(text) };
        let language = other_language(text, document.as_ref().ok())
            .or_else(|| inside.is_empty().then(|| empty_wrapper(text, document.as_ref().ok()))?)
            .filter(|_| !is_plain || document.is_err());
        let declarations = match (inside.len(), language, document) {
            (1, None, _) => {
                unwrap::take_out(file, inside.remove(0));
                layers += 1;
                continue;
            }
            (2.., None, _) => several(text, &inside, index),
            (.., Err(_)) if seems_proto(file) => return as_proto(file, index),
            (_, Some(language), _) => Declarations::refusing(vec![Mistake::new(
                Span::new(0, text.len()),
                MistakeKind::OtherLanguage(language),
            )]),
            (.., Ok(document)) => json::declare(text, &document, index, &mut syntax),
            _ if starts_like_idl(text) || !json::opens_json(text) && declares(text, &IDL_BLOCKS) => {
                syntax = Syntax::Idl;
                idl::declare(text, index)
            }
            (.., Err(error)) => json::refusal(text, error, index),
        };
        file.syntax = syntax;
        return declarations;
    }
}

fn as_proto(file: &mut SchemaFile, index: u32) -> Declarations {
    file.syntax = Syntax::Proto;
    proto::declare(file.text(), index)
}

/// For a text that does not start as a `.proto` file should, and so has a mistake there to point at.
fn seems_proto(file: &SchemaFile) -> bool {
    let text = file.text();
    !json::opens_json(text)
        && !declares(text, &IDL_BLOCKS)
        && (file.given.name.to_ascii_lowercase().ends_with(".proto") || declares(text, &["message"]))
}

/// Which one is meant is for the user to say.
fn several(text: &str, found: &[Found], file: u32) -> Declarations {
    let whole = Span { file, ..Span::new(0, text.len()) };
    let choice = |found: &Found| {
        let schema = crate::json::format(&found.text).unwrap_or_else(|| found.text.clone());
        let repair = vec![Amendment::Respell(Edit::new(whole, schema))];
        Mistake {
            repair,
            ..Mistake::new(found.span(), MistakeKind::OneOfSeveral { label: found.label.clone() })
        }
    };
    Declarations::refusing(found.iter().filter(|found| !found.text.is_empty()).map(choice).collect())
}

pub fn starts_like_idl(text: &str) -> bool {
    const KEYWORDS: [&str; 9] =
        ["@", "protocol", "namespace", "schema", "import", "record", "error", "enum", "fixed"];
    let mut words = idl::words(text);
    let is_word = |word: &str| {
        word == "@" || word.starts_with(|first: char| first.is_alphabetic() || "_`".contains(first))
    };
    match (words.next(), words.next()) {
        // Much source code starts so too.
        (Some("import"), Some(second)) => Import::KEYWORDS.contains(&second),
        (first, second) => first.is_some_and(|first| KEYWORDS.contains(&first)) && second.is_none_or(is_word),
    }
}

const IDL_BLOCKS: [&str; 2] = ["record", "protocol"];

/// Whether, near its start, the text has one of the keywords, then a name, then a brace.
fn declares(text: &str, keywords: &[&str]) -> bool {
    let words: Vec<&str> = idl::words(text).take(200).collect();
    words
        .windows(3)
        .any(|three| three[2] == "{" && keywords.iter().any(|it| it.eq_ignore_ascii_case(three[0])))
}

fn other_language(text: &str, document: Option<&Value>) -> Option<&'static str> {
    const JSON_SCHEMA: &str = "a JSON Schema";
    if let Some(document) = document {
        let object = document.as_object()?;
        let text_of = |key| object.get_string(key).map(|value| &*value.value);
        return match (text_of("schemaType"), text_of("type")) {
            (Some("JSON"), _) | (_, Some("object")) => Some(JSON_SCHEMA),
            (_, None) if object.get_object("properties").is_some() && object.get("schema").is_none() => {
                Some(JSON_SCHEMA)
            }
            _ => object.get("$schema").and(Some(JSON_SCHEMA)),
        };
    }
    let is_thrift = !json::opens_json(text) && !declares(text, &IDL_BLOCKS) && declares(text, &["struct"]);
    is_thrift.then_some("a Thrift definition")
}

/// What the text is, if it is of a kind that can hold a schema, though this one holds none.
fn empty_wrapper(text: &str, document: Option<&Value>) -> Option<&'static str> {
    let Some(document) = document else {
        let is_ours = json::opens_json(text) || starts_like_idl(text) || declares(text, &IDL_BLOCKS);
        return (!is_ours && looks_like_yaml(text)).then_some("YAML, which we do not read");
    };
    let object = document.as_object()?;
    let mut strings = object.properties.iter().filter_map(|member| member.value.as_string_lit());
    if let Some(language) = strings.find_map(|string| other_language(&string.value, None)) {
        return Some(language);
    }
    match object.get_object("schema").unwrap_or(object).get_string("type") {
        Some(name) if name.value == "struct" => Some("a Kafka Connect schema"),
        _ => object.get("error_code").and(Some("a registry's error, which quotes no schema")),
    }
}
