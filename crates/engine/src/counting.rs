//! A whole search for the fewest pick-ups, as one method of a priced search. It ignores the prices,
//! gives each either-or task one color, and lets pieces part.
//!
//! The counted pass is much the faster, and its words are good guesses. If every task has one
//! color, each priced word is also one of its words, so its bound is a bound on the steps.

use std::sync::Arc;

use brushplan_core::Progress;

use crate::best::Best;
use crate::instance::Instance;
use crate::method::{Method, Turn};
use crate::resources::{Ended, Resources};
use crate::search::{Lineup, Solver};

pub struct Counting {
    lineup: Lineup,
    /// The search, and the priced instance's letter for each of its colors.
    begun: Option<(Solver, Vec<u32>)>,
    handed_over: Option<Progress>,
}

impl Counting {
    pub fn new(lineup: Lineup) -> Self {
        Self { lineup, begun: None, handed_over: None }
    }

    /// Takes one step, which on a small problem finds the fewest pick-ups.
    pub fn open(mut self, instance: &Instance, best: &mut Best, resources: Resources) {
        // Where it ends for lack of memory, the bound stays as it is.
        self.step(Turn { instance, best, budget: 0, resources }).ok();
    }

    fn begin(&self, instance: &Instance, resources: Resources) -> (Solver, Vec<u32>) {
        let mut graph = instance.with_fixed_colors();
        let letters = graph.renumber_colors();
        let counted = Instance::counted(graph, 0);
        let first = counted.first();
        (Solver::new(Arc::new(counted), first, self.lineup, resources), letters)
    }
}

impl Method for Counting {
    fn step(&mut self, Turn { instance, best, resources, .. }: Turn) -> Result<u64, Ended> {
        let resources = resources.without(instance.graph.bytes() * 2)?;
        let mut work = instance.graph.size() * 16;
        let (solver, letters) = match &mut self.begun {
            Some((solver, _)) if solver.met_memory_limit() && !solver.is_open() => {
                return Err(Ended::OutOfMemory);
            }
            Some((solver, _)) if !solver.is_open() => return Err(Ended::NothingLeft),
            Some((solver, letters)) => {
                work += solver.round(resources);
                (&*solver, &*letters)
            }
            None => {
                let (solver, letters) = self.begun.insert(self.begin(instance, resources));
                (&*solver, &*letters)
            }
        };
        let now = solver.progress();
        if self.handed_over.replace(now).is_none_or(|last| now.pickups < last.pickups) {
            let word: Vec<u32> =
                solver.best().word.iter().map(|&own| letters[own as usize]).collect();
            instance.offer(best, &word);
        }
        // A piece is one letter in a word, in place of all but two of its pick-ups.
        let pieces = &instance.alphabet.pieces;
        let steps = (now.lower_bound + pieces.item_count()).saturating_sub(3 * pieces.len());
        if !instance.alphabet.has_sets() && steps > best.fewest_steps {
            best.fewest_steps = steps;
            instance.count(best);
        }
        Ok(work)
    }

    fn bytes(&self) -> usize {
        self.begun.as_ref().map_or(0, |(solver, _)| solver.bytes())
    }
}
