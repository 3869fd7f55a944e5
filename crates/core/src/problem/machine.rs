//! The machine as the user describes it, with colors by name, and as a problem holds it.

use std::borrow::Cow;

use hashbrown::HashSet;

use super::machine_error::{MOST_TABLE_COLORS, MachineError};
use super::{ColorId, Cost, Costs, Prices, Problem, Symbols};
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
        let machine = self.in_own_spelling(machine);
        let table = machine.costs.as_ref().filter(|costs| costs.is_from_to);
        let (loaded, slots) = (machine.loaded.len(), machine.slots.unwrap_or(1));
        if slots == 0 {
            return Err(MachineError::NoSlots);
        } else if loaded > slots {
            return Err(MachineError::Overloaded { loaded, slots });
        } else if table.is_some() && machine.slots.is_some() {
            return Err(MachineError::TableWithSlots);
        } else if table.is_some_and(|table| table.colors.len() > MOST_TABLE_COLORS) {
            return Err(MachineError::TableTooLarge);
        }
        // The colors that an earlier machine added are dropped.
        let mut colors = Symbols::default();
        self.color_names.iter().take(self.own_colors).for_each(|own| _ = colors.number(own));
        let mut seen = HashSet::new();
        if let Some(color) = machine.loaded.iter().find(|&color| !seen.insert(color)) {
            return Err(MachineError::LoadedTwice { color: color.clone() });
        }
        let loaded =
            machine.loaded.iter().map(|name| ColorId(colors.number(name) as u32)).collect();
        table.iter().flat_map(|table| &table.colors).for_each(|name| _ = colors.number(name));
        self.color_names = colors.names;
        let prices = match &machine.costs {
            Some(costs) => costs.prices(&self)?,
            None => Prices::PerColor(vec![Cost::ONE; self.colors().len()]),
        };
        let in_table = |name: &String| {
            let color = self.colors().find(|&color| self.color_name(color) == name);
            color
                .filter(|_| table.is_some())
                .ok_or_else(|| MachineError::UnknownWay { color: name.clone() })
        };
        let via = machine.via.iter().map(in_table).collect::<Result<_, _>>()?;
        let has_costs = machine.costs.is_some();
        self.setup = Some(Box::new(Setup { slots: machine.slots, loaded, prices, via, has_costs }));
        Ok(self)
    }

    /// Gives the machine's colors the tasks' names, where only a workbook's format parts `7` from `07`.
    fn in_own_spelling<'a>(&self, machine: &'a Machine) -> Cow<'a, Machine> {
        let of_costs = machine.costs.as_ref().map(|costs| costs.shown_numbers.clone());
        let of_costs = of_costs.unwrap_or_default();
        if self.shown_numbers.is_empty() && of_costs.is_empty() {
            return Cow::Borrowed(machine);
        }
        let own: HashSet<&str> = self.color_names.iter().take(self.own_colors).collect();
        let by_number = self.shown_numbers.index(own.iter().map(|&name| (name, name)));
        let own_name =
            |name: &str| own.get(name).or_else(|| by_number.get(&*of_costs.bare(name))).copied();
        let mut machine = machine.clone();
        if let Some(costs) = &mut machine.costs {
            for number in 0..costs.colors.len() {
                if let Some(name) = own_name(&costs.colors[number]) {
                    costs.rename(number, name);
                }
            }
        }
        let priced = machine.costs.iter().flat_map(Costs::colors);
        let priced = of_costs.index(priced.map(|name| (name, name.to_owned())));
        for loaded in machine.loaded.iter_mut().chain(&mut machine.via) {
            if let Some(name) =
                own_name(loaded).or_else(|| priced.get(&*loaded).map(String::as_str))
            {
                name.clone_into(loaded);
            }
        }
        Cow::Owned(machine)
    }

    /// What the user should know of the machine, given the `plan` that was found for it.
    #[doc(hidden)]
    pub fn findings_on_machine(&self, plan: &Plan) -> impl Iterator<Item = Finding> + use<> {
        self.note_on_idle_colors().into_iter().chain(self.hint_for_way(plan))
    }

    /// A color that is loaded although no task has it may be left from the last job, or be a slip.
    fn note_on_idle_colors(&self) -> Option<Finding> {
        let idle = self.setup()?.loaded.iter().filter(|color| color.index() >= self.own_colors);
        let names = Vec::from_iter(idle.map(|&color| format!("{:?}", self.color_name(color))));
        let note = format!("nothing needs the loaded color {}", names.join(" or "));
        (!names.is_empty()).then(|| FindingKind::Remark.says(note))
    }
}
