//! The search for problems with a from-to table.
//!
//! On an uneven table, leaving a step out can raise the price, and a task may do better to wait and
//! serve as the way between two others. So here a plan is an *order* of tasks, and not a word.
//!
//! | files | job |
//! |---|---|
//! | `problem`, `network` | Orders and their prices; the changes that an order can make |
//! | `search` | The first order, and which methods improve it |
//! | `swaps`, `tour`, `colors` | Find cheap orders |
//! | `lp` | Proves problems with few rules, by branch and cut |
//! | `passes`, `pass`, `layer`, `moves`, `guide` | Prove problems with many rules, by layers |
//! | `detours`, `holding_back` | Prove problems in which each color has many tasks |
//! | `spanning` | Bounds lists that are too long for those |
//! | `obstacle` | Says why no plan exists |

mod colors;
mod detours;
mod guide;
mod holding_back;
mod layer;
mod lp;
mod moves;
mod network;
mod obstacle;
mod pass;
mod passes;
mod problem;
mod rows;
mod search;
mod spanning;
mod swaps;
mod tour;

use brushplan_core::{ChangeTable, ColorId, Cost, Options, Outcome, Plan, Problem, Setup, Stop};
use problem::{Changes, Sequencing};

use crate::colorless::without_colorless;
use crate::costs::{CheapestChanges, table_bytes};
use crate::price::{Scale, UNREACHABLE};
use crate::resources::Resources;
use crate::translation::Translation;

pub fn solve(
    problem: &Problem,
    setup: &Setup,
    table: &ChangeTable,
    options: &Options,
    resources: Resources,
) -> Outcome {
    if problem.tasks().len() == 0 && setup.end.is_none() {
        return Outcome::priced(problem, Plan::new(), 0, Cost::ZERO, Stop::Proved);
    }
    let (colors, translation) = (problem.colors().len(), Translation::new(problem));
    let (scale, ways) = cheapest_changes(problem, table);

    // If no task has a color, the problem's first is a placeholder for them all.
    let mut may_pass: Vec<u32> = setup.via.iter().map(|color| color.0).collect();
    if setup.end.is_none() && problem.tasks().all(|task| problem.colors_of(task).is_empty()) {
        may_pass.push(0);
    }
    let (mut tasks, kept) =
        without_colorless(&translation.graph, &translation.alphabet, translation.barrier);
    let has_colorless = tasks.color.iter().any(|&label| {
        translation.alphabet.set(label) == Some(&[]) && Some(label) != translation.barrier
    });
    let loaded = setup.loaded.first().map(|color| color.0);
    let extra: Vec<u32> =
        may_pass.iter().copied().filter(|_| has_colorless).chain(loaded).collect();
    let (alphabet, letters) = translation.alphabet.renumber(&mut tasks, &extra);
    let own_colors = &letters[..alphabet.colors];
    let prices = ways.prices().part(own_colors);
    let loaded = loaded.map(|color| own_colors.partition_point(|&other| other < color) as u32);
    let changes = Changes {
        as_first: prices.as_first(loaded, scale.step()),
        may_pass: own_colors.iter().map(|color| may_pass.contains(color)).collect(),
        prices,
        loaded,
        scale,
    };
    // The table is held twice only if some of its colors are not in use.
    let tables = if own_colors.len() < colors { table_bytes(colors) } else { ways.bytes() };
    let resources = resources.less(tables);
    let barrier =
        translation.barrier.and_then(|old| Some(letters.binary_search(&old).ok()? as u32));
    let sequencing = Sequencing::new(tasks, alphabet, barrier, changes, resources.memory);

    let mut best = search::first(&sequencing, resources);
    let obstacle =
        (best.cost == sequencing.ceiling).then(|| obstacle::obstacle(&sequencing)).flatten();
    if obstacle.is_some() {
        best.bound = best.cost;
    }
    let limit = search::improve(&sequencing, &mut best, options.threads, resources, &|now| {
        options.report(now)
    });
    if best.cost == sequencing.ceiling {
        let stop = if best.is_proved() { Stop::Impossible } else { limit };
        let color = |letter: u32| ColorId(letters[letter as usize]);
        let obstacle = obstacle.or_else(|| obstacle::in_order(&sequencing, &best.word));
        let finding = obstacle::finding(
            problem,
            stop,
            obstacle.map(|(obstacle, pair)| (obstacle, pair.map(color))),
        );
        return Outcome::without_plan(stop, finding);
    }

    let (word, places) = sequencing.word_of(&best.word);
    let word: Vec<u32> = word.iter().map(|&letter| letters[letter as usize]).collect();
    let mut not_before = vec![0; translation.graph.len()];
    kept.iter().zip(places).for_each(|(&task, place)| not_before[task] = place);
    let plan = translation.plan_of(&word, &not_before, Some(&ways));
    let fewest_steps = best.fewest_steps.saturating_sub(translation.closing_steps());
    Outcome::priced(problem, plan, fewest_steps, scale.cost(best.bound), limit)
}

/// The table in whole prices, with the ways through the colors that may be passed.
pub fn cheapest_changes(problem: &Problem, table: &ChangeTable) -> (Scale, CheapestChanges) {
    let colors = problem.colors().len();
    let most_steps = 2 * ((problem.tasks().len() + 1) * colors) as u64;
    let scale = Scale::new(table.costs().flatten(), most_steps, true);
    let price =
        |cost: Option<Cost>| cost.map_or(UNREACHABLE, |cost| scale.price(cost) + scale.step());
    let mut ways = CheapestChanges::new(colors, table.costs().map(price).collect());
    for via in problem.setup().into_iter().flat_map(|setup| &setup.via) {
        ways.allow(via.0);
    }
    (scale, ways)
}
