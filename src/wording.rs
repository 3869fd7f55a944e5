//! Counts and users' names as sentences and pictures show them.

/// "1 board" or "2 boards".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "red", but "color 2", since a bare number would read as a task or a count.
pub(crate) fn color_label(name: &str) -> String {
    if name.parse::<i64>().is_ok() { format!("color {name}") } else { printable(name) }
}

/// A name with its control characters spelled out.
pub(crate) fn printable(name: &str) -> String {
    let mut text = String::with_capacity(name.len());
    for c in name.chars() {
        // XML has no way to write the last two.
        if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') {
            text.extend(c.escape_default());
        } else {
            text.push(c);
        }
    }
    text
}
