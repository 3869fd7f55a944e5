//! Tells whether designs fit in one hoop and what threads they take, and counts the work.
//!
//! Searches end by that count, so equal inputs give equal hoops. The clock is only the limit.

use brushplan_core::Stop;
use hashbrown::HashMap;
use web_time::Instant;

use super::lot::{Division, Lot};
use super::words::Words;
use crate::artwork::Monitor;
use crate::stitches::design::Point;
use crate::stitches::hoop::batch::Batch;
use crate::stitches::hoop::layout::{Layout, Place};
use crate::stitches::limits::{MOST_BLOCKS, MOST_STEPS};

/// The answers that are remembered hold no more designs than this.
const MOST_REMEMBERED: usize = 1 << 20;
/// The work of making a lot and looking it up.
const LOOK_UP: u64 = 60;

/// The settings that decide what fits.
#[derive(Clone, Copy)]
pub(super) struct Spacing {
    /// For a hoop without appliqué, and for one with it.
    pub gaps: [i32; 2],
    pub may_turn: bool,
}

impl Spacing {
    pub fn of(batch: &Batch) -> Self {
        Self { gaps: [false, true].map(|it| batch.gap(it)), may_turn: batch.hoop.rotate }
    }
}

/// The gap, and the sizes with their numbers of copies.
type Boxes = (i32, Vec<Point>, Vec<usize>);

pub(super) struct Judge<'a> {
    pub batch: &'a Batch<'a>,
    pub words: &'a Words,
    pub spacing: Spacing,
    /// In units of a few nanoseconds.
    pub work: u64,
    /// The limit that cut a search short, if one did.
    pub stop: Option<Stop>,
    deadline: Option<Instant>,
    monitor: &'a Monitor,
    /// The stitches and jumps of each design.
    step_counts: Vec<u64>,
    packed: HashMap<Boxes, bool>,
    remembered: usize,
}

impl<'a> Judge<'a> {
    pub fn new(
        batch: &'a Batch,
        words: &'a Words,
        spacing: Spacing,
        deadline: Option<Instant>,
        monitor: &'a Monitor,
    ) -> Self {
        Self {
            batch,
            words,
            spacing,
            work: 0,
            stop: None,
            deadline,
            monitor,
            step_counts: batch.sources.iter().map(|source| source.step_count() as u64).collect(),
            packed: HashMap::new(),
            remembered: 0,
        }
    }

    pub fn is_cancelled(&self) -> bool {
        self.monitor.is_cancelled()
    }

    /// Whether a search that ends at this count of work may go on.
    pub fn may_work_until(&mut self, end: u64) -> bool {
        if self.work >= end {
            return false;
        }
        if self.is_cancelled() {
            self.stop = Some(Stop::Cancelled);
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            self.stop = Some(Stop::TimeLimit);
        }
        self.stop.is_none()
    }

    /// The area of a design with its share of the gaps.
    pub fn area(&self, design: usize) -> u64 {
        self.padded_area(self.batch.sizes[design])
    }

    /// The area that `lot` leaves, unless it needs more than the hoop has.
    pub fn spare_area(&self, lot: &Lot) -> Option<u64> {
        self.padded_area(self.batch.field).checked_sub(lot.sum(|design| self.area(design)))
    }

    fn padded_area(&self, size: Point) -> u64 {
        let side = |side: i32| (side + self.spacing.gaps[0]).max(1) as u64;
        side(size.x) * side(size.y)
    }

    /// Whether `lot` can be laid out in the hoop and written as one file.
    pub fn fits(&mut self, lot: &Lot) -> bool {
        self.work += LOOK_UP;
        if lot.copies() <= 1 {
            return true;
        }
        if self.spare_area(lot).is_none() || !self.is_writable(lot) {
            return false;
        }
        let boxes = self.boxes(lot);
        if let Some(&fits) = self.packed.get(&boxes) {
            return fits;
        }
        let fits = self.layout(&boxes).fits_counting(&boxes.2, &mut self.work);
        if self.remembered < MOST_REMEMBERED {
            self.remembered += boxes.1.len();
            self.packed.insert(boxes, fits);
        }
        fits
    }

    fn is_writable(&mut self, lot: &Lot) -> bool {
        let (batch, format) = (self.batch, self.batch.hoop.format);
        let blocks = |design: usize| batch.sources[design].sewn.len();
        // On a machine with several needles, any step may be followed by one that only stops it.
        let most_steps = format.most_blocks() / if self.words.has_needles { 2 } else { 1 };
        // Copies share every step, so they never make a file longer than one copy does.
        let unshared: usize = lot.designs().map(blocks).sum();
        let (words, work) = (self.words, &mut self.work);
        let is_short = lot.entries().len() == 1
            || (unshared <= most_steps || words.steps(lot, work) <= most_steps)
                && (unshared <= format.most_threads()
                    || words.distinct(lot, work) <= format.most_threads());
        is_short
            && lot.sum(|design| blocks(design) as u64) <= MOST_BLOCKS as u64
            && lot.sum(|design| self.step_counts[design]) <= MOST_STEPS as u64
    }

    /// How many copies of `design`, up to `limit`, fit beside `lot`.
    pub fn room_for(&mut self, lot: &Lot, design: usize, limit: usize) -> usize {
        let by_area = self.spare_area(lot).unwrap_or(0) / self.area(design);
        let (mut fitting, mut too_many) = (0, by_area.min(limit as u64) as usize + 1);
        while fitting + 1 < too_many {
            // Most often not even one fits.
            let count = if fitting == 0 { 1 } else { fitting.midpoint(too_many) };
            if self.fits(&lot.clone().with(design, count)) {
                fitting = count;
            } else {
                too_many = count;
            }
        }
        fitting
    }

    /// About how often a thread is put on the machine for `lot`.
    pub fn threads(&mut self, lot: &Lot) -> usize {
        self.work += LOOK_UP;
        match self.words.has_needles {
            true => self.words.distinct(lot, &mut self.work),
            false => self.words.steps(lot, &mut self.work),
        }
    }

    /// What divisions are compared by: hoops, then threads, and then files.
    pub fn score(&mut self, division: &Division) -> (usize, usize, usize) {
        let threads = division.0.iter().map(|(lot, times)| self.threads(lot) * times).sum();
        (division.hoops(), threads, division.0.len())
    }

    /// Where each copy of `lot` goes, if they fit.
    pub fn places(&self, lot: &Lot) -> Option<Vec<Place>> {
        let boxes = self.boxes(lot);
        let mut places = self.layout(&boxes).places(&boxes.2)?;
        places.iter_mut().for_each(|place| place.design = lot.entries()[place.design].0);
        Some(places)
    }

    /// Like [`Self::fits`], but with all the ways of packing that a single hoop gets.
    pub fn fits_at_all(&mut self, lot: &Lot) -> bool {
        self.spare_area(lot).is_some() && self.is_writable(lot) && self.places(lot).is_some()
    }

    fn boxes(&self, lot: &Lot) -> Boxes {
        let has_applique = lot.designs().any(|design| self.batch.is_applique(design));
        let entries = lot.entries().iter();
        let (sizes, copies) = entries.map(|it| (self.batch.sizes[it.0], it.1)).unzip();
        (self.spacing.gaps[usize::from(has_applique)], sizes, copies)
    }

    fn layout<'b>(&self, (gap, sizes, _): &'b Boxes) -> Layout<'b> {
        Layout { sizes, hoop: self.batch.field, gap: *gap, may_turn: self.spacing.may_turn }
    }
}
