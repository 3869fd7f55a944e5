//! A plan's rows as a workbook in .xlsx.

use std::io::{self, Write};

use brushplan_core::{Plan, TaskId};
use hashbrown::HashMap;
use rust_xlsxwriter::{
    DocProperties, ExcelDateTime, Format, FormatAlign, FormatBorder, Workbook, Worksheet, XlsxError,
};

use super::{Line, PlanRows, Step};
use crate::table::dates::iso_date;
use crate::table::typed::{Look, Typed, day_number};
use crate::tasks::TaskFile;
use crate::text::spelling::is_whole_number;

const MOST_ROWS: usize = 1_048_576;
/// A spreadsheet shows a longer number with an exponent.
const MOST_DIGITS: usize = 11;
/// In letters.
const WIDEST_COLUMN: usize = 50;

impl TaskFile<'_> {
    /// Writes what [`write_csv`](Self::write_csv) does, as a workbook in `.xlsx`.
    ///
    /// Text stays text, and the numbers and dates of a workbook keep their type and look. A column
    /// of a text file becomes numbers or dates only if all of it then looks the same.
    ///
    /// # Errors
    ///
    /// If `out` fails, if the file is not a table, or if a workbook cannot hold it.
    pub fn write_workbook(&self, plan: &Plan, mut out: impl Write) -> io::Result<()> {
        let rows = PlanRows::new(self, plan)?;
        if rows.lines.len() >= MOST_ROWS {
            return Err(io::Error::other(format!(
                "a workbook holds at most {MOST_ROWS} rows; write CSV"
            )));
        }
        out.write_all(&workbook(&rows).map_err(io::Error::other)?)
    }
}

fn workbook(rows: &PlanRows<'_>) -> Result<Vec<u8>, XlsxError> {
    let mut book = Workbook::new();
    // With a fixed date, one plan always gives the same bytes.
    book.set_properties(
        &DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1)?),
    );
    let sheet = book.add_worksheet().set_name("Plan")?;
    sheet
        .set_freeze_panes(1, 0)?
        .set_repeat_rows(0, 0)?
        .set_landscape()
        .set_print_fit_to_pages(1, 0);
    let headings = rows.headings();
    let mut writer = Writer { sheet, formats: HashMap::new(), widths: vec![0; headings.len()] };
    for (column, heading) in headings.iter().enumerate() {
        writer.write([0, column], heading, None, Emphasis::Bold)?;
    }
    let source = Source::new(rows);
    for (row, &line) in (1..).zip(&rows.lines) {
        let emphasis = match line {
            Line { step: Step::Total, .. } => Emphasis::Bold,
            Line { changeover: Some(_), .. } => Emphasis::RuleAbove,
            _ => Emphasis::None,
        };
        for (column, cell) in rows.cells(line).iter().enumerate() {
            let own = column.checked_sub(1).filter(|&own| own < source.is_typed.len());
            let is_color = rows.has_colors && column == source.is_typed.len() + 1;
            let typed = match own.zip(line.task) {
                Some((own, task)) => source.typed(task, own, cell),
                None if is_color => None,
                None => cell.parse().ok().map(|number| Typed::Number(number, Look::default())),
            };
            writer.write([row, column], cell, typed, emphasis)?;
        }
    }
    for (column, width) in (0..).zip(writer.widths) {
        sheet.set_column_width(column, (width.min(WIDEST_COLUMN) + 3) as f64)?;
    }
    book.save_to_buffer()
}

/// Tells the type of the user's own cells.
struct Source<'a> {
    rows: &'a PlanRows<'a>,
    /// For each column of a text file, whether all its cells are plain numbers or dates.
    is_typed: Vec<bool>,
}

impl<'a> Source<'a> {
    fn new(rows: &'a PlanRows<'a>) -> Self {
        let columns = &rows.own.columns;
        let mut is_typed =
            Vec::from_iter((0..columns.headings.len()).map(|at| !columns.names.contains(&at)));
        let mut source = Self { rows, is_typed: Vec::new() };
        for task in rows.problem.tasks().filter(|_| !rows.own.table.is_sheet()) {
            for (is_typed, cell) in is_typed.iter_mut().zip(rows.own.cells(task)) {
                *is_typed = *is_typed && (cell.is_empty() || source.of_text(&cell).is_some());
            }
        }
        source.is_typed = is_typed;
        source
    }

    fn typed(&self, task: TaskId, column: usize, cell: &str) -> Option<Typed> {
        if self.rows.own.table.is_sheet() {
            return self.rows.own.typed(task, column).cloned();
        }
        self.of_text(cell).filter(|_| self.is_typed[column])
    }

    fn of_text(&self, cell: &str) -> Option<Typed> {
        const DATE: &str = "yyyy-mm-dd";
        if let Some(date) = iso_date(cell).filter(|_| cell.len() == DATE.len() && cell > "1901") {
            return Some(Typed::Number(day_number(date), Look::of_code(DATE)));
        }
        let size = cell.strip_prefix('-').unwrap_or(cell);
        // Beside semicolons, a point may group thousands.
        let parts = size.split_once('.').filter(|_| self.rows.own.table.separator() != ';');
        let whole = parts.map_or(size, |parts| parts.0);
        let is_plain = is_whole_number(whole)
            && (whole == "0" || !whole.starts_with('0'))
            && parts.is_none_or(|parts| is_whole_number(parts.1))
            && size.len() <= MOST_DIGITS;
        let code = match parts {
            Some((_, fraction)) if fraction.ends_with('0') => {
                format!("0.{}", "0".repeat(fraction.len()))
            }
            _ => String::new(),
        };
        Some(Typed::Number(cell.parse().ok().filter(|_| is_plain)?, Look::of_code(&code)))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Emphasis {
    None,
    RuleAbove,
    Bold,
}

struct Writer<'a> {
    sheet: &'a mut Worksheet,
    formats: HashMap<(Look, Emphasis), Format>,
    widths: Vec<usize>,
}

impl Writer<'_> {
    fn write(
        &mut self,
        [row, column]: [usize; 2],
        text: &str,
        typed: Option<Typed>,
        emphasis: Emphasis,
    ) -> Result<(), XlsxError> {
        let look = match &typed {
            Some(Typed::Number(_, look)) => look.clone(),
            // A cell that is marked as text stays so when it is edited.
            None if !text.is_empty() => Look::of_code("@"),
            _ => Look::default(),
        };
        // A number that does not fit is shown as ####.
        let first_section = look.code.split(';').next().unwrap_or_default();
        let width = text.chars().count()
            + first_section.chars().count() / 2
            + 12 * usize::from(look.code.contains("dddd"));
        self.widths[column] = self.widths[column].max(width);
        let format = &*self
            .formats
            .entry((look, emphasis))
            .or_insert_with_key(|(look, _)| format(look, emphasis));
        let (row, column) = (row as u32, u16::try_from(column).unwrap_or(u16::MAX));
        match typed {
            Some(Typed::Number(number, _)) => {
                self.sheet.write_number_with_format(row, column, number, format)
            }
            Some(Typed::Truth(truth)) => {
                self.sheet.write_boolean_with_format(row, column, truth, format)
            }
            None => self.sheet.write_string_with_format(row, column, text, format),
        }?;
        Ok(())
    }
}

fn format(look: &Look, emphasis: Emphasis) -> Format {
    // Numbers stand under their headings, and not against the next column's text.
    let format = Format::new().set_align(FormatAlign::Left);
    let format = match look.built_in {
        Some(index) => format.set_num_format_index(index),
        None => format.set_num_format(&*look.code),
    };
    match emphasis {
        Emphasis::None => format,
        Emphasis::RuleAbove => format.set_border_top(FormatBorder::Thin),
        Emphasis::Bold => format.set_bold().set_border_top(FormatBorder::Thin),
    }
}
