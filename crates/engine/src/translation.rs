//! A problem as a graph and an alphabet, and a word as a plan.
//!
//! Between two stages stands a *barrier*: a task with no color that waits for all of the one, and for
//! which all of the other waits. A color to end with is one more task, in a last stage of its own.

use std::ops::Range;

use brushplan_core::{ColorId, Lists, Piece, Plan, Problem, TaskId};
use hashbrown::HashMap;

use crate::alphabet::Alphabet;
use crate::costs::CheapestChanges;
use crate::graph::{Graph, Link};
use crate::timeline::{Timeline, earliest_from};

pub struct Translation<'a> {
    problem: &'a Problem,
    pub graph: Graph,
    pub alphabet: Alphabet,
    /// The label of the barriers, if there are any.
    pub barrier: Option<u32>,
    /// The problem's task for each of the graph's, or the first of its piece. Barriers, the end and
    /// the two that stand for a piece's first and last color have none.
    tasks: Vec<Option<TaskId>>,
    /// The piece of each letter.
    pieces: Vec<Piece>,
}

/// A task of the graph.
struct Node {
    label: u32,
    task: Option<TaskId>,
    rules: Rules,
}

/// The rules that leave a node.
#[derive(Clone, Copy)]
enum Rules {
    Of(TaskId),
    /// Within a piece.
    ToNext,
    Barrier,
    None,
}

/// The tasks of each of a piece's pick-ups.
fn pickups_of(problem: &Problem, piece: Piece) -> Vec<Range<u32>> {
    let (mut pickups, mut barred) = (Vec::<Range<u32>>::new(), u32::MAX);
    for task in piece.tasks() {
        match pickups.last_mut() {
            Some(last)
                if task.0 < barred
                    && problem.color_of(TaskId(last.start)) == problem.color_of(task) =>
            {
                last.end += 1
            }
            _ => {
                pickups.push(task.0..task.0 + 1);
                barred = u32::MAX;
            }
        }
        let strict = problem.rules_from(task).iter().filter(|rule| rule.is_strict());
        barred = strict.map(|rule| rule.after().0).fold(barred, u32::min);
    }
    pickups
}

impl<'a> Translation<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let colors = problem.colors().len();
        let mut alphabet = Alphabet::of_colors(colors);
        let mut label_of: Vec<u32> = problem.tasks().map(|task| problem.color_of(task).0).collect();
        let mut known = HashMap::new();
        for task in problem.flexible_tasks() {
            label_of[task.index()] = *known.entry(problem.colors_of(task)).or_insert_with(|| {
                alphabet.sets.push(problem.colors_of(task).iter().map(|color| color.0));
                alphabet.len() as u32 - 1
            });
        }

        let end = problem.setup().and_then(|setup| setup.end);
        let barrier = (problem.has_stages() || end.is_some()).then(|| {
            alphabet.sets.push([]);
            alphabet.len() as u32 - 1
        });

        let mut nodes: Vec<Node> = Vec::with_capacity(label_of.len());
        let (mut number, mut pieces) = (vec![0; label_of.len()], Vec::new());
        // The places of the barriers so far, which are as many as the stages that have ended.
        let mut barriers = Vec::new();
        let mut add_barrier = |nodes: &mut Vec<Node>, stage: usize| {
            if let Some(label) = barrier.filter(|_| stage > barriers.len() && !nodes.is_empty()) {
                barriers.push(nodes.len());
                nodes.push(Node { label, task: None, rules: Rules::Barrier });
            }
        };
        for &task in problem.order() {
            add_barrier(&mut nodes, problem.stage_of(task));
            let label = label_of[task.index()];
            let whole = |last| Node { label, task: Some(task), rules: Rules::Of(last) };
            number[task.index()] = nodes.len() as u32;
            match problem.piece_of(task) {
                None => nodes.push(whole(task)),
                Some(piece) if piece.first == task => match &pickups_of(problem, piece)[..] {
                    [_] => nodes.push(whole(piece.last)),
                    pickups => {
                        alphabet
                            .pieces
                            .push(pickups.iter().map(|own| label_of[own.start as usize]));
                        pieces.push(piece);
                        let part = |label, rules| Node { label, task: None, rules };
                        nodes.extend([
                            part(label, Rules::ToNext),
                            part(alphabet.len() as u32 - 1, Rules::ToNext),
                            part(label_of[piece.last.index()], Rules::Of(piece.last)),
                        ]);
                    }
                },
                Some(_) => {}
            }
        }
        if let Some(ColorId(label)) = end {
            add_barrier(&mut nodes, usize::MAX);
            nodes.push(Node { label, task: None, rules: Rules::None });
        }

        let mut after = Lists::with_capacity(nodes.len(), problem.rules().len());
        for (v, node) in nodes.iter().enumerate() {
            let next_barrier = barriers.get(barriers.partition_point(|&other| other <= v)).copied();
            match node.rules {
                Rules::None => after.push([]),
                Rules::ToNext => after.push([Link::new(v + 1, true)]),
                Rules::Barrier => {
                    let stage = v + 1..next_barrier.unwrap_or(nodes.len());
                    after.push(stage.map(|w| Link::new(w, false)));
                }
                Rules::Of(task) => {
                    let own = problem.rules_from(task).iter().map(|rule| {
                        let w = number[rule.after().index()] as usize;
                        let shares = alphabet.can_share(node.label, nodes[w].label);
                        Link::new(w, rule.is_strict() || !shares)
                    });
                    after.push(own.chain(next_barrier.map(|w| Link::new(w, false))));
                }
            }
        }
        let graph =
            Graph::new(nodes.iter().map(|node| node.label).collect(), alphabet.len(), after);
        let tasks = nodes.iter().map(|node| node.task).collect();
        Self { problem, graph, alphabet, barrier, tasks, pieces }
    }

    /// The steps of a word that its plan may lack: one that only reaches the end color.
    pub fn closing_steps(&self) -> usize {
        self.problem.setup().and_then(|setup| setup.end).map_or(0, |_| 1)
    }

    /// Gives each task to the first pick-up that can paint it, but none before its place in
    /// `not_before`, if it has one. It goes from one pick-up to the next by `ways`.
    pub fn plan_of(
        &self,
        word: &[u32],
        not_before: &[u32],
        ways: Option<&CheapestChanges>,
    ) -> Plan {
        let Self { problem, graph, alphabet, .. } = self;
        let timeline = Timeline::new(alphabet, word.iter().copied());
        let places = earliest_from(graph, alphabet, &timeline, not_before);
        let placed = places
            .iter()
            .zip(&self.tasks)
            .filter_map(|(&place, &task)| Some((place as usize, task?)));
        let tasks_at = Lists::grouped(word.len(), placed);
        let piece_at = |place: Option<usize>| {
            let piece = (*word.get(place?)? as usize).checked_sub(alphabet.first_piece())?;
            Some(pickups_of(problem, self.pieces[piece]))
        };

        let mut plan = Plan::new();
        let mut in_hand =
            problem.setup().and_then(|setup| setup.loaded.first()).map(|color| color.0);
        let mut push = |color: u32, tasks: &mut dyn Iterator<Item = u32>| {
            if let Some((ways, from)) = ways.zip(in_hand.replace(color))
                && !(plan.is_empty() && from == color)
            {
                ways.between(from, color, &mut |other| plan.push(ColorId(other), []));
            }
            plan.push(ColorId(color), tasks.map(TaskId));
        };
        for (place, &letter) in word.iter().enumerate() {
            if let Some(pickups) = piece_at(Some(place)) {
                for tasks in &pickups[1..pickups.len() - 1] {
                    push(problem.color_of(TaskId(tasks.start)).0, &mut tasks.clone());
                }
                continue;
            }
            let ending = piece_at(place.checked_sub(1)).and_then(|mut pickups| pickups.pop());
            let starting = piece_at(Some(place + 1)).map(|mut pickups| pickups.swap_remove(0));
            let whole =
                |&task: &TaskId| task.0..=problem.piece_of(task).map_or(task, |piece| piece.last).0;
            let between = tasks_at[place].iter().flat_map(whole);
            push(
                letter,
                &mut ending.unwrap_or(0..0).chain(between).chain(starting.unwrap_or(0..0)),
            );
        }
        if self.closing_steps() > 0 {
            plan.drop_idle_end();
        }
        plan
    }
}
