//! Chooses which of the values in a tool's output are its messages. A header's numbers can fit a schema as well
//! as the message does, so fitting is never enough: a value needs a telling name, form or header.

use super::judge::{Judge, Message};
use super::literals::{Kind, Literal, Scan, Unit, is_loose_name, is_message_name};
use crate::error::Error;
use hashbrown::{HashMap, HashSet};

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

/// Values that stand or fall together, so that a bad message is listed with the good.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Group<'a> {
    Named(&'a str),
    /// The same position in rows of the same length.
    Column(usize, usize),
    Items(usize),
    Single(usize),
}

pub struct Member<'a> {
    pub literal: Literal<'a>,
    /// `None` for a null, which is how a tombstone is printed.
    pub message: Option<Result<Message, Error>>,
}

#[derive(Default)]
pub struct Members<'a> {
    pub found: Vec<Member<'a>>,
    /// The first value of each row or item that has no message, beside those that have.
    pub passed: Vec<Literal<'a>>,
    /// Where JSON breaks off before a message.
    pub breaks: Vec<&'a str>,
}

impl Member<'_> {
    fn is_prose(&self) -> bool {
        matches!(&self.message, Some(Ok(message)) if !message.is_usual && message.rivals.is_empty())
    }

    /// `is_alone` if the text has nothing but values under its name.
    fn evidence(&self, is_alone: bool) -> Evidence {
        let (is_named, is_loosely_named) =
            (is_message_name(self.literal.name), is_loose_name(self.literal.name));
        let message = self.message.as_ref().and_then(|message| message.as_ref().ok());
        let (has_header, is_record) =
            message.map_or((false, false), |it| (it.fit.has_header, it.fit.is_whole && it.is_usual));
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

/// Gives each value its group. A table's headings become the names of its columns, and are themselves left out.
fn grouped(literals: Vec<Literal>) -> Vec<(Group, Literal)> {
    let is_cell = |literal: &Literal| literal.is_outermost && literal.name.is_empty();
    let mut widths: HashMap<Unit, usize> = HashMap::new();
    literals.iter().filter(|it| is_cell(it)).for_each(|cell| *widths.entry(cell.unit).or_default() += 1);
    let top = literals.first().map(|first| first.unit);
    let mut headings: Vec<&str> =
        literals.iter().take_while(|it| Some(it.unit) == top).map(|it| it.text.trim_matches('"')).collect();
    let is_name = |text: &&str| text.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_');
    if widths.len() < 2
        || !headings.iter().all(is_name)
        || !headings.iter().any(|it| is_message_name(it) || is_loose_name(it))
    {
        headings.clear();
    }
    let mut seen: HashMap<Unit, usize> = HashMap::new();
    let mut all = Vec::new();
    for (position, mut literal) in literals.into_iter().enumerate().skip(headings.len()) {
        let group = if is_cell(&literal) {
            let (column, width) = (seen.entry(literal.unit).or_default(), widths[&literal.unit]);
            *column += 1;
            match headings.get(*column - 1).filter(|_| width == headings.len()) {
                Some(heading) => {
                    literal.name_after(heading);
                    Group::Named(heading)
                }
                None => Group::Column(*column, width),
            }
        } else if !literal.name.is_empty() {
            Group::Named(literal.name)
        } else if literal.unit.list > 0 {
            Group::Items(literal.unit.list)
        } else {
            Group::Single(position)
        };
        all.push((group, literal));
    }
    all
}

pub fn members<'a>(text: &'a str, judge: &Judge) -> Members<'a> {
    let Scan { literals, has_prose, breaks, .. } = Scan::new(text);
    let is_object =
        text.trim_start_matches(['[', ' ', '\r', '\n', '\t']).starts_with('{') && text.contains(':');
    let is_alone = !has_prose && !is_object && literals.iter().all(|it| it.name == literals[0].name);
    let is_sole = literals.len() == 1;
    let weigh = |(group, literal): (Group<'a>, Literal<'a>)| {
        // In JSON, a value with no quotes is a number or a boolean.
        let is_number = is_object && literal.kind == Kind::Word && !literal.path.is_empty();
        // As in `Buffer.from(text, "hex")`.
        let names_notation = ["hex", "base64"].contains(&literal.text.trim_matches(['"', '\'']));
        let is_wanted = (is_alone && is_sole || !literal.is_aside) && !is_number && !names_notation;
        let is_alone = is_alone && (is_sole || literal.kind != Kind::Word || literal.unit.list > 0);
        let message = (is_wanted && literal.kind != Kind::Null).then(|| judge.member(literal.text));
        let member = Member { literal, message };
        (is_wanted.then(|| (group, member.evidence(is_alone))), member)
    };
    let all: Vec<_> = grouped(literals).into_iter().map(weigh).collect();
    let mut best_of: HashMap<Group, Evidence> = HashMap::new();
    for &(group, evidence) in all.iter().filter_map(|(weight, _)| weight.as_ref()) {
        best_of.entry(group).and_modify(|best| *best = evidence.max(*best)).or_insert(evidence);
    }
    let Some(best) = best_of.values().copied().max().filter(|&best| best > Evidence::None) else {
        return Members::default();
    };
    let is_chosen = |group: Group| {
        best_of[&group] == best
            || !matches!(group, Group::Named(_)) && best_of[&group] == Evidence::HeaderAndRecord
    };
    let (found, rest): (Vec<_>, Vec<_>) = all.into_iter().partition(|(weight, member)| {
        weight.is_some_and(|(group, _)| {
            is_chosen(group) && !(matches!(group, Group::Column(..)) && member.is_prose())
        })
    });
    let mut told: HashSet<Unit> = found.iter().map(|(_, member)| member.literal.unit).collect();
    let lists: HashSet<usize> = told.iter().map(|unit| unit.list).collect();
    let breaks = breaks
        .into_iter()
        .filter(|(unit, _)| is_object && told.insert(*unit))
        .map(|(_, place)| place)
        .collect();
    // A remark in brackets, such as a table's count of rows, is not a row.
    let is_passed = |it: &Literal| {
        (it.is_outermost || !it.name.is_empty()) && lists.contains(&it.unit.list) && told.insert(it.unit)
    };
    let passed = rest.into_iter().map(|(_, member)| member.literal).filter(is_passed).collect();
    Members { found: found.into_iter().map(|(_, member)| member).collect(), passed, breaks }
}
