//! `brushplan solve`.

use std::io::{self, Write};
use std::path::PathBuf;

use brushplan::{BoardFile, Explanation, Outcome, Picture, Problem, solve};

use crate::batch::{self, Share};
use crate::failure::{Failure, note};
use crate::files::{self, Source};
use crate::input::{Input, KindFlag};
use crate::limits::Limits;
use crate::picture::PictureFlag;
use crate::{interrupt, print, table};

/// Find the fewest pick-ups for boards or a task graph
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  brushplan solve boards.in
  brushplan solve job.csv --plan --explain --picture job.html
  brushplan solve job.json --json --time-limit 1m > plan.json")]
pub struct Args {
    /// Boards in the judge's format, or tasks in .json, .csv or .tsv; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    #[command(flatten)]
    kind: KindFlag,

    /// Print the steps for a person to follow
    #[arg(long, group = "form")]
    plan: bool,

    /// Print one JSON object for each problem
    #[arg(long, group = "form")]
    json: bool,

    /// Print a table of step, color and task
    #[arg(long, group = "form")]
    csv: bool,

    /// Say why no plan has fewer pick-ups (on standard error with --json or --csv)
    #[arg(long)]
    explain: bool,

    #[command(flatten)]
    picture: PictureFlag,

    #[command(flatten)]
    limits: Limits,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let source = Source::read(&args.file)?;
    let mut picture = args.picture.begin([&args.file])?;
    // A reader of the counts who leaves early must not cost the user the picture.
    let mut out = files::stdout_outliving_reader(picture.is_some());
    let result = match args.kind.read(&args.file, &source)? {
        Input::Tasks(problem) => {
            drop(source);
            args.answer_tasks(&mut out, &problem, picture.as_mut())
        }
        Input::Boards(file) => args.answer_boards(&mut out, &file, picture.as_mut()),
    };
    args.picture.finish(picture, result)
}

impl Args {
    fn answer_tasks(
        &self,
        out: &mut impl Write,
        problem: &Problem,
        picture: Option<&mut Picture>,
    ) -> Result<(), Failure> {
        if self.csv {
            table::header(out, false, table::is_ascii(problem))?;
        }
        let outcome = self.answer(out, None, problem)?;
        if let Some(picture) = picture {
            picture.add_tasks(problem, outcome.plan(), outcome.lower_bound());
        }
        Ok(())
    }

    fn answer_boards(
        &self,
        out: &mut impl Write,
        file: &BoardFile<'_>,
        mut picture: Option<&mut Picture>,
    ) -> Result<(), Failure> {
        let boards = file.boards();
        let (count, wants_picture) = (boards.len(), picture.is_some());
        let numbered = |number| (count > 1).then_some(number);
        if self.csv {
            table::header(out, count > 1, true)?;
        }
        let deliver = |Share { text, notes, left }| {
            out.write_all(&text)?;
            out.flush()?;
            notes.iter().for_each(note);
            for (number, board) in left {
                interrupt::status().inspect_err(|_| {
                    note(format!("interrupted before board {number} of {count}"))
                })?;
                let outcome = self.answer(out, numbered(number), &board.problem())?;
                if let Some(picture) = &mut picture {
                    picture.add_board(&board, outcome.plan(), outcome.lower_bound());
                }
            }
            Ok(())
        };
        if wants_picture {
            return batch::one_by_one(boards, deliver);
        }
        let print = |text: &mut Vec<u8>, number, problem: &Problem, outcome: &Outcome| {
            self.print(text, numbered(number), problem, outcome).expect("memory takes any write")
        };
        batch::run(boards, &self.limits, print, deliver)
    }

    /// Solves one problem with all the cores. `board` is its number, if it is one of several.
    fn answer(
        &self,
        out: &mut impl Write,
        board: Option<usize>,
        problem: &Problem,
    ) -> io::Result<Outcome> {
        let outcome = self.limits.watch(&print::label(board), |options| solve(problem, options));
        let notes = self.print(out, board, problem, &outcome)?;
        out.flush()?;
        notes.iter().for_each(note);
        Ok(outcome)
    }

    /// Prints an answer, and gives the lines for standard error.
    fn print(
        &self,
        out: &mut impl Write,
        board: Option<usize>,
        problem: &Problem,
        outcome: &Outcome,
    ) -> io::Result<Vec<String>> {
        let (plan, bound, label) = (outcome.plan(), outcome.lower_bound(), || print::label(board));
        let mut notes: Vec<_> =
            print::unproved(outcome).map(|message| label() + &message).into_iter().collect();
        if self.json {
            print::json(out, problem, plan, bound, &[])?;
        } else if self.csv {
            table::rows(out, board, problem, plan)?;
        } else if self.plan || self.explain {
            let gap = if board > Some(1) { "\n" } else { "" };
            writeln!(out, "{gap}{}{}", label(), print::verdict(plan.len(), bound))?;
        } else {
            writeln!(out, "{}", plan.len())?;
        }
        if self.plan {
            print::steps(out, problem, plan)?;
        }
        if self.explain {
            let why = Explanation::new(problem, plan, bound);
            if self.json || self.csv {
                notes.push(label() + why.to_string().trim_end());
            } else {
                write!(out, "{why}")?;
            }
        }
        Ok(notes)
    }
}
