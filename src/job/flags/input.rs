//! The flags that say how to read a file of tasks.

use brushplan_core::Machine;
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

    /// The column of the tasks that come first; may be repeated. none sets aside a column that only looks so
    #[arg(long, value_name = "HEADING")]
    after_column: Vec<String>,

    /// What stands between colors of which any one will do, such as '|'
    #[arg(long, value_name = "SEPARATOR")]
    either: Option<String>,

    /// The sheet of a workbook [default: the first with the headings]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,

    /// The line or row that holds the headings [default: it is looked for]
    #[arg(long, value_name = "NUMBER", value_parser = parse_row)]
    header_row: Option<usize>,

    /// Plan only the rows that meet this, like Status=Open or 'Status!=Done'; may be repeated
    #[arg(long = "where", id = "where", value_name = "CONDITION", help_heading = "Order lists")]
    conditions: Vec<String>,

    /// Do these rows first, like Priority=urgent, or follow the dates or numbers of a column, like Due; may be repeated
    #[arg(long, value_name = "KEY", help_heading = "Order lists")]
    first: Vec<String>,
}

fn parse_row(text: &str) -> Result<usize, &'static str> {
    text.trim().parse().ok().filter(|&row| row > 0).ok_or("give the number of a row, from 1")
}

impl InputFlags {
    /// The sheet that is meant for the costs, since the tasks in `source` are not in a workbook.
    pub fn spare_sheet(&self, source: &Source) -> Option<&str> {
        self.sheet.as_deref().filter(|_| !is_workbook(&source.bytes))
    }

    /// Reads `source`. If the machine has costs, they may take the sheet, and name the columns of a color.
    pub fn read<'a>(
        &self,
        context: &mut Context,
        source: &'a Source,
        machine: Option<&Machine>,
    ) -> Result<Input<'a>> {
        let costs = machine.and_then(|machine| machine.costs.as_ref());
        let kind = self.from.map(|kind| match kind {
            Kind::Board => InputKind::Board,
            Kind::Json => InputKind::Json,
            Kind::Csv => InputKind::Table,
            Kind::Words => InputKind::Words,
            Kind::Fasta => InputKind::Fasta,
        });
        let sheet = self.sheet.as_deref().filter(|_| costs.is_none() || is_workbook(&source.bytes));
        let mut options = kind.into_iter().fold(ReadOptions::new(), ReadOptions::kind);
        options = sheet.into_iter().fold(options, ReadOptions::sheet);
        options = self.id_column.iter().fold(options, |all, it| all.id_column(it));
        options = self.color_column.iter().fold(options, |all, it| all.color_column(it));
        options = self.after_column.iter().fold(options, |all, it| all.after_column(it));
        options = self.chain_by.iter().fold(options, |all, it| all.chain_by(it));
        options = self.step_column.iter().fold(options, |all, it| all.step_column(it));
        options = self.either.iter().fold(options, |all, it| all.either(it));
        options = self.header_row.into_iter().fold(options, ReadOptions::header_row);
        options = self.conditions.iter().fold(options, |all, it| all.rows_where(it));
        options = self.first.iter().fold(options, |all, it| all.first(it));
        options = costs.into_iter().fold(options, ReadOptions::attributes_of);
        options = options.with_preview(context.console.wants_preview());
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
