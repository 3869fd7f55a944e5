//! The question behind dominance and tables: has any stored state painted all of these tasks?

use super::lanes::{Lanes, ones, vectorized};
use super::tile::write_rows;

/// Columns read between two looks at whether any state is left.
const STRIDE: usize = 4;

/// For some states of a block, the columns in which a stored state must have its bit.
#[derive(Default)]
pub struct Queries {
    columns: Vec<[u32; STRIDE]>,
    /// The queries with no match yet.
    pub open: Vec<Query>,
}

#[derive(Clone, Copy)]
pub struct Query {
    pub state: u32,
    start: u32,
    end: u32,
}

vectorized! {
    /// A query for each of `asking`, of the columns `names[i]` for which `wanted[i]` has its bit.
    /// Put the rarest columns first, and most scans end after a few.
    pub fn queries(wanted: &[Lanes], names: &[u32], asking: Lanes, states: usize) -> Queries {
        let words = wanted.len().div_ceil(64).max(1);
        let mut rows = vec![0; states * words];
        write_rows(wanted, words, &mut rows);
        let total: u32 = wanted.iter().map(|&column| (column & asking).count()).sum();
        let count = asking.count() as usize;
        let mut columns = vec![[0; STRIDE]; total as usize / STRIDE + count + 1];
        let (flat, mut end) = (columns.as_flattened_mut(), 0);
        let mut open = Vec::with_capacity(count);
        for (state, row) in rows.chunks_exact(words).enumerate() {
            if asking.has(state) {
                let start = end;
                for (word, &bits) in row.iter().enumerate() {
                    for bit in ones(bits) {
                        flat[end] = names[word * 64 + bit];
                        end += 1;
                    }
                }
                let first = flat[start];
                flat[end..end + STRIDE].fill(first);
                end = end.next_multiple_of(STRIDE);
                let (start, end) = ((start / STRIDE) as u32, (end / STRIDE) as u32);
                open.push(Query { state: state as u32, start, end });
            }
        }
        Queries { columns, open }
    }
}

impl Queries {
    /// Those of the states `among` that match.
    #[inline(always)]
    pub fn matching(&self, query: Query, block: &[Lanes], mut among: Lanes) -> Lanes {
        for columns in &self.columns[query.start as usize..query.end as usize] {
            among = columns.iter().fold(among, |among, &column| among & block[column as usize]);
            if among.is_empty() {
                break;
            }
        }
        among
    }

    #[inline(always)]
    pub fn matches(&self, query: Query, block: &[Lanes], mut among: Lanes) -> bool {
        for columns in &self.columns[query.start as usize..query.end as usize] {
            among = columns.iter().fold(among, |among, &column| among & block[column as usize]);
            if among.is_empty() {
                return false;
            }
        }
        !among.is_empty()
    }
}

vectorized! {
    /// Closes the queries that one of the block's first `states` states matches. Returns the work done.
    pub fn scan(queries: &mut Queries, block: &[Lanes], states: usize) -> usize {
        let (mut open, among) = (std::mem::take(&mut queries.open), Lanes::first(states));
        let (asked, mut kept) = (open.len(), 0);
        for index in 0..asked {
            let query = open[index];
            open[kept] = query;
            kept += usize::from(!queries.matches(query, block, among));
        }
        open.truncate(kept);
        queries.open = open;
        asked
    }
}
