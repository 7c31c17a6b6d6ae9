//! How alike two field names are, going by their words.

/// The score of two names that differ only in case and separators.
pub const SAME: u32 = 100;

const IRREGULAR: [(&str, &str); 4] =
    [("id", "identifier"), ("no", "number"), ("tx", "transaction"), ("txn", "transaction")];

pub struct Words {
    words: Vec<String>,
    /// The words run together.
    pub letters: String,
}

impl Words {
    /// Splits at separators, capitals and digits: `userIDHash_2` is user, id, hash and 2.
    pub fn of(name: &str) -> Self {
        let characters: Vec<char> = name.chars().take(200).collect();
        let mut words = vec![String::new()];
        for (index, &character) in characters.iter().enumerate() {
            let before = index.checked_sub(1).map_or('_', |before| characters[before]);
            let starts_word = !before.is_alphanumeric()
                || before.is_ascii_digit() != character.is_ascii_digit()
                || character.is_ascii_uppercase()
                    && (!before.is_ascii_uppercase()
                        || characters.get(index + 1).is_some_and(char::is_ascii_lowercase));
            words.extend(starts_word.then(String::new));
            words.last_mut().into_iter().for_each(|word| {
                word.extend(character.is_alphanumeric().then_some(character.to_ascii_lowercase()))
            });
        }
        words.retain(|word| !word.is_empty());
        Self { letters: words.concat(), words }
    }

    /// From 0 to `SAME`. It is 0 unless every word of the shorter name is in the longer, in some spelling, and
    /// they make up a third of it: `startTime` is not `endTime`, but `endDateTime` may be.
    pub fn likeness(&self, other: &Self) -> u32 {
        if self.letters == other.letters {
            return SAME;
        }
        let (short, long) = if self.words.len() <= other.words.len() { (self, other) } else { (other, self) };
        let (mut left, mut total): (Vec<&str>, _) = (long.words.iter().map(String::as_str).collect(), 0);
        let (mut unmatched, mut matched) = (Vec::new(), 0);
        for word in &short.words {
            match left.iter().position(|other| other == word) {
                Some(index) => (_, total, matched) = (left.remove(index), total + 90, matched + 1),
                None => unmatched.push(word),
            }
        }
        for word in unmatched {
            let Some((run, score)) = spelling_of(word, &left) else { return 0 };
            (total, matched) = (total + score * run.len() as u32, matched + run.len());
            left.drain(run);
        }
        if 3 * matched < long.words.len() { 0 } else { total / long.words.len() as u32 }
    }
}

/// The words among `others` that `word` stands for, and how surely.
fn spelling_of(word: &str, others: &[&str]) -> Option<(std::ops::Range<usize>, u32)> {
    let one = others.iter().position(|other| is_variant(word, other)).map(|index| (index..index + 1, 70));
    one.or_else(|| {
        let runs = (0..others.len())
            .flat_map(|start| (start + 2..=others.len().min(start + 5)).map(move |end| start..end));
        let spells = |run: &[&str]| {
            run.iter().flat_map(|other| other.bytes()).eq(word.bytes())
                || run.len() >= 3 && run.iter().filter_map(|other| other.bytes().next()).eq(word.bytes())
        };
        runs.into_iter().find(|run| spells(&others[run.clone()])).map(|run| (run, 70))
    })
}

/// A plural, an abbreviation or a typo.
fn is_variant(first: &str, second: &str) -> bool {
    let (short, long) = if first.len() <= second.len() { (first, second) } else { (second, first) };
    if short.bytes().next() != long.bytes().next() || short.starts_with(|first: char| first.is_ascii_digit())
    {
        return false;
    }
    let is_vowel = |letter: u8| b"aeiou".contains(&letter);
    let is_plural = matches!(long.strip_prefix(short), Some("s" | "es" | "d" | "ed"))
        || long.strip_suffix("ies").is_some_and(|stem| short.strip_suffix('y') == Some(stem));
    // `addr` for `address`, but not `count` for `country`.
    let is_start = long.starts_with(short) && (3..=6).contains(&short.len()) && long.len() >= short.len() + 3;
    // `qty` for `quantity`.
    let mut rest = long.bytes();
    let is_contraction = short.len() >= 2
        && short.len() < long.len()
        && !short.bytes().skip(1).any(is_vowel)
        && short.bytes().all(|letter| rest.any(|other| other == letter));
    let is_typo = short.len() >= 5 && long.len() - short.len() <= 1 && strsim::osa_distance(short, long) == 1;
    is_plural || is_start || is_contraction || is_typo || IRREGULAR.contains(&(short, long))
}

#[cfg(test)]
mod tests {
    use super::Words;

    fn likeness(first: &str, second: &str) -> u32 {
        Words::of(first).likeness(&Words::of(second))
    }

    #[test]
    fn finds_the_same_words_in_other_spellings() {
        for (old, new) in [
            ("firstname", "first_name"),
            ("userID", "user_id"),
            ("dateCreated", "createdDate"),
            ("endDateTime", "endTime"),
            ("eclipticLambda", "eclLambda"),
            ("qty", "quantity"),
            ("phoneNo", "phoneNumber"),
            ("dob", "dateOfBirth"),
            ("adress", "address"),
            ("category", "categories"),
            ("eventTimeStamp", "timestamp"),
        ] {
            assert!(likeness(old, new) > 0 && likeness(new, old) > 0, "{old} {new}");
        }
    }

    #[test]
    fn keeps_other_things_apart() {
        for (old, new) in [
            ("fax", "website"),
            ("startTime", "endTime"),
            ("eclipticBeta", "eclLambda"),
            ("minPrice", "maxPrice"),
            ("sale", "scale"),
            ("product", "production"),
            ("line1", "line2"),
            ("count", "country"),
            ("count", "discount"),
            ("time", "timeZoneOffsetMinutes"),
        ] {
            assert_eq!(likeness(old, new), 0, "{old} {new}");
        }
    }
}
