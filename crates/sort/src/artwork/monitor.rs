//! Lets every stage of a sort say how far it is, and hear that it should end.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use brushplan_core::{CancelToken, Options};

use super::SortOptions;
use super::stage::{OnStage, Stage};

/// A cancelled sort may go on for this long, so that the best order so far can be checked.
const GRACE: Duration = Duration::from_millis(600);

/// Clones share one state.
#[derive(Clone, Default)]
pub(crate) struct Monitor {
    threads: usize,
    cancel: Option<CancelToken>,
    on_stage: Option<OnStage>,
    /// The stage and the percentage that were last reported, as one number.
    reported: Arc<AtomicU32>,
}

impl Monitor {
    pub fn new(options: &SortOptions, limits: &Options) -> Self {
        Self {
            threads: if cfg!(target_family = "wasm") { 1 } else { limits.threads },
            cancel: limits.cancel.clone(),
            on_stage: options.on_stage.clone(),
            reported: Arc::default(),
        }
    }

    /// How many threads a stage may use. Asking the system takes time, so ask only for long work.
    pub fn threads(&self) -> usize {
        match self.threads {
            0 => std::thread::available_parallelism().map_or(1, usize::from),
            given => given,
        }
    }

    /// Says that the share `done` of a stage, from 0 to 1, is over. The caller hears of each
    /// new percentage, so this is cheap to call often.
    pub fn report(&self, stage: Stage, done: f32) {
        let Some(OnStage(report)) = &self.on_stage else { return };
        let done = done.clamp(0.0, 1.0);
        let state = (stage as u32 + 1) << 8 | (done * 100.0) as u32;
        if self.reported.swap(state, Ordering::Relaxed) != state {
            report(stage, done);
        }
    }

    /// Whether a stage should take its quickest safe way out.
    pub fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(CancelToken::is_cancelled)
    }

    /// Whether the sort was cancelled so long ago that even checking an order must end.
    pub fn is_overdue(&self) -> bool {
        self.since_cancelled().is_some_and(|elapsed| elapsed > GRACE)
    }

    pub fn since_cancelled(&self) -> Option<Duration> {
        self.cancel.as_ref()?.since_cancelled()
    }
}
