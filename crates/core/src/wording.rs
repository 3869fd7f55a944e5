//! Counts and users' names as sentences and pictures show them.

/// "1 board" or "2 boards".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "block 2", or "blocks 2, 3 and 5".
pub fn numbered(noun: &str, numbers: &[usize]) -> String {
    const MOST: usize = 30;
    let named = |numbers| first_few(numbers, MOST, usize::to_string);
    match numbers {
        [one] => format!("{noun} {one}"),
        [others @ .., last] if others.len() < MOST => {
            format!("{noun}s {} and {last}", named(others))
        }
        _ => format!("{noun}s {}", named(numbers)),
    }
}

/// "red", but "color 2", since a bare number would read as a task or a count.
pub fn color_label(name: &str) -> String {
    if name.parse::<i64>().is_ok() { format!("color {name}") } else { printable(name) }
}

/// A name with its control characters spelled out.
pub fn printable(name: &str) -> String {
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

/// A name as a cell of CSV.
///
/// An apostrophe goes before whatever a spreadsheet could take for a formula. Where lists are
/// separated by semicolons or tabs, it splits the line there, so those begin a cell as well.
pub fn spreadsheet_cell(name: &str) -> String {
    let mut text = String::with_capacity(name.len());
    for part in name.split_inclusive([';', '\t', '\r', '\n']) {
        let start =
            part.trim_start_matches(|c: char| c == '"' || (c.is_whitespace() && !c.is_control()));
        let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        if is_formula || (text.is_empty() && start.starts_with(['\t', '\r', '\n'])) {
            text.push('\'');
        }
        text.push_str(part);
    }
    if text.contains([',', ';', '"', '\t', '\r', '\n']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}

/// The first `most` of `items` by their names, and how many more there are: "a, b and 3 more".
pub fn first_few<T>(items: &[T], most: usize, name: impl Fn(&T) -> String) -> String {
    let shown = Vec::from_iter(items.iter().take(most).map(name)).join(", ");
    match items.len().saturating_sub(most) {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
