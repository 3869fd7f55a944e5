//! Tells from the labels of a square table whether its rows are the colors left or the colors taken.

use crate::text::quoted;
use crate::text::spelling::words;

/// One of the two colors of a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    From,
    To,
}

impl Side {
    pub(super) fn opposite(self) -> Self {
        match self {
            Self::From => Self::To,
            Self::To => Self::From,
        }
    }
}

const FROM_WORDS: &[&str] = &["from", "previous", "prev", "preceding", "von"];
const TO_WORDS: &[&str] = &["to", "into", "next", "following", "nach", "zu"];
/// "After" alone could head either side, and "New" a group of colors, so these count only in pairs.
const PAIRED_WORDS: &[(&str, &str)] = &[
    ("before", "after"),
    ("old", "new"),
    ("current", "new"),
    ("current", "next"),
    ("previous", "new"),
    ("previous", "current"),
    ("source", "destination"),
    ("source", "target"),
    ("origin", "destination"),
    ("outgoing", "incoming"),
    ("de", "vers"),
    ("de", "à"),
    ("van", "naar"),
];
/// In "time to change", "to" names no side.
const VERBS: &[&str] = &["change", "clean", "switch", "swap", "set", "setup", "wash", "go", "load"];

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Side(Side),
    /// It marks the side next to it as that of the rows.
    Down,
    /// It marks the side next to it as that of the columns.
    Across,
    /// It does the same, or leads from one side to the other.
    Arrow,
}

fn tokens(label: &str) -> Vec<Token> {
    let spelled = label
        .replace(['↓', '⇓', '⇩', '⬇', '▼'], " down ")
        .replace(['→', '⇒', '⇨', '➡', '►', '▶', '>'], " arrow ");
    let words: Vec<String> = spelled.split_whitespace().flat_map(words).collect();
    let has = |wanted: &str| words.iter().any(|word| word == wanted);
    let pair = PAIRED_WORDS.iter().find(|(from, to)| has(from) && has(to));
    let (paired_from, paired_to) = pair.copied().unwrap_or_default();
    let token = |(at, word): (usize, &String)| match word.as_str() {
        "to" if words.get(at + 1).is_some_and(|next| VERBS.contains(&next.as_str())) => None,
        "down" | "row" | "rows" => Some(Token::Down),
        "across" | "column" | "columns" | "col" | "cols" => Some(Token::Across),
        "arrow" => Some(Token::Arrow),
        word if FROM_WORDS.contains(&word) || word == paired_from => Some(Token::Side(Side::From)),
        word if TO_WORDS.contains(&word) || word == paired_to => Some(Token::Side(Side::To)),
        _ => None,
    };
    words.iter().enumerate().filter_map(token).collect()
}

fn side(token: &Token) -> Option<Side> {
    match token {
        Token::Side(side) => Some(*side),
        _ => None,
    }
}

/// The side that a short label such as `From` or `Next color` names. A sentence names none.
pub(super) fn of_label(label: &str) -> Option<Side> {
    let words = words(label);
    let sides: Vec<_> = tokens(label).iter().filter_map(side).collect();
    let is_sentence = words.len() > 3 || (words.len() == 3 && words[1] == "to");
    match sides[..] {
        [only] if !is_sentence => Some(only),
        _ => None,
    }
}

/// The side of the rows, by the corner of the table. `is_indented` is for its first line.
pub(super) fn of_corner(corner: &str, is_indented: bool) -> Result<Option<Side>, String> {
    let tokens = tokens(corner);
    let mut sides: Vec<_> = tokens.iter().filter_map(side).collect();
    sides.dedup();
    if let Some(side) = marked_rows(&tokens) {
        return Ok(Some(side));
    }
    let [first, ..] = sides[..] else { return Ok(None) };
    if sides.len() == 1 {
        return Ok(of_label(corner));
    }
    let (top, bottom) = corner.split_once('\n').unwrap_or((corner, ""));
    if corner.contains(['\\', '/']) || of_label(top).is_none() || of_label(bottom).is_none() {
        return Ok(Some(first));
    }
    // In a corner with a diagonal, the label on the right belongs to the columns.
    match (is_indented, bottom.starts_with(' ')) {
        (true, false) => Ok(Some(first.opposite())),
        (false, true) => Ok(Some(first)),
        _ if first == Side::From => Ok(Some(first)),
        _ => Err(format!(
            "the corner {} does not tell which way the table goes; write \"From \\ To\" if each row is the color that is left, or else \"To \\ From\"",
            quoted(corner)
        )),
    }
}

/// The side of the rows, where an arrow or a word such as "rows" tells.
fn marked_rows(tokens: &[Token]) -> Option<Side> {
    let marks_come_first = side(tokens.first()?).is_none();
    let neighbors =
        |at: usize| (tokens[..at].last().and_then(side), tokens.get(at + 1).and_then(side));
    let marked = |at: usize| {
        let (before, after) = neighbors(at);
        if marks_come_first { after.or(before) } else { before.or(after) }
    };
    if let Some(at) = tokens.iter().position(|&token| token == Token::Down) {
        return marked(at);
    }
    let at = tokens.iter().position(|token| matches!(token, Token::Across | Token::Arrow))?;
    let leads_on =
        tokens[at] == Token::Arrow && neighbors(at) == (Some(Side::From), Some(Side::To));
    if leads_on { None } else { marked(at).map(Side::opposite) }
}
