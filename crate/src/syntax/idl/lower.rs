//! Lowers IDL's tree to the JSON tree that it stands for, with ranges that point into the IDL. What only
//! IDL can get wrong is reported here.

use super::docs::doc_text;
use super::tree::*;
use crate::schema::{Amendment, IdlMistake, MistakeKind, PRIMITIVES};
use crate::syntax::Import;
use crate::syntax::json::{Declarer, FIELD_KEYS, TYPE_KEYS};
use crate::text::{Edit, Span};
use jsonc_parser::ast::{
    Array, BooleanLit, NullKeyword, NumberLit, Object, ObjectProp, ObjectPropName, StringLit, Value,
};
use jsonc_parser::common::Range;
use std::borrow::Cow;

type Members<'a> = Vec<ObjectProp<'a>>;

fn range(span: Span) -> Range {
    Range::new(span.start as usize, span.end as usize)
}

fn string<'a>(text: impl Into<Cow<'a, str>>, span: Span) -> Value<'a> {
    Value::StringLit(StringLit { range: range(span), value: text.into() })
}

fn word(word: &Word) -> Value<'_> {
    string(&*word.text, word.span)
}

fn array(elements: Vec<Value<'_>>, span: Span) -> Value<'_> {
    Value::Array(Array { range: range(span), elements })
}

fn object(properties: Members<'_>, span: Span) -> Value<'_> {
    Value::Object(Object { range: range(span), properties })
}

fn member<'a>(key: &'a str, at: Span, value: Value<'a>) -> ObjectProp<'a> {
    ObjectProp { name: ObjectPropName::String(StringLit { range: range(at), value: key.into() }), value }
}

fn doc<'a>(comment: Option<&str>, at: Span) -> Option<ObjectProp<'a>> {
    comment.map(|comment| member("doc", at, string(doc_text(comment), at)))
}

fn literal(Literal { value, span }: &Literal) -> Value<'_> {
    match value {
        LiteralValue::Null => Value::NullKeyword(NullKeyword { range: range(*span) }),
        LiteralValue::Boolean(value) => Value::BooleanLit(BooleanLit { range: range(*span), value: *value }),
        LiteralValue::Number(value) => Value::NumberLit(NumberLit { range: range(*span), value }),
        LiteralValue::Text(text) => string(&**text, *span),
        LiteralValue::Array(items) => array(items.iter().map(literal).collect(), *span),
        LiteralValue::Object(entries) => object(
            entries.iter().map(|(key, value)| member(&key.text, key.span, literal(value))).collect(),
            *span,
        ),
    }
}

struct Lowering<'a> {
    declarer: &'a mut Declarer,
    /// Where a field's annotations go, while the outermost part of its type is in hand.
    name_at: Option<Span>,
}

pub fn declare(document: &Document, declarer: &mut Declarer) {
    let namespace = document.namespace.clone().unwrap_or_default();
    let file = declarer.file;
    let import = |&Import { ref path, span, keyword: (keyword, at) }: &Import| Import {
        path: path.clone(),
        span: Span { file, ..span },
        keyword: (keyword, Span { file, ..at }),
    };
    declarer.out.imports = document.imports.iter().map(import).collect();
    for part in namespace.text.split('.').filter(|_| !namespace.text.is_empty()) {
        declarer.check_name(part, "part of a namespace", namespace.span);
    }
    for declaration in &document.declarations {
        let lowered = Lowering { declarer, name_at: None }.declaration(declaration);
        declarer.listed(&lowered, &namespace.text);
    }
    if let Some(top) = &document.top {
        let lowered = Lowering { declarer, name_at: None }.type_of(top, false);
        declarer.top(&lowered, &namespace.text);
    }
}

impl Lowering<'_> {
    fn report(&mut self, span: Span, mistake: IdlMistake) -> &mut Vec<Amendment> {
        &mut self.declarer.report(span, MistakeKind::Idl(mistake)).repair
    }

    /// `meaningful` are the reserved keys that an annotation may give here.
    fn annotate<'a>(
        &mut self,
        members: &mut Members<'a>,
        annotations: &'a [Annotation],
        reserved: &[&str],
        meaningful: &[&str],
    ) {
        let implied = members.len();
        for Annotation { name, value, span } in annotations {
            let (key, value) = (&*name.text, literal(value));
            match members[..implied].iter().find(|member| member.name.as_str() == key) {
                _ if reserved.contains(&key) && !meaningful.contains(&key) => {
                    self.report(*span, IdlMistake::ReservedAnnotation(key.to_owned()));
                }
                Some(own) if crate::json::java_json(&own.value) != crate::json::java_json(&value) => {
                    self.report(*span, IdlMistake::ConflictingAnnotation(key.to_owned()));
                }
                Some(_) => {}
                None => members.push(member(key, name.span, value)),
            }
        }
    }

    /// Java spells out a decimal's scale where the annotations leave it to be 0.
    fn complete_decimal(members: &mut Members, at: Span) {
        let get =
            |key: &str| members.iter().find(|member| member.name.as_str() == key).map(|member| &member.value);
        let is_decimal =
            get("logicalType").and_then(Value::as_string_lit).is_some_and(|name| name.value == "decimal");
        if is_decimal && get("precision").is_some() && get("scale").is_none() {
            members.push(member("scale", at, Value::NumberLit(NumberLit { range: range(at), value: "0" })));
        }
    }

    fn declaration<'a>(&mut self, declaration: &'a Declaration) -> Value<'a> {
        let Declaration { annotations, keyword, name, body, span, .. } = declaration;
        let (at, short) = (keyword.span, name.text.rsplit('.').next().unwrap_or_default());
        if LOGICAL_KEYWORDS.iter().any(|(word, ..)| *word == short) {
            self.report(name.span, IdlMistake::KeywordAsTypeName(short.to_owned()));
        }
        let mut members = vec![member("type", at, word(keyword)), member("name", at, word(name))];
        members.extend(doc(declaration.doc, at));
        match body {
            Body::Fixed(size) => members.push(member("size", at, literal(size))),
            Body::Enum { symbols, braces, default } => {
                members.push(member(
                    "symbols",
                    at,
                    array(symbols.iter().map(|(it, _)| word(it)).collect(), *braces),
                ));
                members.extend(default.iter().map(|default| member("default", at, word(default))));
            }
            Body::Record(groups) => {
                let fields = groups
                    .iter()
                    .flat_map(|group| (0..group.variables.len()).map(move |index| (group, index)));
                let fields = fields.map(|(group, index)| self.field(group, index)).collect();
                members.push(member("fields", at, array(fields, *span)));
            }
        }
        let reserved = &TYPE_KEYS[usize::from(!matches!(body, Body::Enum { .. }))..];
        self.annotate(&mut members, annotations, reserved, &["namespace", "aliases"]);
        Self::complete_decimal(&mut members, at);
        object(members, *span)
    }

    fn field<'a>(&mut self, group: &'a FieldGroup, index: usize) -> Value<'a> {
        let Variable { annotations, name, default, .. } = &group.variables[index];
        let has_value = default.as_ref().is_some_and(|default| !matches!(default.value, LiteralValue::Null));
        self.name_at = Some(name.span.before());
        let of = self.type_of(&group.of, has_value);
        let mut members = vec![member("name", name.span, word(name)), member("type", name.span, of)];
        members.extend(doc(group.variables[index].doc.or(group.doc), name.span));
        members.extend(default.iter().map(|default| member("default", name.span, literal(default))));
        self.annotate(&mut members, annotations, &FIELD_KEYS, &["aliases", "order"]);
        // Unlike JSON, IDL takes an order in either case.
        for member in members.iter_mut().filter(|member| member.name.as_str() == "order") {
            if let Value::StringLit(order) = &mut member.value {
                order.value = order.value.to_lowercase().into();
            }
        }
        object(members, group.field_span(index))
    }

    /// `is_null_last` for a field whose default is not null, which puts an optional type's null second.
    fn type_of<'a>(&mut self, of: &'a Type, is_null_last: bool) -> Value<'a> {
        let required = self.required_type(of);
        if !of.is_optional {
            return required;
        }
        let null = string("null", Span { start: of.span.end - 1, ..of.span });
        array(if is_null_last { vec![required, null] } else { vec![null, required] }, of.span)
    }

    fn required_type<'a>(&mut self, of: &'a Type) -> Value<'a> {
        let (at, span) = (of.core, of.required_span());
        let is_sound = self.check_annotations(of);
        let named = |name: &'a str| member("type", at, string(name, at));
        let logical = |name: &'a str| member("logicalType", at, string(name, at));
        let mut members = match &of.form {
            // A name in backticks is never a primitive, and the leading dot keeps it from being taken for one.
            Form::Reference(name) if PRIMITIVES.contains(&&**name) => {
                return string(format!(".{name}"), span);
            }
            Form::Reference(name) => return string(&**name, span),
            Form::Union(branches) => {
                return array(branches.iter().map(|it| self.type_of(it, false)).collect(), span);
            }
            Form::Array(items) => vec![named("array"), member("items", at, self.type_of(items, false))],
            Form::Map(values) => vec![named("map"), member("values", at, self.type_of(values, false))],
            Form::Keyword(primitive, None) if of.annotations.is_empty() => return string(*primitive, span),
            Form::Keyword(primitive, name) => {
                [named(primitive)].into_iter().chain(name.map(logical)).collect()
            }
            Form::Decimal { precision, scale } => {
                let number =
                    |it: &Literal| literal(it).as_number_lit().and_then(|it| it.value.parse::<i32>().ok());
                let (digits, places) =
                    (number(precision).unwrap_or(0), scale.as_ref().map_or(Some(0), number));
                if digits < 1 || places.is_none_or(|places| !(0..=digits).contains(&places)) {
                    self.report(at, IdlMistake::InvalidDecimal);
                    return string("bytes", span);
                }
                let mut members =
                    vec![named("bytes"), logical("decimal"), member("precision", at, literal(precision))];
                members.extend(scale.iter().map(|scale| member("scale", at, literal(scale))));
                Self::complete_decimal(&mut members, at);
                members
            }
        };
        if is_sound {
            self.annotate(&mut members, &of.annotations, &TYPE_KEYS[1..], &[]);
        }
        Self::complete_decimal(&mut members, at);
        object(members, span)
    }

    /// An annotation before a field's type belongs to the type, which is seldom what was meant where the type
    /// cannot take it. False if one is refused.
    fn check_annotations(&mut self, of: &Type) -> bool {
        let (name_at, mut is_sound) = (self.name_at.take(), true);
        for (index, Annotation { name, span, .. }) in of.annotations.iter().enumerate() {
            let key = name.text.clone();
            let mistake = match (&of.form, &*key) {
                (Form::Reference(_), _) => IdlMistake::AnnotatedReference(key),
                (_, "default") if name_at.is_some() => {
                    self.report(*span, IdlMistake::DefaultOnType);
                    continue;
                }
                (_, "aliases") => IdlMistake::ReservedAnnotation(key),
                (Form::Union(_), _) => IdlMistake::AnnotatedUnion(key),
                (_, "order") if name_at.is_some() => IdlMistake::OrderOnType,
                _ => continue,
            };
            is_sound &= name.text != "aliases";
            let next = of.annotations.get(index + 1).map_or(of.core, |next| next.span);
            let repair = self.report(*span, mistake);
            if let Some(name_at) =
                name_at.filter(|_| !crate::syntax::json::LOGICAL_KEYS.contains(&&*name.text))
            {
                let json = crate::json::java_json(&literal(&of.annotations[index].value));
                let edits = [
                    Edit::new(span.through(next.before()), ""),
                    Edit::new(name_at, format!("@{}({json}) ", name.text)),
                ];
                repair.extend(edits.map(Amendment::Respell));
            }
        }
        is_sound
    }
}
