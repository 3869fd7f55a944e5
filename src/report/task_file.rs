//! What is said of a plan for a file of tasks.

use brushplan_core::Outcome;
use brushplan_input::TaskFile;

use super::{Answer, OwnOrder, starts_loaded};

impl<'a> Answer<'a> {
    /// `name` is what messages call the file.
    pub(crate) fn of_task_file(name: &str, file: &'a TaskFile<'_>, outcome: &'a Outcome) -> Self {
        let problem = file.problem();
        let warnings = file.warnings().iter().map(|warning| warning.clone().in_file(name));
        let supersequence = file.supersequence(outcome.plan());
        let as_json =
            |word: &String| ("supersequence", serde_json::Value::from(&**word).to_string());
        let as_written = file.plan_as_written();
        let own_steps = as_written.iter().flat_map(|plan| plan.pickups());
        Self {
            trade: file.trade(),
            file: Some(file),
            colors_before: own_steps.map(|step| step.color()).collect(),
            before: as_written.map(|plan| OwnOrder {
                pickups: plan.len(),
                starts_loaded: starts_loaded(problem, &plan),
                has_closing: problem.closing_changeover(&plan).is_some(),
                cost: problem.cost_if_allowed(&plan).filter(|_| problem.has_machine()),
            }),
            findings: warnings
                .chain(file.notes().iter().cloned())
                .chain(problem.findings_on_machine(outcome.plan()))
                .collect(),
            fields: supersequence.iter().map(as_json).collect(),
            supersequence,
            ..Self::of_outcome(problem, outcome)
        }
    }
}
