//! Storyboards and step-through pages.

mod canvas;
mod columns;
#[cfg(feature = "drawing")]
mod cover;
#[cfg(feature = "drawing")]
mod drawing;
mod figure;
mod font;
mod own_rows;
mod page;
mod palette;
mod panels;
mod saving;
mod scene;
mod step_notes;
#[cfg(feature = "drawing")]
mod stitch_sheet;
mod storyboard;

use brushplan_core::{Plan, Problem, printable};
use brushplan_input::Board;
use figure::Figure;
#[cfg(feature = "jobs")]
pub use page::scenes;
use scene::Scene;

use crate::report::Answer;

/// A picture takes no more problems once it has this many, or [`scene::MOST_DRAWN`] tasks.
const MOST_SCENES: usize = 200;

/// Plans as a storyboard or a page. Each `add` takes a valid plan and the bound that search
/// reached, and may panic on a plan for another problem.
///
/// A picture stays of modest size, and says so where it summarises or leaves out.
///
/// ```
/// use brushplan::{Options, Picture, generate_boards, solve};
///
/// let mut picture = Picture::new();
/// for board in generate_boards(12, 3, 1).take(2) {
///     let outcome = solve(&board.problem(), &Options::new());
///     picture.add_board(&board, outcome.plan(), outcome.lower_bound());
/// }
/// assert!(picture.svg().contains("Board 2"));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Picture {
    scenes: Vec<Scene>,
    tasks: usize,
    /// The number of problems added, with those that found no room.
    added: usize,
    #[cfg(feature = "drawing")]
    cover: Option<cover::Cover>,
}

impl Picture {
    /// A picture of nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a plan for [`Board::problem`], shown on the board.
    pub fn add_board(&mut self, board: &Board, plan: &Plan, lower_bound: usize) {
        self.add_answer("", &Answer::new(&board.problem(), plan, lower_bound), Some(board));
    }

    /// Adds a plan, shown as a column of tasks for each pick-up.
    pub fn add_tasks(&mut self, problem: &Problem, plan: &Plan, lower_bound: usize) {
        self.add_answer("", &Answer::new(problem, plan, lower_bound), None);
    }

    /// Adds the answer for a board or for tasks, from the file `name`.
    pub(crate) fn add_answer(&mut self, name: &str, answer: &Answer<'_>, board: Option<&Board>) {
        match board {
            Some(board) => self.add("Board", "", answer, || Some(Figure::of_board(board))),
            None => self.add("Problem", name, answer, || None),
        };
    }

    #[cfg(feature = "jobs")]
    pub(crate) fn is_empty(&self) -> bool {
        self.added == 0
    }

    /// Gives the new scene, if there is room for it. `name` heads it, unless it is empty.
    fn add(
        &mut self,
        noun: &'static str,
        name: &str,
        answer: &Answer<'_>,
        figure: impl FnOnce() -> Option<Figure>,
    ) -> Option<&mut Scene> {
        self.added += 1;
        if self.scenes.len() >= MOST_SCENES || self.tasks >= scene::MOST_DRAWN {
            return None;
        }
        let mut scene = Scene::new(noun, answer, figure);
        (scene.number, scene.name) = (self.added, printable(name));
        step_notes::add(&mut scene, answer);
        self.tasks += scene.tasks.len();
        self.scenes.push(scene);
        self.scenes.last_mut()
    }

    /// "Board 2: 8 pick-ups, the fewest possible", with no number if there is only one.
    fn heading(&self, scene: &Scene) -> String {
        let Scene { noun, number, name, verdict, .. } = scene;
        match (name.as_str(), self.added) {
            ("", 1) => verdict.clone(),
            ("", _) => format!("{noun} {number}: {verdict}"),
            _ => format!("{name}: {verdict}"),
        }
    }

    /// What to say if only the first `shown` problems are shown.
    fn left_out(&self, shown: usize) -> Option<String> {
        let noun = self.scenes.first()?.noun.to_lowercase();
        (shown < self.added)
            .then(|| format!("Summary: this shows the first {shown} of {} {noun}s.", self.added))
    }
}
