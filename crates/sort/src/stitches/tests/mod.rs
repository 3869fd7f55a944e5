//! Designs of our own, taken through every writer and reader.

mod conversions;
mod designs;
mod examples;
mod fabric;
mod formats;
mod halts;
mod hoop;
mod orders;
mod pes;
mod recoloring;
mod sorting;
mod threads;

use brushplan_core::Options;

use super::design::{Action, Block, Design, Point, Step};
use super::format::Header;
use super::format::sidecar::SidecarFormat;
use super::thread::{Spools, Thread};
use super::{StitchFile, StitchFormat};
use crate::artwork::tests::said;
use crate::{DrawingError, SortOptions, Sorted, sort_stitches};

type Rgb = [u8; 3];

// These are in Janome's chart, so that every format holds them exactly.
const RED: Rgb = [0xff, 0, 0];
const BLUE: Rgb = [0x0b, 0x2f, 0x84];
const GREEN: Rgb = [0x23, 0x73, 0x36];
const BLACK: Rgb = [0, 0, 0];

/// A block that sews each line, with trims between them.
fn block(lines: &[Vec<Point>]) -> Block {
    let mut block = Block::default();
    for line in lines {
        let stitches = line.iter().map(|&point| Step::new(Action::Stitch, point));
        let steps = [Step::new(Action::Jump, line[0])].into_iter().chain(stitches).collect();
        block.append(&Block { steps, ..Block::default() });
    }
    block
}

/// Stitches of up to 3 mm through the `corners`.
fn run(corners: &[(i32, i32)]) -> Vec<Point> {
    let mut line = vec![Point::new(corners[0].0, corners[0].1)];
    for &(x, y) in &corners[1..] {
        let from = line[line.len() - 1];
        let by = Point::new(x, y) - from;
        let count = by.reach() / 30 + 1;
        line.extend(
            (1..=count).map(|part| from + Point::new(by.x * part / count, by.y * part / count)),
        );
    }
    line
}

/// A filled square, with rows 0.4 mm apart.
fn patch(x: i32, y: i32, side: i32) -> Block {
    let rows = (0..=side / 4)
        .flat_map(|row| [row % 2, 1 - row % 2].map(|end| (x + end * side, y + 4 * row)));
    block(&[run(&rows.collect::<Vec<_>>())])
}

fn square(x: i32, y: i32, side: i32) -> Vec<Point> {
    run(&[(x, y), (x + side, y), (x + side, y + side), (x, y + side), (x, y)])
}

fn outline(x: i32, y: i32, side: i32) -> Block {
    block(&[square(x, y, side)])
}

/// A design as a new file of `format` would hold it.
fn design(format: StitchFormat, blocks: Vec<(Thread, Block)>) -> (Design, Header) {
    let (threads, blocks): (Vec<Thread>, Vec<Block>) = blocks.into_iter().unzip();
    let mut spools = Spools::default();
    let places = spools.add_file(&threads);
    format.fit_threads(&mut spools.threads).unwrap();
    let extent = super::design::Extent::of(blocks.iter().flat_map(Block::stitches));
    let design = Design {
        threads: places.into_iter().map(|place| spools.threads[place].clone()).collect(),
        blocks: blocks.iter().map(|block| format.adopt(block)).collect(),
        ..Design::default()
    };
    (design, format.new_header(extent, Point::new(1300, 1800), &mut Vec::new()))
}

fn file_of((design, header): &(Design, Header)) -> StitchFile {
    let format = header.format();
    let file = StitchFile::new(
        format!("test.{}", format.name()),
        header.write(design, &mut Vec::new()).unwrap(),
    );
    if format.needs_sidecar() {
        file.sidecar("test.edr", SidecarFormat::Edr.write(&design.threads))
    } else {
        file
    }
}

fn file(format: StitchFormat, blocks: &[(Rgb, Block)]) -> StitchFile {
    file_of(&design(
        format,
        blocks.iter().map(|(rgb, block)| (Thread::of_color(*rgb), block.clone())).collect(),
    ))
}

fn try_sort(file: &StitchFile, options: &SortOptions) -> Result<Sorted, DrawingError> {
    sort_stitches(file, options, &Options::new().threads(1))
}

fn sort(file: &StitchFile) -> Sorted {
    try_sort(file, &SortOptions::new()).unwrap()
}

/// A sort in which only overlaps hold the blocks.
fn sort_freely(file: &StitchFile) -> Sorted {
    try_sort(file, &SortOptions::new().fabric(false)).unwrap()
}

fn refusal(file: &StitchFile) -> String {
    try_sort(file, &SortOptions::new()).unwrap_err().to_string()
}

/// What a sorted file of `format` holds.
fn read_back(sorted: &Sorted, format: StitchFormat) -> Design {
    let file = StitchFile::new(format!("sorted.{}", format.name()), sorted.bytes());
    let sidecar = sorted.sidecar().into_iter();
    read(&sidecar.fold(file, |file, (kind, bytes)| file.sidecar(format!("sorted.{kind}"), bytes)))
}

fn read(file: &StitchFile) -> Design {
    file.read(false).unwrap().0
}

/// The numbers of the blocks in each pick-up.
fn steps(sorted: &Sorted) -> Vec<Vec<usize>> {
    let numbers = |pickup: brushplan_core::Pickup| {
        pickup.tasks().iter().map(|task| task.index() + 1).collect()
    };
    sorted.plan().pickups().map(numbers).collect()
}

fn has_note(sorted: &Sorted, words: &str) -> bool {
    said(sorted).contains(words)
}
