//! Tells the shape of a table of costs from a row that may be its header.

use std::borrow::Cow;
use std::ops::Range;

use super::amounts::{is_amount, is_never};
use super::direction;
use super::list::{COST_WORDS, HeaderKind, List};
use crate::table::Rows;
use crate::text::spelling::{canonical, folded, has_word, letters, words};

const COLOR_WORDS: &[&str] = &["color", "colour", "tool", "class", "thread", "pen", "paint"];
const ATTRIBUTE: &[&str] =
    &["attribute", "attributes", "feature", "property", "characteristic", "attribut", "merkmal"];
/// A sheet with one of these is a routing, whose minutes are the work's and not the change's.
const ROUTING_WORDS: &[&str] = &["job", "op", "operation", "wo"];

/// The colors of a square table may stand this far to the right of a label such as "From".
const LABEL_COLUMNS: usize = 4;
/// Or this far, behind another table.
const COLUMNS_BESIDE: usize = 50;
/// A square table is told by one of this many rows, since the first may head a group or be misspelt.
const TELLING_ROWS: usize = 4;

#[derive(Clone, Copy)]
pub(super) enum Shape {
    /// `labels` is the column of the rows' colors. `skew` is 1 if the header has no corner cell.
    Square {
        labels: usize,
        skew: usize,
    },
    List(List),
}

impl Shape {
    pub(super) const FULL_SCORE: usize = HeaderKind::Known as usize;

    pub(super) fn of<S: AsRef<str>>(cells: &[S], below: Rows<'_>) -> Option<Self> {
        let cells = Vec::from_iter(cells.iter().map(S::as_ref));
        let mut below = below;
        let rows =
            Vec::from_iter(std::iter::from_fn(|| next_filled(&mut below)).take(TELLING_ROWS));
        let first = rows.first().map_or(&[][..], Vec::as_slice);
        square(&cells, first, &[])
            .or_else(|| list_among_others(&cells))
            .or_else(|| headed_list(&cells).map(Shape::List))
            .or_else(|| (1..rows.len()).find_map(|at| square(&cells, &rows[at], &rows[..at])))
            .or_else(|| two_columns(&cells, first))
    }

    pub(super) fn score(self) -> usize {
        match self {
            Self::Square { .. } => Self::FULL_SCORE,
            Self::List(list) => list.header as usize,
        }
    }
}

fn next_filled<'a>(rows: &mut Rows<'a>) -> Option<Vec<Cow<'a, str>>> {
    let mut cells = Vec::new();
    while let Ok(Some(_)) = rows.next(&mut cells) {
        let mut filled = cells.iter().filter(|cell| !cell.is_empty());
        let Some(first) = filled.next() else { continue };
        // The label of the rows may have a row to itself, as pandas writes it.
        if filled.next().is_some() || direction::of_label(first).is_none() {
            return Some(cells);
        }
    }
    None
}

/// `next` is a row below `cells`, and `between` are those that were passed over.
fn square(cells: &[&str], next: &[Cow<'_, str>], between: &[Vec<Cow<'_, str>>]) -> Option<Shape> {
    let heads = |label: &str, headings: &[&str]| {
        let (number, label) = (label.parse::<f64>(), folded(&canonical(label)));
        let is_alike = |heading: &&str| {
            folded(heading) == label || (number.is_ok() && heading.parse() == number)
        };
        !label.is_empty() && headings.iter().any(is_alike)
    };
    let is_cost = |cell: &Cow<'_, str>| is_amount(cell) || is_never(cell);
    if next.len() == cells.len() + 1
        && cells.len() > 1
        && folded(&next[0]) == folded(cells[0])
        && next[1..].iter().any(is_cost)
    {
        return Some(Shape::Square { labels: 0, skew: 1 });
    }
    let reach = |labels: usize| {
        if labels < LABEL_COLUMNS { usize::MAX } else { labels + 2 + between.len() }
    };
    // Among numbered colors, a row of costs could pass for a header but for its corner.
    let fits = |&labels: &usize| {
        !is_amount(cells[labels])
            && heads(&next[labels], &cells[labels + 1..cells.len().min(reach(labels))])
            // Otherwise that row is the header, and this one only names groups.
            && !between.iter().flatten().any(|cell| heads(&next[labels], &[cell]))
            && next[labels + 1..].iter().any(is_cost)
    };
    let labels = (0..COLUMNS_BESIDE.min(cells.len()).min(next.len())).find(fits)?;
    Some(Shape::Square { labels, skew: 0 })
}

/// The list that stands beside other tables, with an empty column between them.
fn list_among_others(cells: &[&str]) -> Option<Shape> {
    let mut tables = Vec::new();
    let mut start = 0;
    for headings in cells.split(|cell| cell.is_empty()) {
        if headings.len() > 1 {
            tables.push(start..start + headings.len());
        }
        start += headings.len() + 1;
    }
    let alone = |columns: &Range<usize>| {
        let cell = |(at, &cell)| if columns.contains(&at) { cell } else { "" };
        headed_list(&Vec::from_iter(cells.iter().enumerate().map(cell)))
    };
    let lists = tables.iter().filter(|_| tables.len() > 1).filter_map(alone);
    // The first of the best is taken.
    lists
        .min_by_key(|list| (list.from.is_none(), list.header != HeaderKind::Known))
        .map(Shape::List)
}

fn headed_list(cells: &[&str]) -> Option<List> {
    let headings: Vec<_> = cells.iter().map(|cell| words(cell)).collect();
    let with = |wanted| Vec::from_iter((0..cells.len()).filter(|&at| has_word(cells[at], wanted)));
    let only = |columns: Vec<usize>| (columns.len() == 1).then(|| columns[0]);
    let costs = COST_WORDS.map(with).into_iter().find(|columns| !columns.is_empty())?;
    let ours = costs.iter().copied().filter(|&at| headings[at] == ["cost"]).collect();
    let cost = only(ours).or(only(costs))?;
    let besides_cost = |wanted| Vec::from_iter(with(wanted).into_iter().filter(|&at| at != cost));
    let (from, to) = match (only(besides_cost(&["from"])), only(besides_cost(&["to"]))) {
        (Some(from), Some(to)) if from != to => (Some(from), to),
        _ => {
            let bare = |at: &usize| headings[*at].len() == 1;
            let colors = besides_cost(COLOR_WORDS);
            (None, only(colors.iter().copied().filter(bare).collect()).or(only(colors))?)
        }
    };
    let header = if besides_cost(ROUTING_WORDS).is_empty() {
        HeaderKind::Known
    } else {
        HeaderKind::Routing
    };
    let attribute = cells.iter().position(|cell| ATTRIBUTE.contains(&letters(cell).as_str()));
    Some(List { attribute: attribute.filter(|_| from.is_some()), from, to, cost, header })
}

fn two_columns(cells: &[&str], next: &[Cow<'_, str>]) -> Option<Shape> {
    fn filled<S: AsRef<str>>(cells: &[S]) -> Vec<usize> {
        (0..cells.len()).filter(|&at| !cells[at].as_ref().is_empty()).collect()
    }
    let [to, cost] = filled(cells)[..] else { return None };
    let goes_on = filled(next) == [to, cost] && is_amount(&next[cost]);
    let header = match is_amount(cells[cost]) {
        true if goes_on || next.is_empty() => HeaderKind::None,
        // A mistyped cost above good ones is no header.
        false if goes_on && !cells[cost].starts_with(|c: char| c.is_ascii_digit()) => {
            HeaderKind::Unknown
        }
        _ => return None,
    };
    Some(Shape::List(List { attribute: None, from: None, to, cost, header }))
}
