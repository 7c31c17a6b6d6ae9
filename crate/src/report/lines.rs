//! The resolved record as lines of indented JSON, each marked with how its value got there.

use super::Evaluation;
use super::readable::readable;
use crate::decode::{NONE, Place, Trace};
use crate::json::quote;
use crate::plan::{Operation, Origin, Plan, Sides};
use crate::schema::Kind;
use crate::text::shorten;
use serde::Serialize;
use tsify::Tsify;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    Written,
    Promoted,
    Defaulted,
    Aliased,
    Dropped,
    /// Not what was written.
    Changed,
    /// Reading stopped here.
    Failed,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Line {
    pub depth: u32,
    /// `"qty": `, or nothing for an array's item.
    pub key: String,
    pub text: String,
    pub mark: Mark,
    pub note: String,
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub value: u32,
    depth: u16,
    pub closes: bool,
    comma: bool,
    dropped: bool,
}

/// The lines of a trace in the reader's order, without their text, which is made only for those on screen.
pub struct Outline(pub Vec<Entry>);

fn is_dropped(place: Place) -> bool {
    matches!(place, Place::Field(Origin::Dropped { .. }))
}

impl Outline {
    pub fn new(trace: &Trace) -> Self {
        let mut outline = Self(Vec::with_capacity(trace.values.len()));
        for value in trace.children(NONE) {
            outline.add(trace, Entry { value, depth: 0, closes: false, comma: false, dropped: false });
        }
        outline
    }

    fn add(&mut self, trace: &Trace, entry: Entry) {
        self.0.push(entry);
        let mut children: Vec<u32> = trace.children(entry.value).collect();
        let position = |&child: &u32| {
            if let Place::Field(origin) = trace.value(child).place { origin.reader() } else { None }
        };
        if !children.iter().filter_map(position).is_sorted() {
            let mut slots = vec![NONE; children.iter().filter_map(position).max().map_or(0, |last| last + 1)];
            children.retain(|child| position(child).map(|index| slots[index] = *child).is_none());
            children.splice(..0, slots.into_iter().filter(|&child| child != NONE));
        }
        let last_kept = children.iter().rposition(|&child| !is_dropped(trace.value(child).place));
        for (index, &value) in children.iter().enumerate() {
            let dropped = is_dropped(trace.value(value).place);
            let comma = !dropped && Some(index) < last_kept;
            self.add(
                trace,
                Entry {
                    value,
                    depth: entry.depth + 1,
                    closes: false,
                    comma,
                    dropped: dropped || entry.dropped,
                },
            );
        }
        if !children.is_empty() && trace.value(entry.value).complete {
            self.0.push(Entry { closes: true, ..entry });
        }
    }
}

pub fn line(plan: &Plan, trace: &Trace, entry: Entry) -> Line {
    let value = trace.value(entry.value);
    let step = plan.step(value.step);
    let (open, close) = match step.action {
        Operation::Array(_) => ("[", "]"),
        Operation::Map(_) | Operation::Record(_) => ("{", "}"),
        _ => ("", ""),
    };
    let has_children = trace.children(entry.value).next().is_some();
    let end = [close, if value.tagged { "}" } else { "" }, if entry.comma { "," } else { "" }].concat();
    let depth = entry.depth.into();
    if entry.closes {
        return Line {
            depth,
            key: String::new(),
            text: end,
            mark: if entry.dropped { Mark::Dropped } else { Mark::Written },
            note: String::new(),
        };
    }
    let key = match value.place {
        Place::Field(origin) => {
            quote(plan.field_name(plan.step(trace.value(value.parent).step), origin)) + ": "
        }
        Place::Entry(_) => format!("{}: ", shorten(trace.key_of(value), 80)),
        _ => String::new(),
    };
    let tag = if value.tagged {
        format!("{{{}: ", quote(plan.schemas(step.sides).1.node(step.reader.node).tag()))
    } else {
        String::new()
    };
    let fault = if crate::builds::IS_FULL { fault(plan, trace, entry.value) } else { None };
    let text = match has_children {
        _ if fault.is_some() && value.defaulted => "…".to_owned() + &end,
        true => tag + open,
        false if value.complete => [&tag, open, &shorten(trace.json_of(value), 300), &end].concat(),
        false => "…".to_owned(),
    };
    let (mark, note) = match entry {
        _ if !value.complete && !has_children && !trace.overflowed => {
            (Mark::Failed, "reading stopped here".to_owned())
        }
        Entry { dropped: true, .. } => {
            (Mark::Dropped, if is_dropped(value.place) { "dropped" } else { "" }.to_owned())
        }
        _ => fault.map_or_else(|| provenance(plan, trace, entry.value), |why| (Mark::Failed, why)),
    };
    Line { depth, key, text, mark, note }
}

/// Why the reader stops at a value that a forgiving plan has read.
fn fault(plan: &Plan, trace: &Trace, index: u32) -> Option<String> {
    let (value, pardons) = (trace.value(index), plan.pardons()?);
    let step = plan.step(value.step);
    if let Place::Field(origin @ Origin::Default { .. }) = value.place
        && plan.fields(plan.step(trace.value(value.parent).step), origin).1?.default_bytes().is_none()
    {
        return Some("not written, and no default".to_owned());
    }
    let (writer, reader) = plan.schemas(step.sides);
    if let (Kind::Enum(from), Kind::Enum(to)) =
        (&writer.node(step.writer.node).kind, &reader.node(step.reader.node).kind)
        && to.default.is_none()
        && to.position(from.symbols.get(value.symbol? as usize)?).is_none()
    {
        return Some("not in the reader's enum".to_owned());
    }
    Some(pardons[pardons.binary_search_by_key(&value.step, |pardon| pardon.step).ok()?].why.clone())
}

fn provenance(plan: &Plan, trace: &Trace, index: u32) -> (Mark, String) {
    let value = trace.value(index);
    let step = plan.step(value.step);
    let (writer, reader) = plan.schemas(step.sides);
    let (written, read) = (writer.node(step.writer.node), reader.node(step.reader.node));
    let mut mark = if value.defaulted { Mark::Defaulted } else { Mark::Written };
    let mut notes: Vec<String> = readable(plan, trace, index).into_iter().collect();
    if let Place::Field(origin) = value.place {
        match plan.fields(plan.step(trace.value(value.parent).step), origin) {
            (None, _) => notes.push("default".to_owned()),
            (Some(old), Some(new)) if old.name != new.name => {
                mark = Mark::Aliased;
                notes.push(format!("alias of {}", old.name));
            }
            _ => {}
        }
    }
    if !written.kind.same_as(&read.kind) || written.logical != read.logical {
        mark = Mark::Promoted;
        notes.push(format!("{} → {}", writer.label(step.writer.node), reader.label(step.reader.node)));
    } else if reader
        .branches(&plan.step(value.declared).reader)
        .iter()
        .filter(|branch| !reader.node(branch.node).is_null())
        .count()
        > 1
        && !value.tagged
        && !read.is_null()
    {
        notes.push(format!("as {}", reader.label(step.reader.node)));
    }
    if let (Kind::Enum(from), Kind::Enum(to), Some(symbol)) = (&written.kind, &read.kind, value.symbol)
        && let Some(symbol) = from.symbols.get(symbol as usize).filter(|symbol| to.position(symbol).is_none())
    {
        mark = Mark::Changed;
        notes.push(format!("enum default; written as {symbol}"));
    }
    (mark, notes.join(" · "))
}

impl Evaluation {
    pub(super) fn outline(&self) -> &[Entry] {
        &self.data.outline.get_or_init(|| Outline::new(&self.data.read)).0
    }

    /// The plan that the lines were read with: the writer's own when the bytes themselves are at fault.
    pub(super) fn lines_plan(&self) -> Option<&Plan> {
        let resolving =
            self.data.carried.as_ref().map(|carried| &carried.resolving).or(self.resolving_plan());
        let read_with = if self.data.sound { resolving } else { self.written_plan() };
        self.data.forgiving.as_ref().or(read_with)
    }

    /// The first line that shows one of the findings of the reader reading the writer's data.
    pub fn line_of(&self, finding: usize) -> Option<usize> {
        #[cfg(feature = "full")]
        if let (Some(shown), Some(crate::compare::Comparison::Tagged(comparison))) =
            (&self.data.tagged, self.comparison())
        {
            return shown.line_at(&self.data.bytes, &comparison.way_to(comparison.findings.get(finding)?)?);
        }
        let (comparison, plan, trace) = (
            self.comparison()?.as_avro().filter(|_| self.data.carried.is_none())?,
            self.lines_plan()?,
            &self.data.read,
        );
        let (written, field) = comparison.subject_of(comparison.findings.get(finding)?);
        let is_of = |step| {
            let of = plan.step(step).writer;
            plan.step(step).sides != Sides::Reader
                && (of == written || of.node == written.node && plan.writer.node(of.node).named().is_some())
        };
        let shows = |entry: &Entry| match (trace.value(entry.value), field) {
            (value, None) => !entry.dropped && (is_of(value.step) || is_of(value.declared)),
            (value, Some(_)) => {
                matches!(value.place, Place::Field(origin) if origin.reader() == field)
                    && is_of(trace.value(value.parent).step)
            }
        };
        self.outline().iter().position(shows)
    }

    pub(super) fn line_count(&self) -> usize {
        #[cfg(feature = "full")]
        if let Some(shown) = &self.data.tagged {
            return shown.line_count(&self.data.bytes);
        }
        self.outline().len()
    }

    pub fn lines(&self, from: usize, length: usize) -> Vec<Line> {
        #[cfg(feature = "full")]
        if let Some(shown) = &self.data.tagged {
            return shown.lines(&self.data.bytes, from, length);
        }
        let entries = self.outline().iter().skip(from).take(length);
        self.lines_plan()
            .map(|plan| entries.map(|&entry| line(plan, &self.data.read, entry)).collect())
            .unwrap_or_default()
    }
}
