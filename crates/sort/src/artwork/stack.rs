//! Threads with room for the SVG libraries, which recurse as deep as a drawing nests.
//!
//! Where no thread can be started, as in a browser, the work runs on the caller's own.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::{DrawingError, Monitor};

/// Only the pages that are used take memory.
const STACK_BYTES: usize = 64 << 20;
/// How long a cancelled sort is waited for, and how often the token is looked at.
const PATIENCE: Duration = Duration::from_millis(850);
const POLL: Duration = Duration::from_millis(20);

fn builder() -> Option<thread::Builder> {
    let builder = thread::Builder::new().name("brushplan sort".into()).stack_size(STACK_BYTES);
    (!cfg!(target_family = "wasm")).then_some(builder)
}

/// Runs a whole sort, and turns a panic in it into an error.
///
/// Our own stages end soon after they are cancelled, but one call into a parser or a renderer
/// cannot be interrupted. So the caller stops waiting, and the thread ends when that call returns.
pub(crate) fn supervise<T: Send + 'static>(
    monitor: &Monitor,
    work: impl Fn(&Monitor) -> Result<T, DrawingError> + Send + Sync + 'static,
) -> Result<T, DrawingError> {
    let watched = monitor.clone();
    let guarded = Arc::new(move || {
        let result = catch_unwind(AssertUnwindSafe(|| work(&watched)));
        result.unwrap_or_else(|panic| Err(DrawingError::Internal { cause: message(&*panic) }))
    });
    let ((sender, receiver), theirs) = (mpsc::channel(), Arc::clone(&guarded));
    if builder().and_then(|new| new.spawn(move || _ = sender.send(theirs())).ok()).is_none() {
        return guarded();
    }
    loop {
        match receiver.recv_timeout(POLL) {
            Ok(result) => return result,
            Err(RecvTimeoutError::Timeout)
                if monitor.since_cancelled().is_none_or(|elapsed| elapsed < PATIENCE) => {}
            Err(_) => return Err(DrawingError::Cancelled),
        }
    }
}

fn message(panic: &(dyn Any + Send)) -> String {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no cause is known").to_owned()
}

/// Runs `deep` on a new thread while this one runs `here`.
pub(crate) fn beside<A: Send, B>(deep: impl Fn() -> A + Sync, here: impl FnOnce() -> B) -> (A, B) {
    thread::scope(|scope| {
        let spawned = builder().and_then(|new| new.spawn_scoped(scope, &deep).ok());
        let ours = here();
        let theirs = spawned.map_or_else(&deep, |thread| {
            thread.join().unwrap_or_else(|panic| resume_unwind(panic))
        });
        (theirs, ours)
    })
}
