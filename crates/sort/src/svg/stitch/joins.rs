//! What the file gains and loses between the objects of a new order: trims and stops.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use brushplan_core::FindingKind::Changed;
use brushplan_core::{Finding, FindingKind, Setting, counted};

use super::Sewing;
use super::commands::Commands;
use super::reach::THREAD_MM;
use super::thread::SewnMark;
use crate::artwork::fabric::{missing_stops, needless_stops};
use crate::artwork::ink::{Ink, InkIndex, Patch};
use crate::artwork::options::pixels;
use crate::artwork::{Artwork, Order};
use crate::svg::mark::Mark;
use crate::svg::naming::listed;
use crate::svg::source::is_shape;

/// A new jump that is longer than this leaves a thread that most people would cut.
const LONG_JUMP_MM: f64 = 5.0;

pub(crate) struct Joins<'a> {
    sewing: &'a Sewing<'a>,
    /// The mark of each task.
    tasks: Vec<SewnMark<'a>>,
    /// For each task, its pick-up in the source.
    blocks: Vec<usize>,
    inks: OnceCell<InkIndex>,
}

/// Where the thread runs on from one task to another, and did not in the source.
struct NewJump {
    from: usize,
    to: usize,
    length: f64,
    /// Unless the user gave a length, it is if a change of thread lay between them, and so cut it.
    is_trimmed: bool,
}

impl<'a> Joins<'a> {
    pub fn new(sewing: &'a Sewing<'a>, marks: &'a [Mark<'a>], artwork: &Artwork) -> Self {
        let blocks = artwork.color_blocks();
        Self { sewing, tasks: sewing.sewn(marks), blocks, inks: OnceCell::new() }
    }

    fn new_jump(&self, artwork: &Artwork, pair: [usize; 2]) -> Option<NewJump> {
        let [earlier, later] = pair.map(|unit| &artwork.units[unit]);
        let (from, to) = (earlier.tasks.clone().last()?, later.tasks.clone().next()?);
        let is_one_thread = self.tasks[from].task.color == self.tasks[to].task.color;
        if from + 1 == to || !is_one_thread || self.sewing.is_cut_after(self.tasks[from].owner) {
            return None;
        }
        let length = earlier.ends?[1].distance(later.ends?[0]);
        let is_trimmed = match self.sewing.options.trim_over {
            Some(longest) => length > longest.into(),
            None => self.blocks[from] != self.blocks[to],
        };
        Some(NewJump { from, to, length, is_trimmed })
    }

    /// Whether two units are new neighbours that get no trim for the way between them, and are
    /// joined by a stitch over another color. `places` are those of the units in the order.
    pub fn crosses(&self, artwork: &Artwork, pair: [usize; 2], places: &[usize]) -> bool {
        let Some(NewJump { from, to, is_trimmed: false, .. }) = self.new_jump(artwork, pair) else {
            return false;
        };
        let Some(link) = self.sewing.link(&self.tasks[from], &self.tasks[to]) else { return false };
        let ink = Ink::new(Patch::of_lines([link], pixels(THREAD_MM)));
        let inks = self.inks.get_or_init(|| InkIndex::new(artwork.units.iter().map(|it| &it.ink)));
        let thread = artwork.tasks[to].color;
        inks.overlapping(&ink, |unit| &artwork.units[unit].ink).into_iter().any(|unit| {
            let mut tasks = artwork.tasks[artwork.units[unit].tasks.clone()].iter();
            tasks.any(|task| task.color != thread) && places[unit] < places[pair[0]]
        })
    }

    pub fn commands(&self, artwork: &Artwork, order: &Order) -> Commands {
        let mut commands = Commands::default();
        self.remove_stops(artwork, order, &mut commands);
        self.add_trims(artwork, order, &mut commands);
        if self.sewing.options.has_needles() {
            self.add_stops(artwork, order, &mut commands);
        }
        commands
    }

    /// A warning for a file that stays as it came, if it needs stops that it does not have.
    pub fn on_unwritten(&self, artwork: &Artwork) -> Option<Finding> {
        let is_due = self.sewing.options.has_needles() && !artwork.color_stops.is_empty();
        is_due.then(|| no_stop_at("the fabric steps"))
    }

    fn remove_stops(&self, artwork: &Artwork, order: &Order, commands: &mut Commands) {
        let last = |unit: usize| self.tasks[artwork.units[unit].tasks.clone()].last();
        // To remove any other stop would change a clone.
        let has_own_stop = |mark: &SewnMark| {
            is_shape(mark.owner) && mark.stitches.stops && !self.sewing.index.is_reused(mark.owner)
        };
        let needless =
            needless_stops(&artwork.units, order, |it| last(it).is_some_and(has_own_stop));
        for mark in needless.iter().filter_map(|&unit| last(unit)) {
            commands.removed.extend(self.sewing.text_of_stops(mark.owner));
            // A stop is removed only inside a pick-up, so the thread would run on.
            if !mark.stitches.trims {
                commands.trims.insert(mark.place);
            }
        }
        commands.removed.sort_unstable_by_key(|text| text.start);
        if !needless.is_empty() {
            let stops = counted(needless.len(), "stop");
            let note = format!("removed {stops} that designs side by side now share");
            commands.notes.push(Changed.says(note));
        }
    }

    fn add_trims(&self, artwork: &Artwork, order: &Order, commands: &mut Commands) {
        let Commands { trims, notes, .. } = commands;
        let mut places = vec![0; order.units.len()];
        order.units.iter().enumerate().for_each(|(place, &unit)| places[unit] = place);
        let mut sewn = order.units.clone();
        sewn.retain(|&unit| !artwork.units[unit].tasks.is_empty());
        let mut long_jumps = 0;
        for &pair in sewn.array_windows() {
            let Some(jump) = self.new_jump(artwork, pair) else { continue };
            if jump.is_trimmed || self.crosses(artwork, pair, &places) {
                trims.insert(self.tasks[jump.from].place);
            } else if jump.length > pixels(LONG_JUMP_MM).into() {
                long_jumps += 1;
            }
        }
        if !trims.is_empty() {
            notes.push(Changed.says(format!("added {}", counted(trims.len(), "trim"))));
        }
        if self.sewing.options.trim_over.is_none() && long_jumps > 0 {
            let effect = format!("would cut the thread at {}", counted(long_jumps, "new jump"));
            let length = Setting::TrimOver.to(format!("{LONG_JUMP_MM}mm"));
            notes.push(Finding::hint(length, effect, None));
        }
    }

    /// A machine with one needle stops at each change of thread, and designs rely on that. For one
    /// with several, a stop goes at the first change of thread after a fabric step, and at the last
    /// one before a step that is sewn round earlier work, as where a backing is laid.
    fn add_stops(&self, artwork: &Artwork, order: &Order, commands: &mut Commands) {
        let sewn = order.pickups.concat();
        // For each task, its place among those that are sewn, and the places of its pick-up.
        let mut places = vec![(0, 0..0); sewn.len()];
        let mut pickup = 0..0;
        for own in &order.pickups {
            pickup = pickup.end..pickup.end + own.len();
            pickup.clone().for_each(|place| places[sewn[place]] = (place, pickup.clone()));
        }
        let mark = |place: usize| &self.tasks[sewn[place]];
        let owner = |place: usize| mark(place).owner;
        // The clones inside which a stop is missing.
        let mut missed = BTreeSet::new();
        for &(earlier, later) in &artwork.color_stops {
            let ((from, first_pickup), (to, last_pickup)) = (&places[earlier], &places[later]);
            let mut changes = Vec::new();
            if self.sewing.fabric.ends.contains(&earlier) {
                changes.push(first_pickup.end);
            }
            if self.sewing.fabric.starts.binary_search(&later).is_ok() {
                changes.push(last_pickup.start);
            }
            for change in changes {
                // A stop follows a whole object, and the thread may change between fill and stroke.
                let near = [change.wrapping_sub(1), change.wrapping_sub(2), change];
                let can_stop =
                    |&at: &usize| (*from..*to).contains(&at) && owner(at) != owner(at + 1);
                match near.into_iter().find(can_stop).map(mark) {
                    Some(last) if is_shape(last.owner) && last.stitches.stops => {}
                    Some(last) => commands.stops.extend([last.place]),
                    None => missed.extend([owner(change.min(*to))]),
                }
            }
        }
        if !commands.stops.is_empty() {
            let stops = counted(commands.stops.len(), "stop");
            commands.notes.push(Changed.says(format!(
                "added {stops} for fabric steps, since a machine with several needles changes \
                 them without stopping"
            )));
        }
        if !missed.is_empty() {
            let steps = format!("the fabric steps inside {}", listed(&Vec::from_iter(missed)));
            commands.notes.push(no_stop_at(&steps));
        }
    }
}

fn no_stop_at(steps: &str) -> Finding {
    let cause = format!("no stop could be added to {steps}");
    missing_stops(FindingKind::Risk, &cause, "add the stops in Ink/Stitch")
}
