//! Has the independent checker replay an order, before any file is given in it.

use brushplan_check::confirm;
use brushplan_core::{Plan, Problem};

use super::order::{Graph, Painted, Price};
use super::{Artwork, DrawingError, tasks};

/// The artwork as a problem and `order` as its plan, if the plan keeps every rule, costs what the
/// report will say, and lies between the `bound` and the file's own order.
pub(super) fn confirmed(
    artwork: &Artwork,
    painted: &Painted,
    graph: &Graph,
    order: &[usize],
    bound: Price,
) -> Result<(Problem, Plan), DrawingError> {
    let internal = |cause: &str| Err(DrawingError::Internal { cause: cause.to_owned() });
    let mut units = order.to_vec();
    units.sort_unstable();
    if units != graph.as_drawn() {
        return internal("its order does not have every shape once");
    }
    let (problem, plan) = tasks::problem_and_plan(artwork, painted, graph, order);
    let price = graph.price(order);
    if let Err(fault) = confirm(&problem, &plan, price.cost) {
        return internal(&fault.to_string());
    }
    if !graph.rules_for_missed_stops(order).is_empty() {
        return internal("its plan needs a stop that the file cannot make");
    }
    if bound.pickups > plan.len() || bound.cost > price.cost {
        return internal("its lower bound exceeds its plan");
    }
    if price > graph.price(&graph.as_drawn()) {
        return internal("its plan is worse than the file's own order");
    }
    Ok((problem, plan))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::artwork::Rule;
    use crate::artwork::tests::row;
    use brushplan_core::Cost;

    /// Replays `order` for five units, of which the first needs a stop before the third.
    fn replay(order: &[usize], bound: usize) -> Result<usize, String> {
        let rule = Rule { earlier: 0, later: 2, is_strict: true, reason: "it must dry" };
        let artwork = Artwork { rules: vec![rule], ..row(&[0, 1, 0, 0, 1]) };
        let painted = Painted::of(&artwork, None);
        let bound = Price { cost: Cost::of_count(bound), pickups: bound };
        match confirmed(&artwork, &painted, &painted.graph(&[(0, 2)]), order, bound) {
            Ok((_, plan)) => Ok(plan.len()),
            Err(DrawingError::Internal { cause }) => Err(cause),
            Err(other) => panic!("{other}"),
        }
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
