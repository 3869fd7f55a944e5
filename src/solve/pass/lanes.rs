//! One bit for each of 512 states, so that one vector instruction works on them all.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

/// States in a block.
pub const BLOCK: usize = 512;

/// Compiles a function once for each vector instruction set, and picks one at run time.
macro_rules! vectorized {
    ($function:item) => {
        #[multiversion::multiversion(targets(
            "x86_64+avx512f+avx512vl+avx512bw+avx512dq+avx512vpopcntdq+bmi1+bmi2+popcnt",
            "x86_64+avx512f+avx512vl+avx512bw+avx512dq+bmi1+bmi2+popcnt",
            "x86_64+avx2+bmi1+bmi2+popcnt",
        ))]
        $function
    };
}
pub(super) use vectorized;

/// State `s` is bit `s / 8` of word `s % 8`, which lets [`Tile::transpose`] work on whole vectors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Lanes([u64; 8]);

impl Lanes {
    pub const NONE: Self = Self([0; 8]);
    pub const ALL: Self = Self([u64::MAX; 8]);

    /// The first `count` states, or all.
    #[inline(always)]
    pub fn first(count: usize) -> Self {
        let bits = |word: usize| (count.min(BLOCK) + 7 - word) as u32 / 8;
        Self(std::array::from_fn(|word| !u64::MAX.unbounded_shl(bits(word))))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum::<u64>() as u32
    }

    #[inline(always)]
    pub fn has(&self, state: usize) -> bool {
        self.0[state % 8] >> (state / 8) & 1 == 1
    }

    #[inline(always)]
    pub fn insert(&mut self, state: usize) {
        self.0[state % 8] |= 1 << (state / 8);
    }

    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(usize)) {
        for (word, &bits) in self.0.iter().enumerate() {
            ones(bits).for_each(|bit| visit(bit * 8 + word));
        }
    }
}

/// The places of a word's set bits.
#[inline(always)]
pub fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}

macro_rules! wordwise {
    ($trait:ident $method:ident $assign_trait:ident $assign_method:ident) => {
        impl $trait for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }

        impl $assign_trait for Lanes {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}
wordwise!(BitAnd bitand BitAndAssign bitand_assign);
wordwise!(BitOr bitor BitOrAssign bitor_assign);

impl Not for Lanes {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

/// 64 columns of a block or, transposed, one word for each of its states.
pub type Tile = [Lanes; 64];

/// A tile that has been transposed, or is about to be.
#[inline(always)]
pub fn words_of(tile: &mut Tile) -> &mut [u64; BLOCK] {
    bytemuck::cast_mut(tile)
}

vectorized! {
    /// Turns columns into words, or back.
    pub fn transpose(tile: &mut Tile) {
        swap_corners::<32, 16, 8>(tile);
        swap_corners::<4, 2, 1>(tile);
    }
}

/// Three rounds of the recursive transposition, eight vectors at a time so that they stay in registers.
#[inline(always)]
fn swap_corners<const A: usize, const B: usize, const C: usize>(tile: &mut Tile) {
    for group in 0..8 {
        let first = if C == 1 { group * 8 } else { group };
        let mut rows: [Lanes; 8] = std::array::from_fn(|row| tile[first + row * C]);
        swap::<A>(&mut rows, [0, 1, 2, 3], 4);
        swap::<B>(&mut rows, [0, 1, 4, 5], 2);
        swap::<C>(&mut rows, [0, 2, 4, 6], 1);
        for (row, lanes) in rows.into_iter().enumerate() {
            tile[first + row * C] = lanes;
        }
    }
}

#[inline(always)]
fn swap<const SHIFT: usize>(rows: &mut [Lanes; 8], uppers: [usize; 4], apart: usize) {
    let low_halves = u64::MAX / ((1 << SHIFT) + 1);
    for upper in uppers {
        let (a, b) = (rows[upper].0, rows[upper + apart].0);
        rows[upper].0 = std::array::from_fn(|w| a[w] & low_halves | (b[w] << SHIFT) & !low_halves);
        rows[upper + apart].0 =
            std::array::from_fn(|w| (a[w] >> SHIFT) & low_halves | b[w] & !low_halves);
    }
}

/// Writes `words` words a state, end to end, from a block's columns.
#[inline(always)]
pub fn write_rows(columns: impl Iterator<Item = Lanes>, words: usize, rows: &mut [u64]) {
    let (mut columns, mut tile) = (columns, [Lanes::NONE; 64]);
    for word in 0..words {
        tile.fill_with(|| columns.next().unwrap_or(Lanes::NONE));
        transpose(&mut tile);
        for (row, &bits) in rows.chunks_exact_mut(words).zip(words_of(&mut tile).iter()) {
            row[word] = bits;
        }
    }
}
