//! Tables of any purpose: text with separators, the sheets of a workbook, and lists of records.
//!
//! A sheet or a list of records is first written out as comma-separated text, so that one parser
//! and one kind of place serve them all.

mod cells;
pub(crate) mod dates;
mod grid;
mod header;
pub(crate) mod numbers;
mod records;
#[cfg(feature = "workbook")]
pub(crate) mod typed;
#[cfg(feature = "workbook")]
mod workbook;

use std::borrow::Cow;

pub use cells::Rows;
use header::Header;
pub use header::HeaderTest;
pub(crate) use records::{LIST_MARK, cell_of_json};

use brushplan_core::{Message, ShownNumbers};

use crate::layout::{ColumnRole, TableLayout};
use crate::text::places::Numbering;
use crate::text::{InputError, Places, Warnings, decode, offset_in, quoted, trim_end};

const RECALCULATE: &str = "open the workbook in a spreadsheet, recalculate it (Ctrl+Alt+F9 in Excel, Ctrl+Shift+F9 in LibreOffice) and save it";

/// Whether `bytes` begin as the ZIP archive that holds a workbook does.
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// A text of rows, and its header.
#[derive(Clone, Debug, Default)]
pub struct Table<'a> {
    text: Cow<'a, str>,
    /// There is none if the text is the user's own.
    numbering: Option<Numbering>,
    header: Header,
    /// The sheets of the workbook, and which of them this is.
    sheets: Vec<String>,
    sheet: Option<usize>,
    filled_sheets: usize,
    /// Warnings from the workbook, each with its place.
    notes: Vec<(usize, String)>,
    pub(crate) shown_numbers: ShownNumbers,
    /// The row's place and the column of each formula that was never worked out, in rising order.
    uncalculated: Vec<(usize, usize)>,
    /// The places of the rows that the sheet hides, in rising order.
    pub(crate) hidden: Vec<usize>,
    /// The cells that are not text, by their row's place and their column, in rising order.
    #[cfg(feature = "workbook")]
    typed: Vec<((usize, usize), typed::Typed)>,
}

impl<'a> Table<'a> {
    /// Opens a text or a workbook. Unless `sheet` is given, the one whose header best passes `test`
    /// is taken.
    pub fn open(
        bytes: &'a [u8],
        sheet: Option<&str>,
        test: &HeaderTest<'_>,
    ) -> Result<Self, InputError> {
        if is_workbook(bytes) {
            #[cfg(feature = "workbook")]
            return workbook::open(bytes, sheet, test);
            #[cfg(not(feature = "workbook"))]
            return Err(InputError::new("this build reads no workbooks; save it as \"CSV UTF-8\""));
        }
        let advice = "save it from the spreadsheet as \"CSV UTF-8\" or as .xlsx, with no password";
        let text = decode(bytes, advice)?;
        if sheet.is_some() {
            return Err(InputError::new("this is not a workbook, so it has no sheets to choose"));
        }
        let header = Header::in_text(trim_end(&text), test);
        Ok(Self { text, header, ..Self::default() })
    }

    /// The cells of the header. If no row passed any of the test, this is the widest near the top.
    pub fn headings(&self) -> &[String] {
        &self.header.cells
    }

    /// What the test gave the header.
    pub fn score(&self) -> usize {
        self.header.score
    }

    pub fn header_place(&self) -> usize {
        self.header.place
    }

    /// The rows below the header, empty ones too.
    pub fn rows(&self) -> Rows<'_> {
        self.rows_from(self.header.end)
    }

    pub fn rows_from(&self, place: usize) -> Rows<'_> {
        Rows { text: trim_end(&self.text), offset: place, separator: self.header.separator }
    }

    /// The cells of a row that was read before.
    pub(crate) fn row_at(&self, place: usize) -> Vec<Cow<'_, str>> {
        let mut cells = Vec::new();
        self.rows_from(place).next(&mut cells).expect("it was read before");
        cells
    }

    #[cfg(feature = "workbook")]
    pub(crate) fn typed(&self, place: usize, column: usize) -> Option<&typed::Typed> {
        let found = self.typed.binary_search_by_key(&(place, column), |cell| cell.0);
        found.ok().map(|at| &self.typed[at].1)
    }

    /// It is a comma for a workbook and for records.
    pub(crate) fn separator(&self) -> char {
        self.header.separator.into()
    }

    pub(crate) fn error(&self, place: usize, cause: impl Into<Message>) -> InputError {
        self.places().error(place, cause)
    }

    pub fn places(&self) -> Places<'_> {
        Places { text: &self.text, numbering: self.numbering.as_ref() }
    }

    /// Starts the warnings about this table with those that opening it gave.
    pub(crate) fn warnings(&self) -> Warnings<'_> {
        let mut warnings = Warnings::new(self.places());
        self.notes.iter().for_each(|(place, note)| warnings.add(*place, note.clone()));
        if let Some(&(place, _)) = self.uncalculated.first() {
            let text = "a formula here was never worked out, but no plan rests on it";
            warnings.add(place, format!("{text}; {RECALCULATE}"));
        }
        warnings
    }

    /// Fails if the row at `place` has a formula that was never worked out in a column that `is_read`.
    pub(crate) fn refuse_uncalculated(
        &self,
        place: usize,
        is_read: impl Fn(usize) -> bool,
    ) -> Result<(), InputError> {
        let first = self.uncalculated.partition_point(|&(row, _)| row < place);
        let mut in_row = self.uncalculated[first..].iter().take_while(|&&(row, _)| row == place);
        let Some(&(_, column)) = in_row.find(|&&(_, column)| is_read(column)) else {
            return Ok(());
        };
        let under = match self.headings().get(column) {
            Some(heading) if !heading.is_empty() && place > self.header.place => {
                format!(" under {}", quoted(heading))
            }
            _ => String::new(),
        };
        let cause = format!(
            "a formula{under} was never worked out: the file holds no result for it, or 0 for every formula; {RECALCULATE}, or type the values in"
        );
        Err(self.error(place, cause))
    }

    /// Whether the user wrote the separators, so that a cell may have spilled into the next.
    pub(crate) fn is_text(&self) -> bool {
        self.numbering.is_none()
    }

    /// Whether the rows are JSON objects, which leave out what they do not need.
    pub(crate) fn is_records(&self) -> bool {
        self.numbering.is_some() && !self.is_sheet()
    }

    pub(crate) fn is_sheet(&self) -> bool {
        self.sheet.is_some()
    }

    /// How many spaces were trimmed from the start of one of this table's cells.
    #[allow(clippy::ptr_arg, reason = "only a borrowed cell lies in the text")]
    pub(crate) fn indent(&self, cell: &Cow<'_, str>) -> usize {
        let Cow::Borrowed(cell) = cell else { return 0 };
        let before = &self.text[..offset_in(&self.text, cell)];
        before.chars().rev().take_while(|c| matches!(c, ' ' | '\u{a0}')).count()
    }

    /// The sheets and the headings, with a role for each column that has one.
    pub(crate) fn layout(&self, roles: Vec<Option<ColumnRole>>) -> TableLayout {
        let (sheets, headings) = (self.sheets.clone(), self.headings().to_vec());
        TableLayout {
            sheets,
            sheet: self.sheet,
            headings,
            roles,
            filled_sheets: self.filled_sheets,
            preview: None,
        }
    }
}
