//! The threads, time and memory that a piece of search may use.

use brushplan_core::{CancelToken, Options, Stop};
use rayon::prelude::*;
use web_time::Instant;

use crate::tuning::Tuning;

/// Shorter lists are sorted by one thread.
const PARALLEL_SORT: usize = 1 << 13;

/// Why a method will do no more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ended {
    /// It has tried all that it can, whatever the limits.
    NothingLeft,
    OutOfMemory,
}

#[derive(Clone, Copy)]
pub struct Resources<'a> {
    pub deadline: Option<Instant>,
    /// The caller's token.
    pub cancel: Option<&'a CancelToken>,
    /// Cancelled once the result of a round is settled, and its other work is of no use.
    pub settled: Option<&'a CancelToken>,
    pub memory: usize,
    /// Whether this runs in the search's own thread pool.
    pub parallel: bool,
    pub tuning: &'a Tuning,
}

impl<'a> Resources<'a> {
    /// Starts the clock.
    pub fn new(options: &'a Options, tuning: &'a Tuning) -> Self {
        Self {
            deadline: options.time_limit.and_then(|limit| Instant::now().checked_add(limit)),
            cancel: options.cancel.as_ref(),
            settled: None,
            // The rest is for what the allocator holds on to after it is freed.
            memory: usize::try_from(options.memory_limit / 4 * 3).unwrap_or(usize::MAX),
            parallel: false,
            tuning,
        }
    }

    pub fn is_stopped(self) -> bool {
        self.cancel.iter().chain(&self.settled).any(|token| token.is_cancelled())
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// What has ended a search that has no proof.
    pub fn limit(self, met_memory_limit: bool) -> Stop {
        if self.cancel.is_some_and(CancelToken::is_cancelled) {
            Stop::Cancelled
        } else if self.is_stopped() {
            Stop::TimeLimit
        } else if met_memory_limit {
            Stop::MemoryLimit
        } else {
            Stop::Exhausted
        }
    }

    pub fn with_memory(self, memory: usize) -> Self {
        Self { memory, ..self }
    }

    /// The same with `bytes` of the memory set aside, if there is that much.
    pub fn without(self, bytes: usize) -> Result<Self, Ended> {
        if bytes <= self.memory { Ok(self.less(bytes)) } else { Err(Ended::OutOfMemory) }
    }

    /// The same with `bytes` less of the memory, or with none.
    pub fn less(self, bytes: usize) -> Self {
        self.with_memory(self.memory.saturating_sub(bytes))
    }

    /// Runs `work` in a pool of `threads`, or one for each core if that is 0 or too many.
    pub fn with_threads(self, threads: usize, work: impl FnOnce(Self) + Send) {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = match threads {
            // A browser cannot start threads.
            _ if cfg!(target_family = "wasm") => 1,
            0 => cores,
            _ if self.tuning.oversubscribe => threads,
            _ => threads.min(cores),
        };
        let pool = || rayon::ThreadPoolBuilder::new().num_threads(threads).build().ok();
        match (threads > 1).then(pool).flatten() {
            Some(pool) => pool.install(|| work(Self { parallel: true, ..self })),
            None => work(self),
        }
    }

    /// Runs `each` on all `items` side by side, however few they are.
    pub fn map_mut<T: Send, U: Send>(
        self,
        items: &mut [T],
        each: impl Fn(&mut T) -> U + Sync,
    ) -> Vec<U> {
        if self.parallel {
            items.par_iter_mut().with_max_len(1).map(&each).collect()
        } else {
            items.iter_mut().map(each).collect()
        }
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
