//! The threads, time and memory that a piece of search may use.

use std::time::Instant;

use rayon::prelude::*;

use super::options::CancelToken;

/// Shorter lists are sorted by one thread.
const PARALLEL_SORT: usize = 1 << 13;

#[derive(Clone, Copy)]
pub struct Crew<'a> {
    pub deadline: Option<Instant>,
    /// The caller's token.
    pub cancel: Option<&'a CancelToken>,
    /// Cancelled once the result of a round is settled, and its other work is of no use.
    pub settled: Option<&'a CancelToken>,
    pub memory: usize,
    /// Whether this runs in the search's own thread pool.
    pub parallel: bool,
}

impl Crew<'_> {
    pub fn is_stopped(self) -> bool {
        self.cancel.iter().chain(&self.settled).any(|token| token.is_cancelled())
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    pub fn with_memory(self, memory: usize) -> Self {
        Self { memory, ..self }
    }

    /// The crew with `bytes` of its memory set aside, if it has that much.
    pub fn without(self, bytes: usize) -> Option<Self> {
        self.memory.checked_sub(bytes).map(|memory| self.with_memory(memory))
    }

    /// Runs `work` in a pool of `threads`, or one for each core if that is 0 or too many.
    pub fn with_threads(self, threads: usize, work: impl FnOnce(Self) + Send) {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = if threads == 0 { cores } else { threads.min(cores) };
        let pool = || rayon::ThreadPoolBuilder::new().num_threads(threads).build().ok();
        match (threads > 1).then(pool).flatten() {
            Some(pool) => pool.install(|| work(Self { parallel: true, ..self })),
            None => work(self),
        }
    }

    pub fn join<A: Send, B: Send>(
        self,
        a: impl FnOnce() -> A + Send,
        b: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        if self.parallel { rayon::join(a, b) } else { (a(), b()) }
    }

    pub fn map<T: Sync, U: Send>(self, items: &[T], each: impl Fn(&T) -> U + Sync) -> Vec<U> {
        if self.parallel && items.len() > 1 {
            items.par_iter().map(&each).collect()
        } else {
            items.iter().map(each).collect()
        }
    }

    pub fn sort(self, keys: &mut [u64]) {
        if self.parallel && keys.len() > PARALLEL_SORT {
            keys.par_sort_unstable();
        } else {
            keys.sort_unstable();
        }
    }
}
