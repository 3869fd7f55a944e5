//! What the lines of a board file tell.
//!
//! Like a judge, the reader takes the numbers as one stream. Lines only settle where the numbers
//! begin, whether the boards are counted, and where a faulty file first went wrong.

use brushplan_core::counted;

use crate::text::{InputError, filled_lines, is_space, offset_in, quoted};

/// The numbers of one rectangle.
const ROW: usize = 5;

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_space).filter(|word| !word.is_empty())
}

/// The words on a line, counted no further than it takes to tell it from a row.
fn width(line: &str) -> usize {
    words(line).take(2 * ROW).count()
}

/// Where the numbers begin, below any title such as "Sample Input 1".
pub(super) fn skip_title(text: &str) -> usize {
    let is_title = |line: &str| {
        let numbers = words(line).filter(|word| word.parse::<i64>().is_ok()).take(ROW).count();
        let has = |kind: fn(char) -> bool| line.contains(kind);
        numbers < ROW && (has(char::is_alphabetic) || !has(char::is_numeric))
    };
    let first_line = filled_lines(text).find(|line| !is_title(line)).unwrap_or_default();
    let first_number = words(first_line).find(|word| word.contains(char::is_numeric));
    first_number.map_or(text.len(), |number| offset_in(text, number))
}

/// Whether `first`, the first number of `text`, counts boards rather than rectangles.
///
/// One board is 1 + 5 × `first` numbers. Counted boards can only be as many if some are empty,
/// or the file is faulty; so the lines decide where they are plain, and this sum where not.
pub(super) fn counts_boards(text: &str, first: usize) -> bool {
    let mut widths = filled_lines(text).map(width);
    match [widths.next(), widths.next(), widths.next()] {
        [_, None, _] if first == 0 => true,
        [Some(1), Some(1), None | Some(2..)] => true,
        [Some(1), Some(2..=ROW), _] | [Some(1), Some(6), Some(ROW)] if !is_wrapped(text) => false,
        _ => first.checked_mul(ROW) != Some(words(text).count() - 1),
    }
}

/// Whether the lines break anywhere, rather than after each count and row.
fn is_wrapped(text: &str) -> bool {
    let (mut plain, mut odd) = (0, 0);
    for line in filled_lines(text).take(100) {
        if matches!(width(line), 1 | ROW) { plain += 1 } else { odd += 1 }
    }
    odd > plain
}

/// The first place where a faulty file's lines do not fit its counts.
///
/// In the stream, one missing number shifts all that follow, and shows later as some other fault.
pub(super) fn misfit(text: &str, start: usize, boards_counted: bool) -> Option<InputError> {
    let body = &text[start..];
    if is_wrapped(body) || !filled_lines(body).any(|line| matches!(width(line), 2..=6)) {
        return None;
    }
    let error = |line, cause: String| Some(InputError::at(text, offset_in(text, line), cause));
    let mut lines = filled_lines(body).skip(boards_counted.into()).peekable();
    for board in 1.. {
        let head = lines.next()?;
        let declared: usize = head.trim_matches(is_space).parse().ok()?;
        let mut rows = 0;
        while let Some(row) = lines.next_if(|line| width(line) > 1) {
            if words(row).any(|word| word.parse::<i64>().is_err()) {
                return None;
            }
            if width(row) != ROW {
                let (row_text, found) = (quoted(row.trim_matches(is_space)), words(row).count());
                let mend = "a rectangle has 5: y1 x1 y2 x2 color";
                return error(row, format!("{row_text} has {found} numbers, but {mend}"));
            }
            rows += 1;
        }
        let word_follows = lines.peek().is_some_and(|line| line.contains(char::is_alphabetic));
        if rows != declared && !word_follows {
            let (declared, rows) = (counted(declared, "rectangle"), counted(rows, "row"));
            let mend = "correct the count, or add or remove rows";
            return error(head, format!("board {board} says {declared} but has {rows}; {mend}"));
        }
    }
    None
}
