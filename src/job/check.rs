//! `brushplan check`.

use std::path::PathBuf;

use brushplan_core::FindingKind::{BadSetting, InvalidPlan};
use brushplan_core::{Cost, Location, Plan, Problem};
use brushplan_input::{Input, PlanFile, PlanTable, TaskFile};

use super::context::{Context, Result, Source};
use super::files::is_standard;
use super::flags::input::InputFlags;
use super::flags::machine::ShopFlags;
use crate::report::{Answer, board_label};

/// Replay saved plans, and name the first broken rule
///
/// It uses none of the solver's code. It confirms that each plan is valid and has the count and the
/// cost that it claims, not that it is optimal.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  brushplan solve job.csv --json > plan.json
  brushplan check job.csv plan.json
  brushplan check routing.xlsx moved-rows.csv --chain-by Job --costs minutes.csv")]
pub struct Args {
    /// The boards or tasks; - is standard input
    file: PathBuf,

    /// Their plans from `solve --json` or `solve -o`, or a table whose rows are in the plan's order; - is standard input
    plan: PathBuf,

    #[command(flatten)]
    input: InputFlags,

    #[command(flatten)]
    machine: ShopFlags,
}

impl Args {
    pub(super) fn run(&self, context: &mut Context) -> Result {
        if is_standard(&self.file) && is_standard(&self.plan) {
            return Err(BadSetting.says("only one of FILE and PLAN can be standard input"));
        }
        let (source, saved) = (context.read(&self.file)?, context.read(&self.plan)?);
        let machine = self.machine.read(context, self.input.spare_sheet(&source))?;
        let input = self.input.read(context, &source, machine.as_ref())?;
        let fit = |problem| self.machine.fit(problem, machine.as_ref(), Problem::with_machine);
        let verdicts = match input {
            Input::Boards(file) => {
                replay(context, file.boards().map(|board| fit(board.problem())), &saved)?
            }
            Input::Tasks(file) => {
                for warning in file.warnings() {
                    context.console.found(&warning.clone().in_file(&source.name));
                }
                context.trade = file.trade();
                let file = self.machine.fit(file, machine.as_ref(), TaskFile::with_machine)?;
                if is_json(&saved.bytes) {
                    replay(context, [Ok(file.into_problem())].into_iter(), &saved)?
                } else {
                    let table =
                        PlanTable::read(&saved.bytes, &file).map_err(|it| saved.failure(it))?;
                    let plan = table.replay().map_err(|rejection| saved.failure(rejection))?;
                    vec![accept(context, file.problem(), &plan)]
                }
            }
            _ => unreachable!("there is no other kind of input"),
        };

        let out = &mut *context.console;
        for (number, verdict) in (1..).zip(&verdicts) {
            writeln!(out, "{}{verdict}", board_label((verdicts.len() > 1).then_some(number)))?;
        }
        let confirmed =
            if machine.is_some() { "validity, count and cost" } else { "validity and count" };
        writeln!(out, "This confirms {confirmed}. It does not confirm optimality.")?;
        Ok(out.flush()?)
    }
}

/// Whether the first sign, past any byte-order mark, opens JSON. A blank file counts too.
fn is_json(bytes: &[u8]) -> bool {
    bytes.iter().find(|byte| byte.is_ascii_graphic()).is_none_or(|byte| b"{[".contains(byte))
}

/// The verdict on each plan, or the first fault.
fn replay(
    context: &mut Context,
    problems: impl ExactSizeIterator<Item = Result<Problem>>,
    saved: &Source,
) -> Result<Vec<String>> {
    let plans = PlanFile::read(&saved.bytes).map_err(|error| saved.failure(error))?;
    let (wanted, found) = (problems.len(), plans.len());
    if wanted != found {
        let fault = format!(
            "each problem needs one plan, but the plans number {found} and the problems {wanted}"
        );
        return Err(saved.failure(InvalidPlan.says(fault)));
    }
    let judge = |(index, problem): (usize, Result<Problem>)| {
        let problem = problem?;
        let board = || (wanted > 1).then(|| Location { noun: "board".into(), number: index + 1 });
        let plan = plans.replay(index, &problem).map_err(|it| saved.failure(it).at(board()))?;
        Ok(accept(context, &problem, &plan))
    };
    problems.enumerate().map(judge).collect()
}

/// Gives a valid plan to the console, with bounds of zero, and words the verdict.
fn accept(context: &mut Context, problem: &Problem, plan: &Plan) -> String {
    let cost = problem.has_machine().then(|| problem.cost_of(plan));
    let answer = Answer {
        trade: context.trade,
        cost: cost.zip(Some(Cost::ZERO)),
        ..Answer::new(problem, plan, 0)
    };
    context.console.answered(&answer);
    format!("valid, {}", answer.saving(None))
}
