//! A quick fix is checked, not trusted: it is offered only if it mends its mistake and makes no other.

use super::{Problem, QuickFix, Schema, Use};
use crate::limits::QUICK_FIX_TRIALS;
use crate::text::{Edit, Span, apply_edits};

impl Schema {
    /// This schema's texts with `edits` made. `None` if two of them overlap.
    pub fn edited_texts(&self, edits: &[Edit]) -> Option<Vec<String>> {
        let texts = (0..).zip(&self.sources).map(|(index, source)| {
            let own = edits.iter().filter(|edit| edit.span.source == index);
            apply_edits(&source.text, own.map(|edit| source.outer_edit(edit)).collect())
        });
        texts.collect()
    }

    /// The edits that make the branch at `index` the first of its union.
    pub fn moving_first(&self, union: &Use, index: usize) -> Vec<Edit> {
        let Some([.., previous, moved]) = self.branches(union).get(..=index) else { return Vec::new() };
        vec![
            Edit::new(self.branches(union)[0].span.before(), format!("{}, ", self.text(moved.span))),
            Edit::new(Span { start: previous.span.end, ..moved.span }, ""),
        ]
    }

    /// Each problem, with its fix if that works. Every trial parses the schema again, so in a large one only
    /// the first few problems get theirs.
    pub fn problems_with_fixes(&self) -> impl Iterator<Item = (&Problem, Option<&QuickFix>)> {
        let size: usize = self.sources.iter().map(|source| source.text.len()).sum();
        let mut trials = 0..QUICK_FIX_TRIALS.div_ceil(size.max(1));
        self.problems.iter().map(move |problem| {
            let works = |fix: &&QuickFix| trials.next().is_some() && self.is_mended_by(problem, &fix.edits);
            (problem, problem.fix.as_ref().filter(works))
        })
    }

    /// Mending one mistake can let the parser reach others, which count only if they are graver.
    fn is_mended_by(&self, problem: &Problem, edits: &[Edit]) -> bool {
        let Some(texts) = self.edited_texts(edits) else { return false };
        let after = Self::analyse(&texts[0], &texts[1..]);
        let count = |schema: &Self, wanted: &Problem| {
            schema.problems.iter().filter(|other| other.error.message == wanted.error.message).count()
        };
        let is_made = |new: &Problem| {
            let place = new.error.span.unwrap_or_default();
            (new.gravity > problem.gravity || is_in_new_text(place, edits))
                && count(&after, new) > count(self, new)
        };
        let hides_more = self.problems.len() >= crate::limits::LISTED_PROBLEMS;
        (hides_more || count(&after, problem) < count(self, problem)) && !after.problems.iter().any(is_made)
    }
}

/// Whether `place`, in the edited text, starts in something that one of `edits` wrote.
fn is_in_new_text(place: Span, edits: &[Edit]) -> bool {
    let own = || edits.iter().filter(|edit| edit.span.source == place.source);
    own().any(|edit| {
        let earlier = own().filter(|other| other.span.start < edit.span.start);
        let start = earlier.fold(edit.span.start as usize, |start, other| {
            (start + other.text.len()).saturating_sub(other.span.range().len())
        });
        (start..start + edit.text.len()).contains(&(place.start as usize))
    })
}
