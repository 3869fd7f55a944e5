//! Thin lines, and the fabric steps that are marked.

use brushplan_core::{Machine, Reporter, Setting};

use super::*;
use crate::artwork::tests::hint;
use crate::stitches::thin_lines::{LineFinder, share_a_path};

/// A ring of radius 15 mm that zigzags over `width`, with `points` stitches.
fn ring(width: f64, points: i32) -> Vec<Point> {
    let point = |number: i32| {
        let (sin, cos) = (std::f64::consts::TAU * f64::from(number) / f64::from(points)).sin_cos();
        let radius = 150.0 + width * f64::from(number % 2);
        Point::new((radius * cos).round() as i32, (radius * sin).round() as i32)
    };
    (0..=points).map(point).collect()
}

/// Three sides of a square.
fn open_line(x: i32, y: i32, side: i32) -> Block {
    block(&[run(&[(x, y), (x, y + side), (x + side, y + side), (x + side, y)])])
}

#[test]
fn a_thin_line_may_surround_a_square_centimetre() {
    let diamond = |size: i32| run(&[(size, 0), (0, size), (-size, 0), (0, -size), (size, 0)]);
    let knot = run(&[(0, 0), (7, 0), (-7, 0), (0, 7), (0, -7), (5, 5), (-5, -5), (0, 0)]);
    let with_a_fill = [vec![square(0, 0, 300)], patch(100, 100, 40).lines()].concat();
    for (name, lines, expected) in [
        ("square", vec![square(0, 0, 105)], true),
        ("small square", vec![square(0, 0, 90)], false),
        ("open", open_line(0, 0, 300).lines(), false),
        ("twice round", vec![square(0, 0, 300), square(5, 5, 290)], true),
        ("twice round, slanted", vec![diamond(200), diamond(193)], true),
        ("with a knot", vec![knot, square(0, 0, 300)], true),
        ("open zigzag", vec![ring(25.0, 80)], true),
        ("satin", vec![ring(25.0, 480)], false),
        ("narrow satin", vec![ring(12.0, 480)], false),
        ("with a fill", with_a_fill, true),
    ] {
        assert_eq!(LineFinder::default().next_block(&lines).surrounds_cloth, expected, "{name}");
    }
}

#[test]
fn a_bare_run_is_ten_millimetres_of_thin_line_off_every_satin_and_fill() {
    let line = |x: i32, y: i32| run(&[(0, 0), (x, y)]);
    let fill = || patch(0, 0, 200).lines();
    let dot = (0..40).map(|n| Point::new(n % 2 * 13, n % 5 * 3)).collect();
    let short_zigzag = (0..30).map(|n| Point::new(2 * n, n % 2 * 7)).collect();
    for (name, earlier, lines, expected) in [
        ("10 mm", vec![], vec![line(100, 0)], true),
        ("9.9 mm", vec![], vec![line(99, 0)], false),
        ("10 mm, slanted", vec![], vec![line(60, -80)], true),
        ("one long stitch", vec![], vec![vec![Point::ORIGIN, Point::new(0, 110)]], true),
        ("closed", vec![], vec![square(0, 0, 26)], true),
        ("dashes", vec![], vec![line(60, 0), run(&[(90, 0), (150, 0)])], false),
        ("dot", vec![], vec![dot], false),
        ("short zigzag", vec![], vec![short_zigzag], false),
        ("fill", vec![], fill(), false),
        ("satin", vec![], vec![ring(25.0, 480)], false),
        ("under its own fill", vec![], [vec![line(200, 200)], fill()].concat(), false),
        ("beside its own fill", vec![], [vec![line(-130, 0)], fill()].concat(), true),
        ("on an earlier fill", fill(), vec![line(200, 200)], false),
        ("on the edge of an earlier fill", fill(), vec![square(0, 0, 200)], false),
        ("off an earlier fill", fill(), vec![line(330, 50)], true),
        ("on an earlier line", vec![line(200, 0)], vec![line(200, 0)], true),
    ] {
        let mut finder = LineFinder::default();
        finder.next_block(&earlier);
        assert_eq!(finder.next_block(&lines).has_bare_run, expected, "{name}");
    }
}

#[test]
fn two_lines_share_a_path_if_each_stays_beside_the_other() {
    let outer = [square(0, 0, 300)];
    for (other, expected) in [
        (square(0, 0, 300), true),
        (square(20, 20, 260), true),
        (square(40, 40, 220), false),
        (square(150, 150, 300), false),
        (run(&[(0, 0), (300, 0)]), false),
    ] {
        assert_eq!(share_a_path(&outer, std::slice::from_ref(&other)), expected, "{other:?}");
    }
}

/// The numbers of the blocks that are marked, if each has a thread of its own.
fn marked(blocks: Vec<Block>, options: &SortOptions) -> Vec<usize> {
    let blocks: Vec<_> = [RED, BLUE, GREEN, BLACK].into_iter().zip(blocks).collect();
    let sorted = try_sort(&file(StitchFormat::Vp3, &blocks), options).unwrap();
    let rows = &sorted.sheet().unwrap().rows;
    (1..=rows.len()).filter(|number| rows[number - 1].is_fabric_step).collect()
}

#[test]
fn steps_are_marked_after_a_placement_line_and_before_a_seam() {
    let face = || patch(130, 130, 40);
    let open_satin = block(&[ring(20.0, 480)[..350].to_vec()]);
    let mut line_and_fill = outline(0, 0, 300);
    line_and_fill.append(&patch(400, 0, 40));
    for (name, blocks, expected) in [
        ("appliqué", vec![face(), outline(0, 0, 300), outline(5, 5, 290), face()], vec![2, 3]),
        ("small", vec![outline(0, 0, 50), outline(0, 0, 50), patch(0, 0, 52)], vec![1, 2]),
        ("open", vec![open_line(0, 0, 300), open_line(0, 0, 300), face()], vec![1, 2]),
        (
            "under a satin",
            vec![block(&[ring(0.0, 40)[..30].to_vec()]), open_satin, face()],
            vec![1],
        ),
        ("with a fill", vec![line_and_fill, face()], vec![1]),
        ("seam", vec![face(), face(), open_line(0, 0, 300)], vec![2]),
        ("stem", vec![block(&[run(&[(150, 170), (150, 400)])]), face(), face()], vec![]),
    ] {
        assert_eq!(marked(blocks.clone(), &SortOptions::new()), expected, "{name}");
        assert!(marked(blocks, &SortOptions::new().fabric(false)).is_empty(), "{name}");
    }
}

fn no_fabric_hint(blocks: &[(Rgb, Block)], options: &SortOptions) -> Option<String> {
    let sorted = try_sort(&file(StitchFormat::Pes, blocks), options).unwrap();
    hint(&sorted, Setting::NoFabric).map(|hint| Reporter::FLAGS.line(hint))
}

#[test]
fn the_gain_of_no_fabric_is_given_only_with_no_sign_of_fabric() {
    // Patches 1 mm apart are one design, and do not overlap.
    let row = |colors: &[Rgb]| -> Vec<(Rgb, Block)> {
        (0..).zip(colors).map(|(place, &rgb)| (rgb, patch(50 * place, 0, 40))).collect()
    };
    let plain = row(&[RED, BLUE, GREEN, BLACK, RED]);
    let options = SortOptions::new();
    for options in [options.clone(), options.clone().machine(Machine::new().slots(2))] {
        assert!(no_fabric_hint(&plain, &options).unwrap().contains("about 3 thread changes"));
    }
    assert_eq!(no_fabric_hint(&plain, &options.clone().fabric(false)), None);
    assert_eq!(no_fabric_hint(&row(&[RED, BLUE, GREEN]), &options), None);
    assert_eq!(no_fabric_hint(&row(&[RED, BLUE, BLUE, GREEN, RED]), &options), None);
    for line in [open_line(0, 100, 40), outline(900, 0, 300)] {
        assert_eq!(no_fabric_hint(&[plain.clone(), vec![(GREEN, line)]].concat(), &options), None);
    }
}
