//! Fixes for a finding. Each candidate is applied and checked: one is offered only if it removes the finding and
//! adds no break, no loss and no mistake.

use super::{Cause, Comparison};
use crate::compat::{Finding, Fix, Rule, Severity, Side, edited, mistakes};
use crate::protobuf::constant_json;
use crate::schema::Revision::{self, *};
use crate::schema::tagged::{Field, Label, Model, Type};
use crate::syntax::proto::{INTERNAL_NUMBERS, spell};
use crate::text::{list, shorten};
use hashbrown::HashMap;

type Candidate<'a> = (String, Vec<Revision<'a>>);

/// A finding as one side sees it. Each pair is that side's own, then the other's.
struct Proposer<'a> {
    side: Side,
    models: [&'a Model; 2],
    types: [&'a Type; 2],
    fields: [Option<&'a Field>; 2],
    cause: &'a Cause,
    is_newer: bool,
}

impl Comparison {
    pub fn fixes(&self, finding: &Finding, newer: Option<Side>) -> Vec<Fix> {
        // No edit to an older writer mends the data that it has written.
        if newer == Some(Side::Reader) {
            return self.fixes_in(finding, Side::Reader);
        }
        let first = newer.unwrap_or(Side::Reader);
        [self.edits_to(first, finding, true), self.edits_to(first.other(), finding, false)].concat()
    }

    pub fn fixes_in(&self, finding: &Finding, newer: Side) -> Vec<Fix> {
        self.edits_to(newer, finding, true)
    }

    fn edits_to(&self, side: Side, finding: &Finding, is_newer: bool) -> Vec<Fix> {
        let Some((cause, models)) = self.cause(finding) else { return Vec::new() };
        let order = if side == Side::Writer { [0, 1] } else { [1, 0] };
        let types = |pair: usize| order.map(|at| models[at].get(self.pairs.get(pair)[at]));
        // What is in a map's entry or a type that is built in changes only with the field that has it. So does a type
        // that has other users, and that the field has taken in place of another.
        let is_swapped = |pair: usize| {
            let [own, other] = types(pair);
            let is_shared = own.span.file > 0 || models[order[1]].find(own.name.full()).is_some();
            own.name.full() != other.name.full() && is_shared && !own.is_entry
        };
        let inners = std::iter::once(cause.pair).chain(self.pairs.edges(cause.pair).map(|(pair, _)| pair));
        let is_fixed = |pair| {
            is_swapped(pair) || pair == cause.pair && (types(pair)[0].is_entry || types(pair)[0].is_builtin)
        };
        let around = inners
            .zip(self.pairs.edges(cause.pair))
            .filter(|&(inner, _)| is_fixed(inner))
            .last()
            .map(|(_, edge)| edge);
        let (types, numbers) = around
            .map_or((types(cause.pair), order.map(|at| cause.numbers[at])), |(pair, number)| {
                (types(pair), [Some(number); 2])
            });
        let fields = [0, 1].map(|at| types[at].field(numbers[at]?));
        let proposer = Proposer { side, models: order.map(|at| models[at]), types, fields, cause, is_newer };
        let candidates = proposer.propose(if around.is_some() { Rule::Reinterpreted } else { finding.rule });
        candidates
            .into_iter()
            .flatten()
            .filter_map(|candidate| self.verified(side, finding, candidate))
            .collect()
    }

    fn verified(&self, side: Side, target: &Finding, (title, revisions): Candidate) -> Option<Fix> {
        let ([writer, reader], mut diff) = (&self.schemas, Vec::new());
        let old = if side == Side::Writer { writer } else { reader };
        let new =
            edited(old, &spell(old, &revisions)?, &mut diff).filter(|new| mistakes(new) <= mistakes(old))?;
        let after =
            Self::new(if side == Side::Writer { [&new, reader] } else { [writer, &new] }, self.newer).ok()?;
        let mut left: HashMap<(Rule, &str), isize> = HashMap::new();
        for (comparison, sign) in [(self, 1), (&after, -1)] {
            let counted = comparison
                .findings
                .iter()
                .filter(|it| it.rule.severity() != Severity::Note || it.rule == target.rule);
            counted.for_each(|finding| *left.entry((finding.rule, &finding.path)).or_default() += sign);
        }
        let is_better =
            left.get(&(target.rule, &*target.path)) > Some(&0) && left.values().all(|&count| count >= 0);
        is_better.then(|| Fix::new(title, side, [writer, reader], &new, diff))
    }
}

impl<'a> Proposer<'a> {
    fn propose(&self, rule: Rule) -> Vec<Option<Candidate<'a>>> {
        let is_reader = self.side == Side::Reader;
        let is_one_field = matches!(self.fields, [Some(own), Some(other)] if own.name == other.name);
        match rule {
            Rule::NumberChanged => vec![self.old_numbers()],
            Rule::EnumRenumbered => vec![self.old_values()],
            Rule::UnknownEnumValue | Rule::OpenEnumValue if is_reader => vec![self.lacking_values()],
            Rule::MissingRequired if is_reader => vec![self.relabelled(Label::Optional)],
            Rule::MissingRequired => vec![self.relabelled(Label::Required), self.lacking_field()],
            Rule::DefaultChanged => vec![self.same_default()],
            Rule::OneofJoined if is_reader => vec![self.out_of_oneof()],
            Rule::NotReserved if is_reader => vec![self.reserved()],
            Rule::NumberReused | Rule::UnreadableValue if !is_one_field => {
                vec![self.new_number(), self.retyped()]
            }
            Rule::UnreadableValue
            | Rule::WireType
            | Rule::Narrowed
            | Rule::SignChanged
            | Rule::Reinterpreted
            | Rule::LastValueWins => {
                vec![self.retyped(), self.beside_the_old()]
            }
            _ => Vec::new(),
        }
    }

    fn name(&self) -> &'static str {
        if self.side == Side::Reader { "reader" } else { "writer" }
    }

    /// Numbers above all that either side uses, which neither reserves.
    fn unused_numbers(&self) -> impl Iterator<Item = i32> {
        let used = self.types.iter().flat_map(|own| {
            own.fields.iter().map(|it| it.number as i32).chain(own.values.iter().map(|it| it.number))
        });
        let (first, types) = (used.max().unwrap_or(0).saturating_add(1), self.types);
        (first..first.saturating_add(10_000))
            .filter(move |&it| !INTERNAL_NUMBERS.contains(&it) && types.iter().all(|own| !own.reserves(it)))
    }

    /// The label for a field that may be left out.
    fn single(&self) -> Label {
        if self.types[0].is_proto2 { Label::Optional } else { Label::None }
    }

    fn retype(&self, own: &'a Field, other: &'a Field) -> Revision<'a> {
        let label = if other.is_repeated() {
            Label::Repeated
        } else if own.is_repeated() {
            self.single()
        } else {
            own.label
        };
        SetType(own, label, (self.models[1], other))
    }

    fn retyped(&self) -> Option<Candidate<'a>> {
        let (own, other) = (self.fields[0]?, self.fields[1]?);
        Some((
            format!("Give `{}` the type `{}` in the {}", own.name, self.models[1].label(other), self.name()),
            vec![self.retype(own, other)],
        ))
    }

    fn beside_the_old(&self) -> Option<Candidate<'a>> {
        let (own, other, number) = (
            self.fields[0].filter(|_| self.is_newer)?,
            self.fields[1]?,
            self.unused_numbers().next()? as u32,
        );
        let name = (2..)
            .map(|version| format!("{}_v{version}", own.name))
            .find(|name| self.types[0].position_of(name).is_none())?;
        let title = format!(
            "Keep `{}` as `{}` in the {}, and add `{name}` for the new type",
            own.name,
            self.models[1].label(other),
            self.name()
        );
        let label = if own.is_required() || own.oneof.is_some() { self.single() } else { own.label };
        Some((
            title,
            vec![
                self.retype(own, other),
                AddField { owner: self.types[0], name, number, label, like: (self.models[0], own) },
            ],
        ))
    }

    fn new_number(&self) -> Option<Candidate<'a>> {
        let own = self.fields[0].filter(|_| self.is_newer)?;
        if self.types[1].field_named(&own.name).is_some() {
            return self.old_numbers();
        }
        let number = self.unused_numbers().next()? as u32;
        let title = format!(
            "Give `{}` the unused number {number} in the {}, and reserve {}",
            own.name,
            self.name(),
            own.number
        );
        Some((title, vec![SetNumber(own, number), Reserve(self.types[0], own.number)]))
    }

    /// Gives each member its namesake's number, and any newcomer that is then in the way an unused one.
    fn renumbered<T>(
        &self,
        members: &'a [T],
        facts: impl Fn(&'a T) -> (&'a str, i32, Option<i32>),
        set: impl Fn(&'a T, i32) -> Revision<'a>,
    ) -> Option<Candidate<'a>> {
        let wanted: hashbrown::HashSet<i32> = members.iter().filter_map(|member| facts(member).2).collect();
        let (mut unused, mut names, mut moved, mut revisions) =
            (self.unused_numbers(), Vec::new(), Vec::new(), Vec::new());
        for member in members {
            match facts(member) {
                (name, own, Some(theirs)) if own != theirs => {
                    names.push(name);
                    revisions.push(set(member, theirs));
                }
                (name, own, None) if wanted.contains(&own) => {
                    moved.push(name);
                    revisions.push(set(member, unused.next()?));
                }
                _ => {}
            }
        }
        let numbers = if names.len() == 1 { "number" } else { "numbers" };
        let rest = if moved.is_empty() {
            String::new()
        } else {
            format!(", and move {} out of the way", list(moved, "and"))
        };
        Some((
            format!(
                "In the {}, give {} the same {numbers} as on the other side{rest}",
                self.name(),
                list(names, "and")
            ),
            revisions,
        ))
    }

    fn old_numbers(&self) -> Option<Candidate<'a>> {
        let facts = |own: &'a Field| {
            (&*own.name, own.number as i32, self.types[1].field_named(&own.name).map(|it| it.number as i32))
        };
        self.renumbered(&self.types[0].fields, facts, |own, number| SetNumber(own, number as u32))
    }

    fn old_values(&self) -> Option<Candidate<'a>> {
        self.renumbered(
            &self.types[0].values,
            |own| (&own.name, own.number, self.types[1].value_named(&own.name).map(|it| it.number)),
            SetValueNumber,
        )
    }

    fn lacking_values(&self) -> Option<Candidate<'a>> {
        let mut values: Vec<_> =
            self.cause.values.iter().filter_map(|&number| self.types[1].value(number)).collect();
        values.sort_by_key(|value| value.number);
        values.dedup_by_key(|value| value.number);
        let title = format!(
            "Add {} to the reader's `{}`",
            list(values.iter().map(|it| &*it.name), "and"),
            self.types[0].name.short()
        );
        Some((title, values.iter().map(|it| AddValue(self.types[0], &it.name, it.number)).collect()))
    }

    fn relabelled(&self, label: Label) -> Option<Candidate<'a>> {
        let own = self.fields[0]?;
        Some((
            format!("Make `{}` {} in the {}", own.name, label.name(), self.name()),
            vec![SetLabel(own, label)],
        ))
    }

    fn lacking_field(&self) -> Option<Candidate<'a>> {
        let other = self.fields[1].filter(|_| self.fields[0].is_none())?;
        let (name, like) = (other.name.clone(), (self.models[1], other));
        Some((
            format!("Add `{name}` to the writer"),
            vec![AddField { owner: self.types[0], name, number: other.number, label: other.label, like }],
        ))
    }

    fn same_default(&self) -> Option<Candidate<'a>> {
        let (own, other) = (self.fields[0]?, self.fields[1]?);
        let default = self.models[1].default_of(other)?;
        let json = constant_json(self.models[1], other.of, &default);
        Some((
            format!("Give `{}` the default {} in the {}", own.name, shorten(&json, 40), self.name()),
            vec![SetDefault(own, default)],
        ))
    }

    fn out_of_oneof(&self) -> Option<Candidate<'a>> {
        let (first, group) = (self.fields[0]?, self.fields[1]?.oneof);
        let is_apart = |own: &&Field| {
            self.types[1].field(own.number).is_some_and(|other| group.is_none() || other.oneof != group)
        };
        let members =
            self.types[0].fields.iter().filter(|own| own.oneof == first.oneof && own.number != first.number);
        let (leaving, oneof): (Vec<&Field>, _) =
            (members.filter(is_apart).collect(), &self.types[0].oneofs[first.oneof?]);
        let title =
            format!("Take {} out of the reader's oneof", list(leaving.iter().map(|it| &*it.name), "and"));
        Some((title, leaving.into_iter().map(|own| LeaveOneof(own, oneof, self.single())).collect()))
    }

    fn reserved(&self) -> Option<Candidate<'a>> {
        let number = self.fields[1]?.number;
        Some((format!("Reserve {number} in the reader"), vec![Reserve(self.types[0], number)]))
    }
}
