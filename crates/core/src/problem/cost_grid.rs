//! The costs between the values of one attribute, such as the color, by name.

use std::sync::Arc;

use hashbrown::HashMap;

use super::Cost;
use super::machine_error::MOST_TABLE_COLORS;
use super::packed_costs::PackedCosts;

/// In a table of costs, this name matches any other.
pub const ANY: &str = "*";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct CostGrid {
    names: Vec<String>,
    numbers: HashMap<String, usize>,
    /// The number of [`ANY`], if it is among the names.
    any: Option<usize>,
    /// A row for each value that is left. Costs for each color have a single row.
    rows: Arc<Vec<PackedCosts>>,
}

impl CostGrid {
    /// The names but for [`ANY`], in the order of first mention.
    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.names.iter().map(String::as_str).filter(|&name| name != ANY)
    }

    pub fn number_of(&self, name: &str) -> Option<usize> {
        self.numbers.get(name).copied().filter(|&number| Some(number) != self.any)
    }

    pub fn has_wildcard(&self) -> bool {
        self.any.is_some()
    }

    /// Sets a cost, and gives the one that it replaces.
    pub fn insert(&mut self, from: Option<&str>, to: &str, cost: Cost) -> Option<Cost> {
        let row = from.map_or(0, |from| self.add(from));
        let column = self.add(to);
        // No machine takes so large a table, and its rows would need the square of its colors.
        if from.is_some() && row.max(column) > MOST_TABLE_COLORS {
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

    fn add(&mut self, name: &str) -> usize {
        *self.numbers.entry_ref(name).or_insert_with(|| {
            if name == ANY {
                self.any = Some(self.names.len());
            }
            self.names.push(name.to_owned());
            self.names.len() - 1
        })
    }

    /// Calls a value `new` instead, unless another has that name.
    pub fn rename(&mut self, old: &str, new: &str) {
        if let Some(number) = self.number_of(old).filter(|_| !self.numbers.contains_key(new)) {
            self.numbers.insert(new.to_owned(), number);
            new.clone_into(&mut self.names[number]);
        }
    }

    fn cell(&self, row: Option<usize>, column: Option<usize>) -> Option<Cost> {
        self.rows.get(row?)?.get(column?)
    }

    /// The cost of a color, where each has its own. One that is not named has no number.
    pub fn own_cost(&self, color: Option<usize>) -> Option<Cost> {
        self.cell(Some(0), color).or_else(|| self.cell(Some(0), self.any))
    }

    /// The cost between two different values, by the entry that names most of them.
    pub fn change(&self, from: Option<usize>, to: Option<usize>) -> Option<Cost> {
        self.cell(from, to)
            .or_else(|| self.cell(from, self.any))
            .or_else(|| self.cell(self.any, to))
            .or_else(|| self.cell(self.any, self.any))
    }

    /// A value that stays costs nothing, unless an entry names that very pair.
    pub fn stay(&self, value: Option<usize>) -> Cost {
        self.cell(value, value).unwrap_or(Cost::ZERO)
    }

    /// A change for which the entries `from → *` and `* → to` disagree, and no entry names both.
    pub fn tie(&self) -> Option<[&str; 2]> {
        let values = || (0..self.names.len()).map(Some).filter(|&value| value != self.any);
        let leaving = values().filter_map(|from| Some((from, self.cell(from, self.any)?)));
        let taking = Vec::from_iter(values().filter_map(|to| Some((to, self.cell(self.any, to)?))));
        let mut pairs = leaving.flat_map(|left| taking.iter().map(move |&taken| (left, taken)));
        let ((from, _), (to, _)) = pairs.find(|&((from, cost), (to, other_cost))| {
            from != to && cost != other_cost && self.cell(from, to).is_none()
        })?;
        Some([&self.names[from?], &self.names[to?]])
    }
}
