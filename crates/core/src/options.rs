//! What the caller may limit, watch and cancel.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use web_time::Instant;

use crate::problem::Cost;

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);
const DEFAULT_MEMORY_LIMIT: u64 = 2 << 30;

/// Limits for `solve`. Reaching one gives the best plan so far, never an error.
///
/// ```
/// use std::time::Duration;
///
/// let options = brushplan::Options::new()
///     .time_limit(Some(Duration::from_secs(60)))
///     .threads(4)
///     .on_progress(|now| eprintln!("{} to {}", now.lower_bound(), now.pickups()));
/// ```
#[derive(Clone)]
pub struct Options {
    #[doc(hidden)]
    pub time_limit: Option<Duration>,
    #[doc(hidden)]
    pub memory_limit: u64,
    #[doc(hidden)]
    pub threads: usize,
    #[doc(hidden)]
    pub cancel: Option<CancelToken>,
    #[doc(hidden)]
    pub on_progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl Options {
    /// Ten seconds, 2 GiB and all cores.
    pub fn new() -> Self {
        Self {
            time_limit: Some(DEFAULT_TIME_LIMIT),
            memory_limit: DEFAULT_MEMORY_LIMIT,
            threads: 0,
            cancel: None,
            on_progress: None,
        }
    }

    /// How long to search. Zero gives the first plan, and `None` searches until the proof.
    #[must_use]
    pub fn time_limit(mut self, limit: Option<Duration>) -> Self {
        self.time_limit = limit;
        self
    }

    /// How many bytes the search may hold, beyond the problem and its first plan.
    #[must_use]
    pub fn memory_limit(mut self, bytes: u64) -> Self {
        self.memory_limit = bytes;
        self
    }

    /// The most threads to use, or 0 for one a core. Easy problems start none.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// Stops the search soon after `token` is cancelled.
    #[must_use]
    pub fn cancel_token(mut self, token: CancelToken) -> Self {
        self.cancel = Some(token);
        self
    }

    /// Calls `report`, from any thread, at the first plan and whenever it or a bound improves.
    #[must_use]
    pub fn on_progress(mut self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.on_progress = Some(Arc::new(report));
        self
    }

    #[doc(hidden)]
    pub fn report(&self, progress: Progress) {
        self.on_progress.iter().for_each(|report| report(progress));
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("time_limit", &self.time_limit)
            .field("memory_limit", &self.memory_limit)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}

/// Stops a search from another thread or a signal handler. Clones share one switch.
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<Switch>);

#[derive(Debug, Default)]
struct Switch {
    is_cancelled: AtomicBool,
    cancelled_at: OnceLock<Instant>,
}

impl CancelToken {
    /// A token that is not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks every search that holds this token to stop.
    pub fn cancel(&self) {
        // Only the first caller sets the time, so that no signal handler waits for another caller.
        if !self.0.is_cancelled.swap(true, Ordering::Relaxed) {
            self.0.cancelled_at.get_or_init(Instant::now);
        }
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.is_cancelled.load(Ordering::Relaxed)
    }

    /// How long ago the token was cancelled.
    #[doc(hidden)]
    pub fn since_cancelled(&self) -> Option<Duration> {
        self.0.cancelled_at.get().map(Instant::elapsed)
    }
}

/// Where a running search stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    #[doc(hidden)]
    pub pickups: usize,
    #[doc(hidden)]
    pub lower_bound: usize,
    /// The cost of the best plan and its bound, if the machine has costs or slots.
    #[doc(hidden)]
    pub cost: Option<[Cost; 2]>,
    /// Whether that cost is a number of loads.
    #[doc(hidden)]
    pub counts_loads: bool,
}

impl Progress {
    #[doc(hidden)]
    pub fn new(pickups: usize, lower_bound: usize) -> Self {
        Self { pickups, lower_bound, cost: None, counts_loads: false }
    }

    /// The cost of the best plan so far and a cost that no plan is below, if the machine has costs
    /// or slots.
    pub fn cost_and_bound(self) -> Option<[Cost; 2]> {
        self.cost
    }

    /// The count of the best plan so far.
    pub fn pickups(self) -> usize {
        self.pickups
    }

    /// No plan has fewer pick-ups.
    pub fn lower_bound(self) -> usize {
        self.lower_bound
    }
}
