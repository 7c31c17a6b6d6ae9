//! Splits IDL into tokens. Keywords are words like any other, since IDL lets each be a name too.

use crate::schema::{IdlMistake, Mistake, MistakeKind};
use crate::text::Span;
use logos::{Lexer, Logos};

#[derive(Clone, Copy, Debug, Logos, PartialEq)]
#[logos(skip r"[ \t\r\n\f\u{feff}]+")]
// Unicode's own classes would take 300 KB of code, so this is generous, and names are checked when declared.
#[logos(subpattern letter = r"[A-Za-z_ªµº\u{c0}-\u{1fff}\u{2070}-\u{2fff}\u{3001}-\u{fefe}\u{ff00}-\u{fffc}\u{10000}-\u{10ffff}]")]
#[logos(subpattern plain = r"(?&letter)((?&letter)|[0-9])*")]
#[logos(subpattern part = r"(`(?&plain)`|(?&plain))")]
pub enum TokenKind {
    #[regex(r"(?&part)([.-](?&part))*")]
    Word,
    #[regex(r"-?([1-9][0-9]*|0[xX][0-9a-fA-F]+|0[0-7]*)[lL]?")]
    Integer,
    #[regex(
        r"[+-]?(([0-9]+\.[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?[fFdD]?|[0-9]+([eE][+-]?[0-9]+[fFdD]?|[fFdD]))"
    )]
    #[regex(r"[+-]?0[xX]([0-9a-fA-F]+\.?|[0-9a-fA-F]*\.[0-9a-fA-F]+)[pP][+-]?[0-9]+[fFdD]?")]
    #[regex(r"[+-](NaN|Infinity)")]
    Float,
    #[token("\"", rest_of_string)]
    Text,
    #[regex(r"[(){}\[\]<>:;,@=?]")]
    Sign,
    #[token("//", |lexer| skip_to(lexer, &['\n', '\r']))]
    #[token("/*", rest_of_comment)]
    Comment,
    #[regex(r"[\u{a0}\u{2000}-\u{200a}\u{202f}\u{3000}]+")]
    OddSpace,
    /// Old systems end a text with the substitute character.
    #[token("\u{1a}")]
    End,
}

fn skip_to(lexer: &mut Lexer<TokenKind>, ends: &[char]) {
    lexer.bump(lexer.remainder().find(ends).unwrap_or(lexer.remainder().len()));
}

fn rest_of_comment(lexer: &mut Lexer<TokenKind>) -> bool {
    lexer.remainder().find("*/").map(|end| lexer.bump(end + 2)).is_some()
}

fn rest_of_string(lexer: &mut Lexer<TokenKind>) -> bool {
    loop {
        skip_to(lexer, &['"', '\\', '\n', '\r']);
        match lexer.remainder().as_bytes() {
            [b'"', ..] => break lexer.bump(1),
            [b'\\', b'"' | b'\\', ..] => lexer.bump(2),
            [b'\\', ..] => lexer.bump(1),
            _ => return false,
        }
    }
    true
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub span: Span,
    /// The last doc comment since the token before.
    pub doc: Option<&'a str>,
}

/// The tokens, ending in `End`, and where the text has spaces that only look like ones.
pub fn tokens(text: &str) -> Result<(Vec<Token<'_>>, Vec<Span>), Box<Mistake>> {
    let (mut lexer, mut tokens, mut odd_spaces, mut doc) =
        (TokenKind::lexer(text), Vec::new(), Vec::new(), None);
    while let Some(kind) = lexer.next() {
        let (text, span) = (lexer.slice(), Span::new(lexer.span().start, lexer.span().end));
        match kind {
            Ok(TokenKind::End) => break,
            Ok(TokenKind::Comment) if text.starts_with("/**") && text.len() > 4 => doc = Some(text),
            Ok(TokenKind::Comment) => {}
            Ok(TokenKind::OddSpace) => odd_spaces.push(span),
            Ok(kind) => tokens.push(Token { kind, text, span, doc: doc.take() }),
            Err(()) => {
                let mistake = match text.chars().next() {
                    Some('"') => IdlMistake::Unclosed("string"),
                    _ if text == "/*" => IdlMistake::Unclosed("comment"),
                    first => IdlMistake::Character(first.unwrap_or_default()),
                };
                return Err(Mistake::new(span, MistakeKind::Idl(mistake)).into());
            }
        }
    }
    let end = tokens.last().map(|last| last.span.after()).unwrap_or_default();
    tokens.push(Token { kind: TokenKind::End, text: "", span: end, doc: None });
    Ok((tokens, odd_spaces))
}

/// The text's tokens, whatever is wrong with it, for telling IDL from its neighbours.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let tokens = TokenKind::lexer(text)
        .spanned()
        .filter(|(kind, _)| !matches!(kind, Ok(TokenKind::Comment | TokenKind::OddSpace)));
    tokens.map(|(_, range)| text.get(range).unwrap_or_default())
}

/// What lies between two items of a list, which may be comments, without the comma.
pub fn without_comma(gap: &str) -> String {
    let comma = TokenKind::lexer(gap).spanned().find(|(kind, _)| *kind == Ok(TokenKind::Sign));
    comma.map_or(gap.to_owned(), |(_, at)| [&gap[..at.start], &gap[at.end..]].concat())
}

/// The comments in a stretch of IDL, each with the white space after it.
pub fn comments(text: &str) -> String {
    let comments = TokenKind::lexer(text).spanned().filter(|(kind, _)| *kind == Ok(TokenKind::Comment));
    comments.map(|(_, at)| &text[at.start..text.len() - text[at.end..].trim_start().len()]).collect()
}
