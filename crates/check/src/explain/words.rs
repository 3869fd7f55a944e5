//! An explanation in plain words.

use std::fmt;

use brushplan_core::{ColorId, Setup, TaskId, Trade, color_label, counted, printable};
use hashbrown::HashSet;

use super::Explanation;
use super::chain::{Chain, Link};
use super::groups::Group;
use super::repeats::Repeat;

/// A chain is spelled out this far.
const SHOWN_TASKS: usize = 1000;

const STRICT: &str = "A strict rule (⇒) within the color counts as a return.";
const STOP: &str = "A stop (⇒) within the color counts as a return.";
const GROUPS: &str = "Colors that wait for each other can need more together than apart.";
const CHOICES: &str = "Tasks with a choice of colors, or with no color, are not counted.";

/// Why one color, or one group of colors, needs the pick-ups that it does.
pub struct Reason<'e> {
    /// Such as "red needs 2", or "red and blue need 3 between them".
    pub claim: String,
    /// For a group, what follows the claim and leads to the chains.
    pub since: Option<String>,
    /// Each chain, in words too.
    pub chains: Vec<(String, &'e Chain)>,
}

impl fmt::Display for Reason<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (lead_in, gap) = match &self.since {
            Some(since) => (format!(", {since}"), "\n    "),
            None => (String::new(), " "),
        };
        write!(f, "  {}{lead_in}:", self.claim)?;
        self.chains.iter().try_for_each(|(words, _)| write!(f, "{gap}{words}"))
    }
}

impl fmt::Display for Explanation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.opening())?;
        self.reasons().try_for_each(|reason| writeln!(f, "{reason}"))?;
        self.closing().iter().try_for_each(|sentence| writeln!(f, "{sentence}"))
    }
}

#[doc(hidden)]
impl Explanation<'_> {
    /// The repeats that are shown. That of a color in a group is part of the group's reason.
    fn lone_repeats(&self) -> impl Iterator<Item = &Repeat> {
        let grouped: HashSet<_> = self.groups.iter().flat_map(|group| &group.colors).collect();
        self.repeats.iter().filter(move |repeat| !grouped.contains(&repeat.color))
    }

    fn needed_colors(&self) -> usize {
        self.needs.iter().filter(|&&needs| needs > 0).count()
    }

    /// In artwork, only a stop of the machine makes a rule strict.
    fn is_artwork(&self) -> bool {
        matches!(self.trade, Trade::Embroidery | Trade::Plotting)
    }

    pub fn opening(&self) -> String {
        let of_groups = self.groups.iter().flat_map(|group| &group.orders).map(|own| &own.chain);
        let mut chains = self.lone_repeats().map(|repeat| &repeat.chain).chain(of_groups);
        let is_strict = chains.any(|chain| chain.links.iter().any(|link| link.0.is_strict()));
        let noun = self.noun;
        if self.needed_colors() == 0 && self.problem.tasks().len() > 0 {
            return format!("No {noun} has just one color, so counting colors gives no bound.");
        }
        let reason = if self.repeats.is_empty() {
            format!("the {noun}s have {}", counted(self.needed_colors(), "color"))
        } else {
            format!("one more each time that a chain of waiting {noun}s returns to it")
        };
        let principle = format!("Every color needs a {}, and {reason}.", self.trade.step());
        let sentences = [
            Some(principle.as_str()),
            is_strict.then_some(if self.is_artwork() { STOP } else { STRICT }),
            (self.problem.flexible_tasks().len() > 0).then_some(CHOICES),
            (!self.groups.is_empty()).then_some(GROUPS),
        ];
        sentences.into_iter().flatten().collect::<Vec<_>>().join("\n")
    }

    pub fn reason_count(&self) -> usize {
        self.lone_repeats().count() + self.groups.len()
    }

    /// The reasons for single colors, and then those for groups.
    pub fn reasons(&self) -> impl Iterator<Item = Reason<'_>> {
        self.reasons_naming(|task| printable(self.problem.task_name(task)))
    }

    /// The same, with another `name` for each task.
    pub fn reasons_naming(
        &self,
        name: impl Fn(TaskId) -> String + Copy,
    ) -> impl Iterator<Item = Reason<'_>> {
        let alone = self.lone_repeats().map(move |Repeat { color, needs, chain }| Reason {
            claim: format!("{} needs {needs}", color_label(self.problem.color_name(*color))),
            since: None,
            chains: vec![(self.spell(chain, Some(*color), name), chain)],
        });
        alone.chain(self.groups.iter().map(move |group| self.reason_of(group, name)))
    }

    fn reason_of<'e>(
        &self,
        group: &'e Group,
        name: impl Fn(TaskId) -> String + Copy,
    ) -> Reason<'e> {
        let mut names = self.labels(&group.colors);
        let last = names.pop().unwrap_or_default();
        let is_crossed = group.needs == 3 && group.orders.iter().all(|own| own.colors.len() == 2);
        let since = if is_crossed && names.len() == 1 {
            format!("since a {0} of each waits for a {0} of the other", self.noun)
        } else {
            let all = if group.orders.len() == 2 { "both" } else { "all" };
            let steps = counted(group.needs - 1, self.trade.step());
            format!("since no {steps} can come in {all} of these orders")
        };
        let chains = group.orders.iter().map(|order| {
            let tasks = self.spell(&order.chain, None, name);
            (format!("{}: {tasks}", self.labels(&order.colors).join(", then ")), &order.chain)
        });
        Reason {
            claim: format!("{} and {last} need {} between them", names.join(", "), group.needs),
            since: Some(since),
            chains: chains.collect(),
        }
    }

    fn labels(&self, colors: &[ColorId]) -> Vec<String> {
        colors.iter().map(|&color| color_label(self.problem.color_name(color))).collect()
    }

    /// The chain's tasks, each with its color unless that is `understood`.
    fn spell(
        &self,
        chain: &Chain,
        understood: Option<ColorId>,
        name: impl Fn(TaskId) -> String,
    ) -> String {
        let mut text = String::new();
        for (place, &(link, task)) in chain.links.iter().take(SHOWN_TASKS).enumerate() {
            text += match link {
                _ if place == 0 => "",
                Link::Rule => " → ",
                Link::StrictRule => " ⇒ ",
                Link::Distant => " → … → ",
            };
            text += &name(task);
            match self.problem.colors_of(task) {
                [] => text += " (no color)",
                colors if colors == understood.as_slice() => {}
                colors => text += &format!(" ({})", self.labels(colors).join(" or ")),
            }
        }
        if chain.links.len() > SHOWN_TASKS {
            text += &format!(", and {} more", chain.links.len() - SHOWN_TASKS);
        }
        text
    }

    /// The sum, and how it stands to the plan.
    pub fn closing(&self) -> Vec<String> {
        let mut sentences = vec![self.sum()];
        let cause =
            if self.is_interrupted { "The job was interrupted" } else { "The problem is large" };
        if self.unsought > 0 {
            let colors = counted(self.unsought, "color");
            sentences.push(format!("{cause}, so longer chains were not sought for {colors}."));
        } else if self.has_untried_groups && self.bound() < self.pickups {
            sentences.push(format!("{cause}, so not every group of colors was tried."));
        }
        match self.problem.setup() {
            Some(setup) if self.is_artwork() && counts_loads(setup) => {
                sentences.extend(self.against_the_loads(setup));
            }
            Some(setup) => sentences.extend(self.against_the_cost(setup)),
            None => sentences.push(self.against_the_count()),
        }
        sentences
    }

    fn sum(&self) -> String {
        let (sum, alone) = (self.bound(), self.lone_repeats().count());
        let grouped: usize = self.groups.iter().map(|group| group.colors.len()).sum();
        let reasons = self.reason_count();
        let start = match self.needed_colors() - alone - grouped {
            _ if sum == 0 && self.problem.tasks().len() > 0 => {
                return "Only a search can give one.".into();
            }
            _ if reasons == 0 => "So".to_owned(),
            0 if alone == 0 && reasons == 1 => "So".to_owned(),
            0 => format!("These add up to {sum}, so"),
            1 => format!("With 1 for the other color, these add up to {sum}, so"),
            others => {
                format!("With 1 for each of the other {others} colors, these add up to {sum}, so")
            }
        };
        let steps = counted(sum, self.trade.step());
        // A loaded machine may change before its first step too.
        if self.trade == Trade::Painting || self.problem.has_machine() {
            return format!("{start} no plan has fewer than {steps}.");
        }
        let changes = self.trade.count(sum);
        format!("{start} no plan has fewer than {steps}, with {changes} between them.")
    }

    fn against_the_count(&self) -> String {
        let (sum, count) = (self.bound(), self.pickups);
        let bound = self.lower_bound.max(sum);
        let has = match self.trade {
            Trade::Painting => count.to_string(),
            trade => counted(count, trade.step()),
        };
        match (range(sum, bound), range(bound, count)) {
            (None, None) => format!("This plan has {has}, so it is optimal."),
            (Some(ruled_out), None) => {
                format!("Search ruled out {ruled_out}, so this plan's {count} is optimal.")
            }
            (None, Some(open)) => {
                format!("This plan has {has}. Search has not yet ruled out {open}.")
            }
            (Some(ruled_out), Some(open)) => format!(
                "This plan has {has}. Search ruled out {ruled_out}, but has not yet ruled out {open}."
            ),
        }
    }

    fn against_the_loads(&self, setup: &Setup) -> [String; 2] {
        let (least, count) = (self.least_cost(setup).0.whole(), self.cost.whole());
        let (how, noun) = match setup.slots {
            Some(_) => ("Loading each color that is not on the machine", self.trade.load()),
            None => ("From the color that is on the machine, that", self.trade.change()),
        };
        let bound = self.cost_bound.map_or(least, |bound| bound.whole().max(least));
        let has = format!("This plan has {}", counted(count, noun));
        let verdict = match range(bound, count) {
            _ if least == count => format!("{has}, so it is optimal."),
            None => format!("{has}. Search ruled out fewer, so it is optimal."),
            Some(open) => format!("{has}. Search has not yet ruled out {open}."),
        };
        [format!("{how} takes at least {}.", counted(least, noun)), verdict]
    }

    fn against_the_cost(&self, setup: &Setup) -> [String; 2] {
        let ((least, how), cost) = (self.least_cost(setup), self.cost);
        let verdict = match self.cost_bound {
            _ if least == cost => format!("This plan costs {cost}, so it is optimal."),
            Some(bound) if bound == cost => {
                format!("Search ruled out every cost below this plan's {cost}, so it is optimal.")
            }
            Some(bound) if bound > least => {
                format!("This plan costs {cost}. Search has only ruled out costs below {bound}.")
            }
            _ => format!("This plan costs {cost}. A cheaper one is not ruled out here."),
        };
        [format!("{how} {least}."), verdict]
    }
}

/// Whether the cost on this machine is simply how often a color is put on it.
fn counts_loads(setup: &Setup) -> bool {
    !setup.has_costs && (setup.slots.is_some() || !setup.loaded.is_empty())
}

/// The counts from `low` up to, but without, `high`.
fn range(low: usize, high: usize) -> Option<String> {
    match high.saturating_sub(low) {
        0 => None,
        1 => Some(low.to_string()),
        _ => Some(format!("{low} to {}", high - 1)),
    }
}
