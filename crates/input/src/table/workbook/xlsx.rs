//! Reads a sheet of an Excel workbook cell by cell, so that its empty space costs nothing.

use std::io::{BufReader, Cursor};

use calamine::{Data, Reader, Xlsx, XlsxError};
use hashbrown::HashMap;
use quick_xml::events::Event;

use super::formulas::{Formulas, SavedResult};
use super::number_format::NumberFormat;
use super::shown::SECONDS_IN_A_DAY;
use super::{Archive, Grid, damaged, number_format, shown};
use crate::text::InputError;

pub(super) struct Book<'a> {
    pub(super) cells: Xlsx<Cursor<&'a [u8]>>,
    asks_for_calculation: bool,
}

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

impl<'a> Book<'a> {
    pub(super) fn open(bytes: &'a [u8], archive: &mut Archive<'_>) -> Result<Self, InputError> {
        let cells = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
        Ok(Self { cells, asks_for_calculation: asks_for_calculation(archive) })
    }

    pub(super) fn read(&mut self, name: &str, grid: &mut Grid) -> Result<(), InputError> {
        let looks = self.looks(name).map_err(damaged)?;
        let mut cells = self.cells.worksheet_cells_reader(name).map_err(damaged)?;
        let mut formulas = Formulas::default();
        while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
            let (row, column) = (cell.pos.0.saturating_add(1), cell.pos.1);
            let value = Data::from(cell.value);
            if cell.formula.is_some() {
                formulas.add(row, column, saved_result(&value));
            }
            if value == Data::Empty {
                continue;
            }
            let style = looks.style_of_cell.get(&cell.pos).copied().unwrap_or(0);
            let look = looks.of_style.get(style);
            let mut text = shown::bare(&value);
            let format = look.and_then(|look| look.format.as_ref());
            if let Some(formatted) = format.and_then(|format| formatted(&value, &text, format)) {
                grid.note_format(&formatted, &text)?;
                text = formatted;
            }
            let indent = " ".repeat(look.map_or(0, |look| look.indent.into()));
            grid.push(row, column, &(indent + &text))?;
        }
        drop(cells);
        formulas.note_in(grid, self.asks_for_calculation)?;
        let merges = self.cells.merge_cells_by_sheet_name(name).map_err(damaged)?;
        let merges: Vec<_> = (merges.iter())
            .map(|area| {
                (area.start.0.saturating_add(1), area.end.0.saturating_add(1), area.start.1)
            })
            .collect();
        grid.fill_down(&merges)
    }

    fn looks(&mut self, name: &str) -> Result<Looks, XlsxError> {
        let mut cells = self.cells.worksheet_cells_reader(name)?;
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
}

fn formatted(value: &Data, bare: &str, format: &NumberFormat) -> Option<String> {
    match (value, format) {
        (Data::Float(number), NumberFormat::Digits(pieces)) if *number >= 0.0 => {
            let text = number_format::apply(pieces, bare);
            shown::shows_whole_value(&text, bare).then_some(text)
        }
        (Data::DateTime(time), NumberFormat::Clock(style)) => {
            Some(shown::clock(time.as_f64() * SECONDS_IN_A_DAY, *style))
        }
        _ => None,
    }
}

fn saved_result(value: &Data) -> SavedResult {
    match value {
        Data::Empty => SavedResult::Missing,
        Data::Float(0.0) | Data::Int(0) => SavedResult::Zero,
        Data::DateTime(time) if time.as_f64() == 0.0 => SavedResult::Zero,
        Data::String(text) if text == "0" => SavedResult::Zero,
        _ => SavedResult::Other,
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
