//! Collects scattered cells, and writes them out as a table. Rows and columns that are empty take
//! no room, so a stray cell far from the others costs nothing.

use std::ops::Range;

use brushplan_core::{Names, ShownNumbers};

use super::header::{Header, HeaderTest, TOP_LINES};
#[cfg(feature = "workbook")]
use super::typed::Typed;
use super::{Rows, Table};
use crate::text::InputError;
use crate::text::places::Numbering;

/// The most text that a sheet or a list of records may come to, and a workbook may unpack to.
pub(super) const MOST_BYTES: u64 = 512 << 20;

/// The most columns in use. A spreadsheet has as many.
const MOST_COLUMNS: usize = 16_384;

pub(super) fn too_large() -> InputError {
    InputError::new(format!("unpacked, it is over the limit of {} MiB", MOST_BYTES >> 20))
}

#[derive(Clone, Copy)]
struct Cell {
    /// The number that messages give.
    row: u32,
    column: u32,
    /// Its place among the texts, which merged cells share.
    text: u32,
}

#[derive(Default)]
pub(super) struct Grid {
    cells: Vec<Cell>,
    texts: Names,
    bytes: u64,
    shown_numbers: ShownNumbers,
    /// The rows and columns of the formulas that were never worked out.
    uncalculated: Vec<(u32, u32)>,
    /// The numbers of the hidden rows, in rising order.
    pub(super) hidden: Vec<Range<u32>>,
    /// What some texts stand for, by their places among the texts, in rising order.
    #[cfg(feature = "workbook")]
    typed: Vec<(u32, Typed)>,
}

impl Grid {
    pub(super) fn push(&mut self, row: u32, column: u32, text: &str) -> Result<(), InputError> {
        if text.is_empty() {
            return Ok(());
        }
        self.charge(text.len())?;
        self.cells.push(Cell { row, column, text: self.texts.len() as u32 });
        self.texts.push(text);
        Ok(())
    }

    /// Notes what the next text stands for.
    #[cfg(feature = "workbook")]
    pub(super) fn note_type(&mut self, typed: Typed) {
        self.typed.push((self.texts.len() as u32, typed));
    }

    /// Notes that a format makes the number `bare` look like `shown`.
    #[cfg(feature = "workbook")]
    pub(super) fn note_format(&mut self, shown: &str, bare: &str) -> Result<(), InputError> {
        if shown != bare && self.shown_numbers.behind(shown).is_none() {
            self.charge(shown.len() + bare.len() + 2 * size_of::<String>())?;
            self.shown_numbers.insert(shown, bare);
        }
        Ok(())
    }

    /// Notes a formula that was never worked out. A space keeps its row, if that holds nothing else.
    #[cfg(feature = "workbook")]
    pub(super) fn note_uncalculated(&mut self, row: u32, column: u32) -> Result<(), InputError> {
        self.uncalculated.push((row, column));
        self.push(row, column, " ")
    }

    fn charge(&mut self, bytes: usize) -> Result<(), InputError> {
        self.bytes += (bytes + size_of::<Cell>()) as u64;
        if self.bytes > MOST_BYTES { Err(too_large()) } else { Ok(()) }
    }

    fn sort(&mut self) {
        self.cells.sort_by_key(|cell| (cell.row, cell.column));
        self.cells.dedup_by_key(|cell| (cell.row, cell.column));
    }

    /// Repeats the text of each merged cell in the rows that it covers, as a job's name covers its
    /// operations. A merge is its first row, its last row and its first column.
    #[cfg(feature = "workbook")]
    pub(super) fn fill_down(&mut self, merges: &[(u32, u32, u32)]) -> Result<(), InputError> {
        self.sort();
        let own = self.cells.len();
        let mut rows: Vec<u32> = self.cells.iter().map(|cell| cell.row).collect();
        rows.dedup();
        for &(top, bottom, column) in merges {
            let found =
                self.cells[..own].binary_search_by_key(&(top, column), |at| (at.row, at.column));
            let Ok(first) = found.map(|place| self.cells[place]) else { continue };
            let below = &rows[rows.partition_point(|&row| row <= top)..];
            for &row in below.iter().take_while(|&&row| row <= bottom) {
                self.charge(self.texts.get(first.text as usize).len())?;
                self.cells.push(Cell { row, ..first });
            }
        }
        Ok(())
    }

    /// `noun` comes before a row's number in messages.
    pub(super) fn into_table(
        mut self,
        noun: String,
        test: &HeaderTest<'_>,
    ) -> Result<Table<'static>, InputError> {
        self.sort();
        let used: hashbrown::HashSet<u32> = self.cells.iter().map(|cell| cell.column).collect();
        let mut columns = Vec::from_iter(used);
        columns.sort_unstable();
        if columns.len() > MOST_COLUMNS {
            return Err(InputError::new(format!("a table holds at most {MOST_COLUMNS} columns")));
        }
        if test.keeps_gaps {
            let gaps = columns.windows(2).filter(|pair| pair[1] - pair[0] > 1);
            columns.extend(Vec::from_iter(gaps.map(|pair| pair[0] + 1)));
            columns.sort_unstable();
        }
        let position = |cell: &Cell| columns.partition_point(|&column| column < cell.column);
        let by_row = || self.cells.chunk_by(|one, other| one.row == other.row);
        let commas: u64 = by_row().map(|row| position(&row[row.len() - 1]) as u64).sum();
        if self.bytes + commas > MOST_BYTES {
            return Err(too_large());
        }
        self.uncalculated.sort_unstable();
        let (mut text, mut rows, mut uncalculated) = (String::new(), Vec::new(), Vec::new());
        let mut table = Table::default();
        for row in by_row() {
            let place = text.len();
            let hidden =
                self.hidden.get(self.hidden.partition_point(|rows| rows.end <= row[0].row));
            if hidden.is_some_and(|rows| rows.contains(&row[0].row)) {
                table.hidden.push(place);
            }
            rows.push((place, row[0].row as usize));
            let mut written = 0;
            for cell in row {
                text.extend((written..position(cell)).map(|_| ','));
                written = position(cell);
                if self.uncalculated.binary_search(&(cell.row, cell.column)).is_ok() {
                    uncalculated.push((place, written));
                }
                #[cfg(feature = "workbook")]
                if let Ok(at) = self.typed.binary_search_by_key(&cell.text, |typed| typed.0) {
                    table.typed.push(((place, written), self.typed[at].1.clone()));
                }
                text.extend(["\"", &self.texts.get(cell.text as usize).replace('"', "\"\""), "\""]);
            }
            text.push('\n');
        }
        let from = |&(offset, _): &(usize, usize)| Rows { text: &text, offset, separator: b',' };
        let header = Header::among(
            rows.iter().take(TOP_LINES).filter(|row| test.allows(|| row.1)).map(from),
            test,
        );
        let table = Table { text: text.into(), header, uncalculated, ..table };
        let numbering = Some(Numbering { noun, rows });
        Ok(Table { numbering, shown_numbers: self.shown_numbers, ..table })
    }
}
