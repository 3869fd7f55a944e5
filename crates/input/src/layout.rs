//! What a front end needs to let the user say which column is which.

/// The sheets and headings of a table, and what each column was taken for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableLayout {
    pub(crate) sheets: Vec<String>,
    pub(crate) sheet: Option<usize>,
    pub(crate) headings: Vec<String>,
    pub(crate) roles: Vec<Option<ColumnRole>>,
    /// How many of the sheets have any cells.
    #[doc(hidden)]
    pub filled_sheets: usize,
    /// It is there if [`ReadOptions::with_preview`](crate::ReadOptions::with_preview) asked for it.
    #[doc(hidden)]
    pub preview: Option<Preview>,
}

/// As much of a table as a user needs to point at its headings, and to choose among its rows.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Preview {
    /// The first rows that are not empty, each with the number that the user knows it by.
    pub(crate) rows: Vec<(usize, Vec<String>)>,
    pub(crate) header_row: usize,
    pub(crate) columns: Vec<ColumnPreview>,
    pub(crate) has_hidden_rows: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub(crate) struct ColumnPreview {
    /// Its different cells, unless they are too many to choose from.
    pub values: Option<Vec<String>>,
    /// Whether its cells have digits, and so may be dates or numbers.
    pub has_digits: bool,
    /// Whether its heading is like `Due` or `Priority`.
    pub may_rank: bool,
    /// Whether its heading is like `Status` or `Machine`.
    pub may_select: bool,
}

/// What a column of a table of tasks is taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ColumnRole {
    /// The task's own name.
    Id,
    /// What must be loaded.
    Color,
    /// The tasks that come first.
    After,
    /// The tasks that need an earlier pick-up.
    StrictlyAfter,
    /// The tasks that wait for this one.
    Before,
    /// The job whose rows form a chain.
    Job,
    /// The numbers that order a chain.
    Step,
    /// The levels or codes that put rows under summary rows.
    Outline,
}

impl TableLayout {
    /// The names of a workbook's sheets. Other tables have none.
    pub fn sheets(&self) -> &[String] {
        &self.sheets
    }

    /// The name of the sheet that was read.
    pub fn sheet(&self) -> Option<&str> {
        self.sheet.map(|index| self.sheets[index].as_str())
    }

    /// The heading of each column. Some may be empty or repeated.
    pub fn headings(&self) -> &[String] {
        &self.headings
    }

    /// What the column at this place among the headings was taken for, if anything.
    pub fn role(&self, column: usize) -> Option<ColumnRole> {
        self.roles.get(column).copied().flatten()
    }
}
