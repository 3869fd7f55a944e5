//! The `brushplan` command.

mod batch;
mod check;
mod extension;
mod failure;
mod files;
mod generate;
mod input;
mod interrupt;
mod limits;
mod manual;
mod picture;
mod print;
mod progress;
mod solve;
mod sort;
mod table;

use std::path::Path;
use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, Parser, Subcommand};

use failure::Failure;

/// Finds the order with the fewest brush pick-ups, and proves that none is better
#[derive(Parser)]
#[command(name = "brushplan", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Examples:
  brushplan solve boards.in
  brushplan solve job.csv --plan
  brushplan sort design.svg -o sorted.svg

Exit status: 0 for a valid plan, 1 when check rejects, 2 for bad input or usage, 130 when interrupted.";

#[derive(Subcommand)]
enum Command {
    Solve(solve::Args),
    Sort(sort::Args),
    Check(check::Args),
    Generate(generate::Args),
    InstallExtension(extension::Args),
    Completions(manual::CompletionsArgs),
    Man(manual::ManArgs),
}

/// Adds a tip to the error for a file that stands where the command belongs.
fn suggest_command(mut error: clap::Error) -> clap::Error {
    if let Some(ContextValue::String(word)) = error.get(ContextKind::InvalidSubcommand)
        && Path::new(word).is_file()
    {
        let is_drawing = matches!(files::extension(Path::new(word)).as_str(), "svg" | "svgz");
        let command = if is_drawing { "sort" } else { "solve" };
        let tip = format!("name a command before the file, as in 'brushplan {command} FILE'");
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}

fn main() -> ExitCode {
    let command = Cli::try_parse().unwrap_or_else(|error| suggest_command(error).exit()).command;
    interrupt::install();
    let result = match command {
        Command::Solve(args) => solve::run(&args),
        Command::Sort(args) => sort::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Generate(args) => generate::run(&args),
        Command::InstallExtension(args) => extension::run(&args),
        Command::Completions(args) => manual::completions(&args, Cli::command()),
        Command::Man(_) => manual::man(Cli::command()),
    };
    result.and_then(|()| interrupt::status()).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
