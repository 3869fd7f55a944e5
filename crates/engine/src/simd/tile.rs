//! Turns 64 columns of a block into one word for each of its states, and back.
//!
//! That is eight 64 × 64 bit matrices, transposed side by side: bytes change places within sets of
//! eight vectors, and so do bits. Each run of eight vectors holds the words of 64 states, so a
//! narrow layer needs only the first few runs.

use super::lanes::{BLOCK, Lanes, vectorized};

pub type Tile = [Lanes; 64];

/// A tile as one word a state.
#[inline(always)]
pub fn words_of(tile: &mut Tile) -> &mut [u64; BLOCK] {
    bytemuck::cast_mut(tile)
}

vectorized! {
    /// The words of all but the first `states` states must be zero.
    pub fn to_columns(tile: &mut Tile, states: usize) {
        swap_bits(tile, states);
        if states > 64 {
            return swap_bytes(tile);
        }
        for byte in (0..8).rev() {
            for row in 0..8 {
                for word in 0..8 {
                    tile[byte * 8 + row].0[word] = tile[row].0[word] >> (byte * 8) & 0xff;
                }
            }
        }
    }
}

vectorized! {
    /// Writes `words` words a state, end to end, from a block's columns.
    pub fn write_rows(columns: &[Lanes], words: usize, rows: &mut [u64]) {
        let (states, mut tile) = (rows.len() / words, [Lanes::NONE; 64]);
        for (word, columns) in columns.chunks(64).enumerate() {
            if states > 64 {
                tile[..columns.len()].copy_from_slice(columns);
                tile[columns.len()..].fill(Lanes::NONE);
                swap_bytes(&mut tile);
            } else {
                tile[..8].fill(Lanes::NONE);
                for (place, column) in columns.iter().enumerate() {
                    for (into, bits) in tile[place % 8].0.iter_mut().zip(column.0) {
                        *into |= (bits & 0xff) << (place / 8 * 8);
                    }
                }
            }
            swap_bits(&mut tile, states);
            for (row, &bits) in rows.chunks_exact_mut(words).zip(words_of(&mut tile).iter()) {
                row[word] = bits;
            }
        }
    }
}

#[inline(always)]
fn swap_bytes(tile: &mut Tile) {
    (0..8).for_each(|first| swap_corners::<8>(tile, first));
}

#[inline(always)]
fn swap_bits(tile: &mut Tile, states: usize) {
    (0..states.div_ceil(64).min(8)).for_each(|run| swap_corners::<1>(tile, run * 8));
}

/// Transposes 8 × 8 cells of `CELL` bits each, in eight vectors that lie `CELL` apart. Written for
/// one word at a time, so that the compiler takes as many as fit its registers.
#[inline(always)]
fn swap_corners<const CELL: usize>(tile: &mut Tile, first: usize) {
    let vectors = &mut tile[first..=first + 7 * CELL];
    for word in 0..8 {
        let mut rows = [0; 8];
        for row in 0..8 {
            rows[row] = vectors[row * CELL].0[word];
        }
        swap(&mut rows, [0, 1, 2, 3], 4, 4 * CELL);
        swap(&mut rows, [0, 1, 4, 5], 2, 2 * CELL);
        swap(&mut rows, [0, 2, 4, 6], 1, CELL);
        for row in 0..8 {
            vectors[row * CELL].0[word] = rows[row];
        }
    }
}

#[inline(always)]
fn swap(rows: &mut [u64; 8], uppers: [usize; 4], apart: usize, shift: usize) {
    let low_halves = u64::MAX / ((1 << shift) + 1);
    for upper in uppers {
        let differing = (rows[upper] >> shift ^ rows[upper + apart]) & low_halves;
        rows[upper] ^= differing << shift;
        rows[upper + apart] ^= differing;
    }
}
