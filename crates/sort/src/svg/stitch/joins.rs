//! What the file gains and loses between the objects of a new order: trims and stops.

use std::cell::OnceCell;

use brushplan_core::FindingKind::Changed;
use brushplan_core::{Finding, Setting, counted};
use hashbrown::HashSet;

use super::Sewing;
use super::needles::fabric_stops;
use super::reach::THREAD_MM;
use super::thread::{Sewn, sewn};
use crate::artwork::fabric::{missing_stops, needless_stops};
use crate::artwork::ink::{Ink, InkIndex, Patch};
use crate::artwork::options::pixels;
use crate::artwork::{Artwork, Order, SortOptions};
use crate::svg::coat::Coat;
use crate::svg::naming::listed;
use crate::svg::source::{Element, is_shape};

/// A new jump that is longer than this leaves a thread that most people would cut.
const LONG_JUMP_MM: f64 = 5.0;

pub(crate) struct Joins<'j, 'a> {
    sewing: &'j Sewing<'a>,
    /// The coat of each task.
    tasks: Vec<Sewn<'j, 'a>>,
    /// For each task, its pick-up in the source.
    blocks: Vec<usize>,
    trim_over: Option<f32>,
    has_needles: bool,
    inks: OnceCell<InkIndex>,
}

/// The changes to a file's commands, and what to tell the user.
#[derive(Default)]
pub(crate) struct Commands<'a> {
    /// The tasks that get a trim after them.
    pub trims: Vec<usize>,
    /// The tasks that get a stop after them.
    pub stops: Vec<usize>,
    /// The objects that lose their stop.
    pub unstopped: Vec<Element<'a>>,
    /// The elements that draw those stops.
    pub symbols: Vec<Element<'a>>,
    pub notes: Vec<Finding>,
}

impl Commands<'_> {
    pub fn adds_any(&self) -> bool {
        !self.trims.is_empty() || !self.stops.is_empty()
    }
}

impl<'j, 'a> Joins<'j, 'a> {
    pub fn new(
        sewing: &'j Sewing<'a>,
        coats: &'j [Coat<'a>],
        artwork: &Artwork,
        options: &SortOptions,
    ) -> Self {
        Self {
            sewing,
            tasks: sewn(coats),
            blocks: artwork.color_blocks(),
            trim_over: options.trim_over,
            has_needles: options.has_needles(),
            inks: OnceCell::new(),
        }
    }

    /// Whether two units are new neighbours that get no trim for the way between them, and are
    /// joined by a stitch over another color. `places` are those of the units in the order.
    pub fn crosses(&self, artwork: &Artwork, pair: [usize; 2], places: &[usize]) -> bool {
        let [earlier, later] = pair;
        if !self.are_new_neighbours(artwork, pair) || self.is_trimmed(artwork, pair) {
            return false;
        }
        let ends = self.last(artwork, earlier).zip(self.first(artwork, later));
        let Some(stitch) = ends.and_then(|(from, to)| self.sewing.link(from, to)) else {
            return false;
        };
        let ink = Ink::new(Patch::of_lines([stitch], pixels(THREAD_MM)));
        let inks =
            self.inks.get_or_init(|| InkIndex::new(artwork.units.iter().map(|unit| &unit.ink)));
        let thread = artwork.tasks[artwork.units[later].tasks.start].color;
        inks.overlapping(&ink, |unit| &artwork.units[unit].ink).into_iter().any(|unit| {
            let mut tasks = artwork.tasks[artwork.units[unit].tasks.clone()].iter();
            tasks.any(|task| task.color != thread) && places[unit] < places[earlier]
        })
    }

    pub fn commands(&self, artwork: &Artwork, order: &Order) -> Commands<'a> {
        let mut commands = Commands::default();
        let needless =
            needless_stops(&artwork.units, order, |unit| self.has_own_stop(artwork, unit));
        commands.unstopped =
            needless.iter().filter_map(|&unit| Some(self.last(artwork, unit)?.0.owner)).collect();
        commands.symbols = commands
            .unstopped
            .iter()
            .flat_map(|&object| self.sewing.stop_symbols(object))
            .collect();
        if !needless.is_empty() {
            let stops = counted(needless.len(), "stop");
            commands
                .notes
                .push(Changed.says(format!("removed {stops} that designs side by side now share")));
        }
        self.add_trims(artwork, order, &needless.into_iter().collect(), &mut commands);
        if self.has_needles {
            self.add_stops(artwork, order, &mut commands);
        }
        commands
    }

    /// A warning for a file that stays as it came, if it needs stops that it does not have.
    pub fn on_unwritten(&self, artwork: &Artwork) -> Option<Finding> {
        let is_due = self.has_needles && !artwork.color_stops.is_empty();
        is_due.then(|| no_stop_at("the fabric steps"))
    }

    /// `unstopped` are the units that lose their stop.
    fn add_trims(
        &self,
        artwork: &Artwork,
        order: &Order,
        unstopped: &HashSet<usize>,
        commands: &mut Commands<'a>,
    ) {
        let mut places = vec![0; order.units.len()];
        order.units.iter().enumerate().for_each(|(place, &unit)| places[unit] = place);
        let sewn: Vec<usize> = order
            .units
            .iter()
            .copied()
            .filter(|&unit| self.last(artwork, unit).is_some())
            .collect();
        let mut long_jumps = 0;
        for pair in sewn.windows(2).map(|pair| [pair[0], pair[1]]) {
            let is_due = if unstopped.contains(&pair[0]) {
                // A stop is removed only inside a pick-up, so the thread would run on.
                let owner = self.last(artwork, pair[0]).map(|(coat, _)| coat.owner);
                owner.is_some_and(|owner| !self.sewing.stitches[owner].trims)
            } else if self.are_new_neighbours(artwork, pair) {
                let is_due = self.is_trimmed(artwork, pair) || self.crosses(artwork, pair, &places);
                if !is_due && jump(artwork, pair) > pixels(LONG_JUMP_MM).into() {
                    long_jumps += 1;
                }
                is_due
            } else {
                false
            };
            if is_due {
                commands.trims.push(artwork.units[pair[0]].tasks.end - 1);
            }
        }
        if !commands.trims.is_empty() {
            commands
                .notes
                .push(Changed.says(format!("added {}", counted(commands.trims.len(), "trim"))));
        }
        if self.trim_over.is_none() && long_jumps > 0 {
            let effect = format!("would cut the thread at {}", counted(long_jumps, "new jump"));
            let length = Setting::TrimOver.to(format!("{LONG_JUMP_MM}mm"));
            commands.notes.push(Finding::hint(length, effect, None));
        }
    }

    fn add_stops(&self, artwork: &Artwork, order: &Order, commands: &mut Commands<'a>) {
        let (stops, missed) = fabric_stops(self.sewing, &self.tasks, artwork, order);
        if !stops.is_empty() {
            let stops = counted(stops.len(), "stop");
            commands.notes.push(Changed.says(format!(
                "added {stops} for fabric steps, since a machine with several needles changes \
                 them without stopping"
            )));
        }
        if !missed.is_empty() {
            let steps = format!("the fabric steps inside {}", listed(&missed));
            commands.notes.push(no_stop_at(&steps));
        }
        commands.stops = stops;
    }

    fn first(&self, artwork: &Artwork, unit: usize) -> Option<Sewn<'j, 'a>> {
        self.tasks[artwork.units[unit].tasks.clone()].first().copied()
    }

    fn last(&self, artwork: &Artwork, unit: usize) -> Option<Sewn<'j, 'a>> {
        self.tasks[artwork.units[unit].tasks.clone()].last().copied()
    }

    /// Whether a unit ends with a stop that can be removed with no effect on a clone.
    fn has_own_stop(&self, artwork: &Artwork, unit: usize) -> bool {
        self.last(artwork, unit).is_some_and(|(&Coat { owner, .. }, _)| {
            let is_used = |node| !self.sewing.index.users_of(node).is_empty();
            is_shape(owner) && self.sewing.stops_after(owner) && !owner.ancestors().any(is_used)
        })
    }

    /// Whether the thread runs on from one unit to the other, and did not in the source.
    fn are_new_neighbours(&self, artwork: &Artwork, [earlier, later]: [usize; 2]) -> bool {
        let Some((from, to)) = self.last(artwork, earlier).zip(self.first(artwork, later)) else {
            return false;
        };
        let is_new = artwork.units[earlier].tasks.end != artwork.units[later].tasks.start;
        is_new && from.1.color == to.1.color && !self.sewing.is_cut_after(from.0.owner)
    }

    /// Whether new neighbours get a trim. Unless the user gave a length, they do if a change of
    /// thread lay between them, since that cut it.
    fn is_trimmed(&self, artwork: &Artwork, [earlier, later]: [usize; 2]) -> bool {
        if let Some(longest) = self.trim_over {
            return jump(artwork, [earlier, later]) > longest.into();
        }
        self.blocks[artwork.units[earlier].tasks.end - 1]
            != self.blocks[artwork.units[later].tasks.start]
    }
}

fn no_stop_at(steps: &str) -> Finding {
    missing_stops(&format!("no stop could be added to {steps}"), "add the stops in Ink/Stitch")
}

fn jump(artwork: &Artwork, [earlier, later]: [usize; 2]) -> f64 {
    let ends = artwork.units[earlier].ends.zip(artwork.units[later].ends);
    ends.map_or(0.0, |([_, exit], [entry, _])| exit.distance(entry))
}
