//! Filling a hoop.

use fastrand::Rng;

use super::*;
use crate::stitches::design::Extent;
use crate::stitches::thread::Record;
use crate::{HoopOptions, hoop};

/// Three patches on top of each other, in a box of this size.
fn motif(width: i32, height: i32) -> Vec<(Rgb, Block)> {
    let corner = block(&[run(&[(width, 0), (width, height), (0, height)])]);
    vec![(RED, patch(0, 0, 20)), (BLUE, patch(8, 8, 20)), (GREEN, corner), (RED, patch(16, 16, 20))]
}

fn fill(files: &[StitchFile], options: &HoopOptions) -> Result<Sorted, DrawingError> {
    hoop(files, options, &SortOptions::new(), &Options::new().threads(1))
}

fn five_by_seven() -> HoopOptions {
    HoopOptions::new(130.0, 180.0, StitchFormat::Pes)
}

/// The box of each copy of a motif, from its green corner.
fn boxes(sorted: &Sorted, format: StitchFormat) -> Vec<Extent> {
    let design = read_back(sorted, format);
    let green = design.blocks.iter().zip(&design.threads).filter(|(_, thread)| thread.rgb == GREEN);
    green.flat_map(|(block, _)| block.lines()).map(Extent::of).collect()
}

#[test]
fn copies_share_their_threads_from_every_format_into_every_format() {
    let blocks = motif(600, 800);
    for (input, output) in StitchFormat::ALL
        .into_iter()
        .flat_map(|input| StitchFormat::ALL.map(|output| (input, output)))
    {
        let sorted =
            fill(&[file(input, &blocks)], &HoopOptions::new(130.0, 180.0, output).copies(4))
                .unwrap();
        assert_eq!((sorted.before(), sorted.plan().len(), sorted.is_optimal()), (16, 4, true));
        let design = read_back(&sorted, output);
        let sewn = design
            .blocks
            .iter()
            .zip(&design.threads)
            .flat_map(|(block, thread)| block.stitches().map(|point| (thread.rgb, point)));
        let corners =
            [(-625, -825), (25, -825), (-625, 25), (25, 25)].map(|(x, y)| Point::new(x, y));
        let copy = |corner: Point| {
            blocks.iter().flat_map(move |(rgb, block)| {
                block.stitches().map(move |point| (*rgb, point + corner))
            })
        };
        let (mut sewn, mut expected): (Vec<_>, Vec<_>) =
            (sewn.collect(), corners.into_iter().flat_map(copy).collect());
        sewn.sort_unstable();
        expected.sort_unstable();
        assert!(sewn == expected, "{input:?} to {output:?}");
    }
}

#[test]
fn mixed_designs_lie_apart_and_centered_within_the_hoop() {
    for seed in 0..12 {
        let mut rng = Rng::with_seed(seed);
        let sizes: Vec<Point> =
            (0..rng.u32(1..4)).map(|_| Point::new(rng.i32(100..550), rng.i32(100..550))).collect();
        let files: Vec<_> = sizes
            .iter()
            .zip(StitchFormat::ALL)
            .map(|(size, format)| file(format, &motif(size.x, size.y)))
            .collect();
        let (gap, may_turn) = (rng.i32(0..60), rng.bool());
        let options = five_by_seven().gap_mm(f64::from(gap) / 10.0).rotate(may_turn);
        let sorted = fill(&files, &options.clone().fill()).unwrap();
        assert_eq!(sorted.plan().len(), 4, "seed {seed}");

        let boxes = boxes(&sorted, StitchFormat::Pes);
        let all = Extent::of(boxes.iter().flat_map(|one| [one.min, one.max]));
        assert!(all.center() == Point::ORIGIN && all.size().x <= 1300 && all.size().y <= 1800);
        for (place, a) in boxes.iter().enumerate() {
            assert!(sizes.iter().any(
                |&size| a.size() == size || may_turn && a.size() == Point::new(size.y, size.x)
            ));
            let apart = |b: &Extent| {
                (b.min.x - a.max.x)
                    .max(a.min.x - b.max.x)
                    .max(b.min.y - a.max.y)
                    .max(a.min.y - b.max.y)
            };
            assert!(boxes[..place].iter().all(|b| apart(b) >= gap), "seed {seed}");
        }
        let copies = boxes.len() / sizes.len();
        let error = fill(&files, &options.copies(copies + 1)).unwrap_err().to_string();
        assert!(error.contains(&format!(": {copies} cop")), "{error}");
    }
}

#[test]
fn designs_are_turned_only_if_that_is_allowed_and_needed() {
    let wide = [file(StitchFormat::Pes, &motif(800, 400))];
    let count =
        |options: HoopOptions| boxes(&fill(&wide, &options).unwrap(), StitchFormat::Pes).len();
    assert_eq!([count(five_by_seven().fill()), count(five_by_seven().fill().rotate(true))], [4, 6]);
    let two = fill(&wide, &five_by_seven().copies(2).rotate(true)).unwrap();
    assert!(boxes(&two, StitchFormat::Pes).iter().all(|one| one.size() == Point::new(800, 400)));
    let error = fill(&wide, &five_by_seven().copies(usize::MAX)).unwrap_err().to_string();
    assert!(error.ends_with("4 copies would fit, or 6 with rotate=True"), "{error}");

    // Turned clockwise and not mirrored, the patches go from the top left to the top right.
    let turned =
        fill(&[file(StitchFormat::Pes, &motif(1600, 400))], &five_by_seven().rotate(true)).unwrap();
    assert!(
        read_back(&turned, StitchFormat::Pes)
            .blocks
            .iter()
            .any(|block| block.start() == Point::new(200, -800) && block.end().y < 0)
    );
}

#[test]
fn copies_share_their_fabric_steps_whatever_the_gap() {
    let applique = [file(
        StitchFormat::Jef,
        &[(GREEN, outline(0, 0, 300)), (BLUE, outline(0, 0, 300)), (BLUE, patch(99, 99, 20))],
    )];
    for (options, width) in [(five_by_seven(), 750), (five_by_seven().gap_mm(0.0), 600)] {
        let sorted = fill(&applique, &options.copies(2)).unwrap();
        let mut steps = steps(&sorted);
        steps.iter_mut().for_each(|step| step.sort_unstable());
        assert_eq!(steps, [[1, 4], [2, 5], [3, 6]]);
        assert_eq!(read_back(&sorted, StitchFormat::Pes).extent().size(), Point::new(width, 300));
    }
}

#[test]
fn only_a_good_sign_of_fabric_widens_the_gap() {
    let gap = |file: StitchFile| {
        let sorted = fill(&[file], &five_by_seven().copies(2)).unwrap();
        read_back(&sorted, StitchFormat::Pes).extent().size().x - 600
    };
    let of_blocks = |first: (Rgb, Block), second| gap(file(StitchFormat::Pes, &[first, second]));
    let line = || (RED, outline(0, 0, 300));
    assert_eq!(of_blocks(line(), (BLUE, outline(10, 10, 280))), 150);
    assert_eq!(of_blocks(line(), (BLUE, outline(80, 80, 140))), 50);
    assert_eq!(of_blocks((BLUE, patch(99, 99, 20)), line()), 50);
    assert_eq!(of_blocks((RED, patch(99, 99, 20)), line()), 50);

    let mut indexed = design(StitchFormat::Pes, vec![(Thread::of_color(RED), patch(0, 0, 300))]);
    indexed.0.threads[0] = Thread { record: Record::PesIndex(63), ..Thread::default() };
    assert_eq!(gap(file_of(&indexed)), 150);
}

#[test]
fn inches_mean_the_field_that_such_a_hoop_sews() {
    let dot = [file(StitchFormat::Pes, &[(RED, patch(0, 0, 20))])];
    for ([width, height], field) in [
        ([4.0, 4.0], "100 × 100"),
        ([5.0, 7.0], "130 × 180"),
        ([7.0, 5.0], "180 × 130"),
        ([6.0, 10.0], "160 × 260"),
        ([8.0, 8.0], "200 × 200"),
        ([12.0, 8.0], "300 × 200"),
        ([7.0, 12.0], "175 × 300"),
        ([7.9, 11.8], "200 × 300"),
        ([5.5, 7.9], "140 × 200"),
        ([3.3, 3.3], "83.8 × 83.8"),
    ] {
        let options = HoopOptions::sold_in_inches(width, height, StitchFormat::Dst);
        let note = format!("{width} × {height} in is taken as a hoop that sews {field} mm");
        assert!(has_note(&fill(&dot, &options).unwrap(), &note), "{note}");
    }
    // Two of these and the gap take 101 mm, which is less than four inches.
    let square = [file(StitchFormat::Pes, &[(RED, outline(0, 0, 480))])];
    let four = HoopOptions::sold_in_inches(4.0, 4.0, StitchFormat::Pes).fill();
    assert_eq!(fill(&square, &four).unwrap().before(), 1);
}

#[test]
fn the_copies_of_one_file_need_no_colors() {
    let blocks = [(RED, patch(0, 0, 20)), (BLUE, patch(300, 0, 20)), (RED, patch(0, 300, 20))];
    let colorless = StitchFile::new("plain.dst", file(StitchFormat::Dst, &blocks).bytes);
    let options = HoopOptions::new(130.0, 180.0, StitchFormat::Dst).copies(2);
    let sorted = fill(std::slice::from_ref(&colorless), &options).unwrap();
    let mut steps = steps(&sorted);
    steps.iter_mut().for_each(|step| step.sort_unstable());
    assert_eq!(steps, [[1, 4], [2, 5], [3, 6]]);
    assert!(sorted.is_optimal() && sorted.sidecar().is_none());

    let error = fill(&[colorless, file(StitchFormat::Pes, &blocks)], &options).unwrap_err();
    assert!(matches!(error, DrawingError::NeedsThreads { .. }), "{error}");
}

#[test]
fn two_files_of_one_name_are_two_designs() {
    let files = [RED, BLUE].map(|rgb| file(StitchFormat::Vp3, &[(rgb, patch(0, 0, 20))]));
    let sorted = fill(&files, &five_by_seven()).unwrap();
    let threads = read_back(&sorted, StitchFormat::Pes).threads;
    assert!([RED, BLUE].iter().all(|&rgb| threads.iter().any(|thread| thread.rgb == rgb)));
    let names: Vec<_> = sorted.problem().tasks().map(|it| sorted.problem().task_name(it)).collect();
    assert_eq!(names, ["test.VP3 copy 1 block 1", "test.VP3 (2) copy 1 block 1"]);
}

#[test]
fn the_jumps_between_copies_are_short() {
    let dot = [file(StitchFormat::Pes, &[(RED, patch(0, 0, 40)), (BLUE, patch(0, 0, 40))])];
    let sorted =
        fill(&dot, &HoopOptions::new(104.0, 104.0, StitchFormat::Pes).gap_mm(16.0).fill()).unwrap();
    // 72 blocks on a grid of 20 mm. Row by row, the way would be 2,300 mm.
    assert!(sorted.before() == 72 && sorted.travel_mm() < 71.0 * 23.0, "{}", sorted.travel_mm());
}

#[test]
fn threads_are_matched_to_a_fixed_palette_but_stay_apart() {
    let reds = [file(
        StitchFormat::Vp3,
        &[([254, 0, 0], patch(0, 0, 20)), ([253, 0, 0], patch(0, 0, 20))],
    )];
    let sorted = fill(&reds, &HoopOptions::new(100.0, 100.0, StitchFormat::Jef)).unwrap();
    let threads = read_back(&sorted, StitchFormat::Jef).threads;
    assert!(has_note(&sorted, "#fe0000 shows as Red 225") && threads[0].rgb != threads[1].rgb);
}

#[test]
fn threads_of_different_files_are_one_unless_their_codes_differ() {
    let coded = |code: &str| {
        file_of(&design(
            StitchFormat::Vp3,
            vec![(Thread { code: code.into(), ..Thread::of_color(RED) }, patch(0, 0, 20))],
        ))
    };
    let count = |codes: &[&str]| {
        fill(&codes.iter().map(|code| coded(code)).collect::<Vec<_>>(), &five_by_seven())
            .unwrap()
            .plan()
            .len()
    };
    assert_eq!([count(&["1", "1", ""]), count(&["1", "2"]), count(&["", "1", "2"])], [1, 2, 2]);
}
