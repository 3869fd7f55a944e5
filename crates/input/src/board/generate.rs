//! Random, fully tiled boards.

use std::collections::BinaryHeap;

use super::{Board, Rectangle};
use crate::text::MOST_TASKS;

/// Boards of up to this many rectangles keep to the contest's coordinates.
const SMALL: usize = 50;
const CONTEST_SIDE: i64 = 99;
const LARGE_SIDE: i64 = 1_000_000;

/// An endless run of random boards, each fully tiled by `rectangles` rectangles in colors from 1
/// to `colors`. The same arguments give the same boards on every machine.
///
/// The largest piece is cut again and again, one time in five into a pinwheel of five, and the
/// rows are shuffled. Up to 50 rectangles, coordinates stay within the contest's 0 to 99.
///
/// ```
/// let board = brushplan::generate_boards(15, 4, 1).next().unwrap();
/// assert_eq!(board.rectangles().len(), 15);
/// print!("1\n{board}"); // a file for the judge
/// ```
///
/// # Panics
///
/// If `colors` is 0, or `rectangles` is 0 or over ten million.
pub fn generate_boards(rectangles: usize, colors: u32, seed: u64) -> impl Iterator<Item = Board> {
    assert!((1..=MOST_TASKS).contains(&rectangles), "a board has 1 to {MOST_TASKS} rectangles");
    assert!(colors > 0, "a board needs a color");
    let mut random = Random(seed);
    std::iter::repeat_with(move || {
        let paint = |[y1, x1, y2, x2]: Piece, color| Rectangle { y1, x1, y2, x2, color };
        let pieces = tile(rectangles, &mut random).into_iter();
        let mut rectangles: Vec<_> =
            pieces.map(|piece| paint(piece, random.between(1, colors.into()))).collect();
        for last in (1..rectangles.len()).rev() {
            rectangles.swap(last, random.between(0, last as i64) as usize);
        }
        Board { rectangles }
    })
}

/// `y1 x1 y2 x2`.
type Piece = [i64; 4];

fn tile(count: usize, random: &mut Random) -> Vec<Piece> {
    let area = |[y1, x1, y2, x2]: Piece| (y2 - y1) * (x2 - x1);
    let side = side(count, random);
    let mut pieces = vec![[0, 0, side, side]];
    let mut by_area = BinaryHeap::from([(side * side, 0)]);
    while pieces.len() < count
        && let Some((_, largest)) = by_area.pop()
    {
        let ([y1, x1, y2, x2], known) = (pieces[largest], pieces.len());
        if known + 4 <= count && (y2 - y1).min(x2 - x1) >= 3 && random.between(1, 5) == 1 {
            let (centre, arms) = pinwheel(pieces[largest], random);
            pieces[largest] = centre;
            pieces.extend(arms);
        } else if x2 - x1 == 1 || (y2 - y1 > 1 && random.between(1, y2 - y1 + x2 - x1) <= y2 - y1) {
            let y = random.cut(y1, y2);
            pieces[largest] = [y1, x1, y, x2];
            pieces.push([y, x1, y2, x2]);
        } else {
            let x = random.cut(x1, x2);
            pieces[largest] = [y1, x1, y2, x];
            pieces.push([y1, x, y2, x2]);
        }
        by_area.extend((known..pieces.len()).chain([largest]).map(|new| (area(pieces[new]), new)));
    }
    pieces
}

/// The area always exceeds `count`, so the largest piece can be cut. Half of the small boards are
/// cramped, since there corners meet and edges line up, which is what wrong solutions misread.
fn side(count: usize, random: &mut Random) -> i64 {
    if count > SMALL {
        return LARGE_SIDE;
    }
    let least = count.isqrt() as i64 + 2;
    let most = if random.between(0, 1) == 0 { 2 * least } else { CONTEST_SIDE };
    random.between(least, most)
}

/// A centre and four arms, which no straight cut across the piece could give.
fn pinwheel([y1, x1, y2, x2]: Piece, random: &mut Random) -> (Piece, [Piece; 4]) {
    let ((top, bottom), (left, right)) = (random.two_cuts(y1, y2), random.two_cuts(x1, x2));
    let arms = if random.between(0, 1) == 0 {
        [[y1, x1, top, right], [y1, right, bottom, x2], [bottom, left, y2, x2], [top, x1, y2, left]]
    } else {
        [[y1, left, top, x2], [top, right, y2, x2], [bottom, x1, y2, right], [y1, x1, bottom, left]]
    };
    ([top, left, bottom, right], arms)
}

/// SplitMix64. A crate's sampling may change with its version, and a seed's boards must not.
struct Random(u64);

impl Random {
    /// From `low` to `high`, both included.
    fn between(&mut self, low: i64, high: i64) -> i64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^= bits >> 31;
        low + ((u128::from(bits) * (high - low + 1) as u128) >> 64) as i64
    }

    /// A cut strictly between `low` and `high`. It keeps off the ends, where it would leave slivers.
    fn cut(&mut self, low: i64, high: i64) -> i64 {
        let margin = ((high - low) / 5).max(1);
        self.between(low + margin, high - margin)
    }

    /// Two cuts, one on each side of the middle.
    fn two_cuts(&mut self, low: i64, high: i64) -> (i64, i64) {
        let (least, most) = (((high - low) / 5).max(1), (high - low) * 9 / 20);
        (low + self.between(least, most), high - self.between(least, most))
    }
}
