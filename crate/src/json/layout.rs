//! Lays JSON out again. Formatting moves only white space, so digits, escapes and comments survive.

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

const WIDTH: usize = 64;

fn tokens(text: &str) -> Option<Vec<&str>> {
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    let mut tokens = Vec::new();
    while let Some(token) = scanner.scan().ok()? {
        let written = text.get(scanner.token_start()..scanner.token_end())?;
        tokens.push(if matches!(token, Token::CommentLine(_)) { written.trim_end() } else { written });
    }
    Some(tokens)
}

/// The bracketed group that starts `tokens` as one line, with its token count, if that fits in `room`.
fn one_line(tokens: &[&str], room: usize) -> Option<(String, usize)> {
    let (mut line, mut depth) = (String::new(), 0);
    for (index, &token) in tokens.iter().enumerate() {
        if token.starts_with('/') || line.len() + token.len() > room {
            return None;
        }
        line.push_str(token);
        match token {
            "{" | "[" => depth += 1,
            "}" | "]" if depth == 1 => return Some((line, index + 1)),
            "}" | "]" => depth -= 1,
            "," | ":" => line.push(' '),
            _ => {}
        }
    }
    None
}

/// Indents `text`, keeping short groups on one line. `None` if it has something that is not a JSON token.
pub fn format(text: &str) -> Option<String> {
    let tokens = tokens(text)?;
    let mut out = String::with_capacity(text.len() * 2);
    let (mut at, mut depth, mut line_start, mut line_due) = (0, 0usize, 0, false);
    while let Some(&token) = tokens.get(at) {
        if matches!(token, "}" | "]") {
            depth = depth.saturating_sub(1);
            line_due = true;
        }
        if std::mem::take(&mut line_due) {
            out.push('\n');
            line_start = out.len();
            out.extend(std::iter::repeat_n("  ", depth.min(40)));
        }
        let room = WIDTH.saturating_sub(out.len() - line_start).max(2);
        if matches!(token, "{" | "[")
            && let Some((line, length)) = one_line(&tokens[at..], room)
        {
            out.push_str(&line);
            at += length;
            continue;
        }
        out.push_str(token);
        at += 1;
        match token {
            "{" | "[" => (depth, line_due) = (depth + 1, true),
            ":" => out.push(' '),
            _ => line_due = token == "," || token.starts_with('/'),
        }
    }
    Some(out)
}
