//! Colored tasks and their rules, with tasks numbered so that every rule leads to a higher one.

use brushplan_core::{Lists, Problem};

use crate::error::Result;
use crate::reader::{Line, Reader};

/// The task at a rule's other end, and whether the rule is a *step*, whose tasks never share a pick-up.
/// Any other rule is *loose*, and joins two tasks of one color.
pub type Rule = (usize, bool);

pub struct Graph {
    pub color: Vec<usize>,
    pub colors: usize,
    pub after: Lists<Rule>,
    pub before: Lists<Rule>,
    /// The task that the certificate means by each of its numbers.
    pub named: Vec<usize>,
}

impl Graph {
    /// A rule is its first task, its second, and whether it is strict.
    fn new(color: Vec<usize>, rules: &[(usize, usize, bool)], named: Vec<usize>) -> Self {
        let rules = rules.iter().map(|&(v, w, strict)| (v, w, strict || color[v] != color[w]));
        Self {
            after: Lists::grouped(color.len(), rules.clone().map(|(v, w, step)| (v, (w, step)))),
            before: Lists::grouped(color.len(), rules.map(|(v, w, step)| (w, (v, step)))),
            colors: color.iter().max().map_or(0, |most| most + 1),
            color,
            named,
        }
    }

    pub fn of(problem: &Problem) -> Self {
        let mut named = vec![0; problem.tasks().len()];
        for (v, task) in problem.order().iter().enumerate() {
            named[task.index()] = v;
        }
        let rules = problem.rules().map(|rule| {
            (named[rule.before().index()], named[rule.after().index()], rule.is_strict())
        });
        let rules: Vec<_> = rules.collect();
        assert!(rules.iter().all(|(v, w, _)| v < w), "a problem's own order keeps its rules");
        let color = problem.order().iter().map(|&task| problem.color_of(task).index()).collect();
        Self::new(color, &rules, named)
    }

    pub fn read(reader: &mut Reader) -> Result<Self> {
        let tasks = reader.expect("tasks")?;
        let color = colors_in(&tasks, reader)?;
        let mut rules = Vec::new();
        for word in ["steps", "loose"] {
            let line = reader.expect(word)?;
            for &[v, w] in line.pairs()? {
                if v >= w || w >= color.len() {
                    return Err(line.rejected(format!("{v} {w} does not lead to a higher task")));
                }
                rules.push((v, w, word == "steps"));
            }
        }
        Ok(Self::new(color, &rules, (0..tasks.numbers.len()).collect()))
    }

    pub fn len(&self) -> usize {
        self.color.len()
    }

    fn rules(&self) -> impl Iterator<Item = (usize, usize, bool)> {
        (0..self.len()).flat_map(|v| self.after[v].iter().map(move |&(w, step)| (v, w, step)))
    }

    /// Every rule turned round, so that plans are read backward. Task `v` becomes `len - 1 - v`.
    pub fn turned(&self) -> Self {
        let flip = |v: usize| self.len() - 1 - v;
        let rules: Vec<_> = self.rules().map(|(v, w, step)| (flip(w), flip(v), step)).collect();
        let named = self.named.iter().map(|&v| flip(v)).collect();
        Self::new(self.color.iter().rev().copied().collect(), &rules, named)
    }

    pub fn with_colors(&self, color: Vec<usize>) -> Self {
        Self::new(color, &self.rules().collect::<Vec<_>>(), self.named.clone())
    }

    /// Each task's *level*: the most pick-ups of its own color that one chain from it needs. The
    /// tasks of one color and level are a *tier*, and no pick-up finishes two tiers.
    pub fn levels(&self) -> Vec<usize> {
        let of_color = Lists::grouped(self.colors, self.color.iter().copied().zip(0..));
        let (mut levels, mut needs) = (vec![0; self.len()], vec![0; self.len()]);
        for color in 0..self.colors {
            let tasks: &[usize] = &of_color[color];
            let (Some(&first), Some(&last)) = (tasks.first(), tasks.last()) else { continue };
            for v in (first..=last).rev() {
                let is_own = self.color[v] == color;
                let onward = self.after[v].iter().filter(|&&(w, _)| w <= last);
                let chains = onward.map(|&(w, step)| needs[w] + usize::from(is_own && step));
                needs[v] = chains.fold(usize::from(is_own), usize::max);
            }
            tasks.iter().for_each(|&v| levels[v] = needs[v]);
        }
        levels
    }

    /// For each color, its number of tiers. Every plan has that many pick-ups in it.
    pub fn tiers(&self) -> Vec<usize> {
        let mut tiers = vec![0; self.colors];
        for (&color, level) in self.color.iter().zip(self.levels()) {
            tiers[color] = level.max(tiers[color]);
        }
        tiers
    }
}

pub fn colors_in(line: &Line, reader: &Reader) -> Result<Vec<usize>> {
    if line.numbers.len() > reader.most || line.numbers.iter().any(|&color| color >= reader.most) {
        return Err(line.rejected("it has too many tasks or colors for this problem"));
    }
    Ok(line.numbers.clone())
}
