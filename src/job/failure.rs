//! Why a job did not succeed.

use std::fmt::Display;
use std::io;
use std::panic::{self, AssertUnwindSafe};

use brushplan_check::WrongPlan;
use brushplan_core::printable;

/// Why a job did not succeed. Display it for the message.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// `check` found a fault in the plan.
    #[error("{0}")]
    Rejected(String),
    /// Bad input or usage, or output that cannot be written.
    #[error("{0}")]
    Bad(String),
    /// Bad input that a color for each block would put right: a DST or EXP file with no sidecar.
    #[error("{message}")]
    NeedsThreads {
        /// What the command prints.
        message: String,
        /// How many colors `--thread-list` must give.
        blocks: usize,
    },
    /// The job was cancelled with work left undone.
    #[error("interrupted")]
    Interrupted,
    /// Whoever reads our output has seen enough.
    #[error("the output was closed")]
    ClosedPipe,
}

impl Failure {
    /// A fault in the file that the user knows as `name`.
    pub(crate) fn in_file(name: impl Display, cause: impl Display) -> Self {
        Self::Bad(format!("{}: {cause}", printable(&name.to_string())))
    }
}

/// For writing to standard output. Errors of files go through `Failure::in_file`.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Bad(format!("cannot write to standard output: {error}")),
        }
    }
}

impl From<WrongPlan> for Failure {
    fn from(fault: WrongPlan) -> Self {
        Self::Bad(own_fault(Some(&fault.to_string())))
    }
}

/// Turns a panic, ours or a dependency's, into the words for an error.
pub(crate) fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        own_fault(text.or(panic.downcast_ref::<&str>().copied()))
    })
}

/// The words for a panic with this message.
pub fn own_fault(message: Option<&str>) -> String {
    let cause = message.unwrap_or("no cause is known");
    format!("brushplan failed through a fault of its own ({cause}); please report it")
}
