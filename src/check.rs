//! Replays a plan against the rules. It shares no code with the engine, so that it can catch it out.

use crate::plan::Plan;
use crate::problem::Problem;

/// The first thing wrong with a plan. Pick-ups are numbered from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the message of each variant says what its fields are")]
pub enum CheckError {
    /// The plan names a task or a color of another problem.
    #[error("pick-up {pickup} names a task or a color that the problem does not have")]
    #[non_exhaustive]
    Foreign { pickup: usize },
    /// A task is painted in a color that is not its own.
    #[error("pick-up {pickup} paints task {task:?} in {used:?}, but its color is {color:?}")]
    #[non_exhaustive]
    WrongColor { pickup: usize, task: String, used: String, color: String },
    /// A task is painted twice.
    #[error("pick-up {pickup} paints task {task:?} a second time")]
    #[non_exhaustive]
    Repeated { pickup: usize, task: String },
    /// A task is painted before one that it waits for.
    #[error("pick-up {pickup} paints task {task:?} before {waits_for:?}, which must come first")]
    #[non_exhaustive]
    TooEarly { pickup: usize, task: String, waits_for: String },
    /// The two tasks of a strict rule share a pick-up.
    #[error("pick-up {pickup} paints task {task:?}, which needs a later one than {waits_for:?}")]
    #[non_exhaustive]
    SamePickup { pickup: usize, task: String, waits_for: String },
    /// A task is left out.
    #[error("task {task:?} is never painted")]
    #[non_exhaustive]
    Unpainted { task: String },
}

/// Confirms that `plan` paints every task once, in its color, and keeps every rule.
///
/// It does not confirm that the plan is optimal.
///
/// # Errors
///
/// The first fault, in painting order.
pub fn check(problem: &Problem, plan: &Plan) -> Result<(), CheckError> {
    let name = |task| problem.task_name(task).to_owned();
    let mut rules: Vec<_> = problem.rules().collect();
    rules.sort_unstable_by_key(|rule| (rule.after(), rule.before()));
    let mut painted_in = vec![None; problem.tasks().len()];

    for (pickup, step) in (1..).zip(plan.pickups()) {
        if step.color().index() >= problem.colors().len()
            || step.tasks().iter().any(|task| task.index() >= painted_in.len())
        {
            return Err(CheckError::Foreign { pickup });
        }
        for &task in step.tasks() {
            if problem.color_of(task) != step.color() {
                let used = problem.color_name(step.color()).to_owned();
                let color = problem.color_name(problem.color_of(task)).to_owned();
                return Err(CheckError::WrongColor { pickup, task: name(task), used, color });
            }
            if painted_in[task.index()].is_some() {
                return Err(CheckError::Repeated { pickup, task: name(task) });
            }
            let first = rules.partition_point(|rule| rule.after() < task);
            for rule in rules[first..].iter().take_while(|rule| rule.after() == task) {
                let names = || (name(task), name(rule.before()));
                match painted_in[rule.before().index()] {
                    None => {
                        let (task, waits_for) = names();
                        return Err(CheckError::TooEarly { pickup, task, waits_for });
                    }
                    Some(earlier) if earlier == pickup && rule.is_strict() => {
                        let (task, waits_for) = names();
                        return Err(CheckError::SamePickup { pickup, task, waits_for });
                    }
                    Some(_) => {}
                }
            }
            painted_in[task.index()] = Some(pickup);
        }
    }
    match problem.tasks().find(|task| painted_in[task.index()].is_none()) {
        Some(task) => Err(CheckError::Unpainted { task: name(task) }),
        None => Ok(()),
    }
}
