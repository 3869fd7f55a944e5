//! The jobs and their flags, shared by the command, the Python module and the page.
//!
//! **Nothing here is promised.** It may change in any release; programs use the crate's root.
//!
//! A front end parses arguments into a [`Job`], and runs it with [`Files`] that supply and take
//! files by name and a [`Console`] that takes what is said. So no front end restates a flag, and
//! all of them write the same bytes. A [`Recorder`] serves one that has no terminal.

mod batch;
mod check;
mod context;
mod files;
mod flags;
mod hoop;
mod kind;
mod order;
mod outputs;
mod panics;
mod progress;
mod recorder;
mod solve;
mod sort;
mod stitch_files;
#[cfg(test)]
mod tests;
mod usage;

use std::ffi::OsString;

use brushplan_core::Finding;
use clap::Parser;

pub use crate::picture::scenes;
pub use crate::report::Answer;
pub use context::Console;
use context::Context;
pub use files::{Draft, FileId, Files, MOST_BYTES, NEW_SUFFIX, too_large};
#[cfg(feature = "cli")]
pub(crate) use files::{extension, is_standard, with_suffix};
pub use kind::{FileKind, Guess};
#[cfg(feature = "cli")]
pub(crate) use panics::catch_panic;
pub use panics::own_fault;
pub use progress::{progress, stage};
pub use recorder::{Recorder, Summary, TableSummary, Worded};

/// A command that reads files and gives an answer, with its flags.
#[derive(Parser)]
#[command(name = "brushplan")]
#[allow(missing_docs, reason = "clap takes each one's help from its arguments")]
#[allow(clippy::large_enum_variant, reason = "there is one job to a run")]
pub enum Job {
    Solve(solve::Args),
    Sort(sort::Args),
    Hoop(hoop::Args),
    Check(check::Args),
}

impl Job {
    /// Reads arguments as the command would, without the program's name: `["solve", "job.csv"]`.
    ///
    /// # Errors
    ///
    /// If a setting is unknown, has a bad value, or does not go with another.
    pub fn from_arguments(
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Result<Self, Finding> {
        let arguments = arguments.into_iter().map(Into::into);
        Self::try_parse_from(["brushplan".into()].into_iter().chain(arguments))
            .map_err(|error| usage::finding(&error))
    }

    /// Does the job. One that is cancelled gives its best plan and succeeds, unless that leaves
    /// boards or files undone.
    ///
    /// # Errors
    ///
    /// Why there is no result.
    pub fn run(&self, files: &mut dyn Files, console: &mut dyn Console) -> Result<(), Finding> {
        let context = &mut Context::new(files, console);
        let result = panics::catch_panic(|| match self {
            Self::Solve(args) => args.run(context),
            Self::Sort(args) => args.run(context),
            Self::Hoop(args) => args.run(context),
            Self::Check(args) => args.run(context),
        });
        result.map_err(|error| error.in_trade(context.trade))
    }
}
