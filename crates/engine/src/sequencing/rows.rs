//! Sets of items as rows of bits, in slices of a larger store.

pub use crate::priced_pass::{has, insert};

#[inline(always)]
pub fn is_subset(own: &[u64], other: &[u64]) -> bool {
    own.iter().zip(other).all(|(own, other)| own & !other == 0)
}

#[inline(always)]
pub fn overlaps(own: &[u64], other: &[u64]) -> bool {
    own.iter().zip(other).any(|(own, other)| own & other != 0)
}
