//! Shares the work on one graph between the ways to find plans and the ways to raise the bound.
//!
//! They run side by side in *rounds*. Each starts from the standing at the round's start, stops by
//! counted work and not by the clock, and is heard in a fixed order at its end. So the search takes
//! the same course at any speed and on any number of threads.

use super::bounds::{Ladder, Sums};
use super::crew::Crew;
use super::graph::Graph;
use super::options::CancelToken;
use super::pass::Pass;
use super::plans::{Beams, Repair};
use super::standing::Standing;
use super::subject::Subject;
use super::technique::Technique;
use super::view::Direction;

/// The width of the opening beam, which proves small problems and gives the ladder its target.
const OPENING_WIDTH: usize = if cfg!(test) { 1 } else { 96 };
/// Larger graphs go without: it would hold up everything else for too long.
const LARGEST_OPENING: usize = 1 << 17;
/// The work of a method's full share in the shortest round. A unit takes a few nanoseconds.
const SHORTEST_ROUND: usize = if cfg!(test) { 1 << 10 } else { 1 << 19 };
/// A full share, in the units of [`Account::credit`].
const FULL: usize = 8;

pub struct Search {
    subject: Subject,
    pub standing: Standing,
    methods: Option<Box<Methods>>,
    /// The work of a full share so far.
    clock: usize,
}

struct Methods {
    ladder: (Ladder, Account),
    sums: (Sums, Account),
    beams: (Beams, Account),
    repair: (Repair, Account),
}

/// What a method may still spend. It goes into debt to finish a step.
struct Account {
    balance: isize,
    open: bool,
}

impl Account {
    fn new(open: bool) -> Self {
        Self { balance: 0, open }
    }

    fn credit(&mut self, round: usize, share: usize) {
        self.balance += (round / FULL * share) as isize;
    }

    /// Takes steps while they can be paid for. A step returns its work, or `None` if it was the last.
    fn spend(
        &mut self,
        (graph, start, crew): (&Graph, &Standing, Crew),
        mut step: impl FnMut(&mut Standing, usize) -> Option<usize>,
    ) -> Option<Standing> {
        let mut standing = None;
        while self.open && self.balance > 0 && !crew.is_stopped() {
            let standing = standing.get_or_insert_with(|| start.clone());
            if standing.is_proved() {
                break;
            }
            let length = standing.word.len();
            let work = step(standing, self.balance as usize);
            if standing.word.len() < length {
                standing.drop_idle_pickups(graph);
            }
            match work {
                Some(0) => break,
                Some(work) => self.balance -= work as isize,
                None => self.open = false,
            }
        }
        standing
    }
}

impl Search {
    pub fn new(graph: Graph, standing: Standing) -> Self {
        Self { subject: Subject::new(graph), standing, methods: None, clock: 0 }
    }

    /// Whether a round can still achieve anything.
    pub fn is_open(&self) -> bool {
        let any_open =
            |m: &Methods| m.ladder.1.open || m.sums.1.open || m.beams.1.open || m.repair.1.open;
        !self.standing.is_proved() && self.methods.as_deref().is_none_or(any_open)
    }

    /// Whether the next round is long enough to be worth threads.
    pub fn wants_threads(&self) -> bool {
        self.methods.is_some()
    }

    /// Bytes kept between rounds.
    pub fn held(&self) -> usize {
        self.methods.as_ref().map_or(0, |methods| methods.ladder.0.held() + methods.sums.0.held())
    }

    pub fn round(&mut self, crew: Crew) {
        let Self { subject, standing, .. } = self;
        let Some(methods) = &mut self.methods else { return self.open(crew) };
        let round = (self.clock / 8).max(SHORTEST_ROUND).max(subject.graph.size() * 16);
        self.clock += round;
        methods.credit(round, self.clock, standing);

        let Methods { ladder, sums, beams, repair } = &mut **methods;
        let (start, settled) = (&*standing, CancelToken::new());
        let (caller, crew) = (crew, Crew { settled: Some(&settled), ..crew });
        let shared = (&subject.graph, start, crew);
        let eighths = |count: usize| crew.with_memory(crew.memory / 8 * count);
        // Once the plan held is proved, nothing that the others find can take its place.
        let settle = |found: Option<Standing>| {
            found.inspect(|found| {
                if found.bound == start.word.len() {
                    settled.cancel()
                }
            })
        };
        let mut climb =
            || ladder.1.spend(shared, |standing, _| ladder.0.step(subject, standing, eighths(4)));
        let mut add = || {
            sums.1.spend(shared, |standing, _| sums.0.step(&subject.graph, standing, eighths(2)))
        };
        let mut widen = || {
            beams.1.spend(shared, |standing, balance| {
                if beams.0.next_work > balance * 2 {
                    Some(0)
                } else {
                    beams.0.step(subject, standing, eighths(1))
                }
            })
        };
        let mut mend = || {
            repair
                .1
                .spend(shared, |standing, _| repair.0.step(&subject.graph, standing, eighths(1)))
        };
        let (bounds, plans) = crew.join(
            || crew.join(|| settle(climb()), || settle(add())),
            || crew.join(|| settle(widen()), &mut mend),
        );
        standing.learn_all(bounds.0);
        let unrivalled = standing.word.len();
        standing.learn_all([bounds.1, plans.0, plans.1].into_iter().flatten());
        // A limit may have cut off a method that is heard earlier, and its equally short word.
        // A proof promises the same plan every time, so this one stays a pick-up short of it.
        if standing.word.len() < unrivalled && caller.is_stopped() {
            standing.bound = standing.bound.min(standing.target());
        }
    }

    fn open(&mut self, crew: Crew) {
        let Self { subject, standing, .. } = self;
        if subject.graph.size() <= LARGEST_OPENING {
            let pass = Pass::new(subject.view(Direction::Forward), standing.target());
            standing.learn_from(&Pass { width: OPENING_WIDTH, ..pass }.run(crew));
            standing.drop_idle_pickups(&subject.graph);
        }
        if !standing.is_proved() {
            self.methods = Some(Box::new(Methods {
                ladder: (Ladder::new(standing.bound), Account::new(Technique::Ladder.is_on())),
                sums: (Sums::new(&subject.graph, standing.word.len()), Account::new(true)),
                beams: (Beams::new(subject), Account::new(true)),
                repair: (Repair::new(), Account::new(Technique::Repair.is_on())),
            }));
        }
    }
}

impl Methods {
    /// Half of the work goes to bounds, and most of that to the method that leads. Of the other half,
    /// plans get what the gap suggests that they can use.
    fn credit(&mut self, round: usize, clock: usize, standing: &Standing) {
        let young = clock < SHORTEST_ROUND * 16;
        let sums_lead = self.sums.1.open && self.sums.0.bound > self.ladder.0.bound;
        let sums = if sums_lead { FULL - 2 } else { 1 };
        let proof_in_sight = self.ladder.1.open
            && (standing.word.len() - self.ladder.0.bound) * 24 <= standing.word.len();
        let plans = if proof_in_sight && !young { 1 } else { FULL / 2 };
        self.ladder.1.credit(round, if sums_lead { 2 } else { FULL });
        self.sums.1.credit(round, if young && !sums_lead { 0 } else { sums });
        self.beams.1.credit(round, plans);
        self.repair.1.credit(round, plans);
    }
}
