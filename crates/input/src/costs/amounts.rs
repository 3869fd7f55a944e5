//! Turns the cells of a table into exact costs in one unit.

use brushplan_core::{ANY, Cost, ParseCostError, ShownNumbers};

use crate::table::Table;
use crate::table::numbers::{Notation, Written};
use crate::text::quoted;

/// A cell that should hold a cost, and the colors that it is for.
#[derive(Clone, Copy)]
pub(super) struct Amount<'a> {
    pub(super) attribute: Option<&'a str>,
    pub(super) from: Option<&'a str>,
    pub(super) to: &'a str,
    pub(super) cell: &'a str,
    pub(super) place: usize,
}

impl Amount<'_> {
    /// What messages call it.
    pub(super) fn what(&self) -> String {
        let of = self.attribute.map_or_else(String::new, |name| format!(" of {name}"));
        match self.from {
            Some(from) => format!("the cost{of} from {} to {}", quoted(from), quoted(self.to)),
            None => format!("the cost of {}", quoted(self.to)),
        }
    }
}

/// Whether `cell` forbids a change.
pub(super) fn is_never(cell: &str) -> bool {
    ["x", "never", "×"].iter().any(|word| cell.eq_ignore_ascii_case(word))
}

/// Whether `cell` is a number with at most a short unit, and not a name or a sentence.
pub(super) fn is_amount(cell: &str) -> bool {
    Written::in_cell(cell).is_some_and(|Written { prefix, number, suffix }| {
        let is_currency = prefix.len() == 3 && prefix.bytes().all(|byte| byte.is_ascii_uppercase());
        (is_currency || !prefix.contains(char::is_alphabetic))
            && !number.contains(|c: char| c.is_alphabetic() && !matches!(c, 'e' | 'E'))
            && !suffix.contains(' ')
    })
}

/// A unit such as `min` or `$` is allowed if every cost above zero has the same one.
pub(super) struct CostParser<'a> {
    pub(super) notation: Notation,
    shown_numbers: &'a ShownNumbers,
    /// The unit of the first cost above zero that has one, and that cost's cell.
    first_unit: Option<(String, String)>,
    /// The same among the costs that are typed out, where having none counts as a unit too. Beside
    /// a unit that a format adds, a cell that lacks the format still holds a number of that unit.
    first_typed_unit: Option<(String, String)>,
}

/// Fails unless `unit` is that of the `first` cell, which `cell` becomes if there is none.
fn require_unit(
    first: &mut Option<(String, String)>,
    unit: &str,
    cell: &str,
) -> Result<(), String> {
    match first.get_or_insert_with(|| (unit.to_owned(), cell.to_owned())) {
        (first_unit, _) if first_unit == unit => Ok(()),
        (_, other) => Err(format!("its unit is not that of {}; use one throughout", quoted(other))),
    }
}

impl<'a> CostParser<'a> {
    pub(super) fn new(table: &'a Table<'_>) -> Self {
        let (notation, shown_numbers) = (Notation::new(table), &table.shown_numbers);
        Self { notation, shown_numbers, first_unit: None, first_typed_unit: None }
    }

    /// The cost, or the words for what is wrong with it.
    pub(super) fn parse(&mut self, amount: Amount<'_>) -> Result<Cost, String> {
        if amount.from.is_some() && is_never(amount.cell) {
            // Tables often cross their diagonal out, to say that it is no change.
            return Ok(if amount.from == Some(amount.to) && amount.to != ANY {
                Cost::ZERO
            } else {
                Cost::NEVER
            });
        }
        self.cost(amount.cell).map_err(|why| match amount.cell {
            "" if amount.from.is_some() => {
                format!(
                    "{} is empty; write 0 if it is free, or X if it is forbidden",
                    amount.what()
                )
            }
            "" => format!("{} is empty; write 0 if it is free", amount.what()),
            cell => format!("{} is {}, but {why}", amount.what(), quoted(cell)),
        })
    }

    fn cost(&mut self, cell: &str) -> Result<Cost, String> {
        let written =
            Written::in_cell(cell).ok_or_else(|| ParseCostError::NotANumber.to_string())?;
        let unit = [written.prefix, written.suffix].concat().to_lowercase();
        let bare = self.shown_numbers.behind(cell).and_then(|bare| bare.parse::<Cost>().ok());
        let (cost, unit) = match bare {
            Some(cost) => (cost, unit.as_str()),
            None => self.typed_cost(&written, &unit)?,
        };
        if cost > Cost::ZERO && bare.is_none() {
            require_unit(&mut self.first_typed_unit, unit, cell)?;
        }
        if cost > Cost::ZERO && !unit.is_empty() {
            require_unit(&mut self.first_unit, unit, cell)?;
        }
        Ok(cost)
    }

    /// The cost and its true unit, which for a time is minutes.
    fn typed_cost<'u>(&self, written: &Written, unit: &'u str) -> Result<(Cost, &'u str), String> {
        if unit.contains(['-', '\u{2212}', '(']) {
            return Err(ParseCostError::Negative.to_string());
        }
        // The 0 of `#DIV/0!` is no cost, and the half of `1½` is no unit.
        let is_unit =
            written.prefix.chars().count() <= "USD $".len() && !written.prefix.starts_with('#');
        if !is_unit || unit.contains(char::is_numeric) {
            return Err(ParseCostError::NotANumber.to_string());
        }
        if written.number.contains(':') {
            let time = minutes(written.number, unit);
            return Ok((time.ok_or("a time is written like 0:15 or 0:15:30")?, "min"));
        }
        let number = self.notation.plain(written.number)?;
        Ok((number.parse::<Cost>().map_err(|error| error.to_string())?, unit))
    }
}

/// The minutes in `1:30` or `1:30:00`, which are 90. With the unit `min`, `1:30` is one and a half.
fn minutes(time: &str, unit: &str) -> Option<Cost> {
    let parts: Vec<_> = time.split(':').collect();
    let (hours, minutes, seconds) = match (&parts[..], unit) {
        (&[minutes, seconds], "min") => ("0", minutes, seconds),
        (&[hours, minutes], "" | "h" | "am") if minutes.len() == 2 => (hours, minutes, "00"),
        (&[hours, minutes, seconds], "" | "h" | "am") => (hours, minutes, seconds),
        _ => return None,
    };
    let mut hours: u32 = hours.parse().ok()?;
    // A spreadsheet may export a quarter of an hour as 12:15 AM.
    if unit == "am" {
        hours %= 12;
    }
    let minutes: u32 = minutes.parse().ok()?;
    let seconds: Cost = seconds.replace(',', ".").parse().ok()?;
    if seconds >= Cost::from(60) || (minutes >= 60 && unit != "min") {
        return None;
    }
    Some(Cost::from(hours.checked_mul(60)?.checked_add(minutes)?) + Cost::of_seconds(seconds))
}
