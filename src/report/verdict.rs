//! The sentences that say how good a plan is.

use brushplan_core::{Cost, Stop, counted};

use super::Answer;

impl Answer<'_> {
    /// "24 → 6 threads, the fewest possible", or the count and its bound. On a machine it is like
    /// "12 → 9 pick-ups, cost 165 → 90, the least possible".
    pub(crate) fn verdict(&self) -> String {
        let before = self.before.map_or_else(String::new, |before| format!("{before} → "));
        before + &self.count_and_proof(self.cost_before)
    }

    fn count_and_proof(&self, cost_before: Option<Cost>) -> String {
        let count = counted(self.plan.len(), self.noun);
        if let Some((cost, bound)) = self.cost {
            let before = cost_before.map_or_else(String::new, |before| format!("{before} → "));
            if self.is_optimal() {
                format!("{count}, cost {before}{cost}, the least possible")
            } else {
                format!(
                    "{count}, cost {before}{cost}, not proved optimal; the cost is at least {bound}"
                )
            }
        } else if self.is_optimal() {
            format!("{count}, the fewest possible")
        } else {
            format!("{count}, not proved optimal; the lower bound is {}", self.lower_bound)
        }
    }

    /// Which limit ended the search, for a line under the verdict.
    pub(crate) fn limit_reached(&self) -> Option<String> {
        self.limit.map(cause_and_advice).map(|(cause, advice)| format!("{cause}{advice}"))
    }

    /// Which limit ended the search and what it had found, for where no verdict is printed.
    pub(crate) fn unproved(&self) -> Option<String> {
        let (cause, advice) = cause_and_advice(self.limit?);
        Some(format!("{cause} with {}{advice}", self.count_and_proof(None)))
    }
}

fn cause_and_advice(limit: Stop) -> (&'static str, &'static str) {
    match limit {
        Stop::Cancelled => ("interrupted", ""),
        Stop::MemoryLimit => ("stopped at the memory limit", "; raise --memory-limit to search on"),
        _ => ("stopped at the time limit", "; raise --time-limit to search on"),
    }
}
