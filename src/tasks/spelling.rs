//! When two spellings mean the same, and when one is a slip.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// No key or heading of ours is nearly this long.
const LONG_WORD: usize = 64;

/// One spelling for names that look the same: accents composed, and no-break spaces plain.
pub(super) fn canonical(name: &str) -> Cow<'_, str> {
    if name.is_ascii() {
        return name.into();
    }
    name.nfc().map(|c| if matches!(c, '\u{a0}' | '\u{202f}') { ' ' } else { c }).collect()
}

/// Equal for colors that are spelled so alike that one must be a slip.
pub(super) fn folded(color: &str) -> String {
    let plain: String = color.nfkc().collect();
    let words: Vec<_> = plain.trim_end().trim_end_matches('.').split_whitespace().collect();
    words.join(" ").to_uppercase().to_lowercase()
}

/// A key or heading in lower case, without spaces or punctuation.
pub(super) fn letters(word: &str) -> String {
    let letters = word.chars().filter(|c| c.is_alphanumeric());
    letters.flat_map(char::to_lowercase).take(LONG_WORD).collect()
}

/// The word for rules that `word` is, or nearly is. To ignore such a word would drop rules.
pub(super) fn rule_word_near(word: &str) -> Option<&'static str> {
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
