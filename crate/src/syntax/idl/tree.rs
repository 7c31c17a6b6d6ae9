//! An IDL file as it is written. Spans leave out doc comments, and take in annotations.

use crate::syntax::Import;
use crate::text::Span;

#[derive(Default)]
pub struct Document<'a> {
    /// The protocol's, or that of the `namespace` line.
    pub namespace: Option<Word>,
    /// The type of the `schema` line.
    pub top: Option<Type>,
    pub imports: Vec<Import>,
    pub declarations: Vec<Declaration<'a>>,
    pub odd_spaces: Vec<Span>,
}

/// A name without its backticks, or a string without its escapes.
#[derive(Clone, Default)]
pub struct Word {
    pub text: String,
    pub span: Span,
}

pub struct Literal {
    pub value: LiteralValue,
    pub span: Span,
}

pub enum LiteralValue {
    Null,
    Boolean(bool),
    /// As JSON spells it.
    Number(String),
    Text(String),
    Array(Vec<Literal>),
    Object(Vec<(Word, Literal)>),
}

pub struct Annotation {
    pub name: Word,
    pub value: Literal,
    pub span: Span,
}

pub struct Type {
    pub annotations: Vec<Annotation>,
    pub form: Form,
    /// Without the annotations and the question mark.
    pub core: Span,
    pub is_optional: bool,
    pub span: Span,
}

pub enum Form {
    /// A primitive, with the logical type that its keyword gives it.
    Keyword(&'static str, Option<&'static str>),
    Decimal {
        precision: Literal,
        scale: Option<Literal>,
    },
    Reference(String),
    Array(Box<Type>),
    Map(Box<Type>),
    Union(Vec<Type>),
}

/// Each keyword for a logical type, with its primitive and the specification's name for it.
pub const LOGICAL_KEYWORDS: [(&str, &str, &str); 5] = [
    ("date", "int", "date"),
    ("time_ms", "int", "time-millis"),
    ("timestamp_ms", "long", "timestamp-millis"),
    ("local_timestamp_ms", "long", "local-timestamp-millis"),
    ("uuid", "string", "uuid"),
];

pub struct Declaration<'a> {
    pub doc: Option<&'a str>,
    pub annotations: Vec<Annotation>,
    pub keyword: Word,
    pub name: Word,
    pub body: Body<'a>,
    pub span: Span,
}

pub enum Body<'a> {
    Record(Vec<FieldGroup<'a>>),
    /// Each symbol comes with the span of all that belongs to it.
    Enum {
        symbols: Vec<(Word, Span)>,
        braces: Span,
        default: Option<Word>,
    },
    Fixed(Literal),
}

/// `int a, b = 2;`
pub struct FieldGroup<'a> {
    pub doc: Option<&'a str>,
    pub of: Type,
    pub variables: Vec<Variable<'a>>,
    pub span: Span,
}

pub struct Variable<'a> {
    pub doc: Option<&'a str>,
    pub annotations: Vec<Annotation>,
    pub name: Word,
    pub default: Option<Literal>,
    pub span: Span,
}

impl FieldGroup<'_> {
    /// The span that the model knows one of its fields by.
    pub fn field_span(&self, index: usize) -> Span {
        match (index, self.variables.len()) {
            (_, 1) => self.span,
            (0, _) => self.span.through(self.variables[0].span),
            _ => self.variables[index].span,
        }
    }
}

impl Type {
    /// With the annotations, but not the question mark.
    pub fn required_span(&self) -> Span {
        self.span.through(self.core)
    }

    pub fn parts(&self) -> &[Type] {
        match &self.form {
            Form::Array(of) | Form::Map(of) => std::slice::from_ref(of),
            Form::Union(branches) => branches,
            _ => &[],
        }
    }
}

/// The last of a repeated annotation counts.
pub fn annotation<'a>(annotations: &'a [Annotation], name: &str) -> Option<&'a Annotation> {
    annotations.iter().rfind(|annotation| annotation.name.text == name)
}
