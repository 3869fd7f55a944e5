//! Reads saved plans, and replays them. Like the checker, it uses no solver code.

mod rows;

use std::borrow::Cow;

use brushplan_check::check;
use brushplan_core::{Cost, Finding, FindingKind, Message, Plan, Problem, Setting, Term, message};
use hashbrown::HashMap;
pub use rows::PlanTable;
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::text::{InputError, decode, json, offset_in, quoted, trim_end};

const VERSION: u64 = 1;

/// Plans as `brushplan solve --json` saves them, one for each problem of a file.
///
/// ```
/// use brushplan::{PlanFile, read_csv};
///
/// let problem = read_csv(b"id,color,after\nprime,grey,\ncoat,red,prime")?;
/// let file = PlanFile::read(br#"{"version":1,"pickups":2,"plan":[
///     {"color":"red","tasks":["coat"]}, {"color":"grey","tasks":["prime"]}
/// ]}"#)?;
/// let rejection = file.replay(0, &problem).unwrap_err();
/// assert!(rejection.to_string().contains(r#""coat" before "prime""#));
/// # Ok::<(), brushplan::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct PlanFile<'a> {
    text: Cow<'a, str>,
    /// Where the text of each plan ends.
    ends: Vec<usize>,
}

/// The first thing wrong with a saved plan.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Rejection(Finding);

impl Rejection {
    fn new(fault: impl Into<Message>) -> Self {
        Self(FindingKind::InvalidPlan.says(fault))
    }
}

impl From<Rejection> for Finding {
    fn from(rejection: Rejection) -> Self {
        rejection.0
    }
}

fn same_machine() -> Message {
    use Setting::{Costs, Loaded, Slots};
    message![
        "; check it with the ",
        Costs,
        ", ",
        Loaded,
        ", ",
        Slots,
        " and the like that it was made with"
    ]
}

#[derive(Deserialize)]
#[serde(expecting = "a plan as brushplan saves it in JSON")]
struct Saved<'a> {
    version: Option<u64>,
    pickups: Option<usize>,
    lower_bound: Option<usize>,
    optimal: Option<bool>,
    // These and `slot` are read only for a machine, so other programs may use them otherwise.
    #[serde(borrow)]
    cost: Option<&'a RawValue>,
    #[serde(borrow)]
    cost_bound: Option<&'a RawValue>,
    #[serde(borrow)]
    plan: Vec<SavedPickup<'a>>,
}

#[derive(Deserialize)]
#[serde(expecting = "a step with a color and tasks")]
struct SavedPickup<'a> {
    #[serde(borrow)]
    color: &'a RawValue,
    #[serde(borrow)]
    tasks: Vec<&'a RawValue>,
    #[serde(borrow)]
    slot: Option<&'a RawValue>,
}

impl<'a> PlanFile<'a> {
    /// Reads the plans, without judging them.
    ///
    /// # Errors
    ///
    /// If the text is not such plans, or they are of a later version.
    pub fn read(bytes: &'a [u8]) -> Result<Self, InputError> {
        let decoded = decode(bytes, json::SAVE_ADVICE)?;
        let (text, mut ends) = (trim_end(&decoded), Vec::new());
        let mut plans = serde_json::Deserializer::from_str(text).into_iter::<Saved<'_>>();
        while let Some(saved) = plans.next() {
            let (saved, end) = (saved.map_err(|error| json::error(&error))?, plans.byte_offset());
            if let Some(version) = saved.version.filter(|&version| version != VERSION) {
                let cause = format!(
                    "the plan is of version {version}, and this release reads version {VERSION}"
                );
                return Err(InputError::at(text, end, cause));
            }
            let mut names =
                saved.plan.iter().flat_map(|pickup| pickup.tasks.iter().chain([&pickup.color]));
            if let Some(wrong) =
                names.find(|name| json::name(name).is_none()).map(|name| name.get())
            {
                let cause = format!("ids and colors are strings, not {}", quoted(wrong));
                return Err(InputError::at(text, offset_in(text, wrong), cause));
            }
            ends.push(end);
        }
        Ok(Self { text: decoded, ends })
    }

    /// The number of plans.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether there are no plans.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// Gives the plan at `index`, from 0, if it solves `problem` with the count that it claims,
    /// and on a machine with its cost. This does not confirm that it is optimal.
    ///
    /// # Errors
    ///
    /// The first thing wrong with the plan.
    pub fn replay(&self, index: usize, problem: &Problem) -> Result<Plan, Rejection> {
        let saved = self.saved(index).ok_or_else(|| Rejection::new("there is no plan for it"))?;
        let plan = saved.resolve(problem).map_err(Rejection::new)?;
        check(problem, &plan).map_err(|error| Rejection(error.into()))?;
        saved.judge_count().map_err(Rejection::new)?;
        if problem.has_machine() {
            saved.judge_cost(problem.cost_of(&plan)).map_err(Rejection::new)?;
        }
        Ok(plan)
    }

    /// The lower bound that the plan at `index` claims: its own count if it claims to have the
    /// fewest pick-ups, and 0 if it claims nothing.
    pub fn lower_bound(&self, index: usize) -> usize {
        self.saved(index).map_or(0, |saved| match saved.claims_fewest() {
            true => saved.plan.len(),
            false => saved.lower_bound.unwrap_or(0),
        })
    }

    fn saved(&self, index: usize) -> Option<Saved<'_>> {
        let end = *self.ends.get(index)?;
        let start = index.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        Some(serde_json::from_str(&self.text[start..end]).expect("it was read before"))
    }
}

impl Saved<'_> {
    fn resolve(&self, problem: &Problem) -> Result<Plan, Message> {
        let tasks = by_name(problem, problem.tasks().map(|task| (problem.task_name(task), task)));
        let colors =
            by_name(problem, problem.colors().map(|color| (problem.color_name(color), color)));
        let lacks_machine = self.cost.is_some() && !problem.has_machine();
        let advice = if lacks_machine { same_machine() } else { Message::default() };
        let has_slots = problem.setup().is_some_and(|setup| setup.slots.is_some());
        let mut plan = Plan::new();
        for (number, pickup) in (1..).zip(&self.plan) {
            let color = look_up(&colors, pickup.color, "color", number);
            let color = color.map_err(|fault| fault.and(advice.clone()))?;
            let tasks = pickup.tasks.iter().map(|task| look_up(&tasks, task, "task", number));
            let tasks = tasks.collect::<Result<Vec<_>, _>>()?;
            match pickup.slot.filter(|_| has_slots) {
                Some(slot) => plan.push_in_slot(color, number_in(slot, "slot", str::parse)?, tasks),
                None => plan.push(color, tasks),
            }
        }
        Ok(plan)
    }

    /// Judges the claims about a plan that costs `cost`.
    fn judge_cost(&self, cost: Cost) -> Result<(), Message> {
        let read = |claim| number_in(claim, "cost", Cost::parse_total);
        let claim = match (self.cost.map(read).transpose()?, self.cost_bound.map(read).transpose()?)
        {
            (Some(claimed), _) if claimed != cost => {
                message!["a cost of {claimed} but costs {cost}", same_machine()]
            }
            (_, Some(bound)) if bound > cost => {
                message!["a bound of {bound} on its cost but costs only {cost}"]
            }
            (_, Some(bound)) if bound < cost && self.optimal == Some(true) => {
                message!["to be optimal with a cost of {cost} and a bound of {bound}"]
            }
            _ => return Ok(()),
        };
        Err(message!["the plan claims ", claim])
    }

    /// With costs, an optimal plan need not have the fewest pick-ups.
    fn claims_fewest(&self) -> bool {
        self.optimal == Some(true) && self.cost_bound.is_none()
    }

    fn judge_count(&self) -> Result<(), Message> {
        let count = self.plan.len();
        let has = message!["{count} ", Term::Step, if count == 1 { "" } else { "s" }];
        let claim = match (self.pickups, self.lower_bound) {
            (Some(claimed), _) if claimed != count => {
                message!["a count of {claimed} but has ", has]
            }
            (_, Some(bound)) if bound > count => {
                message!["a lower bound of {bound} but has only ", has]
            }
            (_, Some(bound)) if bound < count && self.claims_fewest() => {
                message!["to be optimal with ", has, " and a lower bound of {bound}"]
            }
            _ => return Ok(()),
        };
        Err(message!["the plan claims ", claim])
    }
}

fn number_in<T, E>(
    value: &RawValue,
    what: &str,
    parse: fn(&str) -> Result<T, E>,
) -> Result<T, Message> {
    let wrong = |_| message!["the plan gives ", quoted(value.get()), " as a {what}"];
    parse(value.get()).map_err(wrong)
}

/// Finds the problem's tasks or colors by their names, or else by the numbers that those show.
fn by_name<'a, T: Copy>(
    problem: &Problem,
    named: impl Iterator<Item = (&'a str, T)>,
) -> HashMap<Cow<'a, str>, T> {
    let mut known: HashMap<_, _> = named.map(|(name, thing)| (Cow::from(name), thing)).collect();
    if !problem.shown_numbers.is_empty() {
        let named = known.iter().map(|(name, &thing)| (&**name, thing));
        for (bare, thing) in problem.shown_numbers.index(named) {
            known.entry(bare.into()).or_insert(thing);
        }
    }
    known
}

fn look_up<T: Copy>(
    known: &HashMap<Cow<'_, str>, T>,
    name: &RawValue,
    what: &str,
    pickup: usize,
) -> Result<T, Message> {
    let name = json::name(name).unwrap_or_default();
    known.get(&*name).copied().ok_or_else(|| {
        let name = quoted(&name);
        message![Term::Step, " {pickup} names the {what} {name}, which the problem does not have"]
    })
}
