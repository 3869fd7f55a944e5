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

use std::process::ExitCode;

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

fn main() -> ExitCode {
    let command = Cli::parse().command;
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
