//! What changing color costs, by the color numbers of one problem.

use hashbrown::HashSet;

use super::cost_grid::CostGrid;
use super::machine_error::MachineError;
use super::spelling::slip_for;
use super::{ColorId, Cost, Costs, Problem, Symbols};

/// How the costs of several attributes make the cost of one change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Changes {
    /// They are changed one after another.
    #[default]
    Sum,
    /// They are changed side by side.
    Longest,
}

#[derive(Clone, Debug)]
pub enum Prices {
    PerColor(Vec<Cost>),
    FromTo(ChangeTable),
}

/// The cost of each change between two colors of one problem. It shares the cells of its [`Costs`].
#[derive(Clone, Debug)]
pub struct ChangeTable {
    attributes: Vec<Attribute>,
    changes: Changes,
}

#[derive(Clone, Debug)]
struct Attribute {
    grid: CostGrid,
    /// The value of each color. A placeholder has none, and is free.
    values: Vec<Option<Value>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Value {
    /// Tells it from the attribute's other values.
    id: usize,
    /// Its number in the grid, unless only `*` matches it.
    in_grid: Option<usize>,
}

impl Prices {
    /// Every color that is `in_use` needs its costs. Among the others, a missing change is forbidden.
    pub(super) fn new(
        costs: &Costs,
        changes: Changes,
        problem: &Problem,
        in_use: &[ColorId],
    ) -> Result<Self, MachineError> {
        let attribute = |place: usize| Attribute::new(costs, place, problem, in_use);
        let attributes = (0..costs.grids.len()).map(attribute).collect::<Result<Vec<_>, _>>()?;
        if costs.is_from_to {
            return Ok(Self::FromTo(ChangeTable { attributes, changes }));
        }
        let Attribute { grid, values } = &attributes[0];
        let cost = |value: &Option<Value>| value.and_then(|own| grid.own_cost(own.in_grid));
        Ok(Self::PerColor(values.iter().map(|value| cost(value).unwrap_or_default()).collect()))
    }
}

impl Attribute {
    fn new(
        costs: &Costs,
        place: usize,
        problem: &Problem,
        in_use: &[ColorId],
    ) -> Result<Self, MachineError> {
        let (grid, mut names) = (costs.grids[place].clone(), Symbols::default());
        let mut value = |color: ColorId| {
            let name = costs.values_of(problem.color_name(color))?[place];
            let value = Value { id: names.number(name), in_grid: grid.number_of(name) };
            (!problem.is_placeholder(color)).then_some(value)
        };
        let values: Vec<_> = problem.colors().map(&mut value).collect();

        let mut seen = HashSet::new();
        let needed = in_use.iter().filter_map(|color| values[color.index()]);
        let needed: Vec<Value> = needed.filter(|&value| seen.insert(value)).collect();
        let name = |value: Value| names.names.get(value.id);
        let used: HashSet<&str> = needed.iter().copied().map(name).collect();
        let slip = |value: Value| {
            slip_for(name(value), grid.names().filter(|own| !used.contains(own))).map(str::to_owned)
        };
        let attribute = || costs.attributes.get(place).cloned();
        if let Some(&value) =
            needed.iter().find(|own| own.in_grid.is_none() && !grid.has_wildcard())
        {
            let (color, near) = (name(value).to_owned(), slip(value));
            return Err(MachineError::NoCost { color, attribute: attribute(), near });
        }
        if costs.is_from_to && grid.change(None, None).is_none() {
            let mut pairs =
                needed.iter().flat_map(|&from| needed.iter().map(move |&to| (from, to)));
            let is_missing = |&(from, to): &(Value, Value)| {
                from != to && grid.change(from.in_grid, to.in_grid).is_none()
            };
            if let Some((from, to)) = pairs.find(is_missing) {
                let near = slip(from).or_else(|| slip(to));
                let (from, to) = (name(from).to_owned(), name(to).to_owned());
                return Err(MachineError::NoChange { from, to, attribute: attribute(), near });
            }
        }
        Ok(Self { grid, values })
    }

    fn cost(&self, from: ColorId, to: ColorId) -> Cost {
        match self.values[from.index()].zip(self.values[to.index()]) {
            None => Cost::ZERO,
            Some((from, to)) if from.id == to.id => self.grid.stay(from.in_grid),
            Some((from, to)) => self.grid.change(from.in_grid, to.in_grid).unwrap_or(Cost::NEVER),
        }
    }
}

impl ChangeTable {
    /// It is [`Cost::NEVER`] for a change that is forbidden.
    pub fn cost(&self, from: ColorId, to: ColorId) -> Cost {
        let costs = self.attributes.iter().map(|attribute| attribute.cost(from, to));
        match self.changes {
            Changes::Sum => costs.sum::<Cost>().min(Cost::NEVER),
            Changes::Longest => costs.max().unwrap_or_default(),
        }
    }

    /// A row for each color that is left, with a column for each that is taken. A forbidden
    /// change has no cost.
    pub fn costs(&self) -> impl Iterator<Item = Option<Cost>> + Clone {
        let colors = (0..self.attributes[0].values.len() as u32).map(ColorId);
        let cost = move |from, to| Some(self.cost(from, to)).filter(|&cost| cost != Cost::NEVER);
        colors.clone().flat_map(move |from| colors.clone().map(move |to| cost(from, to)))
    }
}
