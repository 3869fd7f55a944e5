use brushplan::{Board, BoardFile, Rectangle, generate_boards};

use crate::{describe, random, saved_forms};

const TWO_BOARDS: &str = "2\n2\n0 0 1 4 7\n1 0 2 4 9\n1\n0 0 3 3 1\n";

fn read(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let file = BoardFile::read(bytes.as_ref()).unwrap();
    file.boards().map(|board| describe(&board.problem())).collect()
}

#[test]
fn only_a_shared_length_of_edge_is_a_rule() {
    assert_eq!(read("2\n1 1 2 3 5\n0 0 1 2 4"), ["1:5|2:4|2<1"]);
    for apart in ["1 2 2 3", "2 0 3 2", "0 2 1 3", "1 5 2 6"] {
        assert_eq!(read(format!("2\n0 0 1 2 4\n{apart} 5")), ["1:4|2:5"], "{apart}");
    }
}

#[test]
fn pasted_and_saved_boards_read_like_clean_ones() {
    let one_board = "2\n0 0 1 4 7\n1 0 2 4 9\n";
    for (clean, expected) in
        [(TWO_BOARDS, &["1:7|2:9|1<2", "1:1"][..]), (one_board, &["1:7|2:9|1<2"])]
    {
        for pasted in [
            clean.to_owned(),
            clean.replace('\n', "\n\n \n"),
            clean.replace(' ', "\u{a0}"),
            clean.replace(' ', " \u{200b}\u{3000}"),
            clean.replace(' ', "\t"),
            clean.replace('\n', " "),
            clean.replace(' ', "\n"),
            clean.replacen('\n', " ", 1),
            clean.replacen('\n', " ", 2),
            clean.replace('7', "007"),
            format!("Sample Input\n{clean}"),
            format!("1691 Painting A Board\n-----\nInput #1:\n\n{clean}"),
            format!("Sample Input {}", clean.replace('\n', " ")),
        ] {
            for bytes in saved_forms(&pasted) {
                assert_eq!(read(bytes), expected, "{pasted:?}");
            }
        }
    }
}

#[test]
fn empty_boards_and_extreme_numbers_are_taken() {
    assert!(read("0\n").is_empty());
    assert_eq!(read("2\n0\n0\n"), ["", ""]);
    let (min, max) = (i64::MIN, i64::MAX);
    assert_eq!(
        read(format!("2\n{min} {min} 0 {max} 0\n0 -5 {max} +5 {max}")),
        [format!("1:0|2:{max}|1<2")]
    );
}

#[test]
fn contacts_agree_with_trying_every_pair() {
    let mut below = random(1);
    for size in [2, 7, 15, 40, 300] {
        for tiling in generate_boards(size, 3, 2).take(30) {
            let kept: Vec<_> =
                tiling.rectangles().iter().copied().filter(|_| below(6) > 0).collect();
            let mut expected = Vec::new();
            for (above, a) in kept.iter().enumerate() {
                let touches = |b: &Rectangle| a.y2 == b.y1 && a.x1 < b.x2 && b.x1 < a.x2;
                expected.extend(
                    (0..kept.len())
                        .filter(|&other| touches(&kept[other]))
                        .map(|other| (above, other)),
                );
            }
            let problem = Board::new(kept).unwrap().problem();
            let mut found: Vec<_> =
                problem.rules().map(|rule| (rule.before().index(), rule.after().index())).collect();
            found.sort_unstable();
            assert_eq!(found, expected);
        }
    }
}

#[test]
fn overlaps_agree_with_counting_cells() {
    let (mut below, mut overlapping) = (random(3), 0);
    for round in 0..600 {
        let mut rectangles = Vec::new();
        let mut cells = [[false; 24]; 24];
        let mut overlaps = false;
        // All but the last few are placed with care, so that an overlap is often the only one.
        for left in (0..[12, 200][round % 2]).rev() {
            let (y1, x1) = (below(20), below(20));
            let (y2, x2) = (y1 + 1 + below(2), x1 + 1 + below(4));
            let clashes = cells[y1..y2].iter().any(|row| row[x1..x2].contains(&true));
            if !clashes || left == 0 {
                overlaps |= clashes;
                cells[y1..y2].iter_mut().for_each(|row| row[x1..x2].fill(true));
                let [y1, x1, y2, x2] = [y1, x1, y2, x2].map(|number| number as i64);
                rectangles
                    .insert(below(rectangles.len() + 1), Rectangle { y1, x1, y2, x2, color: 1 });
            }
        }
        overlapping += usize::from(overlaps);
        assert_eq!(Board::new(rectangles).is_err(), overlaps, "round {round}");
    }
    assert!((100..500).contains(&overlapping));
}
