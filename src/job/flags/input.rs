//! The flags that say how to read a file of tasks.

use brushplan_input::{Input, InputKind, ReadOptions, is_workbook};
use clap::ValueEnum;

use crate::job::context::{Context, Result, Source};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Kind {
    Board,
    Json,
    #[value(aliases = ["tsv", "xlsx", "ods"])]
    Csv,
    Words,
    Fasta,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Reading the file")]
pub struct InputFlags {
    /// The kind of input [default: by the extension, else board]
    #[arg(long, value_name = "KIND", ignore_case = true)]
    from: Option<Kind>,

    /// Do the rows of each job in order; HEADING is the column that names the job
    #[arg(long, value_name = "HEADING")]
    chain_by: Option<String>,

    /// Order each job's rows by the numbers in this column; none keeps the rows' order [default: a column like Op No]
    #[arg(long, value_name = "HEADING", requires = "chain_by")]
    step_column: Option<String>,

    /// The column of ids
    #[arg(long, value_name = "HEADING")]
    id_column: Option<String>,

    /// The column of colors or tools, whose cells are then taken as they stand
    #[arg(long, value_name = "HEADING")]
    color_column: Option<String>,

    /// The column of the tasks that come first; may be repeated
    #[arg(long, value_name = "HEADING")]
    after_column: Vec<String>,

    /// What stands between colors of which any one will do, such as '|'
    #[arg(long, value_name = "SEPARATOR")]
    either: Option<String>,

    /// The sheet of a workbook [default: the first with the headings]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
}

impl InputFlags {
    /// The sheet that is meant for the costs, since the tasks in `source` are not in a workbook.
    pub fn spare_sheet(&self, source: &Source) -> Option<&str> {
        self.sheet.as_deref().filter(|_| !is_workbook(&source.bytes))
    }

    /// Reads `source`. If there are costs, they may take the sheet.
    pub fn read<'a>(
        &self,
        context: &mut Context,
        source: &'a Source,
        has_costs: bool,
    ) -> Result<Input<'a>> {
        let kind = self.from.map(|kind| match kind {
            Kind::Board => InputKind::Board,
            Kind::Json => InputKind::Json,
            Kind::Csv => InputKind::Table,
            Kind::Words => InputKind::Words,
            Kind::Fasta => InputKind::Fasta,
        });
        let sheet = self.sheet.as_deref().filter(|_| !has_costs || is_workbook(&source.bytes));
        let mut options = kind.into_iter().fold(ReadOptions::new(), ReadOptions::kind);
        options = sheet.into_iter().fold(options, ReadOptions::sheet);
        options = self.id_column.iter().fold(options, |all, it| all.id_column(it));
        options = self.color_column.iter().fold(options, |all, it| all.color_column(it));
        options = self.after_column.iter().fold(options, |all, it| all.after_column(it));
        options = self.chain_by.iter().fold(options, |all, it| all.chain_by(it));
        options = self.step_column.iter().fold(options, |all, it| all.step_column(it));
        options = self.either.iter().fold(options, |all, it| all.either(it));
        let name = source.path.file_name().unwrap_or_default().to_string_lossy();
        let input = Input::read(&name, &source.bytes, &options);
        let layout = match &input {
            Ok(Input::Tasks(file)) => file.layout(),
            Ok(_) => None,
            Err(error) => error.layout(),
        };
        layout.inspect(|layout| context.console.saw_table(layout));
        input.map_err(|error| source.failure(error))
    }
}
