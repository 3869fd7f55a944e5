//! Sweeps along the word, and solves one stretch after another again.
//!
//! A new stretch that is only as cheap is taken too: it shifts what its neighbours have to do, and
//! most gains come after many such moves. Any kind of cost allows this, since the whole word is
//! priced again before it is taken.

use super::sweep::Sweep;
use crate::best::Best;
use crate::instance::Instance;
use crate::method::{Method, Turn};
use crate::pass::{Pass, Style};
use crate::price::Price;
use crate::random::Random;
use crate::resources::{Ended, Resources};
use crate::view::{Direction, View};

/// Where steps only break ties, one sweep in this many looks for fewer of them.
const SWEEPS_FOR_STEPS: usize = 3;
/// The work of setting up a stretch, beside that of its view and its pass.
const STRETCH_WORK: u64 = 500;

pub struct Repair {
    /// The sweep under way or the last one, and the cost of its word.
    sweep: Option<(Sweep, Price)>,
    sweeps: usize,
    /// The last sweep in which a pass could run on some stretch, and why the last that could not.
    last_with_pass: usize,
    obstacle: Ended,
    random: Random,
    held: usize,
}

impl Repair {
    pub fn new(instance: &Instance, best: &Best) -> Self {
        Self {
            sweep: None,
            sweeps: 0,
            last_with_pass: 0,
            obstacle: Ended::NothingLeft,
            random: Random::new(0),
            held: Sweep::bytes(instance, best.word.len()),
        }
    }

    /// Slides on to the next stretch and solves it. Returns the work done.
    fn solve_next_stretch(
        &mut self,
        instance: &Instance,
        sweep: &mut Sweep,
        resources: Resources,
    ) -> u64 {
        let settings = instance.beam_settings();
        let (mut length, width) = settings.stretches[self.sweeps % settings.stretches.len()];
        let saves_steps = instance.scale.is_breaking_ties()
            || instance.scale.has_steps() && (self.sweeps + 1).is_multiple_of(SWEEPS_FOR_STEPS);
        if !saves_steps {
            // Steps in loaded colors are no moves, so a stretch can have more of them.
            length *= instance.capacity().min(2);
        }
        let more = self.random.between(length / 4, length * 3 / 4);
        sweep.slide(instance, more, self.random.between(length * 3 / 4, length * 5 / 4));
        if sweep.left.is_empty() {
            sweep.stretch.clear();
            return STRETCH_WORK;
        }

        let direction = Direction::BOTH[self.random.below(2)];
        let style = Style {
            slope: 0.1 + 0.5 * self.random.fraction(),
            bound_weight: *self.random.choose(settings.stretch_bound_weights),
            step_weight: if saves_steps { 0.5 } else { 0.0 },
        };
        let mut work = STRETCH_WORK;
        match solve_stretch(instance, sweep, (direction, width, style), &mut work, resources) {
            Ok(()) => self.last_with_pass = self.sweeps,
            Err(obstacle) => {
                self.obstacle = obstacle;
                work += sweep.left.len() as u64 * 8;
            }
        }
        work
    }
}

/// Runs one beam on the tasks of the stretch, and takes its word if that is no dearer.
fn solve_stretch(
    instance: &Instance,
    sweep: &mut Sweep,
    (direction, width, style): (Direction, usize, Style),
    work: &mut u64,
    resources: Resources,
) -> Result<(), Ended> {
    let graph = instance.graph.part(&sweep.left);
    let resources = resources.without(graph.bytes() + View::bytes(&graph))?;
    let pickups = instance.alphabet.pickups(&sweep.stretch);
    let part = instance.stretch(graph, &pickups, &sweep.ends(instance, &pickups), resources.memory);
    let target = part.instance.priced(part.word_from_whole(&pickups)).cost;
    let view = part.instance.view(direction);
    *work += view.work;
    let mut run = part.instance.begin(Pass::beam(view, target, width, style), resources)?;
    *work += run.advance(u64::MAX, resources);
    if let Some(word) = &run.report().word {
        sweep.stretch = part.word_in_whole(word);
    }
    if run.report().out_of_memory { Err(Ended::OutOfMemory) } else { Ok(()) }
}

impl Method for Repair {
    fn step(&mut self, Turn { instance, best, budget, resources }: Turn) -> Result<u64, Ended> {
        let resources = resources.without(self.held)?;
        let size = instance.graph.size();
        // Tidying and pricing the whole word is worth doing only after several stretches.
        let mut work = if instance.is_counted { 0 } else { size * 12 };
        let budget = budget.saturating_add(work * 2);
        let (mut sweep, cost) = match self.sweep.take().filter(|&(_, cost)| cost <= best.cost) {
            Some((sweep, cost)) if !sweep.is_over() => (sweep, cost),
            last => {
                work += size * 3;
                let word = last.map_or_else(|| best.word.clone(), |(last, _)| last.word());
                (Sweep::new(instance, word), best.cost)
            }
        };
        while !sweep.is_over() && work <= budget && !resources.is_stopped() {
            work += self.solve_next_stretch(instance, &mut sweep, resources);
        }
        let mut new_cost = instance.offer(best, &sweep.word());
        if sweep.is_over() {
            self.sweeps += 1;
        } else {
            // With slots, a stretch sees only part of its surroundings and may make the word a
            // little dearer. The sweep goes on all the same, or it would never reach the end.
            new_cost = new_cost.min(cost);
        }
        self.sweep = Some((sweep, new_cost));
        let is_blocked =
            self.sweeps > self.last_with_pass + instance.beam_settings().stretches.len();
        if is_blocked { Err(self.obstacle) } else { Ok(work) }
    }

    fn bytes(&self) -> usize {
        self.held
    }
}
