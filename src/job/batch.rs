//! Spreads a file of many boards over the cores, and hands on the answers in order.
//!
//! Work goes in rounds. Each thread takes a share of boards at a time, and gives each board a
//! brief try alone. A board that needs more ends the round and is left to the caller, who can then
//! give it every core. Only one round's answers are in memory at a time.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use brushplan_check::confirm;
use brushplan_core::{CancelToken, Options, Outcome, Problem, Stop};
use brushplan_input::Board;
use web_time::Instant;

use super::context::Result;

/// A share is full at this many rectangles.
const SHARE_RECTANGLES: usize = 512;
/// A try at a larger board could cost more than it saves.
const MOST_TRIED_RECTANGLES: usize = 10_000;
const TRY_TIME: Duration = Duration::from_millis(20);
/// More than a try has the time to use.
const TRY_BYTES: u64 = 16 << 20;
const ROUND_TIME: Duration = Duration::from_millis(50);

/// The search. A test puts a faulty one in its place.
pub type Solver = fn(&Problem, &Options) -> Outcome;

/// Writes the answer to the board with this number, and gives the lines for standard error.
type Print<'a> = &'a (dyn Fn(&mut Vec<u8>, usize, &Problem, &Outcome) -> Vec<String> + Sync);

/// Consecutive boards, numbered from 1: some that are answered, then those that are not.
#[derive(Default)]
pub struct Share {
    pub text: Vec<u8>,
    pub notes: Vec<String>,
    pub left: Vec<(usize, Board)>,
    /// Why the share ends after its answered boards.
    pub fault: Option<String>,
}

/// `deliver` gets the shares in order.
pub fn run(
    boards: impl ExactSizeIterator<Item = Board> + Send,
    solver: Solver,
    limits: &Options,
    print: Print,
    mut deliver: impl FnMut(Share) -> Result,
) -> Result {
    let mut boards = (1..boards.len() + 1).zip(boards);
    // A small file starts no threads.
    deliver(Share { left: take_share(&mut boards), ..Share::default() })?;
    while boards.len() > 0 {
        let shares = Round::new(solver, limits, print).run(&mut boards);
        shares.into_iter().try_for_each(&mut deliver)?;
    }
    Ok(())
}

fn take_share(boards: &mut impl Iterator<Item = (usize, Board)>) -> Vec<(usize, Board)> {
    let (mut share, mut size) = (Vec::new(), 0);
    while size < SHARE_RECTANGLES
        && let Some((number, board)) = boards.next()
    {
        size += board.rectangles().len() + 1;
        share.push((number, board));
    }
    share
}

struct Round<'a> {
    solver: Solver,
    print: Print<'a>,
    threads: usize,
    options: Options,
    /// Whether a try has all the time that the user allows.
    try_is_final: bool,
}

impl<'a> Round<'a> {
    fn new(solver: Solver, limits: &Options, print: Print<'a>) -> Self {
        let cores = thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        let threads = NonZeroUsize::new(limits.threads).map_or(cores, |most| most.min(cores)).get();
        // Dividing the memory instead would let the number of threads change a plan.
        let threads = (limits.memory_limit / TRY_BYTES).clamp(1, threads as u64) as usize;
        let short_limit = limits.time_limit.filter(|&limit| limit <= TRY_TIME);
        let options = limits.clone().threads(1).time_limit(short_limit.or(Some(TRY_TIME)));
        Self { solver, print, threads, options, try_is_final: short_limit.is_some() }
    }

    fn run(&self, boards: &mut (impl Iterator<Item = (usize, Board)> + Send)) -> Vec<Share> {
        let start = Instant::now();
        let met_hard_board = AtomicBool::new(false);
        let (boards, shares) = (Mutex::new(boards), Mutex::new(Vec::new()));
        let work = || loop {
            let taken = take_share(&mut *boards.lock().expect("no thread panics"));
            let Some(&(first, _)) = taken.first() else { break };
            let share = self.try_share(taken);
            met_hard_board.fetch_or(!share.left.is_empty(), Relaxed);
            shares.lock().expect("no thread panics").push((first, share));
            if met_hard_board.load(Relaxed) || start.elapsed() > ROUND_TIME {
                break;
            }
        };
        thread::scope(|scope| {
            for _ in 1..self.threads {
                // If no thread can be had, this one does the work.
                thread::Builder::new().spawn_scoped(scope, work).ok();
            }
            work();
        });
        let mut shares = shares.into_inner().expect("no thread panics");
        shares.sort_unstable_by_key(|&(first, _)| first);
        shares.into_iter().map(|(_, share)| share).collect()
    }

    fn try_share(&self, boards: Vec<(usize, Board)>) -> Share {
        let mut share = Share::default();
        let mut boards = boards.into_iter();
        while let Some((number, board)) = boards.next() {
            let Some((problem, outcome)) = self.try_board(&board) else {
                share.left = [(number, board)].into_iter().chain(boards).collect();
                break;
            };
            share.fault = confirm(&problem, outcome.plan(), outcome.cost()).err();
            if share.fault.is_some() {
                break;
            }
            share.notes.extend((self.print)(&mut share.text, number, &problem, &outcome));
        }
        share
    }

    fn try_board(&self, board: &Board) -> Option<(Problem, Outcome)> {
        let is_cancelled = self.options.cancel.as_ref().is_some_and(CancelToken::is_cancelled);
        if board.rectangles().len() > MOST_TRIED_RECTANGLES || is_cancelled {
            return None;
        }
        let problem = board.problem();
        let outcome = (self.solver)(&problem, &self.options);
        let is_final =
            outcome.is_optimal() || (self.try_is_final && outcome.stop() == Stop::TimeLimit);
        (is_final && outcome.no_plan().is_none()).then_some((problem, outcome))
    }
}
