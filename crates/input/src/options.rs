//! How a file of tasks is to be read.

use brushplan_core::{Costs, Setting};

/// The kinds of file that hold problems.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputKind {
    /// Boards in the judge's format.
    Board,
    /// An object with the key `tasks`, or a list of records that is read as a table.
    Json,
    /// A table: text with separators, or a workbook in `.xlsx` or `.ods`.
    Table,
    /// A word on each line. The plan is a shortest common supersequence.
    Words,
    /// Sequences in FASTA, in which `a` and `A` are one letter.
    Fasta,
}

/// The kind of a file, and which of a table's columns is which.
///
/// Letter case, spaces and punctuation in headings do not matter, and a heading that is repeated
/// means all its columns.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ReadOptions {
    pub(crate) kind: Option<InputKind>,
    pub(crate) sheet: Option<String>,
    pub(crate) id_column: Option<String>,
    pub(crate) color_column: Option<String>,
    pub(crate) after_columns: Vec<String>,
    pub(crate) chain_by: Option<String>,
    pub(crate) step_column: Option<String>,
    pub(crate) either: Option<String>,
    pub(crate) header_row: Option<usize>,
    pub(crate) conditions: Vec<String>,
    pub(crate) firsts: Vec<String>,
    pub(crate) attributes: Vec<String>,
    pub(crate) wants_preview: bool,
}

impl ReadOptions {
    /// The kind follows the file's name, and the columns follow their headings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads the file as `kind`, whatever its name.
    #[must_use]
    pub fn kind(self, kind: InputKind) -> Self {
        Self { kind: Some(kind), ..self }
    }

    /// Reads this sheet of a workbook, and not the first that has the headings of tasks.
    #[must_use]
    pub fn sheet(self, name: &str) -> Self {
        Self { sheet: Some(name.into()), ..self }
    }

    /// The heading of the ids.
    #[must_use]
    pub fn id_column(self, heading: &str) -> Self {
        Self { id_column: Some(heading.into()), ..self }
    }

    /// The heading of the colors. Its cells are taken as they stand, even if they look like lists.
    #[must_use]
    pub fn color_column(self, heading: &str) -> Self {
        Self { color_column: Some(heading.into()), ..self }
    }

    /// The heading of the tasks that come first. Each call adds one. With `"none"`, a column that
    /// only looks like rules or operation numbers is set aside.
    #[must_use]
    pub fn after_column(mut self, heading: &str) -> Self {
        self.after_columns.push(heading.into());
        self
    }

    /// Rows that have the same job under this heading form a chain. It follows a column like
    /// `Op No` if there is one, and otherwise the file's order.
    #[must_use]
    pub fn chain_by(self, heading: &str) -> Self {
        Self { chain_by: Some(heading.into()), ..self }
    }

    /// The chains of [`Self::chain_by`] follow the numbers under this heading, or with `"none"` the
    /// order of the rows.
    #[must_use]
    pub fn step_column(self, heading: &str) -> Self {
        Self { step_column: Some(heading.into()), ..self }
    }

    /// `separator` stands between the colors of a task that any one of them will do for.
    #[must_use]
    pub fn either(self, separator: &str) -> Self {
        Self { either: Some(separator.into()), ..self }
    }

    /// The headings stand in this line or row, counted from 1, and are not looked for.
    #[must_use]
    pub fn header_row(self, number: usize) -> Self {
        Self { header_row: Some(number), ..self }
    }

    /// Takes only the rows that meet `condition`, like `Status=Open` or `Status!=Done`.
    ///
    /// Every condition must hold, but of several with `=` on one column, one is enough. A rule on a
    /// row that is left out is met, and a job's chain runs on through it.
    #[must_use]
    pub fn rows_where(mut self, condition: &str) -> Self {
        self.conditions.push(condition.into());
        self
    }

    /// With a condition like `Priority=urgent`, those rows come before all others. With a heading
    /// like `Due`, rows come in the order of its dates or numbers, and empty cells last.
    ///
    /// A row that an earlier one waits for moves up with it. Each further call orders the rows that
    /// the earlier ones leave equal.
    #[must_use]
    pub fn first(mut self, key: &str) -> Self {
        self.firsts.push(key.into());
        self
    }

    /// If `costs` are [by attribute](Costs::by_attribute), a task's color is made of those columns.
    #[must_use]
    pub fn attributes_of(self, costs: &Costs) -> Self {
        Self { attributes: costs.attributes().to_vec(), ..self }
    }

    /// Gives the layout of a table its preview.
    #[doc(hidden)]
    #[must_use]
    pub fn with_preview(self, wants_preview: bool) -> Self {
        Self { wants_preview, ..self }
    }

    /// Whether something is asked for that only a table has.
    pub(crate) fn needs_table(&self) -> bool {
        self.table_setting().is_some() || !self.attributes.is_empty()
    }

    /// The first option that only a table can obey.
    pub(crate) fn table_setting(&self) -> Option<Setting> {
        let settings = [
            (Setting::IdColumn, self.id_column.is_some()),
            (Setting::ColorColumn, self.color_column.is_some()),
            (Setting::AfterColumn, !self.after_columns.is_empty()),
            (Setting::ChainBy, self.chain_by.is_some()),
            (Setting::StepColumn, self.step_column.is_some()),
            (Setting::Either, self.either.is_some()),
            (Setting::HeaderRow, self.header_row.is_some()),
            (Setting::Where, !self.conditions.is_empty()),
            (Setting::First, !self.firsts.is_empty()),
            (Setting::Sheet, self.sheet.is_some()),
        ];
        settings.into_iter().find(|&(_, is_set)| is_set).map(|(setting, _)| setting)
    }
}
