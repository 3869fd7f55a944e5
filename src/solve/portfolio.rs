//! Shares work and memory between the ways to raise the bound and the ways to find plans.

use super::account::Account;
use super::bounds::{Ladder, Sums};
use super::crew::Crew;
use super::method::Method;
use super::plans::{Beams, Repair};
use super::standing::Standing;
use super::subject::Subject;
use super::technique::Technique;

/// The work of a full share in the shortest round.
pub const SHORTEST_ROUND: usize = if cfg!(test) { 1 << 10 } else { 1 << 19 };
/// Most proofs come before this much work, and need no sums.
const YOUTH: usize = SHORTEST_ROUND * 16;
/// A proof is near once the ladder's bound is within this part of the count.
const NEAR: usize = 24;
/// Repair alone, with no deadline, gives up after this many times the work that its last gain took.
const PATIENCE: usize = 8;

pub struct Portfolio {
    ladder: Account<Ladder>,
    sums: Account<Sums>,
    beams: Account<Beams>,
    repair: Account<Repair>,
    /// The bytes set aside for the subject's views.
    views: usize,
    /// The work of a full share so far.
    clock: usize,
    first_bound: usize,
    /// The best count, and the clock when it was first seen.
    last_gain: (usize, usize),
}

impl Portfolio {
    /// The beams, which come first. Like the ladder, they need room for views of the whole graph.
    pub fn beams(subject: &Subject, crew: Crew) -> Account<Beams> {
        Account::new((subject.view_bytes() <= crew.memory / 2).then(|| Beams::new(&subject.graph)))
    }

    pub fn new(subject: &Subject, standing: &Standing, beams: Account<Beams>) -> Self {
        let (graph, pickups) = (&subject.graph, standing.word.len());
        let ladder = beams.is_open() && Technique::Ladder.is_on();
        Self {
            ladder: Account::new(ladder.then(|| Ladder::new(standing.bound))),
            sums: Account::new(Technique::ColorGroups.is_on().then(|| Sums::new(graph.colors))),
            repair: Account::new(Technique::Repair.is_on().then(|| Repair::new(graph, pickups))),
            views: if beams.is_open() { subject.view_bytes() } else { 0 },
            beams,
            clock: 0,
            first_bound: standing.bound,
            last_gain: (pickups, 0),
        }
    }

    pub fn is_open(&self) -> bool {
        self.can_raise_bound() || self.repair.is_open()
    }

    fn can_raise_bound(&self) -> bool {
        self.ladder.is_open() || self.sums.is_open() || self.beams.is_open()
    }

    pub fn held(&self) -> usize {
        self.views + self.ladder.held() + self.sums.held() + self.beams.held() + self.repair.held()
    }

    /// Pays for a round: one full share, of eight eighths, to bounds, and at most one to plans.
    pub fn credit(&mut self, subject: &Subject, standing: &Standing, crew: Crew) {
        let eighth = (self.clock / 16).max(SHORTEST_ROUND).max(subject.graph.size() * 8) / 8;
        self.clock += eighth * 8;
        self.last_gain = self.last_gain.min((standing.word.len(), self.clock));
        if crew.deadline.is_none() && !self.can_raise_bound() {
            self.repair.method.take_if(|_| self.clock > (self.last_gain.1 + YOUTH) * PATIENCE);
        }
        if self.beams.method.as_ref().is_some_and(Beams::is_about_to_prove) {
            return self.beams.credit(eighth * 8);
        }
        let (sums, plans) = (self.share_of_sums(), self.share_of_plans(standing));
        let beams = match &self.beams.method {
            Some(beams) if beams.expected_work() > self.clock * 2 => 0,
            Some(beams) if beams.is_in_prelude() => 8,
            Some(_) => plans / 2,
            None => 0,
        };
        self.ladder.credit(eighth * (8 - sums));
        self.sums.credit(eighth * sums);
        self.beams.credit(eighth * beams);
        self.repair.credit(eighth * plans.saturating_sub(beams));
    }

    /// In eighths. Sums get most of the share for bounds while they lead, or the ladder has nothing to show.
    fn share_of_sums(&self) -> usize {
        let Some(sums) = &self.sums.method else { return 0 };
        let Some(ladder) = &self.ladder.method else { return 8 };
        if self.clock < YOUTH {
            0
        } else if sums.outlook() > ladder.bound || ladder.bound == self.first_bound {
            6
        } else {
            1
        }
    }

    /// In eighths. Once a proof is in sight and plans have stalled, the threads do more good on the ladder.
    fn share_of_plans(&self, standing: &Standing) -> usize {
        let pickups = standing.word.len();
        let in_sight = |ladder: &Ladder| {
            ladder.aims_at(standing) && self.clock >= self.last_gain.1 * 2
                || (pickups - ladder.bound) * NEAR <= pickups && self.clock >= YOUTH
        };
        if self.ladder.method.as_ref().is_some_and(in_sight) { 2 } else { 8 }
    }

    /// What each method makes of `start`, in the order in which they are heard.
    pub fn spend(
        &mut self,
        subject: &Subject,
        start: &Standing,
        crew: Crew,
    ) -> [Option<Standing>; 4] {
        // The ladder has four parts of the memory, sums two and the others one, until they end.
        let open =
            [self.ladder.is_open(), self.sums.is_open(), self.beams.is_open()].map(usize::from);
        // Repair needs the least, and goes on when the others cannot, so it is served first.
        let free = crew.memory.saturating_sub(self.views);
        let sweep = self.repair.held().min(free);
        let part = (free - sweep) / (4 * open[0] + 2 * open[1] + open[2] + 1);
        let Self { ladder, sums, beams, repair, .. } = self;
        let (bounds, plans) = crew.join(
            || {
                crew.join(
                    || spend(ladder, subject, start, crew.with_memory(part * 4)),
                    || spend(sums, subject, start, crew.with_memory(part * 2)),
                )
            },
            || {
                crew.join(
                    || spend(beams, subject, start, crew.with_memory(part)),
                    || spend(repair, subject, start, crew.with_memory(sweep + part)),
                )
            },
        );
        [bounds.0, bounds.1, plans.0, plans.1]
    }
}

fn spend(
    account: &mut Account<impl Method>,
    subject: &Subject,
    start: &Standing,
    crew: Crew,
) -> Option<Standing> {
    let found = account.spend(subject, start, crew)?;
    // Once the plan held is proved, nothing that the others find can take its place.
    if found.bound == start.word.len() {
        crew.settled.inspect(|settled| settled.cancel());
    }
    Some(found)
}
