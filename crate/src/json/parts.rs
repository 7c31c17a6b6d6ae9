//! Takes apart the JSON that the decoder prints, which is valid and has no white space.

/// The length of the string, number or word that starts `json`, or 1 for punctuation.
fn token_length(json: &[u8]) -> usize {
    if json.first() != Some(&b'"') {
        return json.iter().position(|byte| b",:[]{}".contains(byte)).unwrap_or(json.len()).max(1);
    }
    let mut at = 1;
    while let Some(found) = json.get(at..).and_then(|rest| memchr::memchr2(b'"', b'\\', rest)) {
        if json[at + found] == b'"' {
            return at + found + 1;
        }
        at += found + 2;
    }
    json.len()
}

pub fn tokens(mut json: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let token;
        (token, json) = json.split_at_checked(token_length(json.as_bytes()))?;
        Some(token)
    })
}

/// An array's items, or an object's keys and values in turn.
pub fn items(json: &str) -> impl Iterator<Item = &str> {
    let mut rest = json.strip_prefix(['[', '{']).filter(|_| json.len() > 2).unwrap_or_default();
    std::iter::from_fn(move || {
        let (mut depth, mut length) = (0, 0);
        for token in tokens(rest) {
            length += token.len();
            depth += i32::from(matches!(token, "[" | "{")) - i32::from(matches!(token, "]" | "}"));
            if depth == 0 {
                break;
            }
        }
        let item = &rest[..length];
        rest = rest.get(length + 1..).unwrap_or_default();
        (length > 0).then_some(item)
    })
}

/// An object's keys, still in their quotes, with their values.
pub fn members(json: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut parts = items(if json.starts_with('{') { json } else { "" });
    std::iter::from_fn(move || parts.next().zip(parts.next()))
}
