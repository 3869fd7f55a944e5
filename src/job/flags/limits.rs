//! The flags that limit a search.

use std::num::NonZeroUsize;
use std::time::Duration;

use brushplan_core::{FindingKind, Machine, Options, Setting, message};
use brushplan_engine::table_bytes;
use bytesize::ByteSize;

use crate::job::context::{Context, Result};

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// How long to search each problem, like 500ms or 2m; 0s gives the first plan, and none
    /// waits for the proof
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = parse_time)]
    time_limit: TimeLimit,

    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    threads: Option<NonZeroUsize>,

    /// The most memory for the search, like 500MB or 4GiB
    #[arg(long, value_name = "SIZE", default_value = "2GiB", value_parser = parse_size)]
    memory_limit: u64,
}

/// The alias keeps clap from taking `None` for a flag that was left out.
type TimeLimit = Option<Duration>;

impl Limits {
    /// These limits, and stopping when the job is cancelled.
    pub fn options(&self, context: &mut Context) -> Options {
        Options::new()
            .time_limit(self.time_limit)
            .threads(self.threads.map_or(0, NonZeroUsize::get))
            .memory_limit(self.memory_limit)
            .cancel_token(context.console.cancel_token())
    }

    /// Fails if the search could not even hold the machine's from-to table, for its own colors
    /// or for as many as the tasks have.
    pub fn check(&self, machine: Option<&Machine>, colors: usize) -> Result {
        let table = machine.and_then(|machine| machine.costs.as_ref()).filter(|own| own.is_from_to);
        let needed = table.map_or(0, |table| table_bytes(table.colors().len().max(colors))) as u64;
        if needed <= self.memory_limit {
            return Ok(());
        }
        let needed = needed.div_ceil(1_000_000);
        let fix = Setting::MemoryLimit.to(format!("{needed}MB"));
        let cause =
            message!["the table of costs needs more memory than the limit; give at least ", fix];
        Err(FindingKind::BadSetting.says(cause))
    }

    /// Runs `search` with [`Self::options`], while the console watches. `label` is empty, or
    /// like "board 3: ".
    pub fn search<T>(
        &self,
        context: &mut Context,
        label: &str,
        search: impl FnOnce(&Options) -> T,
    ) -> T {
        let options = self.options(context);
        let result = search(&context.console.begin_search(label, options));
        context.console.end_search();
        result
    }
}

fn parse_time(text: &str) -> Result<TimeLimit, String> {
    if text.eq_ignore_ascii_case("none") {
        return Ok(None);
    }
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.or_else(|| humantime::parse_duration(text).ok())
        // No clock reaches that far.
        .map(|time| Some(time).filter(|time| time.as_secs() <= u64::from(u32::MAX)))
        .ok_or_else(|| "give a time like 500ms, 10s or 2m, or none".to_owned())
}

fn parse_threads(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "give a number from 1, or leave it out for all cores")
}

pub fn parse_size(text: &str) -> Result<u64, String> {
    let size = text.parse::<ByteSize>().map(|size| size.as_u64());
    size.map_err(|_| "give a size like 500MB or 4GiB".to_owned())
}
