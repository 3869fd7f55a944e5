//! `brushplan solve`.

use std::io::{self, Write};
use std::path::PathBuf;

use brushplan::{Board, Outcome, Problem, solve};

use crate::batch::{self, Share};
use crate::failure::{Failure, note};
use crate::files::{self, Source};
use crate::input::{Input, KindFlag};
use crate::limits::Limits;
use crate::{interrupt, print};

/// Find the fewest pick-ups for boards or a task graph
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  brushplan solve boards.in
  brushplan solve job.csv --plan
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

    #[command(flatten)]
    limits: Limits,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let source = Source::read(&args.file)?;
    let mut out = files::stdout();
    match args.kind.read(&args.file, &source)? {
        Input::Tasks(problem) => {
            drop(source);
            args.answer(&mut out, None, &problem)?;
        }
        Input::Boards(file) => args.answer_boards(&mut out, file.boards())?,
    }
    Ok(out.flush()?)
}

impl Args {
    fn answer_boards(
        &self,
        out: &mut impl Write,
        boards: impl ExactSizeIterator<Item = Board> + Send,
    ) -> Result<(), Failure> {
        let several = boards.len() > 1;
        let print = |text: &mut Vec<u8>, number, problem: &Problem, outcome: &Outcome| {
            self.print(text, several.then_some(number), problem, outcome)
                .expect("memory takes any write");
            warning(several.then_some(number), outcome)
        };
        batch::run(boards, &self.limits, print, |Share { text, warnings, left }| {
            out.write_all(&text)?;
            out.flush()?;
            warnings.iter().for_each(note);
            for (number, board) in left {
                interrupt::status()?;
                self.answer(out, several.then_some(number), &board.problem())?;
            }
            interrupt::status()
        })
    }

    /// Solves one problem with all the cores. `board` is its number, if it is one of several.
    fn answer(
        &self,
        out: &mut impl Write,
        board: Option<usize>,
        problem: &Problem,
    ) -> io::Result<()> {
        let outcome = self.limits.watch(&label(board), |options| solve(problem, options));
        self.print(out, board, problem, &outcome)?;
        out.flush()?;
        warning(board, &outcome).iter().for_each(note);
        Ok(())
    }

    fn print(
        &self,
        out: &mut impl Write,
        board: Option<usize>,
        problem: &Problem,
        outcome: &Outcome,
    ) -> io::Result<()> {
        let (plan, bound) = (outcome.plan(), outcome.lower_bound());
        if self.json {
            print::json(out, problem, plan, bound, &[])
        } else if self.plan {
            let gap = if board > Some(1) { "\n" } else { "" };
            writeln!(out, "{gap}{}{}", label(board), print::verdict(plan.len(), bound))?;
            print::steps(out, problem, plan)
        } else {
            writeln!(out, "{}", plan.len())
        }
    }
}

fn label(board: Option<usize>) -> String {
    board.map_or_else(String::new, |number| format!("board {number}: "))
}

fn warning(board: Option<usize>, outcome: &Outcome) -> Option<String> {
    print::unproved(outcome).map(|message| label(board) + &message)
}
