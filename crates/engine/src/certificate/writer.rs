//! Follows the notes from the whole problem down, and writes the argument for each bound.

use std::io::{self, Write};
use std::sync::Arc;

use brushplan_core::Problem;

use super::lines::Lines;
use super::notes::{Notes, Portion, Reason, Step, Term};
use crate::bounds::Tightness;
use crate::bounds::color_groups::{project, tasks_of};
use crate::color_bound::Tiers;
use crate::counted_pass::CountedRun;
use crate::graph::Graph;
use crate::instance::Instance;
use crate::pass::Pass;
use crate::price::Price;
use crate::resources::Resources;
use crate::view::{Direction, View};

const VERSION: u32 = 1;

/// Writes why `problem` needs `bound` pick-ups, once its `instance` has been searched.
///
/// No limit ends it, since its passes have all been run before, with a target at least as high.
pub fn write(
    problem: &Problem,
    instance: &Instance,
    bound: Price,
    resources: Resources,
    out: &mut (dyn Write + Send),
) -> io::Result<()> {
    assert!(instance.notes.best().0 >= bound, "a bound was raised with no note of the reason");
    let mut writer = Writer {
        lines: Lines::new(out),
        scratch: resources.memory / 2,
        resources: Resources { deadline: None, cancel: None, memory: usize::MAX, ..resources },
    };
    writer.lines.line("brushplan-proof", [VERSION])?;
    writer.lines.line("bound", [bound as u32])?;
    let names = problem.order().iter().map(|task| task.0).collect();
    writer.argument(&instance.graph, Naming { names, is_turned: false }, &instance.notes)?;
    writer.lines.hand_on()
}

struct Writer<'a> {
    lines: Lines<'a>,
    /// The memory that making a view may take.
    scratch: usize,
    resources: Resources<'a>,
}

/// How a graph of ours stands to the one that the checker holds.
struct Naming {
    /// The certificate's number for each task.
    names: Vec<u32>,
    is_turned: bool,
}

impl Naming {
    /// For a graph that has just been written.
    fn of(graph: &Graph) -> Self {
        Self { names: all_tasks(graph), is_turned: false }
    }
}

fn all_tasks(graph: &Graph) -> Vec<u32> {
    (0..graph.len() as u32).collect()
}

impl Writer<'_> {
    fn argument(&mut self, graph: &Graph, naming: Naming, notes: &Notes) -> io::Result<()> {
        match notes.best() {
            (_, Reason::Tiers) => self.lines.line("tiers", []),
            (bound, Reason::Pass(direction)) => {
                self.search(graph, &naming, bound, direction, [all_tasks(graph)].into_iter())
            }
            (bound, Reason::Climb { pickups, rungs }) => {
                let tightness = Tightness::new(graph, pickups);
                let rungs = rungs.iter().map(|&size| tightness.tasks(size));
                self.search(graph, &naming, bound, Direction::Forward, rungs)
            }
            (_, Reason::Sum { whole, terms }) => {
                let terms = terms.lock().expect("a panic ends the search").clone();
                self.sum(graph, &naming, whole, &terms)
            }
            (_, Reason::ByHeight(notes)) => {
                let names = picked(&naming.names, &graph.order_by_height());
                self.argument(&graph.by_height(), Naming { names, ..naming }, &notes)
            }
            (_, Reason::Reduced(steps, notes)) => {
                let (mut graph, mut naming) = (graph.clone(), naming);
                for step in steps.iter() {
                    (graph, naming) = self.reduce(&graph, naming, step)?;
                }
                self.argument(&graph, naming, &notes)
            }
        }
    }

    /// Writes that each task of ours can stand for its task in the graph that was just written.
    fn pairs(&mut self, naming: &Naming, pairs: impl Iterator<Item = [u32; 2]>) -> io::Result<()> {
        self.lines.pairs(naming.is_turned, pairs.map(|[v, h]| [naming.names[v as usize], h]))
    }

    fn reduce(
        &mut self,
        graph: &Graph,
        mut naming: Naming,
        step: &Step,
    ) -> io::Result<(Graph, Naming)> {
        let next = match step {
            Step::TurnRound => {
                naming.names.reverse();
                return Ok((graph.reversed(), Naming { is_turned: !naming.is_turned, ..naming }));
            }
            Step::Relax(next, places) => {
                self.lines.line("relax", [])?;
                self.lines.graph(next)?;
                self.pairs(&naming, (0..).zip(places).filter_map(|(v, &h)| Some([v, h?])))?;
                next
            }
            Step::Cover(next, places) => {
                let mut old_colors = vec![0; next.len()];
                places.iter().zip(&graph.color).for_each(|(&h, &old)| old_colors[h as usize] = old);
                let is_split = distinct(&old_colors) < distinct(&next.color);
                self.lines.line("relax", [])?;
                self.lines
                    .graph_in_colors(next, if is_split { &old_colors } else { &next.color })?;
                self.pairs(&naming, (0..).zip(places).map(|(v, &h)| [v, h]))?;
                if is_split {
                    self.lines.line("split", next.color.iter().copied())?;
                }
                next
            }
        };
        Ok((next.clone(), Naming::of(next)))
    }

    fn sum(
        &mut self,
        graph: &Graph,
        naming: &Naming,
        whole: u32,
        terms: &[Term],
    ) -> io::Result<()> {
        self.lines.line("sum", [whole])?;
        let tiers = Tiers::new(graph).of_each_color();
        for Term { portion, weight, notes } in terms {
            let colors = match portion {
                Portion::Component(tasks) => &distinct_sorted(picked(&graph.color, tasks))[..],
                Portion::Group(colors) | Portion::GroupByHeight(colors) => colors,
            };
            // The checker counts the tiers of the colors that no group has.
            if notes.best().0 > picked(&tiers, colors).into_iter().map(Price::from).sum() {
                let (part, tasks) = part_of(graph, portion);
                self.lines.line("group", [*weight])?;
                self.lines.graph(&part)?;
                self.pairs(naming, tasks.into_iter().zip(0..).map(|(v, h)| [v, h]))?;
                self.argument(&part, Naming::of(&part), notes)?;
            }
        }
        self.lines.line("end", [])
    }

    /// Climbs rungs with these tasks, until one has no word of fewer than `bound` pick-ups.
    fn search(
        &mut self,
        graph: &Graph,
        naming: &Naming,
        bound: Price,
        mut direction: Direction,
        mut rungs: impl ExactSizeIterator<Item = Vec<u32>>,
    ) -> io::Result<()> {
        self.lines.line("search", [bound as u32])?;
        // Each task of the last rung with its place in that rung's view, and the rung's table.
        let (mut below, mut filter) = (Vec::<[u32; 2]>::new(), None);
        while let Some(tasks) = rungs.next() {
            let part = (tasks.len() < graph.len()).then(|| graph.part(&tasks));
            let (view, places) =
                View::with_places(part.as_ref().unwrap_or(graph), direction, self.scratch);
            let tabulate = rungs.len() > 0;
            self.lines.line(if tabulate { "table" } else { "final" }, [])?;
            self.lines.graph(&view.graph)?;
            if filter.is_some() {
                let place = |v: u32| places[tasks.partition_point(|&other| other < v)];
                self.lines.pairs(true, below.iter().map(|&[v, h]| [place(v), h]))?;
            }
            below = tasks.into_iter().zip(places).map(|(v, h)| [v, h]).collect();

            let pass = Pass { filter, tabulate, ..Pass::exact(&view, bound - 1, usize::MAX) };
            let mut numbers = vec![0];
            let report = CountedRun::replay(pass, self.resources, |states| {
                self.lines.layer(states, &mut numbers)
            })?;
            if report.word.is_none() {
                self.lines.line("layer", [])?;
                let is_turned = naming.is_turned != (direction == Direction::Backward);
                let pairs = below.iter().map(|&[v, h]| [naming.names[v as usize], h]);
                return self.lines.pairs(is_turned, pairs);
            }
            self.lines.line("end", [])?;
            (filter, direction) = (report.table.as_ref().map(Arc::clone), direction.opposite());
        }
        panic!("a bound of the search did not hold when its passes were run again");
    }
}

/// A term's graph, just as the search had it, and the task of the whole for each of its tasks.
fn part_of(graph: &Graph, portion: &Portion) -> (Graph, Vec<u32>) {
    let (part, tasks) = match portion {
        Portion::Group(colors) => return (project(graph, colors), tasks_of(graph, colors)),
        Portion::GroupByHeight(colors) => (project(graph, colors), tasks_of(graph, colors)),
        Portion::Component(tasks) => {
            let mut part = graph.part(tasks);
            part.renumber_colors();
            (part, tasks.clone())
        }
    };
    (part.by_height(), picked(&tasks, &part.order_by_height()))
}

fn picked(values: &[u32], places: &[u32]) -> Vec<u32> {
    places.iter().map(|&place| values[place as usize]).collect()
}

fn distinct_sorted(mut values: Vec<u32>) -> Vec<u32> {
    values.sort_unstable();
    values.dedup();
    values
}

fn distinct(values: &[u32]) -> usize {
    distinct_sorted(values.to_vec()).len()
}
