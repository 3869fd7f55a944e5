//! A table whose headings repeat the colors of its rows.

use brushplan_core::{loose_name, slip_for};
use hashbrown::{HashMap, HashSet};

use super::amounts::{Amount, is_amount};
use super::direction::Side;
use super::{Visit, color_key, direction};
use crate::table::Table;
use crate::text::spelling::means_nothing;
use crate::text::{InputError, Warnings, listed, quoted};

pub(super) struct Square<'a> {
    table: &'a Table<'a>,
    /// The column that names the rows.
    labels: usize,
    /// The headings of the columns after `labels`, up to any other table.
    headings: &'a [String],
    /// What the rows call each of those. The columns that have no row hold notes.
    names: Vec<Option<String>>,
    /// The place of each row of costs.
    rows: Vec<usize>,
    side_of_rows: Side,
}

impl<'a> Square<'a> {
    /// Finds the rows and their direction. The headings stand `skew` columns left of their cells.
    pub(super) fn read(
        table: &'a Table<'a>,
        labels: usize,
        skew: usize,
        warnings: &mut Warnings<'_>,
    ) -> Result<Self, InputError> {
        let (corner, headings) = table.headings().split_at(labels + 1 - skew);
        let corner = corner[corner.len().saturating_sub(2)..].join(" ");
        let mut names = names_of_rows(table, labels, headings)?;
        let width = width(&names);
        // A last column of costs is one whose row is missing, and no other table.
        let is_lone = headings.len() == width + 1 && !headings[width].is_empty();
        let (all_headings, headings) = (headings, &headings[..width + usize::from(is_lone)]);
        names.truncate(headings.len());
        table.refuse_uncalculated(table.header_place(), |column| {
            (labels + 1..=labels + headings.len()).contains(&(column + skew))
        })?;
        if let Some(again) = all_headings[headings.len()..]
            .iter()
            .find(|&own| !own.is_empty() && headings.contains(own))
        {
            let text = format!(
                "only the first table is read, and not the one beside it that has {} too",
                quoted(again)
            );
            warnings.add(table.header_place(), text);
        }

        let known: HashSet<_> =
            names.iter().flatten().map(|name| color_key(table, name).into_owned()).collect();
        let (mut label_of_rows, mut follows_costs) = (None, true);
        let (mut source, mut cells, mut rows) = (table.rows(), Vec::new(), Vec::new());
        while let Some(place) = source.next(&mut cells)? {
            table.refuse_uncalculated(place, |column| column == labels)?;
            let cell = |column: usize| cells.get(column).map_or("", |cell| cell);
            let (name, costs) = (cell(labels), || (labels + 1..).map(cell).take(headings.len()));
            if costs().eq(headings) && name == corner.trim() {
                continue;
            }
            let beside = (labels.saturating_sub(2)..labels).map(cell).collect::<Vec<_>>().join(" ");
            if !known.contains(&*color_key(table, name)) {
                let has_costs = costs().any(is_amount);
                let slip = slip_for(name, all_headings.iter().map(String::as_str));
                // Another table may stand below, after a title or its own headings.
                if has_costs && (slip.is_some() || follows_costs || rows.len() < known.len()) {
                    let advice = match slip {
                        Some(heading) => {
                            format!("a column is headed {}, so spell them alike", quoted(heading))
                        }
                        None => format!("the headings are {}", listed(all_headings)),
                    };
                    let cause =
                        format!("the row {} has no column of that name; {advice}", quoted(name));
                    return Err(table.error(place, cause));
                }
                follows_costs &= has_costs;
                if rows.is_empty() {
                    let whole =
                        [&beside, name].into_iter().chain(costs()).collect::<Vec<_>>().join(" ");
                    label_of_rows = label_of_rows.or_else(|| direction::of_label(&whole));
                }
                continue;
            }
            rows.push(place);
            follows_costs = true;
            label_of_rows = label_of_rows.or_else(|| direction::of_label(&beside));
            let is_unheaded = |&at: &usize| all_headings.get(at).is_none_or(String::is_empty);
            let mut unheaded =
                (0..=headings.len()).filter(is_unheaded).map(|at| cell(labels + 1 + at));
            if let Some(stray) = unheaded.find(|cell| is_amount(cell)) {
                let cause = format!(
                    "{} stands under no color; write a decimal point, or put a cost with a comma in double quotes",
                    quoted(stray)
                );
                return Err(table.error(place, cause));
            }
        }
        // A word beside the rows says what they are more surely than the corner does.
        let side_of_rows = match label_of_rows {
            Some(side) => side,
            None => side_by_header(table, &corner, labels)?,
        };
        if side_of_rows == Side::To {
            let text =
                "as the labels say, each cost is read as from the column's color to the row's";
            warnings.add(table.header_place(), text);
        }
        Ok(Self { table, labels, headings, names, rows, side_of_rows })
    }

    pub(super) fn visit(&self, visit: &mut Visit<'_>) -> Result<(), InputError> {
        let (table, first) = (self.table, self.labels + 1);
        let keys: Vec<_> =
            self.names.iter().map(|name| color_key(table, name.as_deref().unwrap_or(""))).collect();
        for &place in &self.rows {
            let cells = table.row_at(place);
            let name = &*cells[self.labels];
            let key = color_key(table, name);
            // A zero on the diagonal is right even if it was never worked out.
            table.refuse_uncalculated(place, |column| {
                let at = column.wrapping_sub(first);
                self.names.get(at).is_some_and(Option::is_some)
                    && (keys[at] != key || cells.get(column).is_none_or(|cell| cell.is_empty()))
            })?;
            for (at, heading) in self.headings.iter().enumerate() {
                let mut cell = cells.get(first + at).map_or("", |cell| cell);
                if self.names[at].is_none() && is_amount(cell) {
                    let fault = format!("the column {} has no row of that name", quoted(heading));
                    let cause = fault + "; add one, or remove the column";
                    return Err(table.error(table.header_place(), cause));
                }
                let Some(heading) = &self.names[at] else { continue };
                if keys[at] == key && is_blank(cell) {
                    cell = "0";
                }
                let (from, to) = match self.side_of_rows {
                    Side::From => (name, heading.as_str()),
                    Side::To => (heading.as_str(), name),
                };
                visit(Amount { attribute: None, from: Some(from), to, cell, place })?;
            }
        }
        Ok(())
    }
}

/// For each heading, the name of its row, which may be in another letter case.
fn names_of_rows(
    table: &Table<'_>,
    labels: usize,
    headings: &[String],
) -> Result<Vec<Option<String>>, InputError> {
    let (mut exact, mut loose) = (HashMap::new(), HashMap::new());
    let of_headings: HashSet<_> =
        headings.iter().map(|heading| color_key(table, heading)).collect();
    let (mut rows, mut cells) = (table.rows(), Vec::new());
    while rows.next(&mut cells)?.is_some() {
        let Some(name) = cells.get(labels).filter(|name| !name.is_empty()) else { continue };
        let key = color_key(table, name).into_owned();
        if !of_headings.contains(&*key) {
            loose.entry(loose_name(&key)).or_insert_with(|| name.to_string());
        }
        exact.entry(key).or_insert_with(|| name.to_string());
    }
    let name = |heading: &String| {
        let key = color_key(table, heading);
        exact.get(&*key).or_else(|| loose.get(&loose_name(&key))).cloned()
    };
    Ok(headings.iter().map(name).collect())
}

/// How many columns belong to the table: up to the last new color, and any that follow it directly.
fn width(names: &[Option<String>]) -> usize {
    let mut seen = HashSet::new();
    let is_new = Vec::from_iter(names.iter().map(|name| name.is_some() && seen.insert(name)));
    let past_new = is_new.iter().rposition(|&is_new| is_new).map_or(0, |last| last + 1);
    past_new + names[past_new..].iter().take_while(|name| name.is_some()).count()
}

fn is_blank(cell: &str) -> bool {
    cell.is_empty() || means_nothing(cell) || matches!(cell, "x" | "X" | "×")
}

/// The side of the rows by the corner, or else by a label above the columns.
fn side_by_header(table: &Table<'_>, corner: &str, labels: usize) -> Result<Side, InputError> {
    let cells = table.row_at(table.header_place());
    let first_filled = cells.iter().skip(labels.saturating_sub(1)).find(|cell| !cell.is_empty());
    let is_indented = first_filled.is_some_and(|cell| table.indent(cell) > 0);
    let by_corner = direction::of_corner(corner.trim(), is_indented);
    let by_corner = by_corner.map_err(|cause| table.error(table.header_place(), cause))?;
    let by_label_above = || label_above_columns(table, labels).map(Side::opposite);
    Ok(by_corner.or_else(by_label_above).unwrap_or(Side::From))
}

fn label_above_columns(table: &Table<'_>, labels: usize) -> Option<Side> {
    let (mut rows, mut cells, mut side) = (table.rows_from(0), Vec::new(), None);
    while rows.next(&mut cells).ok()?? < table.header_place() {
        if cells.iter().any(|cell| !cell.is_empty()) {
            side = cells.iter().skip(labels + 1).find_map(|cell| direction::of_label(cell));
        }
    }
    side
}
