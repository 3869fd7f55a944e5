//! The engine's own form of a problem.
//!
//! Tasks are numbered so that every rule leads to a higher number. A rule is a *step* if its tasks
//! can never share a pick-up. Any other rule is *loose*, and joins two tasks of one color.

use brushplan_core::{Lists, Problem};

/// One end of a rule, seen from the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Link(u32);

impl Link {
    pub fn new(task: usize, step: bool) -> Self {
        Self((task as u32) << 1 | u32::from(step))
    }

    pub fn task(self) -> usize {
        (self.0 >> 1) as usize
    }

    pub fn is_step(self) -> bool {
        self.0 & 1 == 1
    }

    /// The fewest pick-ups by which the rule parts its tasks.
    pub fn gap(self) -> u32 {
        self.0 & 1
    }

    /// The same kind of rule, with another task at its end.
    pub fn to(self, task: usize) -> Self {
        Self::new(task, self.is_step())
    }
}

/// The colors of a plan's pick-ups. Each paints all that it can, so they determine the plan.
pub type Word = Vec<u32>;

#[derive(Clone, Debug)]
pub struct Graph {
    pub color: Vec<u32>,
    /// Every color is below this. A part of a graph keeps the numbers of the whole.
    pub colors: usize,
    pub after: Lists<Link>,
    pub before: Lists<Link>,
}

impl Graph {
    pub fn new(color: Vec<u32>, colors: usize, after: Lists<Link>) -> Self {
        let rules = (0..color.len()).flat_map(|v| after[v].iter().map(move |&link| (v, link)));
        debug_assert!(rules.clone().all(|(v, link)| v < link.task()));
        let before = Lists::grouped(color.len(), rules.map(|(v, link)| (link.task(), link.to(v))));
        Self { color, colors, after, before }
    }

    /// A graph in which each loose rule of `after` that joins two colors has become a step.
    pub fn with_colors_apart(color: Vec<u32>, colors: usize, mut after: Lists<Link>) -> Self {
        for v in 0..color.len() {
            for link in &mut after[v] {
                *link = Link::new(link.task(), link.is_step() || color[v] != color[link.task()]);
            }
        }
        Self::new(color, colors, after)
    }

    /// Task `v` is `problem.order()[v]`.
    pub fn from_problem(problem: &Problem) -> Self {
        let order = problem.order();
        let mut number = vec![0u32; order.len()];
        for (v, task) in order.iter().enumerate() {
            number[task.index()] = v as u32;
        }
        let mut after = Lists::with_capacity(order.len(), problem.rules().len());
        for &task in order {
            after.push(problem.rules_from(task).iter().map(|&rule| {
                Link::new(number[rule.after().index()] as usize, problem.separates(rule))
            }));
        }
        let color = order.iter().map(|&task| problem.color_of(task).0).collect();
        Self::new(color, problem.colors().len(), after)
    }

    pub fn len(&self) -> usize {
        self.color.len()
    }

    /// Tasks and rules: the cost of one sweep.
    pub fn size(&self) -> u64 {
        (self.len() + self.after.item_count()) as u64
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.color) + self.after.bytes() + self.before.bytes()
    }

    /// Every rule turned round. Task `v` becomes `len - 1 - v`, and a plan is read backward.
    pub fn reversed(&self) -> Self {
        let flip = |lists: &Lists<Link>| {
            let mut flipped = Lists::with_capacity(self.len(), lists.item_count());
            for v in (0..self.len()).rev() {
                flipped.push(lists[v].iter().map(|link| link.to(self.len() - 1 - link.task())));
            }
            flipped
        };
        let color = self.color.iter().rev().copied().collect();
        Self { color, colors: self.colors, after: flip(&self.before), before: flip(&self.after) }
    }

    /// The tasks, the highest first.
    pub fn order_by_height(&self) -> Vec<u32> {
        let height = self.heights();
        let tallest = height.iter().copied().max().unwrap_or(0);
        let depths = height.iter().zip(0..).map(|(height, v)| ((tallest - height) as usize, v));
        Lists::<u32>::grouped(tallest as usize, depths).into_items()
    }

    /// The same graph with the highest tasks first, so that those painted together lie together.
    pub fn by_height(&self) -> Self {
        let order = self.order_by_height();
        let mut number = vec![0u32; self.len()];
        order.iter().zip(0..).for_each(|(&v, new)| number[v as usize] = new);
        let mut after = Lists::with_capacity(self.len(), self.after.item_count());
        for &v in &order {
            after.push(self.after[v as usize].iter().map(|w| w.to(number[w.task()] as usize)));
        }
        Self::new(order.iter().map(|&v| self.color[v as usize]).collect(), self.colors, after)
    }

    /// The given tasks, which ascend, with the rules between them.
    pub fn part(&self, tasks: &[u32]) -> Self {
        let mut after = Lists::with_capacity(tasks.len(), 2 * tasks.len());
        for (new, &v) in tasks.iter().enumerate() {
            after.push(self.after[v as usize].iter().filter_map(|link| {
                let near = &tasks[new..tasks.len().min(new + link.task() - v as usize + 1)];
                Some(link.to(new + near.binary_search(&(link.task() as u32)).ok()?))
            }));
        }
        Self::new(tasks.iter().map(|&v| self.color[v as usize]).collect(), self.colors, after)
    }

    /// Numbers the colors that occur from 0, so that a small part needs no large tables. Returns
    /// their old numbers.
    pub fn renumber_colors(&mut self) -> Vec<u32> {
        let mut old = self.color.clone();
        old.sort_unstable();
        old.dedup();
        old.shrink_to_fit();
        for color in &mut self.color {
            *color = old.partition_point(|other| other < color) as u32;
        }
        self.colors = old.len();
        old
    }

    /// For each task, the most pick-ups that one chain from it needs.
    pub fn heights(&self) -> Vec<u32> {
        let mut height = vec![1; self.len()];
        for v in (0..self.len()).rev() {
            let below = self.after[v].iter().map(|link| height[link.task()] + link.gap());
            height[v] = below.max().unwrap_or(1);
        }
        height
    }
}
