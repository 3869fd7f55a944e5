//! The cells that give each task its colors.

use std::borrow::Cow;

use brushplan_core::{BETWEEN_VALUES, TaskId, as_one_value, loose_name};
use hashbrown::HashMap;

use super::body::Body;
use crate::options::ReadOptions;
use crate::table::LIST_MARK;
use crate::tasks::color_faults::ColorSource;
use crate::tasks::column::Column;
use crate::tasks::list::TaskList;
use crate::text::spelling::canonical;
use crate::text::{InputError, is_space, quoted};

/// The most colors that the choices among one task's attributes may come to.
const MOST_COMBINATIONS: usize = 1000;

pub(super) struct ColorCells<'a> {
    body: &'a Body<'a>,
    options: &'a ReadOptions,
    /// Any one of them will do, unless each is an attribute.
    columns: Vec<&'a Column>,
    attributes: Vec<Attribute>,
    /// MS Project writes a resource's share of its time after the name, as in `Oven[50%]`.
    has_shares: bool,
}

#[derive(Clone, Default)]
struct Attribute {
    /// The first spelling of each value, and its place.
    values: Vec<(String, usize)>,
    by_spelling: HashMap<String, usize>,
    by_loose_name: HashMap<String, usize>,
}

impl<'a> ColorCells<'a> {
    pub(super) fn new(body: &'a Body<'_>, options: &'a ReadOptions) -> Self {
        let columns: Vec<_> = body.chosen.color.iter().map(|&at| &body.columns[at]).collect();
        let has_shares = columns[0].is_headed(&["resourcenames"]);
        let attributes = vec![Attribute::default(); options.attributes.len()];
        Self { body, options, columns, attributes, has_shares }
    }

    pub(super) fn has_color(&self, task: TaskId) -> bool {
        self.columns.iter().any(|column| !column.cell(task).is_empty())
    }

    /// Adds the colors of which any will do for `task`.
    pub(super) fn read(
        &mut self,
        task: TaskId,
        colors: &mut Vec<Cow<'a, str>>,
    ) -> Result<(), InputError> {
        if self.attributes.is_empty() || !self.has_color(task) {
            self.columns.iter().for_each(|column| self.split(column.cell(task), colors));
            return Ok(());
        }
        let mut combinations = vec![String::new()];
        for place in 0..self.attributes.len() {
            let values = self.values(task, place)?;
            if combinations.len() * values.len() > MOST_COMBINATIONS {
                let cause =
                    format!("the choices of this row come to over {MOST_COMBINATIONS} colors");
                return Err(self.body.error(task, cause));
            }
            let between = if place == 0 { "" } else { BETWEEN_VALUES };
            let name = |&number: &usize| self.attributes[place].values[number].0.as_str();
            let longer = combinations.iter().flat_map(|start| {
                values.iter().map(move |own| [start, between, name(own)].concat())
            });
            combinations = longer.collect();
        }
        colors.extend(combinations.into_iter().map(Cow::Owned));
        Ok(())
    }

    fn split(&self, cell: &'a str, colors: &mut Vec<Cow<'a, str>>) {
        let without_share = |color: &'a str| match color.rsplit_once('[') {
            Some((name, _)) if self.has_shares && color.ends_with("%]") => name.trim_end().into(),
            _ => Cow::Borrowed(color),
        };
        match self.options.either.as_deref() {
            _ if cell.starts_with(LIST_MARK) => {
                colors.extend(cell.split(LIST_MARK).map(without_share))
            }
            Some(either) => {
                colors.extend(
                    cell.split(either).map(|color| without_share(color.trim_matches(is_space))),
                );
            }
            None => colors.push(without_share(cell)),
        }
    }

    /// The numbers of the values that will do for one attribute of `task`.
    fn values(&mut self, task: TaskId, place: usize) -> Result<Vec<usize>, InputError> {
        let (column, body, mut values) = (self.columns[place], self.body, Vec::new());
        self.split(column.cell(task), &mut values);
        values.retain(|value| !value.is_empty());
        let heading = || quoted(&column.heading);
        if values.is_empty() {
            let cause =
                format!("the cell under {} is empty; give it a value, such as none", heading());
            return Err(body.error(task, cause));
        }
        let attribute = &mut self.attributes[place];
        let number = |value: &Cow<'_, str>| {
            let key = canonical(body.table.shown_numbers.unpadded(value));
            let next = attribute.values.len();
            let number = *attribute.by_spelling.entry_ref(&*key).or_insert(next);
            if number == next {
                let name = as_one_value(value).into_owned();
                if let Some(other) =
                    attribute.by_loose_name.insert(loose_name(&as_one_value(&key)), next)
                {
                    let (other, first) = &attribute.values[other];
                    let (name, other, first) =
                        (quoted(value), quoted(other), body.table.places().locate(*first));
                    let cause = format!(
                        "under {}, {name} differs from {other} on {first} only in how it is written; spell them alike, or rename one",
                        heading()
                    );
                    return Err(body.error(task, cause));
                }
                attribute.values.push((name, body.places[task.index()]));
            }
            Ok(number)
        };
        values.iter().map(number).collect()
    }

    fn source(&self, place: usize) -> ColorSource<'a> {
        let is_named = self.options.color_column.is_some();
        ColorSource {
            heading: &self.columns[place].heading,
            is_named,
            either: self.options.either.as_deref(),
        }
    }

    /// Speaks of the columns beside the first that hold colors too.
    pub(super) fn judge_columns(&self, list: &mut TaskList<'_>) -> Result<(), InputError> {
        let Body { table, chosen, columns, .. } = self.body;
        let mut further = self.columns[1..].iter().filter(|_| self.attributes.is_empty());
        if let Some((task, _)) = further.find_map(|column| column.filled().next()) {
            let heading = quoted(&self.columns[0].heading);
            let text = format!("any one of the colors in a row's {heading} columns will do for it");
            list.warn(task, text);
        }
        if let Some(name) = chosen.unpriced.map(|at| columns[at].name()) {
            let text = format!("{name} is no attribute of the costs, so its changes are free");
            list.warnings.add(table.header_place(), text);
        }
        let left_out = list.left_out.clone();
        let is_harmless = |task, cell: &str| {
            left_out.binary_search(&task).is_ok()
                || self.columns.iter().any(|own| own.cell(task) == cell)
        };
        self.source(0).judge_further_columns(columns, is_harmless, list)
    }

    pub(super) fn judge_colors(&self, list: &mut TaskList<'_>) -> Result<(), InputError> {
        if self.attributes.is_empty() {
            return self.source(0).judge_colors(list);
        }
        for (place, attribute) in self.attributes.iter().enumerate() {
            self.source(place).judge_values(&attribute.values, list)?;
        }
        Ok(())
    }
}
