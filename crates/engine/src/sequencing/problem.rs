//! A problem with a from-to table, as a search over orders of its tasks.
//!
//! An *item* is a task, or a piece that stays whole. An order is a row of [`Visit`]s, and its price
//! follows from [`Sequencing::enter`] alone.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use brushplan_core::Lists;

use super::network::Network;
use crate::alphabet::Alphabet;
use crate::best::Best;
use crate::condense::condensed;
use crate::costs::ChangePrices;
use crate::graph::{Graph, Link, Word};
use crate::instance::{Instance, Part};
use crate::method::Subject;
use crate::model::CostModel;
use crate::price::{Price, Scale, UNREACHABLE};

/// The color in hand before the first step.
pub const START: u32 = u32::MAX;

/// An item, and the color in which it begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Visit {
    pub item: u32,
    pub color: u32,
}

/// What the visits so far have left on the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hand {
    pub color: u32,
    /// Only tasks with no color have been done in this color. They may not bring in a color of
    /// their own, so a task that has it must follow.
    pub is_idle: bool,
}

impl Hand {
    pub const EMPTY: Self = Self { color: START, is_idle: false };
}

/// A from-to table in the colors of one alphabet.
pub struct Changes {
    /// Each is the cheapest way through colors that may be passed. A forbidden one is `UNREACHABLE`.
    pub prices: ChangePrices,
    /// The price of the first step in each color.
    pub as_first: Vec<Price>,
    /// Whether a step in the color needs no task.
    pub may_pass: Vec<bool>,
    pub loaded: Option<u32>,
    pub scale: Scale,
}

pub struct Sequencing {
    /// The tasks as the searches for words know them, with three for each piece, and with barriers.
    pub tasks: Graph,
    pub alphabet: Alphabet,
    /// The items, with their letters as colors. A step here needs a later pick-up in any color.
    pub items: Graph,
    /// The task of each item. For a piece it is the middle one.
    pub task_of: Vec<u32>,
    barrier: Option<u32>,
    /// The stage of each item. No rule of `items` says what the stages do.
    stage_of: Vec<u32>,
    /// The items of each stage. Those are also its places in any order.
    pub stages: Vec<Range<usize>>,
    pub changes: Changes,
    /// The price of the changes inside pieces, which every order pays.
    pub inside: Price,
    /// Every legal order costs less. It stands as the cost of an order that is not legal.
    pub ceiling: Price,
    /// Whether a strict rule can part two items of one color.
    pub has_strict_rules: bool,
    pub has_colorless: bool,
    /// Whether some item can be done in several colors.
    pub has_choices: bool,
    /// For each letter, the colors in which its items can begin.
    entries: Lists<u32>,
    /// The search's memory, of which the network may take a part.
    pub memory: usize,
    network: OnceLock<Option<Arc<Network>>>,
}

impl Subject for Sequencing {
    type Letter = Visit;

    fn size(&self) -> u64 {
        self.items.size()
    }
}

impl Sequencing {
    pub fn new(
        tasks: Graph,
        alphabet: Alphabet,
        barrier: Option<u32>,
        changes: Changes,
        memory: usize,
    ) -> Self {
        let mut entries = Lists::default();
        for letter in 0..alphabet.len() as u32 {
            match (alphabet.set(letter), alphabet.piece(letter)) {
                (Some([]), _) => entries.push(0..alphabet.colors as u32),
                (Some(set), _) => entries.push(set.iter().copied()),
                (_, Some(run)) => entries.push([run[0]]),
                _ => entries.push([letter]),
            }
        }
        let (items, task_of) = items_of(&tasks, &alphabet, barrier);
        let stages = stages_of(&tasks, &task_of, barrier);
        let stage_of =
            (0..).zip(&stages).flat_map(|(stage, items)| items.clone().map(move |_| stage));
        let runs = items.color.iter().filter_map(|&letter| alphabet.piece(letter));
        let inner =
            runs.flat_map(|run| run.windows(2)).map(|pair| changes.prices.of(pair[0], pair[1]));
        let allowed = changes.prices.cells().iter().filter(|&&price| price < UNREACHABLE);
        let dearest =
            allowed.chain(changes.as_first.iter().filter(|&&price| price < UNREACHABLE)).max();
        let most_steps = (tasks.len() + alphabet.pieces.item_count()) as Price;
        let most_cost =
            changes.scale.units(dearest.copied().unwrap_or(0)).saturating_mul(most_steps);
        Self {
            inside: inner.fold(0, |sum, price| (sum + price).min(UNREACHABLE)),
            ceiling: most_cost.min(changes.scale.units(UNREACHABLE) / 4) + 1,
            has_strict_rules: (0..items.len())
                .any(|v| items.after[v].iter().any(|link| link.is_step())),
            has_colorless: items.color.iter().any(|&letter| alphabet.set(letter) == Some(&[])),
            has_choices: items.color.iter().any(|&letter| alphabet.set(letter).is_some()),
            network: OnceLock::new(),
            stage_of: stage_of.collect(),
            stages,
            barrier,
            tasks,
            alphabet,
            items,
            task_of,
            changes,
            entries,
            memory,
        }
    }

    pub fn colors(&self) -> usize {
        self.alphabet.colors
    }

    #[inline]
    pub fn stage_of(&self, item: u32) -> usize {
        self.stage_of[item as usize] as usize
    }

    /// The same tasks for a search for words. Its colors have the same numbers.
    pub fn as_words(&self, model: Arc<dyn CostModel>) -> Part {
        let mut graph = condensed(&self.tasks, &self.alphabet, self.barrier);
        let colors = Vec::from_iter(0..self.colors() as u32);
        let (alphabet, letters) = self.alphabet.renumber(&mut graph, &colors);
        Part { instance: Instance::new(graph, alphabet, model, self.changes.scale, 0), letters }
    }

    /// The colors in which an item can begin.
    #[inline]
    pub fn colors_of(&self, item: u32) -> &[u32] {
        &self.entries[self.items.color[item as usize] as usize]
    }

    pub fn is_piece(&self, item: u32) -> bool {
        self.alphabet.is_piece(self.items.color[item as usize])
    }

    /// The color in which a visit ends.
    #[inline]
    pub fn exit(&self, visit: Visit) -> u32 {
        self.alphabet
            .ends_of(self.items.color[visit.item as usize])
            .map_or(visit.color, |ends| ends.1)
    }

    /// The price of a new step in `to`.
    #[inline]
    pub fn change(&self, from: u32, to: u32) -> Price {
        if from == START {
            self.changes.as_first[to as usize]
        } else {
            self.changes.prices.of(from, to)
        }
    }

    /// The same, but free if `to` is in hand.
    #[inline]
    pub fn link(&self, from: u32, to: u32) -> Price {
        if from == to { 0 } else { self.change(from, to) }
    }

    /// The price of a visit, and what it leaves in hand. `is_barred` says that a strict rule keeps
    /// it out of the step under way.
    #[inline]
    pub fn enter(&self, hand: Hand, visit: Visit, is_barred: bool) -> (Price, Hand) {
        let stays = hand.color == visit.color;
        let price = match stays {
            true if !is_barred => 0,
            false if hand.is_idle => UNREACHABLE,
            _ => self.change(hand.color, visit.color),
        };
        let is_idle = self.has_colorless
            && self.alphabet.set(self.items.color[visit.item as usize]) == Some(&[])
            && !self.changes.may_pass[visit.color as usize]
            && match hand.color {
                START => self.changes.loaded != Some(visit.color),
                _ => hand.is_idle || !stays,
            };
        (price, Hand { color: self.exit(visit), is_idle })
    }

    /// What the searches that cannot leave a forbidden change out charge for it.
    pub fn penalty(&self) -> Price {
        let Changes { scale, .. } = self.changes;
        let most = scale.units(UNREACHABLE)
            / (4 * (self.tasks.len() + self.alphabet.pieces.item_count()) as Price);
        scale.least_price(self.ceiling.min(most))
    }

    /// Follows an order, and tells `each` of every visit whether it begins a step. Returns the
    /// order's price, or `None` if it breaks a rule.
    fn replay(&self, order: &[Visit], mut each: impl FnMut(Visit, bool)) -> Option<Price> {
        const NOT_YET: u32 = u32::MAX;
        let mut ended_in = vec![NOT_YET; self.items.len()];
        let (mut hand, mut step, mut total) = (Hand::EMPTY, 0, self.inside);
        for (place, &visit) in order.iter().enumerate() {
            if self.stage_of(visit.item) != self.stage_of(place as u32) {
                return None;
            }
            let mut is_barred = false;
            for link in &self.items.before[visit.item as usize] {
                if ended_in[link.task()] == NOT_YET {
                    return None;
                }
                is_barred |= link.is_step() && ended_in[link.task()] == step;
            }
            let begins_step = is_barred || hand.color != visit.color;
            let (price, next) = self.enter(hand, visit, is_barred);
            each(visit, begins_step);
            step += u32::from(begins_step) + u32::from(self.is_piece(visit.item));
            ended_in[visit.item as usize] = step;
            (hand, total) = (next, (total + price).min(UNREACHABLE));
        }
        Some(if hand.is_idle { UNREACHABLE } else { total })
    }

    /// An order with its cost and no bound, unless it breaks a rule.
    pub fn priced(&self, order: Vec<Visit>) -> Option<Best<Visit>> {
        let (scale, mut steps) = (self.changes.scale, 0);
        let price = self.replay(&order, |visit, begins_step| {
            let run = self.alphabet.piece(self.items.color[visit.item as usize]);
            steps += usize::from(begins_step) + run.map_or(0, |run| run.len() - 1);
        })?;
        // The price also counts the steps of the ways from one color to the next.
        if scale.has_steps() && price < UNREACHABLE {
            steps = scale.steps(price) as usize;
        }
        let cost = scale.units(price).min(self.ceiling);
        Some(Best { word: order, cost, steps, bound: 0, fewest_steps: 0 })
    }

    /// Takes an order of all items if it keeps the rules and is better.
    pub fn offer(&self, best: &mut Best<Visit>, order: Vec<Visit>) {
        if let Some(offered) = self.priced(order) {
            best.merge(offered);
        }
    }

    /// The word of an order, and for each task the place in it before which it is not done.
    pub fn word_of(&self, order: &[Visit]) -> (Word, Vec<u32>) {
        let (mut word, mut not_before) = (Word::new(), vec![0; self.tasks.len()]);
        self.replay(order, |visit, begins_step| {
            if begins_step {
                word.push(visit.color);
            }
            not_before[self.task_of[visit.item as usize] as usize] = word.len() as u32 - 1;
            if self.is_piece(visit.item) {
                word.extend([self.items.color[visit.item as usize], self.exit(visit)]);
            }
        });
        (word, not_before)
    }

    /// The order in which `word` does the items, given the place of each task.
    pub fn order_of(&self, word: &[u32], places: &[u32]) -> Vec<Visit> {
        let place = |item: u32| places[self.task_of[item as usize] as usize] as usize;
        let items = (0..self.items.len() as u32).map(|item| (place(item), item));
        let visit = |item: u32| match self.colors_of(item) {
            &[color] => Visit { item, color },
            _ => Visit { item, color: word[place(item)] },
        };
        Lists::grouped(word.len(), items).into_items().into_iter().map(visit).collect()
    }

    /// The network of its changes, unless it is too large or has tasks with no color.
    pub fn network(&self) -> Option<&Arc<Network>> {
        self.network.get_or_init(|| Network::new(self).map(Arc::new)).as_ref()
    }
}

/// The items between each two barriers, where there are any.
fn stages_of(tasks: &Graph, task_of: &[u32], barrier: Option<u32>) -> Vec<Range<usize>> {
    let barriers = (0..tasks.len() as u32).filter(|&v| Some(tasks.color[v as usize]) == barrier);
    let mut ends = vec![0];
    ends.extend(barriers.map(|v| task_of.partition_point(|&task| task < v)));
    ends.push(task_of.len());
    ends.dedup();
    ends.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

/// Joins the three tasks of each piece, leaves the barriers out, and keeps as steps only the rules
/// that part one color.
fn items_of(tasks: &Graph, alphabet: &Alphabet, barrier: Option<u32>) -> (Graph, Vec<u32>) {
    let is_barrier = |v: usize| Some(tasks.color[v]) == barrier;
    let is_piece = |v: usize| tasks.color.get(v).is_some_and(|&letter| alphabet.is_piece(letter));
    let is_end_of_piece = |v: usize| is_piece(v + 1) || is_piece(v.wrapping_sub(1));
    let task_of: Vec<u32> = (0..tasks.len() as u32)
        .filter(|&v| !is_end_of_piece(v as usize) && !is_barrier(v as usize))
        .collect();
    let mut item_of = vec![0; tasks.len()];
    for (item, &task) in task_of.iter().enumerate() {
        let first = task as usize - usize::from(is_piece(task as usize));
        item_of[first] = item;
    }
    let mut after = Lists::with_capacity(task_of.len(), tasks.after.item_count());
    for &task in &task_of {
        let last = task as usize + usize::from(is_piece(task as usize));
        after.push(tasks.after[last].iter().filter(|link| !is_barrier(link.task())).map(|link| {
            let shares = alphabet.can_share(tasks.color[last], tasks.color[link.task()]);
            Link::new(item_of[link.task()], link.is_step() && shares)
        }));
    }
    let letters = task_of.iter().map(|&task| tasks.color[task as usize]).collect();
    (Graph::new(letters, tasks.colors, after), task_of)
}
