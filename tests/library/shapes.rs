//! Shapes on which quadratic work or recursion would never finish.

use std::fmt::Write;

use brushplan::{Board, Explanation, Plan, Rectangle, read_csv};

use crate::assert_refused;

fn cell(y1: i64, x1: i64, color: i64) -> Rectangle {
    Rectangle { y1, x1, y2: y1 + 1, x2: x1 + 1, color }
}

#[test]
fn a_deep_tower_of_many_colors_is_read_and_explained() {
    let problem =
        Board::new((0..300_000).map(|y| cell(y, 0, y % 100_000)).collect()).unwrap().problem();
    assert_eq!(problem.rules().len(), 299_999);
    let mut plan = Plan::new();
    problem.tasks().for_each(|task| plan.push(problem.color_of(task), [task]));
    assert_eq!(Explanation::new(&problem, &plan, 0).chain_bound(), 300_000);
}

#[test]
fn a_wide_row_under_a_wide_row_is_read() {
    let roof = Rectangle { x2: 50_000, ..cell(0, 0, 1) };
    let rows = (0..100_000).map(|place| cell(1 + place % 2, place / 2, 2));
    assert_eq!(Board::new(rows.chain([roof]).collect()).unwrap().problem().rules().len(), 100_000);
}

#[test]
fn a_long_cycle_is_named_briefly() {
    let mut table = "id,color,after\n".to_owned();
    (0..200_000).for_each(|id| writeln!(table, "{id},c{id},{}", (id + 1) % 200_000).unwrap());
    assert_refused(read_csv(table.as_bytes()), Some(2), "199980 more before \"0\"");
}

#[test]
fn rules_find_their_tasks_across_a_long_shuffled_list() {
    let mut table = "id,color,after\n".to_owned();
    for id in (0..5000).map(|row| row * 1237 % 5000) {
        writeln!(table, "{},red,{};0", id + 1, id / 2).unwrap();
    }
    assert_refused(read_csv(table.as_bytes()), Some(2), "unknown id \"0\"");
    let problem = read_csv((table + "0,red").as_bytes()).unwrap();
    let id = |task| problem.task_name(task).parse::<usize>().unwrap();
    let mut rules: Vec<_> =
        problem.rules().map(|rule| (id(rule.after()), id(rule.before()))).collect();
    rules.sort_unstable();
    assert!(rules.into_iter().eq((0..5000).flat_map(|id| [(id + 1, 0), (id + 1, id / 2)])));
}
