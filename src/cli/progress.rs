//! On a terminal, shows the stage of a long sort, and the best count and the bound of a search.

use std::io::{self, IsTerminal, Write};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use brushplan_core::{Options, Progress};
use brushplan_sort::{SortOptions, Stage};

use crate::job;

/// A search that ends sooner shows nothing.
const QUIET: Duration = Duration::from_millis(400);
/// A label is cut to this length, since a line that wraps cannot be drawn over.
const LONGEST_LABEL: usize = 30;
const TICK: Duration = Duration::from_millis(100);

struct Line {
    label: String,
    start: Instant,
    progress: Option<Progress>,
    /// What a sort is busy with, and the share of that which is done.
    stage: Option<(Stage, f32)>,
    /// How many characters stand on the terminal.
    shown: usize,
}

static LINE: Mutex<Option<Line>> = Mutex::new(None);

/// One thread serves every search, so that a file of easy boards does not start one for each.
static TICKING: LazyLock<bool> = LazyLock::new(|| {
    let tick = || loop {
        thread::sleep(TICK);
        if let Some(line) = line().as_mut() {
            line.draw();
        }
    };
    io::stderr().is_terminal() && thread::Builder::new().spawn(tick).is_ok()
});

fn line() -> MutexGuard<'static, Option<Line>> {
    LINE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Gives options whose progress is shown after `label`, until [`end`].
pub fn begin(label: &str, options: Options) -> Options {
    if !*TICKING {
        return options;
    }
    let cut = label.char_indices().nth_back(LONGEST_LABEL).map(|(start, _)| &label[start..]);
    let label = cut.map_or_else(|| label.to_owned(), |end| format!("…{end}"));
    *line() = Some(Line { label, start: Instant::now(), progress: None, stage: None, shown: 0 });
    options.on_progress(|progress| {
        if let Some(line) = line().as_mut() {
            line.progress = Some(progress);
        }
    })
}

/// Gives options whose stages are shown between [`begin`] and [`end`].
pub fn watch_stages(options: SortOptions) -> SortOptions {
    options.on_stage(|stage, done| {
        if let Some(line) = line().as_mut() {
            line.stage = Some((stage, done));
        }
    })
}

/// Wipes the line.
pub fn end() {
    if let Some(Line { shown: shown @ 1.., .. }) = line().take() {
        // The terminal may have echoed a Ctrl-C after it.
        write!(io::stderr(), "\r{:1$}\r", "", shown + "^C".len()).ok();
    }
}

impl Line {
    fn draw(&mut self) {
        let elapsed = self.start.elapsed();
        if let Some(activity) = self.activity().filter(|_| elapsed >= QUIET) {
            let text = format!("{}{activity}, {:.1} s", self.label, elapsed.as_secs_f32());
            self.shown = self.shown.max(text.chars().count());
            io::stderr().write_all(format!("\r{text:0$}", self.shown).as_bytes()).ok();
        }
    }

    fn activity(&self) -> Option<String> {
        match (self.stage, self.progress) {
            (None | Some((Stage::Searching, _)), Some(progress)) => Some(job::progress(progress)),
            (stage, _) => stage.map(|(stage, done)| job::stage(stage, done)),
        }
    }
}
