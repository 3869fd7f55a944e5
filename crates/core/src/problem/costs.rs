//! What changing color costs, with colors by name, and as a problem holds it.

use std::sync::Arc;

use hashbrown::HashMap;

use super::machine_error::{MOST_TABLE_COLORS, MachineError};
use super::packed_costs::PackedCosts;
use super::{ColorId, Cost, Problem, ShownNumbers};

/// What changing color costs on a [`Machine`](crate::Machine). Of two entries for one thing, the
/// later counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Costs {
    pub(super) colors: Vec<String>,
    numbers: HashMap<String, usize>,
    /// A row for each color that is left. Costs for each color have a single row.
    rows: Arc<Vec<PackedCosts>>,
    #[doc(hidden)]
    pub is_from_to: bool,
    #[doc(hidden)]
    pub shown_numbers: ShownNumbers,
}

impl Costs {
    /// Every pick-up of a color costs its own amount, the first too.
    pub fn per_color<S: AsRef<str>>(costs: impl IntoIterator<Item = (S, Cost)>) -> Self {
        let mut all = Self::empty(false);
        for (color, cost) in costs {
            all.insert(None, color.as_ref(), cost);
        }
        all
    }

    /// The cost of going from one color to another, for every pair. The first pick-up is free.
    ///
    /// From a color to itself is the cost of taking it again after a strict rule, and zero unless
    /// given. Every step of a plan has a task, unless its color is one that the machine may go
    /// [`via`](crate::Machine::via).
    pub fn from_to<S: AsRef<str>>(costs: impl IntoIterator<Item = (S, S, Cost)>) -> Self {
        let mut all = Self::empty(true);
        for (from, to, cost) in costs {
            all.insert(Some(from.as_ref()), to.as_ref(), cost);
        }
        all
    }

    /// No plan may change from `from` straight to `to`. It has no effect on costs for each color.
    #[must_use]
    pub fn forbid(mut self, from: &str, to: &str) -> Self {
        if self.is_from_to {
            self.insert(Some(from), to, Cost::NEVER);
        }
        self
    }

    /// The colors that it names, in the order of first mention.
    pub fn colors(&self) -> impl ExactSizeIterator<Item = &str> {
        self.colors.iter().map(String::as_str)
    }

    #[doc(hidden)]
    pub fn empty(is_from_to: bool) -> Self {
        Self {
            colors: Vec::new(),
            numbers: HashMap::new(),
            rows: Arc::default(),
            is_from_to,
            shown_numbers: ShownNumbers::default(),
        }
    }

    /// Sets a cost, and gives the one that it replaces. Only a from-to table has `from`.
    #[doc(hidden)]
    pub fn insert(&mut self, from: Option<&str>, to: &str, cost: Cost) -> Option<Cost> {
        let row = from.map_or(0, |from| self.number(from));
        let column = self.number(to);
        // No machine takes so large a table, and its rows would need the square of its colors.
        if self.is_from_to && row.max(column) >= MOST_TABLE_COLORS {
            return None;
        }
        let rows = Arc::make_mut(&mut self.rows);
        if rows.len() <= row {
            rows.resize_with(row + 1, PackedCosts::default);
        }
        let replaced = rows[row].get(column);
        rows[row].set(column, cost);
        replaced
    }

    fn number(&mut self, color: &str) -> usize {
        *self.numbers.entry_ref(color).or_insert_with(|| {
            self.colors.push(color.to_owned());
            self.colors.len() - 1
        })
    }

    /// Calls a color `name` instead, unless another has that name.
    pub(super) fn rename(&mut self, number: usize, name: &str) {
        if !self.numbers.contains_key(name) {
            self.numbers.insert(name.to_owned(), number);
            name.clone_into(&mut self.colors[number]);
        }
    }

    fn get(&self, row: usize, column: usize) -> Option<Cost> {
        self.rows.get(row)?.get(column)
    }

    pub(super) fn prices(&self, problem: &Problem) -> Result<Prices, MachineError> {
        let number = |color: ColorId| match self.numbers.get(problem.color_name(color)) {
            Some(&number) => Ok(Some(number)),
            None if problem.is_placeholder(color) => Ok(None),
            None => Err(MachineError::NoCost { color: problem.color_name(color).to_owned() }),
        };
        let numbers: Vec<_> = problem.colors().map(number).collect::<Result<_, _>>()?;
        if !self.is_from_to {
            let cost = |to: &Option<usize>| to.and_then(|to| self.get(0, to)).unwrap_or(Cost::ZERO);
            return Ok(Prices::PerColor(numbers.iter().map(cost).collect()));
        }
        for &from in numbers.iter().flatten() {
            let is_missing = |&&to: &&usize| to != from && self.get(from, to).is_none();
            if let Some(&to) = numbers.iter().flatten().find(is_missing) {
                let [from, to] = [from, to].map(|number| self.colors[number].clone());
                return Err(MachineError::NoChange { from, to });
            }
        }
        Ok(Prices::FromTo(ChangeTable { rows: Arc::clone(&self.rows), numbers }))
    }
}

#[derive(Clone, Debug)]
pub enum Prices {
    PerColor(Vec<Cost>),
    FromTo(ChangeTable),
}

/// The cost of each change between two colors of one problem. It shares the cells of its [`Costs`].
#[derive(Clone, Debug)]
pub struct ChangeTable {
    rows: Arc<Vec<PackedCosts>>,
    /// The row and column of each color. A placeholder has none, and is free.
    numbers: Vec<Option<usize>>,
}

impl ChangeTable {
    /// It is [`Cost::NEVER`] for a change that is forbidden.
    pub fn cost(&self, from: ColorId, to: ColorId) -> Cost {
        let given = || self.rows.get(self.numbers[from.index()]?)?.get(self.numbers[to.index()]?);
        given().unwrap_or(Cost::ZERO)
    }

    /// A row for each color that is left, with a column for each that is taken. A forbidden
    /// change has no cost.
    pub fn costs(&self) -> impl Iterator<Item = Option<Cost>> + Clone {
        let colors = (0..self.numbers.len() as u32).map(ColorId);
        let cost = move |from, to| Some(self.cost(from, to)).filter(|&cost| cost != Cost::NEVER);
        colors.clone().flat_map(move |from| colors.clone().map(move |to| cost(from, to)))
    }
}
