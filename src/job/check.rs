//! `brushplan check`.

use std::path::PathBuf;

use brushplan_core::FindingKind::{BadSetting, InvalidPlan};
use brushplan_core::{Cost, Location, Plan, Problem};
use brushplan_input::{Input, PlanFile, PlanTable, TaskFile};

use super::context::{Context, Result, Source};
use super::files::is_standard;
use super::flags::input::InputFlags;
use super::flags::machine::ShopFlags;
use super::flags::proof::{ProofReader, ReadProofFlags};
use crate::report::{Answer, board_label};

/// Replay saved plans, and name the first broken rule
///
/// It uses none of the solver's code. It confirms that each plan is valid and has the count and the
/// cost that it claims. With --proof it also confirms the lower bound, and so whether it is optimal.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  brushplan solve job.csv --json > plan.json
  brushplan check job.csv plan.json
  brushplan check job.csv plan.json --proof job.proof
  brushplan check routing.xlsx moved-rows.csv --chain-by Job --costs minutes.csv")]
pub struct Args {
    /// The boards or tasks; - is standard input
    file: PathBuf,

    /// Their plans from `solve --json` or `solve -o`, or a table whose rows are in the plan's order; - is standard input
    plan: PathBuf,

    #[command(flatten)]
    proof: ReadProofFlags,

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
        let mut proof = self.proof.open(context)?;
        let verdicts = match input {
            Input::Boards(file) => replay(
                context,
                file.boards().map(|board| fit(board.problem())),
                &saved,
                &mut proof,
            )?,
            Input::Tasks(file) => {
                for warning in file.warnings() {
                    context.console.found(&warning.clone().in_file(&source.name));
                }
                context.trade = file.trade();
                let file = self.machine.fit(file, machine.as_ref(), TaskFile::with_machine)?;
                if is_json(&saved.bytes) {
                    replay(context, [Ok(file.into_problem())].into_iter(), &saved, &mut proof)?
                } else {
                    let table =
                        PlanTable::read(&saved.bytes, &file).map_err(|it| saved.failure(it))?;
                    let plan = table.replay().map_err(|rejection| saved.failure(rejection))?;
                    let bound = proof.as_mut().map(|proof| proof.bound(file.problem(), 0));
                    vec![accept(context, file.problem(), &plan, bound.transpose()?)]
                }
            }
            _ => unreachable!("there is no other kind of input"),
        };

        let is_certified = proof.map(ProofReader::finish).transpose()?.is_some();

        let out = &mut *context.console;
        for (number, Verdict { words, .. }) in (1..).zip(&verdicts) {
            writeln!(out, "{}{words}", board_label((verdicts.len() > 1).then_some(number)))?;
        }
        let confirmed = match (is_certified, machine.is_some()) {
            (true, _) => "validity, count and the lower bound",
            (_, true) => "validity, count and cost",
            _ => "validity and count",
        };
        if is_certified && verdicts.iter().all(|verdict| verdict.is_optimal) {
            writeln!(out, "This confirms validity, count and optimality.")?;
        } else {
            writeln!(out, "This confirms {confirmed}. It does not confirm optimality.")?;
        }
        Ok(out.flush()?)
    }
}

struct Verdict {
    words: String,
    is_optimal: bool,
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
    proof: &mut Option<ProofReader>,
) -> Result<Vec<Verdict>> {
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
        let bound = proof.as_mut().map(|proof| proof.bound(&problem, plans.lower_bound(index)));
        Ok(accept(context, &problem, &plan, bound.transpose().map_err(|it| it.at(board()))?))
    };
    problems.enumerate().map(judge).collect()
}

/// Gives a valid plan to the console, and words the verdict. A bound that is not `certified` is zero.
fn accept(
    context: &mut Context,
    problem: &Problem,
    plan: &Plan,
    certified: Option<usize>,
) -> Verdict {
    assert!(certified <= Some(plan.len()), "a certified bound exceeds a valid plan");
    let cost = problem.has_machine().then(|| problem.cost_of(plan));
    let answer = Answer {
        trade: context.trade,
        cost: cost.zip(Some(Cost::ZERO)),
        ..Answer::new(problem, plan, certified.unwrap_or(0))
    };
    context.console.answered(&answer);
    let figures = if certified.is_some() { answer.verdict() } else { answer.saving(None) };
    Verdict { words: format!("valid, {figures}"), is_optimal: answer.is_optimal() }
}
