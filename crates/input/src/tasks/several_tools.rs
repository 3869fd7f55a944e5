//! Finds signs that a task needs several tools at once. A plan gives each task one, and would
//! drop the others.

use brushplan_core::{Message, Setting, message};
use hashbrown::{HashMap, HashSet};

use crate::text::spelling::folded;

/// `further` is what messages call the second column, and `heading` is that of the first.
pub(super) fn second_tool_refusal(further: &str, heading: &str) -> Message {
    message![
        "{further} gives a task a second tool or color, and a plan has one for each task; give each its own row, or use ",
        Setting::ColorColumn.to(heading),
        " to plan by that column alone"
    ]
}

/// A color that lists several.
pub(super) struct ToolList {
    /// Its place among the colors.
    pub color: usize,
    /// A part that occurs in another color too.
    pub shared: String,
    pub separator: &'static str,
}

/// The first of `colors` that is a list with a part that occurs in another.
pub(super) fn find_list(colors: &[&str]) -> Option<ToolList> {
    let lists = colors.iter().enumerate().filter_map(|(at, color)| Some((at, as_list(color)?)));
    let lists: Vec<_> = lists.collect();
    if lists.is_empty() {
        return None;
    }
    // How many colors each part occurs in.
    let mut counts = HashMap::<String, usize>::new();
    for color in colors {
        let parts = as_list(color).map_or_else(|| vec![unwrapped(color)], |list| list.parts);
        let parts: HashSet<_> = parts.into_iter().map(folded).collect();
        parts.into_iter().for_each(|part| *counts.entry(part).or_default() += 1);
    }
    lists.into_iter().find_map(|(color, List { parts, separator })| {
        let shared = parts.into_iter().find(|part| counts[&folded(part)] > 1)?;
        Some(ToolList { color, shared: shared.to_owned(), separator })
    })
}

struct List<'a> {
    parts: Vec<&'a str>,
    /// The first that it has.
    separator: &'static str,
}

const SEPARATORS: [&str; 10] = [",", ";", "|", "+", "&", "/", "\n", "\r", " and ", " or "];

fn as_list(color: &str) -> Option<List<'_>> {
    let color = unwrapped(color);
    // `1,2,3` is a list, while `6,8` and `1/4` are sizes.
    let numbers = || color.split([',', '/']).map(|part| part.trim().parse::<u32>());
    let lists_numbers = numbers().count() > 2 && numbers().all(|number| number.is_ok());
    let (mut parts, mut first, mut start, mut depth) = (Vec::new(), None, 0, 0usize);
    for (at, c) in color.char_indices() {
        match c {
            '(' | '[' => depth += 1,
            ')' | ']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        let found = SEPARATORS.into_iter().find(|separator| color[at..].starts_with(separator));
        let Some(separator) = found.filter(|_| depth == 0 && at >= start) else { continue };
        // The signs in `Drill 6,8` and `Tap 1/4` are parts of numbers.
        let is_in_number = matches!(c, ',' | '/')
            && color[..at].ends_with(|c: char| c.is_ascii_digit())
            && color[at + 1..].starts_with(|c: char| c.is_ascii_digit());
        if !is_in_number || lists_numbers {
            parts.push(unwrapped(&color[start..at]));
            first.get_or_insert(separator);
            start = at + separator.len();
        }
    }
    parts.push(unwrapped(&color[start..]));
    parts.retain(|part| !part.is_empty());
    if first.is_none() && color.split_whitespace().all(is_code) {
        (parts, first) = (color.split_whitespace().collect(), Some(" "));
    }
    // `Drill, 6 mm` describes one tool.
    let is_list = parts.iter().filter(|part| !is_measure(part)).count() > 1;
    Some(List { parts, separator: first.filter(|_| is_list)? })
}

/// Drops the brackets and quotes with which a program writes a list, as in `['T1', 'T2']`.
fn unwrapped(text: &str) -> &str {
    let text = text.trim();
    let inside =
        text.strip_prefix(['[', '{', '(']).and_then(|rest| rest.strip_suffix([']', '}', ')']));
    inside.unwrap_or(text).trim_matches(['\'', '"', ' '])
}

/// Whether `word` is like `T12`.
fn is_code(word: &str) -> bool {
    word.strip_prefix(['T', 't']).is_some_and(|number| number.parse::<u32>().is_ok())
}

/// Whether `part` is like `6 mm`, `6.8`, `90°` or `Ø6`. A whole number alone may be a tool.
fn is_measure(part: &str) -> bool {
    let size = part.trim_start_matches(['Ø', 'ø', '⌀', ' ']);
    let unit = size.trim_start_matches(|c: char| c.is_ascii_digit() || ".,/ ".contains(c));
    size.starts_with(|c: char| c.is_ascii_digit())
        && part.parse::<u32>().is_err()
        && ["", "mm", "cm", "in", "inch", "°", "deg", "%"].contains(&unit.to_lowercase().as_str())
}

/// The first of `colors` that is like `1,2` while both its numbers are colors too.
pub(super) fn find_pair_of_numbers(colors: &[&str]) -> Option<ToolList> {
    let numbers: HashSet<_> = colors.iter().filter(|color| color.parse::<u32>().is_ok()).collect();
    colors.iter().enumerate().find_map(|(color, name)| {
        let (first, second) = name.split_once(',')?;
        let is_pair = numbers.contains(&first) && numbers.contains(&second);
        is_pair.then(|| ToolList { color, shared: first.to_owned(), separator: "," })
    })
}

/// Whether these are red, green and blue, perhaps with opacity, and not the numbers of three tools.
pub(super) fn are_like_channels<'a>(names: impl Iterator<Item = &'a str>) -> bool {
    let numbers: Option<Vec<u8>> = names.take(5).map(|name| name.parse().ok()).collect();
    numbers.is_some_and(|all| {
        matches!(all.len(), 3 | 4) && all.iter().any(|&number| number == 0 || number > 30)
    })
}
