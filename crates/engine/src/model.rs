//! What the engine needs to know of a kind of cost.

use crate::alphabet::Alphabet;
use crate::color_bound::Tiers;
use crate::graph::Graph;
use crate::pass::{Context, Pass, Run};
use crate::price::Price;
use crate::resources::Ended;
use crate::tally::{Shares, Tally};

/// Prices rows of pick-ups. A new kind of cost implements the first four methods, and the others
/// only where it can tell the engine more than their defaults do.
///
/// Leaving a pick-up out of a word must never raise the word's price. Every proof uses that.
pub trait CostModel: Send + Sync {
    /// The price of pick-ups in these colors, from the start to the end.
    fn price(&self, pickups: &[u32]) -> Price;

    /// The least that it can cost to take up a color that is not loaded, other than at the start.
    fn way_in(&self, color: u32) -> Price;

    /// The model for words in `colors` alone, which are numbered by their place in that list.
    /// With no `ends`, those words start and end as a whole plan does.
    fn part(&self, colors: &[u32], ends: Option<&Ends>) -> Box<dyn CostModel>;

    /// Starts a pass. A model with [`Moves`](super::priced_pass::Moves) calls
    /// [`priced_pass::begin`](super::priced_pass::begin).
    fn begin(&self, pass: Pass, context: Context) -> Result<Box<dyn Run>, Ended>;

    /// Says which techniques are sound for it.
    fn additivity(&self) -> Additivity {
        Additivity::None
    }

    /// The price of taking up `to` after `from`, if it is not loaded.
    fn change(&self, _from: Option<u32>, to: u32) -> Price {
        self.way_in(to)
    }

    /// No plan is cheaper that has at least `steps` pick-ups, paints what `tally` counts, and has
    /// the pick-ups of `chain` in order.
    fn first_bound(&self, _tally: &Tally, _steps: usize, chain: &[u32]) -> Price {
        self.price(chain)
    }

    /// What the machine holds at either end of a stretch of a word.
    fn ends(&self, stretch: &Stretch) -> Ends {
        Ends {
            start: Vec::from_iter(stretch.before.last().copied()),
            end: Vec::from_iter(stretch.after.first().copied()),
        }
    }

    /// If the machine has slots, their number and the colors that they hold at the start.
    fn slots(&self) -> Option<(usize, &[u32])> {
        None
    }
}

impl dyn CostModel {
    /// What each task of `graph` adds to a [`Tally`].
    pub fn shares(&self, graph: &Graph, tiers: &Tiers, alphabet: &Alphabet) -> Shares {
        Shares::new(graph, tiers, alphabet, |from, to| match from {
            Some(_) => self.change(from, to),
            None => self.way_in(to),
        })
    }
}

/// How far a word's price is a sum. Each level implies those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Additivity {
    /// A color's price depends on its neighbours, as in a from-to table.
    None,
    /// Deal the colors into groups, and strike all other colors from a word. The prices of the
    /// groups' words then add up to at most the word's. So the bounds of groups add up.
    AtLeastGroups,
    /// Words with no color in common, one after the other, cost the sum of their prices. So the
    /// problem may be [split](super::split).
    Groups,
    /// Every pick-up costs its color's [way in](CostModel::way_in), wherever it stands. So only
    /// the number of pick-ups of each color matters, and a change to the graph is sound if it
    /// keeps those numbers, as the [reductions](super::reduce) do.
    Pickups,
}

/// The pick-ups of a stretch of a word, and some of those on either side.
pub struct Stretch<'a> {
    pub before: &'a [u32],
    /// Whether `before` has all that come before.
    pub is_from_start: bool,
    pub pickups: &'a [u32],
    pub after: &'a [u32],
}

/// What the machine holds just before a stretch of a word, and must hold just after it.
#[derive(Default)]
pub struct Ends {
    pub start: Vec<u32>,
    pub end: Vec<u32>,
}
