//! Bounds that add up the bounds of parts: groups of colors, or slices.
//!
//! Small parts are soon solved but lose much between them, and large ones the reverse. So several
//! divisions compete, and the one that stands highest and can still rise gets most of the work.

use super::ladder::Ladder;
use super::{color_groups, slices};
use crate::solve::color_bound::Tiers;
use crate::solve::crew::Crew;
use crate::solve::graph::{Graph, Lists};
use crate::solve::pass::Pass;
use crate::solve::standing::Standing;
use crate::solve::subject::Subject;
use crate::solve::technique::Technique;
use crate::solve::view::Direction;

/// Colors in a group, and pick-ups in a slice, from the easiest.
const GROUP_SIZES: [usize; 6] = [2, 3, 4, 6, 9, 13];
const SLICE_LENGTHS: [usize; 4] = if cfg!(test) { [2, 3, 4, 6] } else { [60, 120, 240, 480] };
/// The leading division gets this many times the work of another.
const FAVOR: usize = 6;
/// What a part under search holds for each task and rule, tables apart.
const BYTES_PER_ITEM: usize = 64;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Groups,
    Slices,
}

pub struct Sums {
    divisions: Vec<Division>,
    /// The divisions not yet begun, with their numbers of parts, the easiest last.
    waiting: Vec<(Kind, usize)>,
    pub bound: usize,
}

struct Division {
    kind: Kind,
    /// The colors or the tasks of each part.
    members: Lists<u32>,
    bounds: Vec<usize>,
    /// The parts that have been begun and can still rise.
    open: Vec<Part>,
    begun: usize,
    work: usize,
}

struct Part {
    number: usize,
    subject: Subject,
    standing: Standing,
    ladder: Ladder,
    work: usize,
}

impl Sums {
    pub fn new(graph: &Graph, pickups: usize) -> Self {
        let groups = GROUP_SIZES.map(|size| (Kind::Groups, (graph.colors + size / 2) / size));
        let slices = SLICE_LENGTHS.map(|length| (Kind::Slices, pickups / length));
        let groups = groups.into_iter().filter(|_| Technique::ColorGroups.is_on());
        let slices = slices.into_iter().filter(|_| Technique::Slices.is_on());
        let mut waiting: Vec<_> =
            groups.chain(slices).filter(|&(_, parts)| parts > 1).rev().collect();
        waiting.dedup();
        Self { divisions: Vec::new(), waiting, bound: 0 }
    }

    /// Bytes kept between steps.
    pub fn held(&self) -> usize {
        let parts = self.divisions.iter().flat_map(|division| &division.open);
        parts.map(|part| part.subject.graph.size() * BYTES_PER_ITEM).sum()
    }

    /// Works on one part. Returns the work done, or `None` if nothing is left to try.
    pub fn step(&mut self, graph: &Graph, standing: &mut Standing, crew: Crew) -> Option<usize> {
        if let Some(work) = self.begin_division(graph) {
            return Some(work);
        }
        let crew = crew.with_memory(crew.memory.checked_sub(self.held())?);
        let rising =
            || self.divisions.iter().enumerate().filter(|(_, division)| division.can_rise());
        let (leader, _) = rising().max_by_key(|(_, division)| division.outlook())?;
        let turn = |&(index, division): &(usize, &Division)| {
            division.work * if index == leader { 1 } else { FAVOR }
        };
        let (index, _) = rising().min_by_key(turn)?;
        let division = &mut self.divisions[index];
        let work = division.step(graph, crew);
        division.work += work;
        self.bound = self.bound.max(division.bound());
        standing.learn(None, self.bound);
        Some(work)
    }

    /// Begins a kind's next division once its last has been through every part and beats the others.
    fn begin_division(&mut self, graph: &Graph) -> Option<usize> {
        let is_due = |&(kind, _): &(Kind, usize)| {
            let mut own = self.divisions.iter().rev().filter(|division| division.kind == kind);
            own.next().is_none_or(|last| {
                !last.can_rise()
                    || last.begun == last.bounds.len()
                        && own.all(|other| other.bound() <= last.bound())
            })
        };
        let (kind, parts) = self.waiting.remove(self.waiting.iter().rposition(is_due)?);
        let (members, bounds) = match kind {
            Kind::Groups => {
                let tiers = Tiers::new(graph).first_of_color;
                let tiers: Vec<u32> = tiers.windows(2).map(|ends| ends[1] - ends[0]).collect();
                let groups = color_groups::deal(&tiers, parts);
                let sum =
                    |group: usize| groups[group].iter().map(|&c| tiers[c as usize] as usize).sum();
                let bounds = (0..parts).map(sum).collect();
                (groups, bounds)
            }
            Kind::Slices => (slices::slice(graph, parts), vec![0; parts]),
        };
        let work = graph.size() * 4;
        self.divisions.push(Division { kind, members, bounds, open: Vec::new(), begun: 0, work });
        Some(work)
    }
}

impl Division {
    fn bound(&self) -> usize {
        self.bounds.iter().sum()
    }

    /// The bound, supposing that slices not yet begun will do as well as the others.
    fn outlook(&self) -> usize {
        match self.kind {
            Kind::Groups => self.bound(),
            Kind::Slices => self.bound() * self.bounds.len() / self.begun.max(1),
        }
    }

    fn can_rise(&self) -> bool {
        self.begun < self.bounds.len() || !self.open.is_empty()
    }

    /// Begins the next part, or else has the least worked one climb once.
    fn step(&mut self, graph: &Graph, crew: Crew) -> usize {
        let least_worked = (0..self.open.len()).min_by_key(|&index| self.open[index].work);
        let (mut part, mut work) = match least_worked.filter(|_| self.begun == self.bounds.len()) {
            Some(index) => (self.open.swap_remove(index), 0),
            None => self.begin_part(graph, crew),
        };
        let mut can_rise = !part.standing.is_proved();
        let bound = part.ladder.bound;
        while can_rise
            && (part.ladder.is_climbing() || part.ladder.bound == bound)
            && !crew.is_stopped()
        {
            let step = part.ladder.step(&part.subject, &mut part.standing, crew);
            work += step.unwrap_or(0);
            can_rise = step.is_some() && !part.standing.is_proved();
        }
        part.work += work;
        self.bounds[part.number] = self.bounds[part.number].max(part.standing.bound);
        self.open.extend(can_rise.then_some(part));
        work
    }

    fn begin_part(&mut self, graph: &Graph, crew: Crew) -> (Part, usize) {
        let (number, members) = (self.begun, &self.members[self.begun]);
        self.begun += 1;
        let (graph, mut work) = match self.kind {
            Kind::Groups => (color_groups::project(graph, members), graph.size() * 4),
            Kind::Slices => (graph.part(members), members.len() * 4 + graph.colors),
        };
        let (mut standing, subject) = (Standing::first(&graph), Subject::new(graph));
        if !standing.is_proved() {
            let view = subject.view(Direction::Forward);
            let report = Pass { width: 64, ..Pass::new(view, standing.target()) }.run(crew);
            standing.learn_from(&report);
            work += view.work + report.work;
        }
        (Part { number, subject, ladder: Ladder::new(standing.bound), standing, work: 0 }, work)
    }
}
