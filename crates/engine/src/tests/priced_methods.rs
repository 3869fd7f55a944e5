//! Each method by itself on priced problems, against brute force.

use std::sync::Arc;

use brushplan_check::check;
use brushplan_core::{Cost, Problem};

use super::UNLIMITED;
use super::priced::chains;
use super::priced_oracle::{Case, Fees, Size, tenths};
use crate::best::Best;
use crate::bounds::{Ladder, Overlap, SlotOccupancyBound, Sums};
use crate::costs::{CheapestChanges, SingleTool, Tariff};
use crate::instance::Instance;
use crate::method::Method;
use crate::method::Turn;
use crate::model::{Additivity, CostModel, Ends};
use crate::pass::{Context, Pass, Run};
use crate::plans::Repair;
use crate::price::{Price, Scale};
use crate::priced_pass;
use crate::priced_pass::{Choices, Move, Moves};
use crate::resources::Ended;
use crate::sequencing::cheapest_changes;
use crate::split::Split;
use crate::translation::Translation;

/// A case as an instance with all of the problem's colors.
struct Stated<'a> {
    case: &'a Case,
    problem: &'a Problem,
    translation: Translation<'a>,
    scale: Scale,
    ways: Option<CheapestChanges>,
    instance: Instance,
}

/// The search for words gets a table only with every detour allowed.
fn with_instance<T>(case: &Case, test: impl FnOnce(&Stated) -> T) -> T {
    let via =
        if let Fees::FromTo(_) = case.fees { Vec::from_iter(0..case.colors) } else { Vec::new() };
    let case = &Case { via, ..case.clone() };
    let problem = &case.problem();
    let (translation, tariff) = (Translation::new(problem), Tariff::new(problem));
    let Translation { graph, alphabet, .. } = &translation;
    let colors: Vec<u32> = problem.colors().map(|color| color.0).collect();
    let loaded = tariff.loaded.first().copied();
    let (mut model, mut scale) =
        (tariff.model(&colors, loaded, alphabet.has_pieces()), tariff.scale);
    let mut ways = None;
    if let Some(table) = problem.table() {
        let (own_scale, own_ways) = cheapest_changes(problem, table);
        let (prices, free) = (own_ways.prices(), vec![0; colors.len()]);
        let ends = [prices.as_first(loaded, own_scale.step()), free.clone()];
        model = Arc::new(SingleTool::new(free, prices, ends, alphabet.has_pieces(), true));
        (scale, ways) = (own_scale, Some(own_ways));
    }
    let instance = Instance::new(graph.clone(), alphabet.clone(), model, scale, usize::MAX);
    test(&Stated { case, problem, translation, scale, ways, instance })
}

impl Stated<'_> {
    /// A pick-up for each task, and no bound.
    fn poor(&self) -> Best {
        let Instance { graph, alphabet, .. } = &self.instance;
        let letter = |&label: &u32| {
            alphabet.set(label).map_or(label, |set| set.first().copied().unwrap_or(0))
        };
        self.instance.priced(graph.color.iter().map(letter).collect())
    }

    fn cost(&self, units: Price) -> Cost {
        self.scale.cost(units * self.instance.unit)
    }

    fn optimum(&self) -> Cost {
        tenths(self.case.optimum(false).0)
    }

    /// Runs `method` from `best` for up to `steps`, and checks the word and the bound that it leaves.
    fn after(&self, mut method: impl Method, mut best: Best, steps: usize) -> Best {
        for _ in 0..steps {
            if best.is_proved()
                || method
                    .step(Turn {
                        instance: &self.instance,
                        best: &mut best,
                        budget: 2000,
                        resources: UNLIMITED,
                    })
                    .is_err()
            {
                break;
            }
        }
        let mut tidy = self.poor();
        self.instance.offer(&mut tidy, &best.word);
        let plan = self.translation.plan_of(&tidy.word, &[], self.ways.as_ref());
        assert_eq!(check(self.problem, &plan), Ok(()), "{:?}", self.case);
        assert_eq!(self.problem.cost_of(&plan), self.cost(tidy.cost), "{:?}", self.case);
        assert!(
            tidy.cost <= best.cost && self.cost(best.bound) <= self.optimum(),
            "{:?}",
            self.case
        );
        best
    }
}

fn cases(seeds: std::ops::Range<u64>, size: Size) -> impl Iterator<Item = Case> {
    seeds.map(move |seed| Case::random(seed, size))
}

/// Three chains in six colors, each color with a price of its own.
fn weighted(seed: u64) -> Case {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut chain = || (0..6).map(|_| random.usize(..6)).collect::<Vec<_>>();
    let case = chains(6, &[&chain(), &chain(), &chain()], None, Vec::new());
    Case { fees: Fees::PerColor((0..6).map(|_| random.u32(1..20)).collect()), ..case }
}

#[test]
fn the_ladder_alone_proves_the_optimum() {
    // The long ones take two words a row, and the colorful ones are too large for exact handicaps.
    let long = cases(5000..5012, Size { tasks: 90, colors: 6, chains: 2 });
    let colorful = cases(5012..5024, Size { tasks: 30, colors: 48, chains: 2 });
    for case in
        cases(10_000..11_000, Size { tasks: 14, colors: 5, chains: 4 }).chain(long).chain(colorful)
    {
        with_instance(&case, |stated| {
            let best = stated.after(Ladder::new(0, UNLIMITED.tuning), stated.poor(), usize::MAX);
            assert_eq!(stated.cost(best.bound), stated.optimum(), "{case:?}");
        });
    }
}

#[test]
fn repair_lowers_costs_and_keeps_words_valid() {
    let lowers = |case: &Case| {
        with_instance(case, |stated| {
            let mut start = stated.poor();
            stated.instance.offer(&mut start, &stated.poor().word);
            stated.after(Repair::new(&stated.instance, &start), start.clone(), 4).cost < start.cost
        })
    };
    assert!(cases(0..500, Size { tasks: 14, colors: 5, chains: 4 }).filter(lowers).count() > 100);
}

#[test]
fn groups_of_colors_give_a_bound_wherever_prices_add_up() {
    let (mut on_one_tool, mut on_slots) = (0, 0);
    let on_two_slots = (0..60).map(|seed| Case {
        slots: Some(2),
        loaded: vec![0; seed as usize % 2],
        ..weighted(seed)
    });
    for case in cases(0..600, Size { tasks: 14, colors: 6, chains: 3 }).chain(on_two_slots) {
        with_instance(&case, |stated| {
            if stated.instance.model.additivity() >= Additivity::AtLeastGroups {
                let first = stated.instance.first();
                let best = stated.after(Sums::new(&stated.instance), first.clone(), 500);
                let count = if case.slots.is_some() { &mut on_slots } else { &mut on_one_tool };
                *count += usize::from(best.bound > first.bound);
            }
        });
    }
    assert!(on_one_tool > 5 && on_slots > 0, "{on_one_tool} {on_slots}");
}

#[test]
fn overlapping_groups_mind_each_colors_price() {
    let mut raised = 0;
    for case in (0..40).map(weighted) {
        with_instance(&case, |stated| {
            let first = stated.instance.first();
            let bounded = stated.after(Overlap::new(&stated.instance), first.clone(), 400);
            raised += usize::from(bounded.bound > first.bound);
        });
    }
    assert!(raised > 20, "{raised}");
}

#[test]
fn problems_split_only_where_prices_add_up() {
    let (mut split_up, mut with_ties) = (0, 0);
    for case in cases(0..1500, Size { tasks: 10, colors: 8, chains: 4 }) {
        with_instance(&case, |stated| {
            let (whole, split) = (&stated.instance, Split::new(&stated.instance));
            let parts = (0..split.len()).map(|number| split.component(whole, number, 0).instance);
            let parts: Vec<Instance> = parts.filter(|part| part.graph.len() > 0).collect();
            if parts.len() > 1 {
                let sum = parts.iter().map(|part| proved_cost(part) * part.unit).sum();
                assert_eq!(stated.cost(sum), stated.optimum(), "{case:?}");
                split_up += 1;
                with_ties += usize::from(!whole.alphabet.is_plain());
            }
        });
    }
    assert!(split_up > 200 && with_ties > 50, "{split_up} {with_ties}");
}

fn proved_cost(instance: &Instance) -> Price {
    let (mut best, mut ladder) = (instance.first(), Ladder::new(0, UNLIMITED.tuning));
    while !best.is_proved() {
        ladder
            .step(Turn { instance, best: &mut best, budget: u64::MAX / 2, resources: UNLIMITED })
            .unwrap();
    }
    best.cost
}

#[test]
fn the_occupancy_of_slots_never_passes_the_optimum() {
    for case in cases(0..600, Size { tasks: 14, colors: 5, chains: 4 }) {
        with_instance(&case, |stated| {
            let bound = SlotOccupancyBound::new(&stated.instance);
            bound.map(|bound| stated.after(bound, stated.poor(), 100))
        });
    }
}

/// Six colors go round twenty times on two slots. Each of the 114 gaps has a span of four loads,
/// so 120 loads can fall to no fewer than 96.
#[test]
fn slots_cannot_keep_every_color() {
    let rounds: Vec<usize> = (0..120).map(|task| task % 6).collect();
    with_instance(&chains(6, &[&rounds], Some(2), Vec::new()), |stated| {
        let bound = SlotOccupancyBound::new(&stated.instance).unwrap();
        assert_eq!(stated.after(bound, stated.poor(), 100).bound, 96);
    });
}

/// The least that a kind of cost can be: a change costs the distance between the colors' places.
#[derive(Clone)]
struct Distance(Vec<Price>);

impl CostModel for Distance {
    fn price(&self, pickups: &[u32]) -> Price {
        pickups
            .windows(2)
            .map(|pair| (self.0[pair[0] as usize] - self.0[pair[1] as usize]).abs())
            .sum()
    }

    fn way_in(&self, _: u32) -> Price {
        0
    }

    fn part(&self, colors: &[u32], _: Option<&Ends>) -> Box<dyn CostModel> {
        Box::new(Self(colors.iter().map(|&color| self.0[color as usize]).collect()))
    }

    fn begin(&self, pass: Pass, context: Context) -> Result<Box<dyn Run>, Ended> {
        priced_pass::begin(self, pass, context)
    }
}

impl Moves for Distance {
    type Mode = Option<u32>;

    fn start(&self) -> (Option<u32>, Price) {
        (None, 0)
    }

    fn moves(
        &self,
        mode: Option<u32>,
        choices: &Choices,
        moves: &mut Vec<Move<Option<u32>>>,
    ) -> bool {
        for &letter in choices.colors {
            let price = mode.map_or(0, |from| self.price(&[from, letter]));
            moves.push(Move { letter, shares: false, price, mode: Some(letter) });
        }
        true
    }

    fn finish(&self, _: Option<u32>) -> Price {
        0
    }

    fn reversed(&self) -> Self {
        self.clone()
    }
}

#[test]
fn a_kind_of_cost_with_only_the_required_methods_is_solved_exactly() {
    for seed in 0..30 {
        let distances = (0..6u32).map(|from| (0..6).map(|to| from.abs_diff(to)).collect());
        let case = Case { fees: Fees::FromTo(distances.collect()), ..weighted(seed) };
        let problem = case.problem();
        let Translation { graph, alphabet, .. } = Translation::new(&problem);
        let places = problem.colors().map(|color| problem.color_name(color).parse().unwrap());
        let instance =
            Instance::new(graph, alphabet, Arc::new(Distance(places.collect())), Scale::COUNT, 0);
        assert_eq!(proved_cost(&instance), Price::from(case.optimum(false).0), "{case:?}");
    }
}
