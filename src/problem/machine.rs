//! The machine as the user describes it, with colors by name, and as a problem holds it.

use hashbrown::HashMap;

use super::{ColorId, Cost, Problem};

/// The most colors in a from-to table. Finding its cheapest ways takes their number cubed.
pub(crate) const MOST_TABLE_COLORS: usize = 1000;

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
    pub(crate) slots: Option<usize>,
    pub(crate) loaded: Vec<String>,
    pub(crate) costs: Option<Costs>,
}

impl Machine {
    /// The names of the colors that have a cost, and then of those that are loaded.
    #[cfg(feature = "drawing")]
    pub(crate) fn color_names(&self) -> impl Iterator<Item = &str> {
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

    /// What a pick-up costs, or with slots a load.
    #[must_use]
    pub fn costs(mut self, costs: Costs) -> Self {
        self.costs = Some(costs);
        self
    }
}

/// What changing color costs on a [`Machine`]. Of two entries for one thing, the later counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Costs {
    colors: Vec<String>,
    numbers: HashMap<String, usize>,
    /// By the numbers of the colors left and taken. Costs for each color have no color left.
    entries: HashMap<(Option<usize>, usize), Cost>,
    is_from_to: bool,
}

impl Costs {
    /// Every pick-up of a color costs its own amount, the first too.
    pub fn per_color<S: AsRef<str>>(costs: impl IntoIterator<Item = (S, Cost)>) -> Self {
        let mut all = Self::empty(false);
        for (color, cost) in costs {
            let key = (None, all.number(color.as_ref()));
            all.entries.insert(key, cost);
        }
        all
    }

    /// The cost of going from one color to another, for every pair. The first pick-up is free.
    ///
    /// From a color to itself is the cost of taking it again after a strict rule, and zero unless
    /// given. Where it is cheaper, a plan goes by way of another color, in a step with no tasks.
    pub fn from_to<S: AsRef<str>>(costs: impl IntoIterator<Item = (S, S, Cost)>) -> Self {
        let mut all = Self::empty(true);
        for (from, to, cost) in costs {
            let key = (Some(all.number(from.as_ref())), all.number(to.as_ref()));
            all.entries.insert(key, cost);
        }
        all
    }

    fn empty(is_from_to: bool) -> Self {
        Self { colors: Vec::new(), numbers: HashMap::new(), entries: HashMap::new(), is_from_to }
    }

    fn number(&mut self, color: &str) -> usize {
        *self.numbers.entry_ref(color).or_insert_with(|| {
            self.colors.push(color.to_owned());
            self.colors.len() - 1
        })
    }

    /// The colors that it names, in the order of first mention.
    pub fn colors(&self) -> impl ExactSizeIterator<Item = &str> {
        self.colors.iter().map(String::as_str)
    }

    fn prices(&self, problem: &Problem) -> Result<Prices, MachineError> {
        let number = |color: ColorId| match self.numbers.get(problem.color_name(color)) {
            Some(&number) => Ok(Some(number)),
            None if problem.is_placeholder(color) => Ok(None),
            None => Err(MachineError::NoCost { color: problem.color_name(color).to_owned() }),
        };
        let numbers: Vec<_> = problem.colors().map(number).collect::<Result<_, _>>()?;
        if !self.is_from_to {
            let cost = |&to: &Option<usize>| to.map_or(Cost::ZERO, |to| self.entries[&(None, to)]);
            return Ok(Prices::PerColor(numbers.iter().map(cost).collect()));
        }
        let cost = |from: Option<usize>, to: Option<usize>| {
            let Some((from, to)) = from.zip(to) else { return Ok(Cost::ZERO) };
            let given = self.entries.get(&(Some(from), to)).copied();
            given.or((from == to).then_some(Cost::ZERO)).ok_or_else(|| MachineError::NoChange {
                from: self.colors[from].clone(),
                to: self.colors[to].clone(),
            })
        };
        let table = numbers.iter().flat_map(|&from| numbers.iter().map(move |&to| cost(from, to)));
        Ok(Prices::FromTo(ChangeTable {
            colors: numbers.len(),
            costs: table.collect::<Result<_, _>>()?,
        }))
    }
}

/// Why a [`Machine`] cannot do a problem.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the message of each variant says what its fields are")]
pub enum MachineError {
    /// The costs leave out a color that a task has or that is loaded.
    #[error("the color {color:?} has no cost")]
    #[non_exhaustive]
    NoCost { color: String },
    /// A from-to table leaves out a pair.
    #[error("the change from {from:?} to {to:?} has no cost")]
    #[non_exhaustive]
    NoChange { from: String, to: String },
    /// The number of slots is zero.
    #[error("a machine has at least one slot")]
    NoSlots,
    /// More colors are loaded than the machine holds.
    #[error("{loaded} colors are loaded, but the machine holds only {slots}")]
    #[non_exhaustive]
    Overloaded { loaded: usize, slots: usize },
    /// One color is loaded twice.
    #[error("the color {color:?} is loaded twice")]
    #[non_exhaustive]
    LoadedTwice { color: String },
    /// A from-to table is given together with slots.
    #[error("a from-to table cannot price a machine with slots; give one cost for each color")]
    TableWithSlots,
    /// A from-to table has more than 1,000 colors.
    #[error("a from-to table has at most {MOST_TABLE_COLORS} colors")]
    TableTooLarge,
}

/// A [`Machine`] with the color numbers of one problem.
#[derive(Clone, Debug)]
pub(crate) struct Setup {
    pub slots: Option<usize>,
    pub loaded: Vec<ColorId>,
    pub prices: Prices,
}

#[derive(Clone, Debug)]
pub(crate) enum Prices {
    PerColor(Vec<Cost>),
    FromTo(ChangeTable),
}

/// The cost of each change between two colors of one problem.
#[derive(Clone, Debug)]
pub(crate) struct ChangeTable {
    colors: usize,
    costs: Vec<Cost>,
}

impl ChangeTable {
    pub fn cost(&self, from: ColorId, to: ColorId) -> Cost {
        self.costs[from.index() * self.colors + to.index()]
    }

    /// A row for each color that is left, with a column for each that is taken.
    pub fn costs(&self) -> impl Iterator<Item = Cost> + Clone {
        self.costs.iter().copied()
    }
}

impl std::ops::Deref for ChangeTable {
    type Target = [Cost];

    fn deref(&self) -> &[Cost] {
        &self.costs
    }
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
        let mut loaded =
            self.add_colors(machine.loaded.iter().chain(table.iter().flat_map(|all| &all.colors)));
        loaded.truncate(machine.loaded.len());
        let mut seen = vec![false; self.colors().len()];
        if let Some(&color) = loaded.iter().find(|c| std::mem::replace(&mut seen[c.index()], true))
        {
            return Err(MachineError::LoadedTwice { color: self.color_name(color).to_owned() });
        }
        let prices = match &machine.costs {
            Some(costs) => costs.prices(&self)?,
            None => Prices::PerColor(vec![Cost::ONE; self.colors().len()]),
        };
        self.setup = Some(Box::new(Setup { slots: machine.slots, loaded, prices }));
        Ok(self)
    }

    /// The colors that are loaded although no task has them.
    #[cfg(any(feature = "drawing", feature = "picture"))]
    pub(crate) fn idle_loaded_colors(&self) -> impl Iterator<Item = &str> {
        let loaded = self.setup.iter().flat_map(|setup| &setup.loaded);
        loaded.filter(|color| color.index() >= self.own_colors).map(|&color| self.color_name(color))
    }

    /// Puts `names` in place of the colors that an earlier machine added, and gives their numbers.
    fn add_colors<'a>(&mut self, names: impl Iterator<Item = &'a String>) -> Vec<ColorId> {
        self.color_names.truncate(self.own_colors);
        let own = self.color_names.clone();
        let mut known: HashMap<&str, u32> = own.iter().zip(0..).collect();
        let mut numbers = Vec::new();
        for name in names {
            numbers.push(ColorId(*known.entry(name).or_insert_with(|| {
                self.color_names.push(name);
                self.color_names.len() as u32 - 1
            })));
        }
        numbers
    }
}
