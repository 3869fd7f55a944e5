//! Replays a plan against the rules. It shares no code with the engine, so that it can catch it out.

use std::fmt;

use brushplan_core::{Cost, Finding, FindingKind, Plan, Problem, Rule, TaskId, Term, message};

/// The first thing wrong with a plan. Pick-ups are numbered from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CheckError {
    /// The plan names a task or a color of another problem.
    #[non_exhaustive]
    Foreign { pickup: usize },
    /// A task is painted in a color that is not its own.
    #[non_exhaustive]
    WrongColor { pickup: usize, task: String, used: String, color: String },
    /// A task is painted twice.
    #[non_exhaustive]
    Repeated { pickup: usize, task: String },
    /// A task is painted before one that it waits for.
    #[non_exhaustive]
    TooEarly { pickup: usize, task: String, waits_for: String },
    /// The two tasks of a strict rule share a pick-up.
    #[non_exhaustive]
    SamePickup { pickup: usize, task: String, waits_for: String },
    /// A task is left out.
    #[non_exhaustive]
    Unpainted { task: String },
    /// A pick-up names a slot that the machine does not have.
    #[non_exhaustive]
    NoSuchSlot { pickup: usize, slot: usize, slots: usize },
    /// Some pick-ups name their slot and others do not.
    #[non_exhaustive]
    MissingSlot { pickup: usize },
    /// Another task comes between two of a piece that stays whole.
    #[non_exhaustive]
    PieceParted { pickup: usize, task: String },
    /// The table of costs forbids the change that leads to a pick-up.
    #[non_exhaustive]
    Forbidden { pickup: usize, from: String, to: String },
}

impl From<CheckError> for Finding {
    fn from(error: CheckError) -> Self {
        use CheckError::*;
        let step = |pickup: usize| message![Term::Step, " {pickup} "];
        let does =
            |pickup: usize, task: &str| message![step(pickup), Term::Verb, "s task {task:?}"];
        FindingKind::InvalidPlan.says(match error {
            Foreign { pickup } => {
                step(pickup).and("names a task or a color that the problem does not have")
            }
            WrongColor { pickup, task, used, color } => {
                message![does(pickup, &task), " in {used:?}, but its color is {color:?}"]
            }
            Repeated { pickup, task } => does(pickup, &task).and(" a second time"),
            TooEarly { pickup, task, waits_for } => {
                message![does(pickup, &task), " before {waits_for:?}, which must come first"]
            }
            SamePickup { pickup, task, waits_for } => {
                message![does(pickup, &task), ", which needs a later one than {waits_for:?}"]
            }
            Unpainted { task } => message!["task {task:?} is in no ", Term::Step],
            NoSuchSlot { pickup, slot, slots } => {
                message![step(pickup), "uses slot {slot}, but the machine's slots are 1 to {slots}"]
            }
            Forbidden { pickup, from, to } => {
                message![step(pickup), "changes from {from:?} to {to:?}, which the table forbids"]
            }
            MissingSlot { pickup } => step(pickup).and("names no slot, though others do"),
            PieceParted { pickup, task } => {
                does(pickup, &task).and(" in the middle of a piece that stays whole")
            }
        })
    }
}

impl fmt::Display for CheckError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Finding::from(self.clone()).fmt(f)
    }
}

impl std::error::Error for CheckError {}

/// Confirms that `plan` paints every task once, in its color, and keeps every rule.
///
/// It does not confirm that the plan is optimal. [`Problem::cost_of`] says what it costs.
///
/// # Errors
///
/// The first fault, in painting order.
pub fn check(problem: &Problem, plan: &Plan) -> Result<(), CheckError> {
    let name = |task| problem.task_name(task).to_owned();
    let mut states = vec![TaskState::default(); problem.tasks().len()];
    problem.rules().for_each(|rule| states[rule.after().index()].open_rules += 1);
    // The task that must come next, while a piece is under way.
    let mut due = None;
    let mut stages = Stages::new(problem);

    for (pickup, step) in (1..).zip(plan.pickups()) {
        if step.color().index() >= problem.colors().len()
            || step.tasks().iter().any(|task| task.index() >= states.len())
        {
            return Err(CheckError::Foreign { pickup });
        }
        for &task in step.tasks() {
            if !problem.suits(task, step.color()) {
                let used = problem.color_name(step.color()).to_owned();
                let colors = problem.colors_of(task).iter().map(|&own| problem.color_name(own));
                let color = colors.collect::<Vec<_>>().join(" or ");
                return Err(CheckError::WrongColor { pickup, task: name(task), used, color });
            }
            let state = states[task.index()];
            if state.painted_in != NEVER {
                return Err(CheckError::Repeated { pickup, task: name(task) });
            }
            if state.open_rules > 0 || state.barred_from == pickup {
                return Err(broken_rule(problem, &states, task, pickup));
            }
            if !stages.finish(problem.stage_of(task)) {
                let is_open = |other: &TaskId| states[other.index()].painted_in == NEVER;
                let first =
                    problem.tasks().filter(is_open).min_by_key(|&own| problem.stage_of(own));
                let waits_for = name(first.expect("an earlier stage is open"));
                return Err(CheckError::TooEarly { pickup, task: name(task), waits_for });
            }
            if due.is_some_and(|due| due != task.index()) {
                return Err(CheckError::PieceParted { pickup, task: name(task) });
            }
            due =
                problem.piece_of(task).filter(|piece| piece.last != task).map(|_| task.index() + 1);
            states[task.index()].painted_in = pickup;
            for rule in problem.rules_from(task) {
                let waiting = &mut states[rule.after().index()];
                waiting.open_rules -= 1;
                if rule.is_strict() {
                    waiting.barred_from = pickup;
                }
            }
        }
    }
    if let Some((step, change)) = problem.forbidden_change(plan) {
        let [from, to] = change.map(|color| problem.color_name(color).to_owned());
        return Err(CheckError::Forbidden { pickup: step + 1, from, to });
    }
    match problem.tasks().find(|task| states[task.index()].painted_in == NEVER) {
        Some(task) => Err(CheckError::Unpainted { task: name(task) }),
        None => check_slots(problem, plan),
    }
}

/// The number of no pick-up.
const NEVER: usize = 0;

/// What a replay knows of one task so far.
#[derive(Clone, Copy, Default)]
struct TaskState {
    painted_in: usize,
    /// How many of the rules that it waits for have an unpainted first task.
    open_rules: usize,
    /// The latest pick-up that a strict rule keeps it out of.
    barred_from: usize,
}

/// How many tasks are left in each stage.
struct Stages(Vec<usize>);

impl Stages {
    fn new(problem: &Problem) -> Self {
        let mut left = Vec::new();
        for stage in problem.tasks().map(|task| problem.stage_of(task)) {
            left.resize(left.len().max(stage + 1), 0);
            left[stage] += 1;
        }
        Self(left)
    }

    /// Counts a task as done, and says whether the stage before its own was finished.
    fn finish(&mut self, stage: usize) -> bool {
        self.0[stage] -= 1;
        stage == 0 || self.0[stage - 1] == 0
    }
}

/// Finds the rule that keeps `task` out of `pickup`. Only a wrong plan pays for this search.
fn broken_rule(problem: &Problem, states: &[TaskState], task: TaskId, pickup: usize) -> CheckError {
    let painted_in = |rule: &Rule| states[rule.before().index()].painted_in;
    let is_broken =
        |rule: &Rule| painted_in(rule) == NEVER || (rule.is_strict() && painted_in(rule) == pickup);
    let broken = problem.rules().filter(|rule| rule.after() == task).filter(is_broken);
    let rule = broken.min().expect("a rule holds the task back");
    let task = problem.task_name(task).to_owned();
    let waits_for = problem.task_name(rule.before()).to_owned();
    if painted_in(&rule) == NEVER {
        CheckError::TooEarly { pickup, task, waits_for }
    } else {
        CheckError::SamePickup { pickup, task, waits_for }
    }
}

/// Replays a plan that we are about to give, and prices it again. `claimed` is the cost that the
/// report will state, which without a machine is the number of pick-ups. The error is the cause of
/// an [internal](FindingKind::Internal) one.
pub fn confirm(problem: &Problem, plan: &Plan, claimed: Cost) -> Result<(), String> {
    check(problem, plan).map_err(|error| format!("its plan is not valid: {error}"))?;
    let may_pass = |color| problem.setup().is_some_and(|setup| setup.via.contains(&color));
    if let Some(step) =
        plan.pickups().position(|step| step.tasks().is_empty() && !may_pass(step.color()))
    {
        return Err(format!("step {} of its plan has no task", step + 1));
    }
    let replayed = problem.cost_of(plan);
    if replayed != claimed {
        return Err(format!("its plan claims a cost of {claimed} but costs {replayed}"));
    }
    Ok(())
}

/// A plan may leave its slots open, and they mean nothing on a machine that has none.
fn check_slots(problem: &Problem, plan: &Plan) -> Result<(), CheckError> {
    let Some(slots) = problem.setup().and_then(|setup| setup.slots) else { return Ok(()) };
    if plan.pickups().all(|step| step.slot().is_none()) {
        return Ok(());
    }
    (1..).zip(plan.pickups()).try_for_each(|(pickup, step)| match step.slot() {
        Some(slot) if (1..=slots).contains(&slot) => Ok(()),
        Some(slot) => Err(CheckError::NoSuchSlot { pickup, slot, slots }),
        None => Err(CheckError::MissingSlot { pickup }),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use brushplan_core::ColorId;

    /// Checks pick-ups, each a color and tasks, for red `a` before red `b` strictly before red `c`
    /// before blue `d`.
    fn verdict(pickups: &[(u32, &[u32])]) -> Result<(), String> {
        let mut builder = Problem::builder();
        let tasks = [("a", "red"), ("b", "red"), ("c", "red"), ("d", "blue")];
        let [a, b, c, d] = tasks.map(|(id, color)| builder.task(id, color));
        builder.rule(a, b).strict_rule(b, c).rule(c, d);
        let mut plan = Plan::new();
        for &(color, tasks) in pickups {
            plan.push(ColorId(color), tasks.iter().copied().map(TaskId));
        }
        check(&builder.build().unwrap(), &plan).map_err(|error| error.to_string())
    }

    #[test]
    fn it_accepts_valid_plans_optimal_or_not() {
        assert_eq!(verdict(&[(0, &[0, 1]), (0, &[2]), (1, &[3])]), Ok(()));
        assert_eq!(verdict(&[(0, &[0]), (0, &[1]), (0, &[2]), (1, &[3])]), Ok(()));
    }

    #[test]
    fn it_names_each_kind_of_fault() {
        let fault = |pickups| verdict(pickups).unwrap_err();
        assert!(fault(&[(0, &[1, 0])]).contains(r#"1 paints task "b" before "a""#));
        assert!(fault(&[(0, &[0, 1]), (1, &[3])]).contains(r#"2 paints task "d" before "c""#));
        assert!(fault(&[(0, &[0, 1, 2])]).contains(r#""c", which needs a later one than "b""#));
        assert!(fault(&[(1, &[0])]).contains(r#""a" in "blue", but its color is "red""#));
        assert!(fault(&[(0, &[0]), (0, &[0])]).contains(r#"2 paints task "a" a second time"#));
        assert!(fault(&[(0, &[0, 1]), (0, &[2])]).contains(r#""d" is in no pick-up"#));
        assert!(fault(&[(0, &[4])]).contains("does not have"));
        assert!(fault(&[(2, &[])]).contains("does not have"));
    }
}
