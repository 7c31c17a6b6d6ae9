//! The text of a doc comment, without the stars or the indent that its lines share, as Avro Java takes it.

const INDENT: [char; 2] = [' ', '\t'];

pub fn doc_text(comment: &str) -> String {
    let body = comment[3..comment.len() - 2].trim_matches(|character| character <= ' ');
    let lines = || body.split_inclusive('\n');
    for stars in ["**", "*"] {
        fn after<'a>(line: &'a str, stars: &str) -> Option<&'a str> {
            let rest = line.trim_start_matches(INDENT).strip_prefix(stars)?;
            Some(rest.strip_prefix(INDENT).unwrap_or(rest))
        }
        if let Some(text) = lines().map(|line| after(line, stars)).collect() {
            return text;
        }
    }
    let second = lines().nth(1).unwrap_or_default();
    let shared = |line: &str| {
        let pairs = line.chars().zip(second.chars());
        pairs.take_while(|(own, other)| own == other && INDENT.contains(own)).count()
    };
    let indent = lines().skip(1).map(shared).min().unwrap_or(0);
    lines().take(1).chain(lines().skip(1).map(|line| &line[indent..])).collect()
}

#[cfg(test)]
mod tests {
    use super::doc_text;

    #[test]
    fn only_what_every_line_shares_goes() {
        for (comment, text) in [
            ("/** One. */", "One."),
            ("/**\n * One.\n *\n *   Two.\n */", "One.\n\n  Two."),
            ("/**\r\n ** One.\r\n ** Two.\r\n */", "One.\r\nTwo."),
            ("/** One.\n      Two.\n    Three. */", "One.\n  Two.\nThree."),
            ("/** One.\n * Two.\n */", "One.\n* Two."),
        ] {
            assert_eq!(doc_text(comment), text);
        }
    }
}
