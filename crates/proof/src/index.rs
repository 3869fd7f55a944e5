//! A layer's states, stored to answer one question: has any of them painted all of these tasks?

/// One bit for each of 512 states or tasks.
pub type Bits = [u64; 8];
pub const NONE: Bits = [0; 8];

pub fn and(a: Bits, b: Bits) -> Bits {
    std::array::from_fn(|word| a[word] & b[word])
}

pub fn or(a: Bits, b: Bits) -> Bits {
    std::array::from_fn(|word| a[word] | b[word])
}

pub struct Index {
    /// The task of each *column*. One more column, the last, is for tasks that no state has painted.
    pub tasks: Vec<usize>,
    /// For 512 states at a time and for each column, the states that have painted its task.
    pages: Vec<Vec<Bits>>,
    /// How many states have painted each.
    counts: Vec<u32>,
}

impl Index {
    /// Each block has a word for each of `tasks`, with a bit for each state that has painted it.
    pub fn new(tasks: &[usize], blocks: &[Vec<u64>]) -> Self {
        let mut pages = vec![vec![NONE; tasks.len() + 1]; blocks.len().div_ceil(8)];
        let mut counts = vec![0; tasks.len() + 1];
        for (number, block) in blocks.iter().enumerate() {
            for (column, &painted) in block.iter().enumerate() {
                pages[number / 8][column][number % 8] = painted;
                counts[column] += painted.count_ones();
            }
        }
        Self { tasks: tasks.to_vec(), pages, counts }
    }

    pub fn bytes(&self) -> usize {
        (self.pages.len() + 1) * (self.tasks.len() + 2) * size_of::<Bits>()
    }

    /// Prepares for questions about the slots of a layer. `columns` has each slot with its column.
    pub fn asked_by(&self, mut columns: Vec<(usize, usize)>) -> Questions<'_> {
        // Rare tasks rule states out soonest.
        columns.sort_by_key(|&(_, column)| self.counts[column]);
        Questions { index: self, columns }
    }
}

pub struct Questions<'a> {
    index: &'a Index,
    columns: Vec<(usize, usize)>,
}

impl Questions<'_> {
    /// Those of the 64 states `asking` for which some stored state has painted all that they want.
    /// `wanted` has, for each slot, the states that want it.
    pub fn met(&self, wanted: &[u64], asking: u64) -> u64 {
        let mut lists = [const { Vec::new() }; 64];
        for &(slot, column) in &self.columns {
            ones(wanted[slot] & asking).for_each(|state| lists[state].push(column));
        }
        let is_met = |&state: &usize| self.index.pages.iter().any(|it| has_all(it, &lists[state]));
        ones(asking).filter(is_met).fold(0, |met, state| met | 1 << state)
    }
}

/// The places of the bits that are set.
fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}

/// A page has at least one state, and its unused bits have painted nothing.
fn has_all(page: &[Bits], columns: &[usize]) -> bool {
    let mut states = [u64::MAX; 8];
    // Looking only now and then whether any state is left saves time.
    columns.chunks(4).all(|columns| {
        states = columns.iter().fold(states, |states, &column| and(states, page[column]));
        states.iter().fold(0, |any, word| any | word) != 0
    })
}
