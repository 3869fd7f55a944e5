//! A graph with its prices: what every method works on.

use std::sync::{Arc, OnceLock};

use crate::alphabet::Alphabet;
use crate::best::Best;
use crate::certificate::{Notes, Reason};
use crate::color_bound::Tiers;
use crate::costs::Count;
use crate::graph::{Graph, Word};
use crate::model::{Additivity, CostModel, Ends};
use crate::pass::{BeamSettings, Context, Pass, Report, Run};
use crate::price::{Price, Scale};
use crate::resources::{Ended, Resources};
use crate::tally::Tally;
use crate::timeline::{tidied, without_idle_letters};
use crate::view::{Direction, View};
use crate::{counted_pass, first_plan, priced_pass};

pub struct Instance {
    pub graph: Graph,
    pub alphabet: Alphabet,
    pub model: Arc<dyn CostModel>,
    pub scale: Scale,
    /// What one of its units of cost is worth in the scale that it was made with.
    pub unit: Price,
    /// Whether every task has one color, no task is in a piece, and a word costs its length.
    pub is_counted: bool,
    /// Whatever raises its bound adds the reason here, for a certificate.
    pub notes: Notes,
    views: [OnceLock<Arc<View>>; 2],
    /// The memory that making a view may take for a moment.
    scratch: usize,
}

/// An instance made of some of the tasks of another.
pub struct Part {
    pub instance: Instance,
    /// For each of its letters, that of the whole. They rise.
    pub letters: Vec<u32>,
}

impl Part {
    pub fn word_from_whole(&self, word: &[u32]) -> Word {
        word.iter().filter_map(|old| Some(self.letters.binary_search(old).ok()? as u32)).collect()
    }

    pub fn word_in_whole(&self, word: &[u32]) -> Word {
        word.iter().map(|&letter| self.letters[letter as usize]).collect()
    }
}

impl Instance {
    pub fn counted(graph: Graph, scratch: usize) -> Self {
        Self {
            alphabet: Alphabet::of_colors(graph.colors),
            graph,
            model: Arc::new(Count),
            scale: Scale::COUNT,
            unit: 1,
            is_counted: true,
            notes: Notes::default(),
            views: Default::default(),
            scratch,
        }
    }

    /// Where all pick-ups have one price, the fewest are the cheapest, so the instance is counted.
    pub fn new(
        graph: Graph,
        alphabet: Alphabet,
        model: Arc<dyn CostModel>,
        scale: Scale,
        scratch: usize,
    ) -> Self {
        let counted = Self::counted(graph, scratch);
        match uniform_cost(&alphabet, &*model, scale) {
            Some(unit) if alphabet.is_plain() => Self { unit, ..counted },
            _ => Self { alphabet, model, scale, is_counted: false, ..counted },
        }
    }

    pub fn with_notes(self, notes: Notes) -> Self {
        Self { notes, ..self }
    }

    /// The same prices on a graph with the same letters.
    pub fn with_graph(&self, graph: Graph, scratch: usize) -> Self {
        Self::new(graph, self.alphabet.clone(), Arc::clone(&self.model), self.scale, scratch)
            .with_notes(self.notes.fresh())
    }

    /// The same prices on a graph whose color `k` is this one's `colors[k]`.
    pub fn with_colors(&self, graph: Graph, colors: &[u32], scratch: usize) -> Self {
        let model = self.model.part(colors, None).into();
        Self::new(graph, Alphabet::of_colors(colors.len()), model, self.scale, scratch)
            .with_notes(self.notes.fresh())
    }

    /// The same prices on some of the tasks, with only the letters that they need.
    pub fn part(&self, mut graph: Graph, scratch: usize) -> Part {
        let (alphabet, letters) = self.alphabet.renumber(&mut graph, &[]);
        let model = self.model.part(&letters[..alphabet.colors], None).into();
        let instance = Self::new(graph, alphabet, model, self.scale, scratch);
        Part { instance: instance.with_notes(self.notes.fresh()), letters }
    }

    /// The same for the tasks of a stretch of a word, which has `pickups`. Its costs count steps too.
    pub fn stretch(&self, mut graph: Graph, pickups: &[u32], ends: &Ends, scratch: usize) -> Part {
        let extra = [pickups, &ends.start, &ends.end].concat();
        let (alphabet, letters) = self.alphabet.renumber(&mut graph, &extra);
        let model = self.model.part(&letters[..alphabet.colors], Some(ends)).into();
        let scale = self.scale.breaking_ties();
        Part { instance: Self::new(graph, alphabet, model, scale, scratch), letters }
    }

    pub fn view(&self, direction: Direction) -> &Arc<View> {
        self.views[direction as usize]
            .get_or_init(|| self.view_of(&self.graph, direction, self.scratch))
    }

    /// A view of some of its tasks, made within `memory`.
    pub fn view_of(&self, part: &Graph, direction: Direction, memory: usize) -> Arc<View> {
        // The proof of covering needs every task to have one color.
        View::new(part, direction, if self.alphabet.has_sets() { 0 } else { memory })
    }

    /// What its views hold once both are made.
    pub fn view_bytes(&self) -> usize {
        2 * View::bytes(&self.graph)
    }

    pub fn begin(&self, pass: Pass, resources: Resources) -> Result<Box<dyn Run>, Ended> {
        self.model.begin(pass, Context { alphabet: &self.alphabet, scale: self.scale, resources })
    }

    pub fn beam_settings(&self) -> &'static BeamSettings {
        if self.is_counted { &counted_pass::BEAMS } else { &priced_pass::BEAMS }
    }

    /// The least that a pick-up of `color` costs, if the color is not loaded.
    pub fn way_in(&self, color: u32) -> Price {
        self.scale.units(self.model.way_in(color))
    }

    /// The number of colors that the machine holds at once.
    pub fn capacity(&self) -> usize {
        self.model.slots().map_or(1, |(slots, _)| slots)
    }

    /// A valid word with its cost, and no bound.
    pub fn priced(&self, word: Word) -> Best {
        let pickups = self.alphabet.pickups(&word);
        let price = self.model.price(&pickups);
        // The price also counts the steps of the ways from one color to the next.
        let steps =
            if self.scale.has_steps() { self.scale.steps(price) as usize } else { pickups.len() };
        Best { word, cost: self.scale.units(price), steps, bound: 0, fewest_steps: 0 }
    }

    /// Tidies a word and takes it if it is better. Returns what it costs. The word must keep the
    /// graph's rules, but its pieces need not be in place.
    pub fn offer(&self, best: &mut Best, word: &[u32]) -> Price {
        let word = match self.is_counted {
            true if word.len() >= best.steps => return word.len() as Price,
            true => without_idle_letters(&self.graph, &self.alphabet, word),
            false => tidied(&self.graph, &self.alphabet, word),
        };
        // Pricing a long word on slots with unequal costs is slow.
        if word == best.word {
            return best.cost;
        }
        let offered = self.priced(word);
        let cost = offered.cost;
        best.merge(offered);
        cost
    }

    /// Learns from a pass over the whole graph. Returns the cost of its word, if it found one.
    pub fn learn(&self, best: &mut Best, report: &Report) -> Option<Price> {
        best.raise_bound(report.bound);
        report.word.as_ref().map(|word| self.offer(best, word))
    }

    /// The greedy word, with the bounds that counting gives.
    pub fn first(&self) -> Best {
        if self.is_counted {
            let heights = self.graph.heights();
            let best = self.priced(first_plan::counted(&self.graph, &heights));
            let mut fewest_steps = heights.into_iter().max().unwrap_or(0) as usize;
            if fewest_steps < best.steps {
                fewest_steps = fewest_steps.max(Tiers::new(&self.graph).count());
            }
            self.notes.add(fewest_steps as Price, || Reason::Tiers);
            return Best { bound: fewest_steps as Price, fewest_steps, ..best };
        }
        let fixed = self.with_fixed_colors();
        let word = first_plan::priced(&fixed, &self.alphabet, &*self.model);
        let mut best = self.priced(tidied(&self.graph, &self.alphabet, &word));
        self.offer(&mut best, &first_plan::counted(&fixed, &fixed.heights()));
        self.count(&mut best);
        best
    }

    /// The proved optimum, if the instance is counted and small enough to need no pass.
    pub fn solve_tiny(&self, widest: usize) -> Option<Best> {
        if !self.is_counted {
            return None;
        }
        let word = first_plan::solve_tiny(&self.graph, widest)?;
        let (cost, steps) = (word.len() as Price, word.len());
        self.notes.add(cost, || Reason::Pass(Direction::Forward));
        Some(Best { word, cost, steps, bound: cost, fewest_steps: steps })
    }

    /// The graph with one color chosen for each task that has a choice.
    pub fn with_fixed_colors(&self) -> Graph {
        first_plan::with_fixed_colors(&self.graph, &self.alphabet, &*self.model)
    }

    /// Raises the bounds to what the tiers and the longest chain show.
    pub fn count(&self, best: &mut Best) {
        let Self { graph, alphabet, model, .. } = self;
        let shares = model.shares(graph, &Tiers::new(graph), alphabet);
        let (tally, heights) = (Tally::new(&shares), graph.heights());
        let below = |&v: &usize| {
            graph.after[v].iter().max_by_key(|w| heights[w.task()] + w.gap()).map(|w| w.task())
        };
        let highest = (0..graph.len()).max_by_key(|&v| heights[v]);
        let mut chain: Vec<u32> =
            std::iter::successors(highest, below).map(|v| graph.color[v]).collect();
        let pieces = chain.iter().filter(|&&label| alphabet.is_piece(label)).count();
        let longest = highest.map_or(0, |v| heights[v] as usize) - pieces;
        chain.retain(|&label| alphabet.set(label).is_none());
        let mut chain = alphabet.pickups(&chain).into_owned();
        chain.dedup();
        best.fewest_steps = best.fewest_steps.max(tally.pickups()).max(longest).max(chain.len());
        best.raise_bound(self.scale.units(model.first_bound(&tally, best.fewest_steps, &chain)));
    }

    /// The bound from the tiers alone, for a plan of at least `steps`. It holds even if leaving a
    /// pick-up out can raise a price.
    pub fn bound_by_tally(&self, steps: usize) -> Price {
        let shares = self.model.shares(&self.graph, &Tiers::new(&self.graph), &self.alphabet);
        self.scale.units(self.model.first_bound(&Tally::new(&shares), steps, &[]))
    }

    /// Where all pick-ups have one price, the bound on the cost is one on the steps too.
    pub fn fewest_steps(&self, best: &Best) -> usize {
        let each = match self.is_counted {
            true => Some(1),
            false => uniform_cost(&self.alphabet, &*self.model, self.scale),
        };
        best.fewest_steps.max(each.map_or(0, |each| (best.bound + each - 1) / each) as usize)
    }
}

/// What each pick-up costs, if all cost the same and are not free.
fn uniform_cost(alphabet: &Alphabet, model: &dyn CostModel, scale: Scale) -> Option<Price> {
    let mut costs = (0..alphabet.colors as u32).map(|color| scale.units(model.way_in(color)));
    let first = costs.next().filter(|&cost| cost > 0)?;
    (model.additivity() == Additivity::Pickups && costs.all(|cost| cost == first)).then_some(first)
}
