//! Reads a table of costs: one for each color, or one for each change between two colors.

mod amounts;
mod direction;
mod list;
mod shape;
mod square;

use std::borrow::Cow;

use amounts::{Amount, CostParser};
use brushplan_core::Costs;
use hashbrown::HashMap;
use shape::Shape;
use square::Square;

use crate::table::{HeaderTest, Rows, Table};
use crate::text::spelling::canonical;
use crate::text::{InputError, InputWarning, listed};

/// Takes each cost of a table in turn. None is kept as text, since there may be a million.
type Visit<'a> = dyn FnMut(Amount<'_>) -> Result<(), InputError> + 'a;

/// A square table of the most colors that a machine takes has as many.
const MOST_COSTS: usize = 1_000_000;

/// The costs in a text or a workbook, and the warnings about them.
///
/// The table has the columns `color` and `cost`, or the columns `from`, `to` and `cost`, or it is
/// square: its headings repeat the colors of its first column, and each cell is the cost from the
/// row's color to the column's, or the reverse if its corner says `To \ From`. A time like `0:15`
/// is read as minutes.
///
/// ```
/// let file = brushplan::CostFile::read(b"from;white;black\nwhite;0;2,5\nblack;30;0", None)?;
/// assert_eq!(file.into_costs().colors().collect::<Vec<_>>(), ["white", "black"]);
/// # Ok::<(), brushplan::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct CostFile {
    costs: Costs,
    warnings: Vec<InputWarning>,
}

impl CostFile {
    /// Reads a table. In a workbook it takes `sheet`, or else the first that looks like costs.
    ///
    /// # Errors
    ///
    /// If the table has none of the shapes, or a cost is missing, repeated or not a plain number.
    pub fn read(bytes: &[u8], sheet: Option<&str>) -> Result<Self, InputError> {
        let score = |cells: &[Cow<'_, str>], below: Rows<'_>| {
            Shape::of(cells, below).map_or(0, Shape::score)
        };
        let table =
            Table::open(bytes, sheet, &HeaderTest { score: &score, full: Shape::FULL_SCORE })?;
        let Some(shape) = Shape::of(table.headings(), table.rows()) else {
            let seen = match listed(table.headings()).as_str() {
                "" => "it is empty".into(),
                seen => format!("its headings are {seen}"),
            };
            return Err(InputError::new(format!(
                "a table of costs has the columns color and cost, or headings that repeat the colors of its first column; {seen}"
            )));
        };
        let mut warnings = table.warnings();
        let costs = match shape {
            Shape::Square { labels, skew } => {
                let square = Square::read(&table, labels, skew, &mut warnings)?;
                collect(&table, &|visit| square.visit(visit))?
            }
            Shape::List(list) => {
                list.judge_other_amounts(&table, &mut warnings)?;
                collect(&table, &|visit| list.visit(&table, visit))?
            }
        };
        Ok(Self { costs, warnings: warnings.finish() })
    }

    /// What was read in a way that the file's author should confirm.
    pub fn warnings(&self) -> &[InputWarning] {
        &self.warnings
    }

    /// The costs, for `Machine::costs`.
    pub fn into_costs(self) -> Costs {
        self.costs
    }
}

/// Equal for two cells that name one color.
fn color_key<'a>(table: &'a Table<'_>, name: &'a str) -> Cow<'a, str> {
    canonical(table.shown_numbers.unpadded(name))
}

/// Goes through the costs twice: to learn their decimal mark, and to read them.
fn collect(
    table: &Table<'_>,
    visit_all: &dyn Fn(&mut Visit<'_>) -> Result<(), InputError>,
) -> Result<Costs, InputError> {
    let mut parser = CostParser::new(table);
    let mut first_spellings = HashMap::<String, String>::new();
    let (mut count, mut is_from_to) = (0, false);
    visit_all(&mut |amount| {
        count += 1;
        if count > MOST_COSTS {
            let cause = format!("a table holds at most {MOST_COSTS} costs");
            return Err(table.error(amount.place, cause));
        }
        is_from_to |= amount.from.is_some();
        parser.notation.learn(amount.cell);
        for name in amount.from.into_iter().chain([amount.to]) {
            first_spellings.entry_ref(&*color_key(table, name)).or_insert_with(|| name.to_owned());
        }
        Ok(())
    })?;

    let spelling = |name: &str| first_spellings[&*color_key(table, name)].as_str();
    let colors = |amount: Amount<'_>| (amount.from.map(spelling), spelling(amount.to));
    let mut costs = Costs::empty(is_from_to);
    visit_all(&mut |amount| {
        let cost = parser.parse(amount).map_err(|cause| table.error(amount.place, cause))?;
        let (from, to) = colors(amount);
        if costs.insert(from, to, cost).is_none_or(|earlier| earlier == cost) {
            return Ok(());
        }
        let mut first = amount.place;
        visit_all(&mut |other| {
            if colors(other) == (from, to) {
                first = first.min(other.place);
            }
            Ok(())
        })?;
        let (what, first) = (amount.what(), table.places().locate(first));
        Err(table.error(amount.place, format!("{what} is also given on {first}; keep one")))
    })?;
    costs.shown_numbers = table.shown_numbers.only(costs.colors());
    Ok(costs)
}
