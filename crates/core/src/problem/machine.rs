//! The machine as the user describes it, with colors by name, and as a problem holds it.

use hashbrown::HashSet;

use super::machine_error::{MOST_PRICED_COLORS, MOST_TABLE_COLORS, MachineError};
use super::spelling::in_own_spelling;
use super::{Changes, ColorId, Cost, Costs, Prices, Problem, Symbols};
use crate::finding::{Finding, FindingKind};
use crate::plan::Plan;

/// What pick-ups cost, how many colors the machine holds, and which it holds at the start.
///
/// ```
/// use brushplan::{Cost, Costs, Machine, Options, read_csv, solve};
///
/// let problem = read_csv(b"id,color,after\ndoor,black,\nframe,white,")?;
/// let minutes = [("white", "black", Cost::from(5)), ("black", "white", Cost::from(30))];
/// let problem = problem.with_machine(&Machine::new().costs(Costs::from_to(minutes)))?;
/// assert_eq!(solve(&problem, &Options::new()).cost(), Cost::from(5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Machine {
    #[doc(hidden)]
    pub slots: Option<usize>,
    #[doc(hidden)]
    pub loaded: Vec<String>,
    #[doc(hidden)]
    pub costs: Option<Costs>,
    #[doc(hidden)]
    pub via: Vec<String>,
    #[doc(hidden)]
    pub end: Option<String>,
    #[doc(hidden)]
    pub changes: Changes,
}

impl Machine {
    /// The names of the colors that have a cost, and then of those that are loaded.
    #[doc(hidden)]
    pub fn color_names(&self) -> impl Iterator<Item = &str> {
        let priced = self.costs.iter().flat_map(|costs| costs.colors());
        priced.chain(self.loaded.iter().map(String::as_str))
    }

    /// An empty machine on which every pick-up costs 1.
    pub fn new() -> Self {
        Self::default()
    }

    /// The machine holds this many colors, and only loading one costs. A step in a color that is
    /// loaded is free.
    #[must_use]
    pub fn slots(mut self, slots: usize) -> Self {
        self.slots = Some(slots);
        self
    }

    /// `color` is on the machine at the start. Each call fills the next slot.
    #[must_use]
    pub fn loaded(mut self, color: &str) -> Self {
        self.loaded.push(color.to_owned());
        self
    }

    /// A plan may go by way of `color` in a step with no task, as for a purge. It must be a color of
    /// a [from-to table](Costs::from_to).
    #[must_use]
    pub fn via(mut self, color: &str) -> Self {
        self.via.push(color.to_owned());
        self
    }

    /// The change to `color` after the last step is paid for. With the same color
    /// [loaded](Self::loaded), the plan is one turn of a product wheel.
    #[must_use]
    pub fn end_with(mut self, color: &str) -> Self {
        self.end = Some(color.to_owned());
        self
    }

    /// How the costs of [several attributes](Costs::by_attribute) add up.
    #[must_use]
    pub fn changes(mut self, changes: Changes) -> Self {
        self.changes = changes;
        self
    }

    /// What a pick-up costs, or with slots a load.
    #[must_use]
    pub fn costs(mut self, costs: Costs) -> Self {
        self.costs = Some(costs);
        self
    }
}

/// A [`Machine`] with the color numbers of one problem.
#[derive(Clone, Debug)]
pub struct Setup {
    pub slots: Option<usize>,
    pub loaded: Vec<ColorId>,
    pub prices: Prices,
    /// The colors in which a step needs no task.
    pub via: Vec<ColorId>,
    /// Whether the user gave costs. If not, every load costs 1.
    pub has_costs: bool,
    /// The color that must be on the machine after the last step.
    pub end: Option<ColorId>,
    doubts: Vec<Finding>,
}

impl Problem {
    /// The same tasks on `machine`, so that plans are judged by their cost.
    ///
    /// Colors that are loaded or in a from-to table are added to [`Self::colors`], after the tasks' own.
    ///
    /// # Errors
    ///
    /// If a color has no cost, or for another cause in [`MachineError`].
    pub fn with_machine(mut self, machine: &Machine) -> Result<Self, MachineError> {
        machine.check()?;
        let (machine, doubts) = in_own_spelling(&self, machine)?;
        let mut seen = HashSet::new();
        if let Some(color) = machine.loaded.iter().find(|&color| !seen.insert(color)) {
            return Err(MachineError::LoadedTwice { color: color.clone() });
        }
        // The colors that an earlier machine added are dropped.
        let mut colors = Symbols::default();
        self.color_names.iter().take(self.own_colors).for_each(|own| _ = colors.number(own));
        let mut number = |name: &str| ColorId(colors.number(name) as u32);
        let loaded: Vec<_> = machine.loaded.iter().map(|name| number(name)).collect();
        let table = machine.costs.as_ref().filter(|costs| costs.is_from_to);
        table.iter().flat_map(|table| table.colors()).for_each(|name| _ = number(name));
        let via: Vec<_> = machine.via.iter().map(|name| number(name)).collect();
        let end = machine.end.as_deref().map(number);
        self.color_names = colors.names;
        if table.is_some() && self.colors().len() > MOST_PRICED_COLORS {
            return Err(MachineError::TooManyColors { colors: self.colors().len() });
        }

        let mut in_use: Vec<_> = self.colors().take(self.own_colors).collect();
        in_use.extend(loaded.iter().chain(&via).chain(&end));
        let prices = match &machine.costs {
            Some(costs) => Prices::new(costs, machine.changes, &self, &in_use)?,
            None => Prices::PerColor(vec![Cost::ONE; self.colors().len()]),
        };
        let (slots, has_costs) = (machine.slots, machine.costs.is_some());
        self.setup = Some(Box::new(Setup { slots, loaded, prices, via, has_costs, end, doubts }));
        Ok(self)
    }

    /// What the user should know of the machine, given the `plan` that was found for it.
    #[doc(hidden)]
    pub fn findings_on_machine(&self, plan: &Plan) -> Vec<Finding> {
        let Some(setup) = self.setup() else { return Vec::new() };
        let mut findings = setup.doubts.clone();
        findings.extend(self.note_on_idle(&setup.loaded, "loaded"));
        findings.extend(self.note_on_idle(setup.end.as_slice(), "end"));
        findings.extend(self.hint_for_way(plan));
        findings
    }

    /// A color that no task has may be that of another job, or be a slip.
    fn note_on_idle(&self, colors: &[ColorId], role: &str) -> Option<Finding> {
        let idle = colors.iter().filter(|color| color.index() >= self.own_colors);
        let names = Vec::from_iter(idle.map(|&color| format!("{:?}", self.color_name(color))));
        let note = format!("nothing needs the {role} color {}", names.join(" or "));
        (!names.is_empty()).then(|| FindingKind::Remark.says(note))
    }
}

impl Machine {
    /// Finds the faults that do not depend on the tasks.
    fn check(&self) -> Result<(), MachineError> {
        let (loaded, slots) = (self.loaded.len(), self.slots.unwrap_or(1));
        if slots == 0 {
            return Err(MachineError::NoSlots);
        } else if loaded > slots {
            return Err(MachineError::Overloaded { loaded, slots });
        }
        let Some(table) = self.costs.as_ref().filter(|costs| costs.is_from_to) else {
            return Ok(());
        };
        if self.slots.is_some() {
            Err(MachineError::TableWithSlots)
        } else if table.grids.iter().any(|grid| grid.names().count() > MOST_TABLE_COLORS) {
            Err(MachineError::TableTooLarge)
        } else if let Some((attribute, [from, to])) = table.tie() {
            let attribute = attribute.map(str::to_owned);
            Err(MachineError::Tie { from: from.into(), to: to.into(), attribute })
        } else {
            Ok(())
        }
    }
}
