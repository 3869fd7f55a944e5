//! Turns a word with detours into an order, by holding a task back for each detour where it can.

use super::problem::{Sequencing, Visit};
use crate::random::Random;
use crate::timeline::{Timeline, earliest_from, latest_until};

/// Gives as many letters of a valid `word` a task as `budget` allows, and leaves out the others.
/// Also returns the work done.
pub fn order_along(
    problem: &Sequencing,
    word: &[u32],
    random: &mut Random,
    budget: u64,
) -> (Vec<Visit>, u64) {
    let Sequencing { tasks, alphabet, .. } = problem;
    let forward = Timeline::new(alphabet, word.iter().copied());
    let backward = Timeline::new(alphabet, word.iter().rev().copied());
    let (mut not_before, mut not_after) =
        (vec![0; tasks.len()], vec![word.len() as u32 - 1; tasks.len()]);
    let mut is_given_up = vec![false; word.len()];
    let mut work = 0;
    loop {
        let first = earliest_from(tasks, alphabet, &forward, &not_before);
        work += tasks.size() * 12;
        // The tasks that have a color, and are in no piece.
        let movable = problem.task_of.iter().map(|&task| task as usize).filter(|&task| {
            alphabet.set(tasks.color[task]) != Some(&[]) && !alphabet.is_piece(tasks.color[task])
        });
        let mut load = vec![0u32; word.len()];
        movable.clone().for_each(|task| load[first[task] as usize] += 1);
        let is_at_piece = |place: usize| {
            word[place.saturating_sub(1)..word.len().min(place + 2)]
                .iter()
                .any(|&letter| alphabet.is_piece(letter))
        };
        let is_idle =
            |&place: &usize| load[place] == 0 && !is_given_up[place] && !is_at_piece(place);
        let idle: Vec<usize> = (0..word.len()).filter(is_idle).collect();
        if idle.is_empty() || work > budget {
            return (problem.order_of(word, &first), work);
        }

        let place = *random.choose(&idle) as u32;
        let last = latest_until(tasks, alphabet, &backward, &not_after);
        let fits = |&task: &usize| {
            (first[task]..=last[task]).contains(&place)
                && alphabet.can_share(tasks.color[task], word[place as usize])
        };
        // The nearest task that leaves another behind is the least likely to empty a further letter.
        let merit = |&task: &usize| (load[first[task] as usize] > 1, first[task], random.below(16));
        match movable.filter(fits).max_by_key(merit) {
            Some(task) => (not_before[task], not_after[task]) = (place, place),
            None => is_given_up[place as usize] = true,
        }
    }
}
