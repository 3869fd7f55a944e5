//! What is said of a plan for a file of tasks.

use brushplan_core::Outcome;
use brushplan_input::{TaskFile, quoted};

use super::{Answer, Hint};

impl<'a> Answer<'a> {
    /// `name` is what messages call the file.
    pub(crate) fn of_task_file(name: &str, file: &'a TaskFile<'_>, outcome: &'a Outcome) -> Self {
        let (problem, written) = (file.problem(), file.plan_as_written());
        let mut answer = Self {
            before: written.as_ref().map(|plan| plan.len()),
            cost_before: written
                .filter(|_| problem.has_machine())
                .map(|plan| problem.cost_of(&plan)),
            supersequence: file.supersequence(outcome.plan()),
            ..Self::of_outcome(problem, outcome)
        };
        for warning in file.warnings() {
            let sentence = format!("warning: {name}: {warning}");
            match warning.suggestion() {
                Some((flag, value)) => {
                    answer.hints.push(Hint { flag, value: Some(value.into()), sentence })
                }
                None => answer.notes.push(sentence),
            }
        }
        // It may be left from the last job, or be a slip in typing.
        let idle = |color| format!("no task has the loaded color {}", quoted(color));
        answer.notes.extend(problem.idle_loaded_colors().map(idle));
        if let Some(word) = &answer.supersequence {
            answer.fields.push(("supersequence", serde_json::Value::from(&**word).to_string()));
        }
        answer
    }
}
