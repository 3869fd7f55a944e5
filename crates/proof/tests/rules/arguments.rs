//! Tiers, easier graphs, split colors and sums.

use crate::{fails, problem, proves};

#[test]
fn tiers_count_each_return_to_a_color() {
    proves(&problem("", ""), 0, "tiers");
    proves(&problem("aab", "0>1"), 2, "tiers");
    proves(&problem("aab", "0>>1"), 3, "tiers");
    proves(&problem("abbca", "0>1 1>2 2>3 3>4"), 4, "tiers");
    proves(&problem("abab", "3>2 2>1 1>0"), 4, "tiers");
}

#[test]
fn a_rule_that_is_not_free_is_refused() {
    let added = "relax; tasks 0 1 0; steps 0 1 1 2; loose; pairs 0 0 1 1 2 2; tiers";
    proves(&problem("aba", "0>1 1>2"), 3, added);
    fails(&problem("aba", "0>1"), 3, added, "does not follow");
    fails(&problem("aba", "1>2"), 3, added, "does not follow");
}

#[test]
fn a_loose_rule_is_free_if_the_second_task_can_wait_as_long() {
    let covered = "relax; tasks 0 0 1; steps 1 2; loose 0 1; pairs 0 0 1 1 2 2; tiers";
    proves(&problem("aab", "0>2 1>2"), 2, covered);
    fails(&problem("aab", "1>2"), 2, covered, "does not follow");
}

#[test]
fn a_loose_rule_does_not_become_a_step() {
    let step = "relax; tasks 0 0; steps 0 1; loose; pairs 0 0 1 1; tiers";
    proves(&problem("aa", "0>>1"), 2, step);
    fails(&problem("aa", "0>1"), 2, step, "does not follow");
}

#[test]
fn a_rule_between_two_colors_is_a_step_whatever_it_is_called() {
    let disguised = "relax; tasks 0 1 0; steps 0 1; loose 1 2; pairs 0 0 1 1 2 2; tiers";
    fails(&problem("aba", "0>1"), 3, disguised, "does not follow");
}

#[test]
fn a_turned_graph_has_its_rules_the_other_way() {
    let argument = |word| format!("relax; tasks 0 1; steps 0 1; loose; {word} 0 1 1 0; tiers");
    proves(&problem("ba", "0>1"), 2, &argument("turned"));
    fails(&problem("ba", "0>1"), 2, &argument("pairs"), "does not follow");
}

#[test]
fn every_batch_of_a_long_graph_is_followed() {
    let chain =
        |gap| String::from_iter((1..700).filter(|&v| v != gap).map(|v| format!("{}>>{v} ", v - 1)));
    let steps = String::from_iter((1..700).map(|v| format!(" {} {v}", v - 1)));
    let pairs = String::from_iter((0..700).map(|v| format!(" {v} {v}")));
    let relaxed =
        format!("relax; tasks{}; steps{steps}; loose; pairs{pairs}; tiers", " 0".repeat(700));
    let split = format!("split{}; tiers", String::from_iter((0..700).map(|v| format!(" {v}"))));
    for argument in [relaxed, split] {
        proves(&problem(&"a".repeat(700), &chain(0)), 700, &argument);
        for gap in [1, 511, 512, 513, 699] {
            fails(&problem(&"a".repeat(700), &chain(gap)), 700, &argument, "");
        }
    }
}

#[test]
fn an_easier_graph_invents_no_task_and_no_color() {
    let two = problem("aa", "");
    fails(&two, 2, "relax; tasks 0 1; steps; loose; pairs 0 0; tiers", "in no pair");
    fails(&two, 2, "relax; tasks 0 1; steps; loose; pairs 0 0 1 1; tiers", "second new color");
    fails(&two, 1, "relax; tasks 0; steps; loose; pairs 2 0; tiers", "not there");
    fails(&two, 1, "relax; tasks 0; steps; loose; pairs 0 1; tiers", "not there");
}

#[test]
fn only_the_colors_that_are_dropped_are_set_aside() {
    proves(&problem("aabb", "0>>1 2>>3"), 3, "relax; tasks 0; steps; loose; pairs 0 0; tiers");
}

#[test]
fn rules_lead_to_higher_tasks() {
    for rule in ["0 0", "1 0", "0 2"] {
        let argument = format!("relax; tasks 0 0; steps; loose {rule}; pairs 0 0 1 1; tiers");
        fails(&problem("aa", ""), 1, &argument, "higher task");
    }
}

#[test]
fn a_color_is_split_only_where_no_pickup_spans_the_parts() {
    proves(&problem("aaa", "0>>1 0>>2"), 2, "split 0 1 1; tiers");
    fails(&problem("aaa", "0>>1"), 2, "split 0 1 1; tiers", "might share");
    fails(&problem("aa", "0>1"), 2, "split 0 1; tiers", "might share");
    fails(&problem("aaa", "0>>1 0>>2"), 3, "split 0 1 2; tiers", "might share");
    fails(&problem("abbbb", "1>>2 3>>4"), 4, "split 0 0 0 1 1; tiers", "comes from two");
    fails(&problem("aa", "0>>1"), 2, "split 1; tiers", "one color for each task");
}

/// Each two of the three colors cross, and need 3 pick-ups between them.
fn triangle(whole: u32, weights: [u32; 3]) -> String {
    let group = |(first, weight): (usize, u32)| {
        let pairs = String::from_iter((0..4).map(|h| format!(" {} {h}", first * 4 + h)));
        let graph = "tasks 0 1 1 0; steps 0 1 2 3; loose";
        format!(
            "group {weight}; {graph}; pairs{pairs}; search 3; final; {graph}; layer 0 0 0 1; layer; pairs 0 0 1 1 2 2 3 3;"
        )
    };
    format!("sum {whole};{} end", String::from_iter(weights.into_iter().enumerate().map(group)))
}

#[test]
fn weights_on_a_color_add_up_to_the_whole_at_most() {
    let crossed = problem("abbabccbcaac", "0>1 2>3 4>5 6>7 8>9 10>11");
    proves(&crossed, 5, &triangle(2, [1, 1, 1]));
    proves(&crossed, 4, &triangle(2, [1, 1, 0]));
    proves(&crossed, 4, &triangle(1, [1, 0, 0]));
    proves(&crossed, 3, "sum 7; end");
    fails(&crossed, 5, &triangle(2, [2, 1, 1]), "weigh more than the whole");
    fails(&crossed, 6, &triangle(1, [1, 1, 1]), "weigh more than the whole");
    fails(&crossed, 3, "sum 0; end", "parts of 0");
}

#[test]
fn sums_do_not_nest_without_end() {
    let nested = |depth| {
        let opening = "sum 1; group 1; tasks 0; steps; loose; pairs 0 0;";
        format!("{}tiers{}", opening.repeat(depth), "; end".repeat(depth))
    };
    proves(&problem("a", ""), 1, &nested(4));
    fails(&problem("a", ""), 1, &nested(5), "other sums");
}
