//! Loads a schema again with edits made. A repair is checked that way, not trusted: it is offered only if it
//! mends its mistake and makes no other.

use super::Root;
use crate::builds;
use crate::limits::{LISTED_PROBLEMS, QUICK_FIX_TRIALS};
use crate::schema::{Mistake, Schema, SchemaFile, SchemaText, WHOLE_FILE};
use crate::syntax::{outer_edit, spell};
use crate::text::{Edit, Span, apply_edits};

impl Schema {
    /// `None` if two of the edits overlap.
    pub fn edited(&self, edits: &[Edit]) -> Option<Self> {
        let files = (0..).zip(self.files.iter()).map(|(index, file)| {
            let own = edits.iter().filter(|edit| edit.span.file == index).map(|edit| outer_edit(file, edit));
            let text = apply_edits(&file.given.text, own.collect())?;
            let mut edited = SchemaFile::new(SchemaText { name: file.given.name.clone(), text });
            (edited.is_required, edited.rank) = (file.is_required, file.rank);
            #[cfg(feature = "full")]
            if edited.given == file.given {
                edited.proto = file.proto.clone();
            }
            Some(edited)
        });
        let named = self.node(self.root.node).full_name().filter(|_| self.top != Some(self.root));
        let root = named.or(self.is_whole_file().then_some(WHOLE_FILE));
        Some(Self::load(files.collect::<Option<_>>()?, root.map_or(Root::Default, Root::Preferred)))
    }

    /// Each mistake, with the edits that repair it if they work. Every trial loads the schema again, so in a
    /// large one only the first few mistakes get theirs.
    pub fn mistakes_with_repairs(&self) -> impl Iterator<Item = (&Mistake, Option<Vec<Edit>>)> {
        let size: usize = self.files.iter().map(|file| file.given.text.len()).sum();
        let mut trials = 0..QUICK_FIX_TRIALS.div_ceil(size.max(1));
        self.mistakes.iter().map(move |mistake| {
            let is_tried = !mistake.repair.is_empty() && trials.next().is_some();
            let checked =
                || spell(self, &mistake.repair, None).filter(|edits| self.is_mended_by(mistake, edits));
            (mistake, is_tried.then(|| builds::extra(checked)).flatten())
        })
    }

    /// Mending one mistake can let the parser reach others, which count only if they are graver.
    fn is_mended_by(&self, mistake: &Mistake, edits: &[Edit]) -> bool {
        let Some(after) = self.edited(edits) else { return false };
        let count = |schema: &Self, wanted: &Mistake| {
            schema.mistakes.iter().filter(|it| it.kind == wanted.kind).count()
        };
        if mistake.kind.stops_reading() {
            // Nothing after it was read, so it is enough that reading gets further.
            let end = edits.iter().map(|edit| edit.span.start as usize + edit.text.len()).max().unwrap_or(0);
            let stops_again = |new: &Mistake| {
                new.kind.stops_reading()
                    && new.span.file == mistake.span.file
                    && new.span.start as usize <= end
            };
            return !after.mistakes.iter().any(stops_again);
        }
        let is_made = |new: &Mistake| {
            (new.kind.level() > mistake.kind.level() || is_in_new_text(new.span, edits))
                && count(&after, new) > count(self, new)
        };
        let hides_more = self.mistakes.len() >= LISTED_PROBLEMS;
        (hides_more || count(&after, mistake) < count(self, mistake)) && !after.mistakes.iter().any(is_made)
    }
}

/// Whether `place`, in the edited text, starts in something that one of `edits` wrote.
fn is_in_new_text(place: Span, edits: &[Edit]) -> bool {
    let own = || edits.iter().filter(|edit| edit.span.file == place.file);
    own().any(|edit| {
        let earlier = own().filter(|other| other.span.start < edit.span.start);
        let start = earlier.fold(edit.span.start as usize, |start, other| {
            (start + other.text.len()).saturating_sub(other.span.range().len())
        });
        (start..start + edit.text.len()).contains(&(place.start as usize))
    })
}
