//! One way to divide the colors into groups, with a ladder on each group's *part* of the graph.

use std::collections::VecDeque;

use super::color_groups;
use super::ladder::Ladder;
use crate::solve::color_bound::Tiers;
use crate::solve::crew::Crew;
use crate::solve::graph::Graph;
use crate::solve::lists::Lists;
use crate::solve::method::Method;
use crate::solve::pass::{Pass, Run};
use crate::solve::standing::Standing;
use crate::solve::subject::Subject;
use crate::solve::view::Direction;

/// The width of the beam that gives a part's ladder its target.
const BEAM_WIDTH: usize = if cfg!(test) { 1 } else { 64 };

pub struct Division {
    /// The colors of each part.
    members: Lists<u32>,
    /// Each part's per-color bound.
    first_bounds: Vec<usize>,
    pub bound: usize,
    /// What the parts that have had a turn gained in it.
    first_gains: usize,
    begun: usize,
    current: Option<Part>,
    /// The parts that have had a turn and can still rise.
    resting: VecDeque<Part>,
    /// The bytes that they hold.
    held: usize,
    pub work: usize,
}

struct Part {
    subject: Subject,
    standing: Standing,
    beam: Option<Run>,
    ladder: Ladder,
    /// The ladder's bound when this turn began.
    footing: usize,
    turns: usize,
}

impl Division {
    pub fn new(graph: &Graph, parts: usize) -> Self {
        let tiers = Tiers::new(graph).first_of_color;
        let tiers: Vec<u32> = tiers.windows(2).map(|ends| ends[1] - ends[0]).collect();
        let members = color_groups::deal(&tiers, parts);
        let sum = |part: usize| members[part].iter().map(|&c| tiers[c as usize] as usize).sum();
        let first_bounds: Vec<usize> = (0..parts).map(sum).collect();
        Self {
            members,
            bound: first_bounds.iter().sum(),
            first_bounds,
            first_gains: 0,
            begun: 0,
            current: None,
            resting: VecDeque::new(),
            held: 0,
            work: graph.size() * 6,
        }
    }

    /// The bound, supposing that the parts yet to have a turn will gain as much as the others.
    pub fn outlook(&self) -> usize {
        let tried = self.tried();
        self.bound + self.first_gains * (self.members.len() - tried) / tried.max(1)
    }

    fn tried(&self) -> usize {
        self.begun - self.current.iter().filter(|part| part.turns == 0).count()
    }

    pub fn has_tried_all(&self) -> bool {
        self.tried() == self.members.len()
    }

    pub fn can_rise(&self) -> bool {
        !self.has_tried_all() || self.current.is_some() || !self.resting.is_empty()
    }

    pub fn held(&self) -> usize {
        self.held + self.members.bytes() + self.current.as_ref().map_or(0, Part::held)
    }

    /// Goes on with the part whose turn it is. `crew` has the memory that is not held already.
    pub fn step(&mut self, graph: &Graph, budget: usize, crew: Crew) -> usize {
        let mut work = 0;
        let Some(mut part) = self.current.take().or_else(|| self.next_part(graph, crew, &mut work))
        else {
            return work;
        };
        let bound = part.standing.bound;
        let step = part.step(budget, crew.with_memory(crew.memory.saturating_add(part.passes())));
        self.bound += part.standing.bound - bound;
        if part.turns == 0 {
            self.first_gains += part.standing.bound - bound;
        }
        // A part that takes room from the others gives up its later turns.
        if step.is_some() && !part.standing.is_proved() {
            if part.ladder.is_climbing() || part.ladder.bound == part.footing {
                self.current = Some(part);
            } else if part.held() < crew.memory / 2 {
                self.held += part.held();
                let (footing, turns) = (part.ladder.bound, part.turns + 1);
                self.resting.push_back(Part { footing, turns, ..part });
            }
        }
        work += step.unwrap_or(0);
        self.work += work;
        work
    }

    fn next_part(&mut self, whole: &Graph, crew: Crew, work: &mut usize) -> Option<Part> {
        if self.begun == self.members.len() {
            return self.resting.pop_front().inspect(|part| self.held -= part.held());
        }
        let (members, bound) = (&self.members[self.begun], self.first_bounds[self.begun]);
        self.begun += 1;
        let graph = color_groups::project(whole, members).by_height();
        let (mut standing, subject) = (Standing::first(&graph), Subject::new(graph, crew.memory));
        // Either may be the higher: a group can lack some rules, and the whole some sweeps.
        standing.bound = standing.bound.min(bound);
        self.bound -= bound - standing.bound;
        let view = subject.view(Direction::Forward);
        *work += whole.size() * 6 + view.work + 100;
        let beam = Pass { width: BEAM_WIDTH, ..Pass::new(view, standing.target()) };
        let (ladder, footing) = (Ladder::new(standing.bound), standing.bound);
        Some(Part { beam: Some(Run::new(beam)), subject, standing, ladder, footing, turns: 0 })
    }
}

impl Part {
    fn passes(&self) -> usize {
        self.ladder.held() + self.beam.as_ref().map_or(0, Run::bytes)
    }

    fn held(&self) -> usize {
        self.subject.graph.bytes() + self.subject.view_bytes() + self.passes()
    }

    fn step(&mut self, budget: usize, crew: Crew) -> Option<usize> {
        let Some(beam) = &mut self.beam else {
            return self.ladder.step(&self.subject, &mut self.standing, budget, crew);
        };
        let work = beam.advance(budget, crew);
        self.standing.learn_from(&beam.report);
        self.beam.take_if(|beam| beam.is_over);
        Some(work)
    }
}
