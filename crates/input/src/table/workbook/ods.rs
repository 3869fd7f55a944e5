//! Reads a sheet of an OpenDocument workbook.
//!
//! calamine expands every repeated row and cell of every sheet as it opens the file, and does not
//! tell of merged cells. So a first pass measures what it would allocate, and notes the merges
//! and the details of cells.

use std::io::{BufReader, Cursor};

use calamine::{Data, Ods, Range, Reader};
use hashbrown::HashMap;
use quick_xml::events::{BytesStart, Event};

use super::formulas::Formulas;
use super::ods_cells::{CellDetails, formatted};
use super::{Archive, Book, Grid, MOST_BYTES, damaged, ods_looks, shown, too_large};
use crate::table::typed::{Look, Typed};
use crate::text::InputError;

/// The most cells in the rectangles around the filled cells of all sheets.
const MOST_CELLS: u64 = 10_000_000;

/// What the first pass finds in a sheet.
#[derive(Default)]
struct Sheet {
    /// The first row, the last row and the first column of each merged cell.
    merges: Vec<(u32, u32, u32)>,
    details: Vec<CellDetails>,
    hidden: Vec<std::ops::Range<u32>>,
}

pub(super) fn open<'a>(bytes: &'a [u8], archive: &mut Archive<'_>) -> Result<Book<'a>, InputError> {
    let measured = measure(archive)?;
    let mut book = Ods::new(Cursor::new(bytes)).map_err(damaged)?;
    let sheets = book.sheets_metadata().to_vec();
    let read_sheet = move |name: &str, grid: &mut Grid| {
        let range = book.worksheet_range(name).map_err(damaged)?;
        let index = book.sheets_metadata().iter().position(|sheet| sheet.name == name);
        read(&range, index.and_then(|index| measured.get(index)).unwrap_or(&Sheet::default()), grid)
    };
    Ok((sheets, Box::new(read_sheet)))
}

fn read(range: &Range<Data>, sheet: &Sheet, grid: &mut Grid) -> Result<(), InputError> {
    let (mut formulas, mut shown_in) = (Formulas::default(), HashMap::new());
    // LibreOffice saves an empty result as a paragraph, with no type.
    let empty_text = Data::String(String::new());
    for cell in &sheet.details {
        let no_value = if cell.has_paragraph { &empty_text } else { &Data::Empty };
        for row in cell.rows.clone() {
            for column in cell.columns.clone() {
                shown_in.insert((row, column), cell.shown.trim());
                if cell.has_formula {
                    let value = range.get_value((row.saturating_sub(1), column));
                    let value = value.filter(|&value| *value != Data::Empty);
                    formulas.add(row, column, value.unwrap_or(no_value));
                }
            }
        }
    }
    let mut looks = HashMap::<String, Look>::new();
    let (top, left) = range.start().unwrap_or_default();
    for (row, column, value) in range.used_cells() {
        let (row, column) = (top + row as u32 + 1, left + column as u32);
        let bare = shown::bare(value);
        let shown = shown_in.get(&(row, column)).copied().unwrap_or_default();
        let formatted = formatted(value, &bare, shown);
        let text = formatted.as_ref().unwrap_or(&bare);
        grid.note_format(text, &bare)?;
        match (value, shown::number(value)) {
            (Data::Bool(truth), _) => grid.note_type(Typed::Truth(*truth)),
            (_, Some(number)) => {
                let code = ods_looks::code(value, shown);
                let look = looks.entry_ref(&*code).or_insert_with(|| Look::of_code(&code));
                grid.note_type(Typed::Number(number, look.clone()));
            }
            _ => {}
        }
        grid.push(row, column, text)?;
    }
    grid.hidden.clone_from(&sheet.hidden);
    formulas.note_in(grid, false)?;
    grid.fill_down(&sheet.merges)
}

/// How far the first pass has come, and what it has counted.
#[derive(Default)]
struct Extent {
    sheets: Vec<Sheet>,
    /// The rows and columns passed, with the current ones.
    rows: u64,
    columns: u64,
    /// How often the current row and the current cell are repeated.
    row_repeats: u64,
    cell_repeats: u64,
    /// The last row and column of this sheet with a filled cell.
    filled: (u64, u64),
    /// The cells of the earlier sheets' rectangles.
    earlier_cells: u64,
    /// The cells that are stored, empty or not, before rows are repeated.
    stored_cells: u64,
    bytes: u64,
}

fn measure(archive: &mut Archive<'_>) -> Result<Vec<Sheet>, InputError> {
    let content = archive.by_name("content.xml").map_err(damaged)?;
    let mut parser = quick_xml::Reader::from_reader(BufReader::new(content));
    let (mut extent, mut buffer) = (Extent::default(), Vec::new());
    let mut open_cell = None::<CellDetails>;
    loop {
        let event = parser.read_event_into(&mut buffer).map_err(damaged)?;
        if let Some(cell) = open_cell.take_if(|cell| cell.take(&event)) {
            extent.keep(cell);
        }
        match &event {
            Event::Start(element) => open_cell = extent.enter(element).or(open_cell),
            Event::Empty(element) => {
                extent.enter(element).into_iter().for_each(|cell| extent.keep(cell))
            }
            Event::Eof => return Ok(extent.sheets),
            _ => {}
        }
        extent.add_bytes(buffer.len() as u64);
        buffer.clear();
        extent.check()?;
    }
}

/// A count in an attribute. No sheet has more rows or columns than the cap.
fn count(element: &BytesStart<'_>, name: &str) -> u64 {
    let value = element.try_get_attribute(name).ok().flatten();
    value.map_or(1, |attribute| attribute.value.parse().unwrap_or(u64::MAX).clamp(1, 1 << 21))
}

impl Extent {
    /// Gives the details of the element, if it is a cell that has any.
    fn enter(&mut self, element: &BytesStart<'_>) -> Option<CellDetails> {
        match element.name().0 {
            "table:table" => {
                self.earlier_cells += self.filled.0 * self.filled.1;
                (self.rows, self.filled) = (0, (0, 0));
                self.sheets.push(Sheet::default());
            }
            "table:table-row" => {
                self.row_repeats = count(element, "table:number-rows-repeated");
                self.rows += self.row_repeats;
                let visibility = element.try_get_attribute("table:visibility").ok().flatten();
                if let Some(sheet) = self.sheets.last_mut()
                    && visibility.is_some_and(|own| own.value != "visible")
                {
                    sheet
                        .hidden
                        .push((self.rows + 1 - self.row_repeats) as u32..(self.rows + 1) as u32);
                }
                (self.columns, self.cell_repeats) = (0, 0);
            }
            "table:table-cell" | "table:covered-table-cell" => return self.enter_cell(element),
            "text:s" => self.add_bytes(count(element, "text:c")),
            _ => {}
        }
        None
    }

    fn enter_cell(&mut self, element: &BytesStart<'_>) -> Option<CellDetails> {
        // A run of empty cells is stored only if another cell follows it.
        self.stored_cells += self.cell_repeats;
        let (row, column) = (self.rows, self.columns);
        self.cell_repeats = count(element, "table:number-columns-repeated");
        self.columns += self.cell_repeats;
        let holds_value = |key: &str| key.starts_with("office:") || key == "table:formula";
        if element.attributes().with_checks(false).flatten().any(|at| holds_value(at.key.0)) {
            self.filled = (self.rows, self.filled.1.max(self.columns));
        }
        let height = count(element, "table:number-rows-spanned");
        if let Some(sheet) = self.sheets.last_mut().filter(|_| height > 1) {
            sheet.merges.push((row as u32, (row + height - 1) as u32, column as u32));
        }
        // Rows count from 1, and columns from 0.
        let mut cell = CellDetails::begin(element)?;
        cell.rows = (row + 1).saturating_sub(self.row_repeats) as u32..(row + 1) as u32;
        cell.columns = column as u32..self.columns as u32;
        Some(cell)
    }

    fn keep(&mut self, cell: CellDetails) {
        if let Some(sheet) = self.sheets.last_mut().filter(|_| cell.is_worth_keeping()) {
            sheet.details.push(cell);
        }
    }

    /// Counts text as often as it is repeated, if it belongs to a filled cell.
    fn add_bytes(&mut self, bytes: u64) {
        if self.filled.0 == self.rows && self.filled.1 >= self.columns {
            let repeats = self.row_repeats * self.cell_repeats;
            self.bytes = self.bytes.saturating_add(bytes.saturating_mul(repeats));
        }
    }

    fn check(&self) -> Result<(), InputError> {
        let (rows, columns) = self.filled;
        let cells = self.earlier_cells.saturating_add(rows.saturating_mul(columns));
        if cells.max(self.stored_cells) > MOST_CELLS {
            return Err(InputError::new(format!(
                "sheet {} reaches row {rows} and column {columns}, which is past the limit of {MOST_CELLS} cells in an .ods file; delete the far cells, or save it as .xlsx",
                self.sheets.len()
            )));
        }
        if self.bytes > MOST_BYTES { Err(too_large()) } else { Ok(()) }
    }
}
