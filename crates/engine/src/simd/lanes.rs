//! One bit for each of 512 states, so that one vector instruction works on them all.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

/// States in a block.
pub const BLOCK: usize = 512;

/// Compiles a function once for each vector instruction set, and picks one at run time.
macro_rules! vectorized {
    ($function:item) => {
        #[multiversion::multiversion(targets(
            "x86_64+avx512f+avx512vl+avx512bw+avx512dq+bmi1+bmi2+popcnt",
            "x86_64+avx2+bmi1+bmi2+popcnt",
        ))]
        $function
    };
}
pub(crate) use vectorized;

/// State `s` is bit `s / 8` of word `s % 8`, which lets whole vectors be transposed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Lanes(pub [u64; 8]);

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
    pub fn any(self, mut test: impl FnMut(usize) -> bool) -> bool {
        (0..8).any(|word| ones(self.0[word]).any(|bit| test(bit * 8 + word)))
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
