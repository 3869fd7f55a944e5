//! The model that every format is read into.

use std::ops::Range;

use brushplan_core::{Finding, Trade};
use hashbrown::HashSet;
use kurbo::Point;
use resvg::tiny_skia::Path;

use super::ink::Ink;

/// A drawing or an embroidery design, as far as its order matters.
#[derive(Default)]
pub(crate) struct Artwork {
    pub medium: Medium,
    pub trade: Trade,
    /// The width and height of the canvas, whose top left corner is the origin.
    pub canvas: [f32; 2],
    pub colors: Vec<Color>,
    /// The colors as the file came and each task's place among them, if they have been changed since.
    pub colors_before: Option<(Vec<Color>, Vec<u32>)>,
    /// In the file's order.
    pub tasks: Vec<Task>,
    /// In the file's order. Between them they hold every task once.
    pub units: Vec<Unit>,
    /// What keeps its order although it may not overlap.
    pub rules: Vec<Rule>,
    /// Pairs of tasks between which the machine must stop, and stops only because the color changes.
    /// They may be in one unit. New colors must leave a change between them.
    pub color_stops: Vec<(usize, usize)>,
    /// The first unit after each pause, in rising order. Nothing passes a pause.
    pub pauses: Vec<u32>,
    /// The first unit of each copy in a hoop, in rising order. The file gives no order between
    /// copies, so overlaps count only within one.
    pub copies: Vec<u32>,
    /// The pick-ups of the file as it came, where its units in their order would take fewer: it
    /// has stops that no rule keeps, or its colors have been merged.
    pub pickups_before: Option<usize>,
    /// Whether the format can stop the machine between two units of one color. If it cannot, a
    /// strict rule needs another color between its units.
    pub can_stop: bool,
    /// The tasks of a stitch file after which the operator comes to the machine anyway, in rising
    /// order.
    pub operator_stops: Vec<usize>,
    /// Whether the file is written anew to halt a machine with several needles for a change of cones.
    pub can_halt: bool,
    /// Whether to write the file even if no better order is found.
    pub is_always_written: bool,
    /// Whether the file can be written in no other way than it came.
    pub is_fixed: bool,
    pub trust: Trust,
    /// What the reader kept whole or left in place and why, with any hints.
    pub notes: Vec<Finding>,
}

impl Artwork {
    pub fn has_cuts(&self) -> bool {
        self.units.iter().any(|unit| unit.cut.is_some())
    }

    /// The units that have tasks, with their numbers.
    pub fn painted_units(&self) -> impl Iterator<Item = (u32, &Unit)> {
        (0..).zip(&self.units).filter(|(_, unit)| unit.is_painted())
    }

    pub fn pauses_before(&self, unit: u32) -> usize {
        self.pauses.partition_point(|&first| first <= unit)
    }

    /// How many colors its tasks have.
    pub fn color_count(&self) -> usize {
        self.tasks.iter().map(|task| task.color).collect::<HashSet<_>>().len()
    }

    pub fn unit_of(&self, task: usize) -> usize {
        self.units.partition_point(|unit| unit.tasks.end <= task)
    }

    /// For each task, its place among [`Self::colors`].
    pub fn task_colors(&self) -> Vec<u32> {
        self.tasks.iter().map(|task| task.color).collect()
    }

    /// For each task, how often the file has changed color before it.
    pub fn color_blocks(&self) -> Vec<usize> {
        let blocks = self.tasks.chunk_by(|a, b| a.color == b.color).enumerate();
        blocks.flat_map(|(block, tasks)| std::iter::repeat_n(block, tasks.len())).collect()
    }

    /// Whether `task` cannot share a pick-up with the task before it in its unit.
    pub fn needs_new_pickup(&self, task: usize) -> bool {
        self.tasks[task].follows_stop || self.tasks[task].color != self.tasks[task - 1].color
    }
}

/// What kind of file it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Medium {
    #[default]
    Drawing,
    Stitches,
}

/// A pen or a thread. No two colors of an artwork have the same name.
#[derive(Clone, Debug, Default)]
pub(crate) struct Color {
    pub name: String,
    /// `None` for a gradient, a pattern or an image.
    pub rgb: Option<[u8; 3]>,
    /// Whether it stands for something other than a shade, such as a blade or an appliqué step, or
    /// is made up. No recoloring changes it, or changes another color into it.
    pub is_held: bool,
    /// The thread's number in its maker's catalog, or nothing.
    pub code: String,
}

/// One thing to paint: a fill, a stroke or a block of stitches.
pub(crate) struct Task {
    /// No two tasks of an artwork have the same name.
    pub name: String,
    /// A place in [`Artwork::colors`].
    pub color: u32,
    /// Whether it needs a new pick-up even if the task before it in its unit has its color.
    pub follows_stop: bool,
    pub outline: Outline,
}

/// Tasks that stay together and in order. Units are what is moved.
pub(crate) struct Unit {
    /// Places in [`Artwork::tasks`]. A unit with none shows on a screen, but no machine paints it.
    pub tasks: Range<usize>,
    /// Units whose inks overlap keep their order.
    pub ink: Ink,
    /// If it is a laser's cut, its ink with all that it cuts loose, which then counts for overlaps.
    pub cut: Option<Box<Ink>>,
    /// Where the pen or needle enters it and where it leaves.
    pub ends: Option<[Point; 2]>,
    /// Whether no other unit may pass it. To hold only some units, use [`Artwork::rules`].
    pub is_barrier: bool,
    /// Whether the machine stops after it. Make it a barrier too, or see [`super::fabric`].
    pub stops: bool,
    /// Units with one number are one design, and wait for each other's stops.
    pub design: u32,
    /// Units with one number are painted with the machine set alike, as to one pen height.
    pub setting: u32,
    /// Whether it and the next unit are the halves of one shape, which part only for a gain.
    pub starts_pair: bool,
    /// For a unit with no task, the unit that it should follow if that is not the one before it.
    pub anchor: Option<usize>,
}

impl Unit {
    /// A unit that only its ink holds in place.
    pub fn new(tasks: Range<usize>, ink: Ink) -> Self {
        Self {
            tasks,
            ink,
            cut: None,
            ends: None,
            is_barrier: false,
            stops: false,
            design: 0,
            setting: 0,
            starts_pair: false,
            anchor: None,
        }
    }

    pub fn is_painted(&self) -> bool {
        !self.tasks.is_empty()
    }
}

/// Two units that keep the order that they have in the file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rule {
    pub earlier: u32,
    pub later: u32,
    /// Whether the machine must stop between them, even if they have one color.
    pub is_strict: bool,
    /// Why, as a clause for an explanation: "fabric is laid between them".
    pub reason: &'static str,
}

/// How far a lower bound on the order of the units holds for the file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Trust {
    /// Some colors are not known, so any two may be the same.
    Nothing,
    /// The colors are right, but units may be held in order that need not be.
    Colors,
    /// The colors and the rules are right.
    #[default]
    Rules,
}

/// What a picture needs to show a task. Text and images are their boxes, and clips are left out.
#[derive(Clone, Debug)]
pub struct Outline {
    /// On the canvas.
    pub path: Path,
    pub brush: Brush,
    /// The color, or one like it for a gradient, pattern or image.
    pub rgb: [u8; 3],
    /// From 0 to 1, with that of the groups that it is in. Thread and pen are opaque.
    pub opacity: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Brush {
    Fill { even_odd: bool },
    Stroke { width: f32 },
}
