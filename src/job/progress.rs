//! What is said while a job runs.

use brushplan_core::{Progress, counted};
use brushplan_sort::Stage;

/// "best 12 steps, lower bound 9", in what the plan is judged by.
pub fn progress(progress: Progress) -> String {
    match progress.cost {
        Some([loads, bound]) if progress.counts_loads => {
            format!("best {}, lower bound {bound}", counted(loads.whole(), "load"))
        }
        Some([cost, bound]) => format!("best cost {cost}, lower bound {bound}"),
        None => format!(
            "best {}, lower bound {}",
            counted(progress.pickups, "step"),
            progress.lower_bound
        ),
    }
}

/// "finding overlaps, 40%", with no share where none is known.
pub fn stage(stage: Stage, done: f32) -> String {
    if done > 0.0 { format!("{stage}, {:.0}%", 100.0 * done) } else { stage.to_string() }
}
