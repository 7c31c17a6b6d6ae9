//! Chooses which of the values in a tool's output are its messages. A header's numbers can fit a schema as well
//! as the message does, so fitting is never enough: a value needs a telling name, form or header.

use super::judge::{Judge, Message};
use super::literals::{Kind, Literal, Scan, stem};
use crate::error::Error;
use hashbrown::HashMap;

/// What tools call a message, and what they call one only at times.
const NAMES: [&str; 5] = ["value", "payload", "data", "body", "byte"];
const LOOSE_NAMES: [&str; 6] = ["message", "msg", "content", "raw", "hex", "base64"];

/// The weakest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    None,
    Slight,
    Form,
    Name,
    HeaderAndRecord,
    NameAndRecord,
    NameAndHeader,
}

pub struct Member<'a> {
    pub literal: Literal<'a>,
    /// `None` for a null, which is how a tombstone is printed.
    pub message: Option<Result<Message, Error>>,
}

impl Member<'_> {
    /// `is_alone` if the text has nothing but values under its name.
    fn evidence(&self, is_alone: bool) -> Evidence {
        let stem = stem(self.literal.name);
        let [is_named, is_loosely_named] =
            [&NAMES[..], &LOOSE_NAMES].map(|names| names.iter().any(|name| stem.ends_with(name)));
        let message = self.message.as_ref().and_then(|message| message.as_ref().ok());
        let (has_header, is_record) =
            message.map_or((false, false), |it| (it.fit.has_header, it.fit.is_whole));
        match () {
            _ if has_header && (is_named || is_loosely_named) => Evidence::NameAndHeader,
            _ if is_named && is_record => Evidence::NameAndRecord,
            _ if has_header && is_record => Evidence::HeaderAndRecord,
            _ if is_named => Evidence::Name,
            _ if self.literal.kind == Kind::Bytes => Evidence::Form,
            _ if has_header || is_loosely_named && is_record || is_alone => Evidence::Slight,
            _ => Evidence::None,
        }
    }
}

pub fn members<'a>(text: &'a str, judge: &Judge) -> Vec<Member<'a>> {
    let scan = Scan::new(text);
    let is_object =
        text.trim_start_matches(['[', ' ', '\r', '\n', '\t']).starts_with('{') && text.contains(':');
    let is_alone =
        !scan.has_prose && !is_object && scan.literals.iter().all(|it| it.name == scan.literals[0].name);
    let is_wanted = |literal: &Literal| {
        // In JSON, a value with no quotes is a number or a boolean.
        let is_number = is_object && literal.kind == Kind::Word && !literal.path.is_empty();
        // As in `Buffer.from(text, "hex")`.
        let names_notation = ["hex", "base64"].contains(&literal.text.trim_matches(['"', '\'']));
        (is_alone || !literal.is_aside) && !names_notation && !is_number
    };
    let member = |literal: Literal<'a>| {
        let member =
            Member { message: (literal.kind != Kind::Null).then(|| judge.member(literal.text)), literal };
        (member.evidence(is_alone), member)
    };
    let all: Vec<(Evidence, Member)> = scan.literals.into_iter().filter(is_wanted).map(member).collect();
    // The values under one name stand or fall together, so that a bad message is listed with the good.
    let mut by_name: HashMap<&str, Evidence> = HashMap::new();
    for (evidence, member) in &all {
        by_name
            .entry(member.literal.name)
            .and_modify(|best| *best = (*best).max(*evidence))
            .or_insert(*evidence);
    }
    let best = by_name.values().copied().max().filter(|&best| best > Evidence::None);
    let is_chosen = |(evidence, Member { literal, .. }): &(Evidence, Member)| {
        Some(by_name[literal.name]) == best && (*evidence > Evidence::None || !literal.name.is_empty())
    };
    all.into_iter().filter(is_chosen).map(|(_, member)| member).collect()
}
