//! A problem together with what its file said.

use brushplan_core::{Finding, Machine, MachineError, Plan, Problem, Trade};

use super::table::OwnRows;
use crate::layout::TableLayout;
use crate::text::InputWarning;

/// One problem as [`Input::read`](crate::Input::read) found it, with its warnings and its rows.
#[derive(Clone, Debug)]
pub struct TaskFile<'a> {
    pub(super) problem: Problem,
    pub(super) warnings: Vec<InputWarning>,
    pub(super) notes: Vec<Finding>,
    pub(super) origin: Origin<'a>,
}

#[derive(Clone, Debug)]
pub(super) enum Origin<'a> {
    Json,
    Words,
    Table(Box<OwnRows<'a>>),
}

impl TaskFile<'_> {
    /// The tasks, in the file's order, and their rules.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// Gives up the rest of the file, and with it the borrowed bytes.
    pub fn into_problem(self) -> Problem {
        self.problem
    }

    /// What was left unread, or read in a way that the file's author should confirm.
    pub fn warnings(&self) -> &[InputWarning] {
        &self.warnings
    }

    /// How an order list was understood, and which of its other columns could be used.
    pub fn notes(&self) -> &[Finding] {
        &self.notes
    }

    /// The sheets, the headings and what each column was taken for, if the file is a table.
    pub fn layout(&self) -> Option<&TableLayout> {
        self.own_rows().map(|rows| &rows.layout)
    }

    pub(crate) fn own_rows(&self) -> Option<&OwnRows<'_>> {
        match &self.origin {
            Origin::Table(rows) => Some(rows),
            _ => None,
        }
    }

    /// Does [`Problem::with_machine`] to the file's problem.
    ///
    /// # Errors
    ///
    /// If the machine cannot do the problem.
    pub fn with_machine(self, machine: &Machine) -> Result<Self, MachineError> {
        let priced = machine.costs.as_ref().map_or(&[][..], |costs| costs.attributes());
        let read = self.own_rows().map_or(&[][..], |rows| &rows.attributes);
        if !priced.is_empty() && priced != read {
            return Err(MachineError::NotByAttribute);
        }
        Ok(Self { problem: self.problem.with_machine(machine)?, ..self })
    }

    /// The plan that does the tasks in the file's own order, if that order keeps every rule.
    pub fn plan_as_written(&self) -> Option<Plan> {
        let stages = self.problem.tasks().map(|task| self.problem.stage_of(task));
        if self.problem.rules().any(|rule| rule.before() > rule.after()) || !stages.is_sorted() {
            return None;
        }
        Some(self.problem.plan_in_order(&self.problem.tasks().collect::<Vec<_>>()))
    }

    #[doc(hidden)]
    pub fn trade(&self) -> Trade {
        if matches!(self.origin, Origin::Words) { Trade::Painting } else { Trade::Production }
    }

    /// The common supersequence that `plan` spells, if the file holds words or sequences.
    pub fn supersequence(&self, plan: &Plan) -> Option<String> {
        let letters = plan.pickups().map(|pickup| self.problem.color_name(pickup.color()));
        matches!(self.origin, Origin::Words).then(|| letters.collect())
    }
}
