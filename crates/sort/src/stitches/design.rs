//! A design as every format holds it: blocks of needle movements, each with its thread.
//!
//! Places are absolute, in tenths of a millimetre, with y pointing down.

use std::ops::{Add, Sub};

use super::thread::Thread;

/// A jump of up to 12.7 mm with no trim stands for a long stitch, and leaves thread.
pub(super) const LONGEST_THREADED_JUMP: f64 = 127.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub const ORIGIN: Self = Self::new(0, 0);

    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub fn length(self) -> f64 {
        (f64::from(self.x).powi(2) + f64::from(self.y).powi(2)).sqrt()
    }

    /// The longer of its two parts, which is what the formats limit.
    pub fn reach(self) -> i32 {
        self.x.abs().max(self.y.abs())
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

/// The smallest upright rectangle around some points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Extent {
    pub min: Point,
    pub max: Point,
}

impl Extent {
    /// With no points, it is the origin.
    pub fn of(points: impl IntoIterator<Item = Point>) -> Self {
        let mut points = points.into_iter();
        let first = points.next().unwrap_or_default();
        points.fold(Self { min: first, max: first }, |Self { min, max }, point| Self {
            min: Point::new(min.x.min(point.x), min.y.min(point.y)),
            max: Point::new(max.x.max(point.x), max.y.max(point.y)),
        })
    }

    pub fn size(self) -> Point {
        self.max - self.min
    }

    pub fn contains(self, point: Point) -> bool {
        (self.min.x..=self.max.x).contains(&point.x) && (self.min.y..=self.max.y).contains(&point.y)
    }

    pub fn center(self) -> Point {
        self.min + Point::new(self.size().x / 2, self.size().y / 2)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Stitch,
    /// A stitch that EXP or VP3 marks as a way to somewhere else. It ends with the needle down.
    MarkedStitch,
    /// The needle goes down where the jump before it ends. Brother's software writes the first
    /// needle point of a run so, with no record of its own.
    LandingStitch,
    /// A move with the needle up.
    Jump,
    /// The thread is cut where the needle is.
    Trim,
}

/// One record of a file, and where the needle is after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step {
    pub action: Action,
    pub to: Point,
}

impl Step {
    pub fn new(action: Action, to: Point) -> Self {
        Self { action, to }
    }

    pub fn is_stitch(self) -> bool {
        matches!(self.action, Action::Stitch | Action::MarkedStitch | Action::LandingStitch)
    }
}

/// What is sewn between two stops of the machine.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Block {
    /// Either none, or one jump to the start, then a stitch, and so on up to a last stitch.
    /// Nothing in them depends on the block before, so a block can be sewn after any other.
    pub steps: Vec<Step>,
    /// Whether it is a file's first block, and the file asks for a trim before any stitch.
    pub starts_with_trim: bool,
    /// Whether the file asks for a trim after the last stitch.
    pub ends_with_trim: bool,
    /// Whether a block with no stitch follows it, and more are sewn after that. This is how a file
    /// stops a machine that has several needles.
    pub ends_with_stop: bool,
}

/// A stitch, and how the needle came to it from the stitch before.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival {
    pub stitch: Step,
    /// Where the last of the jumps before it ends, if there are any.
    pub landing: Option<Point>,
    /// The thread was cut on the way, or has only just been taken up.
    pub is_cut: bool,
    /// The length of the jumps before it, all together.
    pub jumped: f64,
}

impl Arrival {
    /// Whether thread lies on the cloth from the stitch before to this one.
    pub fn leaves_thread(&self) -> bool {
        // Jumps that end short of the stitch are parts of it, as in a wide satin.
        let is_long_stitch = self.landing != Some(self.stitch.to);
        !self.is_cut && (is_long_stitch || self.jumped <= LONGEST_THREADED_JUMP)
    }
}

impl Block {
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    pub fn start(&self) -> Point {
        self.steps.first().map_or(Point::ORIGIN, |step| step.to)
    }

    pub fn end(&self) -> Point {
        self.steps.last().map_or(Point::ORIGIN, |step| step.to)
    }

    /// Where the needle goes down.
    pub fn stitches(&self) -> impl Iterator<Item = Point> {
        self.steps.iter().filter(|step| step.is_stitch()).map(|step| step.to)
    }

    pub fn arrivals(&self) -> impl Iterator<Item = Arrival> {
        let mut here = self.start();
        let (mut landing, mut is_cut, mut jumped) = (None, true, 0.0);
        self.steps.iter().filter_map(move |&step| {
            let from = std::mem::replace(&mut here, step.to);
            match step.action {
                Action::Trim => is_cut = true,
                Action::Jump => {
                    landing = Some(step.to);
                    jumped += (step.to - from).length();
                }
                Action::Stitch | Action::MarkedStitch | Action::LandingStitch => {
                    let arrival = Arrival { stitch: step, landing, is_cut, jumped };
                    (landing, is_cut, jumped) = (None, false, 0.0);
                    return Some(arrival);
                }
            }
            None
        })
    }

    /// The unbroken lines of thread that it leaves. A lone stitch is a line of one point.
    pub fn lines(&self) -> Vec<Vec<Point>> {
        let mut lines: Vec<Vec<Point>> = Vec::new();
        for arrival in self.arrivals() {
            if !arrival.leaves_thread() {
                lines.push(Vec::new());
            }
            let line = lines.last_mut().expect("the first stitch begins a line");
            if line.last() != Some(&arrival.stitch.to) {
                line.push(arrival.stitch.to);
            }
        }
        lines
    }

    /// Sews `next` after this block with no stop, and with a trim between them.
    pub fn append(&mut self, next: &Self) {
        if self.is_empty() {
            self.starts_with_trim = next.starts_with_trim;
        } else {
            self.steps.push(Step::new(Action::Trim, self.end()));
        }
        self.steps.extend(&next.steps);
        self.ends_with_trim = next.ends_with_trim;
        self.ends_with_stop = next.ends_with_stop;
    }

    pub fn moved(&self, to: impl Fn(Point) -> Point) -> Self {
        let steps = self.steps.iter().map(|step| Step::new(step.action, to(step.to))).collect();
        Self { steps, ..*self }
    }
}

/// What a stitch file sews, whatever its format.
#[derive(Clone, Debug, Default)]
pub(super) struct Design {
    pub blocks: Vec<Block>,
    /// One for each block. A DST or EXP file has only those that it lists, until it is given more.
    pub threads: Vec<Thread>,
    /// Where the frame goes after the last stitch, if it moves on.
    pub parking: Option<Point>,
    /// What a file written from this design will lack or may get wrong, a sentence each.
    pub caveats: Vec<String>,
}

impl Design {
    pub fn extent(&self) -> Extent {
        Extent::of(self.blocks.iter().flat_map(Block::stitches))
    }

    /// How many blocks there are without the empty ones at the end.
    pub fn blocks_up_to_last_sewn(&self) -> usize {
        self.blocks.iter().rposition(|block| !block.is_empty()).map_or(0, |last| last + 1)
    }
}
