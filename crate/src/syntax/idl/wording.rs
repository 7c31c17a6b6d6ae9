//! The sentences for the mistakes that only IDL can have.

use crate::schema::IdlMistake::{self, *};
use crate::syntax::json::LOGICAL_KEYS;
use crate::text::shorten;

pub fn sentence(mistake: &IdlMistake) -> String {
    match mistake {
        Expected { what, found } if found.is_empty() => format!("The IDL ends too soon: expected {what}."),
        Expected { what, found } => format!("This is not valid IDL: expected {what}, found `{}`.", shorten(&found.replace('`', ""), 40)),
        Unclosed(what) => format!("This {what} is never closed."),
        Character('\'' | '“' | '”' | '‘' | '’') => "IDL's strings need straight double quotes (\").".into(),
        Character('`') => "A backtick goes on each side of a name, and nowhere else. If this is a Markdown code fence, remove it.".into(),
        Character(character) => format!("IDL has no use for the character `{}` here.", character.escape_debug()),
        Escape => "IDL has no such escape. To write a backslash, double it.".into(),
        TrailingComma => "IDL allows no comma before a closing bracket. Remove it.".into(),
        ExtraSemicolon => "IDL allows no semicolon here. Remove it.".into(),
        UnquotedValue => "A value is written as in JSON, so this needs quotes, even if it is an enum's symbol.".into(),
        NamespaceNotText => "A namespace must be a string, such as \"com.example\".".into(),
        NumberTooLarge => "This number does not fit in a long. If it is a double, give it a decimal point.".into(),
        OptionalContainer => "`?` can follow only a primitive or a name. Write `union { null, … }`.".into(),
        NestedDeclaration => "A type cannot be declared inside a record. Declare it outside, or close the record before it with `}`.".into(),
        OutOfOrder(keyword) => format!("`{keyword}` cannot come here. A file is either one `protocol`, or starts with its `namespace` line and then its `schema` line."),
        MessageOutsideProtocol => "A message can be declared only inside a `protocol`.".into(),
        OnewayResult => "A one-way message must return `void`.".into(),
        KeywordAsTypeName(name) => format!("`{name}` is one of IDL's own types, so no other can have that name. Choose another."),
        InvalidDecimal => "A decimal needs a precision from 1 up, and a scale from 0 to the precision.".into(),
        AnnotatedReference(key) => format!("`@{key}` cannot go on a type that is used by name. Put it on the type's declaration, or between the type and the field's name."),
        ReservedAnnotation(key) if key == "aliases" => "A field's `@aliases` go between its type and its name.".into(),
        ReservedAnnotation(key) => format!("`@{key}` cannot be an annotation here, since Avro keeps that name for itself."),
        ConflictingAnnotation(key) => format!("This type has another `{key}` already. Annotate its primitive instead."),
        AnnotatedUnion(key) if LOGICAL_KEYS.contains(&&**key) => format!("A union keeps no annotation, so `@{key}` is lost. Put it on a branch."),
        AnnotatedUnion(key) => format!("A union keeps no annotation, so `@{key}` is lost. Put it on a branch, or between the type and the field's name."),
        DefaultOnType => "`@default` gives the field no default. Write that after its name, with `=`.".into(),
        ImportKind(keyword) => format!("Avro Java reads this file only with `import {keyword}`."),
        OrderOnType => "`@order` means nothing on a type. It goes between the type and the field's name.".into(),
    }
}

pub fn repair_title(mistake: &IdlMistake) -> String {
    match mistake {
        Expected { .. } => "Add the semicolon",
        TrailingComma | ExtraSemicolon => "Remove it",
        UnquotedValue => "Put it in quotes",
        OptionalContainer => "Write the union",
        _ => "Move it to the field",
    }
    .to_owned()
}
