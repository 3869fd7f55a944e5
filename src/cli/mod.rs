//! The `brushplan` command: arguments, the file system and the terminal, round the [jobs](crate::job).
//!
//! **Nothing here is promised.** It is public so that the binary and the Python wheel can share it.

mod disk;
mod extension;
mod generate;
mod interrupt;
mod manual;
mod progress;
mod replace;
mod system;
mod terminal;

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, panic};

use brushplan_core::{Finding, FindingKind};
use clap::error::{ContextKind, ContextValue};
use clap::{Arg, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::job;
use crate::job::{Job, catch_panic};
pub use disk::Disk;
use interrupt::INTERRUPTED;
use terminal::{Terminal, complain};

const REJECTED: u8 = 1;
const BAD_INPUT: u8 = 2;

/// Finds the order with the fewest changes of thread, pen, paint or tool, and proves that none is better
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
  brushplan hoop rose.pes --size 130x180mm --copies 4 -o roses.pes

Exit status: 0 for a valid plan, 1 when check rejects, 2 for bad input or usage, 130 when interrupted.";

#[derive(Subcommand)]
#[allow(clippy::large_enum_variant, reason = "there is one command to a run")]
enum Command {
    #[command(flatten)]
    Job(Job),
    Generate(generate::Args),
    InstallExtension(extension::Args),
    Completions(manual::CompletionsArgs),
    Man(manual::ManArgs),
}

/// The program's name and arguments. On Windows, whose shells leave that to the program, patterns
/// like `*.svg` are expanded.
pub fn arguments() -> impl Iterator<Item = OsString> {
    wild::args_os()
}

/// Runs the whole command, and gives its exit status. The first argument is the program's name.
///
/// It takes over Ctrl-C and the printing of panics, so call it once, as a program's main work.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    run_from(None, arguments)
}

/// Like [`run`], for a command that the file `launcher` starts inside an interpreter.
pub fn run_from(
    launcher: Option<PathBuf>,
    arguments: impl IntoIterator<Item = impl Into<OsString>>,
) -> u8 {
    let arguments: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
    let matches = command().try_get_matches_from(&arguments);
    let command = match matches.and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => cli.command,
        Err(error) => return refuse(&suggest_command(error), &arguments),
    };
    interrupt::install();
    // A panic is caught and told as an error. Whoever asks for a backtrace still gets one.
    if env::var_os("RUST_BACKTRACE").is_none() {
        panic::set_hook(Box::new(|_| ()));
    }
    let result = catch_panic(|| command.run(launcher));
    progress::end();
    let status = match &result {
        Ok(()) => 0,
        Err(error) if error.kind() == FindingKind::ClosedOutput => return 0,
        Err(error) if error.kind() == FindingKind::InvalidPlan => {
            complain("rejected:", error);
            REJECTED
        }
        Err(error) => {
            complain("error:", error);
            if matches!(error.kind(), FindingKind::NoPlan(_)) { REJECTED } else { BAD_INPUT }
        }
    };
    if interrupt::was_pressed() { INTERRUPTED } else { status }
}

/// The flags that `-h` shows. `--help` shows all.
const FIRST_FLAGS: &[&str] = &[
    "output",
    "plan",
    "picture",
    "time_limit",
    "chain_by",
    "costs",
    "slots",
    "where",
    "first",
    "layers",
    "colors",
    "size",
    "copies",
];

fn command() -> clap::Command {
    let shorten = |flag: Arg| {
        let is_first = flag.is_positional() || FIRST_FLAGS.contains(&flag.get_id().as_str());
        flag.hide_short_help(!is_first)
    };
    Cli::command().mut_subcommands(|job| match Job::has_subcommand(job.get_name()) {
        true => job.mut_args(shorten),
        false => job,
    })
}

impl Command {
    fn run(&self, launcher: Option<PathBuf>) -> Result<(), Finding> {
        let out = &mut Terminal::new();
        match self {
            Self::Job(job) => job.run(&mut Disk::default(), out)?,
            Self::Generate(args) => generate::run(args, out)?,
            Self::InstallExtension(args) => extension::run(args, launcher)?,
            Self::Completions(args) => manual::completions(args, Cli::command(), out)?,
            Self::Man(_) => manual::man(Cli::command(), out)?,
        }
        Ok(out.flush()?)
    }
}

/// Prints help, the version, or what is wrong with the arguments.
fn refuse(error: &clap::Error, arguments: &[OsString]) -> u8 {
    let has_control = |argument: &OsString| argument.to_string_lossy().contains(char::is_control);
    if error.use_stderr() && arguments.iter().any(has_control) {
        // In color, an argument's own escapes could not be told from ours.
        terminal::note(error.to_string().trim_end());
    } else {
        error.print().ok();
    }
    if error.use_stderr() { BAD_INPUT } else { 0 }
}

/// Adds a tip to the error for a file that stands where the command belongs.
fn suggest_command(mut error: clap::Error) -> clap::Error {
    if let Some(ContextValue::String(word)) = error.get(ContextKind::InvalidSubcommand)
        && Path::new(word).is_file()
    {
        let command = match job::extension(Path::new(word)).as_str() {
            "svg" | "svgz" | "pes" | "dst" | "jef" | "vp3" | "exp" => "sort",
            _ => "solve",
        };
        let tip = format!("name a command before the file, as in 'brushplan {command} FILE'");
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}
