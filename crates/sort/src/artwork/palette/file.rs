//! Reads the threads or pens that a user owns, from a GIMP palette or a table.

use std::borrow::Cow;

use brushplan_core::printable;
use brushplan_input::{HeaderTest, InputError, Rows, Table, decode, is_workbook, letters, quoted};
use hashbrown::{HashMap, HashSet};

use super::color::{Rgb, Shade, hex, parse_color};

const MOST_COLORS: usize = 10_000;
const GIMP_HEADER: &str = "GIMP Palette";

/// The threads or pens that someone owns, for [`SortOptions::palette`](crate::SortOptions::palette).
///
/// ```
/// let pens = brushplan::Palette::read(b"name,color\nCherry,#c01030\nNavy,#102060\n")?;
/// let options = brushplan::SortOptions::new().palette(pens);
/// # Ok::<(), brushplan::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Palette {
    /// There is at least one, and no two are the same.
    pub(super) shades: Vec<Shade>,
    /// No two are the same.
    names: HashMap<Rgb, String>,
}

impl Palette {
    /// Reads a `.gpl` palette, or a table of names and colors as text or as a workbook. Of two
    /// entries with one color, the first counts.
    ///
    /// # Errors
    ///
    /// If a color cannot be read, or if there is none or more than 10,000.
    pub fn read(bytes: &[u8]) -> Result<Self, InputError> {
        let text = (!is_workbook(bytes)).then(|| decode(bytes, "save it as text in UTF-8"));
        let is_gimp = |text: &Cow<str>| {
            let start = text.trim_start().get(..GIMP_HEADER.len());
            start.is_some_and(|start| start.eq_ignore_ascii_case(GIMP_HEADER))
        };
        let entries = match text.transpose()?.filter(is_gimp) {
            Some(text) => gimp_entries(&text)?,
            None => table_entries(bytes)?,
        };
        match entries.len() {
            0 => Err(InputError::new("the palette has no colors")),
            1..=MOST_COLORS => Ok(Self::of(entries)),
            _ => Err(InputError::new(format!("a palette holds at most {MOST_COLORS} colors"))),
        }
    }

    fn of(entries: Vec<(Rgb, String)>) -> Self {
        let mut palette = Self { shades: Vec::new(), names: HashMap::new() };
        let mut taken = HashSet::new();
        for (rgb, name) in entries {
            if palette.names.contains_key(&rgb) {
                continue;
            }
            let mut name = printable(&name.split_whitespace().collect::<Vec<_>>().join(" "));
            // A name like a hex code could be taken for a color that is not in the palette.
            if name.is_empty() || name == "Untitled" || name.starts_with('#') && name.len() == 7 {
                name = hex(rgb);
            }
            while !taken.insert(name.clone()) {
                name = format!("{name} {}", hex(rgb));
            }
            palette.shades.push(Shade::of(rgb));
            palette.names.insert(rgb, name);
        }
        palette
    }

    pub(crate) fn name_of(&self, rgb: Rgb) -> Option<&str> {
        self.names.get(&rgb).map(String::as_str)
    }

    /// The first color with this name, in capitals or not.
    #[doc(hidden)]
    pub fn color_named(&self, name: &str) -> Option<Rgb> {
        let name = name.trim().to_lowercase();
        self.shades.iter().map(|shade| shade.rgb).find(|rgb| self.names[rgb].to_lowercase() == name)
    }
}

fn gimp_entries(text: &str) -> Result<Vec<(Rgb, String)>, InputError> {
    let lines = text.lines().flat_map(|line| line.split('\r')).map(str::trim).zip(1..);
    let mut entries = Vec::new();
    for (line, number) in lines.filter(|(line, _)| !line.is_empty()).skip(1) {
        if ["#", "Name:", "Columns:"].iter().any(|start| line.starts_with(start)) {
            continue;
        }
        let mut words = line.split_whitespace();
        let [Some(red), Some(green), Some(blue)] = [(); 3].map(|()| words.next()?.parse().ok())
        else {
            let cause = "does not begin with red, green and blue, each from 0 to 255";
            return Err(InputError::on_line(number, format!("{} {cause}", quoted(line))));
        };
        entries.push(([red, green, blue], words.collect::<Vec<_>>().join(" ")));
    }
    Ok(entries)
}

fn table_entries(bytes: &[u8]) -> Result<Vec<(Rgb, String)>, InputError> {
    let score = |first: &[Cow<str>], below: Rows| {
        // A title above the header is a single cell.
        let width = first.iter().filter(|cell| !cell.is_empty()).count();
        Columns::of(first, below).map_or(0, |_| width.min(2))
    };
    let table = Table::open(bytes, None, &HeaderTest::new(&score, 2))?;
    let first: Vec<Cow<str>> = table.headings().iter().map(Into::into).collect();
    let Some(columns) = Columns::of(&first, table.rows()) else {
        let cause =
            "this is not a palette; give a .gpl file, or a table with the columns name and color";
        return Err(table.places().error(table.header_place(), cause));
    };
    let is_heading = !first.iter().any(|cell| is_code(cell)) && columns.color_in(&first).is_err();
    let mut rows = if is_heading { table.rows() } else { table.rows_from(table.header_place()) };
    let (mut entries, mut cells) = (Vec::new(), Vec::new());
    while let Some(place) = rows.next(&mut cells)? {
        if cells.iter().any(|cell| !cell.is_empty()) {
            let rgb =
                columns.color_in(&cells).map_err(|cause| table.places().error(place, cause))?;
            entries.push((rgb, joined(&cells, &columns.name)));
        }
    }
    Ok(entries)
}

/// Where a table has its colors and their names.
struct Columns {
    /// One column, or one each for red, green and blue.
    color: Vec<usize>,
    /// The name, and then any catalog number.
    name: Vec<usize>,
}

impl Columns {
    /// The columns of a table that begins with `first`, which may be a header or not.
    fn of(first: &[Cow<str>], mut below: Rows) -> Option<Self> {
        let mut second = Vec::new();
        below.next(&mut second).ok()?;
        let headings: Vec<String> = first.iter().map(|cell| letters(cell)).collect();
        let headed = |words: &[&str]| {
            words.iter().find_map(|word| headings.iter().position(|heading| heading == word))
        };
        let holding = |test: fn(&str) -> bool| {
            [first, &second].into_iter().find_map(|row| row.iter().rposition(|cell| test(cell)))
        };
        let channels = [["r", "red"], ["g", "green"], ["b", "blue"]].map(|words| headed(&words));
        let color = channels.into_iter().collect::<Option<Vec<_>>>().or_else(|| {
            let column = holding(is_code)
                .or_else(|| headed(&["hex", "hexcode", "rgb", "color", "colour"]))
                .or_else(|| holding(|cell| parse_color(cell).is_some()))?;
            Some(vec![column])
        })?;
        let is_free = |column: &usize| !color.contains(column);
        let number = headed(&["number", "no", "code", "catalog"]).filter(is_free);
        let name = (headings.iter().position(|heading| heading.contains("name")).filter(is_free))
            .or_else(|| (0..first.len()).filter(is_free).find(|&column| Some(column) != number));
        Some(Self { name: name.into_iter().chain(number).collect(), color })
    }

    fn color_in(&self, cells: &[Cow<str>]) -> Result<Rgb, String> {
        let text = joined(cells, &self.color);
        // Channels must not run together into a hex code.
        let code = if self.color.len() > 1 { text.replace(' ', ",") } else { text.clone() };
        parse_color(&code).ok_or_else(|| {
            format!("{} is not a color; write one like #c01030, navy or 192 16 48", quoted(&text))
        })
    }
}

/// Whether a cell is meant as a color code. `#12` is rather a pen's number.
fn is_code(cell: &str) -> bool {
    cell.starts_with('#') && matches!(cell.len(), 4 | 7) || cell.starts_with("rgb(")
}

fn joined(cells: &[Cow<str>], columns: &[usize]) -> String {
    let cells = columns.iter().filter_map(|&column| cells.get(column));
    Vec::from_iter(cells.map(|cell| &cell[..])).join(" ")
}
