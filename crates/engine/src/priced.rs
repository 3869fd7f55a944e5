//! States a problem with costs for each color, slots, pieces, or tasks that do not have exactly one color as an
//! instance, and reads the best word as a plan.
//!
//! A plan is still a word, and each pick-up still paints all that it can. What is new is that a
//! move has a *price*, and leaves the machine in a *mode*: the color in hand, or the set that is loaded.

use std::sync::Arc;

use brushplan_core::{Cost, Options, Outcome, Problem, Progress};

use crate::condense::condensed;
use crate::costs::Tariff;
use crate::graph::{Graph, Word};
use crate::improve::{best_word, word_in_given_order};
use crate::instance::Instance;
use crate::price::Price;
use crate::resources::Resources;
use crate::timeline::{UNPAINTED, earliest};
use crate::translation::Translation;

pub fn solve(problem: &Problem, options: &Options, resources: Resources) -> Outcome {
    let (translation, tariff) = (Translation::new(problem), Tariff::new(problem));
    let alphabet = &translation.alphabet;
    let mut graph = condensed(&translation.graph, alphabet, translation.barrier);
    let mut loaded = tariff.loaded.first().copied();
    let mut word = Word::new();
    // Where the color in hand changes no later price, the free first step may as well be taken.
    if tariff.slots.is_none()
        && !alphabet.has_pieces()
        && graph.len() > resources.tuning.few_tasks
        && let Some(color) = loaded.take()
    {
        let left = left_after(&graph, &translation, color);
        if left.len() < graph.len() {
            word.push(color);
        }
        graph = graph.part(&left);
    }
    let free_steps = word.len();
    if graph.len() == 0 {
        let plan = translation.plan_of(&word, &[], None);
        options.report(Progress::new(free_steps, free_steps));
        let fewest_steps = plan.len();
        return Outcome::priced(problem, plan, fewest_steps, Cost::ZERO, resources.limit(false));
    }

    let has_colorless = graph.color.iter().any(|&label| alphabet.set(label) == Some(&[]));
    let extra: Vec<u32> = match tariff.slots {
        _ if has_colorless => problem.colors().map(|color| color.0).collect(),
        Some(_) => tariff.loaded.clone(),
        None => Vec::new(),
    };
    let (own_alphabet, letters) = alphabet.renumber(&mut graph, &extra);
    let model = tariff.model(&letters[..own_alphabet.colors], loaded, own_alphabet.has_pieces());
    let instance = Arc::new(Instance::new(graph, own_alphabet, model, tariff.scale, 0));
    let given = || {
        // The order of adding may part a piece. Whoever made the pieces knows its own order.
        let given = (!alphabet.has_pieces()).then(|| word_in_given_order(problem))?;
        let rest = given.strip_prefix(&word[..]).unwrap_or(&given);
        Some(rest.iter().filter_map(|old| Some(letters.binary_search(old).ok()? as u32)).collect())
    };
    let report = |now: Progress| {
        let lower_bound = now.lower_bound.max(free_steps);
        let of_count = |count: usize| tariff.scale.cost(count as Price * instance.unit);
        let cost = now.cost.unwrap_or_else(|| [now.pickups, now.lower_bound].map(of_count));
        let has_costs = problem.setup().is_some_and(|setup| setup.has_costs);
        options.report(Progress {
            pickups: now.pickups + free_steps,
            lower_bound,
            cost: (has_costs || tariff.slots.is_some()).then_some(cost),
            counts_loads: !has_costs,
        });
    };
    let (best, limit) = best_word(&instance, given, options.threads, resources, &report);

    word.extend(best.word.iter().map(|&letter| letters[letter as usize]));
    // A later pick-up of the loaded color may do all that the free step does.
    if free_steps > 0 && !earliest(&translation.graph, alphabet, &word[1..]).contains(&UNPAINTED) {
        word.remove(0);
    }
    let plan = translation.plan_of(&word, &[], None);
    let fewest_steps = instance.fewest_steps(&best).max(free_steps);
    let fewest_steps = fewest_steps.saturating_sub(translation.closing_steps());
    let cost_bound = tariff.scale.cost(best.bound * instance.unit);
    Outcome::priced(problem, plan, fewest_steps, cost_bound, limit)
}

/// The tasks that a first pick-up of `color` leaves.
fn left_after(graph: &Graph, translation: &Translation, color: u32) -> Vec<u32> {
    let places = earliest(graph, &translation.alphabet, &[color]);
    (0..graph.len() as u32).filter(|&v| places[v as usize] == UNPAINTED).collect()
}
