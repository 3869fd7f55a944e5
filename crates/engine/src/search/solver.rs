//! The whole search of an instance: [reductions](crate::reduce) where they are sound and
//! pay, and then rounds on the components of what is left.

use std::sync::Arc;

use brushplan_core::Progress;

use super::driver::Driver;
use super::rounds::Lineup;
use crate::best::Best;
use crate::certificate::Reason;
use crate::instance::Instance;
use crate::model::Additivity;
use crate::price::Price;
use crate::reduce::Reduced;
use crate::resources::Resources;
use crate::technique::Technique;

pub struct Solver {
    instance: Arc<Instance>,
    first: Best,
    reduction: Option<Reduction>,
    /// It searches the reduced instance, if there is one.
    driver: Driver,
}

struct Reduction {
    reduced: Reduced,
    /// The cost of the solitary tasks that were taken out.
    taken_out: Price,
    /// What a unit of the reduced instance is worth.
    unit: Price,
}

impl Solver {
    pub fn new(instance: Arc<Instance>, first: Best, lineup: Lineup, resources: Resources) -> Self {
        let reduces = instance.model.additivity() == Additivity::Pickups
            && instance.alphabet.is_plain()
            && Reduced::pays_on(&instance.graph)
            && Technique::Reductions.is_on();
        let Some(reduced) = reduces
            .then(|| Reduced::new(&instance.graph, instance.notes.are_kept(), resources))
            .flatten()
        else {
            let driver = Driver::new(Arc::clone(&instance), first.clone(), lineup, resources);
            return Self { instance, first, reduction: None, driver };
        };
        let (colors, solitary) = reduced.original_colors(&instance.graph);
        let taken_out: Price = solitary.iter().map(|&color| instance.way_in(color)).sum();
        let rest = instance.with_colors(reduced.graph.clone(), &colors, 0);
        let (unit, mut first_of_rest) = (rest.unit, rest.first());
        first_of_rest.raise_bound((first.bound - taken_out) / unit);
        let driver =
            Driver::new(Arc::new(rest), first_of_rest, lineup, resources.less(reduced.bytes()));
        Self { instance, first, reduction: Some(Reduction { reduced, taken_out, unit }), driver }
    }

    /// Whether a round can still achieve anything.
    pub fn is_open(&self) -> bool {
        self.driver.is_open()
    }

    pub fn met_memory_limit(&self) -> bool {
        self.driver.met_memory_limit
    }

    pub fn bytes(&self) -> usize {
        self.reduced_bytes() + self.driver.bytes()
    }

    fn reduced_bytes(&self) -> usize {
        self.reduction.as_ref().map_or(0, |reduction| reduction.reduced.bytes())
    }

    /// Returns the work that the round was given.
    pub fn round(&mut self, resources: Resources) -> u64 {
        self.driver.round(resources.less(self.reduced_bytes()))
    }

    pub fn progress(&self) -> Progress {
        let now = self.driver.progress();
        let Some(Reduction { reduced, .. }) = &self.reduction else { return now };
        let mut pickups = now.pickups + reduced.solitary;
        if self.instance.is_counted {
            pickups = pickups.min(self.first.steps);
        }
        let lower_bound = self.first.fewest_steps.max(now.lower_bound + reduced.solitary);
        Progress::new(pickups, lower_bound)
    }

    /// The same with the cost, unless that is the count. It takes a sweep over the graph.
    pub fn progress_with_cost(&self) -> Progress {
        match self.instance.is_counted {
            true => self.progress(),
            false => self.best().progress_with_cost(self.instance.scale),
        }
    }

    /// Adds what the search has proved to the instance's notes.
    pub fn close_notes(&self) {
        let rest = self.driver.close_notes();
        if let Some(Reduction { reduced, taken_out, .. }) = &self.reduction {
            let steps = || reduced.steps.iter().flatten().cloned().collect();
            let bound = rest.best().0 + taken_out;
            self.instance.notes.add(bound, || Reason::Reduced(steps(), rest.clone()));
        }
    }

    pub fn best(&self) -> Best {
        let found = self.driver.best();
        let Some(Reduction { reduced, taken_out, unit }) = &self.reduction else { return found };
        let mut best = Best { fewest_steps: self.progress().lower_bound, ..self.first.clone() };
        best.raise_bound(found.bound * unit + taken_out);
        let restored = (found.cost * unit + taken_out, found.steps + reduced.solitary);
        if restored < (best.cost, best.steps) {
            self.instance.offer(&mut best, &reduced.restore(&self.instance.graph, &found.word));
        }
        best
    }
}
