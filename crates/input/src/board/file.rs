//! Reads the judge's format.

use std::borrow::Cow;

use brushplan_core::counted;

use super::numbers::{Numbers, word_at, word_error};
use super::{Board, Rectangle, fault, layout};
use crate::text::{InputError, MOST_TASKS, decode, line_at, quoted, trim_end};

const CORRECT_OR_ADD: &str = "; correct the count, or add the rest";

/// The boards of a file in the judge's format, all of them found valid.
///
/// It holds only the text, and makes each [`Board`] when asked for it.
///
/// ```
/// use brushplan::{BoardFile, Options, solve};
///
/// let file = BoardFile::read(b"1\n2\n0 0 1 4 7\n1 0 2 4 9\n")?;
/// for board in file.boards() {
///     assert_eq!(solve(&board.problem(), &Options::new()).plan().len(), 2);
/// }
/// # Ok::<(), brushplan::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct BoardFile<'a> {
    text: Cow<'a, str>,
    /// Where the first board begins.
    start: usize,
    count: usize,
}

impl<'a> BoardFile<'a> {
    /// Reads boards under a line that counts them, or one board without it.
    ///
    /// # Errors
    ///
    /// At the first fault of any board.
    pub fn read(bytes: &'a [u8]) -> Result<Self, InputError> {
        let text = decode(bytes, "save it as plain text in UTF-8")?;
        let (start, count) = validate(trim_end(&text))?;
        Ok(Self { text, start, count })
    }

    /// The boards, in order.
    pub fn boards(&self) -> impl ExactSizeIterator<Item = Board> + Send {
        let mut numbers = Numbers { text: trim_end(&self.text), offset: self.start };
        (0..self.count).map(move |_| {
            let size = numbers.number().map_or(0, |size| size as usize);
            let mut rectangles = Vec::with_capacity(size);
            rectangles.extend((0..size).map_while(|_| numbers.rectangle().ok()));
            Board { rectangles }
        })
    }
}

/// Gives the offset of the first board, and the number of boards.
fn validate(text: &str) -> Result<(usize, usize), InputError> {
    let top = layout::skip_title(text);
    let mut numbers = Numbers { text, offset: top };
    let Some(first) = count(&mut numbers)? else {
        return Err(InputError::new("there is no board; a board file begins with a number"));
    };
    let boards_counted = layout::counts_boards(&text[top..], first);
    let (start, boards) = if boards_counted { (numbers.offset, first) } else { (top, 1) };
    match validate_boards(Numbers { text, offset: start }, boards, top) {
        Ok(()) => Ok((start, boards)),
        Err(error) => {
            // A wrong count of boards is blamed on the first line, but shows only at the end.
            let shows_at = error.line().filter(|&line| line != line_at(text, top));
            let is_earlier = |misfit: &InputError| shows_at.is_none() || misfit.line() <= shows_at;
            Err(layout::misfit(text, top, boards_counted).filter(is_earlier).unwrap_or(error))
        }
    }
}

fn validate_boards(mut numbers: Numbers<'_>, boards: usize, top: usize) -> Result<(), InputError> {
    let mut rectangles = Vec::new();
    for board in 0..boards {
        let Some(size) = count(&mut numbers)? else {
            let cause =
                format!("the file says {} but ends after {board}", counted(boards, "board"));
            return Err(InputError::at(numbers.text, top, cause + CORRECT_OR_ADD));
        };
        validate_board(&mut numbers, board + 1, size, &mut rectangles)?;
    }
    let rest = numbers.skip_space();
    if rest == numbers.text.len() {
        return Ok(());
    }
    let (word, said) = (quoted(word_at(numbers.text, rest)), counted(boards, "board"));
    let cause =
        format!("{word} follows the end of the file's {said}; remove it, or correct the counts");
    Err(InputError::at(numbers.text, rest, cause))
}

/// Reads into `rectangles`, which grows with the data and never with the count that it claims.
fn validate_board(
    numbers: &mut Numbers<'_>,
    board: usize,
    size: usize,
    rectangles: &mut Vec<Rectangle>,
) -> Result<(), InputError> {
    let (text, mut rows) = (numbers.text, *numbers);
    rectangles.clear();
    for read in 0..size.min(MOST_TASKS + 1) {
        match numbers.rectangle() {
            Ok(rectangle) => rectangles.push(rectangle),
            Err(offset) if offset < text.len() => return Err(word_error(text, offset)),
            Err(end) => {
                let said = counted(size, "rectangle");
                let cause = format!("board {board} says {said} but the file ends after {read}");
                return Err(InputError::at(text, end, cause + CORRECT_OR_ADD));
            }
        }
    }
    let Some((faulty, cause)) = fault(rectangles) else { return Ok(()) };
    for _ in 0..faulty {
        rows.rectangle().ok();
    }
    Err(InputError::at(text, rows.skip_space(), format!("in board {board}, {cause}")))
}

/// A count of boards or rectangles, or `None` at the end of the text.
fn count(numbers: &mut Numbers<'_>) -> Result<Option<usize>, InputError> {
    let mut before = *numbers;
    match numbers.number() {
        Ok(number) => usize::try_from(number).map(Some).map_err(|_| {
            let cause = format!("{number} cannot be a count of boards or rectangles");
            InputError::at(before.text, before.skip_space(), cause)
        }),
        Err(offset) if offset == numbers.text.len() => Ok(None),
        Err(offset) => Err(word_error(numbers.text, offset)),
    }
}
