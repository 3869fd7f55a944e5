//! The `-o` flag of `solve`.

use std::path::PathBuf;

use brushplan_core::{FindingKind, Plan};
use brushplan_input::TaskFile;
use clap::builder::{PathBufValueParser, TypedValueParser};

use crate::job::context::{Context, Result};
use crate::job::files::extension;

#[derive(clap::Args)]
pub struct PlanFileFlag {
    /// Write the table's own rows in the plan's order, with each changeover, to .xlsx, .csv or .tsv
    #[arg(short, long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(checked))]
    pub output: Option<PathBuf>,
}

fn checked(path: PathBuf) -> Result<PathBuf, &'static str> {
    match extension(&path).as_str() {
        "xlsx" | "csv" | "tsv" => Ok(path),
        _ => Err("the name must end in .xlsx, .csv or .tsv"),
    }
}

impl PlanFileFlag {
    /// Fails if the file cannot or must not be written, so that no search is spent in vain.
    pub fn check(&self, context: &mut Context) -> Result {
        let Some(path) = &self.output else { return Ok(()) };
        context.console.outlive_reader();
        context.check_output(path, None)
    }

    pub fn write(&self, context: &mut Context, file: &TaskFile<'_>, plan: &Plan) -> Result {
        let Some(path) = &self.output else { return Ok(()) };
        let mut bytes = Vec::new();
        let written = match extension(path).as_str() {
            "xlsx" => file.write_workbook(plan, &mut bytes),
            kind => file.write_csv(plan, (kind == "tsv").then_some('\t'), &mut bytes),
        };
        let unfit = |error| FindingKind::BadInput.says(format!("cannot write it: {error}"));
        written.map_err(|error| unfit(error).in_file(path.display()))?;
        context.write_together(&[(path, &bytes)])
    }
}
