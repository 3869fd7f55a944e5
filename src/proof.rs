//! Certificates of a lower bound, which anyone can check.

use std::io::{BufRead, Write};

use brushplan_check::check;
use brushplan_core::{Options, Outcome, Problem};
use brushplan_proof::{ProofError, check_next, ensure_provable};

/// Like [`solve`](crate::solve), and then writes a certificate of the outcome's lower bound to `out`.
///
/// The limits are for the search. Writing repeats a part of it, and is not cut short.
///
/// ```
/// use brushplan::{Options, check_proof, read_csv, solve_with_proof};
///
/// let problem = read_csv(b"id,color,after\nsky,blue,\nsun,gold,sky\nsand,gold,\nsea,blue,sand")?;
/// let mut certificate = Vec::new();
/// let outcome = solve_with_proof(&problem, &Options::new(), &mut certificate)?;
/// assert_eq!(check_proof(&problem, &certificate[..], &Options::new())?, outcome.plan().len());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If `out` fails, or the problem has a machine, stages, either-or colors or a task with no color.
///
/// # Panics
///
/// As [`solve`](crate::solve) does.
pub fn solve_with_proof(
    problem: &Problem,
    options: &Options,
    mut out: impl Write + Send,
) -> Result<Outcome, ProofError> {
    ensure_provable(problem)?;
    let outcome =
        brushplan_engine::solve_with_proof(problem, options, &mut out).map_err(ProofError::Io)?;
    out.flush().map_err(ProofError::Io)?;
    check(problem, outcome.plan()).expect("brushplan found a plan that is not valid");
    Ok(outcome)
}

/// Checks a certificate with none of the solver's code, and gives the lower bound that it proves.
/// A plan that passes [`check`] and has that many pick-ups is optimal.
///
/// Of the `options`, only the memory limit is used. Nothing past the certificate's end is read, so
/// with `&mut reader` it can be called for each board of a file.
///
/// # Errors
///
/// The first line that cannot be read, or whose step does not hold for this problem.
pub fn check_proof(
    problem: &Problem,
    mut certificate: impl BufRead,
    options: &Options,
) -> Result<usize, ProofError> {
    check_next(problem, &mut certificate, &mut 0, options.memory_limit)
}
