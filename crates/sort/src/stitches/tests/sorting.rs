//! The order that a sort gives, mostly where no fabric is laid and only overlaps hold the blocks.

use fastrand::Rng;

use super::*;

/// The fewest pick-ups for blocks of these colors, if those that `meet` keep their order.
fn fewest(
    colors: &[Rgb],
    meet: &impl Fn(usize, usize) -> bool,
    done: u32,
    last: Option<Rgb>,
) -> usize {
    let is_left = |block: &usize| done >> block & 1 == 0;
    let ready = (0..colors.len())
        .filter(is_left)
        .filter(|&block| !(0..block).filter(is_left).any(|earlier| meet(earlier, block)));
    let count = |block: usize| {
        usize::from(last != Some(colors[block]))
            + fewest(colors, meet, done | 1 << block, Some(colors[block]))
    };
    ready.map(count).min().unwrap_or(0)
}

#[test]
fn random_patches_take_the_fewest_threads_and_keep_what_lies_on_top() {
    let mut gains = 0;
    for seed in 0..60 {
        let (mut rng, format) = (Rng::with_seed(seed), StitchFormat::ALL[seed as usize % 5]);
        // Patches 4 mm wide on a grid of 3 mm overlap just if they are neighbours.
        let cells: Vec<Point> = (0..7).map(|_| Point::new(rng.i32(0..6), rng.i32(0..3))).collect();
        let mut color = 0;
        let colors = [(); 7].map(|()| {
            color += rng.u32(1..3) as usize;
            [RED, BLUE, GREEN][color % 3]
        });
        let blocks: Vec<_> =
            (0..7).map(|n| (colors[n], patch(30 * cells[n].x, 30 * cells[n].y, 40))).collect();
        let meet = |a: usize, b: usize| (cells[a] - cells[b]).reach() <= 1;

        let source = file(format, &blocks);
        let sorted = sort_freely(&source);
        let (steps, order) = (steps(&sorted), steps(&sorted).concat());
        assert_eq!(
            (sorted.before(), steps.len(), sorted.is_optimal()),
            (7, fewest(&colors, &meet, 0, None), true),
            "seed {seed}"
        );
        assert!(
            (0..7)
                .all(|a| (a..7).all(|b| order[a] <= order[b] || !meet(order[a] - 1, order[b] - 1)))
        );
        let written = read_back(&sorted, format);
        for (step, (block, thread)) in steps.iter().zip(written.blocks.iter().zip(&written.threads))
        {
            assert!(step.iter().all(|number| colors[number - 1] == thread.rgb));
            let lines: Vec<_> =
                step.iter().flat_map(|number| blocks[number - 1].1.lines()).collect();
            assert_eq!(block.lines(), lines, "seed {seed}");
            assert_eq!(block.arrivals().filter(|arrival| arrival.is_cut).count(), step.len());
        }
        assert_eq!(sorted.bytes() == source.bytes, steps.len() == 7);
        gains += usize::from(steps.len() < 7);
    }
    assert!(gains > 40, "{gains}");
}

/// The pick-ups of red under `blue`, and then a red bar across `x`, from y = -20 to 20.
fn pickups_with_bar(format: StitchFormat, blue: Block, x: i32) -> usize {
    let bar = block(&[run(&[(x, -20), (x, 20)])]);
    sort_freely(&file(format, &[(RED, patch(-10, -10, 12)), (BLUE, blue), (RED, bar)])).plan().len()
}

#[test]
fn thread_is_four_tenths_of_a_millimetre_wide() {
    let blue = || block(&[run(&[(0, 0), (100, 0)])]);
    assert_eq!([103, 104].map(|x| pickups_with_bar(StitchFormat::Pes, blue(), x)), [3, 2]);
}

#[test]
fn only_a_short_jump_with_no_trim_leaves_thread() {
    let blue = |length: i32, is_trimmed: bool| {
        let mut blue = block(&[vec![Point::ORIGIN], vec![Point::new(length, 0)]]);
        blue.steps.retain(|step| is_trimmed || step.action != Action::Trim);
        blue
    };
    for format in StitchFormat::ALL {
        let counts = [(127, false), (128, false), (127, true)]
            .map(|(length, trim)| pickups_with_bar(format, blue(length, trim), 60));
        // These two hold the longer move as one stitch.
        let is_stitch = matches!(format, StitchFormat::Pes | StitchFormat::Vp3);
        assert_eq!(counts, [3, if is_stitch { 3 } else { 2 }, 2], "{format:?}");
    }
}

#[test]
fn a_kept_range_stays_together() {
    let blocks: Vec<_> =
        (0..6).map(|n| ([RED, BLUE][n as usize % 2], patch(100 * n, 0, 20))).collect();
    let file = file(StitchFormat::Vp3, &blocks);
    let keeping = |range: &str| try_sort(&file, &SortOptions::new().keep(range));
    let sorted = keeping("1-3").unwrap();
    assert_eq!((sorted.plan().len(), sorted.is_optimal()), (4, true));
    assert!(steps(&sorted).concat().windows(3).any(|three| three == [1, 2, 3]));
    assert!(keeping("2-7").unwrap_err().to_string().contains("only 6 blocks"));
    assert!(keeping("logo").unwrap_err().to_string().contains("like 3-5"));
}

#[test]
fn a_block_with_no_stitch_is_no_pickup() {
    let (stitch, stop) = ([100, 0], [0x80, 1, 0, 0]);
    let bytes = [&stitch[..], &stop, &stop, &stitch, &stop, &stitch, &stop].concat();
    for list in ["red,green,blue,red,red", "red,green,blue,red", "red,blue,red"] {
        let sorted = sort(&StitchFile::new("a.exp", &bytes[..]).thread_list(list));
        assert_eq!(sorted.before(), 3);
        assert!(has_note(&sorted, "stops within one thread after block 1"), "{list}");
        assert_eq!(sorted.plan().len(), 2, "{list}");
    }
}

#[test]
fn layers_are_refused() {
    let file = file(StitchFormat::Pes, &[(RED, patch(0, 0, 20))]);
    assert!(
        try_sort(&file, &SortOptions::new().layers(true))
            .unwrap_err()
            .to_string()
            .contains("layers=True is for")
    );
}

#[test]
fn ignored_overlaps_free_lines_that_cross_but_not_fills() {
    let pickups = |blocks: [Block; 3]| {
        let blocks: Vec<_> = [RED, BLUE, RED].into_iter().zip(blocks).collect();
        let options = SortOptions::new().fabric(false).ignore_overlaps_mm(0.5);
        try_sort(&file(StitchFormat::Pes, &blocks), &options).unwrap().plan().len()
    };
    let bar = |x| block(&[run(&[(x, -20), (x, 20)])]);
    assert_eq!(pickups([bar(0), block(&[run(&[(-20, 0), (70, 0)])]), bar(50)]), 2);
    assert_eq!(pickups([0, 1, 2].map(|number| patch(20 * number, 2 * number, 40))), 3);
}

#[test]
fn travel_is_shortened_only_if_that_is_asked_for() {
    let places = [0, 900, 300, 600];
    let blocks: Vec<_> = (0..8)
        .map(|n| ([RED, BLUE][n % 2], patch(places[n / 2], 99 * (n as i32 % 2), 20)))
        .collect();
    let file = file(StitchFormat::Dst, &blocks);
    let short = try_sort(&file, &SortOptions::new().travel(true)).unwrap();
    assert!(
        short.plan().len() == 2 && short.travel_mm() < 200.0 && sort(&file).travel_mm() > 350.0
    );
}
