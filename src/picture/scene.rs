//! One problem and its plan, in the form that every kind of picture draws from.

use brushplan_check::{Chain, Explanation, Reason};
use brushplan_core::{Problem, Rule, TaskId, Trade, color_label, counted, printable};
use serde::Serialize;

use super::figure::Figure;
use super::own_rows::OwnRows;
use super::palette::{self, Rgb};
use crate::report::Answer;

/// Of a larger problem, only the first tasks of the first pick-ups are kept.
pub(super) const MOST_DRAWN: usize = 30_000;
const SAMPLE_PICKUPS: usize = 1000;
const SAMPLE_TASKS: usize = 10;
const MOST_RULES: usize = 150_000;
const MOST_REASONS: usize = 100;
/// With more pick-ups than this, each tile of the file's own order would be thinner than a line.
const MOST_TILES: usize = 300;

/// Tasks are numbered in painting order, and colors in the order of their first pick-up.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Scene {
    #[serde(skip)]
    pub(super) noun: &'static str,
    #[serde(skip)]
    pub(super) number: usize,
    /// If it is not empty, it stands for the noun and the number.
    #[serde(skip)]
    pub(super) name: String,
    #[serde(skip)]
    pub(super) verdict: String,
    /// The pick-ups of the whole plan, of which `pickups` may be only the first.
    pub(super) count: usize,
    pub(super) words: Words,
    #[serde(skip)]
    pub(super) trade: Trade,
    /// Where this scene summarises or distorts.
    pub(super) notes: Vec<String>,
    pub(super) colors: Vec<Color>,
    pub(super) pickups: Vec<Pickup>,
    /// The color of each pick-up of the file's own order, if it is to be shown.
    pub(super) before: Option<Vec<usize>>,
    pub(super) tasks: Vec<String>,
    /// The task that comes first, the task that waits, and 1 if the rule is strict.
    pub(super) rules: Vec<[usize; 3]>,
    pub(super) figure: Option<Figure>,
    /// What is on the machine at the start, slot by slot.
    loaded: Vec<String>,
    own_rows: Option<OwnRows>,
    #[cfg(feature = "drawing")]
    pub(super) stitch_sheet: Option<super::stitch_sheet::StitchSheet>,
    pub(super) why: Option<Why>,
}

/// What the page calls a pick-up, taking up its color, doing its tasks, and a slot.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Words {
    pub(super) pickup: String,
    take: String,
    verb: String,
    slot: String,
}

impl Words {
    fn of(trade: Trade) -> Self {
        let words = [trade.step(), trade.take(), trade.verb(), trade.slot()];
        let [pickup, take, verb, slot] = words.map(|word| word[..1].to_uppercase() + &word[1..]);
        Self { pickup, take, verb, slot }
    }
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Color {
    pub(super) label: String,
    pub(super) fill: Rgb,
    /// For letters on top of `fill`.
    pub(super) ink: Rgb,
    pale: bool,
}

impl Color {
    pub(super) fn new(label: String, fill: Rgb) -> Self {
        Self { label, fill, ink: fill.ink(), pale: fill.is_pale() }
    }
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Pickup {
    pub(super) color: usize,
    /// The tasks that are kept.
    pub(super) tasks: std::ops::Range<usize>,
    /// How many tasks it paints.
    pub(super) size: usize,
    /// Counted from 1, on a machine with slots.
    slot: Option<usize>,
    /// How many it sews, in a stitch file.
    pub(super) stitches: Option<usize>,
    pub(super) notes: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Why {
    /// The bound that the reasons add up to.
    pub(super) sum: usize,
    opening: String,
    /// The claim, its chains in words, and the tasks of each chain.
    reasons: Vec<(String, String, Vec<Vec<usize>>)>,
    closing: Vec<String>,
}

impl Scene {
    /// `figure` gives the shapes in the problem's order of tasks, or `None` for columns.
    pub(super) fn new(
        noun: &'static str,
        answer: &Answer<'_>,
        figure: impl FnOnce() -> Option<Figure>,
    ) -> Self {
        let Answer { problem, plan, .. } = *answer;
        let is_whole = problem.tasks().len() <= MOST_DRAWN;
        let (most_pickups, most_tasks) =
            if is_whole { (usize::MAX, usize::MAX) } else { (SAMPLE_PICKUPS, SAMPLE_TASKS) };
        let (mut kept, mut pickups, mut colors) = (Vec::new(), Vec::new(), Vec::new());
        let mut color_numbers = vec![None; problem.colors().len()];
        for pickup in plan.pickups().take(most_pickups) {
            let color = *color_numbers[pickup.color().index()].get_or_insert_with(|| {
                colors.push(pickup.color());
                colors.len() - 1
            });
            let start = kept.len();
            kept.extend(pickup.tasks().iter().take(most_tasks).copied());
            pickups.push(Pickup {
                color,
                tasks: start..kept.len(),
                size: pickup.tasks().len(),
                slot: pickup.slot(),
                stitches: None,
                notes: Vec::new(),
            });
        }
        let mut numbers = vec![None; problem.tasks().len()];
        kept.iter().enumerate().for_each(|(number, task)| numbers[task.index()] = Some(number));

        let mut notes = Vec::new();
        if !is_whole {
            let tasks = problem.tasks().len();
            notes.push(format!(
                "Summary: {tasks} tasks are too many to draw, so this keeps up to {SAMPLE_TASKS} from each of the first {}.",
                counted(pickups.len(), answer.trade.step())
            ));
        }
        let rules = rules(problem, &numbers, &mut notes);
        let figure = (is_whole && !kept.is_empty()).then(figure).flatten();
        let figure = figure.map(|figure| figure.in_order(&kept));
        notes.extend(figure.iter().filter_map(|figure| figure.note.map(str::to_owned)));

        let names: Vec<_> = colors.iter().map(|&color| problem.color_name(color)).collect();
        let color = |(name, fill): (&&str, Rgb)| Color::new(color_label(name), fill);
        let shows_saving = (plan.len() + 1..=MOST_TILES).contains(&answer.colors_before.len());
        let before = answer.colors_before.iter().map(|color| color_numbers[color.index()]);
        let loaded = problem.setup().map_or(&[][..], |setup| &setup.loaded);
        Self {
            noun,
            number: 0,
            name: String::new(),
            verdict: answer.verdict(),
            count: plan.len(),
            words: Words::of(answer.trade),
            trade: answer.trade,
            notes,
            colors: names.iter().zip(palette::assign(&names)).map(color).collect(),
            pickups,
            before: if shows_saving { before.collect() } else { None },
            tasks: kept.iter().map(|&task| printable(problem.task_name(task))).collect(),
            rules,
            figure,
            loaded: loaded.iter().map(|&color| color_label(problem.color_name(color))).collect(),
            own_rows: OwnRows::new(answer, &kept),
            #[cfg(feature = "drawing")]
            stitch_sheet: None,
            why: Some(why(&answer.explanation(), &numbers)),
        }
    }

    pub(super) fn has_stitches(&self) -> bool {
        self.pickups.first().is_some_and(|pickup| pickup.stitches.is_some())
    }
}

/// The rules between kept tasks, by the task that waits. A rule given twice counts once.
fn rules(problem: &Problem, numbers: &[Option<usize>], notes: &mut Vec<String>) -> Vec<[usize; 3]> {
    let number = |task: TaskId| numbers[task.index()];
    let kept = |it: Rule| Some([number(it.before())?, number(it.after())?, it.is_strict().into()]);
    let mut rules: Vec<_> = problem.rules().filter_map(kept).collect();
    rules.sort_unstable_by_key(|&[before, after, strict]| (after, before, 1 - strict));
    rules.dedup_by_key(|&mut [before, after, _]| (before, after));
    if rules.len() > MOST_RULES {
        notes.push(format!("Summary: this keeps the first {MOST_RULES} of {} rules.", rules.len()));
        rules.truncate(MOST_RULES);
    }
    rules
}

fn why(explanation: &Explanation<'_>, numbers: &[Option<usize>]) -> Why {
    let shown = |Reason { claim, since, chains }| {
        let lines = chains.iter().map(|(words, _)| words.clone());
        let since = since.map(|since: String| since + ":");
        let words = since.into_iter().chain(lines).collect::<Vec<_>>().join("\n");
        let kept = |chain: &Chain| chain.tasks().filter_map(|task| numbers[task.index()]).collect();
        (claim, words, chains.iter().map(|(_, chain)| kept(chain)).collect())
    };
    let reasons: Vec<_> = explanation.reasons().take(MOST_REASONS).map(shown).collect();
    let mut closing = explanation.closing();
    if let more @ 1.. = explanation.reason_count() - reasons.len() {
        closing.insert(0, format!("Summary: {more} more reasons count too, but are not shown."));
    }
    Why { sum: explanation.bound(), opening: explanation.opening(), reasons, closing }
}
