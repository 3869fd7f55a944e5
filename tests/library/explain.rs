use brushplan::{ColorId, Explanation, Options, Plan, Problem, TaskId, read_csv, solve};

use crate::random;

fn random_problem(below: &mut impl FnMut(usize) -> usize) -> Problem {
    let (mut builder, mut tasks) = (Problem::builder(), Vec::new());
    for id in 0..1 + below(18) {
        let task = builder.task(&id.to_string(), ["r", "g", "b", "k"][below(4)]);
        for _ in 0..below(3).min(id) {
            let before = tasks[id - 1 - below(id.min(3))];
            if below(5) == 0 {
                builder.strict_rule(before, task)
            } else {
                builder.rule(before, task)
            };
        }
        tasks.push(task);
    }
    builder.build().unwrap()
}

/// The most runs of `color` that begin after `from`, on any path from it.
fn later_runs(problem: &Problem, color: ColorId, from: TaskId) -> usize {
    let runs = problem.rules().filter(|rule| rule.before() == from).map(|rule| {
        let is_new = problem.color_of(rule.after()) == color
            && (rule.is_strict() || problem.color_of(from) != color);
        usize::from(is_new) + later_runs(problem, color, rule.after())
    });
    runs.max().unwrap_or(0)
}

fn reaches(problem: &Problem, from: TaskId, to: TaskId) -> bool {
    let mut next = problem.rules().filter(|rule| rule.before() == from).map(|rule| rule.after());
    next.any(|next| next == to || reaches(problem, next, to))
}

#[test]
fn chains_are_real_and_as_long_as_any_path() {
    let mut below = random(5);
    for _ in 0..400 {
        let problem = random_problem(&mut below);
        let outcome = solve(&problem, &Options::new());
        let why = Explanation::new(&problem, outcome.plan(), outcome.lower_bound());
        let needs = |color| {
            let tasks = problem.tasks().filter(|&task| problem.color_of(task) == color);
            tasks.map(|task| 1 + later_runs(&problem, color, task)).max().unwrap()
        };
        assert_eq!(why.chain_bound(), problem.colors().map(needs).sum::<usize>());
        assert!(why.chain_bound() <= outcome.plan().len());
        for (color, claimed, tasks) in why.chains() {
            assert!(tasks.windows(2).all(|pair| reaches(&problem, pair[0], pair[1])));
            let is_strict = |pair: &[TaskId]| {
                problem
                    .rules()
                    .any(|rule| [rule.before(), rule.after()] == pair && rule.is_strict())
            };
            let returns = |pair: &&[TaskId]| {
                problem.color_of(pair[1]) == color
                    && (problem.color_of(pair[0]) != color || is_strict(pair))
            };
            assert_eq!(1 + tasks.windows(2).filter(returns).count(), claimed);
            assert_eq!(claimed, needs(color));
        }
    }
}

#[test]
fn it_says_what_search_has_and_has_not_ruled_out() {
    let problem = read_csv(b"id,color,after\na,r,\nb,g,a\nc,g,\nd,r,c").unwrap();
    let closing = |steps: &[&[usize]], bound| {
        let (mut plan, tasks) = (Plan::new(), problem.tasks().collect::<Vec<_>>());
        for step in steps {
            plan.push(problem.color_of(tasks[step[0]]), step.iter().map(|&task| tasks[task]));
        }
        let words = Explanation::new(&problem, &plan, bound).to_string();
        assert!(words.contains("no plan has fewer than 2 pick-ups"));
        words.lines().last().unwrap().to_owned()
    };
    let (three, four): (&[&[usize]], &[&[usize]]) =
        (&[&[0], &[1, 2], &[3]], &[&[0], &[2], &[3], &[1]]);
    assert_eq!(closing(three, 3), "Search ruled out 2, so this plan's 3 is optimal.");
    assert_eq!(closing(four, 2), "This plan has 4. Search has not yet ruled out 2 to 3.");
    assert_eq!(
        closing(four, 3),
        "This plan has 4. Search ruled out 2, but has not yet ruled out 3."
    );
}

#[test]
fn a_long_stretch_is_left_out() {
    let middle: String = (1..=20).map(|id| format!("{id},g,{}\n", id - 1)).collect();
    let problem = read_csv(format!("id,color,after\n0,r,\n{middle}21,r,20").as_bytes()).unwrap();
    let words = Explanation::new(&problem, solve(&problem, &Options::new()).plan(), 3).to_string();
    assert!(words.contains("r needs 2: 0 → … → 20 (g) → 21\n"), "{words}");
}
