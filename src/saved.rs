//! Reads plans saved with `--json`, and replays them. Like the checker, it uses no solver code.

use std::borrow::Cow;

use hashbrown::HashMap;
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::check::check;
use crate::input::{InputError, decode, json, offset_in, quoted, trim_end};
use crate::plan::Plan;
use crate::problem::Problem;
use crate::wording::counted;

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
pub struct Rejection(String);

#[derive(Deserialize)]
#[serde(expecting = "a plan as `brushplan solve --json` prints it")]
struct Saved<'a> {
    version: Option<u64>,
    pickups: Option<usize>,
    lower_bound: Option<usize>,
    optimal: Option<bool>,
    #[serde(borrow)]
    plan: Vec<SavedPickup<'a>>,
}

#[derive(Deserialize)]
#[serde(expecting = "a pick-up with a color and tasks")]
struct SavedPickup<'a> {
    #[serde(borrow)]
    color: &'a RawValue,
    #[serde(borrow)]
    tasks: Vec<&'a RawValue>,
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

    /// Gives the plan at `index`, from 0, if it solves `problem` with the count that it claims.
    /// This does not confirm that it is optimal.
    ///
    /// # Errors
    ///
    /// The first thing wrong with the plan.
    pub fn replay(&self, index: usize, problem: &Problem) -> Result<Plan, Rejection> {
        let end =
            *self.ends.get(index).ok_or_else(|| Rejection("there is no plan for it".into()))?;
        let start = index.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        let saved: Saved<'_> =
            serde_json::from_str(&self.text[start..end]).expect("it was read before");
        let plan = saved.resolve(problem)?;
        check(problem, &plan).map_err(|error| Rejection(error.to_string()))?;
        saved.false_claim().map_or(Ok(plan), |claim| Err(Rejection(claim)))
    }
}

impl Saved<'_> {
    fn resolve(&self, problem: &Problem) -> Result<Plan, Rejection> {
        let tasks: HashMap<_, _> =
            problem.tasks().map(|task| (problem.task_name(task), task)).collect();
        let colors: HashMap<_, _> =
            problem.colors().map(|color| (problem.color_name(color), color)).collect();
        let mut plan = Plan::new();
        for (number, pickup) in (1..).zip(&self.plan) {
            let color = look_up(&colors, pickup.color, "color", number)?;
            let tasks = pickup.tasks.iter().map(|task| look_up(&tasks, task, "task", number));
            plan.push(color, tasks.collect::<Result<Vec<_>, _>>()?);
        }
        Ok(plan)
    }

    fn false_claim(&self) -> Option<String> {
        let count = self.plan.len();
        let has = || counted(count, "pick-up");
        match (self.pickups, self.lower_bound) {
            (Some(claimed), _) if claimed != count => {
                Some(format!("the plan claims a count of {claimed} but has {}", has()))
            }
            (_, Some(bound)) if bound > count => {
                Some(format!("the plan claims a lower bound of {bound} but has only {}", has()))
            }
            (_, Some(bound)) if bound < count && self.optimal == Some(true) => Some(format!(
                "the plan claims to be optimal with {} and a lower bound of {bound}",
                has()
            )),
            _ => None,
        }
    }
}

fn look_up<T: Copy>(
    known: &HashMap<&str, T>,
    name: &RawValue,
    what: &str,
    pickup: usize,
) -> Result<T, Rejection> {
    let name = json::name(name).unwrap_or_default();
    known.get(&*name).copied().ok_or_else(|| {
        Rejection(format!(
            "pick-up {pickup} names the {what} {}, which the problem does not have",
            quoted(&name)
        ))
    })
}
