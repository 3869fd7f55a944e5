//! Needle points, trims and stops on their way from one format into another.

use brushplan_core::Machine;
use fastrand::Rng;

use super::*;
use crate::{HoopOptions, hoop};
use StitchFormat::{Dst, Exp, Jef, Pes, Vp3};

/// A needle point, from the design's first, and whether the thread was cut on the way to it.
type NeedlePoint = (i32, i32, bool);

fn hooped(file: &StitchFile, layout: &HoopOptions, options: &SortOptions) -> Sorted {
    hoop(std::slice::from_ref(file), layout, options, &Options::new().threads(1)).unwrap()
}

fn convert(file: &StitchFile, format: StitchFormat) -> Sorted {
    hooped(file, &HoopOptions::new(400.0, 400.0, format), &SortOptions::new())
}

fn needle_points(blocks: &[Block]) -> Vec<NeedlePoint> {
    let first = blocks[0].start();
    let arrivals = blocks.iter().flat_map(Block::arrivals);
    arrivals.map(|it| (it.stitch.to.x - first.x, it.stitch.to.y - first.y, it.is_cut)).collect()
}

fn converted_points(file: &StitchFile, format: StitchFormat) -> Vec<NeedlePoint> {
    needle_points(&read_back(&convert(file, format), format).blocks)
}

fn count(bytes: &[u8], wanted: &[u8]) -> usize {
    bytes.windows(wanted.len()).filter(|at| *at == wanted).count()
}

/// Where the moves of a PES file begin.
fn first_move(bytes: &[u8]) -> usize {
    u32::from_le_bytes(bytes[8..12].try_into().unwrap()) as usize + 528
}

/// A PES file with no copy for the editor, and one block of these moves.
fn pes_of(moves: &[u8]) -> StitchFile {
    let mut bytes = b"#PES0001\x16\0\0\0\0\0\0\0\0\0\0\0\0\0LA:".to_vec();
    bytes.resize(22 + 48, 0);
    bytes.extend([0, 5]);
    bytes.resize(22 + 514, 0);
    bytes.push(17 + moves.len() as u8);
    bytes.resize(22 + 528, 0);
    bytes.extend(moves);
    bytes.push(0xff);
    StitchFile::new("a.pes", bytes)
}

fn jef_of(moves: &[u8]) -> StitchFile {
    let mut bytes = file(Jef, &[(RED, patch(0, 0, 4))]).bytes;
    bytes.truncate(124);
    bytes.extend(moves);
    bytes.extend([0x80, 0x10]);
    StitchFile::new("a.jef", bytes)
}

fn exp_of(moves: &[u8]) -> StitchFile {
    StitchFile::new("a.exp", moves).thread_list("red")
}

/// Runs of stitches up to 36 mm long, which every format can hold, near to or far from each other.
fn random_block(rng: &mut Rng) -> Block {
    let mut here = Point::ORIGIN;
    let mut lines = Vec::new();
    for _ in 0..rng.u32(1..5) {
        let mut line = Vec::new();
        for place in 0..rng.u32(1..8) {
            let reaches = if place == 0 { [0, 20, 130, 1500] } else { [0, 40, 130, 363] };
            let reach = reaches[rng.u32(0..4) as usize];
            let to = here + Point::new(rng.i32(-reach..=reach), rng.i32(-reach..=reach));
            here = Point::new(to.x.clamp(-1500, 1500), to.y.clamp(-1500, 1500));
            line.push(here);
        }
        lines.push(line);
    }
    block(&lines)
}

#[test]
fn every_pair_of_formats_keeps_each_needle_point_and_trim_and_adds_none() {
    for seed in 0..12 {
        let mut rng = Rng::with_seed(seed);
        let blocks = [RED, BLUE, GREEN].map(|rgb| (rgb, random_block(&mut rng)));
        let expected = needle_points(&blocks.clone().map(|(_, block)| block));
        for from in StitchFormat::ALL {
            let source = file(from, &blocks);
            for to in StitchFormat::ALL {
                let sorted = convert(&source, to);
                let found = needle_points(&read_back(&sorted, to).blocks);
                assert_eq!(found, expected, "seed {seed}, {from:?} to {to:?}");
                assert!(!has_note(&sorted, "trim"), "seed {seed}, {from:?} to {to:?}");
            }
        }
    }
}

#[test]
fn the_end_of_a_pes_jump_is_a_needle_point_once() {
    // To the origin; a stitch; a trim and a stitch; a trim, a stitch of no length and a stitch.
    let moves = b"\x90\0\x90\0\x0a\0\xa0\x64\xa0\0\x0a\0\xa0\x64\xa0\0\0\0\x0a\0";
    let runs = [0, 110, 220].map(|x| [(x, 0, true), (x + 10, 0, false)]).concat();
    for format in StitchFormat::ALL {
        assert_eq!(converted_points(&pes_of(moves), format), runs, "{format:?}");
    }
    let again = convert(&pes_of(moves), Pes);
    assert_eq!(count(again.bytes(), &moves[4..]), 1);
}

#[test]
fn the_origin_of_a_pes_is_no_needle_point_if_the_editors_copy_starts_elsewhere() {
    let mut source = file(Pes, &[(RED, block(&[run(&[(20, 0), (20, 50)])]))]);
    // The jump to the start and its stitch of no length become one stitch from the origin.
    let start = first_move(&source.bytes) + 4;
    assert_eq!(source.bytes[start..start + 6], *b"\x90\x14\x90\0\0\0");
    source.bytes.splice(start..start + 6, [0x14, 0]);
    source.bytes[start - 18] -= 4;
    assert_eq!(converted_points(&source, Dst), [(0, 0, true), (0, 25, false), (0, 50, false)]);
}

#[test]
fn the_first_move_of_a_pes_may_have_short_coordinates() {
    for to_origin in [&b"\x14\x91\x2c"[..], b"\x91\x2c\x14", b"\x14\x14"] {
        let source = pes_of(&[to_origin, b"\x90\x64\x90\x32\0\0\x0a\x7b"].concat());
        let stitches: Vec<Point> = read(&source).blocks[0].stitches().collect();
        assert_eq!(stitches, [Point::new(100, 50), Point::new(110, 45)]);
    }
}

#[test]
fn three_jumps_in_a_jef_are_a_trim_and_two_are_a_long_stitch() {
    let jump = [0x80, 2, 100, 0];
    let moves = [&[1, 0][..], &jump, &jump, &[100, 0], &jump, &jump, &jump, &[0, 0]].concat();
    for format in StitchFormat::ALL {
        let points = converted_points(&jef_of(&moves), format);
        assert_eq!(points, [(0, 0, true), (300, 0, false), (600, 0, true)], "{format:?}");
    }
}

#[test]
fn an_exp_file_gets_the_trim_code_only_if_it_has_it() {
    const CODE: &[u8] = b"\x80\x80\x07\0";
    let jumps = [0x80, 4, 80, 0].repeat(3);
    let by_jumps = [&[1, 0][..], &jumps, &[7, 0]].concat();
    let by_code = [&[1, 0], CODE, &jumps, &[7, 0]].concat();
    for (moves, codes) in [(by_jumps, 0), (by_code, 3)] {
        let two = HoopOptions::new(100.0, 100.0, Exp).copies(2);
        let sorted = hooped(&exp_of(&moves), &two, &SortOptions::new());
        assert_eq!(count(sorted.bytes(), CODE), codes);
        let points = needle_points(&read_back(&sorted, Exp).blocks);
        assert!(points.len() == 4 && points.iter().all(|point| point.2), "{points:?}");
    }
    let one_long_stitch = [&[1, 0][..], &jumps, &[80, 0]].concat();
    assert_eq!(converted_points(&exp_of(&one_long_stitch), Pes), [(0, 0, true), (320, 0, false)]);
}

#[test]
fn the_marked_moves_of_an_exp_are_jumps_in_other_formats() {
    let marked = [0x80, 2, 80, 0].repeat(3);
    let source = exp_of(&[&marked[..], &[0, 0, 10, 0], &marked, &[0, 0]].concat());
    assert_eq!(converted_points(&source, Dst), [(0, 0, true), (10, 0, false), (250, 0, true)]);
    assert!(has_note(&convert(&source, Dst), "80 02"));
    assert_eq!(count(convert(&source, Exp).bytes(), &marked), 1);
}

#[test]
fn a_wide_satin_is_one_stitch_in_pes_and_covers_cloth_in_dst() {
    let satin: Vec<Point> = (0..6).map(|row| Point::new(row % 2 * 280, 4 * row)).collect();
    let source = file(Dst, &[(RED, block(std::slice::from_ref(&satin)))]);
    assert_eq!(read(&source).blocks[0].lines(), [satin]);
    let sorted = convert(&source, Pes);
    // 280 along x in the long form with no flag, and 4 along y.
    assert_eq!(count(&sorted.bytes()[first_move(sorted.bytes())..], b"\x81\x18\x04"), 3);
}

#[test]
fn a_trim_that_a_format_cannot_avoid_is_named() {
    let long = block(&[vec![Point::ORIGIN, Point::new(500, 0), Point::new(500, 2500)]]);
    let source = file(Pes, &[(BLUE, patch(0, 0, 8)), (RED, long)]);
    for format in StitchFormat::ALL {
        let sorted = convert(&source, format);
        let is_cut = matches!(format, Dst | Jef);
        assert_eq!(has_note(&sorted, "adds 2 trims in step 2"), is_cut, "{format:?}");
        let points = needle_points(&read_back(&sorted, format).blocks);
        assert_eq!(points[points.len() - 2..], [(500, 0, is_cut), (500, 2500, is_cut)]);
    }
}

#[test]
fn a_jef_has_the_code_of_its_hoop_or_of_the_next_larger() {
    let small = file(Pes, &[(RED, patch(0, 0, 40))]);
    for (width, height, code) in
        [(50, 50, 1), (100, 100, 0), (126, 110, 3), (130, 180, 2), (180, 130, 4), (230, 200, 4)]
    {
        let layout = HoopOptions::new(width.into(), height.into(), Jef);
        let sorted = hooped(&small, &layout, &SortOptions::new());
        assert_eq!(sorted.bytes()[32], code, "{width} × {height}");
        assert!(!has_note(&sorted, "no published code"));
    }
    let sorted = convert(&small, Jef);
    assert!(sorted.bytes()[32] == 4 && has_note(&sorted, "no published code"));
}

fn applique(format: StitchFormat) -> StitchFile {
    let blocks =
        [(RED, outline(0, 0, 300)), (BLUE, outline(0, 0, 300)), (GREEN, patch(100, 100, 40))];
    file(format, &blocks)
}

fn six_needles() -> SortOptions {
    SortOptions::new().machine(Machine::new().slots(6))
}

/// For each block of the output, whether it has no stitch.
fn stops(sorted: &Sorted, format: StitchFormat) -> Vec<bool> {
    read_back(sorted, format).blocks.iter().map(Block::is_empty).collect()
}

#[test]
fn a_machine_with_several_needles_gets_the_formats_stop_or_a_warning() {
    for format in StitchFormat::ALL {
        let layout = HoopOptions::new(130.0, 180.0, format).copies(2);
        let sorted = hooped(&applique(Vp3), &layout, &six_needles());
        let has_stop = matches!(format, Dst | Pes | Jef);
        let expected: &[bool] =
            if has_stop { &[false, true, false, true, false] } else { &[false; 3] };
        assert_eq!(stops(&sorted, format), expected, "{format:?}");
        assert_eq!(has_note(&sorted, "without stopping"), !has_stop, "{format:?}");
        match format {
            Dst => assert_eq!(count(sorted.bytes(), b"\0\0\xc3\0\0\xc3"), 2),
            Jef => {
                assert_eq!([0, 1, 2, 3, 4].map(|n| sorted.bytes()[116 + 4 * n]), [10, 0, 12, 0, 6])
            }
            _ => {}
        }
        let one_needle = hooped(&applique(Vp3), &layout, &SortOptions::new());
        assert_eq!(stops(&one_needle, format), [false; 3], "{format:?}");
    }
}

#[test]
fn a_sort_adds_the_stops_once_and_a_files_own_stops_stay() {
    let sorted = try_sort(&applique(Dst), &six_needles()).unwrap();
    let with_stops = [false, true, false, true, false];
    assert_eq!(stops(&sorted, Dst), with_stops);
    let stopping =
        StitchFile::new("a.dst", sorted.bytes()).sidecar("a.edr", sorted.sidecar().unwrap().1);
    assert_eq!(try_sort(&stopping, &six_needles()).unwrap().bytes(), sorted.bytes());
    for format in [Dst, Pes, Jef] {
        assert_eq!(stops(&convert(&stopping, format), format), with_stops, "{format:?}");
    }
    assert!(has_note(&convert(&stopping, Vp3), "without stopping"));
}
