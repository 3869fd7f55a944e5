//! Boards: rectangles that wait for those directly above them.

mod contact;
mod file;
mod generate;
mod layout;
mod numbers;
mod overlap;

use std::fmt;

pub use file::BoardFile;
pub use generate::generate_boards;

use brushplan_core::Problem;

use crate::text::{InputError, MOST_TASKS};

/// A rectangle of a [`Board`]. Y grows downward.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rectangle {
    /// The top edge.
    pub y1: i64,
    /// The left edge.
    pub x1: i64,
    /// The bottom edge.
    pub y2: i64,
    /// The right edge.
    pub x2: i64,
    /// The color's number.
    pub color: i64,
}

/// The row of the judge's format: `y1 x1 y2 x2 color`.
impl fmt::Display for Rectangle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { y1, x1, y2, x2, color } = self;
        write!(f, "{y1} {x1} {y2} {x2} {color}")
    }
}

/// Rectangles that do not overlap. Each waits for those whose bottom edge shares a positive
/// length with its top edge.
///
/// ```
/// use brushplan::{Board, Options, Rectangle, solve};
///
/// let stripe = |y1, color| Rectangle { y1, x1: 0, y2: y1 + 1, x2: 5, color };
/// let board = Board::new(vec![stripe(0, 1), stripe(1, 2), stripe(2, 1)])?;
/// assert_eq!(solve(&board.problem(), &Options::new()).plan().len(), 3);
/// # Ok::<(), brushplan::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    rectangles: Vec<Rectangle>,
}

impl Board {
    /// A board of these rectangles. Gaps are allowed.
    ///
    /// # Errors
    ///
    /// If a rectangle is empty or inverted, two overlap, or there are over ten million.
    pub fn new(rectangles: Vec<Rectangle>) -> Result<Self, InputError> {
        match fault(&rectangles) {
            Some((_, cause)) => Err(InputError::new(cause)),
            None => Ok(Self { rectangles }),
        }
    }

    /// The rectangles, in input order.
    pub fn rectangles(&self) -> &[Rectangle] {
        &self.rectangles
    }

    /// The board as tasks and rules. The tasks are named `1`, `2` and so on, in input order.
    pub fn problem(&self) -> Problem {
        let mut builder = Problem::builder();
        let (mut id, mut color) = (itoa::Buffer::new(), itoa::Buffer::new());
        let tasks: Vec<_> = (self.rectangles.iter().zip(1u32..))
            .map(|(rectangle, number)| {
                builder.task(id.format(number), color.format(rectangle.color))
            })
            .collect();
        contact::for_each(&self.rectangles, |above, below| {
            builder.rule(tasks[above], tasks[below]);
        });
        builder.build_with_distinct_ids().expect("rules that all lead downward form no cycle")
    }
}

/// The judge's format, without the line that counts the boards.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.rectangles.len())?;
        self.rectangles.iter().try_for_each(|rectangle| writeln!(f, "{rectangle}"))
    }
}

/// The rectangle that keeps these from being a board, and the cause.
fn fault(rectangles: &[Rectangle]) -> Option<(usize, String)> {
    if rectangles.len() > MOST_TASKS {
        return Some((MOST_TASKS, format!("a board holds at most {MOST_TASKS} rectangles")));
    }
    let name = |index: usize| format!("rectangle {} ({})", index + 1, rectangles[index]);
    if let Some(index) = rectangles.iter().position(|r| r.y1 >= r.y2 || r.x1 >= r.x2) {
        let Rectangle { y1, x1, y2, x2, .. } = rectangles[index];
        let kind = if y1 > y2 || x1 > x2 { "inverted" } else { "empty" };
        let mend = "a row is y1 x1 y2 x2 color, with y1 < y2 and x1 < x2";
        return Some((index, format!("{} is {kind}; {mend}", name(index))));
    }
    let (first, second) = overlap::find(rectangles)?;
    let mend = "rectangles may touch but not overlap, and a row is y1 x1 y2 x2 color";
    Some((second, format!("{} overlaps {}; {mend}", name(second), name(first))))
}
