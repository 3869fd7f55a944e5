//! Searches. A plain prover, written from the manual, lists just the states that the rules ask for.
//! The checker must take its certificates, and miss any one of those states.

use brushplan_core::Problem;
use brushplan_proof::ProofError;
use fastrand::Rng;

use crate::{certificate, check_text, fails, problem, proves};

const COLORS: usize = 4;

/// A bit for each task.
type Set = u64;

#[derive(Clone)]
struct Graph {
    color: Vec<usize>,
    /// The first task, the second, and whether the rule is a step.
    rules: Vec<(usize, usize, bool)>,
}

impl Graph {
    /// Chains, with a few rules between them.
    fn random(random: &mut Rng) -> Self {
        let length = random.usize(3..9);
        let tasks = length * random.usize(2..7);
        let color = |v| if v < COLORS { v } else { random.usize(..COLORS) };
        let color: Vec<usize> = (0..tasks).map(color).collect();
        let mut rules =
            Vec::from_iter((1..tasks).filter(|w| w % length > 0).map(|w| (w - 1, w, false)));
        rules.extend((1..tasks).step_by(11).map(|w| (random.usize(..w), w, false)));
        for (v, w, step) in &mut rules {
            *step = color[*v] != color[*w] || random.bool();
        }
        Self { color, rules }
    }

    fn problem(&self) -> Problem {
        let rule =
            |&(v, w, step): &(_, _, bool)| format!("{v}{}{w} ", if step { ">>" } else { ">" });
        let colors = String::from_iter(self.color.iter().map(usize::to_string));
        problem(&colors, &String::from_iter(self.rules.iter().map(rule)))
    }

    /// The first tasks, turned round.
    fn turned(&self, tasks: usize) -> Self {
        let kept = self.rules.iter().filter(|rule| rule.1 < tasks);
        Self {
            color: self.color[..tasks].iter().rev().copied().collect(),
            rules: kept.map(|&(v, w, step)| (tasks - 1 - w, tasks - 1 - v, step)).collect(),
        }
    }

    fn text(&self) -> String {
        let rules = |steps| {
            let own = self.rules.iter().filter(move |rule| rule.2 == steps);
            String::from_iter(own.map(|(v, w, _)| format!(" {v} {w}")))
        };
        let colors = String::from_iter(self.color.iter().map(|color| format!(" {color}")));
        format!("tasks{colors}\nsteps{}\nloose{}\n", rules(true), rules(false))
    }

    fn left(&self, painted: Set) -> impl Iterator<Item = usize> {
        (0..self.color.len()).filter(move |v| painted >> v & 1 == 0)
    }

    fn paint(&self, before: Set, color: usize) -> Set {
        self.left(before).filter(|&w| self.color[w] == color).fold(before, |now, w| {
            let mut awaited = self.rules.iter().filter(|rule| rule.1 == w);
            let is_free =
                awaited.all(|&(v, _, step)| if step { before } else { now } >> v & 1 == 1);
            now | Set::from(is_free) << w
        })
    }

    fn levels(&self) -> Vec<usize> {
        let mut needs = vec![[0; COLORS]; self.color.len()];
        for v in (0..self.color.len()).rev() {
            needs[v][self.color[v]] = 1;
            for &(_, w, step) in self.rules.iter().filter(|rule| rule.0 == v) {
                let own = |color| usize::from(step && color == self.color[v]);
                needs[v] = std::array::from_fn(|c| needs[v][c].max(needs[w][c] + own(c)));
            }
        }
        needs.iter().zip(&self.color).map(|(needs, &color)| needs[color]).collect()
    }
}

#[derive(Clone, Copy)]
struct State {
    painted: Set,
    /// What the same word paints of the table's graph.
    easier: Set,
    parent: usize,
    color: usize,
}

#[derive(Default)]
struct Prover {
    text: String,
    bound: usize,
    /// How many states have been listed, and which one is to be left out.
    listed: usize,
    omitted: Option<usize>,
    line_of_omission: usize,
    /// How many children the table has ruled out.
    by_table: usize,
}

impl Prover {
    /// The layers up to an empty one, or up to one before a state has painted everything.
    fn pass(
        &mut self,
        graph: &Graph,
        table: Option<(&Graph, &[Vec<State>])>,
        is_final: bool,
    ) -> Vec<Vec<State>> {
        let facing = table.map(|(easier, _)| easier.turned(easier.color.len()));
        let levels = graph.levels();
        let level = |painted, c| {
            graph.left(painted).filter(|&v| graph.color[v] == c).map(|v| levels[v]).max()
        };
        let mut layers = vec![vec![State { painted: 0, easier: 0, parent: 0, color: 0 }]];
        while let Some(last) = layers.last().filter(|last| !last.is_empty()) {
            let mut children = Vec::new();
            for (parent, state) in last.iter().enumerate() {
                let child = |color| State {
                    painted: graph.paint(state.painted, color),
                    easier: facing.as_ref().map_or(0, |facing| facing.paint(state.easier, color)),
                    parent,
                    color,
                };
                let useful = (0..COLORS).map(child).filter(|child| child.painted != state.painted);
                let finishing =
                    useful.clone().find(|child| level(child.painted, child.color).is_none());
                match finishing.filter(|_| is_final) {
                    Some(child) => children.push(child),
                    None => children.extend(useful),
                }
            }
            let tiers =
                |child: &State| (0..COLORS).filter_map(|c| level(child.painted, c)).sum::<usize>();
            children.retain(|child| layers.len() + tiers(child) < self.bound);
            if let Some((facing, (_, stored))) = facing.as_ref().zip(table) {
                self.by_table += children.len();
                children.retain(|child| {
                    let flip = |v| Set::from(true) << (facing.color.len() - 1 - v);
                    let left: Set = facing.left(child.easier).map(flip).sum();
                    let layer = stored.get(self.bound - 1 - layers.len());
                    layer.is_none_or(|layer| layer.iter().any(|other| left & !other.painted == 0))
                });
                self.by_table -= children.len();
            }
            if children.iter().any(|child| tiers(child) == 0) {
                self.text += if is_final { "layer\n" } else { "end\n" };
                break;
            }
            layers.push(self.list(&children));
        }
        layers
    }

    /// Writes the children that no other dominates.
    fn list(&mut self, children: &[State]) -> Vec<State> {
        let (mut kept, mut last_parent) = (Vec::new(), 0);
        self.text += "layer";
        for (place, child) in children.iter().enumerate() {
            let dominates = |(at, other): (usize, &State)| {
                child.painted & !other.painted == 0
                    && (child.painted != other.painted || at < place)
            };
            if children.iter().enumerate().any(dominates) {
                continue;
            }
            self.listed += 1;
            if self.omitted == Some(self.listed) {
                self.line_of_omission = self.text.lines().count();
                continue;
            }
            self.text += &format!(" {} {}", child.parent - last_parent, child.color);
            last_parent = child.parent;
            kept.push(*child);
        }
        self.text += "\n";
        kept
    }

    /// Claims `bound`, with a table of the first `tasks` if there are any.
    fn run(graph: &Graph, bound: usize, tasks: usize, omitted: Option<usize>) -> Self {
        let text = certificate(bound, &format!("search {bound}"));
        let (mut prover, easier) =
            (Self { text, bound, omitted, ..Self::default() }, graph.turned(tasks));
        let turned = String::from_iter((0..tasks).map(|v| format!(" {v} {}", tasks - 1 - v)));
        let mut table = None;
        if tasks > 0 {
            prover.text += &format!("table\n{}", easier.text());
            let layers = table.insert(prover.pass(&easier, None, false));
            if layers.last().is_some_and(Vec::is_empty) {
                prover.text += &format!("turned{turned}\n");
                return prover;
            }
        }
        prover.text += &format!("final\n{}", graph.text());
        if tasks > 0 {
            prover.text += &format!("turned{turned}\n");
        }
        prover.pass(graph, table.as_deref().map(|layers| (&easier, layers)), true);
        let pairs = String::from_iter((0..graph.color.len()).map(|v| format!(" {v} {v}")));
        prover.text += &format!("pairs{pairs}\n");
        prover
    }
}

/// By every word, with no rule to cut it short.
fn optimum(graph: &Graph) -> usize {
    let (mut states, mut depth) = (vec![0], 0);
    while states.iter().all(|&state| graph.left(state).next().is_some()) {
        let children = |&state: &Set| (0..COLORS).map(move |color| graph.paint(state, color));
        states = states.iter().flat_map(children).collect();
        states.sort_unstable();
        states.dedup();
        depth += 1;
    }
    depth
}

#[test]
fn just_the_states_that_the_rules_ask_for_are_needed() {
    let (mut random, mut omissions, mut by_table) = (Rng::with_seed(0), 0, 0);
    for round in 0..200 {
        let graph = Graph::random(&mut random);
        let (problem, optimum) = (graph.problem(), optimum(&graph));
        let tasks = [0, graph.color.len() * 2 / 3, graph.color.len() - 1][round % 3];
        let honest = Prover::run(&graph, optimum, tasks, None);
        assert_eq!(check_text(&problem, &honest.text).expect(&honest.text), optimum);
        by_table += honest.by_table;

        let boastful = Prover::run(&graph, optimum + 1, tasks, None);
        assert!(matches!(check_text(&problem, &boastful.text), Err(ProofError::Rejected { .. })));
        for omitted in (1..=honest.listed).step_by(honest.listed / 20 + 1) {
            let forged = Prover::run(&graph, optimum, tasks, Some(omitted));
            match check_text(&problem, &forged.text) {
                Err(ProofError::Rejected { line, .. }) if line == forged.line_of_omission => {}
                other => panic!("{other:?} without state {omitted} in {}", forged.text),
            }
            omissions += 1;
        }
    }
    assert!(omissions > 1000 && by_table > 100, "{omissions}, {by_table}");
}

const CROSSED: &str = "tasks 0 1 1 0; steps 0 1 2 3; loose";
const SAME: &str = "0 0 1 1 2 2 3 3";

#[test]
fn a_search_is_of_a_graph_that_is_no_harder() {
    let search = format!("search 3; final; {CROSSED}; layer; pairs {SAME}");
    proves(&problem("abba", "0>1 2>3"), 3, &search);
    fails(&problem("abba", "0>1"), 3, &search, "does not follow");
}

#[test]
fn a_state_that_has_painted_everything_ends_all_hope_of_a_proof() {
    let search = "search 2; final; tasks 0; steps; loose; layer 0 0; layer; pairs 0 0";
    fails(&problem("a", ""), 2, search, "has painted everything");
    fails(&problem("", ""), 1, "search 1; final; tasks; steps; loose; layer; pairs", "everything");
}

#[test]
fn a_state_has_a_parent_and_a_color() {
    for state in ["1 0", "0 2"] {
        let search = format!("search 3; final; {CROSSED}; layer {state}");
        fails(&problem("abba", "0>1 2>3"), 3, &search, "there is no state");
    }
}

/// Each table is true of its own graph, and would rule out the one word that paints the problem.
#[test]
fn a_table_is_of_an_easier_graph_that_is_turned_and_has_the_same_colors() {
    let search = |table: &str, layer: &str, pairs: &str| {
        let own = "tasks 0 1; steps 0 1; loose";
        format!(
            "search 3; table; {table}; {layer}; end; final; {own}; {pairs}; layer; pairs 0 0 1 1"
        )
    };
    let (two, same) = (problem("ab", "0>1"), "tasks 0 1; steps 0 1; loose");
    fails(&two, 3, &search(same, "layer 0 0", "pairs 0 0 1 1"), "must be turned");
    fails(&two, 3, &search(same, "layer 0 0", "turned 0 1 1 0"), "the same colors");
    fails(&two, 3, &search(same, "layer 0 0", "turned 0 0 1 1"), "does not follow");
}
