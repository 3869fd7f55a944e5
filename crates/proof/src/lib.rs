//! Checks a certificate that no plan has fewer than so many pick-ups. It cannot import the engine,
//! and trusts nothing that the certificate says. Only what the crate `brushplan` exports is promised.
//!
//! The manual's page on certificates has the format, and why each rule is sound. Read in this order:
//!
//! | file | job |
//! |---|---|
//! | `reader`, `error` | Lines of numbers, and what can be wrong with them |
//! | `graph` | Tasks and rules, and the bound from tiers |
//! | `argument` | The course of a proof, and sums of bounds |
//! | `relaxation` | Shows that one graph needs no more pick-ups than another |
//! | `search`, `judge` | Show that a search by layers has left nothing out |
//! | `layer`, `index` | Replay its states, and look for one that has painted a set of tasks |

#![forbid(unsafe_code)]

mod argument;
mod error;
mod graph;
mod index;
mod judge;
mod layer;
mod reader;
mod relaxation;
mod search;

use std::io::BufRead;

use brushplan_core::Problem;
pub use error::ProofError;
use graph::Graph;
use reader::Reader;

const VERSION: usize = 1;

/// Fails unless certificates are made for problems of this kind.
pub fn ensure_provable(problem: &Problem) -> Result<(), ProofError> {
    let obstacle = if problem.has_machine() {
        "a machine"
    } else if let Some(task) = problem.flexible_tasks().next() {
        if problem.colors_of(task).is_empty() { "a task with no color" } else { "either-or colors" }
    } else if problem.has_stages() {
        "rows that must come first"
    } else if !problem.is_plain() {
        "tasks that must stay together"
    } else {
        return Ok(());
    };
    Err(ProofError::Unsupported(obstacle))
}

/// Reads one certificate, and gives the lower bound that it proves for `problem`. The states of its
/// searches may take about `memory_limit` bytes.
///
/// `lines` counts the lines that have been read, since a file may hold a certificate for each board.
pub fn check_next(
    problem: &Problem,
    input: &mut dyn BufRead,
    lines: &mut usize,
    memory_limit: u64,
) -> Result<usize, ProofError> {
    ensure_provable(problem)?;
    let reader = &mut Reader {
        input,
        lines,
        memory_limit: usize::try_from(memory_limit).unwrap_or(usize::MAX),
        most: problem.tasks().len().max(problem.colors().len()),
    };
    let version = reader.expect("brushplan-proof")?.number()?;
    if version != VERSION {
        let cause = format!("it is of version {version}, and this release reads version {VERSION}");
        return Err(reader.unreadable(cause));
    }
    let claim = reader.expect("bound")?;
    let (claimed, proved) = (claim.number()?, argument::bound(reader, Graph::of(problem), 0)?);
    if proved < claimed {
        let cause = format!("it claims a bound of {claimed}, but its steps prove only {proved}");
        return Err(claim.rejected(cause));
    }
    Ok(claimed)
}
