//! A counted pass under way.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

use brushplan_core::Lists;

use super::dominance::select;
use super::expand::{Layer, expand};
use super::finishing::OpenTiers;
use super::ranking::Weights;
use super::table::LayerTable;
use super::track::{Child, Track};
use crate::graph::Word;
use crate::pass::{Pass, Report, Run, Style, Table};
use crate::price::Price;
use crate::resources::Resources;
use crate::simd::BLOCK;
use crate::technique::Technique;

pub struct CountedRun {
    pass: Pass,
    /// The pass's target, in pick-ups.
    target: usize,
    filter: Option<Arc<LayerTable>>,
    tiers: OpenTiers,
    track: Track,
    relaxed: Option<Track>,
    table: Option<LayerTable>,
    states: Vec<Child>,
    /// The parent and the color of every state after the first, layer by layer.
    parents: Lists<(u32, u32)>,
    /// No word through a state that was dropped, for any reason but dominance, is shorter.
    shortest_dropped: usize,
    /// Whether a state of the layer before had a pick-up that finishes its color.
    was_forced: bool,
    /// A certificate has no rule for [commuting](super::commuting).
    may_commute: bool,
    report: Report,
}

impl Run for CountedRun {
    fn advance(&mut self, budget: u64, resources: Resources) -> u64 {
        let before = self.report.work;
        self.report.work = before.max(self.pass.view.graph.size());
        while !self.report.is_over && self.report.work - before <= budget {
            self.report.is_over = self.deepen(resources).is_break();
        }
        self.report.layers = self.depth();
        let work_of_layer = self.report.work / self.depth().max(1) as u64;
        self.report.expected_work = work_of_layer.saturating_mul(self.target as u64);
        self.report.work - before
    }

    fn report(&self) -> &Report {
        &self.report
    }

    fn bytes(&self) -> usize {
        let tables = self.table.iter().chain(self.filter.as_deref());
        let tracks = std::iter::once(&self.track).chain(&self.relaxed);
        let children = self.states.len() * self.track.window.runs.len();
        tables.map(Table::bytes).sum::<usize>()
            + tracks.map(Track::bytes).sum::<usize>()
            + children * 2 * size_of::<Child>()
            + self.parents.bytes()
    }
}

impl CountedRun {
    pub fn new(pass: Pass) -> Self {
        let (graph, tiers) = (&pass.view.graph, &pass.view.tiers);
        let (target, filter) = (pass.target as usize, pass.filter::<LayerTable>());
        Self {
            target,
            tiers: OpenTiers::new(tiers),
            track: Track::new(graph),
            relaxed: filter.as_ref().map(|table| Track::new(&table.relaxation)),
            table: pass.tabulate.then(|| LayerTable::new(graph)),
            states: vec![Child { tiers: tiers.count() as u32, ..Child::default() }],
            parents: Lists::default(),
            shortest_dropped: target + 1,
            was_forced: false,
            may_commute: Technique::Commuting.is_on(),
            report: Report::default(),
            filter,
            pass,
        }
    }

    /// Runs a pass to its end for a certificate. It shows each layer, but for a last one that is
    /// empty or has painted everything.
    pub fn replay<E>(
        pass: Pass,
        resources: Resources,
        mut show: impl FnMut(&[Child]) -> Result<(), E>,
    ) -> Result<Report, E> {
        let mut run = Self { may_commute: false, ..Self::new(pass) };
        while run.deepen(resources).is_continue() {
            if run.states.iter().map(|state| state.tiers).min() > Some(0) {
                show(&run.states)?;
            }
        }
        Ok(run.report)
    }

    fn depth(&self) -> usize {
        self.parents.len()
    }

    fn deepen(&mut self, resources: Resources) -> ControlFlow<()> {
        let fewest_tiers = self.report_layer(resources)?;
        let children = self.expand(fewest_tiers, resources)?;
        let selection = select(&self.track, &children, self.pass.width, resources)?;
        self.report.work += selection.work + self.track.window.tasks.len() as u64 * 16 + 500;
        if let Some(tiers) = selection.least_dropped {
            self.shortest_dropped = self.shortest_dropped.min(self.depth() + 1 + tiers as usize);
            if self.pass.style.is_none() {
                return Break(());
            }
        }
        self.states = selection.kept;
        self.report.widest = self.report.widest.max(self.states.len());
        self.parents.push(self.states.iter().map(|state| (state.parent, state.color)));
        for track in std::iter::once(&mut self.track).chain(&mut self.relaxed) {
            track.advance(&self.states, resources);
        }
        if let Some(table) = &mut self.table {
            table.push(&self.track, self.states.iter().any(|state| state.tiers == 0));
        }
        Continue(())
    }

    /// Reports what this layer shows. Unless it is the last, gives the fewest tiers left to a state.
    fn report_layer(&mut self, resources: Resources) -> ControlFlow<(), u32> {
        let nearest = self.states.iter().enumerate().min_by_key(|(_, state)| state.tiers);
        let shortest = nearest.map_or(usize::MAX, |(_, state)| self.depth() + state.tiers as usize);
        self.report.bound = self.report.bound.max(self.shortest_dropped.min(shortest) as Price);
        match nearest.filter(|_| shortest <= self.target) {
            Some((state, Child { tiers: 0, .. })) => {
                self.report.word = Some(self.pass.view.forward(self.word_to(state)));
                self.report.table = self.table.take().map(|table| Arc::new(table) as _);
                self.report.is_complete = true;
            }
            Some(_) if self.bytes() > resources.memory => self.report.out_of_memory = true,
            Some((_, state)) => return Continue(state.tiers),
            None => self.report.is_complete = true,
        }
        Break(())
    }

    fn expand(&mut self, fewest_tiers: u32, resources: Resources) -> ControlFlow<(), Vec<Child>> {
        let pickups_left = self.target - self.depth() - 1;
        let Self { pass, filter, track, relaxed, .. } = self;
        let filter = filter.as_ref().zip(relaxed.as_ref());
        self.tiers.follow(&track.window);
        let layer = Layer {
            track,
            relaxed: relaxed.as_ref(),
            test: filter.and_then(|(table, relaxed)| table.test(&relaxed.window, pickups_left)),
            states: &self.states,
            tiers: &self.tiers,
            weights: Weights::new(
                pass.style.unwrap_or(Style::USUAL),
                &pass.view.heights,
                &track.window,
                fewest_tiers - 1,
            ),
            most_tiers: pickups_left as u32,
            // It clears a vector for each color, which only pays if states outnumber the colors.
            skip_out_of_turn: pass.style.is_none()
                && !self.was_forced
                && self.states.len() >= pass.view.graph.colors
                && self.may_commute,
            finish_colors: !pass.tabulate && Technique::FinishColors.is_on(),
        };
        let blocks: Vec<usize> = (0..self.states.len().div_ceil(BLOCK)).collect();
        let expansions = resources
            .map(&blocks, |&block| (!resources.is_stopped()).then(|| expand(&layer, block)));
        let count = expansions.iter().flatten().map(|expansion| expansion.children.len()).sum();
        let mut children = Vec::with_capacity(count);
        self.was_forced = expansions.iter().flatten().any(|expansion| expansion.was_forced);
        for expansion in expansions {
            let Some(expansion) = expansion else { return Break(()) };
            children.extend(expansion.children);
            track.rows.push(expansion.rows);
            if let Some(relaxed) = relaxed {
                relaxed.rows.extend(expansion.relaxed_rows);
            }
            self.report.work += expansion.work;
        }
        Continue(children)
    }

    fn word_to(&self, mut state: usize) -> Word {
        let mut word = vec![0; self.depth()];
        for (depth, color) in word.iter_mut().enumerate().rev() {
            let parent;
            (parent, *color) = self.parents[depth][state];
            state = parent as usize;
        }
        word
    }
}
