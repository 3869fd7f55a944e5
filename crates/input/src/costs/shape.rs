//! Tells the shape of a table of costs from a row that may be its header.

use std::borrow::Cow;

use super::amounts::{is_amount, is_never};
use super::direction;
use super::list::{COST_WORDS, HeaderKind, List};
use crate::table::Rows;
use crate::text::spelling::{canonical, folded, has_word, words};

const COLOR_WORDS: &[&str] = &["color", "colour", "tool", "class", "thread", "pen", "paint"];
/// A sheet with one of these is a routing, whose minutes are the work's and not the change's.
const ROUTING_WORDS: &[&str] = &["job", "op", "operation", "wo"];

/// The colors of a square table may stand this far to the right of a label such as "From".
const LABEL_COLUMNS: usize = 4;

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
        let (cells, next) = (Vec::from_iter(cells.iter().map(S::as_ref)), next_filled(below));
        square(&cells, &next).or_else(|| headed_list(&cells)).or_else(|| two_columns(&cells, &next))
    }

    pub(super) fn score(self) -> usize {
        match self {
            Self::Square { .. } => Self::FULL_SCORE,
            Self::List(list) => list.header as usize,
        }
    }
}

fn next_filled(mut rows: Rows<'_>) -> Vec<Cow<'_, str>> {
    let mut cells = Vec::new();
    while let Ok(Some(_)) = rows.next(&mut cells) {
        let mut filled = cells.iter().filter(|cell| !cell.is_empty());
        let Some(first) = filled.next() else { continue };
        // The label of the rows may have a row to itself, as pandas writes it.
        if filled.next().is_some() || direction::of_label(first).is_none() {
            return cells;
        }
    }
    Vec::new()
}

fn square(cells: &[&str], next: &[Cow<'_, str>]) -> Option<Shape> {
    // A slip of letter case still shows the shape, and is then named by the reader.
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
        && next[0] == cells[0]
        && next[1..].iter().any(is_cost)
    {
        return Some(Shape::Square { labels: 0, skew: 1 });
    }
    // Among numbered colors, a row of costs could pass for a header but for its corner.
    let fits = |&labels: &usize| {
        !is_amount(cells[labels])
            && heads(&next[labels], &cells[labels + 1..])
            && next[labels + 1..].iter().any(is_cost)
    };
    let labels = (0..LABEL_COLUMNS.min(cells.len()).min(next.len())).find(fits)?;
    Some(Shape::Square { labels, skew: 0 })
}

fn headed_list(cells: &[&str]) -> Option<Shape> {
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
    Some(Shape::List(List { from, to, cost, header }))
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
    Some(Shape::List(List { from: None, to, cost, header }))
}
