//! Reads a sheet of an Excel workbook cell by cell, so that its empty space costs nothing.

use std::io::Cursor;

use calamine::{Data, Reader, Xlsx, XlsxError};
use hashbrown::HashMap;

use super::formulas::Formulas;
use super::number_format::NumberFormat;
use super::xlsx_parts::{asks_for_calculation, hidden_rows};
use super::{Archive, Book, Grid, damaged, number_format, shown};
use crate::table::typed::{self, Typed};
use crate::text::InputError;

type Opened<'a> = Xlsx<Cursor<&'a [u8]>>;

/// What a style does to a cell.
struct Look {
    /// That is how a project's outline reaches a workbook.
    indent: u8,
    format: Option<NumberFormat>,
    /// The same format, to write it again.
    as_written: typed::Look,
}

/// The look of each style, and the style of each cell that it changes.
struct Looks {
    of_style: Vec<Look>,
    style_of_cell: HashMap<(u32, u32), usize>,
}

pub(super) fn open<'a>(bytes: &'a [u8], archive: &mut Archive<'a>) -> Result<Book<'a>, InputError> {
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let sheets = book.sheets_metadata().to_vec();
    let is_stale = asks_for_calculation(archive);
    let mut archive = archive.clone();
    let read_sheet = move |name: &str, grid: &mut Grid| {
        grid.hidden = hidden_rows(&mut archive, name);
        read(&mut book, name, is_stale, grid)
    };
    Ok((sheets, Box::new(read_sheet)))
}

fn read(
    book: &mut Opened<'_>,
    name: &str,
    is_stale: bool,
    grid: &mut Grid,
) -> Result<(), InputError> {
    let looks = looks(book, name).map_err(damaged)?;
    let mut cells = book.worksheet_cells_reader(name).map_err(damaged)?;
    let mut formulas = Formulas::default();
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
        let (row, column) = (cell.pos.0.saturating_add(1), cell.pos.1);
        let value = Data::from(cell.value);
        if cell.formula.is_some() {
            formulas.add(row, column, &value);
        }
        if value == Data::Empty {
            continue;
        }
        let style = looks.style_of_cell.get(&cell.pos).copied().unwrap_or(0);
        let look = looks.of_style.get(style);
        let bare = shown::bare(&value);
        let format = look.and_then(|look| look.format.as_ref());
        let formatted = format.and_then(|format| formatted(&value, &bare, format));
        let text = formatted.as_ref().unwrap_or(&bare);
        grid.note_format(text, &bare)?;
        let as_written = || look.map(|look| look.as_written.clone()).unwrap_or_default();
        match (&value, shown::number(&value)) {
            (Data::Bool(truth), _) => grid.note_type(Typed::Truth(*truth)),
            (_, Some(number)) => grid.note_type(Typed::Number(number, as_written())),
            _ => {}
        }
        let indent = " ".repeat(look.map_or(0, |look| look.indent.into()));
        grid.push(row, column, &(indent + text))?;
    }
    drop(cells);
    formulas.note_in(grid, is_stale)?;
    let merges = book.merge_cells_by_sheet_name(name).map_err(damaged)?;
    let row = |place: (u32, u32)| place.0.saturating_add(1);
    let merges = merges.iter().map(|area| (row(area.start), row(area.end), area.start.1));
    grid.fill_down(&Vec::from_iter(merges))
}

fn looks(book: &mut Opened<'_>, name: &str) -> Result<Looks, XlsxError> {
    let mut cells = book.worksheet_cells_reader(name)?;
    let look = |style: &calamine::Style| Look {
        indent: style.alignment.as_ref().and_then(|alignment| alignment.indent).unwrap_or(0),
        format: (style.number_format.as_ref())
            .and_then(|format| NumberFormat::parse(&format.format_code)),
        as_written: style.number_format.as_ref().map(as_written).unwrap_or_default(),
    };
    let of_style: Vec<_> = cells.styles().iter().map(look).collect();
    let matters = |look: &Look| look.indent > 0 || look.as_written != typed::Look::default();
    let mut style_of_cell = HashMap::new();
    if of_style.iter().any(matters) {
        while let Some((row, column, style)) = cells.next_style_id()? {
            // A cell that is not listed has the first style.
            if matters(&of_style[style]) || matters(&of_style[0]) {
                style_of_cell.insert((row, column), style);
            }
        }
    }
    Ok(Looks { of_style, style_of_cell })
}

fn as_written(format: &calamine::NumberFormat) -> typed::Look {
    // A workbook may give an id in this range a code of its own, but these two always vary by country.
    let built_in = format.format_id.filter(|id| [14, 22].contains(id)).map(|id| id as u8);
    match &*format.format_code {
        code if code.eq_ignore_ascii_case("general") => typed::Look::default(),
        code => typed::Look { code: code.into(), built_in },
    }
}

fn formatted(value: &Data, bare: &str, format: &NumberFormat) -> Option<String> {
    match (value, format) {
        (Data::Float(number), NumberFormat::Digits(pieces)) if *number >= 0.0 => {
            let text = number_format::apply(pieces, bare);
            shown::shows_whole_value(&text, bare).then_some(text)
        }
        (_, NumberFormat::Clock(style)) => Some(shown::clock(shown::seconds(value)?, *style)),
        _ => None,
    }
}
