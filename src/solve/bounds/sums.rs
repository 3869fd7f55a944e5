//! Bounds that add up the bounds of parts: groups of colors, or slices.
//!
//! Small parts are soon solved but lose much between them, and large ones the reverse. So several
//! divisions compete, and the one with the best outlook gets most of the work.

use super::division::{Division, Kind};
use crate::solve::crew::Crew;
use crate::solve::graph::Graph;
use crate::solve::method::Method;
use crate::solve::standing::Standing;
use crate::solve::subject::Subject;
use crate::solve::technique::Technique;

/// Colors in a group, and pick-ups in a slice, from the easiest.
const GROUP_SIZES: [usize; 6] = [2, 3, 4, 6, 9, 13];
const SLICE_LENGTHS: [usize; 5] =
    if cfg!(test) { [2, 3, 4, 6, 9] } else { [60, 140, 320, 700, 1500] };
/// The leading division gets this many times the work of another.
const FAVOR: usize = 6;

pub struct Sums {
    divisions: Vec<Division>,
    /// The divisions not yet begun, with their numbers of parts, the easiest last.
    waiting: Vec<(Kind, usize)>,
}

impl Sums {
    pub fn new(graph: &Graph, pickups: usize) -> Self {
        let groups = GROUP_SIZES.map(|size| (Kind::Groups, (graph.colors + size / 2) / size));
        let slices = SLICE_LENGTHS.map(|length| (Kind::Slices, pickups / length));
        let groups = groups.into_iter().filter(|_| Technique::ColorGroups.is_on());
        let slices = slices.into_iter().filter(|_| Technique::Slices.is_on());
        let mut waiting: Vec<_> =
            slices.chain(groups).filter(|&(_, parts)| parts > 1).rev().collect();
        waiting.dedup();
        Self { divisions: Vec::new(), waiting }
    }

    /// The bound that it expects to reach soon.
    pub fn outlook(&self) -> usize {
        self.divisions.iter().map(Division::outlook).max().unwrap_or(0)
    }

    /// A kind's next division is due once its last has been through every part and beats the others.
    fn is_due(&self, kind: Kind) -> bool {
        let mut own = self.divisions.iter().rev().filter(|division| division.kind == kind);
        own.next().is_none_or(|last| {
            !last.can_rise() || last.has_tried_all() && own.all(|other| other.bound <= last.bound)
        })
    }
}

impl Method for Sums {
    fn step(
        &mut self,
        Subject { graph, .. }: &Subject,
        standing: &mut Standing,
        budget: usize,
        crew: Crew,
    ) -> Option<usize> {
        let crew = crew.without(self.held() + graph.len() * 40)?;
        self.divisions.retain(|division| !division.falls_short_of(standing.bound));
        if let Some(next) = self.waiting.iter().rposition(|&(kind, _)| self.is_due(kind)) {
            let (kind, parts) = self.waiting.remove(next);
            return Some(self.divisions.push_mut(Division::new(graph, kind, parts)).work);
        }
        let rising = self.divisions.iter().filter(|division| division.can_rise());
        let best = rising.map(Division::outlook).max()?;
        let rising = self.divisions.iter_mut().filter(|division| division.can_rise());
        let division =
            rising.min_by_key(|own| own.work * if own.outlook() == best { 1 } else { FAVOR })?;
        let work = division.step(graph, budget, crew);
        standing.learn(None, division.bound);
        Some(work)
    }

    fn held(&self) -> usize {
        self.divisions.iter().map(Division::held).sum()
    }
}
