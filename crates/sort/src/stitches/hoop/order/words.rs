//! A quick estimate of the threads that designs take in one hoop.
//!
//! Each design is a word of threads, and a hoop sews a word that holds them all in their order.
//! Merging them two at a time gives such a word, though not always the shortest.

use super::lot::Lot;
use crate::stitches::hoop::batch::Batch;

/// Two words whose lengths multiply to more than this are merged without a table.
const MOST_CELLS: usize = 1 << 16;

pub(super) struct Words {
    /// For each file, a word for each design in it.
    of_files: Vec<Vec<Vec<usize>>>,
    /// For each file, its threads, each with how often it must be put on the machine at least.
    pub needs: Vec<Vec<(usize, usize)>>,
    /// Whether a thread may wait on a needle of its own until it is needed again.
    pub has_needles: bool,
}

impl Words {
    pub fn of(batch: &Batch) -> Self {
        let has_slots = batch.options.machine.slots.is_some();
        let (mut of_files, mut needs) = (Vec::new(), Vec::new());
        for (source, threads) in batch.sources.iter().zip(&batch.stock.of_blocks) {
            let mut words: Vec<Vec<usize>> = Vec::new();
            let mut word_of_block: Vec<usize> = Vec::new();
            for (block, &thread) in source.sewn.iter().zip(threads) {
                let word = block.follows.map_or(words.len(), |earlier| word_of_block[earlier]);
                words.resize(words.len().max(word + 1), Vec::new());
                words[word].push(thread);
                word_of_block.push(word);
            }
            needs.push(most_uses(&words, if has_slots { 1 } else { usize::MAX }));
            if !batch.options.fabric {
                // Overlaps still hold most blocks, so the file's own order is the best guess.
                words = vec![threads.clone()];
                words[0].dedup();
            }
            of_files.push(words);
        }
        Self { of_files, needs, has_needles: batch.options.has_needles() }
    }

    /// The steps that are enough for `lot`. It adds to `work`.
    pub fn steps(&self, lot: &Lot, work: &mut u64) -> usize {
        let mut words = Vec::from_iter(lot.designs().flat_map(|design| &self.of_files[design]));
        words.sort_by_key(|word| std::cmp::Reverse(word.len()));
        let mut table = Vec::new();
        let merge = |all: Vec<usize>, word: &&Vec<usize>| {
            *work += 20 + (all.len() * word.len()).min(MOST_CELLS) as u64;
            merged(&all, word, &mut table)
        };
        words.iter().fold(Vec::new(), merge).len()
    }

    /// How many different threads `lot` has.
    pub fn distinct(&self, lot: &Lot, work: &mut u64) -> usize {
        let needs = lot.designs().flat_map(|design| &self.needs[design]);
        let mut threads = Vec::from_iter(needs.map(|need| need.0));
        *work += 20 + 5 * threads.len() as u64;
        threads.sort_unstable();
        threads.dedup();
        threads.len()
    }
}

/// Each thread with its most uses in any one word, up to `limit`.
fn most_uses(words: &[Vec<usize>], limit: usize) -> Vec<(usize, usize)> {
    let mut most = std::collections::BTreeMap::new();
    for word in words {
        let mut threads = word.clone();
        threads.sort_unstable();
        for uses in threads.chunk_by(|a, b| a == b) {
            let count: &mut usize = most.entry(uses[0]).or_default();
            *count = uses.len().min(limit).max(*count);
        }
    }
    most.into_iter().collect()
}

/// A word that holds both. It is the shortest, unless they are very long.
fn merged(first: &[usize], second: &[usize], shared: &mut Vec<u16>) -> Vec<usize> {
    let width = second.len() + 1;
    let has_table = first.len() * second.len() <= MOST_CELLS;
    if has_table {
        // How many letters the two can share from each pair of places on.
        shared.clear();
        shared.resize((first.len() + 1) * width, 0);
        for (row, letter) in first.iter().enumerate().rev() {
            let (here, below) = shared[row * width..].split_at_mut(width);
            for (column, other) in second.iter().enumerate().rev() {
                let apart = below[column].max(here[column + 1]);
                here[column] = if letter == other { below[column + 1] + 1 } else { apart };
            }
        }
    }
    let mut word = Vec::with_capacity(first.len() + second.len());
    let (mut row, mut column) = (0, 0);
    while row < first.len() && column < second.len() {
        let is_shared = first[row] == second[column];
        let takes_first = is_shared
            || !has_table
            || shared[(row + 1) * width + column] >= shared[row * width + column + 1];
        word.push(if takes_first { first[row] } else { second[column] });
        row += usize::from(takes_first);
        column += usize::from(is_shared || !takes_first);
    }
    word.extend(first[row..].iter().chain(&second[column..]));
    word
}
