//! Shares work and memory between the ways to raise the bound and the ways to find plans.
//!
//! Methods run side by side in *rounds*. Each starts from what was known when the round began
//! and stops by counted work, not by the clock. Their results are merged in a fixed order. So the
//! search takes the same course at any speed and on any number of threads.

use brushplan_core::CancelToken;

use super::account::{Account, Goal};
use super::shares::{by_precedence, divide, part_kept};
use crate::best::Best;
use crate::instance::Instance;
use crate::method::{Claim, Situation, Subject};
use crate::price::Price;
use crate::resources::{Ended, Resources};

/// Most proofs come before the work of this many of the shortest rounds.
const EASY_ROUNDS: u64 = 16;
/// The way to find plans that gained last gets this many times its usual weight.
const GAINER_FAVOR: f64 = 3.0;
/// With no deadline and no bound left to raise, the search gives up after this many times the work
/// that its last gain took.
const PATIENCE: u64 = 8;

pub struct Portfolio<S: Subject = Instance> {
    /// In the order in which their results are merged.
    accounts: Vec<Account<S>>,
    /// The bytes set aside for the graph's two views.
    views: usize,
    /// The work of a full share so far.
    clock: u64,
    first_bound: Price,
    /// The least cost, and the clock when it was first seen.
    last_gain: (Price, u64),
    /// The account that last lowered the cost.
    gainer: Option<usize>,
}

impl<S: Subject> Portfolio<S> {
    pub fn new(accounts: Vec<Account<S>>, best: &Best<S::Letter>, views: usize) -> Self {
        Self {
            accounts,
            views,
            clock: 0,
            first_bound: best.bound,
            last_gain: (best.cost, 0),
            gainer: None,
        }
    }

    pub fn is_open(&self) -> bool {
        self.accounts.iter().any(Account::is_open)
    }

    pub fn met_memory_limit(&self) -> bool {
        self.accounts.iter().any(|account| matches!(account.method, Err(Ended::OutOfMemory)))
    }

    pub fn bytes(&self) -> usize {
        self.views + self.accounts.iter().map(Account::bytes).sum::<usize>()
    }

    /// Returns the work that the round was given.
    pub fn round(&mut self, instance: &S, best: &mut Best<S::Letter>, resources: Resources) -> u64 {
        let work = self.credit(instance, best, resources);
        let settled = CancelToken::new();
        let found = self.spend(instance, best, Resources { settled: Some(&settled), ..resources });
        if settled.is_cancelled() {
            // The other methods were cut off at no fixed point, so what they found is not used.
            best.bound = best.cost;
            return work;
        }
        found.iter().flatten().for_each(|found| best.merge_bounds(found));
        // A proof promises the same plan every time. If a limit cut the round short, a method merged
        // earlier might have found another optimal word, so only the first may end the search.
        let was_cut_short = resources.is_stopped();
        for (turn, found) in found.into_iter().enumerate() {
            if let Some(found) = found
                && (found.cost > best.bound || turn == 0 || !was_cut_short)
            {
                best.merge(found);
            }
        }
        work
    }

    /// Pays for a round: at most one share to bounds, and one to plans. Returns the work paid.
    fn credit(&mut self, instance: &S, best: &Best<S::Letter>, resources: Resources) -> u64 {
        let (size, tuning) = (instance.size(), resources.tuning);
        let share = (self.clock / 16).max(tuning.shortest_round).max(size * 8);
        self.clock += share;
        self.last_gain = self.last_gain.min((best.cost, self.clock));
        let now = Situation {
            cost: best.cost,
            first_bound: self.first_bound,
            clock: self.clock,
            last_gain: self.last_gain.1,
            easy_work: tuning.shortest_round * EASY_ROUNDS,
            has_many_colors: instance.has_many_colors(tuning),
        };
        if resources.deadline.is_none() {
            self.give_up_if_stalled(&now);
        }

        let (bounds, bound_claims) = self.claims(&now, |goal| goal == Goal::Bound);
        let (plans, plan_claims) = self.claims(&now, |goal| goal != Goal::Bound);
        let trial_work = now.easy_work.max(size * 1024);
        let bound_weights = self.weights_of_bounds(&bounds, &bound_claims, trial_work);
        let mut plan_weights = by_precedence(&plan_claims);
        if let Some(gainer) = plans.iter().position(|&place| Some(place) == self.gainer) {
            plan_weights[gainer] *= GAINER_FAVOR;
        }

        let left_by = |claims: &[Claim]| {
            share as f64 * claims.iter().map(|claim| claim.for_other_goal).fold(1.0, f64::min)
        };
        let for_bounds = bounds.into_iter().zip(divide(left_by(&plan_claims), &bound_weights));
        let for_plans = plans.into_iter().zip(divide(left_by(&bound_claims), &plan_weights));
        let mut paid = 0;
        for (place, work) in for_bounds.chain(for_plans) {
            self.accounts[place].credit(work);
            paid += work;
        }
        paid
    }

    /// Methods that can prove nothing would otherwise never end.
    fn give_up_if_stalled(&mut self, now: &Situation) {
        let can_prove = self.accounts.iter().any(|own| own.is_open() && own.goal != Goal::Plan);
        if !can_prove && now.clock > (now.last_gain + now.easy_work) * PATIENCE {
            for account in self.accounts.iter_mut().filter(|account| account.is_open()) {
                account.method = Err(Ended::NothingLeft);
            }
        }
    }

    /// The places and the claims of the open accounts whose goal is `wanted`.
    fn claims(&self, now: &Situation, wanted: fn(Goal) -> bool) -> (Vec<usize>, Vec<Claim>) {
        let accounts = self.accounts.iter().enumerate().filter(|(_, own)| wanted(own.goal));
        accounts
            .filter_map(|(place, own)| Some((place, own.method.as_ref().ok()?.claim(now))))
            .unzip()
    }

    /// Each method gets `trial_work`, and after that most goes to the one that has gained most.
    fn weights_of_bounds(&self, places: &[usize], claims: &[Claim], trial_work: u64) -> Vec<f64> {
        let mut weights = by_precedence(claims);
        let gain = |at: usize| {
            let bound = claims[at].own_bound.max(self.accounts[places[at]].raised_to);
            (bound - self.first_bound).max(0)
        };
        let most = (0..claims.len()).filter(|&at| weights[at] > 0.0).map(gain).max().unwrap_or(0);
        for (at, weight) in weights.iter_mut().enumerate() {
            if self.accounts[places[at]].credited >= trial_work {
                *weight = (*weight * part_kept(gain(at), most)).max(claims[at].least_weight);
            }
        }
        weights
    }

    /// What each method makes of `start`, in the order in which results are merged.
    fn spend(
        &mut self,
        instance: &S,
        start: &Best<S::Letter>,
        resources: Resources,
    ) -> Vec<Option<Best<S::Letter>>> {
        let memories = self.share_memory(resources.memory);
        let mut turns: Vec<_> = self.accounts.iter_mut().zip(memories).collect();
        let found = resources.map_mut(&mut turns, |(account, memory)| {
            let found = account.spend(instance, start, resources.with_memory(*memory))?;
            // Once the plan held is proved, nothing that the others find can take its place.
            if found.bound >= start.cost {
                resources.settled.inspect(|settled| settled.cancel());
            }
            Some(found)
        });
        let costs =
            found.iter().enumerate().filter_map(|(place, own)| Some((own.as_ref()?.cost, place)));
        let gains = costs
            .filter(|&(cost, place)| cost < start.cost && self.accounts[place].goal != Goal::Bound);
        self.gainer = gains.min().map(|(_, place)| place).or(self.gainer);
        found
    }

    /// Methods that only find plans need the least, and go on when the others cannot. So what they
    /// hold is set aside first, if it leaves some room, and the rest is divided by parts.
    fn share_memory(&self, memory: usize) -> Vec<usize> {
        let mut free = memory.saturating_sub(self.views);
        let mut memories = Vec::with_capacity(self.accounts.len());
        for account in &self.accounts {
            let reserved = if account.goal == Goal::Plan && account.bytes() <= free / 4 * 3 {
                account.bytes()
            } else {
                0
            };
            free -= reserved;
            memories.push(reserved);
        }
        let open = self.accounts.iter().filter(|account| account.is_open());
        let part = free / open.map(|account| account.memory_parts).sum::<usize>().max(1);
        for (memory, account) in memories.iter_mut().zip(&self.accounts) {
            *memory = memory.saturating_add(part.saturating_mul(account.memory_parts));
        }
        memories
    }
}
