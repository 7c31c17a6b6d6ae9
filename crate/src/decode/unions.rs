//! Decodes unions. Plain JSON leaves a value bare unless the encoder would then give it another branch.

use super::fault::{Fault, Why};
use super::{Decoder, Observer, Outcome, Role};
use crate::dialect::Dialect;
use crate::encode::takes_bare;
use crate::json::Cursor;
use crate::limits::NESTED_CONTESTS;
use crate::plan::{Ambiguity, Choice, StepId, Tag};
use crate::schema::Kind;
use crate::wire::replace;

impl<O: Observer> Decoder<'_, O> {
    #[inline(never)]
    pub(super) fn union(&mut self, id: StepId, indexed: bool, choices: &[Choice]) -> Outcome {
        let start = self.input.at;
        let index = if indexed { self.long(id, Role::Branch)? } else { 0 };
        let choice = usize::try_from(index).ok().and_then(|index| choices.get(index));
        let choice = choice.ok_or_else(|| Fault::new(start, Why::NoSuchIndex(id, index)))?;
        self.observer.branch(choice.step);
        let tag = choice.tag.as_ref();
        let always = tag.filter(|_| self.dialect == Dialect::Avro);
        if let Some(tag) = always {
            tag.opening.write(&mut self.out);
        }
        let (value_at, printed) = (self.input.at, self.out.len());
        let contested = tag.filter(|tag| tag.ambiguity != Ambiguity::None && self.dialect == Dialect::Plain);
        let beside = contested.map(|_| std::mem::take(&mut self.nested_contests));
        // A null here is not free: its branch index took a byte.
        self.empty_values_left += usize::from(indexed);
        self.value(choice.step)?;
        self.empty_values_left =
            self.empty_values_left.saturating_sub(usize::from(indexed && self.input.at > value_at));
        if always.is_some() || contested.is_some_and(|tag| self.tag_if_ambiguous(id, tag, printed)) {
            self.out.push(b'}');
            self.observer.tagged();
        }
        if let Some(beside) = beside {
            self.nested_contests = self.nested_contests.max(beside);
        }
        Ok(())
    }

    #[inline(never)]
    fn tag_if_ambiguous(&mut self, id: StepId, tag: &Tag, printed: usize) -> bool {
        let (_, schema) = self.plan.schemas(self.plan.step(id).sides);
        let Kind::Union(union) = &schema.node(tag.union).kind else { return false };
        let json = simdutf8::basic::from_utf8(&self.out[printed..]).unwrap_or_default();
        let starts_with_tag = || {
            let mut cursor = Cursor::new(json);
            cursor.eat(b'{') && cursor.key().is_ok_and(|key| union.tagged(schema, &key).is_some())
        };
        if tag.ambiguity != Ambiguity::Branch && !starts_with_tag() {
            return false;
        }
        self.nested_contests += 1;
        let ambiguous = self.nested_contests > NESTED_CONTESTS
            || !takes_bare(schema, tag.union, union, tag.branch, json, &mut self.scratch.encoder);
        if ambiguous {
            replace(&mut self.out, printed..printed, tag.opening.bytes());
        }
        ambiguous
    }
}
