//! Compatibility levels, and the comparisons that each calls for.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Level {
    None,
    #[default]
    Backward,
    BackwardTransitive,
    Forward,
    ForwardTransitive,
    Full,
    FullTransitive,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    /// The new schema reads the old one's data.
    Backward,
    Forward,
}

/// One comparison that a level calls for. `index` is among the existing versions, oldest first.
#[derive(Serialize, Tsify)]
pub struct Pairing {
    pub index: usize,
    pub direction: Direction,
}

/// A level or a mode, as the registry spells it.
pub fn spelt(value: impl Serialize) -> String {
    serde_json::to_string(&value).unwrap_or_default().replace('"', "")
}

impl Level {
    pub fn is_transitive(self) -> bool {
        matches!(self, Self::BackwardTransitive | Self::ForwardTransitive | Self::FullTransitive)
    }

    /// In the registry's order: newest first, and forward before backward.
    pub fn pairings(self, versions: usize) -> Vec<Pairing> {
        let directions: &[Direction] = match self {
            Self::None => &[],
            Self::Backward | Self::BackwardTransitive => &[Direction::Backward],
            Self::Forward | Self::ForwardTransitive => &[Direction::Forward],
            Self::Full | Self::FullTransitive => &[Direction::Forward, Direction::Backward],
        };
        let compared = (0..versions).rev().take(if self.is_transitive() { versions } else { 1 });
        compared
            .flat_map(|index| directions.iter().map(move |&direction| Pairing { index, direction }))
            .collect()
    }
}
