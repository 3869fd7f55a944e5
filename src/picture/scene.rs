//! One problem and its plan, in the form that every kind of picture draws from.

use brushplan_check::{Chain, Explanation, Reason};
use brushplan_core::{Problem, Rule, TaskId, Trade, color_label, counted, printable};
use serde::Serialize;

use super::figure::Figure;
use super::own_rows::OwnRows;
use super::palette::{self, Rgb};
use super::shape_name::shape_name;
use crate::report::Answer;

/// Of a larger problem, only the first tasks of the first pick-ups are kept.
pub(super) const MOST_DRAWN: usize = 30_000;
/// The same for a drawing, whose tasks take less room.
pub(super) const MOST_SHAPES: usize = 150_000;
const SAMPLE_PICKUPS: usize = 1000;
const SAMPLE_TASKS: usize = 10;
const MOST_RULES: usize = 150_000;
const MOST_REASONS: usize = 100;
/// With more pick-ups than this, each tile of the file's own order would be thinner than a line.
const MOST_TILES: usize = 300;

/// What a scene is a plan for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(not(feature = "drawing"), allow(dead_code))]
pub(super) enum Subject {
    Board,
    Problem,
    Drawing,
    Stitches,
}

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

/// What the page calls a pick-up, taking up its color, doing its tasks, a slot, and a task.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Words {
    pub(super) pickup: String,
    take: String,
    verb: String,
    slot: String,
    pub(super) task: &'static str,
    /// What marks a task that must be in another step than the one that it is named beside.
    strictly: &'static str,
}

impl Words {
    fn of(trade: Trade, task: &'static str) -> Self {
        let words = [trade.step(), trade.take(), trade.verb(), trade.slot()];
        let [pickup, take, verb, slot] = words.map(|word| word[..1].to_uppercase() + &word[1..]);
        let strictly = match trade {
            Trade::Embroidery | Trade::Plotting => "with a stop between",
            _ => "strictly",
        };
        Self { pickup, take, verb, slot, task, strictly }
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
    /// The note on why it is not one with the pick-up before, for a sheet that shows no others.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) apart: Option<String>,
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
        subject: Subject,
        answer: &Answer<'_>,
        figure: impl FnOnce() -> Option<Figure>,
    ) -> Self {
        let Answer { problem, plan, .. } = *answer;
        let (noun, task_noun, most_drawn) = match subject {
            Subject::Board => ("Board", "task", MOST_DRAWN),
            Subject::Problem => ("Problem", "task", MOST_DRAWN),
            Subject::Drawing => ("Drawing", "shape", MOST_SHAPES),
            Subject::Stitches => ("Drawing", "block", MOST_DRAWN),
        };
        let is_whole = problem.tasks().len() <= most_drawn;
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
                apart: None,
            });
        }
        let mut numbers = vec![None; problem.tasks().len()];
        kept.iter().enumerate().for_each(|(number, task)| numbers[task.index()] = Some(number));

        let mut notes = Vec::new();
        if !is_whole {
            let tasks = problem.tasks().len();
            notes.push(format!(
                "Summary: {tasks} {task_noun}s are too many to draw, so this keeps up to {SAMPLE_TASKS} from each of the first {}.",
                counted(pickups.len(), answer.trade.step())
            ));
        }
        let rules = rules(problem, &numbers, &mut notes);
        let figure = (is_whole && !kept.is_empty()).then(figure).flatten();
        let figure = figure.map(|figure| figure.in_order(&kept));
        notes.extend(figure.iter().flat_map(|figure| &figure.notes).map(|&note| note.to_owned()));

        let names: Vec<_> = colors.iter().map(|&color| problem.color_name(color)).collect();
        let color = |(name, fill): (&&str, Rgb)| Color::new(color_label(name), fill);
        let shows_saving = (plan.len() + 1..=MOST_TILES).contains(&answer.colors_before.len());
        let before = answer.colors_before.iter().map(|color| color_numbers[color.index()]);
        let loaded = problem.setup().map_or(&[][..], |setup| &setup.loaded);
        let name = |task: TaskId| match (subject, numbers[task.index()]) {
            (Subject::Drawing, Some(number)) => {
                shape_name(problem.task_name(task), number + 1, answer.trade)
            }
            (Subject::Drawing, None) => format!("a {task_noun}"),
            _ => printable(problem.task_name(task)),
        };
        let why = why(&answer.explanation().of_tasks_called(task_noun), &numbers, &name);
        Self {
            noun,
            number: 0,
            name: String::new(),
            verdict: answer.verdict(),
            count: plan.len(),
            words: Words::of(answer.trade, task_noun),
            trade: answer.trade,
            notes,
            colors: names.iter().zip(palette::assign(&names)).map(color).collect(),
            pickups,
            before: if shows_saving { before.collect() } else { None },
            tasks: kept.iter().copied().map(name).collect(),
            rules,
            figure,
            loaded: loaded.iter().map(|&color| color_label(problem.color_name(color))).collect(),
            own_rows: OwnRows::new(answer, &kept),
            #[cfg(feature = "drawing")]
            stitch_sheet: None,
            why: Some(why),
        }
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

fn why(
    explanation: &Explanation<'_>,
    numbers: &[Option<usize>],
    name: &dyn Fn(TaskId) -> String,
) -> Why {
    let shown = |Reason { claim, since, chains }| {
        let lines = chains.iter().map(|(words, _)| words.clone());
        let since = since.map(|since: String| since + ":");
        let words = since.into_iter().chain(lines).collect::<Vec<_>>().join("\n");
        let kept = |chain: &Chain| chain.tasks().filter_map(|task| numbers[task.index()]).collect();
        (claim, words, chains.iter().map(|(_, chain)| kept(chain)).collect())
    };
    let reasons: Vec<_> = explanation.reasons_naming(name).take(MOST_REASONS).map(shown).collect();
    let mut closing = explanation.closing();
    if let more @ 1.. = explanation.reason_count() - reasons.len() {
        closing.insert(0, format!("Summary: {more} more reasons count too, but are not shown."));
    }
    Why { sum: explanation.bound(), opening: explanation.opening(), reasons, closing }
}
