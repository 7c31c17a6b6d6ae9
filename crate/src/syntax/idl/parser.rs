//! Parses IDL's tokens by descent, and stops at the first that does not fit. Messages are parsed and dropped.

use super::lexer::{Token, TokenKind, tokens};
use super::literals;
use super::tree::*;
use crate::limits::SCHEMA_DEPTH;
use crate::schema::{Amendment, IdlMistake, Mistake, MistakeKind, Name, PRIMITIVES};
use crate::syntax::Import;
use crate::text::{Edit, Span};

type Parsed<T> = Result<T, Box<Mistake>>;

const DECLARING: [&str; 4] = ["record", "error", "enum", "fixed"];

struct Parser<'a> {
    tokens: Vec<Token<'a>>,
    at: usize,
    depth: usize,
}

pub fn parse(text: &str) -> Parsed<Document<'_>> {
    let (tokens, odd_spaces) = tokens(text)?;
    let mut document = Document { odd_spaces, ..Document::default() };
    Parser { tokens, at: 0, depth: 0 }.file(&mut document)?;
    Ok(document)
}

fn mistake(span: Span, kind: IdlMistake) -> Box<Mistake> {
    Mistake::new(span, MistakeKind::Idl(kind)).into()
}

fn mended(span: Span, kind: IdlMistake, edit: Edit) -> Box<Mistake> {
    Mistake { repair: vec![Amendment::Respell(edit)], ..*mistake(span, kind) }.into()
}

impl<'a> Parser<'a> {
    fn peek(&self, ahead: usize) -> Token<'a> {
        self.tokens[(self.at + ahead).min(self.tokens.len() - 1)]
    }

    fn next(&mut self) -> Token<'a> {
        self.at += 1;
        self.last()
    }

    fn last(&self) -> Token<'a> {
        self.tokens[self.at.clamp(1, self.tokens.len()) - 1]
    }

    fn since(&self, first: Token) -> Span {
        first.span.through(self.last().span)
    }

    fn sees(&self, text: &str) -> bool {
        self.peek(0).text == text
    }

    fn eat(&mut self, text: &str) -> bool {
        let is_next = self.sees(text);
        self.at += usize::from(is_next);
        is_next
    }

    fn unexpected(&self, what: &'static str) -> Box<Mistake> {
        mistake(self.peek(0).span, IdlMistake::Expected { what, found: self.peek(0).text.to_owned() })
    }

    /// `what` is one sign, in backticks.
    fn expect(&mut self, what: &'static str) -> Parsed<()> {
        if self.eat(what.trim_matches('`')) { Ok(()) } else { Err(self.unexpected(what)) }
    }

    /// A missing semicolon is shown where it belongs, which is often a line before the token that reveals it.
    fn semicolon(&mut self) -> Parsed<()> {
        let (last, found) = (self.last().span, self.peek(0).text.to_owned());
        match self.eat(";") {
            true => Ok(()),
            // A word on its own starts nothing new, so more is wrong than a semicolon.
            false if self.peek(0).kind == TokenKind::Word && [";", ",", "="].contains(&self.peek(1).text) => {
                Err(self.unexpected("`;`"))
            }
            false => Err(mended(
                last,
                IdlMistake::Expected { what: "`;` after this", found },
                Edit::new(last.after(), ";"),
            )),
        }
    }

    /// Items between commas, up to and including `closing`, which is in backticks.
    fn list<T>(&mut self, closing: &'static str, item: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        let mut more = !self.sees(closing.trim_matches('`'));
        while more {
            items.push(item(self)?);
            more = self.eat(",");
            if more && self.sees(closing.trim_matches('`')) {
                let comma = self.last().span;
                return Err(mended(comma, IdlMistake::TrailingComma, Edit::new(comma, "")));
            }
        }
        self.expect(closing).map(|()| items)
    }

    fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.depth += 1;
        SCHEMA_DEPTH
            .check(self.depth)
            .map_err(|error| Mistake::new(self.peek(0).span, MistakeKind::Unreadable(error)))?;
        let result = inner(self);
        self.depth -= 1;
        result
    }

    fn word(&mut self, what: &'static str) -> Parsed<Word> {
        match self.peek(0).kind {
            TokenKind::Word => Ok(Word { text: self.next().text.replace('`', ""), span: self.last().span }),
            _ => Err(self.unexpected(what)),
        }
    }

    fn string(&mut self) -> Parsed<Word> {
        if self.peek(0).kind != TokenKind::Text {
            return Err(self.unexpected("a string in double quotes"));
        }
        let Token { text, span, .. } = self.next();
        let escape_at = |at: usize| {
            mistake(Span::new(span.start as usize + 1 + at, span.start as usize + 2 + at), IdlMistake::Escape)
        };
        Ok(Word { text: literals::unescape(&text[1..text.len() - 1]).map_err(escape_at)?, span })
    }

    fn file(&mut self, document: &mut Document<'a>) -> Parsed<()> {
        let annotations = self.annotations()?;
        if self.eat("protocol") {
            self.protocol(&annotations, document)?;
            return if self.peek(0).kind == TokenKind::End {
                Ok(())
            } else {
                Err(self.unexpected("nothing after the protocol"))
            };
        }
        self.at = 0;
        if self.eat("namespace") {
            document.namespace = Some(self.word("a namespace")?);
            self.semicolon()?;
        }
        if self.eat("schema") {
            document.top = Some(self.full_type()?);
            self.semicolon()?;
        }
        while self.peek(0).kind != TokenKind::End {
            self.member(document, false)?;
        }
        Ok(())
    }

    fn protocol(&mut self, annotations: &[Annotation], document: &mut Document<'a>) -> Parsed<()> {
        let name = self.word("the protocol's name")?;
        document.namespace = match annotation(annotations, "namespace").map(|given| &given.value) {
            _ if name.text.contains('.') => {
                Some(Word { text: Name::new(&name.text, "").namespace().to_owned(), ..name })
            }
            Some(Literal { value: LiteralValue::Text(text), span }) => {
                Some(Word { text: text.clone(), span: *span })
            }
            Some(other) => return Err(mistake(other.span, IdlMistake::NamespaceNotText)),
            None => None,
        };
        self.expect("`{`")?;
        while !self.eat("}") {
            self.member(document, true)?;
        }
        Ok(())
    }

    fn member(&mut self, document: &mut Document<'a>, is_in_protocol: bool) -> Parsed<()> {
        let first = self.peek(0);
        if self.eat("import") {
            let keyword = Import::KEYWORDS.into_iter().find(|keyword| self.eat(keyword));
            let keyword = keyword.ok_or_else(|| self.unexpected("`idl`, `protocol` or `schema`"))?;
            let (keyword, Word { text: path, span }) = ((keyword, self.last().span), self.string()?);
            document.imports.push(Import { path, span, keyword });
            return self.semicolon();
        }
        let annotations = self.annotations()?;
        match self.peek(0).text {
            keyword if DECLARING.contains(&keyword) => {
                document.declarations.push(self.declaration(first, annotations)?)
            }
            keyword @ ("namespace" | "schema" | "protocol") => {
                return Err(mistake(self.peek(0).span, IdlMistake::OutOfOrder(keyword.to_owned())));
            }
            _ if is_in_protocol && self.peek(0).kind == TokenKind::Word && self.peek(2).text != "{" => {
                self.message()?
            }
            "union" if is_in_protocol => self.message()?,
            _ if self.peek(2).text == "(" && !is_in_protocol => {
                return Err(mistake(self.peek(1).span, IdlMistake::MessageOutsideProtocol));
            }
            _ => return Err(self.unexpected("`record`, `enum`, `fixed`, `error` or `import`")),
        }
        Ok(())
    }

    fn declaration(&mut self, first: Token<'a>, annotations: Vec<Annotation>) -> Parsed<Declaration<'a>> {
        let (keyword, name) = (self.word("a keyword")?, self.word("a name")?);
        let opening = self.peek(0);
        self.expect(if keyword.text == "fixed" { "`(`" } else { "`{`" })?;
        let body = match &*keyword.text {
            "fixed" => {
                let size = self.integer()?;
                self.expect("`)`")?;
                self.semicolon()?;
                Body::Fixed(size)
            }
            "enum" => {
                let (symbols, braces) = (self.list("`}`", Self::symbol)?, self.since(opening));
                let default = self.eat("=").then(|| self.word("one of the symbols")).transpose()?;
                default.as_ref().map_or(Ok(()), |_| self.semicolon())?;
                Body::Enum { symbols, braces, default }
            }
            _ => {
                let mut groups = Vec::new();
                while !self.eat("}") {
                    groups.push(self.field_group()?);
                }
                Body::Record(groups)
            }
        };
        if self.sees(";") {
            let extra = self.peek(0).span;
            return Err(mended(extra, IdlMistake::ExtraSemicolon, Edit::new(extra, "")));
        }
        Ok(Declaration { doc: first.doc, annotations, keyword, name, body, span: self.since(first) })
    }

    fn symbol(&mut self) -> Parsed<(Word, Span)> {
        let first = self.peek(0);
        self.annotations()?;
        Ok((self.word("a symbol")?, self.since(first)))
    }

    fn field_group(&mut self) -> Parsed<FieldGroup<'a>> {
        let first = self.peek(0);
        if DECLARING.contains(&first.text) && ["{", "("].contains(&self.peek(2).text) {
            return Err(mistake(first.span, IdlMistake::NestedDeclaration));
        }
        if first.kind != TokenKind::Word && first.text != "@" {
            return Err(self.unexpected("a field's type or `}`"));
        }
        let (of, mut variables) = (self.full_type()?, vec![self.variable()?]);
        while self.eat(",") {
            variables.push(self.variable()?);
        }
        self.semicolon()?;
        Ok(FieldGroup { doc: first.doc, of, variables, span: self.since(first) })
    }

    fn variable(&mut self) -> Parsed<Variable<'a>> {
        let first = self.peek(0);
        let (annotations, name) = (self.annotations()?, self.word("the field's name")?);
        let default = self.eat("=").then(|| self.literal()).transpose()?;
        Ok(Variable { doc: first.doc, annotations, name, default, span: self.since(first) })
    }

    fn message(&mut self) -> Parsed<()> {
        let result = self.peek(0);
        if !self.eat("void") {
            self.full_type()?;
        }
        self.word("the message's name")?;
        self.expect("`(`")?;
        self.list("`)`", |parser| parser.full_type().and_then(|_| parser.variable()))?;
        if self.eat("throws") {
            while self.word("an error's name").map(|_| self.eat(","))? {}
        } else if self.eat("oneway") && !["void", "null"].contains(&result.text) {
            return Err(mistake(result.span, IdlMistake::OnewayResult));
        }
        self.semicolon()
    }

    fn annotations(&mut self) -> Parsed<Vec<Annotation>> {
        let mut annotations = Vec::new();
        while self.eat("@") {
            let (first, name) = (self.last(), self.word("the annotation's name")?);
            self.expect("`(`")?;
            let value = self.literal()?;
            self.expect("`)`")?;
            annotations.push(Annotation { name, value, span: self.since(first) });
        }
        Ok(annotations)
    }

    fn full_type(&mut self) -> Parsed<Type> {
        let (first, annotations, start) = (self.peek(0), self.annotations()?, self.peek(0));
        let (form, core) = (self.form()?, self.since(start));
        let is_optional = self.eat("?");
        if is_optional && matches!(form, Form::Array(_) | Form::Map(_) | Form::Union(_)) {
            let (span, mark) = (self.since(first), self.last().span);
            let edits = [Edit::new(span.before(), "union { null, "), Edit::new(mark, " }")];
            let repair = edits.map(Amendment::Respell).into();
            return Err(Mistake { repair, ..*mistake(mark, IdlMistake::OptionalContainer) }.into());
        }
        Ok(Type { annotations, form, core, is_optional, span: self.since(first) })
    }

    fn form(&mut self) -> Parsed<Form> {
        let (keyword, name) = (self.peek(0).text, self.word("a type")?);
        Ok(match keyword {
            "array" | "map" if self.eat("<") => {
                let of = Box::new(self.nested(Self::full_type)?);
                self.expect("`>`")?;
                if keyword == "array" { Form::Array(of) } else { Form::Map(of) }
            }
            "union" if self.eat("{") => match self.sees("}") {
                true => return Err(self.unexpected("a type")),
                false => Form::Union(self.nested(|parser| parser.list("`}`", Self::full_type))?),
            },
            "decimal" => {
                self.expect("`(`")?;
                let (precision, scale) =
                    (self.integer()?, self.eat(",").then(|| self.integer()).transpose()?);
                self.expect("`)`")?;
                Form::Decimal { precision, scale }
            }
            _ => match LOGICAL_KEYWORDS.iter().find(|(word, ..)| *word == keyword) {
                Some(&(_, primitive, logical)) => Form::Keyword(primitive, Some(logical)),
                None => match PRIMITIVES.into_iter().find(|primitive| *primitive == keyword) {
                    Some(primitive) => Form::Keyword(primitive, None),
                    None => Form::Reference(name.text),
                },
            },
        })
    }

    fn integer(&mut self) -> Parsed<Literal> {
        if self.peek(0).kind == TokenKind::Integer {
            self.literal()
        } else {
            Err(self.unexpected("a whole number"))
        }
    }

    fn literal(&mut self) -> Parsed<Literal> {
        let first @ Token { kind, text, span, .. } = self.peek(0);
        if kind == TokenKind::Text {
            return self.string().map(|word| Literal { value: LiteralValue::Text(word.text), span });
        }
        self.next();
        let value = match (kind, text) {
            (TokenKind::Integer, _) => {
                literals::integer(text).map(|value| LiteralValue::Number(value.to_string()))
            }
            (TokenKind::Float, _) | (_, "NaN" | "Infinity") => literals::float(text),
            (_, "null") => Some(LiteralValue::Null),
            (_, "true" | "false") => Some(LiteralValue::Boolean(text == "true")),
            (_, "[") => Some(LiteralValue::Array(self.nested(|parser| parser.list("`]`", Self::literal))?)),
            (_, "{") => Some(LiteralValue::Object(self.nested(|parser| parser.list("`}`", Self::entry))?)),
            _ if ["true", "false", "null", "none"].contains(&&*text.to_ascii_lowercase()) => {
                let what = "`true`, `false`, `null`, or a value in quotes";
                return Err(mistake(span, IdlMistake::Expected { what, found: text.to_owned() }));
            }
            (TokenKind::Word, _) => {
                return Err(mended(span, IdlMistake::UnquotedValue, Edit::new(span, format!("\"{text}\""))));
            }
            _ => return Err(mistake(span, IdlMistake::Expected { what: "a value", found: text.to_owned() })),
        };
        Ok(Literal {
            value: value.ok_or_else(|| mistake(span, IdlMistake::NumberTooLarge))?,
            span: self.since(first),
        })
    }

    fn entry(&mut self) -> Parsed<(Word, Literal)> {
        let key = self.string()?;
        self.expect("`:`")?;
        Ok((key, self.literal()?))
    }
}
