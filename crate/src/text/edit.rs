//! Minimal edits to a user's text. Whatever an edit does not cover stays as it was typed.

use super::Span;

#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

impl Edit {
    pub fn new(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }
}

/// Applies edits given in any order, or returns `None` if they overlap.
pub fn apply_edits(text: &str, mut edits: Vec<Edit>) -> Option<String> {
    let mut result = String::with_capacity(text.len() + 64);
    let mut copied = 0;
    edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
    for edit in edits {
        result.push_str(text.get(copied..edit.span.start as usize)?);
        result.push_str(&edit.text);
        copied = edit.span.end as usize;
    }
    result.push_str(text.get(copied..)?);
    Some(result)
}

/// The white space before the item at `offset`, so that a new neighbour can be laid out like it.
pub fn separator_before(text: &str, offset: usize) -> &str {
    let before = text.get(..offset).unwrap_or_default();
    let space = &before[before.trim_end().len()..];
    match space.rfind('\n') {
        Some(newline) => &space[newline - usize::from(space[..newline].ends_with('\r'))..],
        None if space.is_empty() && before.ends_with(',') => "",
        None => " ",
    }
}

/// A line break as `text` writes it, then the indent of the line that `offset` is in.
pub fn new_line_at(text: &str, offset: usize) -> String {
    let line = text.get(..offset).unwrap_or_default().rsplit('\n').next().unwrap_or_default();
    [if text.contains("\r\n") { "\r\n" } else { "\n" }, &line[..line.len() - line.trim_start().len()]]
        .concat()
}

/// Removes the `unwanted` ones among the items of a list, each with one separator.
pub fn list_removals(items: &[Span], unwanted: &dyn Fn(usize) -> bool) -> Vec<Edit> {
    let (mut edits, mut kept_one) = (Vec::new(), false);
    for (index, &item) in items.iter().enumerate() {
        let removed = match (unwanted(index), kept_one) {
            (false, _) => {
                kept_one = true;
                continue;
            }
            (true, true) => items[index - 1].after().through(item),
            (true, false) => items.get(index + 1).map_or(item, |next| item.through(next.before())),
        };
        edits.push(Edit::new(removed, ""));
    }
    edits
}
