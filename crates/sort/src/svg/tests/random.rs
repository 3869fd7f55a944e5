//! Seeded drawings, against the pixels and against brute force.

use std::collections::HashSet;
use std::time::Duration;

use fastrand::Rng;

use super::scribble::scribble;
use super::*;

#[test]
fn scribbles_keep_their_picture() {
    let (mut before, mut after) = (0, 0);
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let file = scribble(100, &mut |bound| rng.usize(..bound));
        let sorted =
            sort_file(&file, SortOptions::new().layers(seed % 4 == 1).split(seed % 4 != 2));
        (before, after) = (before + sorted.before(), after + sorted.plan().len());
    }
    assert!(4 * after < 3 * before, "{before} only became {after}");
}

#[test]
fn the_oracle_sees_a_buried_shape() {
    assert!(oracle::picture_differs(
        &svg(&(row(0, "red") + &row(0, "blue"))),
        &svg(&row(0, "red"))
    ));
}

/// Something that is painted in one go, and the cells of the grid that it covers.
struct Piece {
    colors: Vec<usize>,
    cells: HashSet<(usize, usize)>,
}

const COLORS: [&str; 3] = ["red", "blue", "gold"];

/// A rectangle on a grid, as text and as its fill and perhaps its stroke.
fn rectangle(rng: &mut Rng, side: usize) -> (String, Vec<Piece>) {
    let [x, y, width, height] =
        [rng.usize(1..side), rng.usize(1..side), rng.usize(2..7), rng.usize(2..7)];
    let grown = |by: isize| -> HashSet<_> {
        let span = |from: usize, size: usize| {
            from.wrapping_add_signed(-by)..(from + size).wrapping_add_signed(by)
        };
        span(x, width).flat_map(|x| span(y, height).map(move |y| (x, y))).collect()
    };
    let fill = rng.usize(..3);
    let mut text =
        format!("<rect x='{x}' y='{y}' width='{width}' height='{height}' fill='{}'", COLORS[fill]);
    let mut pieces = vec![Piece { colors: vec![fill], cells: grown(0) }];
    if rng.usize(..3) == 0 {
        let stroke = (fill + rng.usize(1..3)) % 3;
        text += &format!(" stroke='{}' stroke-width='2'", COLORS[stroke]);
        pieces.push(Piece { colors: vec![stroke], cells: &grown(1) - &grown(-1) });
    }
    (text + "/>", pieces)
}

fn joined(pieces: Vec<Piece>) -> Piece {
    let colors = pieces.iter().flat_map(|piece| piece.colors.clone()).collect();
    Piece { colors, cells: pieces.into_iter().flat_map(|piece| piece.cells).collect() }
}

/// Tries every order in which overlapping pieces keep theirs.
fn fewest(pieces: &[Piece]) -> usize {
    let under = |piece: usize| {
        let overlapping =
            (0..piece).filter(|&other| !pieces[other].cells.is_disjoint(&pieces[piece].cells));
        overlapping.map(|other| 1 << other).sum()
    };
    let under: Vec<usize> = (0..pieces.len()).map(under).collect();
    // By the set of painted pieces and the color in hand.
    let mut best = vec![[usize::MAX / 2; 4]; 1 << pieces.len()];
    best[0][3] = 0;
    for (done, in_hand) in (0..best.len()).flat_map(|done| (0..4).map(move |color| (done, color))) {
        for (next, Piece { colors, .. }) in pieces.iter().enumerate() {
            if done >> next & 1 == 0 && under[next] & !done == 0 {
                let changes =
                    [in_hand].iter().chain(colors).zip(colors).filter(|(a, b)| a != b).count();
                let count = best[done][in_hand] + changes;
                let known = &mut best[done | 1 << next][colors[colors.len() - 1]];
                *known = count.min(*known);
            }
        }
    }
    best[best.len() - 1].into_iter().min().unwrap()
}

#[test]
fn the_fewest_agrees_with_brute_force() {
    for seed in 0..1500 {
        let (mut rng, split) = (Rng::with_seed(seed), seed % 2 == 0);
        let (mut body, mut pieces, side) = (String::new(), Vec::new(), rng.usize(6..25));
        while pieces.len() < 10 {
            if rng.usize(..6) < seed as usize % 3 {
                let (texts, inside): (String, Vec<_>) =
                    (0..rng.usize(2..4)).map(|_| rectangle(&mut rng, side)).unzip();
                body += &format!("<g opacity='.9'>{texts}</g>");
                pieces.push(joined(inside.into_iter().flatten().collect()));
            } else {
                let (text, parts) = rectangle(&mut rng, side);
                body += &text;
                pieces.extend(if split { parts } else { vec![joined(parts)] });
            }
        }
        let (fewest, options) =
            (fewest(&pieces), SortOptions { fall_back: false, split, ..SortOptions::new() });
        for limit in [None, Some(Duration::ZERO)] {
            let sorted =
                sort(svg(&body).as_bytes(), &options, &Options::new().time_limit(limit)).unwrap();
            assert_eq!(check(sorted.problem(), sorted.plan()), Ok(()));
            assert!((sorted.lower_bound()..=sorted.plan().len()).contains(&fewest), "{body}");
            assert!(sorted.is_optimal() || limit.is_some(), "{body}");
        }
    }
}

/// Whether the rules of `sorted` lead from each task to each other one.
fn leads(sorted: &Sorted) -> Vec<HashSet<usize>> {
    let mut rules: Vec<_> = sorted
        .problem()
        .rules()
        .map(|rule| (rule.before().index(), rule.after().index()))
        .collect();
    rules.sort_unstable();
    let mut later = vec![HashSet::new(); sorted.problem().tasks().len()];
    for (before, after) in rules.into_iter().rev() {
        later[before] = &later[before] | &later[after];
        later[before].insert(after);
    }
    later
}

#[test]
fn threads_find_the_same_rules() {
    let mut rng = Rng::with_seed(1);
    let file = svg(&(0..3000).map(|_| rectangle(&mut rng, 200).0).collect::<String>());
    let rules = |threads| {
        let options = SortOptions { fall_back: false, ..SortOptions::new() };
        let limits = Options::new().time_limit(Some(Duration::ZERO)).threads(threads);
        Vec::from_iter(sort(file.as_bytes(), &options, &limits).unwrap().problem().rules())
    };
    assert_eq!(rules(1), rules(3));
}

#[test]
fn the_index_finds_every_overlap_and_no_other() {
    for (seed, side, transform) in
        [(1, 12, ""), (2, 90, ""), (3, 60, "rotate(30)"), (4, 60, "rotate(40) scale(30 .1)")]
    {
        let mut rng = Rng::with_seed(seed);
        let (body, pieces): (String, Vec<_>) = (0..250).map(|_| rectangle(&mut rng, side)).unzip();
        let pieces: Vec<_> = pieces.into_iter().flatten().collect();
        let file = svg(&format!("<g transform='{transform}'>{body}</g>"));
        let options = SortOptions { fall_back: false, ..SortOptions::new() };
        let sorted =
            sort(file.as_bytes(), &options, &Options::new().time_limit(Some(Duration::ZERO)))
                .unwrap();
        let overlap = |a: usize, b: usize| !pieces[a].cells.is_disjoint(&pieces[b].cells);
        assert!(
            sorted
                .problem()
                .rules()
                .all(|rule| overlap(rule.before().index(), rule.after().index()))
        );
        for (earlier, later) in leads(&sorted).iter().enumerate() {
            assert!(
                (earlier + 1..pieces.len())
                    .all(|other| !overlap(earlier, other) || later.contains(&other))
            );
        }
    }
}
