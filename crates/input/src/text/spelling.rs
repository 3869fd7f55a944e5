//! When two spellings mean the same, and when one is a slip.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// No key or heading of ours is nearly this long.
const LONG_WORD: usize = 64;

/// One spelling for names that look the same: accents composed, and no-break spaces plain.
pub(crate) fn canonical(name: &str) -> Cow<'_, str> {
    if name.is_ascii() {
        return name.into();
    }
    name.nfc().map(|c| if matches!(c, '\u{a0}' | '\u{202f}') { ' ' } else { c }).collect()
}

/// Equal for colors that are spelled so alike that one must be a slip.
pub fn folded(color: &str) -> String {
    let plain: String = color.nfkc().collect();
    let words: Vec<_> = plain.trim_end().trim_end_matches('.').split_whitespace().collect();
    words.join(" ").to_uppercase().to_lowercase()
}

/// A key or heading in lower case, without spaces or punctuation.
pub fn letters(word: &str) -> String {
    let letters = word.chars().filter(|c| c.is_alphanumeric());
    letters.flat_map(char::to_lowercase).take(LONG_WORD).collect()
}

/// The word for rules that `word` is, or nearly is. To ignore such a word would drop rules.
pub(crate) fn rule_word_near(word: &str) -> Option<&'static str> {
    let letters = letters(word);
    let within = |slips, ours: &str| {
        letters.len().abs_diff(ours.len()) <= slips && strsim::osa_distance(&letters, ours) <= slips
    };
    if within(1, "after") {
        Some("after")
    } else if within(3, "strictlyafter")
        || within(2, "afterstrictly")
        || within(1, "strictly")
        || within(0, "strict")
    {
        Some("strictly_after")
    } else {
        None
    }
}

/// The words of a key or heading in lower case: `waitsFor_2` has `waits` and `for`.
pub(crate) fn words(heading: &str) -> Vec<String> {
    let (mut words, mut previous) = (Vec::<String>::new(), ' ');
    for c in heading.chars().take(LONG_WORD) {
        if c.is_alphabetic() {
            let continues =
                previous.is_alphabetic() && !(previous.is_lowercase() && c.is_uppercase());
            match words.last_mut().filter(|_| continues) {
                Some(word) => word.extend(c.to_lowercase()),
                None => words.push(c.to_lowercase().collect()),
            }
        }
        previous = c;
    }
    words
}

/// Whether `heading` has one of the `wanted` among its [`words`].
pub(crate) fn has_word(heading: &str, wanted: &[&str]) -> bool {
    words(heading).iter().any(|word| wanted.contains(&word.as_str()))
}

pub(crate) fn is_whole_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `cell` is what people and programs write where they mean nothing.
pub(crate) fn means_nothing(cell: &str) -> bool {
    const NOTHING: [&str; 9] =
        ["-", "--", "\u{2013}", "\u{2014}", "none", "n/a", "na", "nan", "null"];
    NOTHING.iter().any(|word| word.eq_ignore_ascii_case(cell))
}

/// Whether `cell` is what a spreadsheet shows for a formula that failed, like `#REF!` or `Err:502`.
pub(crate) fn is_failed_formula(cell: &str) -> bool {
    let is_numbered = cell.strip_prefix("Err:").is_some_and(is_whole_number);
    let is_named = cell.starts_with('#') && cell.ends_with(['!', '?']);
    is_numbered || is_named || ["#N/A", "#NV"].contains(&cell)
}

/// Whether `cell` says that it is the same as the one above it.
pub(crate) fn is_ditto_mark(cell: &str) -> bool {
    matches!(cell, "\u{3003}" | "\"" | "''")
}
