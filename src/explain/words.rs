//! An explanation in plain words.

use std::fmt;

use super::{Chain, Explanation, Link};
use crate::wording::{color_label, counted, printable};

/// A chain is spelled out this far.
const SHOWN_TASKS: usize = 1000;

const PRINCIPLE: &str = "Every color needs a pick-up, and one more each time that a chain of waiting tasks returns to it";

impl fmt::Display for Explanation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.opening())?;
        for chain in &self.chains {
            writeln!(f, "  {}: {}", self.claim(chain), self.spell(chain))?;
        }
        self.closing().iter().try_for_each(|sentence| writeln!(f, "{sentence}"))
    }
}

impl Explanation<'_> {
    pub(crate) fn opening(&self) -> String {
        let mut links = self.chains.iter().flat_map(|chain| &chain.links);
        if self.chains.is_empty() {
            format!(
                "Every color needs a pick-up, and the tasks have {}.",
                counted(self.problem.colors().len(), "color")
            )
        } else if links.any(|&(link, _)| link == Link::StrictRule) {
            format!("{PRINCIPLE}.\nA strict rule (⇒) within the color counts as a return.")
        } else {
            format!("{PRINCIPLE}.")
        }
    }

    pub(crate) fn claim(&self, chain: &Chain) -> String {
        format!("{} needs {}", color_label(self.problem.color_name(chain.color)), chain.needs)
    }

    pub(crate) fn spell(&self, chain: &Chain) -> String {
        let mut text = String::new();
        for (place, &(link, task)) in chain.links.iter().take(SHOWN_TASKS).enumerate() {
            text += match link {
                _ if place == 0 => "",
                Link::Rule => " → ",
                Link::StrictRule => " ⇒ ",
                Link::Distant => " → … → ",
            };
            text += &printable(self.problem.task_name(task));
            let color = self.problem.color_of(task);
            if color != chain.color {
                text += &format!(" ({})", color_label(self.problem.color_name(color)));
            }
        }
        if chain.links.len() > SHOWN_TASKS {
            text += &format!(", and {} more", chain.links.len() - SHOWN_TASKS);
        }
        text
    }

    /// The sum, and how it stands to the count.
    pub(crate) fn closing(&self) -> Vec<String> {
        let (sum, count) = (self.chain_bound(), self.pickups);
        let others = match self.problem.colors().len() - self.chains.len() {
            _ if self.chains.is_empty() => "So".to_owned(),
            0 => format!("These add up to {sum}, so"),
            1 => format!("With 1 for the other color, these add up to {sum}, so"),
            others => {
                format!("With 1 for each of the other {others} colors, these add up to {sum}, so")
            }
        };
        let mut sentences =
            vec![format!("{others} no plan has fewer than {}.", counted(sum, "pick-up"))];
        if self.unsought > 0 {
            let colors = counted(self.unsought, "color");
            sentences.push(format!(
                "The problem is large, so longer chains were not sought for {colors}."
            ));
        }
        let bound = self.lower_bound.max(sum);
        let (ruled_out, open) = (range(sum, bound), range(bound, count));
        sentences.push(match (ruled_out, open) {
            (None, None) => format!("This plan has {count}, so it is optimal."),
            (Some(ruled_out), None) => format!("Search ruled out {ruled_out}, so this plan's {count} is optimal."),
            (None, Some(open)) => format!("This plan has {count}. Search has not yet ruled out {open}."),
            (Some(ruled_out), Some(open)) => {
                format!("This plan has {count}. Search ruled out {ruled_out}, but has not yet ruled out {open}.")
            }
        });
        sentences
    }
}

/// The counts from `low` up to, but without, `high`.
fn range(low: usize, high: usize) -> Option<String> {
    match high.saturating_sub(low) {
        0 => None,
        1 => Some(low.to_string()),
        _ => Some(format!("{low} to {}", high - 1)),
    }
}
