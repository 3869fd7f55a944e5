//! Opens a workbook within its limits, and chooses its sheet.

mod formulas;
mod number_format;
mod ods;
mod ods_cells;
mod ods_looks;
mod shown;
mod xlsx;
mod xlsx_parts;

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{SheetType, SheetVisible};
use zip::ZipArchive;

use super::grid::{Grid, MOST_BYTES, too_large};
use super::{HeaderTest, Table};
use crate::text::{InputError, listed, quoted};

/// A header is sought in this many sheets.
const MOST_SHEETS_TRIED: usize = 64;

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// Puts the cells of the sheet with a name into a grid.
type SheetReader<'a> = Box<dyn FnMut(&str, &mut Grid) -> Result<(), InputError> + 'a>;

/// A workbook of either format: its sheets, and the way to read one.
type Book<'a> = (Vec<calamine::Sheet>, SheetReader<'a>);

pub(super) fn open(
    bytes: &[u8],
    sheet: Option<&str>,
    test: &HeaderTest<'_>,
) -> Result<Table<'static>, InputError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    check_unpacked_size(&mut archive)?;
    let (mut sheets, mut read_sheet) = match archive.index_for_name("content.xml") {
        Some(_) => ods::open(bytes, &mut archive)?,
        None => xlsx::open(bytes, &mut archive)?,
    };
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    let names: Vec<_> = sheets.iter().map(|sheet| sheet.name.clone()).collect();
    let is_visible = |&index: &usize| sheets[index].visible == SheetVisible::Visible;
    let mut candidates: Vec<_> = (0..sheets.len()).filter(is_visible).collect();
    if let Some(wanted) = sheet {
        let alike = |name: &String| name.trim().to_lowercase() == wanted.trim().to_lowercase();
        let exact = names.iter().position(|name| name == wanted);
        candidates = vec![exact.or_else(|| names.iter().position(alike)).ok_or_else(|| {
            let (wanted, names) = (quoted(wanted), listed(&names));
            InputError::new(format!("there is no sheet {wanted}; the sheets are {names}"))
        })?];
    }
    let (mut best, mut rivals, mut unpacked) = (None::<Table<'_>>, Vec::new(), 0);
    // A sheet may show no header only because its formulas were never worked out.
    let mut unreadable = Ok(());
    let mut filled_sheets = 0;
    for &index in candidates.iter().take(MOST_SHEETS_TRIED) {
        let mut grid = Grid::default();
        read_sheet(&names[index], &mut grid)?;
        let mut table = grid.into_table(format!("sheet {}, row", quoted(&names[index])), test)?;
        table.sheet = Some(index);
        filled_sheets += usize::from(!table.text.is_empty());
        unpacked += table.text.len() as u64;
        if unpacked > MOST_BYTES {
            return Err(too_large());
        }
        if let (0, Some(&(place, _))) = (table.score(), table.uncalculated.first()) {
            unreadable = unreadable.and(table.refuse_uncalculated(place, |_| true));
        }
        let rank = |table: &Table<'_>| (table.score(), !table.headings().is_empty());
        if best.as_ref().is_none_or(|best| rank(&table) > rank(best)) {
            best = Some(table);
            rivals.clear();
        } else if best.as_ref().is_some_and(|best| best.score() == table.score()) {
            rivals.push(&names[index]);
        }
    }
    let mut table = best.ok_or_else(|| InputError::new("the workbook shows no sheet of cells"))?;
    if table.score() < test.full {
        unreadable?;
    }
    if !rivals.is_empty() {
        let note =
            format!("only this sheet is read, and not {}, with like headings", listed(rivals));
        table.notes.push((table.header.place, note));
    }
    (table.sheets, table.filled_sheets) = (names, filled_sheets);
    Ok(table)
}

/// The sizes that an archive declares give a quick refusal, but only unpacking shows the truth.
fn check_unpacked_size(archive: &mut Archive<'_>) -> Result<(), InputError> {
    if archive.decompressed_size().is_some_and(|size| size > u128::from(MOST_BYTES)) {
        return Err(too_large());
    }
    let mut left = MOST_BYTES;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let size = io::copy(&mut part.take(left + 1), &mut io::sink()).map_err(damaged)?;
        left = left.checked_sub(size).ok_or_else(too_large)?;
    }
    Ok(())
}

fn damaged(cause: impl Display) -> InputError {
    let cause = quoted(&cause.to_string());
    InputError::new(format!(
        "it cannot be read as a workbook ({cause}); save it again as .xlsx, .ods or \"CSV UTF-8\", with no password"
    ))
}
