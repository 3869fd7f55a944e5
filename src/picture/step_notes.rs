//! What the work sheet says beside a step, besides its color and its tasks.

use std::ops::Range;

use super::scene::Scene;
use crate::report::Answer;

/// Gives each of the scene's pick-ups its notes.
pub(super) fn add(scene: &mut Scene, answer: &Answer<'_>) {
    for (steps, pickup) in scene.pickups.iter_mut().enumerate() {
        if let Some((title, cones)) = answer.threading_after(steps) {
            pickup.notes.push(format!("{title}: {}.", cones.join("; ")));
        }
    }
    if answer.problem.has_machine() {
        for (pickup, change) in scene.pickups.iter_mut().zip(answer.changes()) {
            pickup.notes.push(change + ".");
        }
    }
    if let Some((last, closing)) = scene.pickups.last_mut().zip(answer.closing()) {
        last.notes.push(format!("After it: {closing}."));
    }
    for step in 1..scene.pickups.len() {
        let [last, this] = [&scene.pickups[step - 1], &scene.pickups[step]];
        if last.color == this.color
            && let Some([before, after]) = strict_rule(scene, &last.tasks, &this.tasks)
        {
            let (before, after) = (&scene.tasks[before], &scene.tasks[after]);
            let note =
                format!("Apart from step {step}, since {after} must wait strictly for {before}.");
            scene.pickups[step].notes.push(note);
        }
    }
}

/// A strict rule from one of the `earlier` tasks to one of the `later`.
fn strict_rule(scene: &Scene, earlier: &Range<usize>, later: &Range<usize>) -> Option<[usize; 2]> {
    let first = scene.rules.partition_point(|&[_, after, _]| after < later.start);
    let mut rules = scene.rules[first..].iter().take_while(|[_, after, _]| later.contains(after));
    let found = rules.find(|[before, _, strict]| *strict == 1 && earlier.contains(before));
    found.map(|&[before, after, _]| [before, after])
}
