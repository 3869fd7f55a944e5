//! `brushplan solve`.

use std::io::{self, Write};
use std::path::PathBuf;

use brushplan_check::confirm;
use brushplan_core::FindingKind::{BadSetting, Internal};
use brushplan_core::{Finding, Machine, Outcome, Problem, Reporter, Setting, Stop, message};
use brushplan_engine::solve;
use brushplan_input::{Board, BoardFile, Input, TaskFile};

use super::batch::{self, Share, Solver};
use super::context::{Context, Result, name_of};
use super::flags::input::InputFlags;
use super::flags::limits::Limits;
use super::flags::machine::ShopFlags;
use super::flags::picture::PictureFlag;
use super::flags::plan_file::PlanFileFlag;
use super::flags::proof::{ProofWriter, WriteProofFlag};
use crate::report::{Answer, board_label, table};

/// Find the order with the fewest or cheapest changes, for a table of tasks or for boards
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  brushplan solve boards.in
  brushplan solve orders.xlsx --costs minutes.csv --where Status=Open --first Due -o plan.xlsx
  brushplan solve job.csv --plan --explain --picture job.html
  brushplan solve routing.xlsx --chain-by Job --costs minutes.csv --plan
  brushplan solve job.json --json --time-limit 1m > plan.json
  brushplan solve job.csv --json --proof job.proof > plan.json")]
pub struct Args {
    /// Boards in the judge's format, or tasks in .csv, .tsv, .xlsx, .ods, .json or .fasta; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    #[command(flatten)]
    plan_file: PlanFileFlag,

    /// Print the steps for a person to follow
    #[arg(long, group = "form")]
    plan: bool,

    /// Print one JSON object for each problem
    #[arg(long, group = "form")]
    json: bool,

    /// Print a table of step, color and task
    #[arg(long, group = "form")]
    csv: bool,

    /// With --csv, give the table's own rows back in the plan's order
    #[arg(long, requires = "csv", conflicts_with_all = ["plan", "json"])]
    all_columns: bool,

    /// Say why no plan is better (on standard error with --json or --csv)
    #[arg(long)]
    explain: bool,

    #[command(flatten)]
    picture: PictureFlag,

    #[command(flatten)]
    proof: WriteProofFlag,

    #[command(flatten)]
    limits: Limits,

    #[command(flatten)]
    input: InputFlags,

    #[command(flatten)]
    machine: ShopFlags,

    #[arg(skip = solve as Solver)]
    solver: Solver,
}

impl Args {
    pub(super) fn run(&self, context: &mut Context) -> Result {
        let source = context.read(&self.file)?;
        let machine = self.machine.read(context, self.input.spare_sheet(&source))?;
        let machine = machine.as_ref();
        self.limits.check(machine, 0)?;
        let proof = self.proof.begin(context)?;
        self.plan_file.check(context)?;
        self.picture.draw(context, self.plan_file.output.as_slice(), |context| {
            let input = self.input.read(context, &source, machine)?;
            let is_table = matches!(&input, Input::Tasks(file) if file.layout().is_some());
            let output = self.plan_file.output.as_ref().map(|_| Setting::Output);
            let wants_rows = output.or(self.all_columns.then_some(Setting::AllColumns));
            if let Some(setting) = wants_rows.filter(|_| !is_table) {
                let cause = " gives back the rows of a table, and this is not one";
                return Err(source.failure(BadSetting.says(message![setting, cause])));
            }
            match input {
                Input::Tasks(file) => {
                    let file = self.machine.fit(file, machine, TaskFile::with_machine)?;
                    self.limits.check(machine, file.problem().colors().len())?;
                    self.answer_tasks(context, &file, proof)
                }
                Input::Boards(file) => self.answer_boards(context, &file, machine, proof),
                _ => unreachable!("there is no other kind of input"),
            }
        })
    }

    fn answer_tasks(
        &self,
        context: &mut Context,
        file: &TaskFile,
        mut proof: Option<ProofWriter>,
    ) -> Result {
        let name = &name_of(&self.file);
        let problem = file.problem();
        let outcome = self.search(context, "", problem, proof.as_mut())?;
        proof.map_or(Ok(()), |proof| proof.finish(context))?;
        let mut answer = Answer::of_task_file(name, file, &outcome);
        answer.cancel = Some(context.console.cancel_token());
        self.plan_file.write(context, file, outcome.plan())?;
        if self.all_columns {
            file.write_rows(outcome.plan(), &mut context.console)?;
        } else if self.csv {
            let is_ascii = table::is_ascii(problem);
            table::header(&mut context.console, false, self.machine.machine.has_slots(), is_ascii)?;
        }
        self.deliver(context, None, &answer)?;
        if let Some(picture) = &mut context.picture {
            picture.add_answer(name, &answer, None);
        }
        Ok(())
    }

    fn answer_boards(
        &self,
        context: &mut Context,
        file: &BoardFile,
        machine: Option<&Machine>,
        mut proof: Option<ProofWriter>,
    ) -> Result {
        let boards = file.boards();
        let count = boards.len();
        let numbered = |number| (count > 1).then_some(number);
        let fit = |board: &Board| self.machine.fit(board.problem(), machine, Problem::with_machine);
        if machine.is_some() {
            // A file is checked whole before anything is printed.
            file.boards().try_for_each(|board| fit(&board).map(drop))?;
        }
        let header = |context: &mut Context| match self.csv {
            true => table::header(
                &mut context.console,
                count > 1,
                self.machine.machine.has_slots(),
                true,
            ),
            false => Ok(()),
        };
        if count == 0 {
            proof.take().map_or(Ok(()), |proof| proof.finish(context))?;
            header(context)?;
        }
        let is_one_by_one = context.picture.is_some()
            || machine.is_some()
            || proof.is_some()
            || context.console.wants_answers();
        let options = self.limits.options(context);
        let reporter = context.console.reporter();
        let deliver = |Share { text, notes, left, fault }| {
            context.console.write_all(&text)?;
            context.console.flush()?;
            notes.iter().for_each(|note| context.console.note(note));
            if let Some(fault) = fault {
                return Err(Internal.says(fault));
            }
            for (number, board) in left {
                context.go_on().inspect_err(|_| {
                    let place = format!(" before board {number} of {count}");
                    context.console.found(&Finding::stopped(Stop::Cancelled, &place));
                })?;
                let (problem, label) = (fit(&board)?, board_label(numbered(number)));
                let outcome = self.search(context, &label, &problem, proof.as_mut())?;
                proof.take_if(|_| number == count).map_or(Ok(()), |proof| proof.finish(context))?;
                // The header waits for the first plan, so that a failure prints nothing.
                if number == 1 {
                    header(context)?;
                }
                let mut answer = Answer::of_outcome(&problem, &outcome);
                answer.cancel = Some(context.console.cancel_token());
                self.deliver(context, numbered(number), &answer)?;
                if let Some(picture) = &mut context.picture {
                    picture.add_answer(&name_of(&self.file), &answer, Some(&board));
                }
            }
            Ok(())
        };
        if is_one_by_one {
            let alone = |board| Share { left: vec![board], ..Share::default() };
            return (1..).zip(boards).map(alone).try_for_each(deliver);
        }
        let print = |text: &mut Vec<u8>, number, problem: &Problem, outcome: &Outcome| {
            let answer = Answer::of_outcome(problem, outcome);
            self.print(text, numbered(number), &answer, reporter, false)
                .expect("memory takes any write")
        };
        batch::run(boards, self.solver, &options, &print, deliver)
    }

    /// Finds a plan, and gives it only if it passes the checker.
    fn search(
        &self,
        context: &mut Context,
        label: &str,
        problem: &Problem,
        proof: Option<&mut ProofWriter>,
    ) -> Result<Outcome> {
        let outcome = self.limits.search(context, label, |options| match proof {
            Some(proof) => proof.solve(problem, options),
            None => Ok((self.solver)(problem, options)),
        })?;
        if let Some(why) = outcome.no_plan() {
            let place = [&name_of(&self.file), ": ", label.trim_end_matches([':', ' '])].concat();
            return Err(why.clone().in_file(place.trim_end_matches([':', ' '])));
        }
        confirm(problem, outcome.plan(), outcome.cost()).map_err(|fault| Internal.says(fault))?;
        Ok(outcome)
    }

    /// Gives an answer to the console. `board` is its number, if it is one of several.
    fn deliver(&self, context: &mut Context, board: Option<usize>, answer: &Answer) -> Result {
        let reporter = context.console.reporter();
        // A script reads the bare count, which tells a planner neither the cost nor the saving.
        let is_for_planner = answer.cost.is_some() || self.plan_file.output.is_some();
        let in_words = is_for_planner && context.console.is_terminal();
        let notes = self.print(&mut context.console, board, answer, reporter, in_words)?;
        context.console.flush()?;
        notes.iter().for_each(|note| context.console.note(note));
        context.console.answered(answer);
        Ok(())
    }

    /// Prints an answer, and gives the lines for standard error.
    fn print(
        &self,
        out: &mut impl Write,
        board: Option<usize>,
        answer: &Answer<'_>,
        reporter: Reporter,
        in_words: bool,
    ) -> io::Result<Vec<String>> {
        let label = || board_label(board);
        let unproved = answer.unproved();
        let notes = unproved.iter().chain(&answer.findings);
        let mut notes: Vec<_> = notes.map(|note| label() + &reporter.line(note)).collect();
        if self.json {
            answer.write_json(out)?;
        } else if self.csv {
            // A table's own rows are written by its file.
            if !self.all_columns {
                table::rows(out, board, answer)?;
            }
        } else if self.plan || self.explain {
            let gap = if board > Some(1) { "\n" } else { "" };
            writeln!(out, "{gap}{}{}", label(), answer.verdict())?;
        } else if in_words {
            writeln!(out, "{}{}", label(), answer.verdict())?;
        } else {
            writeln!(out, "{}", answer.plan.len())?;
        }
        if self.plan {
            answer.write_steps(out)?;
        }
        if self.explain {
            let why = answer.explanation();
            if self.json || self.csv {
                notes.push(label() + why.to_string().trim_end());
            } else {
                write!(out, "{why}")?;
            }
        }
        Ok(notes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::job::tests::Memory;
    use crate::job::{Job, Recorder};
    use brushplan_core::Options;

    /// Solves the tasks as if they had no rules.
    fn forgets_the_rules(problem: &Problem, options: &Options) -> Outcome {
        let mut builder = Problem::builder();
        for task in problem.tasks() {
            builder.task(problem.task_name(task), problem.color_name(problem.color_of(task)));
        }
        solve(&builder.build().unwrap(), options)
    }

    fn forgets_the_costs(problem: &Problem, options: &Options) -> Outcome {
        solve(&problem.clone().with_machine(&Machine::new()).unwrap(), options)
    }

    /// Runs a job that must fail and write no file, and gives its message and what it printed.
    fn failure_of(solver: Solver, arguments: &str, inputs: &[(&str, &str)]) -> (String, String) {
        let Ok(Job::Solve(args)) = Job::from_arguments(arguments.split(' ')) else { panic!() };
        let inputs = inputs.iter().map(|&(name, text)| (name.into(), text.into())).collect();
        let mut files = Memory { inputs, ..Memory::default() };
        let mut recorder = Recorder::default();
        let job = Job::Solve(Args { solver, ..args });
        let message = job.run(&mut files, &mut recorder).unwrap_err().to_string();
        assert!(message.contains("a fault of its own"), "{message}");
        assert!(files.outputs.is_empty() && recorder.answers.is_empty());
        (message, String::from_utf8(recorder.output).unwrap())
    }

    const TASKS: (&str, &str) = ("a.csv", "id,color,after\na,red,\nb,blue,a\nc,red,b");
    const STRIPES: &str = "3  0 0 1 1 7  1 0 2 1 8  2 0 3 1 7\n";

    #[test]
    fn a_plan_that_breaks_a_rule_is_not_given() {
        for arguments in
            ["solve a.csv --csv --all-columns --picture a.svg", "solve a.in --csv --picture a.svg"]
        {
            let inputs = [TASKS, ("a.in", STRIPES)];
            let (message, printed) = failure_of(forgets_the_rules, arguments, &inputs);
            assert!(message.contains("which must come first"), "{message}");
            assert_eq!(printed, "");
        }
    }

    #[test]
    fn a_plan_with_a_wrong_price_is_not_given() {
        let inputs = [TASKS, ("costs.csv", "color,cost\nred,4\nblue,2")];
        let (message, printed) =
            failure_of(forgets_the_costs, "solve a.csv --costs costs.csv --json", &inputs);
        assert!(message.contains("claims a cost of 3 but costs 10"), "{message}");
        assert_eq!(printed, "");
    }

    #[test]
    fn boards_in_bulk_end_before_the_first_wrong_plan() {
        let easy = Vec::from_iter((0..1500).map(|_| "1  0 0 1 1 7\n")).concat();
        let text = format!("3001\n{easy}{STRIPES}{easy}");
        let boards = BoardFile::read(text.as_bytes()).unwrap();
        let (mut answered, mut faults) = (0, 0);
        let print = |text: &mut Vec<u8>, _, _: &Problem, _: &Outcome| {
            text.push(b'.');
            Vec::new()
        };
        let deliver = |share: Share| {
            answered += share.text.len() + share.left.len();
            faults += usize::from(share.fault.is_some());
            share.fault.map_or(Ok(()), |fault| Err(Internal.says(fault)))
        };
        // With no time to search, no board is left for a second try.
        let options = Options::new().time_limit(Some(std::time::Duration::ZERO));
        assert!(batch::run(boards.boards(), forgets_the_rules, &options, &print, deliver).is_err());
        assert_eq!((answered, faults), (1500, 1));
    }
}
