//! Matches the names that a machine has for colors with those of the tasks.
//!
//! A name that is missed would be priced by `*` without a word, so this is more than a convenience.

use std::cell::LazyCell;

use hashbrown::{HashMap, HashSet};

use super::cost_grid::ANY;
use super::costs::{BETWEEN_VALUES, as_one_value};
use super::{Costs, Machine, MachineError, Problem, ShownNumbers};
use crate::finding::{Finding, FindingKind};

/// Equal for names that differ only in letter case, spaces, a final period, or how a number is written.
pub fn loose_name(name: &str) -> String {
    let (whole, fraction) = name.split_once(['.', ',']).unwrap_or((name, ""));
    let is_number =
        !whole.is_empty() && [whole, fraction].concat().bytes().all(|b| b.is_ascii_digit());
    // `1,200` may be a whole number.
    if is_number && !(name.contains(',') && fraction.len() == 3) {
        return format!("{}.{}", whole.trim_start_matches('0'), fraction.trim_end_matches('0'));
    }
    let words = Vec::from_iter(name.trim_end().trim_end_matches('.').split_whitespace());
    words.join(" ").to_uppercase().to_lowercase()
}

/// The first of `others` that is `name` with one slip of the hand.
pub fn slip_for<'a>(name: &str, mut others: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    others.find(|other| name.len().abs_diff(other.len()) <= 2 && is_slip(name, other))
}

/// Whether two letters of a word are swapped, or one is wrong, added or missing. Short words, digits
/// and capitals make codes, of which many differ so.
fn is_slip(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|name| Vec::from_iter(name.chars()));
    let is_alike = |(a, b): &(&char, &char)| a.to_lowercase().eq(b.to_lowercase());
    let start = one.iter().zip(&other).take_while(is_alike).count();
    let end =
        one[start..].iter().rev().zip(other[start..].iter().rev()).take_while(is_alike).count();
    let (own, others) = (&one[start..one.len() - end], &other[start..other.len() - end]);
    let is_letter = |c: &&char| c.is_alphabetic();
    let word = one[..start].iter().rev().take_while(is_letter).count()
        + one[one.len() - end..].iter().take_while(is_letter).count()
        + own.len().max(others.len());
    let shortest_word = match (own, others) {
        _ if !own.iter().chain(others).all(|c| c.is_alphabetic()) => return false,
        ([a, b], [c, d]) if is_alike(&(a, d)) && is_alike(&(b, c)) => 4,
        ([c], [] | [_]) | ([], [c]) if c.is_lowercase() => 4,
        ([_], [] | [_]) | ([], [_]) if end > 1 && start > 1 => 5,
        _ => return false,
    };
    word >= shortest_word
}

const WORDS_FOR_ANY: &[&str] =
    &["any", "all", "other", "others", "all others", "anything", "default", "else", "(any)"];

/// Finds the value that a name in a table of costs may be meant for, though it does not match.
struct NearNames<'a> {
    values: &'a [&'a str],
    by_skeleton: HashMap<String, &'a str>,
    /// The values like `1.2 mm`, by their numbers.
    by_number: HashMap<String, &'a str>,
}

impl<'a> NearNames<'a> {
    fn new(values: &'a [&'a str]) -> Self {
        let by_skeleton = values.iter().map(|&value| (skeleton(value), value)).collect();
        let by_number = values.iter().filter_map(|&it| Some((before_unit(it)?, it))).collect();
        Self { values, by_skeleton, by_number }
    }

    fn meant_by(&self, name: &str) -> Option<&'a str> {
        let alike = |name: &str| self.by_skeleton.get(&skeleton(name)).copied();
        let by_pattern = || {
            let (start, end) = name.split_once(ANY)?;
            let [start, end] = [start, end].map(loose_name);
            let fits = |value: String| value.starts_with(&start) && value.ends_with(&end);
            self.values.iter().copied().find(|value| fits(loose_name(value)))
        };
        let in_list = || name.split([';', '|']).flat_map(|part| part.split(", ")).find_map(alike);
        alike(name)
            .or_else(|| alike(&before_unit(name)?))
            .or_else(|| self.by_number.get(&loose_name(name)).copied())
            .or_else(in_list)
            .or_else(by_pattern)
            .or_else(|| slip_for(name, self.values.iter().copied()))
    }
}

/// Equal for `RAL 9005`, `RAL-9005` and `ral9005`.
fn skeleton(name: &str) -> String {
    loose_name(name.trim()).replace([' ', '-', '_', '\u{2013}'], "")
}

/// The number of a name like `1.2 mm`. A capital makes a code, as in `12A`.
fn before_unit(name: &str) -> Option<String> {
    let number = name.trim_end_matches(char::is_lowercase).trim_end();
    let is_number = !number.is_empty() && number.chars().all(|c| "0123456789.,".contains(c));
    (is_number && number != name).then(|| loose_name(number))
}

/// The values that one attribute is known to have.
#[derive(Default)]
struct Known {
    exact: HashSet<String>,
    /// A loose name that two values share finds neither.
    loose: HashMap<String, Option<String>>,
}

impl Known {
    fn add(&mut self, name: &str, shown: &ShownNumbers) {
        if self.exact.insert(name.to_owned()) {
            let entry = self.loose.entry(loose_name(&shown.bare(name)));
            entry.and_modify(|shared| *shared = None).or_insert_with(|| Some(name.to_owned()));
        }
    }

    fn find(&self, name: &str, shown: &ShownNumbers) -> Option<&str> {
        let loose = || self.loose.get(&loose_name(&shown.bare(name)))?.as_ref();
        self.exact.get(name).or_else(loose).map(String::as_str)
    }
}

/// `machine` with the tasks' own names for their colors, and the doubts about names.
pub(super) fn in_own_spelling(
    problem: &Problem,
    machine: &Machine,
) -> Result<(Machine, Vec<Finding>), MachineError> {
    let mut machine = machine.clone();
    let has_costs = machine.costs.is_some();
    let mut costs = machine.costs.take().unwrap_or_else(|| Costs::empty(false));
    let own_colors = problem.colors().take(problem.own_colors);
    let own_colors = own_colors.filter(|&color| !problem.is_placeholder(color));
    let mut of_tasks = vec![Vec::new(); costs.grids.len()];
    for color in own_colors.map(|color| problem.color_name(color)) {
        let values = costs.values_of(color).ok_or_else(|| wrong_form(color, &costs))?;
        of_tasks.iter_mut().zip(values).for_each(|(all, value)| all.push(value));
    }

    let (mut known, mut doubts) = (Vec::new(), Vec::new());
    for (grid, mut values) in costs.grids.iter_mut().zip(of_tasks) {
        let mut own = Known::default();
        values.iter().for_each(|value| own.add(value, &problem.shown_numbers));
        for name in Vec::from_iter(grid.names().map(str::to_owned)) {
            own.find(&name, &costs.shown_numbers).inspect(|spelling| grid.rename(&name, spelling));
        }
        values.sort_unstable();
        values.dedup();
        let near = LazyCell::new(|| NearNames::new(&values));
        for name in grid.names().filter(|&name| grid.has_wildcard() && !own.exact.contains(name)) {
            if WORDS_FOR_ANY.contains(&loose_name(name).as_str()) {
                return Err(MachineError::WordForAny { name: name.into() });
            }
            let Some(color) = near.meant_by(name) else { continue };
            if grid.number_of(color).is_none() {
                return Err(MachineError::Misspelled { name: name.into(), color: color.into() });
            }
            doubts.push(FindingKind::Doubt.says(format!(
                "the table of costs names {name:?}, which no task has; if {color:?} is meant, correct it"
            )));
        }
        grid.names().for_each(|name| own.add(name, &costs.shown_numbers));
        known.push(own);
    }

    for way in &machine.via {
        if !costs.is_from_to || in_known_values(way, &known, &costs).is_none() {
            return Err(MachineError::UnknownWay { color: way.clone() });
        }
    }
    for color in machine.loaded.iter_mut().chain(&mut machine.via).chain(&mut machine.end) {
        *color = respelled(color, &known, &costs)?;
    }
    machine.costs = has_costs.then_some(costs);
    Ok((machine, doubts))
}

fn wrong_form(color: &str, costs: &Costs) -> MachineError {
    MachineError::WrongForm { color: color.into(), form: costs.attributes.join(BETWEEN_VALUES) }
}

/// The values in a color as a user types it, where the spaces round a stroke may be left out.
fn typed_values(color: &str, costs: &Costs) -> Option<Vec<String>> {
    if costs.attributes.is_empty() {
        return Some(vec![color.to_owned()]);
    }
    let values = costs.values_of(color).unwrap_or_else(|| color.split('/').collect());
    let values = Vec::from_iter(values.iter().map(|value| as_one_value(value.trim()).into_owned()));
    (values.len() == costs.grids.len() && !values.contains(&String::new())).then_some(values)
}

/// The attributes' own spellings of the values in `color`, if all are known.
fn in_known_values<'a>(color: &str, known: &'a [Known], costs: &Costs) -> Option<Vec<&'a str>> {
    let values = in_attribute_order(typed_values(color, costs)?, known, costs);
    values.iter().zip(known).map(|(value, known)| known.find(value, &costs.shown_numbers)).collect()
}

/// Moves each value that only one attribute has to that attribute's place.
fn in_attribute_order(mut values: Vec<String>, known: &[Known], costs: &Costs) -> Vec<String> {
    let has = |place: usize, value: &str| known[place].find(value, &costs.shown_numbers).is_some();
    for place in 0..values.len() {
        let is_astray = |&other: &usize| has(place, &values[other]) && !has(other, &values[other]);
        if let Some(other) =
            (0..values.len()).find(is_astray).filter(|_| !has(place, &values[place]))
        {
            values.swap(place, other);
        }
    }
    values
}

fn respelled(color: &str, known: &[Known], costs: &Costs) -> Result<String, MachineError> {
    let values = typed_values(color, costs).ok_or_else(|| wrong_form(color, costs))?;
    let mut spelled = Vec::new();
    for (value, known) in in_attribute_order(values, known, costs).into_iter().zip(known) {
        let found = known.find(&value, &costs.shown_numbers);
        let near =
            || known.exact.iter().map(String::as_str).filter(|own| is_slip(&value, own)).min();
        if let Some(near) = near().filter(|_| found.is_none() && costs.is_from_to) {
            return Err(MachineError::NoCost {
                color: value,
                attribute: None,
                near: Some(near.into()),
            });
        }
        spelled.push(found.map_or(value, str::to_owned));
    }
    Ok(spelled.join(BETWEEN_VALUES))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_is_told_from_another_code() {
        let slips =
            [("plain", "plian"), ("grey", "Gray"), ("matt red", "matte red"), ("BLACK", "BLAKC")];
        assert!(slips.iter().all(|(one, other)| is_slip(one, other) && is_slip(other, one)));
        let codes =
            [("RAL 9010", "RAL 9016"), ("Paint A", "Paint B"), ("PET", "PETG"), ("HDPE", "LDPE")];
        assert!(codes.iter().all(|(one, other)| !is_slip(one, other) && !is_slip(other, one)));
        assert!(!is_slip("red", "red") && !is_slip("red", "rod") && !is_slip("", "a"));
    }

    #[test]
    fn loose_names_join_only_what_is_one_thing() {
        let is_one = |one, other| loose_name(one) == loose_name(other);
        assert!(is_one("Sky  Blue.", "sky blue") && is_one("1,20", "1.2") && is_one("007", "7.0"));
        assert!(!is_one("1,200", "1.2") && !is_one("10", "1") && !is_one("1.2", "12"));
    }
}
