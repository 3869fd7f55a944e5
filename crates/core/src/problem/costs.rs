//! What changing color costs, with colors by name.

use std::borrow::Cow;

use super::cost_grid::CostGrid;
use super::{Cost, ShownNumbers};

/// Stands between the values of a color that has several attributes.
pub const BETWEEN_VALUES: &str = " / ";

/// A value as it stands in the name of a color, where it must not be taken for two.
pub fn as_one_value(value: &str) -> Cow<'_, str> {
    match value.contains('/') {
        true => Vec::from_iter(value.split('/').map(str::trim)).join("/").into(),
        false => value.into(),
    }
}

/// What changing color costs on a [`Machine`](crate::Machine). Of two entries for one thing, the
/// later counts. The name `*` matches any color, and the entry that names more wins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Costs {
    pub(super) attributes: Vec<String>,
    /// One for each attribute, or else one for the colors.
    pub(super) grids: Vec<CostGrid>,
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
            all.insert(None, None, color.as_ref(), cost);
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
            all.insert(None, Some(from.as_ref()), to.as_ref(), cost);
        }
        all
    }

    /// From-to costs for each attribute of a task, as an attribute, two values and a cost.
    ///
    /// A color then names its values in the order of the [attributes](Self::attributes), like
    /// `white / 1.2`. [`Machine::changes`](crate::Machine::changes) says how their costs add up.
    pub fn by_attribute<S: AsRef<str>>(costs: impl IntoIterator<Item = (S, S, S, Cost)>) -> Self {
        let mut all = Self::empty(true);
        for (attribute, from, to, cost) in costs {
            all.insert(Some(attribute.as_ref()), Some(from.as_ref()), to.as_ref(), cost);
        }
        all
    }

    /// No plan may change from `from` straight to `to`. It has no effect on costs for each color,
    /// and among several attributes it is for the first.
    #[must_use]
    pub fn forbid(mut self, from: &str, to: &str) -> Self {
        if self.is_from_to {
            self.insert(None, Some(from), to, Cost::NEVER);
        }
        self
    }

    /// The colors that it names, in the order of first mention. Several attributes name none.
    pub fn colors(&self) -> impl ExactSizeIterator<Item = &str> {
        let only = self.grids.first().filter(|_| self.grids.len() == 1);
        Vec::from_iter(only.into_iter().flat_map(CostGrid::names)).into_iter()
    }

    /// The columns of an order list that it prices, in the order of first mention.
    pub fn attributes(&self) -> &[String] {
        &self.attributes
    }

    /// The value of each attribute, if `color` has as many.
    pub(super) fn values_of<'a>(&self, color: &'a str) -> Option<Vec<&'a str>> {
        let values = match self.grids.len() {
            1 => vec![color],
            _ => color.split(BETWEEN_VALUES).collect(),
        };
        (values.len() == self.grids.len()).then_some(values)
    }
}

/// For the readers of tables.
#[doc(hidden)]
impl Costs {
    pub fn empty(is_from_to: bool) -> Self {
        let (attributes, shown_numbers) = Default::default();
        Self { attributes, grids: vec![CostGrid::default()], is_from_to, shown_numbers }
    }

    /// Sets a cost, and gives the one that it replaces. Only a from-to table has `from`.
    pub fn insert(
        &mut self,
        attribute: Option<&str>,
        from: Option<&str>,
        to: &str,
        cost: Cost,
    ) -> Option<Cost> {
        let Some(attribute) = attribute else { return self.grids[0].insert(from, to, cost) };
        let place = self.attributes.iter().position(|own| own == attribute).unwrap_or_else(|| {
            self.attributes.push(attribute.to_owned());
            self.grids.resize_with(self.attributes.len(), CostGrid::default);
            self.attributes.len() - 1
        });
        self.grids[place].insert(from.map(as_one_value).as_deref(), &as_one_value(to), cost)
    }

    /// An attribute and a change for which `from → *` and `* → to` give different costs.
    pub fn tie(&self) -> Option<(Option<&str>, [&str; 2])> {
        let mut grids = self.grids.iter().enumerate().filter(|_| self.is_from_to);
        grids.find_map(|(at, grid)| Some((self.attributes.get(at).map(|own| &**own), grid.tie()?)))
    }

    /// Every value of every attribute.
    pub fn values(&self) -> impl Iterator<Item = &str> {
        self.grids.iter().flat_map(CostGrid::names)
    }
}
