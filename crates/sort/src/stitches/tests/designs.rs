//! Which blocks are one design, and that a design keeps its order and every stop.

use brushplan_core::{Cost, Costs, Machine};
use fastrand::Rng;

use super::*;
use crate::artwork::palette::hex;
use crate::stitches::design::Extent;
use crate::{HoopOptions, hoop};

fn pickups(blocks: &[(Rgb, Block)], options: SortOptions) -> Vec<Vec<usize>> {
    let steps = StitchFormat::ALL.map(|format| {
        let sorted = try_sort(&file(format, blocks), &options).unwrap();
        assert_eq!(read_back(&sorted, format).blocks.len(), sorted.plan().len());
        assert!(sorted.is_optimal());
        steps(&sorted)
    });
    assert!(steps.iter().all(|other| *other == steps[0]));
    steps[0].clone()
}

#[test]
fn a_felt_piece_keeps_the_stop_before_its_last_outline() {
    let blocks =
        [(BLACK, patch(200, 200, 40)), (RED, patch(300, 300, 20)), (BLACK, outline(0, 0, 600))];
    assert_eq!(pickups(&blocks, SortOptions::new()), [[1], [2], [3]]);
    assert_eq!(pickups(&blocks, SortOptions::new().fabric(false)).len(), 2);
    assert!(has_note(&sort(&file(StitchFormat::Pes, &blocks)), "this is one design"));
}

#[test]
fn blocks_are_one_design_within_2_mm_or_within_15_mm_of_a_thin_line() {
    // Two motifs of a red and a blue block, whose boxes are 20 mm wide.
    let count = |first: Block, at: Point, options: SortOptions| {
        let second = || patch(at.x, at.y, 200);
        let blocks = [(RED, first), (BLUE, patch(80, 80, 40)), (RED, second()), (BLUE, second())];
        pickups(&blocks, options).len()
    };
    let options = SortOptions::new;
    for (first, options, near, far) in [
        (patch(0, 0, 200), options(), (220, 0), (221, 0)),
        (patch(0, 0, 200), options(), (212, 216), (213, 216)),
        (outline(0, 0, 200), options(), (0, -350), (0, -351)),
        (block(&[run(&[(0, 0), (200, 200)])]), options(), (350, 0), (351, 0)),
        (outline(0, 0, 200), options().local_stops(true), (220, 0), (221, 0)),
    ] {
        assert_eq!(
            count(first.clone(), Point::new(near.0, near.1), options.clone()),
            4,
            "{near:?}"
        );
        assert_eq!(count(first, Point::new(far.0, far.1), options), 2, "{far:?}");
    }
}

#[test]
fn a_design_keeps_a_stop_that_only_another_design_made() {
    let blocks = [
        (BLUE, patch(900, 0, 20)),
        (RED, patch(0, 0, 20)),
        (BLUE, patch(900, 500, 20)),
        (RED, patch(30, 0, 20)),
    ];
    let steps = pickups(&blocks, SortOptions::new());
    assert!(steps.len() == 3 && !steps.iter().any(|step| step.contains(&2) && step.contains(&4)));
    let kept = pickups(&blocks, SortOptions::new().keep("1-2"));
    assert!(kept.len() == 3 && kept.last().unwrap() == &[4], "{kept:?}");
}

#[test]
fn a_stop_inside_a_kept_range_is_not_made_twice() {
    // Block 4 follows block 1 in its design, and the stop between 3 and 4 is the one it needs.
    let blocks = [
        (RED, patch(0, 0, 20)),
        (GREEN, patch(900, 0, 20)),
        (RED, patch(500, 0, 20)),
        (BLUE, patch(0, 0, 20)),
    ];
    assert_eq!(pickups(&blocks, SortOptions::new().keep("3-4")).len(), 3);
}

#[test]
fn a_stop_within_one_thread_always_stays() {
    let blocks = [
        (RED, patch(0, 0, 20)),
        (RED, patch(900, 0, 20)),
        (BLACK, patch(0, 900, 20)),
        (RED, patch(0, 30, 20)),
    ];
    let options = SortOptions::new;
    for options in [options(), options().keep("1-2"), options().fabric(false)] {
        let steps = pickups(&blocks, options);
        let is_joined = steps.iter().any(|step| step.contains(&1) && step.contains(&2));
        assert!(steps.len() == 3 && !is_joined, "{steps:?}");
    }
}

/// A block of a random file, with what its maker knows of it.
struct Made {
    rgb: Rgb,
    block: Block,
    /// The designs are made far apart, so this needs none of the code under test.
    design: usize,
}

/// Up to three designs, whose blocks come in turns. Each block has its own number of stitches.
fn random_file(rng: &mut Rng) -> Vec<Made> {
    let designs = rng.usize(1..=3);
    let mut made: Vec<Made> = Vec::new();
    let mut sizes = vec![0; designs];
    for _ in 0..rng.usize(3..=7) {
        let design = rng.usize(0..designs);
        // Each block lies 1 or 2 mm to the right of the last, and so overlaps none.
        let gap = rng.i32(10..=20);
        let x = sizes[design] + gap;
        let y = 250 * design as i32;
        sizes[design] = x + 40;
        let mut block = match rng.u8(0..4) {
            0 => outline(x, y, 40),
            1 => block(&[run(&[(x, y), (x, y + 40), (x + 40, y + 40), (x + 40, y)])]),
            _ => patch(x, y, 40),
        };
        while made.iter().any(|other| other.block.steps.len() == block.steps.len()) {
            let back = block.steps[block.steps.len() - 2];
            block.steps.push(back);
        }
        made.push(Made { rgb: [RED, BLUE, GREEN][rng.usize(0..3)], block, design });
    }
    made
}

/// The pairs of blocks that must be sewn in this order, with a stop between them.
fn stops(made: &[Made]) -> Vec<(usize, usize)> {
    let pairs = (0..made.len()).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
    let is_stop = |&(earlier, later): &(usize, usize)| {
        made[earlier].design == made[later].design
            || earlier + 1 == later && made[earlier].rgb == made[later].rgb
    };
    pairs.filter(is_stop).collect()
}

/// The fewest threads that keep the `stops`, by trying each thread for each step.
fn fewest(made: &[Made], stops: &[(usize, usize)], done: u32) -> usize {
    let is_done = |block: usize| done >> block & 1 == 1;
    let is_ready = |block: usize| stops.iter().all(|stop| stop.1 != block || is_done(stop.0));
    let after = |rgb: Rgb| {
        let sewn = (0..made.len()).filter(|&block| made[block].rgb == rgb && is_ready(block));
        sewn.fold(done, |done, block| done | 1 << block)
    };
    let next = [RED, BLUE, GREEN].map(after).into_iter().filter(|&next| next != done);
    next.map(|next| 1 + fewest(made, stops, next)).min().unwrap_or(0)
}

/// For each copy in a written file, the step in which each block is sewn. A block is known by its
/// number of stitches, and its copy by how far it has been moved.
fn steps_in_file(written: &Design, made: &[Made]) -> Vec<Vec<usize>> {
    let mut copies = std::collections::BTreeMap::new();
    for (step, joined) in written.blocks.iter().enumerate() {
        for line in joined.lines() {
            let has_its_length = |made: &Made| made.block.stitches().count() == line.len();
            let number = made.iter().position(has_its_length).unwrap();
            let moved = Extent::of(line).min - Extent::of(made[number].block.stitches()).min;
            let steps = copies.entry(moved).or_insert_with(|| vec![None; made.len()]);
            assert_eq!(steps[number].replace(step), None);
        }
    }
    copies.into_values().map(|steps| steps.into_iter().map(Option::unwrap).collect()).collect()
}

#[test]
fn no_random_design_loses_its_order_or_a_stop() {
    let mut gains = 0;
    let mut would_be_spoiled = 0;
    for seed in 0..120 {
        let mut rng = Rng::with_seed(seed);
        let made = random_file(&mut rng);
        let stops = stops(&made);
        let format = StitchFormat::ALL[rng.usize(0..5)];
        let blocks: Vec<_> = made.iter().map(|made| (made.rgb, made.block.clone())).collect();
        let files = [file(format, &blocks)];
        let keeps_stops = |steps: &Vec<usize>| stops.iter().all(|&(a, b)| steps[a] < steps[b]);

        let first_kept = rng.usize(1..made.len());
        let plain = SortOptions::new;
        let costs = [RED, BLUE, GREEN].map(|rgb| (hex(rgb), Cost::of_count(rng.usize(1..9))));
        let other = match seed % 7 {
            0 => plain().colors(rng.usize(1..=2)),
            1 => plain().keep(format!("{first_kept}-{}", first_kept + 1)).colors(rng.usize(1..=3)),
            2 => plain().local_stops(true),
            3 => plain().machine(Machine::new().slots(2)),
            4 => plain().travel(true).colors(rng.usize(1..=3)),
            5 => plain().machine(Machine::new().costs(Costs::per_color(costs))),
            _ => plain().ignore_overlaps_mm(5.0),
        };
        let copies = rng.usize(2..=3);
        let layout = HoopOptions::new(200.0, 200.0, format).copies(copies);
        for (options, is_default) in [(plain(), true), (other, false)] {
            let alone = try_sort(&files[0], &options).unwrap();
            let hooped = hoop(&files, &layout, &options, &Options::new().threads(1)).unwrap();
            for (sorted, copies) in [(alone, 1), (hooped, copies)] {
                let written = read_back(&sorted, format);
                let found = steps_in_file(&written, &made);
                assert_eq!(found.len(), copies, "seed {seed}");
                assert!(found.iter().all(keeps_stops), "seed {seed}: {found:?}");
                if is_default {
                    assert!(sorted.is_optimal(), "seed {seed}");
                    assert_eq!(written.blocks.len(), fewest(&made, &stops, 0), "seed {seed}");
                    gains += usize::from(copies == 1 && written.blocks.len() < made.len());
                }
            }
        }

        let freed = try_sort(&files[0], &plain().fabric(false)).unwrap();
        let found = steps_in_file(&read_back(&freed, format), &made);
        would_be_spoiled += usize::from(!keeps_stops(&found[0]));
    }
    // The files do gain, and the check does catch a sort that frees their blocks.
    assert!(gains > 20 && would_be_spoiled > 40, "{gains} and {would_be_spoiled}");
}
