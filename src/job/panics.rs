//! Turns a panic, ours or a dependency's, into an error.

use std::panic::{self, AssertUnwindSafe};

use brushplan_core::{Finding, FindingKind};

pub(crate) fn catch_panic<T>(work: impl FnOnce() -> Result<T, Finding>) -> Result<T, Finding> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        Err(own_fault(text.or(panic.downcast_ref::<&str>().copied())))
    })
}

/// The error for a panic with this message.
pub fn own_fault(message: Option<&str>) -> Finding {
    FindingKind::Internal.says(message.unwrap_or("no cause is known"))
}
