//! The problem with its tasks numbered in a legal order, and its longest paths.

use std::cmp::Reverse;
use std::ops::Range;

use brushplan_core::{ColorId, Lists, Problem, TaskId};

use super::chain::Link;

/// Tasks in order, each with the rule that leads to it.
pub(super) type Path = Vec<(Link, TaskId)>;

/// The task's color, unless it has a choice.
pub(super) fn only_color(problem: &Problem, task: TaskId) -> Option<ColorId> {
    if let &[color] = problem.colors_of(task) { Some(color) } else { None }
}

/// What a task is to a group of colors.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// It must have the color at this place in the group.
    Letter(u8),
    /// It cannot have a color of the group, so it ends a pick-up of one.
    Other,
    /// It has a choice that includes a color of the group, so it forces nothing.
    Free,
}

/// The best path so far that ends at a task.
#[derive(Clone, Copy, Default)]
struct Best {
    /// It is 0 if no path ends here.
    score: u32,
    /// Of two paths with the same score, the shorter is easier to read.
    length: u32,
    from: u32,
    strict: bool,
}

impl Best {
    fn rank(&self) -> (u32, Reverse<u32>) {
        (self.score, Reverse(self.length))
    }
}

pub(super) struct LongestPaths<'a> {
    problem: &'a Problem,
    /// Each task's color, if it has no choice.
    colors: Vec<Option<ColorId>>,
    /// For each task, those that wait for it and whether strictly.
    rules: Lists<(u32, bool)>,
    /// From the first task of each color to its last.
    spans: Vec<Range<usize>>,
    best: Vec<Best>,
}

impl<'a> LongestPaths<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let order = problem.order();
        let colors: Vec<_> = order.iter().map(|&task| only_color(problem, task)).collect();
        let (mut places, mut spans) = (vec![0; order.len()], vec![0..0; problem.colors().len()]);
        for (place, task) in order.iter().enumerate() {
            places[task.index()] = place as u32;
            if let Some(color) = colors[place] {
                let span = &mut spans[color.index()];
                *span = if span.end == 0 { place } else { span.start }..place + 1;
            }
        }
        let mut rules = Lists::with_capacity(order.len(), problem.rules().len());
        for &task in order {
            let from_task = problem.rules_from(task).iter();
            rules.push(from_task.map(|rule| (places[rule.after().index()], rule.is_strict())));
        }
        let best = vec![Best::default(); order.len()];
        Self { problem, colors, rules, spans, best }
    }

    /// The tasks and rules in all.
    pub fn size(&self) -> u64 {
        (self.colors.len() + self.rules.item_count()) as u64
    }

    /// Whether some task can have no other color.
    pub fn is_needed(&self, color: ColorId) -> bool {
        !self.spans[color.index()].is_empty()
    }

    /// The places on `path` that force a new pick-up of a color of `group`, with its letter.
    pub fn runs(&self, group: &[ColorId], path: &Path) -> impl Iterator<Item = (usize, u8)> {
        let mut in_hand = None;
        path.iter().enumerate().filter_map(move |(place, &(link, task))| {
            let role = self.role(task, only_color(self.problem, task), group);
            if link.is_strict() || role == Role::Other {
                in_hand = None;
            }
            let Role::Letter(letter) = role else { return None };
            (in_hand.replace(letter) != Some(letter)).then_some((place, letter))
        })
    }

    fn role(&self, task: TaskId, color: Option<ColorId>, group: &[ColorId]) -> Role {
        match color {
            Some(color) => (group.iter().position(|&own| own == color))
                .map_or(Role::Other, |letter| Role::Letter(letter as u8)),
            None if group.iter().any(|&color| self.problem.suits(task, color)) => Role::Free,
            None => Role::Other,
        }
    }

    fn span(&self, group: &[ColorId]) -> Range<usize> {
        let spans = group.iter().map(|color| self.spans[color.index()].clone());
        spans.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or_default()
    }

    /// The tasks and rules that [`Self::worst_fit`] visits.
    pub fn work_for(&self, group: &[ColorId]) -> u64 {
        let span = self.span(group);
        (span.len() + self.rules.items_of(span).len()) as u64
    }

    /// The path that changes color most often.
    pub fn most_changes(&mut self) -> Path {
        let score = |paths: &Self, from: Option<(usize, u32, bool)>, to: usize| {
            from.map_or(1, |(from, score, strict)| {
                score + u32::from(strict || paths.colors[from] != paths.colors[to])
            })
        };
        let span = 0..self.colors.len();
        self.score_paths(span.clone(), score);
        self.path_to(span.rev().max_by_key(|&place| self.best[place].rank()))
    }

    /// The path that runs furthest past the end of `word`, whose letters are places in `group`,
    /// if any does. Past its end, the word goes round and round the group's colors.
    pub fn worst_fit(&mut self, group: &[ColorId], word: &[u8]) -> Option<Path> {
        let letter_at = |index: usize| word.get(index).map_or(index % group.len(), |&l| l.into());
        let role = |paths: &Self, place: usize| {
            paths.role(paths.problem.order()[place], paths.colors[place], group)
        };
        // The score is a time: 2i + 1 is the word's letter i, and even times lie between letters.
        let score = |paths: &Self, from: Option<(usize, u32, bool)>, to: usize| {
            let time = from.map_or(0, |(_, time, strict)| time + (time & u32::from(strict)));
            match role(paths, to) {
                Role::Letter(letter) => {
                    let index =
                        (time as usize / 2..).find(|&i| letter_at(i) == usize::from(letter));
                    2 * index.expect("every letter comes round") as u32 + 1
                }
                Role::Other => time.next_multiple_of(2),
                Role::Free => time,
            }
        };
        let span = self.span(group);
        self.score_paths(span.clone(), score);
        let ends = span.rev().filter(|&place| matches!(role(self, place), Role::Letter(_)));
        let end = ends.max_by_key(|&place| self.best[place].rank())?;
        (self.best[end].score as usize > 2 * word.len()).then(|| self.path_to(Some(end)))
    }

    /// Finds the best path to each task of `span`. `score` is given the task before, its score and
    /// whether the rule is strict, or `None` for a path's first task.
    fn score_paths(
        &mut self,
        span: Range<usize>,
        score: impl Fn(&Self, Option<(usize, u32, bool)>, usize) -> u32,
    ) {
        for place in span.clone() {
            self.best[place] = Best { score: score(self, None, place), ..Best::default() };
        }
        for place in span.clone() {
            let Best { score: so_far @ 1.., length, .. } = self.best[place] else { continue };
            for &(after, strict) in &self.rules[place] {
                let after = after as usize;
                if after < span.end {
                    let score = score(self, Some((place, so_far, strict)), after);
                    let path = Best { score, length: length + 1, from: place as u32, strict };
                    if path.rank() > self.best[after].rank() {
                        self.best[after] = path;
                    }
                }
            }
        }
    }

    fn path_to(&self, end: Option<usize>) -> Path {
        let back = |&place: &usize| {
            (self.best[place].length > 0).then_some(self.best[place].from as usize)
        };
        let link =
            |place: usize| if self.best[place].strict { Link::StrictRule } else { Link::Rule };
        let mut path: Path = std::iter::successors(end, back)
            .map(|place| (link(place), self.problem.order()[place]))
            .collect();
        path.reverse();
        path
    }

    /// For each color, a bit for each color that one of its tasks leads to, in words of 64.
    pub fn colors_reached(&self) -> Vec<Vec<u64>> {
        let words = self.spans.len().div_ceil(64);
        let mut reached = vec![Vec::with_capacity(words); self.spans.len()];
        let mut below = vec![0u64; self.colors.len()];
        for word in 0..words {
            let mut bits = vec![0; self.spans.len()];
            for (place, color) in self.colors.iter().enumerate().rev() {
                let later = self.rules[place].iter().map(|rule| below[rule.0 as usize]);
                below[place] = later.fold(0, |all, bits| all | bits);
                if let Some(color) = color.map(ColorId::index) {
                    bits[color] |= below[place];
                    below[place] |= u64::from(color / 64 == word) << (color % 64);
                }
            }
            reached.iter_mut().zip(bits).for_each(|(words, bits)| words.push(bits));
        }
        reached
    }
}
