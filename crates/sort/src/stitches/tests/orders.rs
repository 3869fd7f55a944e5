//! Whole orders, in several hoops.

use std::collections::{BTreeSet, HashSet};
use std::time::Duration;

use brushplan_core::{CancelToken, Finding, Machine, Setting};
use fastrand::Rng;

use super::*;
use crate::stitches::design::Extent;
use crate::{HoopOptions, Hoops, hoop, hoops};

/// A design of the tests. Its first block spans its box, and no two blocks of an order have the
/// same number of stitches.
struct Made {
    size: Point,
    is_applique: bool,
    blocks: Vec<(Rgb, Block)>,
}

#[derive(Default)]
struct Maker {
    lengths: HashSet<usize>,
}

impl Maker {
    fn design(&mut self, size: Point, threads: &[Rgb], is_applique: bool) -> Made {
        let Point { x, y } = size;
        let make = |(number, &rgb): (usize, &Rgb)| {
            let mut block = match number {
                0 | 1 if is_applique => block(&[run(&[(0, 0), (x, 0), (x, y), (0, y), (0, 0)])]),
                0 => block(&[run(&[(x, 0), (x, y), (0, y)])]),
                _ => patch(10, 10, 20),
            };
            while !self.lengths.insert(block.stitches().count()) {
                block.steps.push(block.steps[block.steps.len() - 2]);
            }
            (rgb, block)
        };
        Made { size, is_applique, blocks: threads.iter().enumerate().map(make).collect() }
    }
}

fn thread(number: usize) -> Rgb {
    [number as u8 * 10, 250 - number as u8 * 10, number as u8 % 3 * 100]
}

/// Of so many `threads`, with none twice in a row.
fn random_threads(rng: &mut Rng, threads: usize, steps: usize) -> Vec<Rgb> {
    let mut number = rng.usize(..threads);
    let next = |_| {
        number = (number + rng.usize(1..threads)) % threads;
        thread(number)
    };
    (0..steps).map(next).collect()
}

fn files(made: &[Made]) -> Vec<StitchFile> {
    made.iter().map(|made| file(StitchFormat::Vp3, &made.blocks)).collect()
}

fn order_with(made: &[Made], layout: &HoopOptions, options: &SortOptions) -> Hoops {
    hoops(&files(made), layout, options, &Options::new().threads(1).time_limit(None)).unwrap()
}

fn order(made: &[Made], layout: &HoopOptions) -> Hoops {
    order_with(made, layout, &SortOptions::new())
}

fn five_by_seven() -> HoopOptions {
    HoopOptions::new(130.0, 180.0, StitchFormat::Pes)
}

/// The design and the box of each copy in a written file. It fails unless the file is made of whole
/// copies, each with every stitch in its place and its thread, and its blocks in order.
fn copies_in(written: &Design, made: &[Made], may_turn: bool) -> Vec<(usize, Extent)> {
    let steps = written.blocks.iter().enumerate();
    let lines = steps.flat_map(|(step, block)| block.lines().into_iter().map(move |it| (step, it)));
    let mut lines = Vec::from_iter(lines);
    let mut copies = Vec::new();
    for (design, made) in made.iter().enumerate() {
        let is_first =
            |line: &&(usize, Vec<Point>)| line.1.len() == made.blocks[0].1.lines()[0].len();
        for area in Vec::from_iter(lines.iter().filter(is_first).map(|it| Extent::of(it.1.clone())))
        {
            let placed = |block: &Block, is_turned: bool| {
                let turned = |Point { x, y }| Point::new(made.size.y - y, x);
                let points = block.stitches().map(|it| if is_turned { turned(it) } else { it });
                Vec::from_iter(points.map(|point| point + area.min))
            };
            let upright = placed(&made.blocks[0].1, false);
            let is_turned = may_turn && lines.iter().all(|line| line.1 != upright);
            let mut last_step = None;
            for (rgb, block) in &made.blocks {
                let wanted = placed(block, is_turned);
                let found =
                    lines.iter().position(|line| line.1 == wanted).expect("a block is lost");
                let (step, _) = lines.swap_remove(found);
                assert!(written.threads[step].rgb == *rgb && last_step < Some(step));
                last_step = Some(step);
            }
            copies.push((design, area));
        }
    }
    assert!(lines.is_empty(), "some stitches are of no copy");
    copies
}

#[test]
fn every_stitch_of_every_copy_is_in_one_hoop_and_in_order() {
    let (mut repeated, mut wide_gaps, mut fewer_hoops, mut fewer_threads) = (0, 0, 0, 0);
    for seed in 0..24 {
        let (mut rng, mut maker) = (Rng::with_seed(seed), Maker::default());
        let design = |_| {
            let (size, steps) = (Point::new(rng.i32(200..900), rng.i32(200..900)), rng.usize(2..6));
            maker.design(size, &random_threads(&mut rng, 7, steps), rng.u8(..6) == 0)
        };
        let made = Vec::from_iter((0..2 + seed % 7).map(design));
        let wanted = Vec::from_iter(made.iter().map(|_| [1, 1, 2, 3, 11][rng.usize(..5)]));
        let (gap, may_turn) = (rng.bool().then(|| rng.i32(0..80)), rng.bool());
        let format = [StitchFormat::Pes, StitchFormat::Vp3, StitchFormat::Dst][rng.usize(..3)];
        let mut layout = HoopOptions::new(130.0, 180.0, format).copies_by_file(wanted.clone());
        layout = gap.iter().fold(layout, |layout, &gap| layout.gap_mm(f64::from(gap) / 10.0));
        let machine = if seed % 3 == 0 { Machine::new().slots(3) } else { Machine::new() };
        let order =
            order_with(&made, &layout.rotate(may_turn), &SortOptions::new().machine(machine));

        let (mut sewn, mut steps, mut kinds) = (vec![0; made.len()], 0, HashSet::new());
        for hoop in order.files() {
            let written = read_back(hoop.sorted(), format);
            let copies = copies_in(&written, &made, may_turn);
            let has_applique = copies.iter().any(|copy| made[copy.0].is_applique);
            wide_gaps += usize::from(has_applique && gap.is_none() && copies.len() > 1);
            let gap = gap.unwrap_or(if has_applique { 150 } else { 50 });
            let field = Extent { min: Point::new(-650, -900), max: Point::new(650, 900) };
            for (place, &(design, a)) in copies.iter().enumerate() {
                assert!(field.contains(a.min) && field.contains(a.max), "seed {seed}");
                let apart = |b: &Extent| {
                    let (after, before) = (b.min - a.max, a.min - b.max);
                    after.x.max(after.y).max(before.x).max(before.y)
                };
                assert!(copies[..place].iter().all(|b| apart(&b.1) >= gap), "seed {seed}");
                sewn[design] += hoop.times();
            }
            let held = copies.chunk_by(|a, b| a.0 == b.0).map(|own| (own[0].0, own.len()));
            assert_eq!(Vec::from_iter(held), hoop.copies(), "seed {seed}");
            assert!(kinds.insert(hoop.copies()), "seed {seed}: equal hoops are written once");
            repeated += usize::from(hoop.times() > 1);
            steps += hoop.times() * written.blocks.len();
        }
        assert_eq!(sewn, wanted, "seed {seed}");
        assert!(seed % 3 == 0 || order.threads() == steps, "seed {seed}");
        let before = order.before().unwrap();
        assert!((order.hoops(), order.threads()) <= before, "seed {seed}");
        fewer_hoops += usize::from(order.hoops() < before.0);
        fewer_threads += usize::from(order.threads() < before.1);
    }
    let counts = [repeated, wide_gaps, fewer_hoops, fewer_threads];
    assert!(counts.iter().all(|&count| count >= 5), "{counts:?}");
}

#[test]
fn six_families_of_threads_come_out_as_six_hoops() {
    for seed in 0..5 {
        let (mut rng, mut maker) = (Rng::with_seed(seed), Maker::default());
        let mut families = Vec::from_iter((0..24).map(|design| design / 4));
        rng.shuffle(&mut families);
        let design = |&family: &usize| {
            // Each has three or four of its family's threads, and all end with an outline in black.
            let mut threads = Vec::from_iter((0..4).map(|own| thread(4 * family + own)));
            if rng.bool() {
                threads.remove(rng.usize(..4));
            }
            threads.push(BLACK);
            maker.design(Point::new(600, 800), &threads, false)
        };
        let order = order(&Vec::from_iter(families.iter().map(design)), &five_by_seven());
        assert_eq!((order.files().len(), order.hoops()), (6, 6), "seed {seed}");
        for hoop in order.files() {
            let own = BTreeSet::from_iter(hoop.copies().iter().map(|copy| families[copy.0]));
            assert_eq!((own.len(), hoop.copies().len()), (1, 4), "seed {seed}");
        }
        assert!(order.is_optimal() && order.before().unwrap().1 > 2 * order.threads());
    }
}

/// The fewest steps that sew all the `words`, by trying each thread for each step.
fn fewest_steps(words: &[&[Rgb]]) -> usize {
    let after = |rgb: Rgb| {
        let rest = words.iter().map(|word| word.strip_prefix(&[rgb]).unwrap_or(word));
        1 + fewest_steps(&Vec::from_iter(rest))
    };
    let next = BTreeSet::from_iter(words.iter().filter_map(|word| word.first().copied()));
    next.into_iter().map(after).min().unwrap_or(0)
}

#[test]
fn the_fewest_threads_are_claimed_only_if_no_division_has_fewer() {
    let (mut claimed, mut unclaimed, mut best_found) = (0, 0, 0);
    for seed in 0..30 {
        let (mut rng, mut maker) = (Rng::with_seed(seed), Maker::default());
        let word = |_| {
            let steps = rng.usize(1..=3);
            random_threads(&mut rng, 5, steps)
        };
        let words = Vec::from_iter((0..5 + seed % 4).map(word));
        let design = |word: &Vec<Rgb>| maker.design(Point::new(600, 800), word, false);
        let order = order(&Vec::from_iter(words.iter().map(design)), &five_by_seven());
        // Four fit in a hoop, so each design is in the first or the second.
        let steps_of = |set: u32| {
            let own = (0..words.len()).filter(|design| set >> design & 1 == 1);
            let own = Vec::from_iter(own.map(|design| &words[design][..]));
            (own.len() <= 4).then(|| fewest_steps(&own))
        };
        let divisions = 0..1 << words.len();
        let best =
            divisions.filter_map(|set| Some(steps_of(set)? + steps_of(!set)?)).min().unwrap();
        assert_eq!((order.hoops(), order.hoop_bound()), (2, 2), "seed {seed}");
        assert!((order.thread_bound()..=order.threads()).contains(&best), "seed {seed}");
        let says_so = order.summary().to_string().contains("in all, the fewest possible");
        assert_eq!(says_so, order.threads() == order.thread_bound(), "seed {seed}");
        *(if says_so { &mut claimed } else { &mut unclaimed }) += 1;
        best_found += usize::from(order.threads() == best);
    }
    let counts = (claimed, unclaimed, best_found);
    assert!(claimed >= 3 && unclaimed >= 3 && best_found >= 27, "{counts:?}");
}

#[test]
fn pieces_that_were_cut_from_so_many_hoops_have_no_higher_bound() {
    let mut packed = 0;
    for seed in 0..20 {
        let (mut rng, mut maker) = (Rng::with_seed(seed), Maker::default());
        let (count, may_turn) = (rng.usize(2..=3), rng.bool());
        let mut sizes = vec![Point::new(1300, 1800); count];
        for _ in 0..2 * count {
            let Point { x, y } = sizes.swap_remove(rng.usize(..sizes.len()));
            let cut = rng.i32(x.max(y) / 3..x.max(y) / 2);
            sizes.extend(match x > y {
                true => [Point::new(cut, y), Point::new(x - cut - 50, y)],
                false => [Point::new(x, cut), Point::new(x, y - cut - 50)],
            });
        }
        let design = |&size: &Point| {
            let size = if may_turn && rng.bool() { Point::new(size.y, size.x) } else { size };
            maker.design(size, &[RED], false)
        };
        let order =
            order(&Vec::from_iter(sizes.iter().map(design)), &five_by_seven().rotate(may_turn));
        assert_eq!(order.hoop_bound(), count, "seed {seed}");
        packed += usize::from(order.hoops() == count);
    }
    assert!(packed >= 15, "{packed}");
}

fn suggestions(hints: &[Finding]) -> Vec<String> {
    hints.iter().filter(|hint| hint.suggestion().is_some()).map(Finding::to_string).collect()
}

#[test]
fn a_refusal_and_the_hints_say_what_their_settings_then_give() {
    let made = [Maker::default().design(Point::new(640, 430), &[RED, BLUE], false)];
    let layout = five_by_seven().copies(24);
    let refused = hoop(&files(&made), &layout, &SortOptions::new(), &Options::new()).unwrap_err();
    let refused = Finding::from(refused);
    assert!(refused.to_string().ends_with("several=True would sew them in 8 hoops"), "{refused}");
    assert_eq!(refused.suggestion().unwrap().setting, Setting::Several);

    let plain = order(&made, &layout);
    assert_eq!((plain.hoops(), plain.files().len(), plain.is_optimal()), (8, 1, true));
    let turned = order(&made, &layout.clone().rotate(true)).hoops();
    let expected = [
        format!("rotate=True would fit the order in {turned} hoops in place of 8"),
        "gap=\"2mm\" would fit the order in 3 hoops in place of 8".into(),
    ];
    assert_eq!(suggestions(plain.hints()), expected);
    let narrow = order(&made, &layout.gap_mm(2.0).rotate(true));
    assert!(narrow.hoops() == 3 && narrow.hints().is_empty());

    let filled = five_by_seven().fill();
    let filled = hoop(&files(&made), &filled, &SortOptions::new(), &Options::new()).unwrap();
    assert!(
        suggestions(filled.hints())
            .contains(&"gap=\"2mm\" would fit 8 copies in place of 3".into())
    );
}

#[test]
fn applique_in_one_hoop_rules_out_the_hint_of_no_fabric_in_the_others() {
    let row = (0..).zip([RED, BLUE, RED, BLUE]).map(|(place, rgb)| (rgb, patch(50 * place, 0, 40)));
    let plain = file(StitchFormat::Vp3, &Vec::from_iter(row));
    let applique = Maker::default().design(Point::new(1300, 1800), &[RED, BLUE], true);
    let suggests_it = |files: &[StitchFile]| {
        let order = hoops(files, &five_by_seven(), &SortOptions::new(), &Options::new()).unwrap();
        order.files().iter().any(|hoop| has_note(hoop.sorted(), "is safe only if no fabric"))
    };
    assert!(suggests_it(std::slice::from_ref(&plain)));
    assert!(!suggests_it(&[plain, file(StitchFormat::Vp3, &applique.blocks)]));
}

#[test]
fn new_colors_are_the_same_in_every_hoop() {
    let mut maker = Maker::default();
    let shades = [[250, 0, 0], [240, 9, 9], [230, 0, 20]];
    let made = shades.map(|red| maker.design(Point::new(1200, 1700), &[red, BLUE], false));
    let order = order_with(&made, &five_by_seven(), &SortOptions::new().colors(2));
    let threads =
        order.files().iter().map(|hoop| read_back(hoop.sorted(), StitchFormat::Pes).threads);
    let colors = BTreeSet::from_iter(threads.flatten().map(|thread| thread.rgb));
    assert_eq!((order.hoops(), colors.len()), (3, 2));
}

#[test]
fn an_order_with_no_time_is_whole_and_what_is_no_order_is_refused() {
    let (mut rng, mut maker) = (Rng::with_seed(1), Maker::default());
    let design = |_| maker.design(Point::new(600, 800), &random_threads(&mut rng, 9, 4), false);
    let made = Vec::from_iter((0..12).map(design));
    let try_with = |layout: HoopOptions, limits: Options| {
        hoops(&files(&made), &layout, &SortOptions::new(), &limits)
    };
    let hasty = try_with(five_by_seven(), Options::new().time_limit(Some(Duration::ZERO))).unwrap();
    let written = hasty.files().iter().map(|hoop| read_back(hoop.sorted(), StitchFormat::Pes));
    let copies: usize = written.map(|written| copies_in(&written, &made, false).len()).sum();
    assert_eq!((copies, hasty.limit()), (12, Some(brushplan_core::Stop::TimeLimit)));

    let cancelled = CancelToken::new();
    cancelled.cancel();
    let error = try_with(five_by_seven(), Options::new().cancel_token(cancelled)).unwrap_err();
    assert!(matches!(error, DrawingError::Cancelled), "{error}");
    for (layout, cause) in [
        (five_by_seven().fill(), "needs a number"),
        (five_by_seven().copies(usize::MAX), "more than 10,000 copies"),
        (HoopOptions::new(70.0, 70.0, StitchFormat::Pes), "is 60 × 80 mm, which does not fit"),
    ] {
        let error = try_with(layout, Options::new()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
