//! Reads a table of costs: one for each color, or one for each change between two colors.

mod amounts;
mod direction;
mod list;
mod shape;
mod square;

use std::borrow::Cow;

use amounts::{Amount, CostParser};
use brushplan_core::{ANY, Costs, as_one_value, loose_name};
use hashbrown::HashMap;
use shape::Shape;
use square::Square;

use crate::table::{HeaderTest, Rows, Table};
use crate::text::spelling::{canonical, letters};
use crate::text::{InputError, InputWarning, listed, quoted};

/// Takes each cost of a table in turn. None is kept as text, since there may be a million.
type Visit<'a> = dyn FnMut(Amount<'_>) -> Result<(), InputError> + 'a;

/// A square table of the most colors that a machine takes has as many.
const MOST_COSTS: usize = 1_000_000;
const MOST_ATTRIBUTES: usize = 20;

/// The costs in a text or a workbook, and the warnings about them.
///
/// The table has the columns `color` and `cost`, or the columns `from`, `to` and `cost`, or it is
/// square: its headings repeat the colors of its first column, and each cell is the cost from the
/// row's color to the column's, or the reverse if its corner says `To \ From`. A time like `0:15`
/// is read as minutes. `*` matches any color, and a column `attribute` beside `from` and `to` gives
/// [costs by attribute](Costs::by_attribute).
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
        let table = open(bytes, sheet)?;
        let Some(shape) = Shape::of(table.headings(), table.rows()) else {
            let seen = match listed(table.headings()).as_str() {
                "" => "it is empty".into(),
                seen => format!("its headings are {seen}"),
            };
            return Err(InputError::new(format!(
                "a table of costs has the columns from, to and cost, or color and cost, or headings that repeat the colors of its first column; {seen}"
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

    /// Whether a table has the shape of from-to costs, whatever faults its cells may have.
    #[doc(hidden)]
    pub fn is_from_to(bytes: &[u8]) -> bool {
        open(bytes, None).is_ok_and(|table| match Shape::of(table.headings(), table.rows()) {
            Some(Shape::List(list)) => list.from.is_some(),
            shape => shape.is_some(),
        })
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

fn open<'a>(bytes: &'a [u8], sheet: Option<&str>) -> Result<Table<'a>, InputError> {
    let score =
        |cells: &[Cow<'_, str>], below: Rows<'_>| Shape::of(cells, below).map_or(0, Shape::score);
    let mut test = HeaderTest::new(&score, Shape::FULL_SCORE);
    test.keeps_gaps = true;
    Table::open(bytes, sheet, &test)
}

/// Equal for two cells that name one color.
fn color_key<'a>(table: &'a Table<'_>, name: &'a str) -> Cow<'a, str> {
    canonical(table.shown_numbers.unpadded(name))
}

/// One spelling for each color and attribute of a table.
#[derive(Default)]
struct Spellings {
    /// The first of each color, by its key.
    colors: HashMap<String, String>,
    /// The same where letter case and the like do not count.
    alike: HashMap<String, String>,
    /// Whether the table prices a change between two such spellings, and so means two colors.
    tells_alike_apart: bool,
    attributes: HashMap<String, String>,
}

impl Spellings {
    fn learn(&mut self, table: &Table<'_>, amount: Amount<'_>) {
        for name in amount.from.into_iter().chain([amount.to]) {
            let key = color_key(table, name);
            if !self.colors.contains_key(&*key) {
                self.colors.insert(key.to_string(), name.to_owned());
                self.alike.entry(loose_name(&key)).or_insert_with(|| name.to_owned());
            }
        }
        if self.alike.len() < self.colors.len() {
            let [from, to] =
                [amount.from.unwrap_or(""), amount.to].map(|name| color_key(table, name));
            self.tells_alike_apart |=
                amount.from.is_none() || from != to && loose_name(&from) == loose_name(&to);
        }
        if let Some(name) = amount.attribute {
            self.attributes.entry(letters(name)).or_insert_with(|| name.to_owned());
        }
    }

    /// Gives colors that are spelled alike one name, unless the table tells them apart.
    fn settle(&mut self) {
        for (key, name) in self.colors.iter_mut().filter(|_| !self.tells_alike_apart) {
            name.clone_from(&self.alike[&loose_name(key)]);
        }
    }

    /// The attribute of a cost, the color that is left, and the one that is taken.
    fn of(&self, table: &Table<'_>, amount: Amount<'_>) -> (Option<&str>, Option<&str>, &str) {
        let color = |name: &str| self.colors[&*color_key(table, name)].as_str();
        let attribute = amount.attribute.map(|name| self.attributes[&letters(name)].as_str());
        (attribute, amount.from.map(color), color(amount.to))
    }
}

/// Goes through the costs twice: to learn their names and their decimal mark, and to read them.
fn collect(
    table: &Table<'_>,
    visit_all: &dyn Fn(&mut Visit<'_>) -> Result<(), InputError>,
) -> Result<Costs, InputError> {
    let (mut parser, mut spellings) = (CostParser::new(table), Spellings::default());
    let (mut count, mut is_from_to) = (0, false);
    visit_all(&mut |amount| {
        count += 1;
        if count > MOST_COSTS || spellings.attributes.len() > MOST_ATTRIBUTES {
            let cause = format!(
                "a table holds at most {MOST_COSTS} costs and {MOST_ATTRIBUTES} attributes"
            );
            return Err(table.error(amount.place, cause));
        }
        is_from_to |= amount.from.is_some();
        parser.notation.learn(amount.cell);
        spellings.learn(table, amount);
        Ok(())
    })?;
    spellings.settle();

    let first_place = |is_wanted: &dyn Fn(Amount<'_>) -> bool| {
        let mut first = usize::MAX;
        let found = visit_all(&mut |amount| {
            if is_wanted(amount) {
                first = first.min(amount.place);
            }
            Ok(())
        });
        found.map(|()| first)
    };
    let mut costs = Costs::empty(is_from_to);
    visit_all(&mut |amount| {
        let cost = parser.parse(amount).map_err(|cause| table.error(amount.place, cause))?;
        let names @ (attribute, from, to) = spellings.of(table, amount);
        if costs.insert(attribute, from, to, cost).is_none_or(|earlier| earlier == cost) {
            return Ok(());
        }
        let first =
            table.places().locate(first_place(&|other| spellings.of(table, other) == names)?);
        Err(table
            .error(amount.place, format!("{} is also given on {first}; keep one", amount.what())))
    })?;

    if let Some((attribute, [from, to])) = costs.tie() {
        let place_of = |pair: [&str; 2]| {
            first_place(&|amount| {
                let (own, left, taken) = spellings.of(table, amount);
                own == attribute
                    && [left.unwrap_or(""), taken].map(as_one_value) == pair.map(as_one_value)
            })
        };
        let (leaving, taking) = (place_of([from, ANY])?, place_of([ANY, to])?);
        let (from, to, other) = (quoted(from), quoted(to), table.places().locate(taking));
        let cause = format!(
            "{from} to * here, and * to {to} on {other}, give the change from {from} to {to} different costs; give it a row of its own"
        );
        return Err(table.error(leaving, cause));
    }
    costs.shown_numbers = table.shown_numbers.only(costs.values());
    Ok(costs)
}
