//! The registry's word for a change, and the order to roll it out in. Both depend on which schema is the
//! newer, which is never guessed: the wrong order is what causes the outage.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Writer,
    Reader,
}

impl Side {
    pub fn other(self) -> Self {
        if self == Self::Reader { Self::Writer } else { Self::Reader }
    }
}

/// How one schema fares with another's data.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Reads,
    Loses,
    Breaks,
}

#[derive(Clone, Copy)]
pub struct Fare {
    pub verdict: Verdict,
    /// Whether the verdict would be `Reads` but for guesses that fields were renamed.
    pub is_guess: bool,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Advice {
    /// The case that this advice is for.
    pub newer: Side,
    #[tsify(type = "\"backward\" | \"forward\" | \"full\" | \"neither\"")]
    pub level: &'static str,
    #[tsify(type = "\"consumers first\" | \"producers first\" | \"any order\" | \"no safe order\"")]
    pub order: &'static str,
    pub message: String,
}

/// `forth` is the reader with the writer's data, and `back` the reverse. Covers both cases if `newer` is unset.
pub fn advise(forth: Fare, back: Fare, newer: Option<Side>) -> Vec<Advice> {
    let cases = [(Side::Reader, forth, back), (Side::Writer, back, forth)];
    let wanted = cases.into_iter().filter(|(side, ..)| newer.is_none_or(|newer| newer == *side));
    wanted
        .map(|(newer, new_reads_old, old_reads_new)| advice(newer, [new_reads_old, old_reads_new]))
        .collect()
}

/// An order that loses data is not a safe one, whatever the registry calls it.
fn rollout(verdicts: [Verdict; 2]) -> (&'static str, &'static str) {
    match verdicts {
        [Verdict::Reads, Verdict::Reads] => ("any order", "upgrade in any order"),
        [Verdict::Reads, _] => ("consumers first", "upgrade consumers first"),
        [_, Verdict::Reads] => ("producers first", "upgrade producers first"),
        _ => ("no safe order", "there is no safe order"),
    }
}

/// `both` is new code with old data, then old code with new data.
pub fn advice(newer: Side, both: [Fare; 2]) -> Advice {
    use Verdict::*;
    let verdicts = both.map(|each| each.verdict);
    let (level, word) = match verdicts {
        [Breaks, Breaks] => ("neither", "Neither backward nor forward compatible"),
        [_, Breaks] => ("backward", "Backward compatible"),
        [Breaks, _] => ("forward", "Forward compatible"),
        _ => ("full", "Fully compatible"),
    };
    let (order, action) = rollout(verdicts);
    let action = match rollout(both.map(|each| if each.is_guess { Reads } else { each.verdict })) {
        (same, _) if same == order => action[..1].to_ascii_uppercase() + &action[1..],
        (_, otherwise) => format!("If a field was renamed, {action}; if not, {otherwise}"),
    };
    let fares = |fare: Fare, whose: &str| match fare.verdict {
        Reads => format!("reads {whose} data"),
        Loses if fare.is_guess => format!("may lose a field of {whose} data"),
        Loses => format!("reads {whose} data with losses"),
        Breaks => format!("cannot read {whose} data"),
    };
    // The registry's word is blind to losses, and beside one it would read as a promise.
    let lead = if verdicts.contains(&Loses) { "New".to_owned() } else { format!("{word}: new") };
    let message =
        format!("{action}. {lead} code {}, and old code {}.", fares(both[0], "old"), fares(both[1], "new"));
    Advice { newer, level, order, message }
}
