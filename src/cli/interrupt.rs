//! Ctrl-C. The first one ends a search, which then gives its best plan. Before any search, or the
//! second time, it ends the program, though never while a file is half written.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use brushplan_core::CancelToken;

/// The exit status after Ctrl-C.
pub const INTERRUPTED: u8 = 130;

static SEARCH: OnceLock<CancelToken> = OnceLock::new();
static WRITING: Mutex<()> = Mutex::new(());

pub fn install() {
    let on_ctrl_c = || match SEARCH.get() {
        Some(token) if !token.is_cancelled() => token.cancel(),
        _ => {
            let _no_file_is_open = hold_off();
            std::process::exit(INTERRUPTED.into());
        }
    };
    // Without a handler Ctrl-C still ends the program, so this is no reason to refuse work.
    ctrlc::set_handler(on_ctrl_c).ok();
}

/// The token for a search. From now on the first Ctrl-C only cancels it.
pub fn token() -> CancelToken {
    SEARCH.get_or_init(CancelToken::new).clone()
}

pub fn was_pressed() -> bool {
    SEARCH.get().is_some_and(CancelToken::is_cancelled)
}

/// Keeps Ctrl-C from ending the program until the guard is dropped.
pub fn hold_off() -> MutexGuard<'static, ()> {
    WRITING.lock().unwrap_or_else(PoisonError::into_inner)
}
