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
use brushplan_core::{CancelToken, Finding, Options, Outcome, Problem, Stop};
use brushplan_input::Board;
use web_time::Instant;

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

/// Consecutive boards, numbered from 1: some that are answered, then those that are not.
#[derive(Default)]
pub struct Share {
    pub text: Vec<u8>,
    pub notes: Vec<String>,
    pub left: Vec<(usize, Board)>,
    /// Why the share ends after its answered boards.
    pub fault: Option<String>,
}

/// `print` writes a board's answer and gives the lines for standard error. `deliver` gets the shares in order.
pub fn run(
    boards: impl ExactSizeIterator<Item = Board> + Send,
    solver: Solver,
    limits: &Options,
    print: impl Fn(&mut Vec<u8>, usize, &Problem, &Outcome) -> Vec<String> + Sync,
    mut deliver: impl FnMut(Share) -> Result<(), Finding>,
) -> Result<(), Finding> {
    let mut boards = (1..boards.len() + 1).zip(boards);
    // A small file starts no threads.
    deliver(Share { left: take_share(&mut boards), ..Share::default() })?;
    while boards.len() > 0 {
        Round::new(solver, limits)
            .run(&mut boards, &print)
            .into_iter()
            .try_for_each(&mut deliver)?;
    }
    Ok(())
}

/// Leaves every board to `deliver`.
pub fn one_by_one(
    boards: impl Iterator<Item = Board>,
    deliver: impl FnMut(Share) -> Result<(), Finding>,
) -> Result<(), Finding> {
    (1..)
        .zip(boards)
        .map(|board| Share { left: vec![board], ..Share::default() })
        .try_for_each(deliver)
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

struct Round {
    solver: Solver,
    threads: usize,
    options: Options,
    /// Whether a try has all the time that the user allows.
    try_is_final: bool,
    start: Instant,
    met_hard_board: AtomicBool,
}

impl Round {
    fn new(solver: Solver, limits: &Options) -> Self {
        let cores = thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        let threads = NonZeroUsize::new(limits.threads).map_or(cores, |most| most.min(cores)).get();
        // Dividing the memory instead would let the number of threads change a plan.
        let threads = (limits.memory_limit / TRY_BYTES).clamp(1, threads as u64) as usize;
        let short_limit = limits.time_limit.filter(|&limit| limit <= TRY_TIME);
        let options = limits.clone().threads(1).time_limit(short_limit.or(Some(TRY_TIME)));
        let (start, met_hard_board) = (Instant::now(), AtomicBool::new(false));
        Self {
            solver,
            threads,
            options,
            try_is_final: short_limit.is_some(),
            start,
            met_hard_board,
        }
    }

    fn run(
        &self,
        boards: &mut (impl Iterator<Item = (usize, Board)> + Send),
        print: &(impl Fn(&mut Vec<u8>, usize, &Problem, &Outcome) -> Vec<String> + Sync),
    ) -> Vec<Share> {
        let (boards, shares) = (Mutex::new(boards), Mutex::new(Vec::new()));
        let work = || loop {
            let taken = take_share(&mut *boards.lock().expect("no thread panics"));
            let Some(&(first, _)) = taken.first() else { break };
            let share = self.try_share(taken, print);
            shares.lock().expect("no thread panics").push((first, share));
            if self.met_hard_board.load(Relaxed) || self.start.elapsed() > ROUND_TIME {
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

    fn try_share(
        &self,
        boards: Vec<(usize, Board)>,
        print: impl Fn(&mut Vec<u8>, usize, &Problem, &Outcome) -> Vec<String>,
    ) -> Share {
        let mut share = Share::default();
        for (number, board) in boards {
            match share.left.is_empty().then(|| self.try_board(&board)).flatten() {
                Some((problem, outcome)) => {
                    share.fault = confirm(&problem, outcome.plan(), outcome.cost()).err();
                    if share.fault.is_some() {
                        break;
                    }
                    share.notes.extend(print(&mut share.text, number, &problem, &outcome))
                }
                None => {
                    self.met_hard_board.store(true, Relaxed);
                    share.left.push((number, board));
                }
            }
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
        is_final.then_some((problem, outcome))
    }
}
