//! Finds records by their values, in any case, as a cell shows them or as JSON spells them.

use super::table::shown;
use crate::json::parts::tokens;
use crate::json::quote;
use hashbrown::HashSet;
use memchr::memmem::Finder;

pub struct Search {
    text: String,
    /// The query without its layout, if it is a piece of JSON such as `"id": 1005`, and again with its
    /// backslashes escaped.
    fragments: Vec<String>,
}

fn without_layout(json: &str) -> String {
    let (mut is_in_string, mut is_escaped) = (false, false);
    let is_kept = |&character: &char| {
        is_in_string ^= character == '"' && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        is_in_string || !character.is_whitespace()
    };
    json.chars().filter(is_kept).collect()
}

impl Search {
    pub fn new(query: &str) -> Self {
        let text = query.trim().to_lowercase();
        let compact = without_layout(&text);
        let is_json = compact.starts_with(['[', '{']) || compact.contains("\":");
        let fragment = compact.trim_end_matches(',');
        // A column's heading has its parents before the field's own name.
        let own = fragment
            .split_once("\":")
            .and_then(|(key, _)| key.rfind('.'))
            .map(|dot| format!("\"{}", &fragment[dot + 1..]));
        let fragments =
            own.into_iter().chain([fragment.to_owned()]).flat_map(|it| [it.replace('\\', "\\\\"), it]);
        let mut fragments: Vec<String> = fragments.filter(|_| is_json).collect();
        fragments.dedup();
        Self { fragments, text }
    }

    /// `"id": 1005` is not found in `"id":10050`.
    fn has_fragment(&self, line: &str) -> bool {
        let is_digit = |character: char| character.is_ascii_digit();
        self.fragments.iter().any(|fragment| {
            let ends_in_number = fragment.ends_with(is_digit) && fragment.matches('"').count() % 2 == 0;
            line.match_indices(fragment)
                .any(|(at, _)| !(ends_in_number && line[at + fragment.len()..].starts_with(is_digit)))
        })
    }

    fn has_value(&self, line: &str, schema_keys: &HashSet<String>) -> bool {
        let mut tokens = tokens(line).peekable();
        while let Some(token) = tokens.next() {
            let is_name = tokens.peek() == Some(&":") && schema_keys.contains(token);
            if !is_name && !",:[]{}".contains(token) {
                let token = token.to_lowercase();
                if token.contains(&self.text) || shown(&token).contains(&self.text) {
                    return true;
                }
            }
        }
        false
    }

    pub fn lines(&self, lines: &str, schema_keys: &HashSet<String>) -> Vec<u32> {
        // Most lines have the query in none of its spellings, and so are not taken apart.
        let escaped = quote(&self.text.trim_matches('"').replace('↵', "\n"));
        let spellings = [&*self.text, &escaped[1..escaped.len() - 1]]
            .into_iter()
            .chain(self.fragments.iter().map(String::as_str));
        let finders: Vec<Finder> = spellings.map(Finder::new).collect();
        let lower = lines.to_lowercase();
        let may_match = |text: &str| finders.iter().any(|finder| finder.find(text.as_bytes()).is_some());
        if !may_match(&lower) {
            return Vec::new();
        }
        let matches = |(line, lower): (&str, &str)| {
            may_match(lower) && (self.has_fragment(lower) || self.has_value(line, schema_keys))
        };
        (0..)
            .zip(lines.lines().zip(lower.lines()))
            .filter(|&(_, line)| matches(line))
            .map(|(at, _)| at)
            .collect()
    }
}
