//! The engine's own form of a problem.
//!
//! Tasks are numbered so that every rule leads to a higher number. A rule is a *step* if its tasks
//! can never share a pick-up. Any other rule is *loose*, and joins two tasks of one color.

use crate::problem::Problem;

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

/// Lists stored end to end.
#[derive(Clone, Debug)]
pub struct Lists<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self::with_capacity(0, 0)
    }
}

impl<T> Lists<T> {
    pub fn with_capacity(lists: usize, items: usize) -> Self {
        let mut starts = Vec::with_capacity(lists + 1);
        starts.push(0);
        Self { starts, items: Vec::with_capacity(items) }
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn item_count(&self) -> usize {
        self.items.len()
    }

    #[inline(always)]
    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.starts.push(self.items.len() as u32);
    }

    pub fn clear(&mut self) {
        self.starts.truncate(1);
        self.items.clear();
    }
}

impl<T: Copy + Default> Lists<T> {
    /// Puts each item in the list of its key, keeping their order.
    pub fn grouped(lists: usize, pairs: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        let mut starts = vec![0u32; lists + 2];
        pairs.clone().for_each(|(list, _)| starts[list + 2] += 1);
        for list in 0..lists {
            starts[list + 2] += starts[list + 1];
        }
        let mut items = vec![T::default(); starts.pop().unwrap_or(0) as usize];
        pairs.for_each(|(list, item)| {
            items[starts[list + 1] as usize] = item;
            starts[list + 1] += 1;
        });
        Self { starts, items }
    }
}

impl<T> std::ops::Index<usize> for Lists<T> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, list: usize) -> &[T] {
        &self.items[self.starts[list] as usize..self.starts[list + 1] as usize]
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
        debug_assert!(rules.clone().all(|(v, link)| {
            v < link.task() && (link.is_step() || color[v] == color[link.task()])
        }));
        let before = Lists::grouped(color.len(), rules.map(|(v, link)| (link.task(), link.to(v))));
        Self { color, colors, after, before }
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
    pub fn size(&self) -> usize {
        self.len() + self.after.item_count()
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

    /// The given tasks, which ascend, with the rules between them.
    pub fn part(&self, tasks: &[u32]) -> Self {
        let first = tasks.first().map_or(0, |&v| v as usize);
        let mut number = vec![None; tasks.last().map_or(0, |&v| v as usize + 1 - first)];
        for (new, &v) in (0u32..).zip(tasks) {
            number[v as usize - first] = Some(new);
        }
        let mut after = Lists::with_capacity(tasks.len(), 2 * tasks.len());
        for &v in tasks {
            after.push(
                self.after[v as usize].iter().filter_map(|link| {
                    Some(link.to((*number.get(link.task() - first)?)? as usize))
                }),
            );
        }
        Self::new(tasks.iter().map(|&v| self.color[v as usize]).collect(), self.colors, after)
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
