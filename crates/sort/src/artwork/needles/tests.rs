//! Halts against a search of every set of cones before every step.

use std::collections::BTreeMap;

use brushplan_core::{Cost, Costs, Machine};
use fastrand::Rng;

use super::*;

const THREADS: usize = 7;

struct Case {
    word: Vec<usize>,
    stops: Vec<bool>,
    needles: usize,
    loaded: Vec<usize>,
    end: Option<usize>,
    costs: [usize; THREADS],
}

impl Case {
    fn random(rng: &mut Rng) -> Self {
        let (steps, needles, has_stops) = (rng.usize(1..=22), rng.usize(2..=4), rng.bool());
        let mut loaded = Vec::from_iter(0..THREADS);
        rng.shuffle(&mut loaded);
        loaded.truncate(if rng.bool() { rng.usize(..=needles) } else { 0 });
        Self {
            word: (0..steps).map(|_| rng.usize(..THREADS)).collect(),
            stops: (0..steps).map(|_| has_stops && rng.u8(..6) == 0).collect(),
            end: (rng.u8(..4) == 0).then(|| rng.usize(..THREADS)),
            costs: [1; THREADS],
            needles,
            loaded,
        }
    }

    fn problem_and_plan(&self) -> (Problem, Plan) {
        let mut builder = Problem::builder();
        let task =
            |(step, thread): (usize, &usize)| builder.task(&step.to_string(), &name(*thread));
        let tasks = Vec::from_iter(self.word.iter().enumerate().map(task));
        let mut machine = Machine::new().slots(self.needles);
        machine.loaded = self.loaded.iter().map(|&thread| name(thread)).collect();
        machine = self.end.into_iter().fold(machine, |machine, end| machine.end_with(&name(end)));
        if self.costs != [1; THREADS] {
            let costs = (0..THREADS).map(|it| (name(it), Cost::of_count(self.costs[it])));
            machine = machine.costs(Costs::per_color(costs));
        }
        let problem = builder.build().unwrap().with_machine(&machine).unwrap();
        let mut plan = Plan::new();
        tasks.into_iter().for_each(|task| plan.push(problem.color_of(task), [task]));
        (problem, plan)
    }

    /// The least cost, and for it the fewest halts where the machine would not stop anyway.
    fn best(&self) -> (usize, usize) {
        let sets = (0u32..1 << THREADS).filter(|set| set.count_ones() as usize <= self.needles);
        let start: u32 = self.loaded.iter().map(|thread| 1 << thread).sum();
        let mut best = BTreeMap::from([(start, (0, 0))]);
        for (step, thread) in self.word.iter().chain(&self.end).enumerate() {
            let is_free = step == 0 || step == self.word.len() || self.stops[step - 1];
            let reach = |new: u32| {
                let ways = best.iter().map(|(&old, &(cost, halts))| {
                    let added = (0..THREADS).filter(|thread| (new & !old) >> thread & 1 == 1);
                    let added: usize = added.map(|thread| self.costs[thread]).sum();
                    (cost + added, halts + usize::from(new != old && !is_free))
                });
                (new, ways.min().unwrap())
            };
            best = sets.clone().filter(|set| set >> thread & 1 == 1).map(reach).collect();
        }
        best.into_values().min().unwrap()
    }

    /// Follows the instructions as an operator would, and counts the halts that they add.
    fn halts(&self, problem: &Problem, plan: &Plan) -> usize {
        let Threading { first, halts } = Threading::of(problem, plan, &self.stops);
        let mut held = BTreeMap::from_iter((1..).zip(self.loaded.iter().map(|&it| name(it))));
        for (sewn, step) in plan.pickups().enumerate() {
            let halt = halts.iter().find(|halt| halt.after_step() == sewn);
            for load in halt.map_or(if sewn == 0 { &first[..] } else { &[] }, Halt::loads) {
                let old = held.insert(load.needle(), problem.color_name(load.color()).to_owned());
                assert_eq!(old.as_deref(), load.takes_out().map(|old| problem.color_name(old)));
            }
            assert_eq!(held[&step.slot().unwrap()], name(self.word[sewn]));
        }
        assert!(held.keys().all(|needle| (1..=self.needles).contains(needle)));
        halts.iter().filter(|halt| !self.stops[halt.after_step() - 1]).count()
    }
}

fn name(thread: usize) -> String {
    format!("thread {thread}")
}

#[test]
fn no_other_needles_take_fewer_halts_for_the_fewest_loads() {
    let (mut beats_plain_slots, mut beats_plain_loads) = (0, 0);
    for seed in 0..1500 {
        let case = Case::random(&mut Rng::with_seed(seed));
        let (problem, plan) = case.problem_and_plan();
        let (placed, (loads, halts)) = (on_needles(&problem, &plan, &case.stops), case.best());
        assert_eq!(problem.cost_of(&placed), Cost::of_count(loads), "seed {seed}");
        assert_eq!(case.halts(&problem, &placed), halts, "seed {seed}");

        let plain = problem.with_best_slots(plan.clone()).0;
        beats_plain_slots += usize::from(halts < case.halts(&problem, &plain));
        if case.end.is_none() {
            let word = Vec::from_iter(plan.pickups().map(|step| step.color()));
            let loads = Vec::from_iter(problem.changeovers(&plan).iter().map(|it| it.is_load()));
            let chosen = needles(&word, &loads, case.needles, &problem.setup().unwrap().loaded);
            let mut unsearched = Plan::new();
            for (step, needle) in plan.pickups().zip(chosen) {
                unsearched.push_in_slot(step.color(), needle, step.tasks().iter().copied());
            }
            beats_plain_loads += usize::from(halts < case.halts(&problem, &unsearched));
        }
    }
    // Both the choice of needles and the search have something to gain.
    let gains = (beats_plain_slots, beats_plain_loads);
    assert!(gains.0 > 300 && gains.1 > 20, "{gains:?}");
}

#[test]
fn threads_of_different_costs_keep_the_least_cost() {
    for seed in 0..400 {
        let mut rng = Rng::with_seed(seed);
        let case = Case { costs: [(); THREADS].map(|()| rng.usize(..5)), ..Case::random(&mut rng) };
        let (problem, plan) = case.problem_and_plan();
        let placed = on_needles(&problem, &plan, &case.stops);
        assert_eq!(problem.cost_of(&placed), Cost::of_count(case.best().0), "seed {seed}");
        let plain = problem.with_best_slots(plan).0;
        assert!(case.halts(&problem, &placed) <= case.halts(&problem, &plain), "seed {seed}");
    }
}

#[test]
fn a_row_too_long_to_search_still_gathers_its_loads() {
    let mut rng = Rng::with_seed(1);
    let word = Vec::from_iter((0..3000).map(|_| rng.usize(..THREADS)));
    let stops = vec![false; word.len()];
    let case = Case { word, stops, needles: 4, loaded: vec![], end: None, costs: [1; THREADS] };
    let (problem, plan) = case.problem_and_plan();
    let colors = Vec::from_iter(plan.pickups().map(|step| step.color()));
    assert_eq!(search::loads(&colors, 4, &[], &case.stops), None);
    let placed = on_needles(&problem, &plan, &case.stops);
    assert_eq!(problem.cost_of(&placed), problem.cost_of(&plan));
    let plain = problem.with_best_slots(plan).0;
    assert!(case.halts(&problem, &placed) < case.halts(&problem, &plain));
}
