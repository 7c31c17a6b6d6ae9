//! Which of a folder's files a change touches, and which it reaches.

use super::tree::Tree;
use crate::text::paths::likeness;
use hashbrown::HashMap;

pub struct Trees<'a> {
    pub old: &'a Tree,
    pub new: &'a Tree,
    /// For each new file, the old one with the same text: at its path, or at one that is gone.
    twins: Vec<Option<usize>>,
}

/// A checkout may change line ends, and that touches nothing.
fn lines(text: &str) -> std::str::Lines<'_> {
    text.trim_start_matches('\u{feff}').lines()
}

impl<'a> Trees<'a> {
    pub fn new(old: &'a Tree, new: &'a Tree) -> Self {
        let mut gone: HashMap<Vec<&str>, Vec<usize>> = HashMap::new();
        for file in old.files().filter(|&file| new.at(old.path(file)).is_none()) {
            gone.entry(lines(old.text(file)).collect()).or_default().push(file);
        }
        let twin = |file| {
            let (path, text) = (new.path(file), new.text(file));
            if let Some(same) = old.at(path) {
                return (old.text(same) == text || lines(old.text(same)).eq(lines(text))).then_some(same);
            }
            let alike = gone.get_mut(&lines(text).collect::<Vec<_>>())?;
            let best = (0..alike.len()).max_by_key(|&index| likeness(old.path(alike[index]), path))?;
            Some(alike.swap_remove(best))
        };
        Self { twins: new.files().map(twin).collect(), old, new }
    }

    pub fn twin(&self, file: usize) -> Option<usize> {
        self.twins[file]
    }

    /// Whether the file and all that it draws on are as they were.
    pub fn is_untouched(&self, file: usize) -> bool {
        let twins: Option<Vec<usize>> = self.new.closure(file).iter().map(|&file| self.twins[file]).collect();
        twins.is_some_and(|mut twins| {
            twins[1..].sort_unstable();
            twins == self.old.closure(twins[0])
        })
    }
}
