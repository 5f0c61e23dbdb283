//! Cutting up declarations.

/// On one line, however it was wrapped.
pub fn one_line(text: &str) -> String {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let text = text.replace("( ", "(").replace(", )", ")").replace(", }", " }").replace(",;", ";");
    text.trim_end_matches(',').into()
}

/// The text without each stretch from `open` to the next `close`.
pub fn without(text: &str, open: &str, close: &str) -> String {
    let (mut kept, mut rest) = (String::new(), text);
    while let Some((before, inside)) = rest.split_once(open) {
        kept += before;
        rest = inside.split_once(close).map_or("", |(_, after)| after);
    }
    kept + rest
}

/// Each stretch between `open` and the next `close`.
pub fn between<'a>(text: &'a str, open: &'a str, close: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(open).skip(1).filter_map(move |rest| Some(rest.split_once(close)?.0))
}

/// The pieces between those separators that no brackets enclose.
pub fn split_outside(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let (mut depth, mut last) = (0, ' ');
    let pieces = text.split(move |c| {
        match (std::mem::replace(&mut last, c), c) {
            ('-', '>') => {}
            (_, '(' | '[' | '{' | '<') => depth += 1,
            (_, ')' | ']' | '}' | '>') => depth -= 1,
            _ => {}
        }
        c == separator && depth == 0
    });
    pieces.map(str::trim).filter(|piece| !piece.is_empty())
}

/// What comes before a declaration's outermost braces, within them, and after them.
pub fn braces(text: &str) -> Option<[&str; 3]> {
    let (head, rest) = text.split_once('{')?;
    let (body, tail) = rest.rsplit_once('}')?;
    Some([head, body, tail].map(str::trim))
}
