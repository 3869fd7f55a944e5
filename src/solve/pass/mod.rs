//! One pass: a search by layers, in which layer `d` holds what `d` pick-ups can have painted.
//!
//! **Claim.** A pick-up may as well paint all that it can, so a state is a set of painted tasks and
//! its only choice is the next color.
//!
//! **Proof.** Painting a task sooner breaks no rule that leads from it.

mod dominance;
mod expand;
mod lanes;
mod ranking;
mod scan;
mod table;
mod tiers;
mod track;
mod window;

use expand::{Layer, expand};
use ranking::Weights;
pub use table::Table;
use tiers::TierWatch;
use track::{Child, Track};

use super::crew::Crew;
use super::graph::{Lists, Word};
use super::technique::Technique;
use super::urgency::Urgency;
use super::view::View;

#[derive(Clone, Copy)]
pub struct Pass<'a> {
    pub view: &'a View,
    pub urgency: Urgency,
    /// Only words of at most this many pick-ups are of interest.
    pub target: usize,
    /// The most states in a layer.
    pub width: usize,
    /// A table of a relaxation, for this target or a higher one, from the other end.
    pub filter: Option<&'a Table>,
    /// Give up rather than drop a state for want of room.
    pub exact: bool,
    /// Keep the layers as a table. The pass must be exact.
    pub tabulate: bool,
}

#[derive(Default)]
pub struct Report {
    /// The shortest word found.
    pub word: Option<Word>,
    /// No word is shorter.
    pub bound: usize,
    /// Present if one was asked for and a word was found.
    pub table: Option<Table>,
    pub work: usize,
    pub widest: usize,
    pub out_of_memory: bool,
}

impl<'a> Pass<'a> {
    /// A pass of unlimited width.
    pub fn new(view: &'a View, target: usize) -> Self {
        Self {
            view,
            urgency: Urgency::USUAL,
            target,
            width: usize::MAX,
            filter: None,
            exact: false,
            tabulate: false,
        }
    }

    pub fn run(self, crew: Crew) -> Report {
        let (graph, all_tiers) = (&self.view.graph, self.view.tiers.count());
        let mut tiers = TierWatch::new(&self.view.tiers);
        let mut track = Track::new(graph);
        let mut shadow = self.filter.map(|table| Track::new(&table.shadow));
        let mut table = self.tabulate.then(|| Table::new(graph));
        let mut states = vec![Child { tiers: all_tiers as u32, ..Child::default() }];
        let mut trail: Lists<(u32, u32)> = Lists::default();
        let mut report = Report { bound: all_tiers, work: graph.size(), ..Report::default() };
        // No word through a state that was dropped, for any reason but dominance, is shorter.
        let mut least_dropped = self.target + 1;

        for depth in 0.. {
            let fewest = states.iter().map(|state| state.tiers as usize).min();
            let through_layer = fewest.map_or(usize::MAX, |tiers| depth + tiers);
            report.bound = report.bound.max(least_dropped.min(through_layer));
            if through_layer > self.target {
                break;
            }
            if let Some(finished) = states.iter().position(|state| state.tiers == 0) {
                report.word = Some(self.view.forward(word_to(&trail, finished)));
                report.table = table;
                break;
            }
            let bytes = trail.item_count() * 8
                + table.as_ref().map_or(0, |table| table.bytes)
                + self.filter.map_or(0, |table| table.bytes)
                + layer_bytes(&track)
                + shadow.as_ref().map_or(0, layer_bytes);
            report.out_of_memory = bytes > crew.memory;
            if report.out_of_memory {
                break;
            }

            tiers.follow(&track.window);
            let fewest_tiers = (through_layer - depth - 1) as u32;
            let layer = Layer {
                track: &track,
                shadow: shadow.as_ref(),
                test: self.filter.zip(shadow.as_ref()).and_then(|(table, shadow)| {
                    table.test(&shadow.window, self.target - depth - 1)
                }),
                states: &states,
                tiers: &tiers,
                weights: Weights::new(
                    self.urgency,
                    &self.view.heights,
                    &track.window,
                    fewest_tiers,
                ),
                most_tiers: (self.target - depth - 1) as u32,
                finish_colors: !self.tabulate && Technique::FinishColors.is_on(),
            };
            let blocks: Vec<usize> = (0..track.carried.len()).collect();
            let expansions =
                crew.map(&blocks, |&block| (!crew.is_stopped()).then(|| expand(&layer, block)));
            let Some(expansions) = expansions.into_iter().collect::<Option<Vec<_>>>() else {
                break;
            };
            let mut children =
                Vec::with_capacity(expansions.iter().map(|e| e.children.len()).sum());
            for expansion in expansions {
                children.extend(expansion.children);
                track.rows.push(expansion.rows);
                shadow
                    .iter_mut()
                    .zip(expansion.shadow_rows)
                    .for_each(|(track, rows)| track.rows.push(rows));
                report.work += expansion.work;
            }

            let Some(selection) = dominance::select(&track, &mut children, self.width, crew) else {
                break;
            };
            report.work += selection.work + track.window.tasks.len() * 16 + 500;
            if let Some(tiers) = selection.least_dropped {
                least_dropped = least_dropped.min(depth + 1 + tiers as usize);
                if self.exact {
                    break;
                }
            }
            states = selection.kept;
            report.widest = report.widest.max(states.len());
            trail.push(states.iter().map(|state| (state.parent, state.color)));
            for track in std::iter::once(&mut track).chain(&mut shadow) {
                track.carry(&states, crew);
                track.advance();
            }
            if let Some(table) = &mut table {
                table.push(&track, states.iter().any(|state| state.tiers == 0));
            }
        }
        report
    }
}

/// What expanding a layer and selecting its children may hold at once.
fn layer_bytes(track: &Track) -> usize {
    let (states, window) = (track.carried.len() * lanes::BLOCK, &track.window);
    let children = track.states * window.runs.len();
    states * window.words() * 8 * 8 + children * 2 * size_of::<Child>()
}

fn word_to(trail: &Lists<(u32, u32)>, mut state: usize) -> Word {
    let mut word = vec![0; trail.len()];
    for (depth, color) in word.iter_mut().enumerate().rev() {
        let parent;
        (parent, *color) = trail[depth][state];
        state = parent as usize;
    }
    word
}
