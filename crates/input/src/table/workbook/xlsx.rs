//! Reads a sheet of an Excel workbook cell by cell, so that its empty space costs nothing.

use std::io::{BufReader, Cursor};

use calamine::{Data, Reader, Xlsx, XlsxError};
use hashbrown::HashMap;
use quick_xml::events::Event;

use super::formulas::Formulas;
use super::number_format::NumberFormat;
use super::{Archive, Book, Grid, damaged, number_format, shown};
use crate::text::InputError;

type Opened<'a> = Xlsx<Cursor<&'a [u8]>>;

/// What a style does to the text of a cell.
struct Look {
    /// That is how a project's outline reaches a workbook.
    indent: u8,
    format: Option<NumberFormat>,
}

/// The look of each style, and the style of each cell whose text it changes.
struct Looks {
    of_style: Vec<Look>,
    style_of_cell: HashMap<(u32, u32), usize>,
}

pub(super) fn open<'a>(bytes: &'a [u8], archive: &mut Archive<'_>) -> Result<Book<'a>, InputError> {
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let sheets = book.sheets_metadata().to_vec();
    let is_stale = asks_for_calculation(archive);
    Ok((sheets, Box::new(move |name, grid| read(&mut book, name, is_stale, grid))))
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
    };
    let of_style: Vec<_> = cells.styles().iter().map(look).collect();
    let changes_text = |look: &Look| look.indent > 0 || look.format.is_some();
    let mut style_of_cell = HashMap::new();
    if of_style.iter().any(changes_text) {
        while let Some((row, column, style)) = cells.next_style_id()? {
            // A cell that is not listed has the first style.
            if changes_text(&of_style[style]) || changes_text(&of_style[0]) {
                style_of_cell.insert((row, column), style);
            }
        }
    }
    Ok(Looks { of_style, style_of_cell })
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

/// Whether the program that wrote the workbook left its formulas to the one that opens it.
fn asks_for_calculation(archive: &mut Archive<'_>) -> bool {
    let Ok(part) = archive.by_name("xl/workbook.xml") else { return false };
    let mut parser = quick_xml::Reader::from_reader(BufReader::new(part));
    let mut buffer = Vec::new();
    loop {
        match parser.read_event_into(&mut buffer) {
            Ok(Event::Start(element) | Event::Empty(element)) => {
                if let Ok(Some(wish)) = element.try_get_attribute("fullCalcOnLoad") {
                    return matches!(&*wish.value, "1" | "true");
                }
            }
            Ok(Event::Eof) | Err(_) => return false,
            Ok(_) => {}
        }
        buffer.clear();
    }
}
