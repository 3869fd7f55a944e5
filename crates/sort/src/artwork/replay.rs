//! Has the independent checker replay an order, before any file is given in it.

use brushplan_check::confirm;
use brushplan_core::{Plan, Problem};

use super::order::{Price, RuleGraph, plan};

/// `order` as a plan, if it keeps every rule of the `problem` that was solved, costs what the report
/// will say, and lies between the `bound` and the file's own order. The error is the fault.
pub(super) fn confirmed(
    problem: &Problem,
    graph: &RuleGraph,
    order: &[usize],
    bound: Price,
) -> Result<Plan, String> {
    let mut units = order.to_vec();
    units.sort_unstable();
    if units != graph.as_drawn() {
        return Err("its order does not have every shape once".into());
    }
    let (plan, price) = (plan(problem, graph, order), graph.price(order));
    confirm(problem, &plan, price.cost)?;
    if !graph.rules_for_missed_stops(order).is_empty() {
        Err("its plan needs a stop that the file cannot make".into())
    } else if bound.pickups > plan.len() || bound.cost > price.cost {
        Err("its lower bound exceeds its plan".into())
    } else if price > graph.price(&graph.as_drawn()) {
        Err("its plan is worse than the file's own order".into())
    } else {
        Ok(plan)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::artwork::order::search;
    use crate::artwork::tests::row;
    use crate::artwork::{Artwork, Rule};
    use brushplan_core::{Cost, Options};

    /// Replays `order` for five units, of which the first needs a stop before the third.
    fn replay(order: &[usize], bound: usize) -> Result<usize, String> {
        let rule = Rule { earlier: 0, later: 2, is_strict: true, reason: "it must dry" };
        let artwork = Artwork { rules: vec![rule], ..row(&[0, 1, 0, 0, 1]) };
        let bound = Price { cost: Cost::of_count(bound), pickups: bound };
        let graph = RuleGraph::new(&artwork, None, &[(0, 2)]);
        let problem = search(&graph, &graph.as_drawn(), &Options::new()).problem;
        confirmed(&problem, &graph, order, bound).map(|plan| plan.len())
    }

    #[test]
    fn each_kind_of_wrong_plan_is_an_internal_error() {
        assert_eq!(replay(&[0, 1, 4, 2, 3], 3), Ok(3));
        for (order, bound, cause) in [
            (&[2, 3, 0, 1, 4][..], 2, r#"paints task "2" before "0""#),
            (&[0, 1, 2, 3], 2, "every shape once"),
            (&[0, 1, 2, 3, 3], 2, "every shape once"),
            (&[0, 2, 3, 1, 4], 2, "a stop that the file cannot make"),
            (&[0, 1, 4, 2, 3], 4, "lower bound exceeds"),
            (&[0, 1, 2, 4, 3], 2, "worse than the file's own order"),
        ] {
            let fault = replay(order, bound).unwrap_err();
            assert!(fault.contains(cause), "{order:?}: {fault}");
        }
    }
}
